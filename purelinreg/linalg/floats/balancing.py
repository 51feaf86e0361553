"""Scaling rows and columns by powers of two, so that their units cannot sway the choice of pivots.

Dividing each row by its largest entry is not enough: one huge column would hide all the others.
The aim is that no entry exceeds 1, while each column has an entry near 1 in a row of its own.
Finding those rows is an assignment problem on the exponents, solved by shortest paths.
See Olschowka and Neumaier, A new pivoting strategy for Gaussian elimination (1996).
"""

import math

from ..dot import Grid
from .ranges import exponent_of

Exponents = dict[int, int]  # of one column's non-zero entries, by row


def balancing_shifts(rows: Grid) -> tuple[list[int], list[int]]:
    """The exponents r and c that make the entries a[i][j] × 2^(r[i] + c[j]) balanced.

    >>> balancing_shifts([[0.5, 512.0], [0.0, 0.5]])
    ([-10, 0], [10, 0])
    """
    columns = [{i: math.frexp(a)[1] for i, a in enumerate(column) if a} for column in zip(*rows)]
    row_shifts = [-exponent_of(row) for row in rows]
    owners: dict[int, Exponents] = {}
    for column in columns:
        if len(owners) < len(rows):
            _assign_row(column, owners, row_shifts)
    column_shifts = [-_top(column, row_shifts) for column in columns]
    for i, row in enumerate(rows):
        if i not in owners and any(row):  # a spare row may still be small
            row_shifts[i] = -max(c[i] + shift for c, shift in zip(columns, column_shifts) if i in c)
    return row_shifts, column_shifts


def _assign_row(column: Exponents, owners: dict[int, Exponents], shifts: list[int]) -> None:
    """Give the column a row in which it is largest, moving other columns to other rows if need be.

    This is Dijkstra's search. A row's distance is how far the rows before it on the path must
    shrink to bring it level with them. If zeros block every path to a free row, nothing changes.
    """
    frontier: dict[int, int] = {}
    settled: dict[int, int] = {}
    before: dict[int, int] = {}
    row, distance, seeker = -1, 0, column  # the path starts from no row
    while True:
        top = _top(seeker, shifts)
        for i, exponent in seeker.items():
            further = distance + top - exponent - shifts[i]
            if i not in settled and (i not in frontier or further < frontier[i]):
                frontier[i], before[i] = further, row
        if not frontier:
            return
        row = min(frontier, key=lambda i: (frontier[i], i in owners, i))
        distance = settled[row] = frontier.pop(row)
        if row not in owners:
            break
        seeker = owners[row]
    for i, nearer in settled.items():
        shifts[i] -= distance - nearer
    while row >= 0:
        owners[row] = owners.get(before[row], column)
        row = before[row]


def _top(column: Exponents, shifts: list[int]) -> int:
    return max([exponent + shifts[i] for i, exponent in column.items()] or [0])
