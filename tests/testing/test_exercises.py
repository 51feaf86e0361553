"""Each skeleton's test fails as it is given, and passes with the textbook route as its solution."""

import runpy

import pytest
from support import ROOT

from purelinreg.linalg.elimination import solve
from purelinreg.linalg.gram_schmidt import orthogonalise
from purelinreg.textbook import Regression
from purelinreg.textbook.student import two_sided_p

SOLUTIONS = {
    "solve": lambda A, b: solve(A, [b])[0],
    "gram_schmidt": lambda vectors: orthogonalise(vectors)[0],
    "regress": lambda rows, y: Regression([[1, *row] for row in rows], y),
    "t_cdf": lambda t, df: 1 - two_sided_p(t, df) / 2 if t > 0 else two_sided_p(t, df) / 2,
}


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples" / "exercises").glob("*.py")), ids=lambda path: path.stem
)
def test_the_exercise_fails_until_it_is_solved(path):
    name = path.stem.partition("_")[2]
    test = runpy.run_path(str(path))[f"test_{name}"]
    with pytest.raises(AssertionError, match="NotImplementedError"):
        test()
    test.__globals__[name] = SOLUTIONS[name]
    test()
