"""The models whose results are pinned, and saved in each released format.

`python tests/pinned/problems.py`, run on a release, writes what that release gives.
"""

import io
import json
from fractions import Fraction
from pathlib import Path

import purelinreg as p

HERE = Path(__file__).parent


def numbers(seed, count=24):
    """From integer arithmetic and one division, so that they are the same everywhere."""
    values = []
    for _ in range(count):
        seed = (seed * 1_103_515_245 + 12_345) % 2**31
        values.append((seed >> 8) / 1_000_003)
    return values


DATA = dict(zip("xzyw", map(numbers, range(1, 5))))
DATA |= {"a": list("pqr" * 8), "b": list("uuvv" * 6), "g": [i % 7 for i in range(24)]}
DATA |= {"t": [1_750_000_000 + i * i for i in range(24)], "alone": [0] * 23 + [1]}
DATA |= {"total": [x + z for x, z in zip(DATA["x"], DATA["z"])]}
DATA |= {"line": [0.1 * x + 0.7 for x in DATA["x"]], "far": [x + 1e4 for x in DATA["x"]]}
DATA |= {name * 2: [Fraction(int(9 * v), 7) for v in DATA[name]] for name in "xzy"}
DATA |= {"even": [(i % 4 - 1.5) ** 2 for i in range(24)], "odd": [i % 4 - 1.5 for i in range(24)]}
TEXT = "day;x;y\n31.01.2024;1,5;2\n01.02.2024;2,25;NA\n05.02.2024;3,5;7\n"
TEXT += "09.02.2024;1,75;4\n20.02.2024;8,5;9\n"

FORMULAS = {
    "ordinary": ("y ~ x + z", {}),
    "weighted": ("y ~ x * a", {"weights": "w"}),
    "categories": ("y ~ x + a * b", {}),
    "no intercept": ("y ~ 0 + x + z", {}),
    "cell means": ("y ~ 0 + a + x", {"robust": "HC1"}),
    "cubic in seconds": ("y ~ poly(t, 3)", {}),
    "centred": ("y ~ center(x) * scale(z) + offset(w)", {}),
    "aliased": ("y ~ x + z + total + b", {}),
    "perfect": ("line ~ x", {}),
    "zero slope": ("even ~ odd", {}),
    "HC0": ("y ~ x + a", {"robust": "HC0"}),
    "HC1": ("y ~ x + z", {"robust": "HC1", "weights": "w"}),
    "HC2": ("y ~ x * b", {"robust": "HC2"}),
    "HC3": ("y ~ t + z", {"robust": "HC3", "weights": "w"}),
    "leverage one": ("y ~ x + alone", {"robust": "HC3"}),
    "HAC": ("y ~ x + b", {"robust": "HAC", "lags": 3}),
    "cluster": ("y ~ x + a", {"cluster": "g", "weights": "w"}),
    "few clusters": ("y ~ x + z", {"cluster": "b"}),
    "gauss on fractions": ("yy ~ xx + zz", {"method": "gauss"}),
    "gram_schmidt on fractions": ("yy ~ xx + a", {"method": "gram_schmidt"}),
}
# These round at each step, so their last bits depend on the Python version.
IN_FLOATS = {
    f"{method} {name}": (formula, {"method": method, **options})
    for method in ("gauss", "gram_schmidt")
    for name, formula, options in (
        ("ordinary", "y ~ x + z", {}),
        ("levels", "y ~ x + b + a", {"weights": "w"}),
        ("aliased", "y ~ x + z + total + a", {}),
        ("zero slope", "even ~ odd + b", {}),
        ("robust", "y ~ far", {"robust": "HC1"}),
    )
}


def models():
    """Each name, with its model and rows to predict."""
    found = {
        name: (p.fit_formula(formula, DATA, **options), {k: v[:3] for k, v in DATA.items()})
        for name, (formula, options) in (FORMULAS | IN_FLOATS).items()
    }
    rows = list(zip(DATA["x"], DATA["z"]))
    found["lists"] = p.fit(rows, DATA["y"]), rows[:3]
    found["window"] = list(p.rolling(rows, DATA["y"], 9))[-1], rows[:3]
    found["accumulated"] = accumulator().fit(), rows[:3]
    new = {"day": ["2024-02-03"], "x": [2]}
    found["text"] = p.fit_formula("y ~ day + x", io.StringIO(TEXT)), new
    found["streamed"] = p.fit_files("y ~ day + x", io.StringIO(TEXT)), new
    return found


def accumulator():
    sums = p.Accumulator(2)
    sums.extend(zip(DATA["x"], DATA["z"]), DATA["y"], DATA["w"])
    return sums


def results(model, new):
    """What does not depend on the platform's `log` and `exp`, in hexadecimal."""
    names = "r_squared adjusted_r_squared f_statistic residual_standard_error"
    names += " total_sum_of_squares explained_sum_of_squares residual_sum_of_squares"
    found = {name: [getattr(model, name)] for name in names.split()}
    for name in ("coefficients", "standard_errors", "t_statistics"):
        found[name] = getattr(model, name)
    found["covariance"] = [entry for row in model.covariance for entry in row]
    found["predictions"], found["vif"] = model.predict(new), p.vif(model)
    for kind in (1, 2) if model.aliased else (1, 2, 3):
        tests = p.anova(model, kind)
        found[f"anova {kind}"] = [
            v for test in tests for v in (test.sum_of_squares, test.statistic)
        ]
    found["wald"] = [p.wald_test(model, f"{model.names[1]} = 0.25").statistic]
    try:
        found["residuals"], found["leverage"] = model.residuals[:4], p.influence(model).leverage[:4]
    except p.DataError:
        pass  # it holds no rows
    return {name: " ".join(map(float.hex, values)) for name, values in found.items()}


if __name__ == "__main__":
    version = json.loads(accumulator().to_json())["version"]
    folder = HERE / f"version-{version}"
    folder.mkdir(exist_ok=True)
    (folder / "accumulator.json").write_text(accumulator().to_json() + "\n")
    pinned = {}
    for name, (model, new) in models().items():
        model.save(folder / f"{name.replace(' ', '-')}.json")
        pinned[name] = results(model, new) | {"summary": str(model.summary())}
    (folder / "results.json").write_text(json.dumps(pinned, indent=1) + "\n")
