"""The commands that answer questions about a fit."""

from __future__ import annotations

import math
from argparse import Namespace
from collections.abc import Iterator
from fractions import Fraction

import purelinreg

from ..arithmetic.decimals import parse_ratio
from ..hints import Any
from ..model.figures import inside
from ..render.document import Document
from ..render.text import number, p_text
from .arguments import command, option, switch, whole
from .fitting import FITTING, FORMULA, LEVEL, model_of
from .output import CSV, FORMAT, PLOT, PRINTING, csv_lines, printed, require_other_file, warn
from .reading import FILE, table_of

TYPES = ("1", "2", "3", "I", "II", "III")
TYPE = option("--type", "of the sums of squares (default 2)", choices=TYPES, default="2")
ORDER = whole("--order", "the lags in the test of autocorrelation (default 1)", 1, default=1)
READINGS = (
    option("Y", "one reading, or several of the same sample", nargs="+"),
    option("--weight", "of each reading, or inf for a known value", metavar="W"),
    switch("--original-scale", "for a model of log(y), the readings are of y itself"),
)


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
    test.notes += inside(larger).intake.describe()
    return printed(arguments, test.document, test.to_dict)


@command(FILE, FORMULA, option("HYPOTHESIS"), *PRINTING, *FITTING)
def run_test(arguments: Namespace) -> str:
    """Test restrictions such as "a = b, c = -1"."""
    model = model_of(arguments)
    test = purelinreg.wald_test(model, arguments.hypothesis)
    test.notes += inside(model).intake.describe()
    page, p_value = Document(), "= " * (test.p_value != 0) + p_text(test.p_value)
    page.heading(f"Wald test of {arguments.hypothesis}")
    page.paragraph(f"F{test.df} = {number(test.statistic)}, p {p_value}")
    page.notes(test.notes)
    return printed(arguments, lambda: page, test.to_dict)


@command(FILE, FORMULA, ORDER, CSV, *PRINTING, *FITTING)
def run_diagnose(arguments: Namespace) -> str | Iterator[str]:
    """VIF, Breusch-Pagan, Breusch-Godfrey and influential rows."""
    from ..inference.influence import PER_ROW

    model = model_of(arguments)
    rows = purelinreg.influence(model)
    if arguments.csv:
        warn([*inside(model).intake.describe(), *rows.notes])
        columns = [rows.rows, *(getattr(rows, name) for name in PER_ROW), *zip(*rows.dfbetas)]
        header = [inside(model).intake.noun, *PER_ROW, *(f"dfbetas({n})" for n in model.names)]
        return csv_lines(header, zip(*columns))
    inflation = purelinreg.vif(model)
    results: dict[str, Any] = {
        "breusch_pagan": purelinreg.breusch_pagan(model),
        "breusch_godfrey": purelinreg.breusch_godfrey(model, arguments.order),
        "influence": rows,
    }

    def document() -> Document:
        page = Document()
        page.heading("Variance inflation")
        factors = [[name, number(factor, 4)] for name, factor in inflation.items()]
        page.table([["Term", "VIF"], *factors], "<>")
        page.parts += [part for result in results.values() for part in result.document().parts]
        page.notes(model.notes)
        return page

    def values() -> dict[str, Any]:
        found = {name: result.to_dict() for name, result in results.items()}
        return {"vif": inflation.to_dict(), **found, "notes": model.notes}

    return printed(arguments, document, values)


@command(FILE, FORMULA, *READINGS, LEVEL, *PRINTING, *FITTING)
def run_calibrate(arguments: Namespace) -> str:
    """Find the x that gave new readings of y."""

    def exact(text: str) -> Fraction:
        try:
            return Fraction(*parse_ratio(text))
        except ValueError as error:
            raise arguments.refuse(str(error)) from None

    y, weight = list(map(exact, arguments.y)), arguments.weight
    weight = math.inf if weight == "inf" else weight and exact(weight)
    model = model_of(arguments)
    result = purelinreg.inverse_predict(model, y, arguments.level, weight, arguments.original_scale)
    result.notes += inside(model).intake.describe()
    return printed(arguments, result.document, result.to_dict)


@command(FILE, FORMULA, LEVEL, PLOT, FORMAT, *FITTING)
def run_explain(arguments: Namespace) -> str:
    """Work through the fit step by step."""
    explanation = purelinreg.explain(model_of(arguments), arguments.level)
    if arguments.plot:
        require_other_file(arguments, arguments.plot)
        explanation.picture().save(arguments.plot)
    return printed(arguments, lambda: explanation, dict)
