"""Linear algebra against the other pure-Python libraries: `python benchmarks/linalg.py`."""

import random

import mpmath
from sympy import ZZ
from sympy.polys.matrices import DomainMatrix
from timing import race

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


if __name__ == "__main__":
    random.seed(1)
    print("| Work | Peer | purelinreg | Peer's time | Ratio |\n|---|---|--:|--:|--:|")
    for size in (10, 50):
        in_floats(size)
        in_integers(size)
