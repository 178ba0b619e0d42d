"""A puzzle as printed: its kind, givens, blocks and clues.

Data that describes no grid is refused here. A misprint is not: it is a puzzle with no solution,
and the solver says where the fault lies.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from operator import index
from typing import Any, SupportsIndex

from .clues import Cage, Clue, Inequality, Run, cages_from, inequalities_from, runs_from
from .errors import InvalidPuzzleError, LimitError
from .geometry import (
    MAX_SIDE,
    Cell,
    Grid,
    block_cells,
    flatten,
    fold,
    is_connected,
    is_sequence,
    side_neighbours,
)
from .kinds import Kind, kind_named
from .rules import Rule
from .shown import Shown

GridLike = Iterable[Iterable[SupportsIndex]]

# Far past any valid digit, so that a misprint fits; a longer number fits no printed cell.
MAX_NUMBER = 99


@dataclass(frozen=True, init=False)
class Puzzle(Shown):
    """Grids hold 0 for an empty cell. Block ids count from 0 in reading order.

    Clues may be given as in a record. Copy a puzzle with `dataclasses.replace`, which loses none.
    """

    kind: str
    givens: Grid
    blocks: Grid
    entries: Grid | None
    symbols: str | None
    title: str | None
    cages: tuple[Cage, ...] = ()
    less: tuple[Inequality, ...] = ()
    black: tuple[Cell, ...] = ()
    runs: tuple[Run, ...] = ()
    record: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)
    """The record that it came in, unchecked, if that says more: its level, source or doubts."""

    def __init__(
        self,
        kind: str,
        givens: GridLike,
        blocks: GridLike | None = None,
        entries: GridLike | None = None,
        symbols: str | None = None,
        title: str | None = None,
        *,
        cages: Iterable[Any] | None = None,
        less: Iterable[Any] | None = None,
        black: Iterable[Any] | None = None,
        runs: Iterable[Any] | None = None,
        record: Mapping[str, Any] | None = None,
    ) -> None:
        definition = kind_named(kind, InvalidPuzzleError)
        given_grid = _digit_grid("givens", givens)
        shape = len(given_grid), len(given_grid[0])
        block_grid = None if blocks is None else _renumbered(_grid("blocks", blocks, shape))
        definition = definition.with_blocks(block_grid)
        if fault := definition.size_fault(*shape):
            raise InvalidPuzzleError(fault)
        clues = _clues(
            definition, shape, {"cages": cages, "less": less, "black": black, "runs": runs}
        )
        block_grid = definition.checked_blocks(block_grid, shape, clues.get("cages", ()))
        entry_grid = None if entries is None else _digit_grid("entries", entries, shape)
        if title is not None and not isinstance(title, str):
            raise InvalidPuzzleError("title must be text")
        vars(self).update(
            clues,
            kind=definition.name,
            givens=given_grid,
            blocks=block_grid,
            entries=entry_grid if entry_grid and any(map(any, entry_grid)) else None,
            symbols=symbols,
            title=title,
            record=record or {},
        )
        if symbols is not None:
            _check_symbols(symbols, self.largest_digit)
        for row, col in self.black:
            if given_grid[row][col] or (entry_grid and entry_grid[row][col]):
                raise InvalidPuzzleError(
                    f"the black cell {self.cell_name((row, col))} holds a digit"
                )
        self._check_limits()

    def _check_limits(self) -> None:
        self.definition.check_limits(self)

    @property
    def rows(self) -> int:
        return len(self.givens)

    @property
    def cols(self) -> int:
        return len(self.givens[0])

    @property
    def definition(self) -> Kind:
        """What its kind means."""
        return kind_named(self.kind)

    @property
    def clues(self) -> tuple[Clue, ...]:
        return self.cages + self.less + self.runs

    @property
    def largest_digit(self) -> int:
        return self.definition.largest_digit(self.blocks)

    @property
    def misfit_blocks(self) -> tuple[int, ...]:
        """Those of a size that the rules forbid. With any of these there is no solution."""
        return _misfits(self.definition, self.blocks)

    def rules(self) -> Iterable[Rule]:
        return self.definition.rules(self)

    def is_filled_by(self, digits: Grid) -> bool:
        """Whether these digits leave no cell empty but the black ones."""
        return sum(row.count(0) for row in digits) <= len(self.black)

    def indices(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        cols = self.cols
        return tuple([row * cols + col for row, col in cells])

    def cell_name(self, cell: Cell) -> str:
        """What players of this kind call the cell: C4 in Suguru, r4c3 otherwise."""
        return self.definition.cell_name(cell)

    def symbol(self, digit: int) -> str:
        """How the digit is printed; nothing for 0, the empty cell."""
        if self.symbols and 1 <= digit <= len(self.symbols):
            return self.symbols[digit - 1]
        return str(digit) if digit else ""


def _clues(kind: Kind, shape: tuple[int, int], data: dict[str, Any]) -> dict[str, Any]:
    for key, value in data.items():
        if key not in kind.clue_keys and value is not None and (not is_sequence(value) or [*value]):
            raise InvalidPuzzleError(f"a {kind.name} has no {key}")
    clues: dict[str, Any] = {}
    if "cages" in kind.clue_keys:
        clues["cages"] = cages_from(_needed(kind, data, "cages"), shape, kind.operators)
    if "less" in kind.clue_keys:
        clues["less"] = inequalities_from(data["less"], shape)
    if "runs" in kind.clue_keys:
        clues["black"], clues["runs"] = runs_from(_needed(kind, data, "runs"), data["black"], shape)
    return clues


def _needed(kind: Kind, data: dict[str, Any], key: str) -> object:
    if data[key] is None:
        raise InvalidPuzzleError(f"a {kind.name} needs {key}")
    return data[key]


@lru_cache(maxsize=256)
def _misfits(kind: Kind, blocks: Grid) -> tuple[int, ...]:
    if kind.blocks != "drawn":
        return ()
    allowed = kind.block_sizes(len(blocks))
    return tuple(block for block, size in Counter(flatten(blocks)).items() if size not in allowed)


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


def _items(name: str, data: Any) -> tuple[Any, ...]:  # noqa: ANN401
    if not is_sequence(data):
        raise InvalidPuzzleError(f"{name} must be rows of whole numbers")
    return tuple(data)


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


def _check_symbols(symbols: object, needed: int) -> None:
    if not isinstance(symbols, str) or not symbols.isprintable() or " " in symbols:
        raise InvalidPuzzleError("symbols must be a string of visible signs")
    if len(set(symbols)) < len(symbols):
        raise InvalidPuzzleError("symbols holds a sign twice")
    if len(symbols) < needed:
        raise InvalidPuzzleError(f"symbols has {len(symbols)} signs, but {needed} are needed")
