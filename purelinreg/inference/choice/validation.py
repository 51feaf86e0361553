"""Cross-validation: predict each fold of the rows from a fit to all the others.

One pass gives each fold's sums. The other rows' sums are the whole less those, and a fold's
squared errors are a quadratic form in its own, so no row is fitted or predicted again.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from ...arithmetic.scalars import is_missing
from ...checks import require, whole_number
from ...engine.ball import Ball
from ...engine.derived.submodels import squared_error, sums_by_label, total
from ...engine.fit import Fit
from ...engine.problem import Problem
from ...errors import DataError, ShapeError, counted
from ...hints import Any
from ...model.figures import inside
from ...model.fitted import Fitted
from ...model.inputs.values import as_values, is_row
from ...model.model import Model
from ...render.notes import note
from ...render.text import listing, number
from ..tabled import Tabled


def cross_validate(model: Model, folds: Any = 10) -> Validation:
    """Of the rows that were used, row i is in fold i mod `folds`; or `folds` labels each row.

    >>> from purelinreg import fit
    >>> cross_validate(fit([[]] * 4, [1, 4, 3, 4]), folds=2).fold_rmse  # predicting 4, then 2
    [2.23606797749979, 2.0]
    """
    fitted = inside(model)
    split = Folds(fitted, folds)
    return fitted.settle(lambda fit: Validation(fitted, split, fit))  # type: ignore[no-any-return]


class Folds:
    """`sums` has each fold's, by its label."""

    def __init__(self, fitted: Fitted, folds: Any) -> None:
        if fitted.rows is None:
            raise DataError("folds need the rows, but a streamed or loaded model holds only sums")
        fitted.design.refuse_absorbed("a fold can't be predicted")
        self._whole = fitted.problem
        self.sums = sums_by_label(fitted.rows, _labels(fitted, folds), len(fitted.sums.products))
        require(len(self.sums) > 1, "folds", "labels of at least two folds", folds)
        self._others = [fitted.sums - own for own in self.sums.values()]

    def errors(self, columns: Sequence[int], like: Fit) -> list[Ball]:
        """Each fold's Σ w·e². It is undefined if the independent `columns` need that fold."""
        whole, errors = self._whole, []
        for held_out, others in zip(self.sums.values(), self._others):
            rest = Problem(others, columns, whole.noise, whole.levels).fit_like(like)
            errors.append(Ball(0, 0, 0) if rest.aliases else squared_error(rest, held_out))
        return errors


def _labels(fitted: Fitted, folds: Any) -> Sequence[Any]:
    n, left_out = fitted.sums.count, fitted.intake.left_out
    if not is_row(folds):
        count = whole_number(folds, "folds", 2)
        require(count <= n, "folds", f"at most the number of rows, {n}", folds)
        return [i % count for i in range(n)]
    labels = as_values(folds, "folds")[0]
    if left_out and len(labels) == n + len(left_out):
        rows = sorted([*left_out, *(row for block in fitted.blocks() for row in block.labels)])
        labels = [label for label, row in zip(labels, rows) if row not in left_out]
    if len(labels) != n:
        raise ShapeError(f"the model has {n} rows but folds has {counted(len(labels), 'label')}")
    for label in labels:
        is_label = label.__hash__ and not is_missing(label)
        require(is_label, "each row's fold", "one number or text", label)
    return labels


class Validation(Tabled):
    """`rmse` is √(Σ w·e² / n) over all rows, so it compares with the residual standard error."""

    fields = "rmse folds fold_sizes fold_rmse"

    def __init__(self, fitted: Fitted, split: Folds, fit: Fit) -> None:
        errors = split.errors(fit.kept, fit)
        self.folds = [fold if isinstance(fold, (int, float)) else str(fold) for fold in split.sums]
        self.fold_sizes = [sums.count for sums in split.sums.values()]
        self.fold_rmse = [(e / n).rounded(root=True) for e, n in zip(errors, self.fold_sizes)]
        self.rmse = (total(errors) / fit.sums.count).rounded(root=True)
        self.title = f"Cross-validation of {fitted.design.formula or fitted.design.response}"
        self.notes = fitted.intake.describe()
        if lost := [fold for fold, e in zip(self.folds, self.fold_rmse) if math.isnan(e)]:
            text = (
                f"The error is undefined in fold {listing(lost)}: the other rows cannot estimate"
                " every coefficient, as when all of a level's rows lie in one fold."
            )
            self.notes.append(note("not_estimable", text))

    def rows(self) -> list[list[str]]:
        rows = [*zip(self.folds, self.fold_sizes, self.fold_rmse)]
        rows.append(("All", sum(self.fold_sizes), self.rmse))
        return [["Fold", "Rows", "RMSE"], *([str(f), str(n), number(e)] for f, n, e in rows)]

    def to_columns(self) -> dict[str, list[Any]]:
        return {"name": self.folds[:], "rows": self.fold_sizes[:], "rmse": self.fold_rmse[:]}
