"""What differs between Python runtimes, under one set of names.

These builtins run at C speed. Boards lack them, so their build puts plain Python in their place.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import repeat as repeat
from math import fsum as fsum
from math import gcd as gcd
from math import hypot as hypot
from math import isqrt as isqrt
from math import log1p as log1p
from operator import add as add
from operator import lshift as lshift
from operator import mul as mul
from operator import sub as sub

from ..errors import PurelinregError
from ..hints import Any

IS_MICROPYTHON = False  # True in the build for boards
tally, bit_length, float_ratio = Counter, int.bit_length, float.as_integer_ratio
is_whole, float_abs, truncated = float.is_integer, float.__abs__, float.__trunc__  # of floats only
long_join = str.join  # a board has to find room for it


def _count_float_bits() -> int:
    bits = 1
    while 1.0 + math.ldexp(1.0, -bits) != 1.0:
        bits += 1
    return bits


# 53 on computers, 24 on most boards.
FLOAT_BITS = _count_float_bits()
NAN = float("nan")
INFINITY = float("inf")
HAS_SUMPROD = hasattr(math, "sumprod")
# Rows are taken in blocks: enough to run at C speed, few enough for the cache, or a board's heap.
BLOCK_ROWS = 64 if IS_MICROPYTHON else 512


def _dot(left: Iterable[Any], right: Iterable[Any]) -> Any:
    return sum(map(mul, left, right))


# The sum of products of two equally long sequences. Exact on integers and Fractions; on floats
# the last bits depend on the Python version.
dot: Callable[[Iterable[Any], Iterable[Any]], Any] = getattr(math, "sumprod", _dot)


def require_full_python(feature: str) -> None:
    if IS_MICROPYTHON:
        raise PurelinregError(feature + " is not available on MicroPython")


def width_of(character: str) -> int:
    """How many cells of a terminal a character fills."""
    if ord(character) < 0x300:
        return 1
    if IS_MICROPYTHON:  # no Unicode tables there: the main East Asian blocks
        return 2 if 0x2E80 <= ord(character) < 0xD7A4 or 0xFF00 < ord(character) < 0xFF61 else 1
    import unicodedata

    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
