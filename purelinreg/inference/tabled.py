"""What the analyses' results share: they print as one table, and have `to_dict()`."""

import math

from ..hints import Any
from ..model.results import plain
from ..render.document import Document, Shown
from ..render.text import number


class Tabled(Shown):
    """`fields` names the attributes that `to_dict()` gives. The first `labels` columns are text."""

    title = remark = fields = ""
    labels = 1
    notes: list[str]

    def rows(self) -> list[list[str]]:
        """The header comes first."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        return {name: plain(getattr(self, name)) for name in [*self.fields.split(), "notes"]}

    def document(self) -> Document:
        document, rows = Document(), self.rows()
        document.heading(self.title)
        if self.remark:
            document.paragraph(self.remark)
        document.table(rows, ("<" * self.labels).ljust(len(rows[0]), ">"))
        document.notes(self.notes)
        return document


def beside_error(value: float, error: float, digits: int = 5) -> str:
    """With more digits where a precise estimate's interval would otherwise look like a point."""
    if 0 < error < abs(value) < math.inf:
        digits = max(digits, min(15, math.ceil(math.log10(abs(value)) - math.log10(error)) + 1))
    return number(value, digits)
