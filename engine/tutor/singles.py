"""The two techniques that place a digit. Every other one only strikes options."""

from collections.abc import Iterator

from ..layout import digits_in
from .board import Board
from .deduction import Deduction
from .graph import bit_of, first, members
from .scene import Account, Scene


def naked_singles(board: Board) -> Iterator[Deduction]:
    """A cell holds some digit, so it holds its only option."""
    for cell in members(board.cells_by_count()[1]):
        yield _naked_single(board, cell, board.options[cell].bit_length())


def hidden_singles(board: Board) -> Iterator[Deduction]:
    """A house holds each of its digits, so a digit goes in its only place there."""
    options = board.options
    for house, cells in board.graph.houses.items():
        once = twice = 0
        for cell in cells:
            twice |= once & options[cell]
            once |= options[cell]
        for digit in digits_in(once & ~twice):
            yield _hidden_single(board, house, first(house & board.places[digit]), digit)


def singles(board: Board) -> Iterator[Deduction]:
    yield from naked_singles(board)
    yield from hidden_singles(board)


def _naked_single(board: Board, cell: int, digit: int) -> Deduction:
    graph = board.graph

    def tell(scene: Scene) -> Account:
        house = min(
            graph.houses_of[cell], key=lambda house: (house & scene.board.open_cells).bit_count()
        )
        nudge = f"Look in {scene.house(house)} for a cell that can hold only one digit."
        return Account(_only_option(scene, house, cell, digit), nudge, house, 1 << cell)

    needs = graph.options(1 << cell, ~bit_of(digit))
    strikes = graph.rivals(cell, digit)
    return Deduction("naked-single", "Naked Single", needs, strikes, tell, (cell, digit))


def _only_option(scene: Scene, house: int, cell: int, digit: int) -> str:
    board, name, symbol = scene.board, scene.cell(cell), scene.digit(digit)
    if house == 1 << cell:
        return f"{name} is a block of one cell, so it is {symbol}."
    if house & board.open_cells == 1 << cell:
        return (
            f"{name} is the last empty cell in {scene.own_house(house, 'its')}, so it is {symbol}."
        )
    room = board.graph.layout.options[cell]
    seen = room & sum({1 << board.digits[peer] >> 1 for peer in board.graph.layout.peers[cell]})
    struck = room & ~seen & ~bit_of(digit)
    reasons = [f"sees {scene.digits(seen)}"] if seen else []
    if struck:
        reasons.append(f"has lost {scene.digits(struck)}")
    reason = ", and ".join(reasons)
    if room != board.graph.all_digits:
        return f"{name}, in a block of {room.bit_count()} cells, {reason}, so it is {symbol}."
    return f"{name} {reason}, so it is {symbol}."


def _hidden_single(board: Board, house: int, cell: int, digit: int) -> Deduction:
    graph = board.graph

    def tell(scene: Scene) -> Account:
        where, symbol = scene.own_house(house, "its"), scene.digit(digit)
        return Account(
            f"{scene.cell(cell)} is the only place for {symbol} in {where}, so it is {symbol}.",
            f"Look in {scene.house(house)} for a digit that has only one place.",
            house,
            house,
        )

    needs = graph.options_of(house & ~(1 << cell), digit)
    strikes = graph.rivals(cell, digit)
    return Deduction("hidden-single", "Hidden Single", needs, strikes, tell, (cell, digit))
