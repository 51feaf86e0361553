"""A Markov matrix takes any start to its steady state: the eigenvector of the eigenvalue 1."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # so that a clone needs no install

from purelinreg import Matrix, Vector, eigen, null_space

# Column j says where the bicycles of the station, the park and the campus are a day later.
P = Matrix("0.7 0.2 0.1; 0.2 0.6 0.3; 0.1 0.2 0.6")

# A state that stays as it is has P v = v, and so (P - I) v = 0.
(direction,) = null_space(P - Matrix.identity(3))
steady = direction / sum(direction)
print("steady state:", steady)
assert P @ steady == steady

# The other eigenvalues are smaller, so their parts of the start die away.
*_, second, first = sorted(map(abs, eigen(P).values))
print(f"the largest eigenvalue is {first}; the next, {float(second):.3f}, sets the pace\n")

start = Vector([1, 0, 0])
print("day  station    park  campus  distance")
for day in (0, 1, 2, 5, 10, 11):
    state = P**day @ start
    shares = "".join(f"{float(share):8.4f}" for share in state)
    print(f"{day:3} {shares}{(state - steady).norm():10.6f}")
