"""Eigenvalues and eigenvectors of any square matrix: the λ and x ≠ 0 with Ax = λx.

Such an x lies in the null space of A − λI, so λ is a root of det(λI − A). A rational λ has an
exact null space. For any other, the same elimination runs on Decimals of many digits, and the
noise test tells which pivots are zeros. A is diagonalisable when each λ has as many independent
vectors as it has repetitions.
"""

from __future__ import annotations

from decimal import Decimal

from ...errors import PurelinregError
from ...hints import Any, Number
from ...render.matrices import Notation, Parts
from ..array import square_rows
from ..dot import Grid, Rows
from ..floats.dependence import special_solutions
from ..floats.noise import WaryFactors
from ..floats.ranges import is_exact, roundoff_of
from ..gram_schmidt import orthogonalise
from ..matrix import Matrix, Vector
from ..spectra.polynomials import characteristic
from ..spectra.roots import Root, precision, roots
from ..spectra.values import value_of
from .characteristic import affordable_integers
from .echelon import null_space


def eigen(matrix: Any) -> Eigen:
    """All the `values`, and the eigenvectors of the real ones as `spaces`.

    >>> eigen("2 1; 0 2").spaces, eigen("0 -1; 1 0").values
    ([(2, [Vector([1, 0])])], [-1j, 1j])
    """
    rows = square_rows(matrix, "eigen")
    integers, scale = affordable_integers(rows)
    p, exact = characteristic(integers), is_exact(rows)
    for digits in (20, 60, 180, 540):  # more only if the vectors do not come out right
        found, working = roots(p, digits)
        if digits == 20 and any(root.multiplicity > 1 and root.radius for root in found):
            continue  # their number is not known beforehand, so it cannot be checked
        with precision(working):
            A = _Shiftable(integers, Decimal(0 if exact else roundoff_of(rows)), working)
            results = []
            for root in found if exact else A.merged(found):
                value = value_of(root, scale, exact)
                if isinstance(value, (float, complex)):
                    vectors = A.eigenvectors(root)
                else:
                    vectors = null_space(Matrix(rows) - Matrix.identity(len(rows)) * value)
                results.append((value, root.multiplicity, vectors))
        if all(0 < len(vectors) <= count for _, count, vectors in results):
            return Eigen(results)
    raise PurelinregError("the eigenvectors could not be told from rounding error")


class Eigen(Parts):
    """The result of `eigen`. `spaces` has a (value, vectors) for each distinct real value."""

    def __init__(self, results: list[tuple[Number, int, list[Any]]]) -> None:
        results.sort(key=lambda result: (result[0].real, result[0].imag))
        self.values = [value for value, count, _ in results for _ in range(count)]
        self.spaces = [(value, vectors) for value, _, vectors in results if not value.imag]
        self.is_diagonalisable = all(len(vectors) == count for _, count, vectors in results)

    def parts(self, write: Notation) -> list[tuple[str, Any]]:
        parts: list[tuple[str, Any]] = [("Eigenvalues", self.values)]
        for value, vectors in self.spaces:
            caption = f"Eigenvectors for {write.inline(write.number(value))}"
            parts.append((caption, Matrix.from_columns(vectors)))
        return [
            *parts,
            ("Diagonalisable" if self.is_diagonalisable else "Not diagonalisable", None),
        ]


class _Shiftable:
    """A − λI in Decimals. If A came as floats, each entry is uncertain by its `rounding`."""

    def __init__(self, integers: Grid, rounding: Decimal, digits: int) -> None:
        self._rows = [[+Decimal(a) for a in row] for row in integers]
        self._rounding, self._unit = rounding, Decimal(10).scaleb(-digits)
        self._sure = max(abs(a) for row in self._rows for a in row).scaleb(-10)

    def eigenvectors(self, root: Root) -> list[Any]:
        """Orthonormal. Those of a complex root are only counted."""
        if root.imaginary and root.multiplicity == 1:
            return [None]
        basis = self._null_space(root, self._rounding if root.multiplicity > 1 else Decimal(0))
        if root.imaginary:
            return [None] * (len(basis) // 2)
        Q, squares, _ = orthogonalise([[Decimal(a) for a in x] for x in basis])
        units = [[a / length for a in q] for q, length in zip(Q, map(Decimal.sqrt, squares))]
        return [Vector([float(a) if abs(a).scaleb(25) > 1 else 0.0 for a in x]) for x in units]

    def merged(self, found: list[Root]) -> list[Root]:
        """Rounding A's entries splits a repeated real eigenvalue. This puts it together again."""
        groups = [[found[0]]]
        for before, root in zip(found, found[1:]):
            if self._are_blurred(before, root):
                groups[-1].append(root)
            else:
                groups.append([root])
        merged = []
        for group in groups:
            count = sum(root.multiplicity for root in group)
            mean = sum(root.real * root.multiplicity for root in group) / count
            spread = max(abs(root.real - mean) + abs(root.imaginary) for root in group)
            one = Root(mean, 0, spread, count)
            merged += [one] if group[1:] and 0 < len(self.eigenvectors(one)) <= count else group
        return merged

    def _are_blurred(self, a: Root, b: Root) -> bool:
        """Whether they are near, and rounding could also make a point between them a root."""
        height = max(abs(a.imaginary), abs(b.imaginary))
        size = max(abs(row[i]) for i, row in enumerate(self._rows)) + abs(a.real)
        if (b.real - a.real + height) ** 5 > self._rounding * size**5:
            return False
        between = Root((a.real + b.real) / 2 + height / Decimal("3.14"), 0, 0, 1)
        return bool(self._null_space(between, self._rounding))

    def _null_space(self, root: Root, rounding: Decimal) -> Rows:
        rows, size = [list(row) for row in self._rows], len(self._rows)
        # In a known eigenspace, an entry that is lost beside λ may be all rounding error.
        least = abs(root.real) * rounding * (root.multiplicity > 1)
        share = rounding + self._unit
        blur = [[abs(a) * share + min(abs(a), least) for a in row] for row in rows]
        for i in range(size):
            rows[i][i] -= root.real
            blur[i][i] += root.radius + abs(root.real) * self._unit
        if root.imaginary:  # (M − bi)(x + yi) = 0 is two real systems: Mx + by = 0 = My − bx
            rows, blur = _doubled(rows, root.imaginary, -1), _doubled(blur, root.radius, 1)
        is_simple = root.multiplicity == 1 and not rounding  # so one pivot alone is a zero
        factors = WaryFactors(rows, self._unit, blur, self._sure if is_simple else 0)
        return special_solutions(factors.pivots, factors.recipe, len(rows))


def _doubled(M: Rows, b: Decimal, sign: int) -> Rows:
    """[M, bI; ±bI, M]."""
    bI = [[b * (i == j) for j in range(len(M))] for i in range(len(M))]
    return [u + v for u, v in zip(M, bI)] + [[sign * a for a in v] + u for u, v in zip(M, bI)]
