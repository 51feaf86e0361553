"""A model's figures, for people and for JSON."""

from ..errors import counted
from ..hints import Any
from ..render.document import Document
from ..render.text import listing, number, p_text, percent_text, share_text
from .figures import Figures, inside
from .results import plain

FIGURES = (
    "names aliased coefficients standard_errors t_statistics p_values r_squared adjusted_r_squared "
    "f_statistic f_p_value residual_standard_error total_sum_of_squares explained_sum_of_squares "
    "residual_sum_of_squares n_observations df_model df_residual log_likelihood aic bic "
    "condition_number notes"
)
RESIDUAL_FIGURES = "durbin_watson skewness kurtosis jarque_bera omnibus"


def figures(model: Figures, level: float) -> dict[str, Any]:
    fitted = inside(model)
    values: dict[str, Any] = {
        "formula": fitted.design.formula or None,
        "response": fitted.design.response,
    }
    values.update({name: getattr(model, name) for name in FIGURES.split()})
    values["covariance"] = model.covariance if model.names else {}
    if fitted.design.absorbed:
        values.update(absorbed=fitted.design.absorbed, within_r_squared=model.within_r_squared)
    for name in RESIDUAL_FIGURES.split():
        values[name] = getattr(model, name) if fitted.shape else None
    return dict(
        {name: plain(value) for name, value in values.items()},
        level=level,
        confidence_intervals=plain(model.confidence_intervals(level)),
        covariance_type=_covariance_type(model),
        method=fitted.options.method,
    )


def summarise(model: Figures, notes: list[str], level: float) -> Document:
    fitted = inside(model)
    design, options = fitted.design, fitted.options
    document = Document()
    document.heading(design.formula or "Regression of " + design.response)
    document.paragraph(
        f"{'Weighted' if options.weighted else 'Ordinary'} least squares ({options.method}), "
        f"{_covariance_type(model)} standard errors"
        + (f", by {' and '.join(options.cluster_names)}" if options.cluster_names else "")
    )
    document.table(_coefficients(model, level), "<>>>>>>")
    if design.baselines:
        pairs = [f"{name} = {level}" for name, level in design.baselines.items()]
        document.paragraph(f"Baseline{'s' if pairs[1:] else ''}: {listing(pairs, 12)}")
    if design.absorbed:
        sizes = [f"{name} ({counted(size, 'level')})" for name, size in design.absorbed.items()]
        document.paragraph("Absorbed: " + listing(sizes))

    uncentred = "" if fitted.fit.has_constant else " (uncentred)"
    fit = [
        ("Observations", str(model.n_observations)),
        ("Model df", str(model.df_model)),
        ("Residual df", str(model.df_residual)),
        ("R-squared" + uncentred, share_text(model.r_squared)),
        ("Adjusted R-squared" + uncentred, share_text(model.adjusted_r_squared)),
        ("Residual std. error", number(model.residual_standard_error)),
        ("F statistic", number(model.f_statistic, 4)),
        ("p (F)", p_text(model.f_p_value)),
    ]
    if design.absorbed:
        fit.insert(5, ("Within R-squared", share_text(model.within_r_squared)))
    more = [
        ("Log-likelihood", number(model.log_likelihood)),
        ("AIC", number(model.aic)),
        ("BIC", number(model.bic)),
        ("Condition number", number(model.condition_number, 3)),
    ]
    if fitted.shape:
        more += [
            ("Durbin-Watson", number(model.durbin_watson, 4)),
            ("Skewness", number(model.skewness, 3)),
            ("Kurtosis", number(model.kurtosis, 4)),
        ]
        for name, test in (("Jarque-Bera", model.jarque_bera), ("Omnibus", model.omnibus)):
            more += [(name, number(test.statistic, 3)), (f"p ({name})", p_text(test.p_value))]
        fit, more = fit + more[:1], more[1:]
    document.pairs(fit + more)
    document.notes(notes)
    return document


def _coefficients(model: Figures, level: float) -> list[list[str]]:
    aliased, intervals = set(model.aliased), model.confidence_intervals(level)
    percent = percent_text(level)
    rows = [["Term", "Coefficient", "Std. error", "t", "p", percent + " low", percent + " high"]]
    columns = model.coefficients, model.standard_errors, model.t_statistics, model.p_values
    for name, b, error, t, p, (low, high) in zip(model.names, *columns, intervals):
        if name in aliased:
            rows.append([name, "aliased", "", "", "", "", ""])
            continue
        digits = 5  # more where a precise estimate's interval would otherwise look like a point
        while digits < 15 and 0 < error * 10.0 ** (digits - 1) < abs(b):
            digits += 1
        tests = [number(error, 4), number(t, 4), p_text(p)]
        rows.append([name, number(b, digits)] + tests + [number(low, digits), number(high, digits)])
    return rows


def _covariance_type(model: Figures) -> str:
    robust = inside(model).robust
    return robust.name if robust else "classical"
