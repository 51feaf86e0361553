"""What boards are asked to do. The build runs each, to learn which pieces are used together.

They decide only how much is loaded at once: a piece that none of them uses still works.
"""

import purelinreg as p

ROWS = [[1_750_000_000 + 60 * i, i * 37 % 101 / 10, i * i % 89 - 40] for i in range(40)]
Y = [i / 100 + 2 * row[1] + i * 13 % 17 / 3 for i, row in enumerate(ROWS)]
X = [row[1] for row in ROWS]


def read(model):
    for figure in (model.coefficients, model.standard_errors, model.p_values):
        _ = list(figure), figure[1], figure[model.names[1]], len(figure), repr(figure)
    _ = model.r_squared, model.residual_standard_error, model.n_observations
    for df in (5, 18, 2000):
        _ = [p.StudentT(df).sf(t) for t in (1e-3, 1, 3, 9, 100)]


def accumulate():
    for names in (None, ["a", "b", "c"]):
        accumulator = p.Accumulator(3, names=names)
        for row, y in zip(ROWS, Y):
            accumulator.add(row, y)
        model = accumulator.fit()
        read(model)
        _ = model.predict(ROWS[0])[0], list(model.predict([ROWS[0]])), accumulator.n_observations
    line = p.Accumulator(1)
    for x, y in zip(X, Y):
        line.add(x, y)
    _ = line.fit().predict(2)[0]


def fit():
    for count in (8, 20, 40):
        for x in (X, ROWS):
            model = p.fit(x[:count], Y[:count])
            read(model)
            _ = list(model.predict(x[:2])), model.prediction_intervals(x[:2])
            _ = model.mean_intervals(x[:2]), model.confidence_intervals()


def summarise():
    for count in (8, 20, 40):
        for x in (X, ROWS):
            str(p.fit(x[:count], Y[:count]).summary())


def solve():
    for one in (1, 1.0):
        rows = [[2 * one, 1, -1], [-3, -1, 2], [-2, 1, 2]]
        for matrix in (rows, p.Matrix(rows)):
            _ = list(p.solve(matrix, [8, -11, -3])), [list(row) for row in p.inverse(matrix)]


JOBS = [accumulate, fit, summarise, solve]
