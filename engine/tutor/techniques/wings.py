"""Wings: small patterns in which one of two or three cells must hold a certain digit."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from ...masks import bit_of, digits_in, first, mask_of, members
from ..board import Board
from ..deduction import Deduction
from ..wording import Account, Wording
from .groups import groups_and_houses, needs_for_digit


def pivot_wings(board: Board, pivot_options: int) -> Iterator[Deduction]:
    """A pivot sees pincers with options xz and yz. If the pivot is x or y, a pincer is z.

    In an XY-Wing the pivot has just x and y. In an XYZ-Wing it may be z itself.
    """
    graph, options, two_options = board.graph, board.options, board.cells_by_count()[2]
    for pivot, digits in enumerate(options):
        if digits.bit_count() != pivot_options:
            continue
        pincers = [
            cell
            for cell in members(graph.sees[pivot] & two_options)
            if (options[cell] & digits).bit_count() == pivot_options - 1
        ]
        for one, other in combinations(pincers, 2):
            common, union = options[one] & options[other], options[one] | options[other]
            if common.bit_count() == 1 and union == digits | common:
                holders = 1 << one | 1 << other | (1 << pivot if digits & common else 0)
                if graph.seen_by_all[holders] & board.places[common.bit_length()]:
                    yield _pivot_wing(board, pivot, (one, other), holders, common.bit_length())


def w_wings(board: Board) -> Iterator[Deduction]:
    """Two cells with options xz see, between them, every place that x has in a house or group.
    They cannot both be x, so one of them is z.
    """
    graph, groups_at = board.graph, defaultdict[int, list[tuple[int, int]]](list)
    for group, digits in groups_and_houses(board).items():
        for cell in members(group & board.open_cells):
            groups_at[cell].append((group, digits))
    for one, other, bridge, digit in _w_wing_ends(board):
        near, far = (graph.sees[cell] & board.places[bridge] for cell in (one, other))
        groups = {group: digits for cell in members(near) for group, digits in groups_at[cell]}
        for group, digits in groups.items():
            places = group & board.places[bridge]
            # Were one cell to see them all, an easier rule would strike x from it.
            if places & ~near and places & ~far and not places & ~(near | far):
                yield _w_wing(board, (one, other), group, digits, bridge, digit)


def _w_wing_ends(board: Board) -> Iterator[tuple[int, int, int, int]]:
    """Two cells that do not see each other, then x and z, where a third that sees both has z."""
    sees, two_options = board.graph.sees, board.cells_by_count()[2]
    for one in members(two_options):
        low, high = digits_in(board.options[one])
        alike = two_options & board.places[low] & board.places[high] & ~sees[one]
        for other in members(alike >> one + 1 << one + 1):
            for bridge, digit in ((low, high), (high, low)):
                if sees[one] & sees[other] & board.places[digit]:
                    yield one, other, bridge, digit


def _pivot_wing(
    board: Board, pivot: int, pincers: tuple[int, int], holders: int, digit: int
) -> Deduction:
    graph, options = board.graph, {cell: board.options[cell] for cell in (pivot, *pincers)}
    (one, x), (other, y) = (
        (cell, (options[cell] ^ bit_of(digit)).bit_length()) for cell in pincers
    )
    is_plain = not holders >> pivot & 1

    def tell(words: Wording) -> Account:
        area, z = words.area_of(1 << pivot), words.digit(digit)
        claims = [(one, digit), (one, x), (pivot, x), (pivot, y), (other, y), (other, digit)]
        return Account(
            f"{words.cell(pivot)} is {words.digits(options[pivot], 'or')}. "
            f"If it is {words.digit(x)}, {words.cell(one)} is {z}; "
            f"if it is {words.digit(y)}, {words.cell(other)} is {z}. "
            f"So {words.cells(holders, 'or')} is {z}, and {words.targets_see(holders)}, "
            f"so {words.losses()}.",
            f"Look in {words.house(area)} for a cell that sees two cells with two options each, "
            "with three digits among the three.",
            area,
            1 << pivot,
            mask_of(pincers),
            words.chain([(1 << cell, held) for cell, held in claims]) if is_plain else (),
        )

    needs = sum(graph.options(1 << cell, ~digits) for cell, digits in options.items())
    strikes = graph.options_of(graph.seen_by_all[holders], digit)
    name = "XY-Wing" if is_plain else "XYZ-Wing"
    return Deduction("wing", name, needs, strikes, tell, size=options[pivot].bit_count())


def _w_wing(
    board: Board, pair: tuple[int, int], group: int, digits: int, bridge: int, digit: int
) -> Deduction:
    graph, ends, both = board.graph, mask_of(pair), bit_of(bridge) | bit_of(digit)
    places = group & board.places[bridge]
    near = places & graph.sees[pair[0]]
    one, other, far = 1 << pair[0], 1 << pair[1], places ^ near

    def tell(words: Wording) -> Account:
        x, area = words.digit(bridge), words.area_of(one)
        if group in graph.houses:
            where = f"The {x} of {words.house(group)}"
        else:
            where = f"{words.group(group, digits)}. Their {x}"
        claims = [(one, digit), (one, bridge), (near, bridge)]
        claims += [(far, bridge), (other, bridge), (other, digit)]
        return Account(
            f"{words.cells(ends)} can only be {words.digits(both, 'or')}. {where} must be in "
            f"{words.cells(near, 'or')}, seen by {words.cell(first(one))}, or in "
            f"{words.cells(far, 'or')}, seen by {words.cell(first(other))}. So they are not both "
            f"{x}, and one is {words.digit(digit)}. {words.targets_see(ends)}, "
            f"so {words.losses()}.",
            f"Look for two cells with the same two options, one of them in {words.house(area)}, "
            "that cannot both hold the same digit.",
            area,
            ends,
            places if group in graph.houses else group,
            words.chain(claims),
        )

    needs = graph.options(ends, ~both) | needs_for_digit(board, group, digits, bridge, places)
    strikes = graph.options_of(graph.seen_by_all[ends], digit)
    return Deduction("wing", "W-Wing", needs, strikes, tell, size=places.bit_count() + 2)
