"""Three ways in which a correct regression misleads. Simulated data lets us know the truth."""

import random
import sys
from itertools import accumulate
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # so that a clone needs no install

from purelinreg import fit, fit_formula

source = random.Random(5)


def noise(size=1.0):
    return [source.gauss(0, size) for _ in range(100)]


def plus(left, right):
    return [a + b for a, b in zip(left, right)]


def show(title, model):
    print(title)
    for name in model.names[1:]:
        print(f"  {name}: {model.coefficients[name]:.2f}, p = {model.p_values[name]:.2g}")
    print(*(f"  Note: {note}\n" for note in model.notes), sep="")


left = noise()
feet = {"left": left, "right": plus(left, noise(0.02)), "height": plus(left, noise())}
show(
    "Collinearity: either foot predicts height, yet neither stands out",
    fit_formula("height ~ .", feet),
)

heat = noise()
summer = {"heat": heat, "ice_cream": plus(heat, noise(0.5)), "sunburn": plus(heat, noise(0.5))}
show(
    "A hidden common cause: ice cream goes with sunburn...",
    fit_formula("sunburn ~ ice_cream", summer),
)
show("...until the heat is in the model", fit_formula("sunburn ~ ice_cream + heat", summer))

steps = noise(), noise()
show("Two unrelated random walks seem related...", fit(*map(accumulate, steps)))
show("...but their steps do not", fit(*steps))
