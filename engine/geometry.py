"""Cells, grids and neighbours.

People and records name a cell `(row, col)`. Inner loops use its index in reading order.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain

Cell = tuple[int, int]
Grid = tuple[tuple[int, ...], ...]
Neighbours = tuple[tuple[int, ...], ...]

_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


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
