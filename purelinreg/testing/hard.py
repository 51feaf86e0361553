"""Hard problems: one random table, spoilt in several ways."""

import random

from ..hints import Any


def hard_tables(height: int, width: int) -> tuple[dict[str, Any], list[float]]:
    """The tables by name, and a right side for them."""
    source = random.Random(0)
    *columns, y = ([source.uniform(-1, 1) for _ in range(height)] for _ in range(width + 1))
    rows = [list(row) for row in zip(*columns)]
    tables = {"ordinary numbers": rows}
    for power in (4, 7):
        tables[f"offset by 1e{power}"] = [[v + 10**power for v in row] for row in rows]
    tables["columns scaled by 1e-12 and up"] = [
        [v * 1e12 ** (j - 1) for j, v in enumerate(row)] for row in rows
    ]
    for n in (3, 6) if width > 1 else ():
        tables[f"columns alike to {n} digits"] = [[row[0] + v / 10**n for v in row] for row in rows]
    return tables, y
