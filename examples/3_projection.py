"""Regression is projection: the fitted values are the point of the columns' plane nearest to y."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # so that a clone needs no install

from purelinreg import Matrix, Vector, explain, fit, gram_schmidt, project

x, y = Vector([1, 2, 3, 4, 5]), Vector([8, 17, 21, 35, 39])
X = Matrix.from_columns([[1] * 5, x])
print(gram_schmidt(X).steps(), end="\n\n")

foot = project(y, X)
print("foot of the perpendicular:", foot)
print("the residual times each column:", X.T @ (y - foot))

model = fit(x, y, names=["x"])
assert foot == model.fitted_values
explain(model).picture().save("projection.svg")
