"""What the rules alone show to be wrong in a position. Nothing here knows the solution."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ..geometry import Cell
from .graph import mask_of, members
from .position import Position, board_of
from .scene import Scene, listed


@dataclass(frozen=True)
class Slip:
    kind: Literal["clash", "no-option", "no-place"]
    cells: tuple[Cell, ...]
    text: str


def slips(position: Position) -> Iterator[Slip]:
    """Digits that clash, then cells with no option, then houses with no place for a digit."""
    board = board_of(position)
    scene, layout, digits = Scene(position.puzzle, board, 0), board.graph.layout, board.digits
    clashes = []
    for cell, digit in enumerate(digits):
        if digit > layout.options[cell].bit_length():
            text = f"The {scene.digit(digit)} in {scene.cell(cell)} is too large for its block."
            yield Slip("clash", scene.at(1 << cell), text)
        rivals = mask_of(peer for peer in layout.peers[cell] if digit and digits[peer] == digit)
        if rivals:
            clashes.append((rivals | 1 << cell, digit))
    reported = 0
    # The largest first, since it holds the pairs that it is made of.
    for cells, digit in sorted(clashes, key=lambda clash: -clash[0].bit_count()):
        if cells & ~reported:
            reported |= cells
            text = f"The {scene.digit(digit)} clashes in {scene.cells(cells)}."
            yield Slip("clash", scene.at(cells), text)
    for cell in members(board.cells_by_count()[0]):
        yield Slip("no-option", scene.at(1 << cell), f"{scene.cell(cell)} has no option left.")
    for house in layout.houses:
        cells, held = mask_of(house), {digits[cell] for cell in house}
        wanted = (digit for digit in range(1, len(house) + 1) if digit not in held)
        if homeless := [scene.digit(d) for d in wanted if not board.places[d] & cells]:
            text = f"There is no place for {listed(homeless, 'or')} in {scene.house(cells)}."
            yield Slip("no-place", scene.at(cells), text)
