"""All that can be said of a puzzle without giving its steps."""

from contextlib import suppress
from dataclasses import dataclass

from ..errors import TimeLimitError
from ..kinds.sudoku import is_classic
from ..puzzle import Puzzle
from ..solver import Outcome
from ..tutor import Grade, grade
from .bands import Band, bands_of, stacks_of
from .canonical import canonical


@dataclass(frozen=True)
class Analysis:
    grade: Grade | None
    """None unless the puzzle has exactly one solution and was graded in time."""
    bands: tuple[Band, ...]
    """Top first, for a 9×9 Sudoku with one solution."""
    stacks: tuple[Band, ...]
    """Left first, likewise."""
    canonical: str


def analyze(puzzle: Puzzle, outcome: Outcome, timeout: float = 10.0) -> Analysis:
    graded, bands, stacks = None, (), ()
    if outcome.solution:
        with suppress(TimeLimitError):
            graded = grade(puzzle, timeout)
        if is_classic(puzzle):
            bands, stacks = bands_of(outcome.solution), stacks_of(outcome.solution)
    return Analysis(graded, bands, stacks, canonical(puzzle))
