"""Signs bound a cell from below, and in the same way from above."""

from collections.abc import Iterator
from typing import NamedTuple

from ...masks import digits_in, digits_up_to, mask_of, members
from ...phrases import listed
from ...rules import Less
from ..board import Board
from ..deduction import Deduction
from ..wording import Account, Wording


class Side(NamedTuple):
    """The argument from below, or its mirror image. A *rank* counts digits from that side."""

    order: int
    sign: str
    beyond: str
    at_worst: str

    def digit(self, board: Board, rank: int) -> int:
        """Also the rank of a digit."""
        return rank if self.order > 0 else len(board.graph.digits) + 1 - rank

    def ranks(self, board: Board, cells: int) -> list[int]:
        """Those that these cells may hold, the least first."""
        digits = 0
        for cell in members(cells):
            digits |= board.options[cell] or 1 << board.digits[cell] >> 1
        return [self.digit(board, digit) for digit in digits_in(digits)[:: self.order]]

    def before(self, board: Board, rank: int) -> int:
        """The digits of lower rank."""
        if self.order > 0:
            return digits_up_to(rank - 1)
        return ~digits_up_to(max(0, self.digit(board, rank)))


SIDES = Side(1, ">", "larger", "at least"), Side(-1, "<", "smaller", "at most")


def inequalities(board: Board) -> Iterator[Deduction]:
    """A cell exceeds the least option of a smaller cell, and so on along a chain of signs."""
    found = []
    for side in SIDES:
        cells = {cell for sign in board.graph.signs for cell in sign.cells}
        least = {cell: min(side.ranks(board, 1 << cell), default=1) for cell in cells}
        chains: dict[int, tuple[Less, ...]] = {}
        is_rising = True
        while is_rising:
            is_rising = False
            for sign in board.graph.signs:
                low, high = sign.cells[:: side.order]
                if board.options[high] and least[high] <= least[low] < len(board.graph.digits):
                    least[high], chains[high] = least[low] + 1, (sign, *chains.get(low, ()))
                    is_rising = True
        found += [(side, cell, least[cell], chain) for cell, chain in chains.items()]
    # A long chain says at once what its links would say in turn.
    for each in sorted(found, key=lambda each: -len(each[3])):
        yield _chain(board, *each)


def fans(board: Board) -> Iterator[Deduction]:
    """Smaller cells of one line differ, so k of them push a cell past k of their options."""
    for side in SIDES:
        for cell in members(board.open_cells):
            below = _below(board, side, cell)
            for line in board.graph.houses if len(below) > 1 else ():
                group = line & mask_of(below)
                count = group.bit_count()
                ranks = side.ranks(board, group)[:count] if count > 1 else []
                if 1 < count == len(ranks) and board.options[cell] & side.before(
                    board, ranks[-1] + 1
                ):
                    signs = tuple(dict.fromkeys(s for c in members(group) for s in below[c]))
                    yield _fan(board, side, cell, group, line, ranks, signs)


def _below(board: Board, side: Side, cell: int) -> dict[int, tuple[Less, ...]]:
    """Each cell that signs put below this one, with those signs."""
    paths: dict[int, tuple[Less, ...]] = {cell: ()}
    queue = [cell]
    for reached in queue:
        for sign in board.graph.signs:
            low, high = sign.cells[:: side.order]
            if high == reached and low not in paths:
                paths[low] = (*paths[high], sign)
                queue.append(low)
    del paths[cell]
    return paths


def _account(words: Wording, text: str, cell: int, others: int, signs: tuple[Less, ...]) -> Account:
    area = words.area_of(1 << cell)
    nudge = f"Look in {words.house(area)} for a cell whose signs leave it little room."
    clues = tuple(sign.clue for sign in signs if sign.clue)
    lost = mask_of(digit - 1 for _, digit in words.board.graph.each_option(words.struck))
    text = f"{text}: it is not {words.digits(lost, 'or')}."
    return Account(text, nudge, area, 1 << cell, others, clues=clues)


def _chain(board: Board, side: Side, cell: int, rank: int, chain: tuple[Less, ...]) -> Deduction:
    graph, path = board.graph, [cell, *(sign.cells[:: side.order][0] for sign in chain)]
    end, end_rank = path[-1], rank - len(chain)

    def tell(words: Wording) -> Account:
        bound = (
            "" if words.board.digits[end] == side.digit(board, end_rank) else f"{side.at_worst} "
        )
        text = (
            f"{f' {side.sign} '.join(map(words.cell, path))}, and {words.cell(end)} is "
            f"{bound}{words.digit(side.digit(board, end_rank))}. So {words.cell(cell)} is "
            f"{side.at_worst} {words.digit(side.digit(board, rank))}"
        )
        return _account(words, text, cell, mask_of(path), chain)

    needs = graph.options(1 << end, side.before(board, end_rank))
    strikes = graph.options(1 << cell, side.before(board, rank))
    return Deduction("inequality", "Chain of Signs" if chain[1:] else "Sign", needs, strikes, tell)


def _fan(
    board: Board,
    side: Side,
    cell: int,
    group: int,
    line: int,
    ranks: list[int],
    signs: tuple[Less, ...],
) -> Deduction:
    graph, digits = board.graph, [side.digit(board, rank) for rank in ranks]

    def tell(words: Wording) -> Account:
        text = (
            f"{words.cell(cell)} is {side.beyond} than {words.cells(group)}. Those share "
            f"{words.house(line)}, so they differ, and are at best "
            f"{listed([words.digit(digit) for digit in digits])}. So {words.cell(cell)} is "
            f"{side.beyond} than {words.digit(digits[-1])}"
        )
        return _account(words, text, cell, group, signs)

    passed = side.before(board, ranks[-1] + 1)
    needs = graph.options(group, passed & ~mask_of(digit - 1 for digit in digits))
    strikes = graph.options(1 << cell, passed)
    return Deduction("inequality", "Several Signs", needs, strikes, tell, size=len(ranks))
