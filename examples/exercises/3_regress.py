"""Exercise 3: least squares. A solution is in purelinreg/textbook/regression.py.

Once it passes, find b by Gram-Schmidt instead, and compare the digits kept.
"""

from purelinreg.testing import check_regression


def regress(rows, y):
    """{"coefficients": [1, 2]} for the rows [[0], [1], [2]] and y = [1, 3, 5]."""
    # 1. Put a 1 before each row, to make X, with n rows and k columns.
    # 2. Solve XᵀX b = Xᵀy with your solver. That is enough to pass.
    # 3. Add "r_squared": 1 − RSS / TSS.
    # 4. Add "standard_errors": the roots of the diagonal of RSS / (n − k) × (XᵀX)⁻¹.
    # 5. Add "t_statistics", and after exercise 4, "p_values".
    raise NotImplementedError


def test_regress():
    report = check_regression(regress)
    assert report.passed, str(report)


if __name__ == "__main__":
    print(check_regression(regress, hard=True))
