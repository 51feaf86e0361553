"""What `Vector` and `Matrix` share: holding checked entries, comparing and showing.

What only some programs need is imported on first use, which spares a board's heap.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..errors import ShapeError
from ..hints import Any, Number
from .dot import Grid

MAX_ENTRIES = 20_000_000


class Array:
    _items: tuple[Any, ...]  # numbers, or tuples of them
    shape: tuple[int, ...]

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, (Array, list, tuple)):
            return list(self) == list(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._items)

    def __rmul__(self: Any, factor: Number) -> Any:
        return self * factor

    def __neg__(self: Any) -> Any:
        return self * -1

    def is_close(self, other: Any, relative: float | None = None, absolute: float = 0.0) -> bool:
        """Whether no entries differ by more than `absolute`, or `relative` × the largest entry.

        By default, about the first half of a float's digits must agree.
        """
        from .norms import is_close

        return is_close(self._items, self._matching(other), relative, absolute)

    def __repr__(self) -> str:
        from ..render.matrices import source_text

        return f"{'Vector' if len(self.shape) == 1 else 'Matrix'}({source_text(self._items)})"

    def __str__(self) -> str:
        from ..render.matrices import matrix_text

        return matrix_text(self._items if len(self.shape) == 2 else [self._items])

    def latex(self) -> str:
        """For math mode. A vector is a column."""
        from ..render.matrices import matrix_latex

        return matrix_latex(self._items)

    def _repr_latex_(self) -> str:
        return f"${self.latex()}$"

    def _matching(self, other: Any) -> Any:
        items = entries_of(other) if len(self.shape) == 1 else rows_of(other)
        if len(items) != len(self) or (self.shape[1:] and len(items[0]) != self.shape[1]):
            raise ShapeError(f"the sizes differ: {size_text(self._items)} and {size_text(items)}")
        return items


def entries_of(values: Any) -> tuple[Number, ...]:
    """The checked entries of anything that stands for a vector."""
    if isinstance(values, Array) and len(values.shape) == 1:
        return values._items
    if isinstance(values, (list, tuple)) and _are_plain(set(map(type, values))):
        return tuple(values)
    from .reading import read_entries

    return read_entries(values, "entry", MAX_ENTRIES)


def rows_of(matrix: Any, line: str = "row", place: str = "column") -> tuple[Any, ...]:
    """The checked rows of anything that stands for a matrix. Errors speak of `line`s."""
    if isinstance(matrix, Array) and len(matrix.shape) == 2:
        return matrix._items
    if isinstance(matrix, (list, tuple)):
        matrix = [row._items if isinstance(row, Array) else row for row in matrix]
        if set(map(type, matrix)) <= {list, tuple} and len(set(map(len, matrix))) == 1:
            fits = 0 < len(matrix) * len(matrix[0]) <= MAX_ENTRIES
            if fits and _are_plain({type(value) for row in matrix for value in row}):
                return tuple(map(tuple, matrix))
    from .reading import read_rows

    return read_rows(matrix, line, place, MAX_ENTRIES)


def scalar(value: Any) -> Number:
    if _are_plain({type(value)}):
        return value
    from .reading import read_number

    return read_number(value, "* and / scale by a number, and @ is the matrix or dot product")


def is_vector(value: Any) -> bool:
    """Whether an argument that may be a vector or a matrix is a vector."""
    if isinstance(value, str):
        from .reading import split_line, split_rows

        return len(split_rows(value)) in (1, len(split_line(value)))
    if isinstance(value, (list, tuple)) and value:
        return not (_dimensions(value[0]) or isinstance(value[0], (list, tuple, range)))
    return _dimensions(value) != 2


def square_rows(matrix: Any, purpose: str) -> Grid:
    rows = rows_of(matrix)
    if len(rows) != len(rows[0]):
        raise ShapeError(f"{purpose} needs a square matrix, not {size_text(rows)}")
    return rows


def columns_of(right: Any, height: int) -> Grid:
    """Of the vector or matrix on the right of A @ B, [A | B] or Ax = B."""
    columns = [entries_of(right)] if is_vector(right) else list(zip(*rows_of(right)))
    if len(columns[0]) != height:
        size = f"{len(columns[0])} x {len(columns)}"
        raise ShapeError(f"the right side is {size}, but its height must be {height}")
    return columns


def require_size(height: int, width: int = 1) -> None:
    """Before a matrix of this size is built."""
    try:
        sizes = range(height).stop, range(width).stop  # NumPy's integers would wrap around
    except TypeError:
        raise ShapeError("a size must be a whole number")
    if min(sizes) < 0 or max(sizes[0], 1) * max(sizes[1], 1) > MAX_ENTRIES:
        raise ShapeError(f"a matrix has at most {MAX_ENTRIES} entries, and no negative size")


def select(items: Any, indices: Sequence[Any]) -> Any:
    """items[i][j], where either index may be a slice or a sequence of positions."""
    if 0 < len(indices) < 3 and type(indices[0]) is int is type(indices[-1]):
        return items[indices[0]][indices[1]] if indices[1:] else items[indices[0]]
    from .reading import read_part

    return read_part(items, indices)


def size_text(items: Sequence[Any]) -> str:
    return str(len(items)) if is_vector(items) else f"{len(items)} x {len(items[0])}"


def _dimensions(value: Any) -> int:
    shape = getattr(value, "shape", ())
    return len(shape) if isinstance(shape, tuple) else 0


def _are_plain(kinds: set[type]) -> bool:
    """Fraction is known by its name, because `fractions` is slow to import."""
    others = kinds - {int, float}
    return not others or [kind.__name__ for kind in others] == ["Fraction"]
