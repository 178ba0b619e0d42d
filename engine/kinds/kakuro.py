"""Kakuro: a crossword of sums. Its size counts the row and column that hold only sums."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from ..arithmetic import Table
from ..clues import Run, white_lines
from ..crossword import black_pattern, redrawn
from ..draft import Draft
from ..errors import UsageError
from ..filling import distinct_digits
from ..geometry import MAX_SIDE, MIN_SIDE, Grid, fold
from ..puzzle import Puzzle
from ..rules import Distinct, Rule
from .kind import Kind

LARGEST_DIGIT = 9
# The longest grids of these widths that are generated. In so narrow a grid, one run goes from end
# to end; at 3×10 two do, and could change places.
LONGEST_NARROW = {2: 0, 3: 9, 4: 10}
# How often each digit is drawn again before the first look at the solutions.
SWEEPS = 4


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

    def full_grid(self, rows: int, cols: int, rng: Random) -> Puzzle:
        if max(rows, cols) > LONGEST_NARROW.get(min(rows, cols), MAX_SIDE):
            raise UsageError(
                f"a {rows}×{cols} kakuro is too narrow to generate: counting the row and column "
                "of sums, take 3×3 to 3×9, 4×4 to 4×10, or at least 5 each way"
            )
        lines = white_lines(black_pattern(rows, cols, rng), (rows, cols))
        runs = [Run(direction, cells, None) for direction, cells in lines]
        puzzle = Puzzle(self.name, [[0] * cols] * rows, runs=runs)
        found = distinct_digits([puzzle.indices(run.cells) for run in runs], LARGEST_DIGIT, rng)
        draft = Draft(puzzle, [found.get(cell, 0) for cell in range(rows * cols)])
        draft = self.tightened(draft, rng.sample([*found] * SWEEPS, len(found) * SWEEPS), rng)
        return replace(draft.puzzle, givens=fold(draft.solution, cols))

    def given_shares(self, side: int) -> tuple[float, float]:
        return 0, 0

    def tightened(self, draft: Draft, cells: Sequence[int], rng: Random) -> Draft:
        """These cells get other digits, and their runs other sums."""
        puzzle = draft.puzzle
        lines = [puzzle.indices(run.cells) for run in puzzle.runs]
        digits = redrawn(draft.solution, lines, cells, rng)
        runs = (
            run._replace(target=sum(digits[cell] for cell in line))
            for run, line in zip(puzzle.runs, lines, strict=True)
        )
        return Draft(replace(puzzle, runs=runs), digits)

    def largest_digit(self, blocks: Grid) -> int:
        return LARGEST_DIGIT


KIND = Kakuro()
