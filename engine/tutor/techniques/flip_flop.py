"""Cells with the same two options, each seeing the next, hold those two digits by turns."""

from collections.abc import Iterator
from typing import NamedTuple

from ...masks import digits_in, mask_of, members
from ...phrases import listed
from ..board import Board
from ..deduction import Deduction
from ..wording import Account, Wording


class FlipFlop(NamedTuple):
    path: tuple[int, ...]
    """An even number of cells, so that the two ends differ."""
    digits: int

    @property
    def ends(self) -> int:
        return 1 << self.path[0] | 1 << self.path[-1]


def flip_flops(board: Board) -> Iterator[Deduction]:
    """One colour holds one digit and the other the other: a cell that sees both holds neither."""
    graph, pairs = board.graph, pairs_around(board)
    useful = [
        flip_flop
        for flip_flop in flip_flops_between(board, pairs, mask_of(pairs))
        if graph.options(graph.seen_by_all[flip_flop.ends], flip_flop.digits) & board.alive
    ]
    for flip_flop in sorted(useful, key=lambda flip_flop: len(flip_flop.path)):
        yield _flip_flop(board, flip_flop)


def pairs_around(board: Board) -> dict[int, int]:
    """For each cell in a group of two, the cells with which it makes one."""
    two_options, pairs = board.cells_by_count()[2], {}
    for cell in members(two_options):
        low, high = digits_in(board.options[cell])
        if mates := board.graph.sees[cell] & two_options & board.places[low] & board.places[high]:
            pairs[cell] = mates
    return pairs


def flip_flops_between(board: Board, pairs: dict[int, int], ends: int) -> Iterator[FlipFlop]:
    """The shortest between each two of `ends` that differ in colour. Two cells are just a group."""
    for start in members(ends):
        for path in _paths_to_other_colour(pairs, start):
            if len(path) > 2 and start < path[-1] and ends >> path[-1] & 1:
                yield FlipFlop(path, board.options[start])


def flip_flop_clause(words: Wording, flip_flop: FlipFlop) -> str:
    names = listed([words.cell(cell) for cell in flip_flop.path])
    return f"{names} can only be {words.digits(flip_flop.digits, 'or')}, and each sees the next"


def _paths_to_other_colour(pairs: dict[int, int], start: int) -> Iterator[tuple[int, ...]]:
    paths: list[tuple[int, ...]] = [(start,)]
    reached = 1 << start
    # The list grows as it is walked, so each cell is reached by a shortest path.
    for path in paths:
        if len(path) % 2 == 0:
            yield path
        paths += [(*path, cell) for cell in members(pairs[path[-1]] & ~reached)]
        reached |= pairs[path[-1]]


def _flip_flop(board: Board, flip_flop: FlipFlop) -> Deduction:
    graph, (path, digits) = board.graph, flip_flop
    even, odd = mask_of(path[::2]), mask_of(path[1::2])

    def tell(words: Wording) -> Account:
        area = words.area_of(even | odd)
        return Account(
            f"{flip_flop_clause(words, flip_flop)}, so they alternate: {words.cells(even)} hold "
            f"one of those digits, and {words.cells(odd)} the other. "
            f"{words.seeing(words.targets)} a cell of each set, so {words.losses()}.",
            f"Look for a run of cells with the same two options, through {words.house(area)}.",
            area,
            even,
            odd,
        )

    onlookers = graph.seen_by_any(even) & graph.seen_by_any(odd)
    needs, strikes = graph.options(even | odd, ~digits), graph.options(onlookers, digits)
    name = "Remote Pair" if graph.rows else "Flip-Flop"
    return Deduction("flip-flop", name, needs, strikes, tell, size=len(path))
