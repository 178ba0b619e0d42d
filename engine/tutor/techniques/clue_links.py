"""Weak links through clues: two options that a cage, a run or a sign does not allow together."""

from collections.abc import Iterator
from typing import NamedTuple

from ...masks import digits_in, members
from ...rules import Rule
from ..board import Board
from ..wording import Claim
from .sums import needs_to_bar, open_sums, unused_by, ways_with

# With more open cells than this, nobody sees at a glance which digits go together.
MOST_OPEN_CELLS = 3


class Reason(NamedTuple):
    rule: Rule
    needs: int


class ClueLinks:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._sums = [
            s for s in open_sums(board) if 1 < s.open_cells.bit_count() <= MOST_OPEN_CELLS
        ]
        self.barred: dict[Claim, int] = {}
        """For an option: those that a clue rules out if it is true, and that are not its rivals."""
        for cell, digit, options in self._found():
            if options := options & board.alive & ~board.graph.rivals(cell, digit):
                claim = 1 << cell, digit
                self.barred[claim] = self.barred.get(claim, 0) | options

    def reasons(self, claim: Claim, options: int) -> list[Reason]:
        """One for each of these options that the claim rules out only through a clue."""
        barred = self._board.graph.each_option(options & self.barred.get(claim, 0))
        return [self._reason(claim, (1 << cell, digit)) for cell, digit in barred]

    def _found(self) -> Iterator[tuple[int, int, int]]:
        board, graph = self._board, self._board.graph
        for cage in self._sums:
            for cell in members(cage.open_cells):
                for digit in digits_in(board.options[cell]):
                    if ways := cage.ways & ways_with(cage, 1 << cell, digit):
                        yield cell, digit, unused_by(board, cage, ways) & ~cage.surplus
        for smaller, larger in (sign.cells for sign in graph.signs):
            for digit in digits_in(board.options[smaller]):
                yield smaller, digit, graph.options(1 << larger, (1 << digit) - 1)
            for digit in digits_in(board.options[larger]):
                yield larger, digit, graph.options(1 << smaller, -1 << digit)

    def _reason(self, one: Claim, other: Claim) -> Reason:
        cells = one[0] | other[0]
        for cage in self._sums:
            both = ways_with(cage, *one) & ways_with(cage, *other)
            if not cells & ~cage.cells and not both & cage.ways:
                return Reason(cage.table, needs_to_bar(self._board, cage, both))
        signs = self._board.graph.signs
        return Reason(next(s for s in signs if {*s.cells} == {*members(cells)}), 0)
