"""Cells, grids and neighbours.

People and records name a cell `(row, col)`. Inner loops use its index in reading order.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from itertools import chain, product

Cell = tuple[int, int]
Grid = tuple[tuple[int, ...], ...]
Neighbours = tuple[tuple[int, ...], ...]

MIN_SIDE, MAX_SIDE = 2, 30

_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_WIDE_BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}


def is_sequence(data: object) -> bool:
    """Whether a caller's data can stand for a row or a cell, as a list or an array can."""
    return isinstance(data, list | tuple) or (
        isinstance(data, Iterable) and not isinstance(data, str | bytes | Mapping | Set)
    )


def every_cell(rows: int, cols: int) -> Iterator[Cell]:
    return product(range(rows), range(cols))


def flatten(grid: Iterable[Iterable[int]]) -> list[int]:
    return list(chain.from_iterable(grid))


def fold(values: Sequence[int], cols: int) -> Grid:
    """The inverse of `flatten`."""
    return tuple(tuple(values[start : start + cols]) for start in range(0, len(values), cols))


def transpose(grid: Grid) -> Grid:
    return tuple(zip(*grid, strict=True))


@lru_cache(maxsize=64)
def side_neighbours(rows: int, cols: int) -> Neighbours:
    """For each cell, the cells that share a side with it."""
    return _neighbours(rows, cols, _SIDES)


@lru_cache(maxsize=64)
def touching_neighbours(rows: int, cols: int) -> Neighbours:
    """For each cell, the cells that share a side or a corner with it."""
    return _neighbours(rows, cols, _SIDES + _CORNERS)


@lru_cache(maxsize=64)
def neighbours_in_line(rows: int, cols: int, reach: int) -> Neighbours:
    """For each cell, the cells of its row and column that are at most `reach` away."""
    steps = [(down * far, right * far) for far in range(1, reach + 1) for down, right in _SIDES]
    return _neighbours(rows, cols, steps)


def is_connected(cells: Collection[int], sides: Neighbours) -> bool:
    unreached = set(cells)
    reached = [unreached.pop()]
    for cell in reached:
        for other in sides[cell]:
            if other in unreached:
                unreached.remove(other)
                reached.append(other)
    return not unreached


def block_cells(blocks: Grid) -> list[list[int]]:
    """The cells of each block, for block ids that count from 0."""
    owners = flatten(blocks)
    members: list[list[int]] = [[] for _ in range(max(owners) + 1)]
    for cell, block in enumerate(owners):
        members[block].append(cell)
    return members


def box_shapes(size: int) -> list[tuple[int, int]]:
    """The (height, width) a Sudoku's boxes may have, the default first."""
    if size not in _WIDE_BOXES:
        return []
    height, width = _WIDE_BOXES[size]
    return [(height, width)] if height == width else [(height, width), (width, height)]


@lru_cache(maxsize=32)
def box_blocks(size: int, height: int, width: int) -> Grid:
    across = size // width
    return tuple(
        tuple(row // height * across + col // width for col in range(size)) for row in range(size)
    )


def are_boxes(blocks: Grid) -> bool:
    return any(blocks == box_blocks(len(blocks), *shape) for shape in box_shapes(len(blocks)))


def column_letters(col: int) -> str:
    """A to Z, then AA, as in a spreadsheet."""
    lead, last = divmod(col, 26)
    return (column_letters(lead - 1) if lead else "") + chr(ord("A") + last)


def _neighbours(rows: int, cols: int, steps: Sequence[Cell]) -> Neighbours:
    return tuple(
        tuple(
            (row + down) * cols + col + right
            for down, right in steps
            if 0 <= row + down < rows and 0 <= col + right < cols
        )
        for row in range(rows)
        for col in range(cols)
    )
