"""Kakuro: a crossword of sums. Its size counts the row and column that hold only sums."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from ..arithmetic import Table
from ..clues import Run, white_lines
from ..crossword import Setter, black_pattern, spare_digits
from ..draft import Draft
from ..errors import UsageError
from ..filling import distinct_digits
from ..geometry import MAX_SIDE, MIN_SIDE, Grid, fold
from ..puzzle import Puzzle
from ..rules import Cells, Distinct, Rule
from .kind import Kind

LARGEST_DIGIT = 9
# The longest grids of these widths that are generated: in them, runs must go from end to end.
LONGEST_NARROW = {2: 0, 3: 7, 4: 10}


class Kakuro(Kind):
    name, title = "kakuro", "Kakuro"
    rules_in_words = (
        "Each run of white cells holds different digits from 1 to 9. "
        "They add up to the number on its left or above it."
    )
    sides, is_square, usual_size = range(MIN_SIDE, MAX_SIDE + 1), False, (10, 10)
    clue_keys = ("black", "runs")
    techniques = ("combinations", "crossing", "cage-overlap")
    has_total = True
    evidence = ("black", "numbered")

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
                "of sums, take 3×3 to 3×7, 4×4 to 4×10, or at least 5 each way"
            )
        lines = white_lines(black_pattern(rows, cols, rng), (rows, cols))
        runs = [Run(direction, cells, None) for direction, cells in lines]
        puzzle = Puzzle(self.name, [[0] * cols] * rows, runs=runs)
        found = distinct_digits(_lines(puzzle), LARGEST_DIGIT, rng)
        digits = [found.get(cell, 0) for cell in range(rows * cols)]
        return replace(_summed(puzzle, digits), givens=fold(digits, cols))

    def given_shares(self, side: int) -> tuple[float, float]:
        return 0, 0

    def tightened(self, draft: Draft, cells: Sequence[int], rng: Random) -> Draft:
        """These cells get other digits, and their runs other sums."""
        setter = Setter(draft.solution, _lines(draft.puzzle))
        for cell in cells:
            setter.improve(cell, rng)
        return Draft(_summed(draft.puzzle, setter.digits), setter.digits)

    def loosened(self, draft: Draft, cells: Sequence[int], rng: Random) -> Draft:
        """Any other digits: the ones that they had were chosen for being easy."""
        digits, lines = list(draft.solution), _lines(draft.puzzle)
        for cell in cells:
            if spare := spare_digits(digits, (line for line in lines if cell in line)):
                digits[cell] = rng.choice(spare)
        return Draft(_summed(draft.puzzle, digits), digits)

    def imbalance(self, puzzle: Puzzle) -> str:
        ways = [
            [run for run in puzzle.runs if run.dir == way and run.target]
            for way in ("across", "down")
        ]
        across, down = (sum(run.target or 0 for run in runs) for runs in ways)
        covered = [{cell for run in runs for cell in run.cells} for runs in ways]
        if across != down and covered[0] == covered[1]:
            return f"the sums across add up to {across}, and those down to {down}"
        return ""

    def largest_digit(self, blocks: Grid) -> int:
        return LARGEST_DIGIT


def _lines(puzzle: Puzzle) -> list[Cells]:
    return [puzzle.indices(run.cells) for run in puzzle.runs]


def _summed(puzzle: Puzzle, digits: Sequence[int]) -> Puzzle:
    runs = (
        run._replace(target=sum(digits[cell] for cell in puzzle.indices(run.cells)))
        for run in puzzle.runs
    )
    return replace(puzzle, runs=runs)


KIND = Kakuro()
