"""The commands that answer questions about a fit."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from fractions import Fraction

import purelinreg

from ..arithmetic.decimals import parse_ratio
from ..hints import Any
from ..model.figures import inside
from ..model.model import Model
from ..model.results import TestResult
from ..render.document import Document
from ..render.text import number, p_text
from .arguments import command, option
from .fitting import FITTING, FORMULA, LEVEL, WEIGHTS, model_of
from .output import CSV, FORMAT, PLOT, PRINTING, csv_lines, printed, require_other_file, warn
from .reading import FILE, READING, table_of

TYPES = ("1", "2", "3", "I", "II", "III")
TYPE = option("--type", "of the sums of squares (default 2)", choices=TYPES, default="2")
WEIGHT = option("--weight", "of the new reading, if the model is weighted", metavar="W")


@command(FILE, FORMULA, TYPE, *PRINTING, *FITTING)
def run_anova(arguments: Namespace) -> str:
    """Test each term."""
    result = purelinreg.anova(model_of(arguments), arguments.type)
    return printed(arguments, result.document, result.to_dict)


@command(FILE, option("SMALLER"), FORMULA, *PRINTING, *FITTING)
def run_compare(arguments: Namespace) -> str:
    """Test a formula against a larger one."""
    table = table_of(arguments)
    larger = model_of(arguments, table)
    test = purelinreg.compare(model_of(arguments, table, arguments.smaller), larger)
    return _test(arguments, larger, f"{arguments.smaller} against {arguments.formula}", test)


@command(FILE, FORMULA, option("HYPOTHESIS"), *PRINTING, *FITTING)
def run_test(arguments: Namespace) -> str:
    """Test restrictions such as "a = b, c = -1"."""
    model = model_of(arguments)
    test = purelinreg.wald_test(model, arguments.hypothesis)
    return _test(arguments, model, f"Wald test of {arguments.hypothesis}", test)


@command(FILE, FORMULA, CSV, *PRINTING, *FITTING)
def run_diagnose(arguments: Namespace) -> str | Iterator[str]:
    """VIF, Breusch-Pagan and influential rows."""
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


@command(FILE, FORMULA, option("Y"), LEVEL, WEIGHT, *PRINTING, *FITTING)
def run_calibrate(arguments: Namespace) -> str:
    """Find the x that gave a new reading of y."""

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


@command(FILE, FORMULA, WEIGHTS, PLOT, FORMAT, *READING)
def run_explain(arguments: Namespace) -> str:
    """Work through the fit step by step."""
    explanation = purelinreg.explain(model_of(arguments))
    if arguments.plot:
        require_other_file(arguments, arguments.plot)
        explanation.picture().save(arguments.plot)
    return printed(arguments, lambda: explanation, dict)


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
