"""`purelinreg matrix`: one operation on a matrix that is typed in or read from a file."""

from __future__ import annotations

import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

import purelinreg

from ..errors import DataError, PurelinregError, ShapeError, SingularMatrixError
from ..hints import Any
from ..linalg.array import is_vector
from ..linalg.matrix import Matrix
from ..linalg.reading import read_number
from ..render.matrices import Notation, Parts, entry_text

OPERATIONS = """solve solution_set inverse determinant rank rref lu qr gram_schmidt cholesky
    column_space row_space null_space left_null_space project projection_matrix least_squares
    pseudo_inverse characteristic_polynomial eigen symmetric_eigen svd singular_values
    transpose trace norm product power""".split()  # noqa: SIM905
WITH_RIGHT_SIDE = ("solve", "solution_set", "least_squares", "project", "product", "power")
# Those that are not a function of the same name, with the matrix first.
OTHERS: dict[str, Any] = {
    "transpose": lambda A: A.T,
    "trace": Matrix.trace,
    "norm": Matrix.norm,
    "product": Matrix.__matmul__,
    "power": lambda A, k: A ** (k[0] if k.shape == (1,) else k),
    "project": lambda A, y: purelinreg.project(y, A),
}
ATTRIBUTES = {
    "lu": "p l u",
    "qr": "q r",
    "gram_schmidt": "basis coefficients",
    "cholesky": "l",
    "svd": "u values v",
    "symmetric_eigen": "values vectors",
    "eigen": "values spaces is_diagonalisable",
    "solution_set": "particular directions free",
}


def add_arguments(parser: ArgumentParser) -> None:
    # argparse would take "-1,2;3,4" for an option, unless it passes for a negative number.
    parser._negative_number_matcher = re.compile(r"-[\d.]")
    add, names = parser.add_argument, ", ".join(OPERATIONS)
    add("operation", type=_underscored, choices=OPERATIONS, metavar="OPERATION", help=names)
    add("matrix", metavar="MATRIX", help='text like "1 2; 3/4 5", a file, or - for standard input')
    add("rhs", metavar="RHS", nargs="?", help="the right side (default: the last column of MATRIX)")
    add("--steps", action="store_true", help="show each operation and the matrix after it")
    add("--pivoting", choices=("first", "partial"), default="first", help="for lu (default: first)")
    add("--minimum-norm", action="store_true", help="for least_squares: the shortest best solution")
    add("--encoding", default="utf-8", help="of a file (default: utf-8)")
    output = parser.add_mutually_exclusive_group().add_argument
    output("--format", choices=("text", "markdown", "latex"), default="text")
    output("--json", action="store_true", help='exact numbers are strings, such as "3/4"')


def run(arguments: Namespace) -> str | Iterator[str]:
    name, given, write = arguments.operation, _operands(arguments), Notation(arguments.format)
    function = OTHERS.get(name) or getattr(purelinreg, name)
    options = {"pivoting": arguments.pivoting} if name == "lu" else {}
    steps = purelinreg.steps_of(function, *given, **options) if arguments.steps else None
    working = [] if steps is None or arguments.json else steps.parts(write)
    if arguments.minimum_norm:
        options["minimum_norm"] = True
    if name == "solve" and is_vector(given[1]):
        name, function = "solution_set", purelinreg.solution_set
    try:
        result = function(*given, **options)
    except SingularMatrixError as error:
        if not working:
            raise
        return _failing_after(write.page(working), error)
    results = {key: getattr(result, key) for key in ATTRIBUTES.get(name, "").split()}
    results = results or {"solution" if name == "solve" else name: result}
    if arguments.json:
        import json

        if arguments.operation != name:  # solve
            single = None if result.free else result.particular
            results = {"solution": single} if single else {"solution": None, **results}
        if steps is not None:
            results["steps"] = [step._asdict() for step in steps]
        return json.dumps(_plain(results))
    if isinstance(result, Parts):
        return write.page(working + result.parts(write))
    return write.page(working + [_part(key, value, write) for key, value in results.items()])


def _underscored(word: str) -> str:
    return word.replace("-", "_")


def _failing_after(text: str, error: Exception) -> Iterator[str]:
    yield text + "\n"
    raise error


def _part(key: str, value: Any, write: Notation) -> tuple[str, Any]:
    caption = "RREF" if key == "rref" else key.capitalize().replace("_", " ")
    if key == "characteristic_polynomial":
        powers = [write.power(write.eigenvalue, k) for k in range(len(value) - 1, 1, -1)]
        return caption, write.sum(list(zip(value, [*powers, write.eigenvalue, ""])))
    if isinstance(value, list):  # of vectors
        if not value:
            return caption + ": only the zero vector", None
        words = "in" if key == "basis" else "spanned by"
        return f"{caption}, {words} the columns of", Matrix.from_columns(value)
    return caption, value


def _operands(arguments: Namespace) -> list[Any]:
    name, matrix = arguments.operation, _read(arguments.matrix, arguments.encoding)
    if arguments.minimum_norm and name != "least_squares":
        raise PurelinregError("only least_squares takes --minimum-norm")
    if name not in WITH_RIGHT_SIDE:
        if arguments.rhs is not None:
            raise PurelinregError(f"{name} takes no right side: put the whole matrix in quotes")
        return [matrix]
    height, width = matrix.shape
    if arguments.rhs is None:
        if width == 1 or name in ("product", "power") or (name == "solve" and width == height):
            raise ShapeError(f"{name} needs a right side, as RHS")  # a square may be A alone
        return [matrix[:, :-1], matrix[:, -1]]
    b = _read(arguments.rhs, arguments.encoding)
    if b.shape[1] == 1:
        return [matrix, b[:, 0]]
    return [matrix, b[0] if len(b) == 1 < (width if name == "product" else height) else b]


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
    if isinstance(value, complex):
        return {"real": value.real, "imaginary": value.imag}
    if value is None or isinstance(value, (str, float, bool)) or key in ("rank", "free"):
        return value
    return [_plain(item) for item in value] if hasattr(value, "__len__") else entry_text(value)
