"""A puzzle in the making."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from .geometry import flatten, fold

if TYPE_CHECKING:
    from .puzzle import Puzzle


class Draft(NamedTuple):
    puzzle: Puzzle
    solution: Sequence[int]
    """The digit meant for each cell. The puzzle may still have other solutions."""

    def giving(self, cells: Iterable[int]) -> Draft:
        givens = flatten(self.puzzle.givens)
        for cell in cells:
            givens[cell] = self.solution[cell]
        return Draft(replace(self.puzzle, givens=fold(givens, self.puzzle.cols)), self.solution)
