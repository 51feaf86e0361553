"""The second half of an explanation: the sums of squares, F, t and the confidence intervals."""

from ..engine.block import RESPONSE
from ..errors import counted
from ..linalg.factorisations.square import inverse
from ..render.text import number, p_text, percent_text
from .notation import Sheet, decimal, maths
from .working import Working

MAX_TERMS = 20


def show_squares(sheet: Sheet, work: Working) -> None:
    model, write, fitted = work.model, work.write, work.fitted
    origin = "the mean of $y$" if fitted.fit.has_constant else "zero, as the model has no constant"
    sheet.section(
        "Sums of squares",
        "The residual is at right angles to the columns, so by Pythagoras two squares add up to"
        f" the total{', $Syy$' * work.is_line}. Lengths are measured from {origin}. A mean square"
        " is a sum of squares over its degrees of freedom (df).",
    )
    k, df = model.df_model, model.df_residual
    means = [work.explained / (k or 1), work.residual / (df or 1)]
    texts = write.numbers([work.explained, work.residual, work.total, *means])
    is_tested = bool(k) and not fitted.fit.is_perfect
    test = [number(model.f_statistic), p_text(model.f_p_value)]
    rows = [
        [str(k), texts[0], texts[3] * bool(k), *test],
        [str(df), texts[1], texts[4] * bool(df), "", ""],
        [str(k + df), texts[2], "", "", ""],
    ]
    header = ["Source", "df", "Sum of squares", "Mean square", maths("$F$"), maths("$p$")]
    shown = header if is_tested and not fitted.robust else header[:-2]
    sheet.numbers(shown, rows, ["Regression", "Residual", "Total"])
    if is_tested and not fitted.robust:
        sheet.say(
            "$F$ is the first mean square over the second. $p$ is the chance of an $F$ so large,"
            " if no predictor mattered."
        )
    elif is_tested and model.f_statistic >= 0:
        sheet.say("With robust errors, $F$ comes from a Wald test: it is {}, and $p$ is {}.", *test)
    if work.total:
        sheet.show(f"R² = Regression / Total {write.quotient(work.explained, work.total)}")
    if work.total and work.is_line:
        x = work.slots[1]
        r_squared = work.centred(x, RESPONSE) ** 2 / (work.centred(x, x) * work.total)
        sheet.say("For a line, that is the square of the correlation $r$.")
        sheet.show(f"r² = Sxy² / (Sxx·Syy) {write.equals(r_squared)}")


def show_tests(sheet: Sheet, work: Working) -> None:
    model, robust = work.model, work.fitted.robust
    title, names = "Standard errors, t and p", work.names[:MAX_TERMS]
    columns = {"$b$": [decimal(model.coefficients[name]) for name in names]}
    if robust:
        words = "These errors are {}. They come from each row's residual, and are not worked here."
        sheet.section(title, words, robust.name)
    else:
        sheet.section(
            title,
            "The residual mean square $s²$ estimates the variance of the noise. A coefficient's"
            " variance is $s²$ times its entry $c$ on the diagonal of the inverse of"
            f" $Xᵀ{'W' * bool(work.w)}X$." + " The slope has $c = 1 / Sxx$." * work.is_line,
        )
        variance = work.write.quotient(work.residual, model.df_residual)
        sheet.show(f"s² = Residual / df {variance}", "SE = √(s²·c)")
        if work.is_small:
            columns["$c$"] = [decimal(row[k]) for k, row in enumerate(inverse(work.system[:, :-1]))]
    degrees = counted(work.fitted.df_tests, "degree")
    sheet.say(
        f"$t = b / SE$, and $p$ is the chance of a $t$ so far from 0, with {degrees} of freedom, if"
        " the true coefficient were 0."
    )
    columns["$SE$"] = [decimal(model.standard_errors[name]) for name in names]
    columns["$t$"] = [number(model.t_statistics[name]) for name in names]
    columns["$p$"] = [p_text(model.p_values[name]) for name in names]
    sheet.numbers(["Term", *map(maths, columns)], [*zip(*columns.values())], names)
    if left_out := len(work.names) - len(names):
        sheet.say(f"The summary has {counted(left_out, 'more term')}.")


def show_intervals(sheet: Sheet, work: Working, level: float) -> None:
    model, names, percent = work.model, work.names[:MAX_TERMS], percent_text(level)
    critical, ends = work.fitted.critical_value(level), model.confidence_intervals(level)
    sheet.section(
        "Confidence intervals",
        f"Student's $t$ lies within $±{decimal(critical)}$ with probability {percent}. That is the"
        " critical $t$. An interval leaves out 0 exactly when the term's own $t$ is beyond it.",
    )
    sheet.show(f"interval = b ± {decimal(critical)} × SE")
    rows = [(model.coefficients[n], critical * model.standard_errors[n], *ends[n]) for n in names]
    header = ["Term", maths("$b$"), maths("$±$"), f"{percent} low", f"{percent} high"]
    sheet.numbers(header, work.write.grid(rows), names)
