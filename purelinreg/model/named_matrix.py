"""Matrices indexed by name, such as the covariance of the coefficients in floats."""

from collections.abc import Sequence

from ..hints import Any
from ..linalg.matrix import Matrix
from ..render.document import Document, Shown
from ..render.text import number
from .results import ByName, as_frame, position_of


class NamedMatrix(Shown, Matrix):
    """A square matrix whose rows and columns also go by `names`, as in `m["x", "y"]`."""

    def __init__(
        self, rows: list[list[float]], names: list[str], notes: Sequence[str] = (), labels: Any = ()
    ) -> None:
        """`labels` name the rows, if they are not what the columns are."""
        Matrix.__init__(self, rows)
        self.names, self.notes = names, list(notes)
        is_square = len(names) == len(rows)
        self._labels: Any = labels or (names if is_square else range(1, len(rows) + 1))

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, tuple):
            return super().__getitem__(tuple(self._position(part) for part in key))
        return super().__getitem__(self._position(key))

    def to_dict(self) -> dict[str, Any]:
        return ByName(self._labels, [ByName(self.names, list(row)) for row in self]).to_dict()

    def to_columns(self) -> dict[str, list[Any]]:
        return as_frame([dict(zip(self.names, row)) for row in self], self._labels)

    def document(self) -> Document:
        document = Document()
        rows = [[str(name)] + [number(v, 4) for v in row] for name, row in zip(self._labels, self)]
        document.table([[""] + self.names] + rows, "<" + ">" * len(self.names))
        document.notes(self.notes)
        return document

    def __str__(self) -> str:
        return repr(self)

    def _repr_latex_(self) -> Any:
        return None  # it would show neither names nor notes

    def _position(self, key: Any) -> Any:
        return position_of(key, self.names) if isinstance(key, str) else key
