"""What follows from a house's known total: innies and outies, and parity."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from ...arithmetic import Table, apart_if
from ...clues import OPERATOR_SIGNS
from ...masks import digits_in, members
from ...phrases import capitalized, listed
from ..board import Board
from ..deduction import Deduction
from ..graph import PeerGraph
from ..wording import Account, Wording
from .sums import (
    Sum,
    argument,
    name_of,
    needs_to_bar,
    needs_to_fill,
    sum_on,
    sums_of,
    unused_by,
    ways_by_digits,
    ways_using,
    ways_with,
)

TOTALS = {"+": sum, "*": prod}
VERBS = {"+": ("adds up", "add up"), "*": ("multiplies", "multiply")}
# The product of more lines is too long a number to work with.
MOST_HOUSES = {"+": 8, "*": 2}
MOST_BOXES = 4


class Remainder(NamedTuple):
    """The cells of some houses that their cages leave, or that their cages add."""

    cells: int
    op: str
    houses: tuple[int, ...]
    houses_total: int
    cages: tuple[int, ...]
    """By their places among the sums."""
    cages_total: int
    is_inside: bool

    def total_without(self, digits: Sequence[int]) -> int:
        """Of the cells but those that hold these digits; 0 if that is impossible."""
        whole, part = (self.houses_total, self.cages_total)[:: 1 if self.is_inside else -1]
        part = TOTALS[self.op]((part, *digits))
        if self.op == "+":
            return max(0, whole - part)
        return 0 if not part or whole % part else whole // part


def innies_outies(board: Board, least: int, most: int) -> Iterator[Deduction]:
    """Houses have a known total. Take away the cages inside them, and the cells left over have a
    known total too; so do those that stick out of the cages that cover them. They act as a cage,
    with from `least` to `most` open cells.
    """
    graph, sums, open_cells = board.graph, sums_of(board), board.open_cells
    found = [
        (count * (1 + len(remainder.houses) // 2), remainder)
        for op in TOTALS
        if op in graph.kind.operators
        for remainder in _remainders(graph, op, tuple([_total(cage, op) for cage in sums]))
        if least <= (count := (remainder.cells & open_cells).bit_count()) <= most
    ]
    for size, remainder in sorted(found, key=lambda each: each[0]):
        filled = [board.digits[cell] for cell in members(remainder.cells & ~open_cells)]
        if target := remainder.total_without(filled):
            cage = sum_on(board, _table(graph, remainder.cells & open_cells, target, remainder.op))
            if cage.surplus and cage.ways:
                yield _innies(board, remainder, cage, size)


def parities(board: Board) -> Iterator[Deduction]:
    """A house's total is known to be odd or even. If that is known of the cells of all its cages
    but one, it is known of that one's too.
    """
    sums = sums_of(board)
    for house in board.graph.houses:
        cages = [cage for cage in sums if cage.cells & house]
        by_parity = [_by_parity(cage, house) for cage in cages]
        unsettled = [place for place, ways in enumerate(by_parity) if all(ways)]
        if len(unsettled) == 1 and all(map(any, by_parity)):
            last = cages.pop(unsettled[0])
            ways = by_parity.pop(unsettled[0])
            odd = [cage for cage, (_, is_odd) in zip(cages, by_parity, strict=True) if is_odd]
            parity = (sum(board.graph.digits) - len(odd)) % 2
            if strikes := unused_by(board, last, ways[parity]):
                yield _parity(board, house, last, parity, cages, odd, strikes)


def _total(cage: Sum, op: str) -> int:
    """The sum or product that it has in every way that fits; 0 if they differ."""
    if cage.table.op in (op, "="):
        return cage.table.target
    totals = {*map(TOTALS[op], cage.combinations())}
    return totals.pop() if len(totals) == 1 else 0


@lru_cache(maxsize=16)
def _remainders(graph: PeerGraph, op: str, totals: tuple[int, ...]) -> list[Remainder]:
    total, found = TOTALS[op], dict[int, Remainder]()
    for houses, region, inside, partly in _regions(graph):
        if len(houses) <= MOST_HOUSES[op]:
            whole = total(graph.digits * len(houses))
            known = tuple(cage for cage in inside if totals[cage])
            choices = (
                [known, inside + partly] if all(totals[c] for c in inside + partly) else [known]
            )
            for cages in choices:
                cells = region ^ sum(graph.table_cells[cage] for cage in cages)
                if cells and cages and cells not in found:
                    part = total([totals[cage] for cage in cages])
                    found[cells] = Remainder(cells, op, houses, whole, cages, part, cages is known)
    return list(found.values())


@lru_cache(maxsize=8)
def _regions(
    graph: PeerGraph,
) -> list[tuple[tuple[int, ...], int, tuple[int, ...], tuple[int, ...]]]:
    """Neighbouring lines or boxes, the fewest first: with their cells, the cages inside them, and
    the cages partly inside.
    """
    side = len(graph.rows)
    choices = [*_joined_boxes(graph.blocks, side)] + [
        lines[start:end]
        for lines in (graph.rows, graph.columns)
        for start in range(side)
        for end in range(start + 1, side + 1)
    ]
    regions = []
    for houses in sorted(choices, key=len):
        region = sum(houses)
        met = [(cage, cells) for cage, cells in enumerate(graph.table_cells) if cells & region]
        inside = tuple(cage for cage, cells in met if not cells & ~region)
        regions.append((houses, region, inside, tuple(c for c, cells in met if cells & ~region)))
    return regions


@lru_cache(maxsize=8)
def _joined_boxes(boxes: tuple[int, ...], side: int) -> list[tuple[int, ...]]:
    def touch(a: int, b: int) -> bool:
        steps = ((cell, cell + step) for cell in members(a) for step in (1, side))
        return any(b >> to & 1 and (to % side or to - cell > 1) for cell, to in steps)

    near = {a: [b for b in boxes if touch(a, b) or touch(b, a)] for a in boxes}
    found = dict.fromkeys((box,) for box in boxes)
    for _ in range(MOST_BOXES - 1):
        grown = [{*some, other} for some in found for box in some for other in near[box]]
        found |= dict.fromkeys(tuple(box for box in boxes if box in some) for some in grown)
    return list(found)


@lru_cache(maxsize=1024)
def _table(graph: PeerGraph, cells: int, target: int, op: str) -> Table:
    indices = tuple(members(cells))
    apart = apart_if(indices, lambda a, b: graph.sees[a] >> b & 1)
    return Table(indices, target, op, len(graph.digits), apart=apart)


def _innies(board: Board, remainder: Remainder, rest: Sum, size: int) -> Deduction:
    graph, table, total = board.graph, rest.table, TOTALS[remainder.op]
    cages = [sums_of(board)[place] for place in remainder.cages]
    filled = remainder.cells & ~rest.cells
    known = [(cell, board.digits[cell]) for cell in members(filled)]
    placed = (table.cells[0], table.target) if len(table.cells) == 1 else None
    worked_out = [cage for cage in cages if cage.table.op not in (remainder.op, "=")]

    def tell(words: Wording) -> Account:
        text = _totals_compared(words, remainder, cages, worked_out)
        if filled:
            held = listed([f"{words.cell(cell)} is {words.digit(digit)}" for cell, digit in known])
            left = f"{remainder.total_without(())} for {words.cells(remainder.cells)}"
            text += f". That leaves {left}, and {held}"
        if placed:
            text += f", so {words.cell(placed[0])} is {words.digit(placed[1])}."
        else:
            reason = capitalized(argument(words, table, "they"))
            text += f", so {words.cells(rest.cells)} {VERBS[remainder.op][1]} to {table.target}. "
            text += f"{reason}. So {words.losses()}."
        nudge = f"Set the total of {words.houses(remainder.houses)} against those of the cages."
        region, clues = sum(remainder.houses), tuple(c for cage in cages for c in cage.clues)
        return Account(text, nudge, region, rest.cells, region | filled, clues=clues)

    strikes = graph.rivals(*placed) if placed else rest.surplus
    needs = needs_to_bar(board, rest, ways_using(board, table, rest.surplus))
    needs |= needs_to_fill(board, filled)
    for cage in worked_out:
        its, making = _total(cage, remainder.op), cage.table.ways.making
        needs |= needs_to_bar(
            board, cage, sum(making[each] for each in making if total(each) != its)
        )
    name = ("Innie" if remainder.is_inside else "Outie") + "s" * (not placed)
    return Deduction("innies-outies", name, needs, strikes, tell, placed, size, filled=filled)


def _totals_compared(
    words: Wording, remainder: Remainder, cages: Sequence[Sum], worked_out: Sequence[Sum]
) -> str:
    """As in "Row 1 adds up to 45, and the cages inside it to 17+21 = 38"."""
    op, are_houses, are_cages = remainder.op, len(remainder.houses) > 1, len(cages) > 1
    sentences = [
        f"{capitalized(name_of(words, cage))} {VERBS[op][0]} to {_total(cage, op)} "
        "in every way that is left."
        for cage in worked_out
    ]
    where = "inside" if remainder.is_inside else "covering"
    terms = OPERATOR_SIGNS[op].join(str(_total(cage, op)) for cage in cages) + " = "
    sentences.append(
        f"{capitalized(words.houses(remainder.houses))} {VERBS[op][are_houses]} to "
        f"{remainder.houses_total}, and the cage{'s' * are_cages} {where} "
        f"{'them' if are_houses else 'it'} to {terms * are_cages}{remainder.cages_total}"
    )
    return " ".join(sentences)


def _by_parity(cage: Sum, house: int) -> list[int]:
    """Its ways that fit and add an even amount to the house, and those that add an odd one."""
    ways = [0, 0]
    for digits, some in ways_by_digits(cage, house).items():
        ways[sum(digits_in(digits)) % 2] |= some
    return ways


def _ways_of_parity(board: Board, cage: Sum, house: int, parity: int) -> int:
    """Whether or not they fit."""
    odd = 0
    for digit in board.graph.digits[::2]:
        odd ^= ways_with(cage, house, digit)
    return odd if parity else cage.table.ways.all & ~odd


def _parity(
    board: Board,
    house: int,
    last: Sum,
    parity: int,
    others: list[Sum],
    odd: list[Sum],
    strikes: int,
) -> Deduction:
    def tell(words: Wording) -> Account:
        where, count = words.house(house), len(board.graph.digits[::2])
        name, parities = name_of(words, last), ("even", "odd")
        odd_ones = listed([name_of(words, cage) for cage in odd] or ["no cage"])
        part = last.cells & house
        verb = "add up to" if part & part - 1 else "is"
        return Account(
            f"{capitalized(where)} has {count} odd digits, so its total is {parities[count % 2]}. "
            f"Leaving {name} aside, {'only ' * bool(odd)}{odd_ones} add{'s' * (len(odd) < 2)} an "
            f"odd amount to it. So {words.cells(part)} {verb} an {parities[parity]} number. In "
            f"the ways to make that cage that agree, {words.losses()}.",
            f"Look at which cages of {where} are odd and which even.",
            house,
            last.cells,
            house,
            clues=tuple(clue for cage in (last, *others) for clue in cage.clues),
        )

    doomed = ways_using(board, last.table, strikes) & _ways_of_parity(board, last, house, parity)
    needs = needs_to_bar(board, last, doomed)
    for cage in others:
        needs |= needs_to_bar(board, cage, _ways_of_parity(board, cage, house, cage not in odd))
    return Deduction("parity", "Parity", needs, strikes, tell)
