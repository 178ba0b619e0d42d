"""Groups: n cells that all see each other and have n options between them.

Its cells differ, so a group holds each of its options exactly once, just as a house does.
"""

from collections import defaultdict

from ...masks import first, mask_of, members
from ..board import Board

LARGEST_GROUP = 5


def groups_of(board: Board) -> dict[int, int]:
    """The digits of each group of 2 to 5 cells, by its cells, the smallest first.

    A group with a smaller one inside it says nothing that its parts do not, and is left out.
    """
    before, groups = board.known_groups
    if before == board.options:
        return groups
    # Only a group with a changed cell can have come or gone.
    changed = mask_of(cell for cell, mask in enumerate(board.options) if mask != before[cell])
    groups = {cells: digits for cells, digits in groups.items() if not cells & changed}
    usable = mask_of(
        cell for cell, mask in enumerate(board.options) if 2 <= mask.bit_count() <= LARGEST_GROUP
    )
    for cell in members(changed & usable):
        usable ^= 1 << cell
        _grow(board, 1 << cell, board.options[cell], usable & board.graph.sees[cell], groups)
    groups = _without_nested(groups)
    board.known_groups = board.options[:], groups
    return groups


def _without_nested(groups: dict[int, int]) -> dict[int, int]:
    kept: dict[int, int] = {}
    by_first_cell: dict[int, list[int]] = defaultdict(list)
    for cells in sorted(groups, key=lambda cells: (cells.bit_count(), cells)):
        if all(inner & ~cells for cell in members(cells) for inner in by_first_cell[cell]):
            kept[cells] = groups[cells]
            by_first_cell[first(cells)].append(cells)
    return kept


def _grow(board: Board, cells: int, digits: int, candidates: int, groups: dict[int, int]) -> None:
    """Add each group made of `cells` and some `candidates`, all of which see all of `cells`."""
    options, sees = board.options, board.graph.sees
    size = cells.bit_count() + 1
    while candidates:
        lowest = candidates & -candidates
        candidates ^= lowest
        cell = lowest.bit_length() - 1
        union = digits | options[cell]
        count = union.bit_count()
        if count == size:
            groups[cells | lowest] = union
        elif size < count <= LARGEST_GROUP:
            further = candidates & sees[cell]
            if further.bit_count() >= count - size:
                _grow(board, cells | lowest, union, further, groups)


def open_digits(board: Board, house: int) -> int:
    digits = 0
    for cell in board.graph.houses[house]:
        digits |= board.options[cell]
    return digits


def crossing_groups(board: Board) -> dict[int, int]:
    """The groups that lie in no one house."""
    house_around = board.graph.house_around
    return {cells: digits for cells, digits in groups_of(board).items() if not house_around(cells)}


def needs_for_digit(board: Board, cells: int, digits: int, digit: int, places: int) -> int:
    """What must be absent for `digit` to lie in `places`, given a house or a group."""
    graph = board.graph
    elsewhere = graph.options_of(cells & ~places, digit)
    return elsewhere if cells in graph.houses else elsewhere | graph.options(cells, ~digits)


def groups_and_houses(board: Board) -> dict[int, int]:
    """The digits yet to be placed in each house and each other group, the fewest first."""
    found = {house: open_digits(board, house) for house in board.graph.houses}
    found = {house: digits for house, digits in found.items() if digits}
    open_parts = {house & board.open_cells for house in found}
    found |= {
        cells: digits for cells, digits in groups_of(board).items() if cells not in open_parts
    }
    return dict(sorted(found.items(), key=lambda group: group[1].bit_count()))
