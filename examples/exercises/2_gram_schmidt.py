"""Exercise 2: Gram-Schmidt. A solution is in purelinreg/linalg/gram_schmidt.py.

Once it passes, compare the digits kept when you project v itself, and what is left of v so far.
"""

from purelinreg.testing import check_gram_schmidt


def gram_schmidt(vectors):
    """Perpendicular vectors with the same span. [[1, 1], [0, 2]] gives [[1, 1], [-1, 1]]."""
    # 1. Write the dot product.
    # 2. From each vector v, subtract (q·v / q·q) q for every result q so far.
    # 3. What is left is the next result.
    raise NotImplementedError


def test_gram_schmidt():
    report = check_gram_schmidt(gram_schmidt)
    assert report.passed, str(report)


if __name__ == "__main__":
    print(check_gram_schmidt(gram_schmidt, hard=True))
