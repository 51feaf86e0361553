"""Prints results as JSON, with each float as its bytes. Every runtime runs this same file."""

import json
import struct

import purelinreg as p
from purelinreg.textbook import Regression


def numbers(count, seed):
    """From integer arithmetic and one division, so that they are the same everywhere."""
    values = []
    for _ in range(count):
        seed = (seed * 1_103_515_245 + 12_345) % 2**31
        values.append(float(seed >> 8) / 1000003.0)
    return values


def figures(model):
    exact = list(model.coefficients) + list(model.standard_errors) + [model.r_squared]
    return {
        "exact": [list(struct.pack(">d", v)) if v == v else None for v in exact],
        "p": [v if v == v else -1 for v in model.p_values],
    }


a, b, y, w = [numbers(40, seed) for seed in (1, 2, 3, 4)]
rows = list(zip(a, b))
seconds = [1_750_000_000 + 7 * i for i in range(40)]
stream = p.Accumulator(2)
stream.extend(rows, y)
stream.add([1e-30, 5], 2.5, weight=3)
stream.remove(rows[0], y[0])
models = {
    "festival": p.fit([1, 2, 5, 10, 28, 40], [2, 3, 2, 3, 4, 6]),
    "floats": p.fit(rows, y),
    "weighted": p.fit(rows, y, weights=w),
    "wide": p.fit(list(zip(*[numbers(40, seed) for seed in range(5, 24)])), y),
    "cubic in seconds": p.fit([(t, t**2, t**3) for t in seconds], y),
    "scales": p.fit([(u * 2.0**-300, v * 2.0**200) for u, v in rows], y, intercept=False),
    "aliased": p.fit([(u, v, u + v) for u, v in rows], y),
    "perfect": p.fit(seconds, [3 * t + 1 for t in seconds]),
    "HC1": p.fit(rows, y, robust="HC1"),
    "HAC": p.fit(rows, y, robust="HAC"),
    "cluster": p.fit(rows, y, cluster=[i % 7 for i in range(40)]),
    "stream": p.Accumulator.from_json(stream.to_json()).fit(),
    "window": list(p.rolling(rows, y, 9))[-1],
}
results = {name: figures(model) for name, model in models.items()}
results["texts"] = {name: str(model.summary()) for name, model in models.items()}
results["texts"]["keys"] = sorted(models["HC1"].to_dict())
results["texts"]["calibration"] = str(p.inverse_predict(models["festival"], [3, 4]))
results["texts"]["textbook"] = round(
    Regression(p.Matrix("1 0; 1 1; 1 3"), p.Vector([1, 2, 2])).r_squared * 999
)
results["accumulator"] = stream.to_json()
results["others"] = (
    list(models["cubic in seconds"].predict([(t, t**2, t**3) for t in seconds[:2]]))
    + list(models["weighted"].prediction_intervals([rows[0]], weights=2)[0])
    + list(p.fit(rows, y, method="gram_schmidt").coefficients)
    + list(p.fit(rows, y, method="gauss", robust="HC3").standard_errors)
    + [models["HC1"].covariance["x1", "x2"], p.ChiSquared(3).ppf(0.9), p.Normal().cdf(1)]
    + [float(v) for v in p.solve(p.Matrix("2 1; 1 3"), p.Vector([1, 2]))]
    + [float(v) for v in p.gram_schmidt([[1, 1, 1], [1, 2, 4]]).basis[1]]
)
print(json.dumps(results))
