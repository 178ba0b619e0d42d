"""Cells known to be equal act as one cell that sees whatever any of them sees."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from ..layout import digits_in
from .board import Board
from .deduction import Deduction
from .equality import EqualCells, Proof, joined_by
from .flip_flop import FlipFlop, flip_flop_clause, flip_flops_between, pairs_around
from .graph import bit_of, mask_of, members
from .groups import groups_and_houses, needs_for_digit
from .scene import Account, Scene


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

    def reason(scene: Scene) -> str:
        symbol, where = scene.digit(digit), scene.cells(places, "or")
        if group in board.graph.houses:
            return f"The {symbol} of {scene.house(group)} must be in {where}."
        return f"{scene.group(group, digits)}, so the {symbol} must be in {where}."

    needs = needs_for_digit(board, group, digits, digit, places)
    return _acting_as_one(board, proof, bit_of(digit), needs, group, places, reason)


def _connected_to_flip_flop(board: Board, proof: Proof, flip_flop: FlipFlop) -> Deduction:
    whole, tips = mask_of(flip_flop.path), flip_flop.ends

    def reason(scene: Scene) -> str:
        return (
            f"{flip_flop_clause(scene, flip_flop)}, so {scene.cells(tips)} hold "
            f"{scene.digits(flip_flop.digits)} between them."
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
    reason: Callable[[Scene], str],
) -> Deduction:
    cells = joined_by(proof)
    for equality in proof:
        needs |= equality.needs(board)
        pattern |= equality.shared

    def tell(scene: Scene) -> Account:
        block = scene.block_of(cells | places)
        seen = "both" if places.bit_count() == 2 else "all of those"
        return Account(
            f"{' '.join(equality.reason(scene) for equality in proof)} {reason(scene)} "
            f"Between them {scene.cells(cells)} see {seen}, so {scene.losses()}.",
            f"Look in and around {scene.house(block)} for cells that must hold the same digit, "
            "and at what they see between them.",
            block,
            pattern & ~cells,
            cells,
        )

    strikes = board.graph.options(cells, digits)
    return Deduction("connected-groups", "Connected Groups", needs, strikes, tell, size=len(proof))
