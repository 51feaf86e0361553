"""AᵀAx = Aᵀb in integers: for exact input, and for floats whose columns nearly cancel."""

from ...arithmetic.exact import as_integers
from ...errors import SingularMatrixError
from ..bareiss import Bareiss
from ..dot import Grid, Row, Rows, dot
from .dependence import relation
from .ranges import is_exact, ratios


def solve_exactly(rows: Grid, b: Row) -> Rows:
    """The x for this b; or if it is empty, for each column of I. Floats are rounded once."""
    # Scaling each column to integers scales its weight inversely.
    columns, scales = zip(*map(as_integers, zip(*rows)))
    side, side_scale = as_integers(b)
    width, exact = len(columns), is_exact([*rows, b])
    if width <= len(rows):
        sides = [[dot(u, side)] for u in columns] if b else columns
        normal = Bareiss([[dot(u, v) for v in columns] + s for u, s in zip(columns, sides)])
        if len(normal.pivots) == width:
            found = [normal.numerators(width + j) for j in range(len(sides[0]))]
            found = [[a * scale for a, scale in zip(x, scales)] for x in found]
            return [ratios(x, normal.last_pivot * side_scale, exact) for x in found]
    raise dependence_error(rows)


def dependence_error(rows: Grid) -> SingularMatrixError:
    return SingularMatrixError(f"no single solution is best: {relation(rows, 'column')}")
