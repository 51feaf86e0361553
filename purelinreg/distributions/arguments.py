"""The caller's numbers as floats, or an error that says what is wrong with them."""

from ..arithmetic.runtime import INFINITY
from ..errors import PurelinregError, shown
from ..hints import Number


def to_float(value: Number) -> float:
    try:
        if not isinstance(value, (str, bytes, bytearray, memoryview)):
            return float(value)
    except OverflowError:
        return INFINITY if value > 0 else -INFINITY
    except (TypeError, ValueError):
        pass
    raise PurelinregError(f"{shown(value)} is not a number")


def to_df(value: Number) -> float:
    df = to_float(value)
    if not df / 2 > 0:  # the mathematics uses the half, which must not underflow
        raise PurelinregError(f"degrees of freedom must be positive, not {df}")
    return df


def to_tails(probability: Number) -> tuple[float, float, float]:
    """p, 1 − p and 1 − 2p. Subtracting before rounding keeps a Fraction's digits near 1 and ½."""
    tail = to_float(probability)
    p = probability if hasattr(probability, "as_integer_ratio") and 0.25 < tail <= 1 else tail
    rest = to_float(1 - p)
    if tail < 0 or rest < 0:
        raise PurelinregError(f"a probability must be between 0 and 1, not {tail}")
    return tail, rest, to_float(1 - 2 * p)
