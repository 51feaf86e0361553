"""Powers of a square matrix by repeated squaring: A⁵ = (A²)²A, since 5 is 101 in binary."""

from ..arithmetic.exact import digits_of
from ..checks import require
from ..errors import DataError
from .dot import Grid, dot
from .systems import identity, invert

MAX_DIGITS = 100_000


def power(rows: Grid, exponent: int) -> Grid:
    require(isinstance(exponent, int), "a matrix's power", "an integer", exponent)
    base, bits = invert(rows) if exponent < 0 else rows, bin(abs(exponent))[2:]
    result: Grid = identity(len(rows))
    for done, bit in enumerate(bits):
        # Once the entries are long, each squaring that is left will double their length.
        digits = max(digits_of(value) for row in result for value in row)
        if digits > 100 and digits << len(bits) - done > MAX_DIGITS:
            raise DataError(f"an exact power's entries are limited to {MAX_DIGITS} digits")
        result = _product(result, result)
        if bit == "1":
            result = _product(result, base)
    return result


def _product(left: Grid, right: Grid) -> Grid:
    columns = list(zip(*right))
    return [[dot(row, column) for column in columns] for row in left]
