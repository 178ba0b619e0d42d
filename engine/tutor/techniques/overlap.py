"""A combination is out if it would leave another cell, cage or group with nothing."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from ...masks import digits_in, mask_of, members
from ...phrases import capitalized, listed
from ..board import Board
from ..deduction import Deduction
from ..wording import Account, Wording
from .sums import (
    Sum,
    choices,
    having,
    name_of,
    needs_to_bar,
    needs_to_fill,
    open_sums,
    parts_of,
    unmarked,
    unused_by,
    ways_by_digits,
    ways_using,
    ways_with,
)

# A victim outside the cage is this much harder to see than a cell of the cage itself.
OUTSIDE_SIZE = 4


class Victim(NamedTuple):
    """Something outside a cage that some of its ways would leave with nothing."""

    cells: int
    ways: int
    needs: Callable[[], int]
    reason: Callable[[Wording], str]
    cage: Sum | None = None


def starved_cells(board: Board) -> Iterator[Deduction]:
    """The victim is a cell of the cage or run itself, which has no digit of the combination."""
    for cage in open_sums(board):
        if cage.surplus and cage.open_cells.bit_count() > 2:
            plain, placed = unmarked(board, cage.table)[0], cage.placed()
            unused = unused_by(board, cage, plain)
            for cell in members(cage.open_cells):
                options = digits_in(board.options[cell])
                out = sum(
                    ways
                    for digits, ways in cage.table.ways.making.items()
                    if ways & plain and all(digits.count(d) <= placed.count(d) for d in options)
                )
                if out and (lost := unused_by(board, cage, plain & ~out) & ~unused):
                    yield _starved(board, cage, cell, out, plain & ~out, lost)


def overlaps(board: Board) -> Iterator[Deduction]:
    """The victim shares a house with the cage: the house itself, a cell, a pair or another cage.

    Each victim rules out some ways, and an option goes once all the ways that use it are out.
    """
    sums, found = open_sums(board), []
    for cage in sums:
        victims = [
            victim
            for house, part in parts_of(board, cage).items()
            for victim in _victims(board, cage, house, part, sums)
            if victim.ways & cage.ways
        ]
        if victims := _fewest(board, cage, victims):
            found.append((cage, victims))
    for cage, victims in sorted(found, key=lambda each: len(each[1])):
        yield _overlap(board, cage, victims)


def _starved(board: Board, cage: Sum, cell: int, out: int, kept: int, strikes: int) -> Deduction:
    table, options = cage.table, board.options[cell]

    def tell(words: Wording) -> Account:
        name = name_of(words, cage)
        cannot, can = (choices(words, table, table.ways.combinations(w)) for w in (out, kept))
        return Account(
            f"{words.cell(cell)} is {words.digits(options, 'or')}, so {name}{having(words, cage)} "
            f"cannot be {cannot}: nothing would be left for that cell. It is {can}, so "
            f"{words.losses()}.",
            f"Look at which combinations of {name} have a digit for each of its cells.",
            cage.cells,
            1 << cell,
            cage.cells,
            clues=cage.clues,
        )

    needs = board.graph.options(1 << cell, ~options) | needs_to_fill(board, cage.filled)
    return Deduction("cage-overlap", "Starved Cell", needs, strikes, tell, filled=cage.filled)


def _victims(board: Board, cage: Sum, house: int, part: int, sums: list[Sum]) -> Iterator[Victim]:
    graph, options = board.graph, board.options
    rest = house & board.open_cells & ~part
    for digit in graph.digits:
        if board.places[digit] & part and not board.places[digit] & rest:
            yield _house_victim(board, cage, house, part, digit)
    taken = ways_by_digits(cage, part)

    def blocking(needed: list[int]) -> list[int]:
        """Those sets of digits in the part that take one from each of the victim's choices."""
        return [digits for digits in taken if all(digits & choice for choice in needed)]

    if part & part - 1:
        few = [cell for cell in members(rest) if options[cell].bit_count() <= 3]
        for group in (*combinations(few, 1), *combinations(few, 2)):
            digits = options[group[0]] | options[group[-1]]
            if len(group) == 1 or digits.bit_count() == 3:
                needed = [mask_of(some) for some in combinations(members(digits), len(group))]
                if out := blocking(needed):
                    yield _group_victim(board, mask_of(group), digits, part, out, taken)
    for other in sums:
        if (theirs := other.open_cells & rest) and theirs & theirs - 1:
            needed = list(ways_by_digits(other, theirs))
            if out := blocking(needed):
                yield _cage_victim(board, other, theirs, needed, part, out, taken)


def _house_victim(board: Board, cage: Sum, house: int, part: int, digit: int) -> Victim:
    def reason(words: Wording) -> str:
        return (
            f"must hold the {words.digit(digit)} of {words.house(house)}, which has no other "
            f"place, in {words.cells(part, 'or')}"
        )

    ways = cage.ways & ~ways_with(cage, part, digit)
    return Victim(house, ways, lambda: board.graph.options_of(house & ~part, digit), reason)


def _group_victim(
    board: Board, cells: int, digits: int, part: int, out: list[int], taken: dict[int, int]
) -> Victim:
    def reason(words: Wording) -> str:
        left = "nothing" if cells.bit_count() == 1 else "too little"
        return (
            f"{_cannot_have(words, part, out)}, which would leave {left} for "
            f"{words.cells(cells)} ({words.digits(digits, 'or')})"
        )

    ways = sum(taken[each] for each in out)
    return Victim(cells, ways, lambda: board.graph.options(cells, ~digits), reason)


def _cage_victim(
    board: Board,
    other: Sum,
    theirs: int,
    needed: list[int],
    part: int,
    out: list[int],
    taken: dict[int, int],
) -> Victim:
    def reason(words: Wording) -> str:
        return (
            f"{_cannot_have(words, part, out)}, which would leave nothing for "
            f"{name_of(words, other)} ({_sets(words, needed)} in {words.cells(theirs)})"
        )

    def needs() -> int:
        unlisted = other.table.ways.all
        for digits in needed:
            making = other.table.ways.all
            for digit in digits_in(digits):
                making &= ways_with(other, theirs, digit)
            unlisted &= ~making
        return needs_to_bar(board, other, unlisted)

    return Victim(theirs, sum(taken[each] for each in out), needs, reason, other)


def _cannot_have(words: Wording, part: int, sets: list[int]) -> str:
    return f"cannot have {_sets(words, sets)} in {words.cells(part)}"


def _sets(words: Wording, sets: list[int]) -> str:
    """As in "1/3 or 2/4"."""
    spelled = sorted(map(digits_in, sets))
    return listed(["/".join(map(words.digit, digits)) for digits in spelled], "or")


def _fewest(board: Board, cage: Sum, victims: list[Victim]) -> list[Victim]:
    """Some that together cost the cage an option, and of which none can be spared."""

    def cost_an_option(some: list[Victim]) -> bool:
        left = _left(cage, some)
        return bool(left and unused_by(board, cage, left) & ~cage.surplus)

    if not victims or not cost_an_option(victims):
        return []
    for victim in victims:
        if cost_an_option([victim]):
            return [victim]
    for victim in victims[::-1]:
        if cost_an_option(fewer := [each for each in victims if each is not victim]):
            victims = fewer
    return victims


def _left(cage: Sum, victims: list[Victim]) -> int:
    ways = cage.ways
    for victim in victims:
        ways &= ~victim.ways
    return ways


def _overlap(board: Board, cage: Sum, victims: list[Victim]) -> Deduction:
    left, cells = _left(cage, victims), 0
    strikes = unused_by(board, cage, left) & ~cage.surplus
    needs = needs_to_bar(board, cage, ways_using(board, cage.table, strikes))
    for victim in victims:
        needs, cells = needs | victim.needs(), cells | victim.cells

    def tell(words: Wording) -> Account:
        name = name_of(words, cage)
        reasons = ". It ".join(victim.reason(words) for victim in victims)
        others = (clue for victim in victims if victim.cage for clue in victim.cage.clues)
        return Account(
            f"{capitalized(name)} {reasons}. So {words.losses()}.",
            f"Look at what each way to make {name} would leave for the cells around it.",
            cage.cells,
            cage.cells,
            cells,
            clues=tuple(dict.fromkeys((*cage.clues, *others))),
        )

    return Deduction(
        "cage-overlap", "Cage Overlap", needs, strikes, tell, size=OUTSIDE_SIZE * len(victims)
    )
