"""Matrices indexed by name, such as the covariance of the coefficients in floats."""

from collections.abc import Sequence

from ..hints import Any
from ..linalg.matrix import Matrix
from ..render.document import Document
from ..render.text import number
from .results import ByName, position_of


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
