"""What one true claim forces next: the graph in which chains are paths.

A claim is that one of some cells holds a digit. If true, it rules out options, those of
its peers or through a clue: a weak link. That may leave a cell just one option, or confine a digit
to fewer places in a house or group, which is another true claim: a strong link. An edge of the
graph is one weak link and one strong link.
"""

from typing import NamedTuple

from ...masks import bit_of, digits_in, first, members
from ..board import Board
from ..wording import Claim
from .clue_links import ClueLinks
from .groups import crossing_groups, open_digits


class StrongLink(NamedTuple):
    false: Claim
    true: Claim
    group: int
    """The house or group whose places these are; 0 for a cell's two options."""
    digits: int
    """Those of the group or the cell."""


class Implications:
    """Claims are numbered, the single options first."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.clues = ClueLinks(board)
        self._two_options = board.cells_by_count()[2]
        # Houses come last, so that they win over a group with the same places.
        groups = crossing_groups(board)
        groups |= {house: open_digits(board, house) for house in board.graph.houses}
        self._groups = groups
        self._homes: dict[int, dict[int, int]] = {digit: {} for digit in board.graph.digits}
        """By digit: each set of places that must hold it, with its house or group."""
        for group, digits in groups.items():
            for digit in digits_in(digits):
                self._homes[digit][group & board.places[digit]] = group
        self._homes_at = {digit: [[] for _ in board.options] for digit in board.graph.digits}
        """By digit and cell: those of the sets that hold the cell."""
        for digit, homes in self._homes.items():
            for places in homes:
                for cell in members(places):
                    self._homes_at[digit][cell].append(places)

        self.claims = [(1 << cell, digit) for cell, digit in board.graph.each_option(board.alive)]
        self.option_count = len(self.claims)
        self.rules_out = [self.ruled_out_by(claim) & board.alive for claim in self.claims]
        self._numbers = {claim: number for number, claim in enumerate(self.claims)}
        self.forces: list[dict[int, tuple[int, int]]] = []
        """For each claim, the claims that it forces, each with the places and digit denied."""
        while len(self.forces) < len(self.claims):
            if len(self.forces) % 500 == 0:
                board.check_clock()
            self.forces.append(self._forced_by(len(self.forces)))

    def link(self, claim: int, forced: int) -> StrongLink:
        false, true = self.forces[claim][forced], self.claims[forced]
        if false[1] != true[1]:
            return StrongLink(false, true, 0, bit_of(false[1]) | bit_of(true[1]))
        group = self._homes[true[1]][false[0] | true[0]]
        return StrongLink(false, true, group, self._groups[group])

    def ruled_out_by(self, claim: Claim) -> int:
        return self._board.graph.ruled_out_by(*claim) | self.clues.barred.get(claim, 0)

    def _forced_by(self, number: int) -> dict[int, Claim]:
        board, (cells, digit) = self._board, self.claims[number]
        seen_by_all, numbers = board.graph.seen_by_all_for[digit], self._numbers
        denied = seen_by_all[cells] & board.places[digit]
        forced: dict[int, Claim] = {}
        for cell in members(denied & self._two_options):
            other_digit = (board.options[cell] ^ bit_of(digit)).bit_length()
            forced[numbers[1 << cell, other_digit]] = 1 << cell, digit

        # A set of places that rules out nothing new leads nowhere new.
        spared = board.places[digit] & ~denied
        homes_at = self._homes_at[digit]
        for places in {places for cell in members(denied) for places in homes_at[cell]}:
            left = places & ~denied
            if left and not left & cells and (not left & left - 1 or seen_by_all[left] & spared):
                forced.setdefault(self._number((left, digit)), (places & denied, digit))

        if not cells & cells - 1:
            cell = first(cells)
            for other in digits_in(board.options[cell] ^ bit_of(digit)):
                spared, seen_by_all = (
                    board.places[other] ^ cells,
                    board.graph.seen_by_all_for[other],
                )
                for places in self._homes_at[other][cell]:
                    left = places ^ cells
                    if left and (not left & left - 1 or seen_by_all[left] & spared):
                        forced.setdefault(self._number((left, other)), (cells, other))

        for cell, barred in board.graph.each_option(self.clues.barred.get((cells, digit), 0)):
            false = 1 << cell, barred
            if self._two_options >> cell & 1:
                other_digit = (board.options[cell] ^ bit_of(barred)).bit_length()
                forced.setdefault(numbers[1 << cell, other_digit], false)
            for places in self._homes_at[barred][cell]:
                if (left := places ^ 1 << cell) and not left & left - 1:
                    forced.setdefault(numbers[left, barred], false)
        return forced

    def _number(self, claim: Claim) -> int:
        if claim not in self._numbers:
            self._numbers[claim] = len(self.claims)
            self.claims.append(claim)
            self.rules_out.append(self.ruled_out_by(claim) & self._board.alive)
        return self._numbers[claim]
