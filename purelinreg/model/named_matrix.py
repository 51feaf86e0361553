"""Matrices indexed by name, such as the covariance of the coefficients in floats."""

from __future__ import annotations

from collections.abc import Sequence

from ..arithmetic.column import DOUBLE_BITS
from ..arithmetic.rounding import rounded_ratio
from ..arithmetic.runtime import NAN, isqrt
from ..engine.block import RESPONSE
from ..hints import Any
from ..linalg.matrix import Matrix
from .results import ByName, position_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..render.document import Document
    from .model import Model


def rounded_covariance(model: Model) -> NamedMatrix:
    solution, wide = model.solution, model.wide_covariance.matrix
    units = [
        solution.exponents[RESPONSE] - solution.bits - solution.exponents[s] for s in solution.slots
    ]
    roots = [isqrt(max(row[k], 0)) for k, row in enumerate(wide)]
    trusted = solution.bits - solution.inverse_error - 2
    if model.sandwich:
        trusted = model.wide_covariance.zero_bits // 2
    elif solution.residual and not solution.is_wide:
        least = [root >> (trusted - DOUBLE_BITS) for root in roots]
        if any(abs(v) < root * low for row, root in zip(wide, roots) for v, low in zip(row, least)):
            return model.widened().covariance  # some correlation is too faint to have its digits
    places = {slot: k for k, slot in enumerate(solution.slots) if model.variances[k] >= 0}

    def entry(j: int | None, k: int | None) -> float:
        if j is None or k is None:
            return NAN
        if abs(wide[j][k]) <= roots[j] * roots[k] >> trusted:
            return 0.0
        return rounded_ratio(wide[j][k], 1, units[j] + units[k])

    order = [places.get(slot) for slot in model.design.slots]
    return NamedMatrix([[entry(j, k) for k in order] for j in order], model.names)


class NamedMatrix(Matrix):
    """A square matrix whose rows and columns also go by `names`, as in `m["x", "y"]`."""

    def __init__(
        self, rows: list[list[float]], names: list[str], notes: Sequence[str] = ()
    ) -> None:
        super().__init__(rows)
        self.names, self.notes = names, list(notes)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, tuple):
            return super().__getitem__(tuple(self._position(part) for part in key))
        return super().__getitem__(self._position(key))

    def to_dict(self) -> dict[str, Any]:
        return ByName(self.names, [ByName(self.names, list(row)) for row in self]).to_dict()

    def document(self) -> Document:
        from ..render.document import Document
        from ..render.text import number

        document = Document()
        labels = self.names if len(self.names) == self.shape[0] else range(1, self.shape[0] + 1)
        rows = [[str(name)] + [number(v, 4) for v in row] for name, row in zip(labels, self)]
        document.table([[""] + self.names] + rows, "<" + ">" * len(self.names))
        document.notes(self.notes)
        return document

    def __str__(self) -> str:
        return str(self.document())

    def _position(self, key: Any) -> Any:
        return position_of(key, self.names) if isinstance(key, str) else key
