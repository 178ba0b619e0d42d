"""What the rules alone show to be wrong in a position. Nothing here knows the solution."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ..geometry import Cell, flatten
from ..layout import layout_of
from ..masks import bit_of, digits_in, mask_of, members
from ..phrases import listed
from ..rules import Contradiction, Differ, Distinct
from .position import Position, board_of
from .step import Option
from .wording import Wording


@dataclass(frozen=True)
class Slip:
    kind: Literal["clash", "no-option", "no-place"]
    cells: tuple[Cell, ...]
    text: str


def slips(position: Position) -> Iterator[Slip]:
    """Digits that clash, then cells with no option, then houses with no place for a digit."""
    board = board_of(position)
    words, layout, digits = Wording(position.puzzle, board, 0), board.graph.layout, board.digits
    yield from _clashes(words)
    for cell in members(board.cells_by_count()[0]):
        yield Slip("no-option", words.at(1 << cell), f"{words.cell(cell)} has no option left.")
    for house in layout.houses:
        cells, held = mask_of(house.cells), {digits[cell] for cell in house.cells}
        wanted = (digit for digit in range(1, len(house.cells) + 1) if digit not in held)
        if homeless := [words.digit(d) for d in wanted if not board.places[d] & cells]:
            text = f"There is no place for {listed(homeless, 'or')} in {words.house(cells)}."
            yield Slip("no-place", words.at(cells), text)


def barred_by_clues(position: Position) -> Iterator[Option]:
    """The digits that would break a sum or a sign, given only the digits that it holds already."""
    layout, digits = layout_of(position.puzzle), flatten(position.digits)
    room = [bit_of(d) & mask if d else mask for d, mask in zip(digits, layout.options, strict=True)]
    for rule in layout.rules:
        if not rule.clue or not all(room[cell] for cell in rule.cells):
            continue
        left, narrowed = room.copy(), []
        try:
            rule.prune(left, narrowed)
        except Contradiction:  # A clash, which `slips` tells of.
            continue
        for cell in narrowed:
            row, col = divmod(cell, position.puzzle.cols)
            yield from ((row, col, digit) for digit in digits_in(room[cell] & ~left[cell]))


def _clashes(words: Wording) -> Iterator[Slip]:
    layout, digits = words.board.graph.layout, words.board.digits
    too_large = [c for c, digit in enumerate(digits) if digit > layout.options[c].bit_length()]
    for cell in too_large:
        room = "its block" if words.board.graph.blocks else "this puzzle"
        text = f"The {words.digit(digits[cell])} in {words.cell(cell)} is too large for {room}."
        yield Slip("clash", words.at(1 << cell), text)
    equals: dict[int, int] = defaultdict(int)
    for rule, cells in layout.breaches(digits):
        filled = mask_of(cells)
        if len(cells) == 2 and isinstance(rule, Distinct | Differ):
            for cell in cells:
                equals[cell] |= filled
        elif rule.clue and filled & ~mask_of(too_large):
            what = listed([words.digit(digits[cell]) for cell in members(filled)])
            text = f"The {what} in {words.cells(filled)} cannot fit {rule.name(words.puzzle)}."
            yield Slip("clash", words.at(filled), text)
    reported = 0
    # The largest first, since it holds the pairs that it is made of.
    for cell in sorted(equals, key=lambda cell: (-equals[cell].bit_count(), cell)):
        if (cells := equals[cell]) & ~reported:
            reported |= cells
            text = f"The {words.digit(digits[cell])} clashes in {words.cells(cells)}."
            yield Slip("clash", words.at(cells), text)
