"""The words for cells, digits and houses, in the position where a step is told."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..clues import Clue
from ..geometry import Cell
from ..masks import bit_of, digits_in, mask_of, members
from ..phrases import listed
from ..puzzle import Puzzle
from ..rules import House
from .board import Board
from .step import Link, Node, Step

Claim = tuple[int, int]
"""Cells, and a digit that one of them holds."""


class Account(NamedTuple):
    """A technique's part of a `Step`, with cells still as sets."""

    text: str
    nudge: str
    region: int
    cells: int
    other_cells: int = 0
    links: tuple[Link, ...] = ()
    steps: tuple[Step, ...] = ()
    clues: tuple[Clue, ...] = ()
    name: str = ""
    """Where that depends on the position in which the step is told."""


@dataclass(frozen=True)
class Wording:
    puzzle: Puzzle
    board: Board
    """Before the step."""
    struck: int
    """The options that the step is to strike."""

    def at(self, cells: int) -> tuple[Cell, ...]:
        return _at(cells, self.puzzle.cols)

    def cell(self, cell: int) -> str:
        return self.puzzle.cell_name(divmod(cell, self.puzzle.cols))

    def cells(self, cells: int, last: str = "and") -> str:
        return listed([self.cell(cell) for cell in members(cells)], last)

    def digit(self, digit: int) -> str:
        return self.puzzle.symbol(digit)

    def digits(self, digits: int, last: str = "and") -> str:
        return listed([self.digit(digit) for digit in digits_in(digits)], last)

    def house(self, cells: int) -> str:
        """The name of a house, or of a cage or run whose cells differ."""
        return self.board.graph.rule_of[cells].name(self.puzzle)

    def houses(self, houses: Sequence[int]) -> str:
        """As in "rows 2 and 7", or a list of boxes."""
        names = [self.house(house) for house in houses]
        if len(names) == 1 or houses[0] in self.board.graph.blocks:
            return listed(names)
        return f"{names[0].split()[0]}s {listed([name.split()[1] for name in names])}"

    def own_house(self, house: int, owner: str) -> str:
        """As in "its block", for a sentence that has named cells of it. Others keep their names."""
        rule = self.board.graph.rule_of[house]
        if isinstance(rule, House) and rule.is_block:
            return f"{owner} {rule.shape}"
        return self.house(house)

    def area_of(self, cells: int) -> int:
        """The block, row or run that holds most of these cells: where a nudge sends the player."""
        return max(self.board.graph.areas, key=lambda area: (area & cells).bit_count())

    def group(self, cells: int, digits: int) -> str:
        each_other = "see each other" if cells.bit_count() == 2 else "all see each other"
        return f"{self.cells(cells)} {each_other} and share {self.digits(digits)}"

    @property
    def targets(self) -> int:
        """The cells that lose an option."""
        return mask_of(cell for cell, _ in self.board.graph.each_option(self.struck))

    def targets_see(self, cells: int) -> str:
        """As in "A3 sees both"."""
        seen = {1: "it", 2: "both"}.get(cells.bit_count(), "all of them")
        return f"{self.seeing(self.targets)} {seen}"

    def seeing(self, cells: int) -> str:
        return f"{self.cells(cells)} {'sees' if cells.bit_count() == 1 else 'see'}"

    def losses(self) -> str:
        """As in "A3 and A4 are not 4, and B4 is not 1 or 4"."""
        lost: dict[int, int] = {}
        for cell, digit in sorted(self.board.graph.each_option(self.struck)):
            lost[cell] = lost.get(cell, 0) | bit_of(digit)
        losers: dict[int, int] = {}
        for cell, digits in lost.items():
            losers[digits] = losers.get(digits, 0) | 1 << cell
        clauses = [
            f"{self.cells(cells)} {'is' if cells.bit_count() == 1 else 'are'} not "
            f"{self.digits(digits, 'or')}"
            for digits, cells in losers.items()
        ]
        if len(clauses) <= 2:
            return ", and ".join(clauses)
        return f"{'; '.join(clauses[:-1])}; and {clauses[-1]}"

    def chain(self, claims: Sequence[Claim]) -> tuple[Link, ...]:
        """Links through these claims: strong, weak, and so on to a last strong one."""
        nodes = [Node(self.at(cells), digit) for cells, digit in claims]
        return tuple(Link(nodes[i], nodes[i + 1], i % 2 == 0) for i in range(len(nodes) - 1))


# Most sets of cells in a step are houses.
@lru_cache(maxsize=1024)
def _at(cells: int, cols: int) -> tuple[Cell, ...]:
    return tuple([divmod(cell, cols) for cell in members(cells)])
