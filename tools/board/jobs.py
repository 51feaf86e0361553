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
            x, inverse = p.solve(matrix, [8, -11, -3]), p.inverse(matrix)
            _ = list(x), x[0], [list(row) for row in inverse], inverse[0, 0], inverse[0][0]


def show():
    matrix = p.Matrix([[2.0, 1], [1, 3]])
    _ = str(matrix), str(p.solve(matrix, [1, 2])), repr(matrix)


def multiply():
    matrix = p.Matrix([[2.0, 1], [1, 3]])
    _ = matrix @ matrix.T, matrix @ p.Vector([1, 2]), matrix + 2 * matrix


def calibrate():
    found = p.inverse_predict(p.fit(X, Y), 7)
    _ = found.estimate, found.interval


def weigh():
    accumulator = p.Accumulator(1)
    for k, (x, y) in enumerate(zip(X, Y)):
        accumulator.add(x, y, 1 + k % 3 / 2)
    _ = accumulator.fit().coefficients


def extrapolate():
    model = p.fit(X, Y)
    _ = model.predict(99), model.prediction_intervals([99])


JOBS = [accumulate, fit, weigh, extrapolate, summarise, solve, show, multiply, calibrate]
