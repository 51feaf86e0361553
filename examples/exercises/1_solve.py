"""Exercise 1: Gaussian elimination. A solution is in purelinreg/linalg/elimination.py.

Once it passes, look at the digits kept with a first pivot of 1e-13. Can another pivot keep more?
"""

from purelinreg.testing import check_solver


def solve(A, b):
    """The x with Ax = b. solve([[2, 1], [1, 3]], [1, 2]) is [0.2, 0.6]."""
    # 1. For each column k, find a row from k down with no zero there, and swap it into row k.
    # 2. Subtract multiples of row k from the rows below, to make zeros. Do the same to b.
    # 3. From the last row up, each equation now has one new unknown.
    # Write step 3 first: it is enough for the first two theorems.
    raise NotImplementedError


def test_solve():
    report = check_solver(solve)
    assert report.passed, str(report)


if __name__ == "__main__":
    print(check_solver(solve, hard=True))
