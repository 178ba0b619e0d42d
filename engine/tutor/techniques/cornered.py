"""One idea under several names: when a digit must lie somewhere in a set of cells, a cell that
sees all its places there cannot hold it. The set is a house or a group.
"""

from collections.abc import Iterator

from ...masks import bit_of, digits_in, mask_of
from ...phrases import counted
from ..board import Board
from ..deduction import Deduction
from ..wording import Account, Wording
from .groups import groups_of, needs_for_digit, open_digits
from .subsets import tight_subsets

SUBSET_NAMES = {2: "Pair", 3: "Triple", 4: "Quad"}


def option_killers(board: Board) -> Iterator[Deduction]:
    """The set is a house. The fewer places a digit has there, the easier it is to spot."""
    found = [
        (house, digit, places)
        for house in board.graph.houses
        if house & board.open_cells
        for digit, places in _cornered(board, house, open_digits(board, house))
    ]
    for house, digit, places in sorted(found, key=lambda each: each[2].bit_count()):
        yield _option_killer(board, house, digit, places)


def distances(board: Board) -> Iterator[Deduction]:
    """The same, where a digit also keeps its like away from cells that it does not see."""
    graph = board.graph
    found = [
        (house, digit, places)
        for house in graph.houses
        for digit in digits_in(open_digits(board, house))
        if graph.seen_by_all_for[digit][places := house & board.places[digit]] & board.places[digit]
    ]
    for house, digit, places in sorted(found, key=lambda each: each[2].bit_count()):
        yield _distance(board, house, digit, places)


def naked_subsets(board: Board, size: int) -> Iterator[Deduction]:
    """The set is a group within a house, and the rest of the house sees all of it."""
    for house, indices in board.graph.houses.items():
        if (house & board.open_cells).bit_count() > size:
            options = tuple([board.options[cell] for cell in indices])
            for chosen, digits in tight_subsets(options, size):
                cells = mask_of(indices[index] for index in chosen)
                if board.graph.options(house & ~cells, digits) & board.alive:
                    yield _naked_subset(board, house, cells, digits)


def hidden_subsets(board: Board, size: int) -> Iterator[Deduction]:
    """The converse: n digits with n places in a house fill them, and leave no room for others."""
    for house in board.graph.houses:
        if (house & board.open_cells).bit_count() > size:
            places = tuple([house & places for places in board.places[1:]])
            for chosen, cells in tight_subsets(places, size):
                digits = mask_of(chosen)
                if board.graph.options(cells, ~digits) & board.alive:
                    yield _hidden_subset(board, house, cells, digits)


def whole_groups(board: Board) -> Iterator[Deduction]:
    """The set is any group, and the cell that loses its options sees all of it."""
    graph = board.graph
    for cells, digits in groups_of(board).items():
        if graph.options(graph.seen_by_all[cells], digits) & board.alive:
            yield _whole_group(board, cells, digits)


def partial_groups(board: Board) -> Iterator[Deduction]:
    """The set is any group, and the cell sees just the part of it where one digit can go."""
    for cells, digits in groups_of(board).items():
        for digit, places in _cornered(board, cells, digits):
            onlookers = board.graph.seen_by_all[places] & ~board.graph.seen_by_all[cells]
            if onlookers & board.places[digit]:
                yield _partial_group(board, cells, digits, digit, places, onlookers)


def _cornered(board: Board, cells: int, digits: int) -> Iterator[tuple[int, int]]:
    """Each digit, with its places in `cells`, for which another of its places sees them all."""
    seen_by_all = board.graph.seen_by_all
    for digit in digits_in(digits):
        everywhere = board.places[digit]
        if seen_by_all[everywhere & cells] & everywhere:
            yield digit, everywhere & cells


def _option_killer(board: Board, house: int, digit: int, places: int) -> Deduction:
    graph = board.graph
    strikes = graph.options_of(graph.seen_by_all[places] & ~house, digit)

    def tell(words: Wording) -> Account:
        where = words.house(house)
        return Account(
            f"The {words.digit(digit)} of {where} must be in {words.cells(places, 'or')}, and "
            f"{words.targets_see(places)}, so {words.losses()}.",
            f"Look in {where} for a digit whose places are all seen from a cell outside.",
            house,
            places,
            house,
        )

    name = "Option Killer"
    if graph.house_around(places | graph.cells_with(strikes & board.alive, digit)):
        name = "Pointing" if house in graph.blocks else "Claiming"
    needs = graph.options_of(house & ~places, digit)
    return Deduction("option-killer", name, needs, strikes, tell, size=places.bit_count())


def _distance(board: Board, house: int, digit: int, places: int) -> Deduction:
    graph = board.graph

    def tell(words: Wording) -> Account:
        where, symbol = words.house(house), words.digit(digit)
        return Account(
            f"The {symbol} of {where} must be in {words.cells(places, 'or')}. Wherever it goes, "
            f"it is within {counted(digit, 'cell')} of {words.cells(words.targets)} along a line, "
            f"so {words.losses()}.",
            f"Look in {where} for a digit whose places are all close to a cell outside.",
            house,
            places,
            house,
        )

    needs = graph.options_of(house & ~places, digit)
    strikes = graph.options_of(graph.seen_by_all_for[digit][places] & ~house, digit)
    return Deduction("distance", "Distance", needs, strikes, tell, size=places.bit_count())


def _naked_subset(board: Board, house: int, cells: int, digits: int) -> Deduction:
    graph, size = board.graph, cells.bit_count()

    def tell(words: Wording) -> Account:
        where = words.house(house)
        return Account(
            f"{words.cells(cells)} have only {words.digits(digits)} between them. They use those "
            f"digits up in {words.own_house(house, 'their')}, so {words.losses()}.",
            f"Look in {where} for {size} cells that have only {size} options between them.",
            house,
            cells,
        )

    needs, strikes = graph.options(cells, ~digits), graph.options(house & ~cells, digits)
    return Deduction("naked-subset", f"Naked {SUBSET_NAMES[size]}", needs, strikes, tell, size=size)


def _hidden_subset(board: Board, house: int, cells: int, digits: int) -> Deduction:
    graph, size = board.graph, cells.bit_count()

    def tell(words: Wording) -> Account:
        where = words.house(house)
        return Account(
            f"In {where}, the digits {words.digits(digits)} can go only in {words.cells(cells)}. "
            f"They fill those cells, so {words.losses()}.",
            f"Look in {where} for {size} digits that have only {size} places between them.",
            house,
            cells,
        )

    name = f"Hidden {SUBSET_NAMES[size]}"
    needs, strikes = graph.options(house & ~cells, digits), graph.options(cells, ~digits)
    return Deduction("hidden-subset", name, needs, strikes, tell, size=size)


def _whole_group(board: Board, cells: int, digits: int) -> Deduction:
    graph, size = board.graph, cells.bit_count()

    def tell(words: Wording) -> Account:
        return Account(
            f"{words.group(cells, digits)}, so they use those digits up. "
            f"{words.targets_see(cells)}, so {words.losses()}.",
            *_group_nudge(words, cells, "all"),
            cells,
        )

    needs, strikes = graph.options(cells, ~digits), graph.options(graph.seen_by_all[cells], digits)
    return Deduction("group", "Group", needs, strikes, tell, size=size)


def _partial_group(
    board: Board, cells: int, digits: int, digit: int, places: int, onlookers: int
) -> Deduction:
    def tell(words: Wording) -> Account:
        return Account(
            f"{words.group(cells, digits)}. The {words.digit(digit)} must be in "
            f"{words.cells(places, 'or')}, and {words.targets_see(places)}, so {words.losses()}.",
            *_group_nudge(words, cells, "part"),
            cells,
        )

    needs = needs_for_digit(board, cells, digits, digit, places)
    strikes = board.graph.options(onlookers & ~cells, bit_of(digit))
    name = "Partly Connected Group"
    return Deduction("partial-group", name, needs, strikes, tell, size=cells.bit_count())


def _group_nudge(words: Wording, cells: int, share: str) -> tuple[str, int]:
    area, size = words.area_of(cells), cells.bit_count()
    return (
        f"Look in and around {words.house(area)} for {size} cells that see each other and share "
        f"{size} options, and for a cell that sees {share} of that group.",
        area,
    )
