"""What the reader of a fit must know: what was left out, and what is undefined and why."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..arithmetic.rounding import rounded_ratio
from ..engine.block import CONSTANT, RESPONSE
from ..render.text import counted, listing, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .model import Model


def collect_notes(model: Model) -> list[str]:
    from .cautions import cautions

    notes = model.intake.describe()
    if not model.n_observations:
        return notes + ["There are no rows, so nothing can be estimated."]
    for source in (_aliases, _undefined, _robust_errors, cautions):
        notes.extend(source(model))
    return notes


def dependence(model: Model, name: str, slot: int) -> str:
    """An aliased column in terms of the others, such as "total = a + b"."""
    solution = model.solution
    alias, names = solution.aliases[slot], dict(zip(model.design.slots, model.names))
    if not alias.needed:
        return name + " is always zero"
    words: list[str] = []
    for other in alias.needed[:8]:
        exponent = solution.exponents[slot] - solution.exponents[other] - solution.bits
        factor = rounded_ratio(alias.terms[other], 1, exponent)
        size = number(abs(factor), 6)
        term = size
        if other != CONSTANT:
            term = names[other] if size == "1" else f"{size} * {names[other]}"
        words.append(
            (" - " if factor < 0 else " + ") + term if words else "-" * (factor < 0) + term
        )
    if alias.needed == [CONSTANT]:
        return f"{name} is constant at {words[0]}, like the Intercept"
    more = len(alias.needed) - len(words)
    return f"{name} = {''.join(words)}" + (f" and {more} more terms" if more else "")


def _aliases(model: Model) -> Iterator[str]:
    pairs = [p for p in zip(model.names, model.design.slots) if p[1] in model.solution.aliases]
    if pairs and not model.df_residual:
        yield (
            f"Too few rows: {model.n_observations} cannot determine {len(model.names)}"
            " coefficients."
        )
    for name, slot in pairs[:10]:
        yield (
            f"{name} is aliased and cannot be estimated: in this data,"
            f" {dependence(model, name, slot)}."
        )
    if pairs[10:]:
        yield f"Also aliased: {listing([name for name, _ in pairs[10:]])}."


def _undefined(model: Model) -> Iterator[str]:
    solution, response = model.solution, model.design.response
    if not model.df_residual:
        yield (
            "There are as many coefficients as rows, so no degrees of freedom are left to measure "
            "the scatter: standard errors, t, p, F and adjusted R-squared are undefined."
        )
    if not solution.total:
        yield (
            f"{response} is constant, to within its rounding, so there is nothing to explain:"
            " R-squared, t, p and F are undefined."
        )
    elif solution.is_perfect and model.df_residual:
        yield (
            "The fit is perfect: every residual is zero, to within the rounding of the data. "
            "So t, p, F and the figures that describe the residuals are undefined."
        )
    elif not model.df_model:
        yield "There is no predictor to test, so F is undefined."
    if not solution.has_constant and solution.total:
        centred = solution.scaled.centred_square(RESPONSE)
        about_mean = number(rounded_ratio(centred - solution.residual, centred), 4)
        yield (
            "With no intercept, R-squared and the sums of squares are uncentred: they compare the "
            "fit with zero, not with the mean."
        ) + (f" The centred R-squared is {about_mean}." if centred else "")
    if not model.has_rows:
        yield "The model holds sums, not rows, so it has no residuals and no figures about them."
    elif solution.residual and math.isnan(model.skewness):
        yield "The residuals are all equal, so their skewness and kurtosis are undefined."
    elif solution.residual and model.n_observations < 8:
        yield "The omnibus test is undefined: it needs at least 8 rows."
    wide = dict(zip(solution.slots, solution.coefficients))
    pairs = [(b, wide.get(slot)) for b, slot in zip(model.coefficients, model.design.slots)]
    pairs.append((model.total_sum_of_squares, solution.total))
    pairs.append((model.residual_sum_of_squares, solution.residual))
    if any(exact and (math.isinf(value) or not value) for value, exact in pairs):
        yield "Some results are beyond a float's range, and show as 0 or inf. Change the units."
    is_perfect = solution.is_perfect and model.df_residual
    if is_perfect and solution.project(RESPONSE)[2] >> solution.square_error > 0:
        yield "If the data is exact and its last digits matter, fit it with a tolerance of 0."
    digits_kept = getattr(model.estimates, "digits_kept", 8)
    if digits_kept < 8:
        yield (
            f'In floats, method="{model.options.method}" kept only about '
            f'{counted(digits_kept, "correct digit")} here; method="exact" keeps them all.'
        )


def _robust_errors(model: Model) -> Iterator[str]:
    if not model.sandwich or model.solution.is_perfect:
        return
    errors = [pair for pair in model.standard_errors.items() if pair[0] not in model.aliased]
    undefined = [name for name, error in errors if math.isnan(error)]
    if undefined:
        yield (
            f"{model.sandwich.name} divides by 1 - leverage, so the errors of {listing(undefined)},"
            " which rest on a row of leverage 1, are undefined."
        )
    zero = [name for name, error in errors if error == 0]
    if zero:
        yield (
            f"The robust errors of {listing(zero)} are zero: no residual informs them, so t and p"
            " are undefined."
        )
    if model.df_model and math.isnan(model.f_statistic):
        yield (
            "The robust covariance cannot test all terms at once (too few clusters or informative"
            " rows), so F is undefined."
        )
