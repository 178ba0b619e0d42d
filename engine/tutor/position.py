"""A puzzle part way through: the digits placed and the options left."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from ..errors import InvalidPuzzleError
from ..geometry import Cell, Grid, flatten, fold
from ..layout import layout_of
from ..masks import bit_of, digits_in
from ..puzzle import Puzzle
from .board import Board
from .graph import graph_of
from .step import Option, Step


@dataclass(frozen=True)
class Position:
    """Build one with `Position.of`. It may hold mistakes; `hint` finds them."""

    puzzle: Puzzle
    digits: Grid
    """Givens, entries and placements; 0 for an empty cell."""
    _options: tuple[int, ...] = field(repr=False)

    @classmethod
    def of(cls, puzzle: Puzzle, struck: Iterable[Option] = (), *, entries: bool = True) -> Self:
        """The givens and, unless `entries` is false, the player's entries in the other cells.

        An empty cell's options are the digits that fit its block, that no peer holds, and that
        are not among the `struck` (row, col, digit).
        """
        written = flatten(puzzle.entries if entries and puzzle.entries else puzzle.givens)
        pairs = enumerate(zip(flatten(puzzle.givens), written, strict=True))
        placements = [
            (*divmod(cell, puzzle.cols), given or entry)
            for cell, (given, entry) in pairs
            if given or entry
        ]
        empty = fold([0] * len(written), puzzle.cols)
        return cls(puzzle, empty, layout_of(puzzle).options)._changed(placements, struck)

    def options(self, cell: Cell) -> tuple[int, ...]:
        """The digits that the cell may still hold; none once it is filled."""
        return digits_in(self._options[self._index(*cell)])

    @property
    def is_full(self) -> bool:
        return self.puzzle.is_filled_by(self.digits)

    def apply(self, step: Step) -> Self:
        """The position after the step. A trial's nested steps leave no trace."""
        return self._changed(step.placements, step.eliminations)

    def _changed(self, placements: Iterable[Option], eliminations: Iterable[Option]) -> Self:
        digits, options = flatten(self.digits), list(self._options)
        peers_for = layout_of(self.puzzle).peers_for
        for row, col, digit in placements:
            cell = self._index(row, col)
            digits[cell], options[cell] = digit, 0
            others = ~bit_of(digit)
            # An entry may be larger than any option.
            for peer in peers_for[digit][cell] if digit < len(peers_for) else ():
                options[peer] &= others
        for row, col, digit in eliminations:
            cell = self._index(row, col)
            if digit in digits_in(options[cell]):
                options[cell] ^= bit_of(digit)
        return type(self)(self.puzzle, fold(digits, self.puzzle.cols), tuple(options))

    def _index(self, row: int, col: int) -> int:
        if not (0 <= row < self.puzzle.rows and 0 <= col < self.puzzle.cols):
            raise InvalidPuzzleError(f"the grid has no cell at row {row + 1}, column {col + 1}")
        return row * self.puzzle.cols + col


def board_of(position: Position) -> Board:
    return Board(graph_of(position.puzzle), flatten(position.digits), position._options)
