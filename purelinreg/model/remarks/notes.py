"""What the reader of a fit must know: what was left out, and what is undefined and why."""

import math
from collections.abc import Iterator

from ...arithmetic.scalars import DOUBLE
from ...engine.block import RESPONSE
from ...errors import counted
from ...render.notes import note
from ...render.text import listing, number
from ..figures import Figures, inside
from .cautions import cautions
from .dependence import dependence

Found = Iterator[tuple[str, str]]  # each note's kind and text
MAX_ALIASES_SHOWN = 10


def collect_notes(model: Figures) -> list[str]:
    notes = inside(model).intake.describe()
    if not model.n_observations:
        return [*notes, note("no_rows", "There are no rows, so nothing can be estimated.")]
    for source in (_aliases, _undefined, _residuals, _precision, _coarse, _robust_errors, cautions):
        notes += [note(kind, text) for kind, text in source(model)]
    return notes


def _aliases(model: Figures) -> Found:
    aliased, absorbed = model.aliased, inside(model).fit.scaled.absorbed
    if aliased and not model.df_residual:
        counts = f"{model.n_observations} cannot determine {len(model.names) + absorbed}"
        yield "too_few_rows", f"Too few rows: {counts} coefficients."
    for name in aliased[:MAX_ALIASES_SHOWN]:
        relation = dependence(inside(model), name)
        yield "aliased", f"{name} is aliased and cannot be estimated: in this data, {relation}."
    if aliased[MAX_ALIASES_SHOWN:]:
        yield "aliased", f"Also aliased: {listing(aliased[MAX_ALIASES_SHOWN:])}."


def _undefined(model: Figures) -> Found:
    fit, response = inside(model).fit, inside(model).design.response
    if not fit.df:
        text = (
            "There are as many coefficients as rows, so no degrees of freedom are left to measure "
            "the scatter: standard errors, t, p, F and adjusted R-squared are undefined."
        )
        yield "saturated", text
    if not fit.total:
        text = (
            f"{response} is constant, to within its rounding, so there is nothing to explain:"
            " R-squared, t, p and F are undefined."
        )
        yield "constant_response", text
    elif fit.is_perfect and fit.df:
        text = (
            "The fit is perfect: every residual is zero, to within the rounding of the data. "
            "So t, p, F and the figures that describe the residuals are undefined."
        )
        yield "perfect_fit", text
    elif not model.df_model:
        yield "no_predictor", "There is no predictor to test, so F is undefined."
    if fit.total and fit.is_perfect and math.isnan(model.within_r_squared):
        yield (
            "nothing_within",
            "The absorbed categories leave nothing, so the within R-squared is undefined.",
        )
    if not fit.has_constant and fit.total:
        text = (
            "With no intercept, R-squared and the sums of squares are uncentred: they compare the "
            "fit with zero, not with the mean."
        )
        centred = fit.sums.centred(RESPONSE, RESPONSE)
        about_mean = number(((centred - fit.residual) / centred).near(), 4)
        yield "uncentred", text + (f" The centred R-squared is {about_mean}." if centred else "")


def _residuals(model: Figures) -> Found:
    if inside(model).rows is None:
        text = "The model holds sums, not rows, so it has no residuals and no figures about them."
        yield "sums_only", text
    elif inside(model).fit.is_perfect:
        return
    elif math.isnan(model.skewness):
        text = "The residuals are all equal, so their skewness and kurtosis are undefined."
        yield "equal_residuals", text
    elif model.n_observations < 8:
        yield "omnibus_undefined", "The omnibus test is undefined: it needs at least 8 rows."


def _precision(model: Figures) -> Found:
    fitted, fit = inside(model), inside(model).fit
    values = fitted.estimates[0]
    pairs = [(values[s], fit.coefficient(s)) for s in fit.kept if not 0 < abs(values[s]) < 1e38]
    pairs += [(fit.total.near(), fit.total), (fit.residual.near(), fit.residual)]
    if any(exact and (math.isinf(value) or not value) for value, exact in pairs):
        text = "Some results are beyond a float's range, and show as 0 or inf. Change the units."
        yield "out_of_range", text
    if fitted.textbook and fitted.textbook.digits_kept() < 8:
        digits = counted(fitted.textbook.digits_kept(), "correct digit")
        text = f'In floats, method="{fitted.options.method}" kept only about {digits} here;'
        yield "digits_lost", text + ' method="exact" keeps them all.'


def _coarse(model: Figures) -> Found:
    """A float timestamp has lost its seconds before it reaches us."""
    design, sums, names = inside(model).design, inside(model).sums, []
    for name, slot in [*zip(design.names, design.slots), (design.response, RESPONSE)]:
        bits, square = sums.precisions[slot], sums.value(slot, slot)
        if (
            bits <= DOUBLE
            and square
            and (sums.centred(slot, slot) / square).near() < 4.0 ** (6 - bits)
        ):
            is_whole = abs(sums.mean(slot).near()) >= 2.0**bits
            names += [name] if sums.centred(slot, slot) or is_whole else []
    if names:
        text = (
            f"The values of {listing(names)} differ by only a few roundings of a float. If they are"
            " timestamps or counts, pass them as integers, which keep every digit."
        )
        yield "coarse_floats", text


def _robust_errors(model: Figures) -> Found:
    robust, aliased = inside(model).robust, set(model.aliased)
    if not robust or inside(model).fit.is_perfect:
        return
    errors = [pair for pair in model.standard_errors.items() if pair[0] not in aliased]
    undefined = [name for name, error in errors if math.isnan(error)]
    slots = dict(zip(model.names, inside(model).design.slots))
    if nested := [name for name in undefined if slots[name] in robust.sandwich.uninformed]:
        text = (
            f"The errors of {listing(nested)} are undefined: they rest on levels that each lie"
            " within one cluster, where the residuals add up to zero and show no variation."
        )
        yield "nested_in_clusters", text
    if undefined := [name for name in undefined if name not in nested]:
        text = (
            f"{robust.name} divides by 1 - leverage, so the errors of {listing(undefined)},"
            " which rest on a row of leverage 1, are undefined."
        )
        if inside(model).options.clustered:
            text = (
                f"Two-way clustering gives {listing(undefined)} a negative variance, so no error."
            )
        yield "robust_undefined", text
    if zero := [name for name, error in errors if error == 0]:
        text = (
            f"The robust errors of {listing(zero)} are zero: no residual informs them, so t and p"
            " are undefined."
        )
        yield "robust_zero", text
    if model.df_model and math.isnan(model.f_statistic):
        text = (
            "The robust covariance cannot test all terms at once (too few clusters or informative"
            " rows), so F is undefined."
        )
        yield "robust_f_undefined", text
