"""A puzzle as printed: its kind, givens and blocks.

Data that describes no grid is refused here. A misprint is not: it is a puzzle with no solution,
and the solver says where the fault lies.
"""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from functools import lru_cache
from operator import index
from typing import Any, Literal, SupportsIndex, get_args

from .errors import InvalidPuzzleError, LimitError
from .geometry import (
    Cell,
    Grid,
    block_cells,
    column_letters,
    flatten,
    fold,
    is_connected,
    side_neighbours,
)

Kind = Literal["suguru", "sudoku", "jigsaw"]
GridLike = Iterable[Iterable[SupportsIndex]]

KINDS: tuple[Kind, ...] = get_args(Kind)
MIN_SIDE = 2
MAX_SIDE = 30
MAX_BLOCK = 9
# Far past any valid digit, so that a misprint fits; a longer number fits no printed cell.
MAX_NUMBER = 99

_WIDE_BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}
SUDOKU_SIZES = tuple(_WIDE_BOXES)
JIGSAW_SIZES = tuple(range(4, 13))


@dataclass(frozen=True, init=False)
class Puzzle:
    """Grids hold 0 for an empty cell. Block ids count from 0 in reading order."""

    kind: Kind
    givens: Grid
    blocks: Grid
    entries: Grid | None
    symbols: str | None
    title: str | None

    def __init__(
        self,
        kind: Kind,
        givens: GridLike,
        blocks: GridLike | None = None,
        entries: GridLike | None = None,
        symbols: str | None = None,
        title: str | None = None,
    ) -> None:
        if kind not in KINDS:
            raise InvalidPuzzleError("kind must be suguru, sudoku or jigsaw")
        given_grid = _digit_grid("givens", givens)
        shape = len(given_grid), len(given_grid[0])
        block_grid = None if blocks is None else _renumbered(_grid("blocks", blocks, shape))
        kind, block_grid = _kind_and_blocks(kind, block_grid, *shape)
        entry_grid = None if entries is None else _digit_grid("entries", entries, shape)
        if symbols is not None:
            _check_symbols(symbols, kind, block_grid)
        if title is not None and not isinstance(title, str):
            raise InvalidPuzzleError("title must be text")
        vars(self).update(
            kind=kind,
            givens=given_grid,
            blocks=block_grid,
            entries=entry_grid if entry_grid and any(map(any, entry_grid)) else None,
            symbols=symbols,
            title=title,
        )

    @property
    def rows(self) -> int:
        return len(self.givens)

    @property
    def cols(self) -> int:
        return len(self.givens[0])

    def cell_name(self, cell: Cell) -> str:
        """What players of this kind call the cell: C4 in Suguru, r4c3 otherwise."""
        row, col = cell
        if self.kind == "suguru":
            return f"{column_letters(col)}{row + 1}"
        return f"r{row + 1}c{col + 1}"

    def symbol(self, digit: int) -> str:
        """How the digit is printed; nothing for 0, the empty cell."""
        if self.symbols and 1 <= digit <= len(self.symbols):
            return self.symbols[digit - 1]
        return str(digit) if digit else ""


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


def size_fault(kind: Kind, rows: int, cols: int) -> str | None:
    """Why the kind does not come in this size, if it does not. Past the limit, raises."""
    if max(rows, cols) > MAX_SIDE:
        raise LimitError(f"{rows}×{cols} cells is past the limit of {MAX_SIDE}×{MAX_SIDE}")
    if kind == "suguru":
        if min(rows, cols) < MIN_SIDE:
            return f"a suguru is at least {MIN_SIDE}×{MIN_SIDE}, not {rows}×{cols}"
        return None
    sizes = SUDOKU_SIZES if kind == "sudoku" else JIGSAW_SIZES
    if rows != cols or rows not in sizes:
        sides = f"{', '.join(map(str, sizes[:-1]))} or {sizes[-1]}"
        return f"a {kind} is square with a side of {sides}, not {rows}×{cols}"
    return None


def _kind_and_blocks(kind: Kind, blocks: Grid | None, rows: int, cols: int) -> tuple[Kind, Grid]:
    regular = [box_blocks(rows, *shape) for shape in box_shapes(rows)]
    if kind == "jigsaw" and blocks in regular:
        kind = "sudoku"
    if fault := size_fault(kind, rows, cols):
        raise InvalidPuzzleError(fault)
    if blocks is None:
        if kind != "sudoku":
            raise InvalidPuzzleError(f"a {kind} needs blocks")
        return kind, regular[0]
    if kind == "sudoku" and blocks not in regular:
        raise InvalidPuzzleError("a sudoku has regular boxes; with other blocks it is a jigsaw")
    return kind, blocks


def _grid(name: str, data: object, shape: tuple[int, int] | None = None) -> Grid:
    rows = [_items(name, row) for row in _items(name, data)]
    if not rows or not rows[0]:
        raise InvalidPuzzleError(f"{name} holds no cells")
    cols = len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != cols:
            raise InvalidPuzzleError(f"{name} has {len(row)} cells in row {number}, not {cols}")
    if shape and shape != (len(rows), cols):
        raise InvalidPuzzleError(
            f"{name} is {len(rows)}×{cols}, but givens is {shape[0]}×{shape[1]}"
        )
    if max(len(rows), cols) > MAX_SIDE:
        raise LimitError(f"{len(rows)}×{cols} cells is past the limit of {MAX_SIDE}×{MAX_SIDE}")
    return tuple(_integers(name, number, row) for number, row in enumerate(rows, 1))


def _items(name: str, data: object) -> tuple[Any, ...]:
    if isinstance(data, list | tuple) or (
        isinstance(data, Iterable) and not isinstance(data, str | bytes | Mapping | Set)
    ):
        return tuple(data)
    raise InvalidPuzzleError(f"{name} must be rows of whole numbers")


def _integers(name: str, number: int, row: tuple[Any, ...]) -> tuple[int, ...]:
    types = set(map(type, row))
    if types == {int}:
        return row
    fault = InvalidPuzzleError(f"{name} has a value in row {number} that is not a whole number")
    if bool in types:
        raise fault
    try:
        return tuple(map(index, row))
    except TypeError:
        raise fault from None


def _digit_grid(name: str, data: object, shape: tuple[int, int] | None = None) -> Grid:
    grid = _grid(name, data, shape)
    for number, row in enumerate(grid, 1):
        if min(row) < 0 or max(row) > MAX_NUMBER:
            raise InvalidPuzzleError(
                f"{name} has a number in row {number} outside 0 to {MAX_NUMBER}"
            )
    return grid


# Cached because a reader tries many sets of digits on the same blocks.
@lru_cache(maxsize=256)
def _renumbered(blocks: Grid) -> Grid:
    """The blocks with ids in reading order. Each must be in one piece."""
    rows, cols = len(blocks), len(blocks[0])
    ids: dict[int, int] = {}
    renumbered = fold([ids.setdefault(block, len(ids)) for block in flatten(blocks)], cols)
    sides = side_neighbours(rows, cols)
    for cells in block_cells(renumbered):
        if not is_connected(cells, sides):
            row, col = divmod(cells[0], cols)
            raise InvalidPuzzleError(
                f"the block at row {row + 1}, column {col + 1} is not connected"
            )
    return renumbered


def _check_symbols(symbols: object, kind: Kind, blocks: Grid) -> None:
    if not isinstance(symbols, str) or not symbols.isprintable() or " " in symbols:
        raise InvalidPuzzleError("symbols must be a string of visible signs")
    if len(set(symbols)) < len(symbols):
        raise InvalidPuzzleError("symbols holds a sign twice")
    needed = len(blocks)
    if kind == "suguru":
        needed = min(MAX_BLOCK, max(map(len, block_cells(blocks))))
    if len(symbols) < needed:
        raise InvalidPuzzleError(f"symbols has {len(symbols)} signs, but {needed} are needed")
