"""The characteristic polynomial det(λI − A), in integers. Coefficients run from the leading one.

Berkowitz's method grows the matrix from its corner. Bordering M with a column c, a row r and an
entry a multiplies its polynomial by λ − a − r(λI − M)⁻¹c, which as a series in 1/λ is
λ − a − rc/λ − rMc/λ² − ... The product is again a polynomial, so the rest of the series cancels.
"""

from ...arithmetic.exact import as_integers
from ...arithmetic.runtime import bit_length, gcd
from ..dot import Grid, Row, Rows, dot


def whole_rows(rows: Grid) -> tuple[Rows, int]:
    """Integers and their common denominator. Floats count at their exact values."""
    integers, scale = as_integers([value for row in rows for value in row])
    return [integers[i : i + len(rows[0])] for i in range(0, len(integers), len(rows[0]))], scale


def characteristic(rows: Grid) -> Row:
    p = [1]
    for k, row in enumerate(rows):
        M, r, c = [line[:k] for line in rows[:k]], row[:k], [line[k] for line in rows[:k]]
        series = [1, -row[k]]
        for _ in range(k):
            series.append(-dot(r, c))
            c = [dot(line, c) for line in M]
        p.append(0)
        p = [dot(p[: i + 1], reversed(series[: i + 1])) for i in range(k + 2)]
    return p


def derivative(p: Row) -> Row:
    return [a * (len(p) - 1 - k) for k, a in enumerate(p[:-1])]


def divided(p: Row, monic: Row) -> tuple[Row, Row]:
    """The quotient and remainder of long division. By λ − z, the remainder is the value p(z)."""
    p, steps = list(p), max(len(p) - len(monic) + 1, 0)
    for k in range(steps):
        for j in range(1, len(monic)):
            p[k + j] -= p[k] * monic[j]
    return p[:steps], p[steps:]


def repeated_factor(p: Row) -> Row:
    """The greatest common divisor of a monic p and p′: each root of p, one time fewer.

    At a huge z, a polynomial's value written in base z shows its coefficients. So the integer gcd
    of p(z) and p′(z) shows those of the answer, times a constant, once z is large enough.
    """
    pair, bits = (p, derivative(p)), bit_length(max(map(abs, p))) + 8
    while True:
        z = 1 << bits
        digits: Row = []
        common = gcd(*[divided(each, [1, -z])[1][0] for each in pair])
        while common:
            digits.insert(0, ((common + z // 2) & (z - 1)) - z // 2)  # from −z/2 to z/2
            common = (common - digits[0]) >> bits
        monic = [digit // digits[0] for digit in digits]
        is_whole = not any(digit % digits[0] for digit in digits)
        if is_whole and not any(any(divided(each, monic)[1]) for each in pair):
            return monic
        bits *= 2
