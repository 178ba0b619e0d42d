"""The two techniques that place a digit in every kind of puzzle."""

from collections.abc import Iterator

from ...masks import bit_of, digits_in, first, mask_of, members
from ..board import Board
from ..deduction import Deduction
from ..graph import HouseCounter
from ..wording import Account, Wording

SINGLES = ("naked-single", "hidden-single")


def naked_singles(board: Board) -> Iterator[Deduction]:
    """A cell holds some digit, so it holds its only option."""
    for cell in members(board.cells_by_count()[1]):
        yield _naked_single(board, cell, board.options[cell].bit_length())


def last_empty_cells(board: Board) -> Iterator[Deduction]:
    """The naked singles that need no looking around: the rest of a house is full."""
    open_cells, last = board.open_cells, 0
    for house in board.graph.house_list:
        if (house & open_cells).bit_count() == 1:
            last |= house
    for cell in members(last & open_cells):
        if board.options[cell].bit_count() == 1:
            yield _naked_single(board, cell, board.options[cell].bit_length())


def hidden_singles(board: Board) -> Iterator[Deduction]:
    """A house holds each of its digits, so a digit goes in its only place there."""
    for index in members(board.digits_by_count()[1]):
        number, bit = divmod(index, HouseCounter.FIELD)
        house = board.graph.house_list[number]
        yield _hidden_single(board, house, first(house & board.places[bit + 1]), bit + 1)


def singles(board: Board) -> Iterator[Deduction]:
    yield from naked_singles(board)
    yield from hidden_singles(board)


def _naked_single(board: Board, cell: int, digit: int) -> Deduction:
    graph = board.graph

    def tell(words: Wording) -> Account:
        around = graph.houses_of[cell] or [words.area_of(1 << cell)]
        house = min(around, key=lambda house: (house & words.board.open_cells).bit_count())
        nudge = f"Look in {words.house(house)} for a cell that can hold only one digit."
        return Account(_only_option(words, house, cell, digit), nudge, house, 1 << cell)

    needs = graph.options(1 << cell, ~bit_of(digit))
    strikes = graph.rivals(cell, digit)
    return Deduction("naked-single", "Naked Single", needs, strikes, tell, (cell, digit))


def _only_option(words: Wording, house: int, cell: int, digit: int) -> str:
    board, name, symbol = words.board, words.cell(cell), words.digit(digit)
    is_house, layout = house in board.graph.houses, board.graph.layout
    if is_house and house == 1 << cell:
        return f"{name} is a block of one cell, so it is {symbol}."
    if is_house and house & board.open_cells == 1 << cell:
        return (
            f"{name} is the last empty cell in {words.own_house(house, 'its')}, so it is {symbol}."
        )
    room = layout.options[cell]
    seen = room & sum({1 << board.digits[peer] >> 1 for peer in layout.peers[cell]})
    near = mask_of(
        other - 1
        for other in digits_in(room & ~seen)
        if any(board.digits[peer] == other for peer in layout.peers_for[other][cell])
    )
    struck = room & ~seen & ~near & ~bit_of(digit)
    reasons = [f"sees {words.digits(seen)}"] if seen else []
    if near:
        reasons.append(f"is too close to another {words.digits(near)}")
    if struck:
        reasons.append(f"has lost {words.digits(struck)}")
    reason = ", and ".join(reasons)
    if room != board.graph.all_digits:
        return f"{name}, in a block of {room.bit_count()} cells, {reason}, so it is {symbol}."
    return f"{name} {reason}, so it is {symbol}."


def _hidden_single(board: Board, house: int, cell: int, digit: int) -> Deduction:
    graph = board.graph

    def tell(words: Wording) -> Account:
        where, symbol = words.own_house(house, "its"), words.digit(digit)
        return Account(
            f"{words.cell(cell)} is the only place for {symbol} in {where}, so it is {symbol}.",
            f"Look in {words.house(house)} for a digit that has only one place.",
            house,
            house,
        )

    needs = graph.options_of(house & ~(1 << cell), digit)
    strikes = graph.rivals(cell, digit)
    return Deduction("hidden-single", "Hidden Single", needs, strikes, tell, (cell, digit))
