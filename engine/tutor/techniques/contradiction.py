"""How a trial ends: a cell with no option, a digit with no place, or a broken clue."""

from collections.abc import Iterator

from ...masks import digits_in, mask_of, members
from ...rules import Rule
from ..board import Board
from ..deduction import Deduction
from ..wording import Account, Wording
from .groups import open_digits
from .sums import needs_to_bar, sums_of


def contradictions(board: Board) -> Iterator[Deduction]:
    for cell in members(board.cells_by_count()[0]):
        yield _empty_cell(board, cell)
    lacks_a_digit = board.digits_by_count()[0].bit_count() < board.vacancies
    for house, cells in board.graph.houses.items() if lacks_a_digit else ():
        digits = open_digits(board, house)
        if digits.bit_count() < (house & board.open_cells).bit_count():
            placed = {board.digits[cell] for cell in cells}
            for digit in digits_in((1 << len(cells)) - 1 & ~digits):
                if digit not in placed:
                    yield _homeless_digit(board, house, digit)
    for cage in sums_of(board) if board.graph.tables else ():
        if not cage.ways:
            yield _broken(cage.table, needs_to_bar(board, cage, cage.table.ways.all))
    for sign in board.graph.signs:
        smaller, larger = sign.cells
        low = board.options[smaller] or 1 << board.digits[smaller] >> 1
        high = board.options[larger] or 1 << board.digits[larger] >> 1
        if low and high and low & -low > high >> 1:
            too_low = board.graph.options(1 << smaller, (low & -low) - 1)
            yield _broken(sign, too_low | board.graph.options(1 << larger, -2 * (low & -low)))


def _broken(rule: Rule, needs: int) -> Deduction:
    def tell(words: Wording) -> Account:
        name, cells = rule.name(words.puzzle), mask_of(rule.cells)
        text, clues = f"There is no way left to meet {name}.", (rule.clue,) if rule.clue else ()
        return Account(text, f"Look at {name}.", cells, cells, clues=clues)

    return Deduction("trial", "Contradiction", needs, 0, tell)


def _empty_cell(board: Board, cell: int) -> Deduction:
    def tell(words: Wording) -> Account:
        area = words.area_of(1 << cell)
        nudge = f"Look in {words.house(area)} for a cell with no option."
        return Account(f"{words.cell(cell)} has no option left.", nudge, area, 1 << cell)

    needs = board.graph.options(1 << cell, board.graph.all_digits)
    return Deduction("trial", "Contradiction", needs, 0, tell)


def _homeless_digit(board: Board, house: int, digit: int) -> Deduction:
    def tell(words: Wording) -> Account:
        where = words.house(house)
        text = f"There is no place left for {words.digit(digit)} in {where}."
        return Account(text, f"Look in {where} for a digit with no place.", house, house)

    return Deduction("trial", "Contradiction", board.graph.options_of(house, digit), 0, tell)
