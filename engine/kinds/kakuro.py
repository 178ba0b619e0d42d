"""Kakuro: a crossword of sums. Its size counts the row and column that hold only sums."""

from collections.abc import Iterable

from ..arithmetic import Table
from ..geometry import MAX_SIDE, MIN_SIDE, Grid
from ..puzzle import Puzzle
from ..rules import Distinct, Rule
from .kind import Kind

LARGEST_DIGIT = 9


class Kakuro(Kind):
    name, title = "kakuro", "Kakuro"
    rules_in_words = (
        "Each run of white cells holds different digits from 1 to 9. "
        "They add up to the number on its left or above it."
    )
    sides, is_square, usual_size = range(MIN_SIDE, MAX_SIDE + 1), False, (10, 10)
    clue_keys = ("black", "runs")
    techniques = ("combinations", "crossing", "cage-overlap")

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        for run in puzzle.runs:
            cells = puzzle.indices(run.cells)
            yield Distinct(cells, run)
            if run.target is not None:
                yield Table(cells, run.target, "+", LARGEST_DIGIT, run)

    def largest_digit(self, blocks: Grid) -> int:
        return LARGEST_DIGIT


KIND = Kakuro()
