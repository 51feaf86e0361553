"""The commands that answer questions about a fit, or about the data."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from fractions import Fraction

import purelinreg

from ..arithmetic.decimals import parse_ratio
from ..hints import Any
from ..model.figures import inside
from ..model.model import Model
from ..model.named_matrix import NamedMatrix
from ..model.results import TestResult
from ..render.document import Document
from ..render.text import number, p_text
from .shared import csv_lines, model_of, printed, require_other_file, table_of, warn


def run_anova(arguments: Namespace) -> str:
    result = purelinreg.anova(model_of(arguments), arguments.type)
    return printed(arguments, result.document, result.to_dict)


def run_compare(arguments: Namespace) -> str:
    table = table_of(arguments)
    larger = model_of(arguments, table)
    test = purelinreg.compare(model_of(arguments, table, arguments.smaller), larger)
    return _test(arguments, larger, f"{arguments.smaller} against {arguments.formula}", test)


def run_test(arguments: Namespace) -> str:
    model = model_of(arguments)
    test = purelinreg.wald_test(model, arguments.hypothesis)
    return _test(arguments, model, f"Wald test of {arguments.hypothesis}", test)


def run_diagnose(arguments: Namespace) -> str | Iterator[str]:
    from ..inference.influence import PER_ROW

    model = model_of(arguments)
    rows = purelinreg.influence(model)
    if arguments.csv:
        warn([*inside(model).intake.describe(), *rows.notes])
        columns = [rows.rows, *(getattr(rows, name) for name in PER_ROW), *zip(*rows.dfbetas)]
        return csv_lines(["line", *PER_ROW, *(f"dfbetas({n})" for n in model.names)], zip(*columns))
    inflation, test = purelinreg.vif(model), purelinreg.breusch_pagan(model)

    def document() -> Document:
        page = Document()
        page.heading("Variance inflation")
        factors = [[name, number(factor, 4)] for name, factor in inflation.items()]
        page.table([["Term", "VIF"], *factors], "<>")
        page.heading("Breusch-Pagan test of equal variance")
        page.paragraph(_sentence(test))
        page.parts += rows.document().parts
        page.notes([*test.notes, *model.notes])
        return page

    def values() -> dict[str, Any]:
        results: dict[str, Any] = {"vif": inflation, "breusch_pagan": test, "influence": rows}
        return {name: result.to_dict() for name, result in results.items()} | {"notes": model.notes}

    return printed(arguments, document, values)


def run_calibrate(arguments: Namespace) -> str:
    def exact(text: str) -> Fraction:
        try:
            return Fraction(*parse_ratio(text))
        except ValueError as error:
            raise arguments.refuse(str(error)) from None

    y, weight = exact(arguments.y), arguments.weight and exact(arguments.weight)
    model = model_of(arguments)
    result = purelinreg.inverse_predict(model, y, arguments.level, weight)
    result.notes += inside(model).intake.describe()
    return printed(arguments, result.document, result.to_dict)


def run_explain(arguments: Namespace) -> str:
    explanation = purelinreg.explain(model_of(arguments))
    if arguments.plot:
        require_other_file(arguments, arguments.plot)
        explanation.picture().save(arguments.plot)
    return printed(arguments, lambda: explanation, dict)


def run_describe(arguments: Namespace) -> str:
    result = purelinreg.describe(table_of(arguments), arguments.weights)
    return printed(arguments, result.document, result.to_dict)


def run_correlation(arguments: Namespace) -> str:
    table = table_of(arguments)
    return _matrix(arguments, purelinreg.correlation(table, arguments.columns, arguments.weights))


def run_covariance(arguments: Namespace) -> str:
    table = table_of(arguments)
    matrix = purelinreg.covariance(table, arguments.ddof, arguments.columns, arguments.weights)
    return _matrix(arguments, matrix)


def run_scatter(arguments: Namespace) -> str:
    picture = purelinreg.plot_scatter(
        table_of(arguments), arguments.x, arguments.y, arguments.colour, arguments.log
    )
    warn(picture.notes)
    return str(picture)


def _matrix(arguments: Namespace, matrix: NamedMatrix) -> str:
    values = {arguments.command: matrix.to_dict(), "notes": matrix.notes}
    return printed(arguments, matrix.document, lambda: values)


def _test(arguments: Namespace, model: Model, title: str, test: TestResult) -> str:
    test.notes += inside(model).intake.describe()
    page = Document()
    page.heading(title)
    page.paragraph(_sentence(test))
    page.notes(test.notes)
    return printed(arguments, lambda: page, test.to_dict)


def _sentence(test: TestResult) -> str:
    name = f"F{test.df}" if isinstance(test.df, tuple) else f"chi-squared({test.df})"
    return (
        f"{name} = {number(test.statistic)}, p"
        f" {'' if test.p_value == 0 else '= '}{p_text(test.p_value)}"
    )
