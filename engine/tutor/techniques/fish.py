"""Fish, on layouts whose rows and columns are houses."""

from collections.abc import Iterator, Sequence

from ...masks import members
from ...phrases import listed
from ..board import Board
from ..deduction import Deduction
from ..wording import Account, Wording
from .subsets import tight_subsets

FISH_NAMES = {2: "X-Wing", 3: "Swordfish", 4: "Jellyfish"}


def fish(board: Board, size: int) -> Iterator[Deduction]:
    """k columns hold a digit k times. If its places there lie in k rows, those are the k times
    that the rows hold it, and the rest of the rows lose it. Likewise with rows for columns.
    """
    graph = board.graph
    if not graph.rows:
        return
    for digit in graph.digits:
        places = board.places[digit]
        in_rows, in_columns = [0] * len(graph.rows), [0] * len(graph.columns)
        for cell in members(places):
            row, column = divmod(cell, len(graph.columns))
            in_rows[row] |= 1 << column
            in_columns[column] |= 1 << row
        for lines, crossings, crossing_lines in (
            (graph.rows, in_rows, graph.columns),
            (graph.columns, in_columns, graph.rows),
        ):
            for chosen, crossed in tight_subsets(tuple(crossings), size):
                base = [lines[index] for index in chosen]
                cover = [crossing_lines[index] for index in members(crossed)]
                if places & sum(cover) & ~sum(base):
                    yield _fish(board, digit, base, cover)


def _fish(board: Board, digit: int, base: Sequence[int], cover: Sequence[int]) -> Deduction:
    graph, size = board.graph, len(base)
    in_base, in_cover = sum(base), sum(cover)

    def tell(words: Wording) -> Account:
        symbol = words.digit(digit)
        word, numbers = _lines(words, base)
        cover_word, cover_numbers = _lines(words, cover)
        return Account(
            f"In {word} {numbers}, the {symbol} can go only in {cover_word} {cover_numbers}. So "
            f"each of those {cover_word} has its {symbol} in one of these {word}, "
            f"and {words.losses()}.",
            f"Look at where one digit can go in {word} {numbers}.",
            in_base,
            in_base & words.board.places[digit],
        )

    needs = graph.options_of(in_base & ~in_cover, digit)
    strikes = graph.options_of(in_cover & ~in_base, digit)
    return Deduction("fish", FISH_NAMES[size], needs, strikes, tell, size=size)


def _lines(words: Wording, lines: Sequence[int]) -> tuple[str, str]:
    """As in "rows" and "2 and 7"."""
    names = [words.house(line).split() for line in lines]
    return f"{names[0][0]}s", listed([number for _, number in names])
