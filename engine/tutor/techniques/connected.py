"""Cells known to be equal act as one cell that sees whatever any of them sees."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from ...masks import bit_of, digits_in, mask_of, members
from ..board import Board
from ..deduction import Deduction
from ..wording import Account, Wording
from .equality import EqualCells, Proof, joined_by
from .flip_flop import FlipFlop, flip_flop_clause, flip_flops_between, pairs_around
from .groups import groups_and_houses, needs_for_digit


def connected_groups(board: Board) -> Iterator[Deduction]:
    """If equal cells held a digit whose every place in a group they see between them, the group
    would have nowhere to put it. The same goes for a flip-flop of which they see both colours.
    """
    equal, groups, pairs = EqualCells(board), groups_and_houses(board), pairs_around(board)
    found: list[Deduction] = []
    for cells in equal.classes():
        found += _against_groups(board, equal, cells, groups)
        found += _against_flip_flops(board, equal, cells, pairs)
    useful = [deduction for deduction in found if deduction.strikes & board.alive]
    yield from sorted(useful, key=lambda deduction: deduction.size)


def _against_groups(
    board: Board, equal: EqualCells, cells: int, groups: dict[int, int]
) -> Iterator[Deduction]:
    seen = board.graph.seen_by_any(cells)
    for group, digits in groups.items():
        if not group & seen:
            continue
        for digit in digits_in(digits):
            places = group & board.places[digit]
            is_cornered = cells & board.places[digit] and not places & ~seen
            if is_cornered and (proof := equal.watching(cells, places)):
                yield _connected(board, proof, group, digits, digit)


def _against_flip_flops(
    board: Board, equal: EqualCells, cells: int, pairs: dict[int, int]
) -> Iterator[Deduction]:
    ends: dict[int, int] = defaultdict(int)
    for cell in members(board.graph.seen_by_any(cells) & mask_of(pairs)):
        ends[board.options[cell]] |= 1 << cell
    for digits, seen in ends.items():
        if board.graph.options(cells, digits) & board.alive:
            for flip_flop in flip_flops_between(board, pairs, seen):
                if proof := equal.watching(cells, flip_flop.ends):
                    yield _connected_to_flip_flop(board, proof, flip_flop)


def _connected(board: Board, proof: Proof, group: int, digits: int, digit: int) -> Deduction:
    places = group & board.places[digit]

    def reason(words: Wording) -> str:
        symbol, where = words.digit(digit), words.cells(places, "or")
        if group in board.graph.houses:
            return f"The {symbol} of {words.house(group)} must be in {where}."
        return f"{words.group(group, digits)}, so the {symbol} must be in {where}."

    needs = needs_for_digit(board, group, digits, digit, places)
    return _acting_as_one(board, proof, bit_of(digit), needs, group, places, reason)


def _connected_to_flip_flop(board: Board, proof: Proof, flip_flop: FlipFlop) -> Deduction:
    whole, tips = mask_of(flip_flop.path), flip_flop.ends

    def reason(words: Wording) -> str:
        return (
            f"{flip_flop_clause(words, flip_flop)}, so {words.cells(tips)} hold "
            f"{words.digits(flip_flop.digits)} between them."
        )

    needs = board.graph.options(whole, ~flip_flop.digits)
    return _acting_as_one(board, proof, flip_flop.digits, needs, whole, tips, reason)


def _acting_as_one(
    board: Board,
    proof: Proof,
    digits: int,
    needs: int,
    pattern: int,
    places: int,
    reason: Callable[[Wording], str],
) -> Deduction:
    cells = joined_by(proof)
    for equality in proof:
        needs |= equality.needs(board)
        pattern |= equality.shared

    def tell(words: Wording) -> Account:
        area = words.area_of(cells | places)
        seen = "both" if places.bit_count() == 2 else "all of those"
        return Account(
            f"{' '.join(equality.reason(words) for equality in proof)} {reason(words)} "
            f"Between them {words.cells(cells)} see {seen}, so {words.losses()}.",
            f"Look in and around {words.house(area)} for cells that must hold the same digit, "
            "and at what they see between them.",
            area,
            pattern & ~cells,
            cells,
        )

    strikes = board.graph.options(cells, digits)
    return Deduction("connected-groups", "Connected Groups", needs, strikes, tell, size=len(proof))
