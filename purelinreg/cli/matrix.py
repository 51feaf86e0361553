"""`purelinreg matrix`: one operation on a matrix that is typed in or read from a file."""

import os
import re
from argparse import ArgumentParser, Namespace

import purelinreg

from ..errors import DataError, PurelinregError, ShapeError
from ..hints import Any
from ..linalg.matrix import Matrix
from ..linalg.reading import read_number
from ..render.matrices import captioned, entry_text

OPERATIONS = ("solve", "inverse", "determinant", "rank", "rref", "lu", "qr")


def add_arguments(parser: ArgumentParser) -> None:
    # argparse would take "-1,2;3,4" for an option, unless it passes for a negative number.
    parser._negative_number_matcher = re.compile(r"-[\d.]")
    add = parser.add_argument
    add("operation", choices=OPERATIONS, metavar="OPERATION", help=", ".join(OPERATIONS))
    add("matrix", metavar="MATRIX", help='text like "1 2; 3/4 5", a file, or - for standard input')
    add("rhs", metavar="RHS", nargs="?", help="b, for solve (default: the last column of MATRIX)")
    add("--steps", action="store_true", help="show each operation and the matrix after it")
    add("--pivoting", choices=("first", "partial"), default="first", help="for lu (default: first)")
    add("--encoding", default="utf-8", help="of a file (default: utf-8)")
    output = parser.add_mutually_exclusive_group().add_argument
    output("--format", choices=("text", "markdown", "latex"), default="text")
    output("--json", action="store_true", help='exact numbers are strings, such as "3/4"')


def run(arguments: Namespace) -> str:
    name, matrix = arguments.operation, _read(arguments.matrix, arguments.encoding)
    if name != "solve" and arguments.rhs is not None:
        raise PurelinregError("only solve takes a right side: put the whole matrix in quotes")
    given = _system(matrix, arguments) if name == "solve" else (matrix,)
    result = getattr(purelinreg, name)(*given, *[arguments.pivoting] * (name == "lu"))
    results = {"solution" if name == "solve" else name: result}
    if name in ("lu", "qr"):
        results = {part: getattr(result, part) for part in ("plu" if name == "lu" else "qr")}
    if name in ("determinant", "rank"):
        result = purelinreg.lu(matrix, arguments.pivoting)
    elif name in ("solve", "inverse") and arguments.steps:
        result = purelinreg.rref(given[0].beside(given[-1] if name == "solve" else matrix**0))
    steps = result.steps() if arguments.steps else None
    if arguments.json:
        import json

        if steps is not None:
            results["steps"] = [step._asdict() for step in steps]
        return json.dumps(_plain(results))
    items = [] if steps is None else [("Start", steps.start), *steps]
    items += [("RREF" if key == "rref" else key.title(), value) for key, value in results.items()]
    return captioned(items, arguments.format)


def _system(matrix: Matrix, arguments: Namespace) -> tuple[Matrix, Any]:
    height, width = matrix.shape
    if arguments.rhs is None:
        if width != height + 1:
            raise ShapeError("solve needs a right side: as RHS, or as one more column of MATRIX")
        return matrix[:, :-1], matrix[:, -1]
    b = _read(arguments.rhs, arguments.encoding)
    if b.shape[1] == 1:
        return matrix, b[:, 0]
    return matrix, b[0] if len(b) == 1 < height else b


def _read(source: str, encoding: str) -> Matrix:
    """Text that starts like a number is a matrix, unless a file has that name."""
    if re.match(r"[\s\[]*[-+−]?\.?\d|\s*$|.*;", source) and not os.path.exists(source):
        return Matrix(source)
    from ..tables.reader import read_cells

    lines = read_cells(source, encoding)
    if lines and not any(re.match(r"[-+−]?[.,]?\d", cell) for cell in lines[0][1]):
        lines = lines[1:]  # a header
    for line, cells in lines:
        if len(cells) != len(lines[0][1]):
            counts = f"{len(cells)}, but line {lines[0][0]} has {len(lines[0][1])}"
            raise ShapeError(f"line {line}: the number of cells is {counts}")
    return Matrix([_numbers(line, cells) for line, cells in lines])


def _numbers(line: int, cells: list[str]) -> list[Any]:
    numbers = []
    for column, cell in enumerate(cells, 1):
        at = f"line {line}, column {column}"
        if re.fullmatch(r"[-+−]?[1-9]\d{0,2},\d{3}", cell):
            problem = f"the comma in {cell!r} may mark decimals or thousands: use a dot"
            raise DataError(f"{at}: {problem}")
        numbers.append(read_number(re.sub(r"^([-+−]?\d*),(\d)", r"\1.\2", cell), at))
    return numbers


def _plain(value: Any, key: str = "") -> Any:
    """For JSON, whose numbers cannot hold a fraction or a long integer."""
    if isinstance(value, dict):
        return {key: _plain(item, key) for key, item in value.items()}
    if isinstance(value, (str, float)) or key == "rank":
        return value
    return [_plain(item) for item in value] if hasattr(value, "__len__") else entry_text(value)
