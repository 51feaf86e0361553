"""Linear algebra against the other pure-Python libraries: `python benchmarks/linalg.py`."""

import random

import mpmath
import sympy
from sympy import ZZ
from sympy.polys.matrices import DomainMatrix
from timing import race

import purelinreg as p
from purelinreg import Matrix, Vector, qr, solve


def in_floats(size):
    rows = [[random.gauss(0, 1) for _ in range(size)] for _ in range(size)]
    side = [random.gauss(0, 1) for _ in range(size)]
    a, b = Matrix(rows), Vector(side)
    fp_a, fp_b, mp_a = mpmath.fp.matrix(rows), mpmath.fp.matrix(side), mpmath.matrix(rows)
    shape = f"{size} × {size}"
    race(f"product, {shape}", "mpmath.fp", lambda: a @ a, lambda: fp_a * fp_a)
    race(
        f"float solve, {shape}",
        "mpmath.fp",
        lambda: solve(a, b),
        lambda: mpmath.fp.lu_solve(fp_a, fp_b),
    )
    race(f"QR, {shape}", "mpmath.qr", lambda: qr(a), lambda: mpmath.qr(mp_a))


def in_integers(size):
    rows = [[random.randint(-99, 99) for _ in range(size)] for _ in range(size)]
    side = [random.randint(-99, 99) for _ in range(size)]
    a, b = Matrix(rows), Vector(side)
    peer_a = DomainMatrix.from_list(rows, ZZ)
    peer_b = DomainMatrix.from_list([[value] for value in side], ZZ)
    race(
        f"exact solve, {size} × {size}",
        "SymPy solve_den",
        lambda: solve(a, b),
        lambda: peer_a.solve_den(peer_b),
    )


def exact_functions(size, rank):
    """mpmath has none of these exactly. SymPy caches nothing on a mutable matrix."""
    left, right = (sympy.randMatrix(size, rank, -9, 9, prng=random) for _ in range(2))
    peer = left * right.T
    peer_b = peer * sympy.randMatrix(size, 1, -9, 9, prng=random)
    a, b = Matrix([[int(x) for x in row] for row in peer.tolist()]), [int(x) for x in peer_b]
    jobs = {
        "solution_set": (lambda: p.solution_set(a, b), lambda: sympy.linsolve((peer, peer_b))),
        "column_space": (lambda: p.column_space(a), peer.columnspace),
        "row_space": (lambda: p.row_space(a), peer.rowspace),
        "left_null_space": (lambda: p.left_null_space(a), lambda: peer.T.nullspace()),
        "projection_matrix": (lambda: p.projection_matrix(a), lambda: peer * peer.pinv()),
        "pseudo_inverse": (lambda: p.pseudo_inverse(a), peer.pinv),
        "minimum_norm": (
            lambda: p.least_squares(a, b, minimum_norm=True),
            lambda: peer.pinv() * peer_b,
        ),
        "characteristic_polynomial": (lambda: p.characteristic_polynomial(a), peer.charpoly),
    }
    for name, pair in jobs.items():
        race(f"`{name}`, {size} × {size} of rank {rank}", "SymPy", *pair)


def spectra(size):
    """SymPy's radicals take far longer. mpmath needs guard digits for each value's last one."""
    rows = [[random.randint(-99, 99) for _ in range(size)] for _ in range(size)]
    a, peer, shape = Matrix(rows), mpmath.matrix(rows), f"{size} × {size}"
    symmetric, peer_symmetric = a + a.T, peer + peer.T
    with mpmath.workdps(20):
        race(f"`eigen`, {shape}", "mpmath.eig", lambda: p.eigen(a), lambda: mpmath.eig(peer))
        race(
            f"`eigen`, symmetric {shape}",
            "mpmath.eigsy",
            lambda: p.eigen(symmetric),
            lambda: mpmath.eigsy(peer_symmetric),
        )
        race(f"`svd`, {shape}", "mpmath.svd", lambda: p.svd(a), lambda: mpmath.svd(peer))
    floats, peer = a / 10.0, peer / 10  # mpmath.fp's svd raises AttributeError
    race(f"`svd`, floats {shape}", "mpmath.svd", lambda: p.svd(floats), lambda: mpmath.svd(peer))


if __name__ == "__main__":
    random.seed(1)
    print("| Work | Peer | purelinreg | Peer's time | Ratio |\n|---|---|--:|--:|--:|")
    for size in (10, 50):
        in_floats(size)
        in_integers(size)
    for size in (4, 12):
        exact_functions(size, size)
        exact_functions(size, size * 3 // 4)
        spectra(size)
