"""A puzzle's rules, gathered once into the form that the solver and the tutor read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from .geometry import Neighbours
from .masks import digits_up_to
from .rules import Cells, Differ, House, Rule

if TYPE_CHECKING:
    from .puzzle import Puzzle

MOST_REMEMBERED = 64


class Layout:
    """All that a puzzle's rules say before any digit is given. Cells are indices."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.rules = tuple(puzzle.rules())
        self.houses = tuple(rule for rule in self.rules if isinstance(rule, House))
        self.largest = largest = puzzle.largest_digit
        options = [digits_up_to(largest)] * (puzzle.rows * puzzle.cols)
        for house in self.houses:
            if len(house.cells) < largest:
                room = digits_up_to(len(house.cells))
                for cell in house.cells:
                    options[cell] &= room
        for row, col in puzzle.black:
            options[row * puzzle.cols + col] = 0
        self.options = tuple(options)
        """For each cell, the digits that it has room for. A black cell has none."""

    @cached_property
    def peers(self) -> Neighbours:
        """For each cell, every cell that must differ from it."""
        return self._peers([rule for rule in self.rules if not _only_digit(rule)])

    @cached_property
    def peers_for(self) -> tuple[Neighbours, ...]:
        """By digit: for each cell, the cells that cannot hold it too. Mostly just `peers`."""
        by_digit = [self.peers] * (self.largest + 1)
        for digit in {_only_digit(rule) for rule in self.rules} - {0}:
            by_digit[digit] = self._peers([r for r in self.rules if _only_digit(r) in (0, digit)])
        return tuple(by_digit)

    def breaches(self, digits: Sequence[int]) -> Iterator[tuple[Rule, Cells]]:
        for rule in self.rules:
            for cells in rule.breaches(digits):
                yield rule, cells

    def _peers(self, rules: Sequence[Rule]) -> Neighbours:
        peers: list[set[int]] = [set() for _ in self.options]
        for rule in rules:
            rule.add_peers(peers)
        for cell, others in enumerate(peers):
            others.discard(cell)
        return tuple(map(tuple, peers))


_layouts: dict[object, Layout] = {}


def layout_of(puzzle: Puzzle) -> Layout:
    """Puzzles that differ only in their digits share one."""
    key = puzzle.kind, puzzle.blocks, puzzle.clues, puzzle.black
    if not (layout := _layouts.get(key)):
        if len(_layouts) >= MOST_REMEMBERED:
            forget_layouts()
        layout = _layouts[key] = Layout(puzzle)
    return layout


def forget_layouts() -> None:
    _layouts.clear()


def _only_digit(rule: Rule) -> int:
    return rule.digit if isinstance(rule, Differ) else 0
