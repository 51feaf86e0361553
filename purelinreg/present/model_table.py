"""Models side by side, as journals print them."""

from __future__ import annotations

from collections.abc import Mapping

from ..checks import require, text_of
from ..hints import Any
from ..inference.tabled import beside_error
from ..model.figures import inside
from ..model.inputs.values import is_row
from ..model.model import Model
from ..render.document import Document
from ..render.notes import kind_of, prefixed
from ..render.text import number, share_text

NOTED = ("left_out", "lag", "selected", "aliased", "saturated", "uncentred", "robust_undefined")


def model_table(models: Any, names: Any = None) -> ModelTable:
    """A column for each of a list of models, or of a mapping from names to models.

    >>> from purelinreg import fit
    >>> print(model_table([fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39])]).markdown())
    |  | (1) |
    ...
    | x1 | 8 |
    |  | (0.8165) |
    ...
    """
    if isinstance(models, Mapping):
        models, names = list(models.values()), list(models) if names is None else names
    models = [models] if isinstance(models, Model) else models
    require(is_row(models) and len(models), "models", "a list of fitted models", models)
    names = [f"({i + 1})" for i in range(len(models))] if names is None else names
    require(is_row(names) and len(names) == len(models), "names", "one for each model", names)
    return ModelTable(list(models), [text_of(name, "a name") for name in names])


class ModelTable(Document):
    """Each coefficient has its standard error beneath it."""

    def __init__(self, models: list[Model], names: list[str]) -> None:
        super().__init__()
        self._models, self._names = models, names
        insides = [inside(model, "each of the models") for model in models]
        rows = [["", *names], ["Response", *(fitted.design.response for fitted in insides)]]
        columns = list(map(_cells, models))
        for term in dict.fromkeys(term for column in columns for term in column):
            values, errors = zip(*(column.get(term, ("", "")) for column in columns))
            rows += [[term, *values], ["", *errors]]
        for name in dict.fromkeys(name for fitted in insides for name in fitted.design.absorbed):
            rows.append(
                [
                    f"{name} absorbed",
                    *("yes" if name in f.design.absorbed else "no" for f in insides),
                ]
            )
        kinds = [fitted.robust.name if fitted.robust else "classical" for fitted in insides]
        rows += [
            ["Observations", *(str(model.n_observations) for model in models)],
            ["R-squared", *(share_text(model.r_squared) for model in models)],
            ["Adjusted R-squared", *(share_text(model.adjusted_r_squared) for model in models)],
            ["Standard errors", *kinds],
        ]
        if any(fitted.options.weighted for fitted in insides):
            rows.append(["Weighted", *("yes" if f.options.weighted else "no" for f in insides)])
        self.table(rows, "<" + ">" * len(models))
        self.paragraph("Standard errors are in parentheses.")
        noted = [(name, text) for name, m in zip(names, models) for text in m.notes]
        self.notes([prefixed(name, text) for name, text in noted if kind_of(text) in NOTED])

    def to_dict(self) -> dict[str, Any]:
        return {"names": self._names, "models": [model.to_dict() for model in self._models]}


def _cells(model: Model) -> dict[str, tuple[str, str]]:
    figures = zip(model.names, model.coefficients, model.standard_errors)
    cells = {
        name: (beside_error(b, error, 4), f"({number(error, 4)})") for name, b, error in figures
    }
    return cells | dict.fromkeys(model.aliased, ("aliased", ""))
