"""Time and peak memory at ten times the rows, as multiples. Linear work gives about 10."""

import io
import random
import time
import tracemalloc

from timing import is_chosen

import purelinreg as p

SMALL = 3000
FORMULA = "y ~ x + z + g"


def jobs(count):
    source = random.Random(count)
    x, z, y, w = ([source.uniform(1, 9) for _ in range(count)] for _ in range(4))
    data = {"x": x, "z": z, "g": [source.choice("abcd") for _ in y], "y": y}
    rows = list(zip(*data.values()))
    clean = (
        "x,z,g,y\n" + "".join(f"{a:.3f},{b:.3f},{g},{c:.3f}\n" for a, b, g, c in rows)
    ).encode()
    lines = "".join(f'"{a:.2f} %";{b:.2f};"{g}";{c:.2f}\n' for a, b, g, c in rows)
    messy = ("x;z;g;y\n" + lines.replace(".", ",")).encode()
    model, line = p.fit_formula(FORMULA, data), p.fit(x, [a + b for a, b in zip(x, y)])

    panel = data | {"firm": [i // 10 for i in range(count)]}

    def accumulate():
        accumulator = p.Accumulator(1)
        for pair in zip(x, y):
            accumulator.add(*pair)

    def robust(**options):
        return lambda: p.fit_formula(FORMULA, data, w, **options).f_statistic

    return {
        "clean file": lambda: p.fit_formula(FORMULA, io.BytesIO(clean)).coefficients,
        "quoted file, decimal commas, percent": lambda: (
            p.fit_formula(FORMULA, io.BytesIO(messy)).coefficients
        ),
        "stream": lambda: p.fit_files(FORMULA, io.BytesIO(clean)).coefficients,
        "summary": lambda: str(p.fit(x, y).summary()),
        "textbook method": lambda: p.fit(x, y, method="gram_schmidt"),
        "HC3": robust(robust="HC3"),
        "HAC": robust(robust="HAC"),
        "cluster": robust(cluster=[i // 5 for i in range(count)]),
        "prediction_intervals": lambda: model.prediction_intervals(data),
        "anova, vif, wald_test": lambda: (
            p.anova(model),
            p.vif(model),
            p.wald_test(model, "x = z"),
        ),
        "compare": lambda: p.compare(p.fit_formula("y ~ I(x + z)", data), model),
        "breusch_pagan": lambda: p.breusch_pagan(model),
        "influence": lambda: p.influence(model).dfbetas,
        "inverse_predict": lambda: p.inverse_predict(line, 9),
        "describe, correlation": lambda: (p.describe(data), p.correlation(data)),
        "Accumulator": accumulate,
        "rolling": lambda: sum(each.r_squared for each in p.rolling(x, y, count // 10)),
        "expanding": lambda: sum(each.r_squared for each in p.rolling(x, y, 9, expanding=True)),
        "panel": lambda: str(p.fit_formula("y ~ x | firm + g", panel, cluster="firm").summary()),
        "panel, HC3": lambda: p.fit_formula("y ~ x | firm + g", panel, robust="HC3").f_statistic,
        "two-way clusters": lambda: p.fit_formula(FORMULA, panel, cluster=["firm", "g"]).p_values,
        "where, lag": lambda: p.fit_formula("y ~ lag(x, by=firm)", panel, where="z > 2").p_values,
        "fit_groups": lambda: str(p.fit_groups("y ~ x", panel, "firm")),
        "cross_validate, select": lambda: (p.cross_validate(model), p.select(model, "cv").model),
        "pairwise, breusch_godfrey": lambda: (p.pairwise(model, "g"), p.breusch_godfrey(model, 2)),
        "report": lambda: p.report(model),
        "explain, export": lambda: (str(p.explain(model)), p.export(model)),
    }


def cost(job):
    seconds = []
    for _ in range(3):
        start = time.process_time()
        job()
        seconds.append(time.process_time() - start)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak


if __name__ == "__main__":
    small, large = jobs(SMALL), jobs(10 * SMALL)
    for work in filter(is_chosen, small):
        (before, held), (after, now_held) = cost(small[work]), cost(large[work])
        print(
            f"| {work} | {after * 1e3:.3g} ms | {after / before:.1f} | {now_held / held:.1f} |",
            flush=True,
        )
