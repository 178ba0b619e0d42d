"""A cell keeps only the digits of some way to make its cage's or its run's target."""

from collections.abc import Iterator

from ...masks import digits_in, first
from ...phrases import capitalized
from ..board import Board
from ..deduction import Deduction
from ..wording import Account, Wording
from .sums import (
    Sum,
    argument,
    can_only_be,
    choices,
    having,
    name_of,
    needs_to_bar,
    needs_to_fill,
    open_sums,
    parts_of,
    sum_on,
    unmarked,
    ways_using,
    ways_with,
    written,
)


def last_cells(board: Board) -> Iterator[Deduction]:
    """The other cells are filled, and one digit alone completes the target."""
    for cage in open_sums(board):
        if cage.open_cells.bit_count() == 1 and cage.ways.bit_count() == 1:
            cell = first(cage.open_cells)
            digit = unmarked(board, cage.table)[1][cage.table.cells.index(cell)]
            if digit.bit_count() == 1:
                yield _last_cell(board, cage, cell, digit.bit_length())


def combinations(board: Board, least: int, most: float) -> Iterator[Deduction]:
    """An option that no way uses is false. The size is from `least` to `most`."""
    sized = [(_size(cage), cage) for cage in open_sums(board) if cage.surplus]
    for size, cage in sorted(sized, key=lambda each: each[0]):
        if least <= size <= most:
            yield _combinations(board, cage, size)


def crossings(board: Board, left: int) -> Iterator[Deduction]:
    """A cell of two runs holds a digit that both allow. That leaves it `left` options."""
    met: dict[int, tuple[Sum, int]] = {}
    for run in open_sums(board):
        for cell, allowed in zip(run.table.cells, unmarked(board, run.table)[1], strict=True):
            other, its = met.setdefault(cell, (run, allowed))
            both, options = allowed & its, board.options[cell]
            # Each run has to add something, or the other's combinations would do.
            is_news = options & ~both and both & options not in (allowed & options, its & options)
            if both.bit_count() == left and is_news and both & options:
                yield _crossing(board, (other, run), cell, both)


def cage_option_killers(board: Board) -> Iterator[Deduction]:
    """A cage must hold the digits that are in all of its ways, as a house holds all of its own.

    Where it may repeat a digit, the same goes for its part in one house.
    """
    graph = board.graph
    for cage in open_sums(board):
        for part in dict.fromkeys((cage.open_cells, *parts_of(board, cage).values())):
            for digit in graph.digits if part & part - 1 else ():
                places = part & board.places[digit]
                onlookers = places and graph.seen_by_all[places] & board.places[digit]
                if onlookers and not cage.ways & ~ways_with(cage, places, digit):
                    yield _option_killer(board, cage, digit, places)


def _size(cage: Sum) -> int:
    """Two cells are seen at a glance. More take a list of combinations, and time for each."""
    others, count = cage.open_cells.bit_count() - 1, len(cage.combinations())
    return min(count, 2) if others < 2 or count == 1 else others**2 * count


def _last_cell(board: Board, cage: Sum, cell: int, digit: int) -> Deduction:
    graph, table, (digits,) = board.graph, cage.table, cage.combinations()

    def tell(words: Wording) -> Account:
        name, symbol = words.cell(cell), words.digit(digit)
        if len(digits) == 1:
            text = f"{name} is the only cell of {name_of(words, cage)}, so it is {symbol}."
        else:
            text = (
                f"{name} is the last cell of {name_of(words, cage)}, and "
                f"{written(words, table, digits)} = {table.target}, so it is {symbol}."
            )
        nudge = f"Look at {name_of(words, cage)}, which lacks one digit."
        return Account(text, nudge, cage.cells, cage.cells, clues=cage.clues)

    needs, strikes = needs_to_fill(board, cage.filled), graph.rivals(cell, digit)
    placed = cell, digit
    return Deduction("combinations", "Last Cell", needs, strikes, tell, placed, filled=cage.filled)


def _combinations(board: Board, cage: Sum, size: int) -> Deduction:
    def tell(words: Wording) -> Account:
        name, now = name_of(words, cage), sum_on(words.board, cage.table)
        return Account(
            f"{capitalized(argument(words, cage.table, name))}. So {words.losses()}.",
            f"Look at the ways to make {name}.",
            cage.cells,
            cage.cells,
            clues=cage.clues,
            name="Only Combination" * (len(now.combinations()) == 1),
        )

    needs = needs_to_bar(board, cage, ways_using(board, cage.table, cage.surplus))
    return Deduction("combinations", "Combinations", needs, cage.surplus, tell, size=size)


def _crossing(board: Board, runs: tuple[Sum, Sum], cell: int, digits: int) -> Deduction:
    graph, (one, other) = board.graph, runs
    plain = [run.table.ways.combinations(unmarked(board, run.table)[0]) for run in runs]
    placed = (cell, digits.bit_length()) if digits.bit_count() == 1 else None

    def tell(words: Wording) -> Account:
        first_is, second_is = (
            f"{name_of(words, run)}{having(words, run)} is {choices(words, run.table, its)}"
            for run, its in zip(runs, plain, strict=True)
        )
        result = f"{words.cell(cell)} is {words.digits(digits)}" if placed else words.losses()
        return Account(
            f"{capitalized(first_is)}, and {second_is}. Where they cross, "
            f"only {words.digits(digits, 'or')} is open to both, so {result}.",
            f"Look at where {name_of(words, one)} crosses {name_of(words, other)}.",
            one.cells | other.cells,
            1 << cell,
            one.cells | other.cells,
            clues=one.clues + other.clues,
        )

    strikes = graph.rivals(*placed) if placed else graph.options(1 << cell, ~digits)
    filled, size = one.filled | other.filled, len(digits_in(digits))
    needs = needs_to_fill(board, filled)
    return Deduction("crossing", "Crossing", needs, strikes, tell, placed, size, filled=filled)


def _option_killer(board: Board, cage: Sum, digit: int, places: int) -> Deduction:
    graph, table = board.graph, cage.table
    without = table.ways.all & ~ways_with(cage, places, digit)

    def tell(words: Wording) -> Account:
        name = name_of(words, cage)
        reason = can_only_be(words, name, table, lambda ways: not ways & without)
        return Account(
            f"{capitalized(reason)}. So {words.cells(places, 'or')} is {words.digit(digit)}, and "
            f"{words.targets_see(places)}, so {words.losses()}.",
            f"Look for a digit that {name} cannot do without.",
            cage.cells,
            places,
            cage.cells,
            clues=cage.clues,
        )

    needs = needs_to_bar(board, cage, without)
    strikes = graph.options_of(graph.seen_by_all[places], digit)
    return Deduction("option-killer", "Needed Digit", needs, strikes, tell, size=places.bit_count())
