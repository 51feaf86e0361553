"""Streams 20,000 rows of 3 predictors. Run it under `micropython -X heapsize=...`."""

from purelinreg import Accumulator

accumulator = Accumulator(3)
for i in range(20_000):
    x = [1_750_000_000 + i, i * 37 % 101 / 10, i * i % 89 / 7]
    accumulator.add(x, i / 1000 + 2 * x[1] + i * 13 % 17 / 3)
model = accumulator.fit()
print([list(model.coefficients), list(model.standard_errors), list(model.p_values)])
