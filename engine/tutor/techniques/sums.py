"""Cages and runs as they stand on a board, and the words for their arithmetic.

A *sum* here is any cells with a target, whatever its operator. A filled cell counts as having its
digit for its one option.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...arithmetic import RESULTS, Combination, Table, Ways, meanings
from ...clues import OPERATOR_SIGNS, Clue
from ...masks import bit_of, digits_in, members
from ...phrases import listed
from ..board import Board
from ..wording import Wording

# More than these make a sentence that nobody checks.
MOST_LISTED = 8


class Sum(NamedTuple):
    table: Table
    cells: int
    open_cells: int
    options: tuple[int, ...]
    """For each cell of the table."""
    ways: int
    """Those that fit the options."""
    surplus: int
    """The options that none of those ways uses."""

    @property
    def clues(self) -> tuple[Clue, ...]:
        return (self.table.clue,) if self.table.clue else ()

    @property
    def filled(self) -> int:
        return self.cells & ~self.open_cells

    def placed(self) -> list[int]:
        """The digits in its filled cells."""
        by_cell = zip(self.table.cells, self.options, strict=True)
        return [options.bit_length() for cell, options in by_cell if self.filled >> cell & 1]

    def combinations(self) -> list[Combination]:
        return _combinations(self.table.ways, self.options)


def sums_of(board: Board) -> Sequence[Sum]:
    """One for each of the graph's tables. Only those with a changed cell are worked out again."""
    before, sums = board.known_sums
    if before != board.alive:
        graph, changed = board.graph, 0
        for digit in graph.digits:
            changed |= graph.cells_with(before ^ board.alive, digit)
        sums = [sum_on(board, each.table) if each.cells & changed else each for each in sums] or [
            sum_on(board, table) for table in graph.tables
        ]
        board.known_sums = board.alive, sums
    return sums


def open_sums(board: Board) -> list[Sum]:
    return [each for each in sums_of(board) if each.open_cells and each.ways]


def sum_on(board: Board, table: Table) -> Sum:
    digits, cells = board.digits, table.mask
    options = tuple([board.options[c] or 1 << digits[c] >> 1 for c in table.cells])
    ways, usable = _fit(table.ways, options)
    surplus = _struck(board, table, options, usable) if usable != options else 0
    return Sum(table, cells, cells & board.open_cells, options, ways, surplus)


@lru_cache(maxsize=2048)
def _fit(ways: Ways, options: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
    fitting = ways.fitting(options)
    return fitting, ways.used_by(fitting, options)


@lru_cache(maxsize=2048)
def _combinations(ways: Ways, options: tuple[int, ...]) -> list[Combination]:
    return ways.combinations(_fit(ways, options)[0])


def unmarked(board: Board, table: Table) -> tuple[int, tuple[int, ...]]:
    """The ways, and each cell's digits, for a player who sees only the digits filled in."""
    every = board.graph.all_digits
    return _fit(table.ways, tuple([1 << board.digits[c] >> 1 or every for c in table.cells]))


def unused_by(board: Board, cage: Sum, ways: int) -> int:
    """The options of its cells that none of these ways uses."""
    return _struck(board, cage.table, cage.options, cage.table.ways.used_by(ways, cage.options))


def _struck(board: Board, table: Table, options: Sequence[int], usable: Sequence[int]) -> int:
    struck = 0
    for cell, had, kept in zip(table.cells, options, usable, strict=True):
        if had != kept:
            struck |= board.graph.options(1 << cell, had & ~kept)
    return struck & board.alive


def ways_using(board: Board, table: Table, options: int) -> int:
    """Those that use any of these options, whether or not they fit."""
    ways = 0
    for cell, digit in board.graph.each_option(options):
        if cell in table.cells:
            ways |= table.ways.holding[table.cells.index(cell)][digit]
    return ways


def ways_with(cage: Sum, cells: int, digit: int) -> int:
    """Those that put the digit in one of these cells, whether or not they fit."""
    ways = 0
    for cell, by_digit in zip(cage.table.cells, cage.table.ways.holding, strict=True):
        if cells >> cell & 1:
            ways |= by_digit[digit]
    return ways


def ways_by_digits(cage: Sum, cells: int) -> dict[int, int]:
    """Its ways that fit, by the set of digits that they put in these cells."""
    places = tuple(place for place, cell in enumerate(cage.table.cells) if cells >> cell & 1)
    return _ways_by_digits(cage.table.ways, cage.options, places)


@lru_cache(maxsize=2048)
def _ways_by_digits(
    ways: Ways, options: tuple[int, ...], places: tuple[int, ...]
) -> dict[int, int]:
    sorts = {0: _fit(ways, options)[0]}
    for place in places:
        finer: dict[int, int] = {}
        for digit in digits_in(options[place]):
            for digits, some in sorts.items():
                if both := some & ways.holding[place][digit]:
                    key = digits | bit_of(digit)
                    finer[key] = finer.get(key, 0) | both
        sorts = finer
    return sorts


def parts_of(board: Board, cage: Sum) -> dict[int, int]:
    """Each house that its open cells lie in, with those that do."""
    houses = (house for cell in members(cage.open_cells) for house in board.graph.houses_of[cell])
    return {house: house & cage.open_cells for house in houses}


def needs_to_bar(board: Board, cage: Sum, ways: int) -> int:
    """Absent options that rule out those of these ways that do not fit.

    Options that were gone from the start come first, since no step has to be shown for them.
    """
    graph, table, needs, recent = board.graph, cage.table, 0, []
    ways &= ~cage.ways
    for cell, by_digit, options in zip(table.cells, table.ways.holding, cage.options, strict=True):
        for digit in digits_in(graph.all_digits & ~options):
            if by_digit[digit] & ways:
                option = graph.options_of(1 << cell, digit)
                if option & board.at_start:
                    recent.append((option, by_digit[digit]))
                else:
                    needs, ways = needs | option, ways & ~by_digit[digit]
    while ways:
        option, barred = max(recent, key=lambda each: (each[1] & ways).bit_count())
        needs, ways = needs | option, ways & ~barred
    return needs


def needs_to_fill(board: Board, cells: int) -> int:
    """What must be absent for these filled cells to hold what they do."""
    return sum(board.graph.options(1 << c, ~bit_of(board.digits[c])) for c in members(cells))


def name_of(words: Wording, cage: Sum) -> str:
    return cage.table.name(words.puzzle)


def having(words: Wording, cage: Sum) -> str:
    """To follow its name, as in ", which has 1 and 9,"."""
    placed = [words.digit(digit) for digit in cage.placed()]
    return f", which has {listed(placed)}," if placed else ""


def written(words: Wording, table: Table, digits: Combination) -> str:
    """As in "1+2+4" or "6÷3"."""
    op = next(each for each in meanings(table.op) if RESULTS[each](digits) == table.target)
    order = digits[::-1] if op in "-/" else digits
    return OPERATOR_SIGNS[op].join(map(words.digit, order))


def choices(words: Wording, table: Table, combinations: Sequence[Combination]) -> str:
    """As in "1+6, 2+5 or 3+4"."""
    shown = [written(words, table, each) for each in combinations[:MOST_LISTED]]
    if more := len(combinations) - len(shown):
        shown.append(f"{more} more" if more > 1 else written(words, table, combinations[-1]))
    # A trial goes on to the end of a round, although an earlier step of it may break a rule.
    return listed(shown or ["nothing"], "or")


def can_only_be(words: Wording, subject: str, table: Table, suffices: Callable[[int], bool]) -> str:
    """The table's combinations as the filled cells show them, if those ways suffice for the
    argument, and otherwise as the options do.
    """
    cage, (plain, _) = sum_on(words.board, table), unmarked(words.board, table)
    lead, ways = ("", plain) if suffices(plain) else ("with the options left, ", cage.ways)
    left = choices(words, table, table.ways.combinations(ways))
    return f"{lead}{subject}{having(words, cage)} can only be {left}"


def argument(words: Wording, table: Table, subject: str) -> str:
    """What `subject`, the table's cells, can only be: as much as it takes to show the loss."""
    board = words.board
    cage, doomed = sum_on(board, table), ways_using(board, table, words.struck)
    lost, placed = {digit for _, digit in board.graph.each_option(words.struck)}, cage.placed()

    def suffices(ways: int) -> bool:
        combinations = table.ways.combinations(ways)
        return not ways & doomed and not any(_uses(each, placed, lost) for each in combinations)

    said = can_only_be(words, subject, table, suffices)
    if suffices(cage.ways):
        return said
    if cage.ways.bit_count() > MOST_LISTED:
        return f"{said}, and only in some orders"
    orders = [f"({', '.join(map(words.digit, way))})" for way in _spelled_out(cage)]
    return f"{said}: {words.cells(cage.open_cells)} hold {listed(orders, 'or')}"


def _uses(combination: Combination, placed: Sequence[int], digits: Iterable[int]) -> bool:
    """Whether it has one of these digits left over for the open cells."""
    return any(combination.count(digit) > placed.count(digit) for digit in digits)


def _spelled_out(cage: Sum) -> Iterator[list[int]]:
    """The open cells' digits in each way that fits."""
    by_cell = zip(cage.table.cells, cage.table.ways.holding, strict=True)
    holding = [by_digit for cell, by_digit in by_cell if cage.open_cells >> cell & 1]
    yield from sorted(
        [next(d for d, ways in enumerate(each) if ways >> way & 1) for each in holding]
        for way in members(cage.ways)
    )
