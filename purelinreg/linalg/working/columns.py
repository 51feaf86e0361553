"""Gram-Schmidt on the board: where each multiple comes from, then lengths with exact roots."""

from ...arithmetic.exact import divide
from ...arithmetic.runtime import INFINITY, isqrt
from ...hints import Number
from ...render.matrices import entry_text
from ..dot import Rows, dot
from ..floats.orthogonal import Orthogonalisation
from ..matrix import Matrix, Vector
from .steps import Board


def show_gram_schmidt(board: Board, done: Orthogonalisation) -> None:
    """The kernel's multiples, subtracted again in the caller's units."""
    write, columns = board.write, [list(column) for column in zip(*board.rows)]

    def show(words: str) -> None:
        board.rows = [list(row) for row in zip(*columns)]
        board.show(words)

    for j, given in enumerate(list(columns)):
        for multiples in done.rounds[j]:
            for i, multiple in enumerate(done.unscaled(multiples, j)):
                if multiples[i]:
                    q, v = columns[i], given if done.method == "classical" else columns[j]
                    words = board.subtraction(multiple, f"column {i + 1}", f"column {j + 1}")
                    if 0 < dot(q, q) < INFINITY:
                        c, d = write.name("c", i), write.name("c", j)
                        names = f"({c}{write.dot}{d}) / ({c}{write.dot}{c})"
                        values = f"{write.factor(dot(q, v))} / {write.factor(dot(q, q))}"
                        words += ", as " + write.inline(f"{names} = {values}")
                    columns[j] = [a - multiple * b for a, b in zip(columns[j], q)]
                    show(words)
        if j in done.dependent and any(columns[j]):
            columns[j] = done.Q[j]
            show(f"Set column {j + 1} to 0: only rounding error is left")
    for j, q in enumerate(columns):
        if any(q):
            if done.is_exact:
                length, *unit = _times_root([dot(q, q), *q], 1 / dot(q, q))
            else:
                length, *unit = [Vector(q).norm(), *Vector(q).unit()]
            words = f"Column {j + 1} has length {write.inline(write.number(length))}"
            board.say(words + ", so its unit vector is", write.coordinates(unit))


def show_qr(board: Board, done: Orthogonalisation, q: Matrix, r: Matrix) -> None:
    show_gram_schmidt(board, done)
    Q: Rows = []
    R: Rows = []
    for column, square, multiples in zip(done.Q, done.squares, done.U):
        if square and done.is_exact:
            Q.append(_times_root(column, 1 / square))
            R.append(_times_root(multiples, square))
    board.rows = [list(row) for row in q]
    board.show("The unit vectors are the columns of Q", list(zip(*Q)))
    board.rows = [list(row) for row in r]
    board.show("Their dot products with the first matrix's columns are R", R)


def _times_root(values: list[Number], square: Number) -> list[str]:
    """Each value × √square as one would write it: 3/5, 1/√2, 2√3, 5/(3√6)."""
    whole = square.numerator * square.denominator  # √square = √whole / denominator
    outside = 1
    for k in range(2, 1000):
        while whole % (k * k) == 0:
            whole, outside = whole // (k * k), outside * k
    if isqrt(whole) ** 2 == whole:
        whole, outside = 1, outside * isqrt(whole)
    words, root = [], "√" + entry_text(whole)
    for value in values:
        factor = divide(value * outside, square.denominator)  # the number is factor × √whole
        if whole == 1 or not factor:
            words.append(entry_text(factor))
        elif (factor * whole).denominator < factor.denominator:  # the root is neater below
            above, _, below = entry_text(factor * whole).partition("/")
            words.append(f"{above}/({below}{root})" if below else f"{above}/{root}")
        else:
            above, slash, below = entry_text(factor).partition("/")
            words.append({"1": "", "-1": "-"}.get(above, above) + root + slash + below)
    return words
