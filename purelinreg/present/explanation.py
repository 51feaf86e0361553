"""A fit worked by hand, on the user's own data. This half goes as far as the coefficients."""

from __future__ import annotations

from collections.abc import Sequence

from ..checks import tail_of
from ..engine.block import CONSTANT, RESPONSE
from ..errors import DataError, counted
from ..hints import Number
from ..linalg.elimination import eliminate, first_nonzero
from ..linalg.gram_schmidt import orthogonalise
from ..linalg.working.steps import Board
from ..model.figures import inside
from ..model.model import Model
from ..render.notes import kind_of
from ..render.svg import Picture
from ..render.text import listing
from .notation import DIGITS, Sheet, maths
from .perpendicular import draw_perpendicular
from .significance import show_intervals, show_squares, show_tests
from .working import MAX_COLUMNS, Working

MAX_MATRICES = 6
OTHER_FIGURES = ("omnibus_undefined", "equal_residuals")  # notes on what is not worked here


def explain(model: Model, level: float = 0.95) -> Explanation:
    """From the squared error to the intervals. `str()` is the text; `picture()` is the geometry.

    >>> from purelinreg import fit
    >>> text = str(explain(fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39], names=["x"])))
    >>> "y = 8x + 0" in text, "R² = Regression / Total = 640 / 660 = 32/33" in text
    (True, True)
    """
    tail_of(level)  # which checks it
    if absorbed := list(inside(model).design.absorbed):
        raise DataError(
            "explain needs a column for each coefficient, but this model absorbs"
            f" {listing(absorbed)}. Move what follows | into the terms, as in y ~ x + C(firm) for"
            " y ~ x | firm: the slopes stay the same"
        )
    if not inside(model).fit.kept:
        raise DataError("there is nothing to explain: no coefficient can be estimated")
    return Explanation(model, level)


class Explanation(Sheet):
    def __init__(self, model: Model, level: float) -> None:
        super().__init__()
        self._model, work = model, Working(model)
        _show_data(self, work)
        _show_equations(self, work)
        if work.is_line:
            _show_deviations(self, work)
        if work.is_small:
            _show_elimination(self, work)
            _show_projection(self, work)
        show_squares(self, work)
        if work.fitted.fit.is_perfect:
            self.say("No scatter is left to measure, so there are no tests and no intervals.")
        else:
            show_tests(self, work)
            show_intervals(self, work, level)
        self.notes([note for note in model.notes if kind_of(note) not in OTHER_FIGURES])

    def picture(self) -> Picture:
        """y, the plane of the columns, and the perpendicular from one to the other."""
        return draw_perpendicular(self._model)

    def _repr_html_(self) -> str:
        return self.html() + str(self.picture())


def _show_data(sheet: Sheet, work: Working) -> None:
    model, design = work.model, work.fitted.design
    offsets = design.parsed.offsets if hasattr(design, "parsed") else []
    response = " less ".join([design.response, *(node.label() for node in offsets)])
    named = [("y", response), *zip(work.symbols[:MAX_COLUMNS], work.names)]
    legend = {f"${symbol}$ is {{}}": name for symbol, name in named if symbol not in ("", name)}
    words = f"The fit uses {counted(model.n_observations, 'row')}. $X$ has a column for each term."
    words += f" The first {MAX_COLUMNS} columns are shown." * (not work.is_small)
    words += f" Here {listing([*legend], len(legend))}." * bool(legend)
    words += " Each row counts by its weight $w$." * bool(work.w)
    words += " Aliased, and so left out: {}." * bool(model.aliased)
    sheet.section("The data", words, *legend.values(), listing(model.aliased))
    if work.rows:
        header = [*work.names[:MAX_COLUMNS], response, *[maths("$w$")] * bool(work.w)]
        sheet.numbers(header, work.cells(work.rows, digits=DIGITS))
    words = "The arithmetic is exact. Only what is printed is rounded."
    if work.fitted.textbook:
        words += " The model's own method may round, so its last digits may differ."
    sheet.say(words)


def _show_equations(sheet: Sheet, work: Working) -> None:
    w, terms = work.w, list(zip(work.unknowns, work.symbols))[:MAX_COLUMNS]
    products = [f"{b}·{x}" if x else b for b, x in terms]
    residual = " - ".join(["y", *products, *["…"] * (not work.is_small)])
    sheet.section(
        "The squared error",
        "Least squares makes $S$ smallest. At the bottom of that bowl, every partial derivative"
        " is zero.",
    )
    sheet.show(
        f"S = Σ {w}({residual})²",
        *(f"∂S / ∂{b} = -2 Σ {w}{x and x + '·'}({residual}) = 0" for b, x in terms),
    )
    Xt = "XᵀW" if w else "Xᵀ"
    sheet.section(
        "The normal equations",
        f"Multiplied out, the derivatives say ${Xt}X b = {Xt}y$: one linear equation for each"
        " coefficient." + f" There are {len(work.b)}, too many to print." * (not work.is_small),
    )
    if work.is_small:
        sheet.show(*(work.write.equation(row, work.unknowns) for row in work.system))
    elif work.fitted.fit.is_perfect:  # no table of tests will give the coefficients
        sheet.show(*(f"{b} {work.write.equals(value)}" for (b, _), value in zip(terms, work.b)))


def _show_deviations(sheet: Sheet, work: Working) -> None:
    write, w, slot = work.write, work.w, work.slots[1]
    n, count = work.sum(CONSTANT, CONSTANT), "(Σ w)" if w else "n"
    sum_x, sum_y = work.sum(slot, CONSTANT), work.sum(RESPONSE, CONSTANT)
    mean_x, mean_y = sum_x / n, sum_y / n
    sxx, sxy = work.centred(slot, slot), work.centred(slot, RESPONSE)
    syy = work.centred(RESPONSE, RESPONSE)
    sheet.section(
        "Deviations from the means",
        "For a line there is a short cut, through $dx = x - mean x$ and $dy = y - mean y$."
        + " Every sum takes each row times its weight." * bool(w),
    )
    sheet.show(
        f"mean x = (Σ {w}x) / {count} {write.quotient(sum_x, n)}",
        f"mean y = (Σ {w}y) / {count} {write.quotient(sum_y, n)}",
    )
    if work.rows:
        _, x, y = zip(*work.rows)
        dx, dy = _tidy([a - mean_x for a in x]), _tidy([b - mean_y for b in y])
        rows = [(*row, a, b, a * a, a * b, b * b) for *row, a, b in zip(x, y, dx, dy)]
        *cells, sums = work.cells(rows, [sum_x, sum_y, 0, 0, sxx, sxy, syy])
        header = ["x", "y", "dx", "dy", "dx²", "dx·dy", "dy²", *["w"] * bool(w)]
        labelled = [["", *row] for row in cells] + [["Σ", *sums]]
        sheet.numbers(["", *(maths(f"${symbol}$") for symbol in header)], labelled)
    sheet.show(
        f"Sxx = Σ {w}(x - mean x)² {write.equals(sxx)}",
        f"Sxy = Σ {w}(x - mean x)(y - mean y) {write.equals(sxy)}",
        f"Syy = Σ {w}(y - mean y)² {write.equals(syy)}",
        f"slope = Sxy / Sxx {write.equals(sxy / sxx)}",
        f"intercept = mean y - slope × mean x {write.equals(mean_y - sxy / sxx * mean_x)}",
    )
    sheet.say(
        f"Divided by ${count.strip('()')}$, $Sxx$ is the variance of $x$, and $Sxy$ its covariance"
        " with $y$. The divisor cancels, so the slope is the covariance over the variance."
        + " That holds too where both divide by $n - 1$, as a sample's do."
        * (not w)
    )
    sheet.show(
        f"variance = Sxx / {count} {write.equals(sxx / n)}",
        f"covariance = Sxy / {count} {write.equals(sxy / n)}",
    )


def _show_elimination(sheet: Sheet, work: Working) -> None:
    write, board = work.write, Board(work.system, work.write, len(work.b))
    sheet.section(
        "Gaussian elimination", "Clear the entries below the diagonal, then solve from the bottom."
    )
    sheet.display([write.augmented(board.rows)])
    eliminate(board.rows, first_nonzero, board.record)
    steps = board.steps
    for group in [steps] if len(steps) > MAX_MATRICES else [[step] for step in steps]:
        sheet.say(" ".join(step.description + "." for step in group))
        sheet.display([write.augmented(group[-1].matrix)])
    sheet.say("From the last row up, put in what is known and solve for what is not.")
    for i, row in reversed(list(enumerate(board.rows))):
        factors = [*work.unknowns[: i + 1], *(f"({write.number(b)})" for b in work.b[i + 1 :])]
        sheet.show(write.equation(row, factors), f"{work.unknowns[i]} {write.equals(work.b[i])}")
    order = -1 if work.is_line else 1  # a line has its slope first, as at school
    sheet.say("The fitted equation is")
    sheet.show("y = " + write.sum(list(zip(work.b, work.symbols))[::order]))


def _show_projection(sheet: Sheet, work: Working) -> None:
    write, L, U = work.write, work.factors.l, work.factors.u
    q, lines = [f"q{k}" for k in work.indices], []
    sheet.section(
        "The same answer, as a projection",
        "Every $X b$ lies in the plane that the columns span, and the nearest to $y$ is the foot of"
        " the perpendicular. Gram-Schmidt makes the columns perpendicular, so that $y$ can be"
        " projected on each alone. Each $q · q$ is a pivot of the elimination: it is the same work."
        + " Dot products carry the weights."
        * bool(work.w),
    )
    for k, x in enumerate(work.symbols):
        left = write.sum([(1, x), *((-L[k, j], q[j]) for j in range(k))]) if x else "(1, …, 1)"
        share = f"(y · {q[k]}) / ({q[k]} · {q[k]}) {write.quotient(U[k, -1], U[k, k])}"
        lines += [f"{q[k]} = {left}", share]
    foot = write.sum([(row[-1] / row[k], q[k]) for k, row in enumerate(U)])
    sheet.show(*lines, f"foot = {foot} = X b", "e = y - foot")
    if len(work.rows) == work.model.n_observations and not work.w:
        columns = list(zip(*work.rows))
        *basis, e = orthogonalise(columns)[0]  # what is left of y is the residual
        e = [0 * value for value in e] if work.fitted.fit.is_perfect else e
        vectors = map(_tidy, [*basis, [y - left for y, left in zip(columns[-1], e)], e])
        sheet.numbers([maths(f"${s}$") for s in (*q, "foot", "e")], work.cells([*zip(*vectors)]))
    checks = [
        f"$e · {x or 'q0'} {write.equals(row[-1] - row[:-1] @ work.b)}$"
        for x, row in zip(work.symbols, work.system)
    ]
    sheet.say(f"The residual is perpendicular to each column: {listing(checks, MAX_COLUMNS)}.")


def _tidy(values: Sequence[Number]) -> list[Number]:
    """In binary, 0.2 is not quite the mean of 0.1 and 0.3. By hand it is."""
    largest = max(map(abs, values))
    return [value if abs(value) * 10**14 > largest else 0 for value in values]
