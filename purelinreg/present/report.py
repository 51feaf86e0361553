"""A fit as one HTML page, with no scripts and nothing fetched."""

import math

from ..engine.block import FIRST_PREDICTOR, RESPONSE
from ..formula.design import FormulaDesign
from ..hints import Any
from ..inference.correlations import correlation_of
from ..inference.influence import influence
from ..model.figures import inside
from ..model.model import Model
from ..render.equations import linear_sum
from ..render.files import write_atomically
from ..render.markup import html_text
from ..render.text import number
from .plots import diagnostic_panels, plot_fit

MAX_TERMS_SHOWN = 20
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: auto; padding: 1rem; }}
h1 {{ font-size: 1.5rem; }}
h1, p, li {{ overflow-wrap: anywhere; }}
.equation {{ font: 1.1rem/1.6 serif; }}
table {{ display: block; overflow-x: auto; border-collapse: collapse; margin: 1rem 0; }}
th, td {{ padding: .15rem .6rem; border-bottom: 1px solid #8885; }}
td {{ white-space: nowrap; font-variant-numeric: tabular-nums; }}
td:first-child, th {{ white-space: normal; }}
td:first-child {{ min-width: 5.5em; overflow-wrap: break-word; }}
@media (max-width: 36rem) {{ table {{ font-size: .75rem; }} th, td {{ padding: .1rem .25rem; }} }}
.plots {{ display: grid; gap: .5rem; align-items: start; }}
@media (min-width: 48rem) {{ .plots {{ grid-template-columns: 1fr 1fr; }} }}
</style>
</head>
<body>
<h1>{title}</h1>
{body}
</body>
</html>"""


class Report:
    """`str()` is the page."""

    def __init__(self, page: str) -> None:
        self._page = page

    def __str__(self) -> str:
        return self._page

    def _repr_html_(self) -> str:
        """In a frame, so that its styles do not reach the notebook."""
        source = " ".join(map(html_text, self._page.split("\n")))
        return (
            f'<iframe sandbox srcdoc="{source}" style="width:100%;height:40rem;border:0"></iframe>'
        )

    def save(self, path: Any) -> None:
        write_atomically(path, self._page + "\n")


def report(model: Model, level: float = 0.95) -> Report:
    """The equation, the summary, plots, influential rows and correlations."""
    design, summary = inside(model).design, model.summary(level)
    _, title = summary.parts.pop(0)
    sections = [f'<p class="equation">{html_text(_equation(model))}</p>', summary.html()]
    if inside(model).rows is not None:
        rows = influence(model)
        panels = "\n".join(map(str, diagnostic_panels(model, rows)))
        sections.insert(1, str(plot_fit(model, level)))
        sections += [
            "<h2>Diagnostics</h2>",
            f'<div class="plots">{panels}</div>',
            rows.document().html(),
        ]
    columns = [pair for pair in zip(design.slots, design.names) if pair[0] >= FIRST_PREDICTOR]
    if columns:
        response = design.response + (" less the offset" if _offsets(model) else "")
        notes = [f"Only {MAX_TERMS_SHOWN} terms are shown."] if columns[MAX_TERMS_SHOWN:] else []
        shown = [(RESPONSE, response), *columns[:MAX_TERMS_SHOWN]]
        matrix = correlation_of(inside(model).sums, shown, notes)
        sections += ["<h2>Correlations</h2>", matrix.document().html()]
    return Report(_PAGE.format(title=html_text(title), body="\n".join(sections)))


def _equation(model: Model) -> str:
    pairs = [(name, b) for name, b in model.coefficients.items() if not math.isnan(b)]
    terms = [(number(b), "" if name == "Intercept" else name) for name, b in pairs]
    total = linear_sum(terms, "{} × {}".format, MAX_TERMS_SHOWN)
    return f"{inside(model).design.response} = {' + '.join([total, *_offsets(model)])}"


def _offsets(model: Model) -> list[str]:
    design = inside(model).design
    offsets = design.parsed.offsets if isinstance(design, FormulaDesign) else []
    return [node.label() for node in offsets]
