"""One idea under several names: when a digit must lie somewhere in a set of cells, a cell that
sees all its places there cannot hold it. The set is a house or a group.
"""

from collections.abc import Iterator

from ..layout import digits_in
from .board import Board
from .deduction import Deduction
from .graph import bit_of, mask_of
from .groups import groups_of, needs_for_digit, open_digits
from .scene import Account, Scene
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

    def tell(scene: Scene) -> Account:
        where = scene.house(house)
        return Account(
            f"The {scene.digit(digit)} of {where} must be in {scene.cells(places, 'or')}, and "
            f"{scene.targets_see(places)}, so {scene.losses()}.",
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


def _naked_subset(board: Board, house: int, cells: int, digits: int) -> Deduction:
    graph, size = board.graph, cells.bit_count()

    def tell(scene: Scene) -> Account:
        where = scene.house(house)
        return Account(
            f"{scene.cells(cells)} have only {scene.digits(digits)} between them. They use those "
            f"digits up in {scene.own_house(house, 'their')}, so {scene.losses()}.",
            f"Look in {where} for {size} cells that have only {size} options between them.",
            house,
            cells,
        )

    needs, strikes = graph.options(cells, ~digits), graph.options(house & ~cells, digits)
    return Deduction("naked-subset", f"Naked {SUBSET_NAMES[size]}", needs, strikes, tell, size=size)


def _hidden_subset(board: Board, house: int, cells: int, digits: int) -> Deduction:
    graph, size = board.graph, cells.bit_count()

    def tell(scene: Scene) -> Account:
        where = scene.house(house)
        return Account(
            f"In {where}, the digits {scene.digits(digits)} can go only in {scene.cells(cells)}. "
            f"They fill those cells, so {scene.losses()}.",
            f"Look in {where} for {size} digits that have only {size} places between them.",
            house,
            cells,
        )

    name = f"Hidden {SUBSET_NAMES[size]}"
    needs, strikes = graph.options(house & ~cells, digits), graph.options(cells, ~digits)
    return Deduction("hidden-subset", name, needs, strikes, tell, size=size)


def _whole_group(board: Board, cells: int, digits: int) -> Deduction:
    graph, size = board.graph, cells.bit_count()

    def tell(scene: Scene) -> Account:
        return Account(
            f"{scene.group(cells, digits)}, so they use those digits up. "
            f"{scene.targets_see(cells)}, so {scene.losses()}.",
            *_group_nudge(scene, cells, "all"),
            cells,
        )

    needs, strikes = graph.options(cells, ~digits), graph.options(graph.seen_by_all[cells], digits)
    return Deduction("group", "Group", needs, strikes, tell, size=size)


def _partial_group(
    board: Board, cells: int, digits: int, digit: int, places: int, onlookers: int
) -> Deduction:
    def tell(scene: Scene) -> Account:
        return Account(
            f"{scene.group(cells, digits)}. The {scene.digit(digit)} must be in "
            f"{scene.cells(places, 'or')}, and {scene.targets_see(places)}, so {scene.losses()}.",
            *_group_nudge(scene, cells, "part"),
            cells,
        )

    needs = needs_for_digit(board, cells, digits, digit, places)
    strikes = board.graph.options(onlookers & ~cells, bit_of(digit))
    name = "Partly Connected Group"
    return Deduction("partial-group", name, needs, strikes, tell, size=cells.bit_count())


def _group_nudge(scene: Scene, cells: int, share: str) -> tuple[str, int]:
    block, size = scene.block_of(cells), cells.bit_count()
    return (
        f"Look in and around {scene.house(block)} for {size} cells that see each other and share "
        f"{size} options, and for a cell that sees {share} of that group.",
        block,
    )
