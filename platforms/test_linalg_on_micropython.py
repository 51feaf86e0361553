import subprocess

SCRIPT = """
from purelinreg.errors import SingularMatrixError
from purelinreg.linalg.matrix import Matrix
from purelinreg.linalg.vector import Vector
from purelinreg.linalg.systems import determinant, inverse, solve
from purelinreg.linalg.elimination import lu
from purelinreg.linalg.echelon import null_space, rank, rref
from purelinreg.linalg.gram_schmidt import gram_schmidt, project, qr
from purelinreg.linalg.least_squares import least_squares
from purelinreg.linalg.cholesky import cholesky
from purelinreg.linalg.jacobi import singular_values, symmetric_eigen

A, t = Matrix("2 1; 1 2"), 10**20
assert eval(repr(A)) == A and A[::-1, 0] == [1, 2] and str(2 * A) == "[4  2]\\n[2  4]"
assert Vector("3 4").norm() == 5 and Vector([3.0, 4.0]).angle([3, 4]) < 1e-6
assert solve([[1, t], [1, t + 1]], [t, t + 1]) == [0, 1] and determinant(A) == 3
assert least_squares([[1, t], [1, t + 1], [1, t + 2]], [1, 3, 5])[1] == 2
assert least_squares(A * 0.5, [3, 3], "gauss").is_close([2, 2])
assert (inverse(A * 0.1) @ A).is_close([[10, 0], [0, 10]]) and (A**-1)[0, 0] == 2 / 3
assert solve([[1e-20, 2e-20], [3.0, 1.0]], [3e-20, 4]).is_close([1, 1])
assert abs(determinant(A * 0.5) - 0.75) < 1e-6 and lu(A).l == [[1, 0], [0.5, 1]]
assert rank([[0.1, 0.3], [0.7, 2.1]]) == 1 and null_space("1 2; 2 4") == [[-2, 1]]
assert "Divide row 1 by 2" in str(rref(A).steps()) and "array" in qr(A).steps().latex()
assert (qr(A).q @ qr(A).r).is_close(A) and gram_schmidt("1 2; 2 4").dependent == [1]
assert project([1, 2, 6], [1, 1, 1]) == [3, 3, 3]
assert cholesky("4 2; 2 10").l == [[2, 0], [1, 3]]
assert symmetric_eigen(A).values.is_close([1, 3]) and singular_values(A).is_close([3, 1])
try:
    inverse("1 2; 2 4")
except SingularMatrixError as error:
    print(error)
"""


def test_linear_algebra_on_micropython(built):
    root = built / "mpy"
    done = subprocess.run(["micropython", "-c", SCRIPT], cwd=root, capture_output=True, text=True)
    assert done.stdout + done.stderr == "the matrix is singular: row 2 = 2 * row 1\n"
