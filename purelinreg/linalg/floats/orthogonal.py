"""Gram-Schmidt that is safe in floats: the kernel runs on scaled columns, with a wary `split`.

A remainder counts as zero if rounding the vectors that cancelled in it could have left it. One
round of projections leaves too much error to judge that by, so the default goes round twice.
"""

from ...arithmetic.runtime import hypot
from ...checks import one_of
from ..array import require_size
from ..dot import Grid, Row, Rows, dot
from ..elimination import back_substitute
from ..gram_schmidt import orthogonalise, split
from . import ranges
from .ranges import NOISE, is_exact, roundoff_of, scaled, shifted, unit_roundoff, working_copy

DEFAULT = "reorthogonalised"


class Orthogonalisation:
    """The kernel's `Q`, `squares` and `U` for a matrix's columns, each divided by 2^shift."""

    def __init__(self, rows: Grid, method: str = DEFAULT) -> None:
        self.method = one_of(method, "method", (DEFAULT, "modified", "classical"))
        require_size(len(rows[0]), len(rows[0]))
        columns = [list(column) for column in zip(*working_copy(rows))]
        self.is_exact = is_exact(columns)
        exponents = [0 if self.is_exact else ranges.exponent_of(column) for column in columns]
        self.shifts = [e if abs(e) > 12 else 0 for e in exponents]  # the others square safely
        self.columns = [scaled(column, -shift) for column, shift in zip(columns, self.shifts)]
        self.lengths = [] if self.is_exact else [hypot(*column) for column in self.columns]
        self.rounds: list[Rows] = []  # for each column, the multiples of each round
        self._roundoff = roundoff_of(rows)
        self._roundoffs = [self._roundoff] * len(columns)
        if self._roundoff > unit_roundoff():
            self._roundoffs = [roundoff_of([column]) for column in zip(*rows)]
        self._survivals = [1.0] * len(columns)  # each remainder over the lengths that cancelled
        self._noisy: list[int] = []
        if not self.is_exact and method != DEFAULT:
            self._noisy = Orthogonalisation(rows).dependent
        self._multiples: Rows = []  # U's columns so far, above its diagonal
        self._volume = 1.0  # of the box that the columns so far span, each cut to length 1
        self.Q, self.squares, self.U = orthogonalise(self.columns, self._split)
        self.dependent: list[int] = [j for j, square in enumerate(self.squares) if not square]

    def is_reliable(self, width: int) -> bool:
        """Whether least squares on the first columns keeps half its digits.

        Its errors grow with the square of how much those columns cancel.
        """
        return all(self.squares[:width]) and min(self._survivals[:width]) ** 4 > unit_roundoff()

    def unscaled(self, weights: Row, j: int) -> Row:
        """Weights on the first columns that make up column j, in the caller's units."""
        return [shifted(w, self.shifts[j] - shift) for w, shift in zip(weights, self.shifts)]

    def _split(self, v: Row, Q: Rows, squares: Row) -> tuple[Row, Row]:
        classical = self.method == "classical"
        multiples, remainder = (_classical_split if classical else split)(v, Q, squares)
        self.rounds.append([multiples])
        if self.is_exact:
            return multiples, remainder
        if self.method == DEFAULT:
            again, remainder = split(remainder, Q, squares)
            self.rounds[-1].append(again)
            multiples = [a + b for a, b in zip(multiples, again)]
            self._multiples.append(multiples)
            if self._is_noise(len(Q), hypot(*remainder)):
                self._noisy.append(len(Q))
        return multiples, [0.0] * len(v) if len(Q) in self._noisy else remainder

    def _is_noise(self, j: int, length: float) -> bool:
        self._volume *= length and length / self.lengths[j]
        if not length or self._volume**4 > self._roundoff:  # little can cancel in a roomy box
            return False
        U = list(zip(*[column + [1.0] * (j - i) for i, column in enumerate(self._multiples[:j])]))
        weights = [*back_substitute(U, self._multiples[j]), 1.0]
        cancelled = [abs(weight) * size for weight, size in zip(weights, self.lengths)]
        self._survivals[j] = length / sum(cancelled)
        return bool(length <= NOISE * dot(cancelled, self._roundoffs[: j + 1]))


def _classical_split(v: Row, Q: Rows, squares: Row) -> tuple[Row, Row]:
    """Every multiple comes from v itself, not from what is left of it."""
    multiples = [split(v, [q], [square])[0][0] for q, square in zip(Q, squares)]
    for multiple, q in zip(multiples, Q):
        v = [a - multiple * b for a, b in zip(v, q)]
    return multiples, v
