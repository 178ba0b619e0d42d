"""The working copy of a position: what techniques read and deductions change."""

import math
from collections.abc import Sequence
from copy import copy
from time import monotonic
from typing import Any, Self

from ..errors import TimeLimitError
from ..masks import bit_of, digits_in, mask_of
from .graph import PeerGraph


class OutOfPatience(Exception):
    pass


class Patience:
    """How many more techniques or probes trials may try. Unlike a clock, it is alike anywhere."""

    def __init__(self, left: float = math.inf) -> None:
        self._left = left

    def spend(self, tries: int) -> None:
        self._left -= tries
        if self._left < 0:
            raise OutOfPatience


class Board:
    """The same options three ways: by cell, by digit, and as one set. A filled cell has none."""

    def __init__(self, graph: PeerGraph, digits: Sequence[int], options: Sequence[int]) -> None:
        self.graph = graph
        self.digits = list(digits)
        self.options = list(options)
        self.open_cells = (
            mask_of(c for c, digit in enumerate(digits) if not digit) & graph.white_cells
        )
        self.places = [0] * (len(graph.digits) + 1)
        """By digit."""
        for cell, mask in enumerate(options):
            for digit in digits_in(mask):
                self.places[digit] |= 1 << cell
        self.alive = sum(graph.options_of(self.places[digit], digit) for digit in graph.digits)
        self.known_groups: tuple[Sequence[int], dict[int, int]] = ([0] * graph.size, {})
        """The options when groups were last looked for, and the groups found then."""
        self.known_sums: tuple[int, Sequence[Any]] = (-1, ())
        """Likewise for cages and runs."""
        self._counted = -1, (0, 0)
        self.vacancies = sum([(house & self.open_cells).bit_count() for house in graph.houses])
        """The open cells of all houses together."""
        self.at_start = self.alive
        """The options where the hint or the trial began: the loss of others needs no step."""
        self.true_options = 0
        """The solution, if known. It spares trials that could never end in a contradiction."""
        self.deadline = math.inf
        self.patience = Patience()
        """Shared with its copies. It may be limited only where the solution is known."""

    def copy(self) -> Self:
        twin = copy(self)
        twin.digits, twin.options, twin.places = self.digits[:], self.options[:], self.places[:]
        return twin

    def place(self, cell: int, digit: int) -> None:
        graph, options, places, bit = self.graph, self.options, self.places, bit_of(digit)
        for option in digits_in(options[cell]):
            places[option] ^= 1 << cell
        options[cell] = 0
        for peer in graph.layout.peers_for[digit][cell]:
            options[peer] &= ~bit
        places[digit] &= ~graph.sees_for[digit][cell]
        self.alive &= ~(graph.rivals(cell, digit) | 1 << (digit - 1) * graph.size + cell)
        self.digits[cell] = digit
        self.open_cells &= ~(1 << cell)
        self.vacancies -= len(graph.houses_of[cell])

    def strike(self, options: int) -> None:
        for cell, digit in self.graph.each_option(options & self.alive):
            self.options[cell] ^= bit_of(digit)
            self.places[digit] ^= 1 << cell
        self.alive &= ~options

    def learn_solution(self, digits: Sequence[int]) -> None:
        for cell, digit in enumerate(digits):
            if digit:
                self.true_options |= self.graph.options_of(1 << cell, digit)

    def cells_by_count(self) -> tuple[int, int, int]:
        """The open cells with no option, with one, and with two."""
        once = twice = thrice = 0
        for places in self.places:
            thrice |= twice & places
            twice |= once & places
            once |= places
        return self.open_cells & ~once, once & ~twice, twice & ~thrice

    def digits_by_count(self) -> tuple[int, int]:
        """For each house, as `HouseCounter` has them: the digits with a place, and with one."""
        if self._counted[0] != self.alive:
            self._counted = self.alive, self.graph.counter.count(self.options)
        return self._counted[1]

    def check_clock(self) -> None:
        if monotonic() >= self.deadline:
            raise TimeLimitError("the time limit passed before the next step was found")
