"""Principal components: the perpendicular directions in which the data varies most."""

import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # so that a clone needs no install

from purelinreg import Matrix, svd, symmetric_eigen

# Made-up marks of eight pupils in algebra, geometry and essay writing.
marks = Matrix("52 55 70; 61 58 55; 45 49 62; 78 74 68; 85 88 75; 66 70 48; 90 84 60; 43 42 58")
n = len(marks)
centred = Matrix.from_columns([[v - sum(column) / n for v in column] for column in marks.columns])

# The directions are the covariance matrix's eigenvectors, and their variances its eigenvalues.
covariance = centred.T @ centred / (n - 1)
found = symmetric_eigen(covariance)
variances, directions = list(found.values)[::-1], found.vectors.columns[::-1]

print("component  share  algebra geometry    essay")
for k, (variance, direction) in enumerate(zip(variances, directions), 1):
    direction *= math.copysign(1, max(direction, key=abs))  # its sign is a free choice
    loadings = "".join(f"{value:9.2f}" for value in direction)
    print(f"{k:9} {variance / covariance.trace():6.1%}{loadings}")

# The pupils' scores on a component have its variance. The SVD gives that with no covariance matrix.
scores = centred @ directions[0]
print(f"\nthe first component's scores have variance {scores @ scores / (n - 1):.2f}")
assert math.isclose(svd(centred).values[0] ** 2 / (n - 1), variances[0])
