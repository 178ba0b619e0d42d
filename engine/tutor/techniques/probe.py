"""Follows an assumption on bare bits, to learn which trials are worth recording.

Singles are followed, and where there are cages, runs or signs, all that the solver prunes.

A *demand* is a cell, which needs a digit, or a digit of a house, which needs a cell. A state has
one layer of bits for the first option of every demand, one for the second, and so on.
"""

import math
from functools import lru_cache, partial

from ...masks import members
from ...rules import Contradiction
from ...solver import pruning_rounds
from ..board import Board
from ..graph import PeerGraph


class _Demands:
    """Options go by their places in a set of options."""

    def __init__(self, graph: PeerGraph) -> None:
        self.graph = graph
        demands = [[*members(graph.options(1 << c, graph.all_digits))] for c in range(graph.size)]
        demands += [[*members(graph.options_of(h, d))] for h in graph.houses for d in graph.digits]
        self.width = len(demands)
        self.option_at: dict[int, int] = {}
        self.places_of: list[list[int]] = [[] for _ in range(graph.size * len(graph.digits))]
        for demand, options in enumerate(demands):
            for layer, option in enumerate(options):
                self.option_at[place := layer * self.width + demand] = option
                self.places_of[option].append(place)
        self._effects: dict[int, tuple[int, int]] = {}

    def state_of(self, options: int) -> int:
        return sum(1 << place for option in members(options) for place in self.places_of[option])

    def effect_of(self, option: int) -> tuple[int, int]:
        """What placing it leaves of a state, and the demands that it meets."""
        if option not in self._effects:
            digit, cell = divmod(option, self.graph.size)
            met = sum(1 << place % self.width for place in self.places_of[option])
            self._effects[option] = ~self.state_of(self.graph.rivals(cell, digit + 1)), met
        return self._effects[option]


_demands_of = lru_cache(maxsize=2)(_Demands)


def most_promising(board: Board, options: int) -> int:
    """Those that are refuted in the fewest rounds or, if none, the one that leaves the least."""
    if board.graph.has_clues:
        board.patience.spend(options.bit_count())
        cells = zip(board.options, board.digits, strict=True)
        follow = partial(_prune, board.graph, [mask or 1 << digit >> 1 for mask, digit in cells])
    else:
        demands = _demands_of(board.graph)
        follow = partial(_follow, demands, demands.state_of(board.alive))
    soonest, refuted, fewest, leanest = math.inf, 0, math.inf, 0
    for option in members(options):
        rounds, left = follow(option, soonest)
        if left is None:
            soonest, refuted = rounds, 1 << option | (refuted if rounds == soonest else 0)
        elif left < fewest:
            fewest, leanest = left, 1 << option
    return refuted or leanest


def _follow(demands: _Demands, state: int, option: int, most: float) -> tuple[int, int | None]:
    """How many rounds of singles follow, up to `most`, and the options left: None if refuted."""
    width, cells = demands.width, demands.graph.all_cells
    wanted = _counted(state, width)[0]
    placing, met, rounds = {option}, 0, 0
    while True:
        for each in placing:
            kept, its = demands.effect_of(each)
            state, met = state & kept, met | its
        once, twice, layers = _counted(state, width)
        if once != wanted:
            return rounds, None
        if rounds >= most or not (singles := once & ~twice & ~met):
            return rounds, sum((layer & cells & ~met).bit_count() for layer in layers)
        placing = {
            demands.option_at[number * width + demand]
            for number, layer in enumerate(layers)
            if layer & singles
            for demand in members(layer & singles)
        }
        rounds += 1


def _prune(graph: PeerGraph, start: list[int], option: int, most: float) -> tuple[int, int | None]:
    """As `_follow`, from each cell's options."""
    (digit, cell), masks, rounds = divmod(option, graph.size), start[:], 0
    masks[cell] = 1 << digit
    try:
        for _ in pruning_rounds(graph.layout, masks, [cell]):
            if rounds >= most:
                break
            rounds += 1
    except Contradiction:
        return rounds, None
    return rounds, sum(map(int.bit_count, masks))


def _counted(state: int, width: int) -> tuple[int, int, list[int]]:
    """The demands with an option, those with several, and the layers."""
    once, twice, layers, one_layer = 0, 0, [], (1 << width) - 1
    while state:
        layers.append(layer := state & one_layer)
        twice |= once & layer
        once |= layer
        state >>= width
    return once, twice, layers
