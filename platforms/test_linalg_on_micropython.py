import subprocess

SCRIPT = """
import purelinreg as p
from purelinreg import Matrix, SingularMatrixError, Vector, cholesky, determinant, gram_schmidt
from purelinreg import inverse, least_squares, lu, null_space, project, qr, rank, rref
from purelinreg import singular_values, solve, symmetric_eigen
from purelinreg.textbook import Regression, by_elimination, by_projection


def near(found, expected):
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(near, found, expected))
    return abs(found - expected) < 1e-5


A, t = Matrix("2 1; 1 2"), 10**20
assert eval(repr(A)) == A and A[::-1, 0] == [1, 2] and str(2 * A) == "[4  2]\\n[2  4]"
assert Vector("3 4").norm() == 5 and Vector([3.0, 4.0]).angle([3, 4]) < 1e-6
assert solve([[1, t], [1, t + 1]], [t, t + 1]) == [0, 1] and determinant(A) == 3
assert least_squares([[1, t], [1, t + 1], [1, t + 2]], [1, 3, 5])[1] == 2
assert near(least_squares(A * 0.5, [3, 3], "gauss"), [2, 2]) and A.is_close(A * 1.0)
assert near(inverse(A * 0.1) @ A, [[10, 0], [0, 10]]) and (A**-1)[0, 0] == 2 / 3
assert near(solve([[1e-20, 2e-20], [3.0, 1.0]], [3e-20, 4]), [1, 1])
assert abs(determinant(A * 0.5) - 0.75) < 1e-6 and lu(A).l == [[1, 0], [0.5, 1]]
assert rank([[0.1, 0.3], [0.7, 2.1]]) == 1 and null_space("1 2; 2 4") == [[-2, 1]]
assert "Divide row 1 by 2" in str(rref(A).steps()) and "array" in qr(A).steps().latex()
assert near(qr(A).q @ qr(A).r, [[2, 1], [1, 2]]) and qr("1 2; 2 4").dependent == [1]
assert project([1, 2, 6], [1, 1, 1]) == [3, 3, 3] and gram_schmidt(A).basis[0] == [2, 1]
assert cholesky("4 2; 2 10").l == [[2, 0], [1, 3]]
assert near(symmetric_eigen(A).values, [1, 3]) and near(singular_values(A), [3, 1])
for solver in (by_elimination, by_projection):
    line = Regression([[1, x] for x in range(1, 6)], [8, 17, 21, 35, 39], solver)
    assert near([line.coefficients[1], line.p_values[1]], [8, 0.00226])
assert p.characteristic_polynomial(A) == [1, -4, 3] and near(p.svd(A).values, [3, 1])
assert near(p.pseudo_inverse("1 2; 2 4"), [[0.04, 0.08], [0.08, 0.16]])
assert near(p.projection_matrix([[0.5], [1]]), [[0.2, 0.4], [0.4, 0.8]])
assert A[:, (1,)] == [[1], [2]]
assert near(least_squares("1 1", [4], minimum_norm=True), [2, 2]) and p.row_space("2 4") == [[1, 2]]
assert p.solution_set("1 2", [3]).particular == [3, 0]
assert "x2 = 1" in str(p.steps_of(solve, A, "3 3"))
assert Vector(x for x in range(2)) == [0, 1] and "(-1)^0" in str(p.steps_of(determinant, A))
try:
    p.eigen
except p.PurelinregError as error:
    print(error)
try:
    inverse("1 2; 2 4")
except SingularMatrixError as error:
    print(error)
"""


def test_linear_algebra_on_micropython(built):
    root = built / "mpy"
    done = subprocess.run(["micropython", "-c", SCRIPT], cwd=root, capture_output=True, text=True)
    assert done.stdout + done.stderr == (
        "eigen is not available on MicroPython\nthe matrix is singular: row 2 = 2 * row 1\n"
    )
