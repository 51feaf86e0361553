"""Elimination on the board, and what is read off at its end."""

from __future__ import annotations

from ...errors import DataError, counted
from ...hints import Number
from ...render.text import listing
from ..array import rows_of
from ..dot import Rows
from ..elimination import back_substitute, eliminate, first_nonzero
from ..floats.noise import BalancedFactors
from ..floats.ranges import OUT_OF_RANGE, in_range, is_exact
from ..reduction import reduce
from .steps import Board


def show_elimination(board: Board, width: int = 0) -> list[int]:
    """Pivots are sought in the first `width` columns, by default in all."""
    width = width or board.start.shape[1]
    floats = None if is_exact(board.rows) else BalancedFactors(rows_of(board.start[:, :width]))

    def choose_pivot(rows: Rows, top: int, column: int) -> int | None:
        if column >= width or not floats:
            return first_nonzero(rows, top, column) if column < width else None
        noisy, chosen = floats.choices[column]  # repeat what was chosen in balanced units
        for i in noisy:
            rows[i][column] = 0.0
            board.show(f"Set row {i + 1}, column {column + 1} to 0: only rounding error is left")
        if chosen is not None and not rows[chosen][column]:
            raise DataError(OUT_OF_RANGE)
        return chosen

    return eliminate(board.rows, choose_pivot, board.record)


def show_reduction(board: Board) -> None:
    reduce(board.rows, show_elimination(board), board.record)


def show_rank(board: Board) -> None:
    board.say("The rank is the number of pivots:", str(len(show_elimination(board))))


def show_inversion(board: Board) -> None:
    """[A | B] becomes [I | A⁻¹B]."""
    pivots = show_elimination(board, board.bar)
    if len(pivots) < board.bar:
        board.say(f"Row {len(pivots) + 1} is zero to the left of the bar: there is no inverse")
    else:
        reduce(board.rows, pivots, board.record)
        board.say("The identity is to the left of the bar, and the answer to its right")


def show_determinant(board: Board, value: Number) -> None:
    write = board.write
    if len(show_elimination(board)) < len(board.rows):
        board.say("A column has no pivot, so the determinant is", "0")
        return
    pivots = [write.factor(row[i]) for i, row in enumerate(board.rows)]
    product = write.times.join([write.power("(-1)", board.swaps), *pivots])
    words = f"After {counted(board.swaps, 'swap')}, the sign times the pivots is"
    board.say(words, f"{product} = {write.number(value)}")


def show_solution(board: Board) -> None:
    """Of [A | b]: none, one by back substitution, or many."""
    pivots, rows, write = show_elimination(board), board.rows, board.write
    free = [j for j in range(board.bar) if j not in pivots]
    if board.bar in pivots:
        last = len(pivots) - 1
        if rows[last][-1] != 1:
            pivot = rows[last][-1]
            rows[last][-1] /= pivot
            board.record("divide", last, pivot)
        board.say(f"There is no solution, because row {last + 1} says", "0 = 1")
    elif not free:
        _show_back_substitution(board)
    else:
        reduce(rows, pivots, board.record)
        names = listing([write.inline(write.name("x", j)) for j in free], len(free))
        board.say(f"With no pivot, {names} {'are' if free[1:] else 'is'} free")
        for i, (row, pivot) in enumerate(zip(rows, pivots)):
            terms = [(row[-1], ""), *[(-row[j], write.name("x", j)) for j in free]]
            board.say(f"Row {i + 1} says", f"{write.name('x', pivot)} = {write.sum(terms)}")


def _show_back_substitution(board: Board) -> None:
    U, write = board.rows[: board.bar], board.write
    (x,) = in_range([back_substitute(U, [row[-1] for row in U])])
    for i, row in reversed(list(enumerate(U))):
        name = write.name("x", i)
        known = [(row[j], f"({write.number(x[j])})") for j in range(i + 1, len(U))]
        equation = f"{write.sum([(row[i], name), *known])} = {write.number(row[-1])}"
        board.say(
            f"Row {i + 1} says {write.inline(equation)}, so", f"{name} = {write.number(x[i])}"
        )
