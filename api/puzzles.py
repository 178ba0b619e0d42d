"""Solving, making, checking and teaching. Whatever takes a `Puzzle` takes a `Reading`."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral
from time import monotonic
from typing import TYPE_CHECKING

from .. import engine
from ..engine import Outcome, Puzzle
from ..engine.errors import NoSolutionError, SeveralSolutionsError, TimeLimitError, UsageError
from ..vision.reading import Reading
from .arguments import ArgumentError, puzzle_of, reading_of, seconds

if TYPE_CHECKING:
    from ..engine.analysis import Analysis
    from ..engine.tutor import Explanation, Hint, Option
    from ..engine.tutor.mistakes import Mistake


def solve(puzzle: Puzzle | Reading, *, timeout: float = 10.0) -> Outcome:
    """Solve from the givens, and find out whether the solution is the only one."""
    return engine.solve(puzzle_of(puzzle), seconds(timeout))


def generate(
    kind: str,
    rows: int | None = None,
    cols: int | None = None,
    *,
    seed: int = 0,
    grade: str | None = None,
    technique: str | None = None,
) -> Puzzle:
    """A puzzle with exactly one solution. The same arguments give the same puzzle.

    It has this `grade`, or needs this `technique` and none harder.
    """
    from ..jobs.generate import made

    if rows is None and cols is None:
        rows, cols = engine.kind_named(kind).usual_size
    cols = rows if cols is None else cols
    if not isinstance(rows, Integral) or not isinstance(cols, Integral):
        raise ArgumentError(f"rows and cols must be whole numbers, not {rows!r} and {cols!r}")
    if not all(wish is None or isinstance(wish, str) for wish in (grade, technique)):
        raise ArgumentError('grade and technique are names, such as "hard" and "fish"')
    if grade is not None and technique is not None:
        raise UsageError("give grade or technique, not both: the technique decides the grade")
    return made(kind, int(rows), int(cols), seed, grade, technique)


def check(puzzle: Puzzle | Reading, *, timeout: float = 10.0) -> tuple[Mistake, ...]:
    """The wrong entries, each with the rule that it breaks. An unclear one is never blamed.

    Raises `PuzzleLensError` without exactly one solution, and for a `Reading` that needs review.
    """
    from ..jobs.check import mistakes_of

    return mistakes_of(_sure(reading_of(puzzle, timeout), "a verdict"))


def hint(puzzle: Puzzle | Reading, *, timeout: float = 10.0) -> Hint:
    """The steps to the next digit from the player's entries, or which of those are wrong.

    Raises `PuzzleLensError` without exactly one solution, at the timeout, and for a `Reading`
    that needs review.
    """
    from ..engine import tutor

    if isinstance(puzzle, Reading):
        from ..jobs.hint import hint_for

        return hint_for(puzzle, seconds(timeout), struck=_struck(puzzle.puzzle))
    return tutor.hint(tutor.Position.of(puzzle_of(puzzle), _struck(puzzle)), seconds(timeout))


def explain(
    puzzle: Puzzle | Reading, *, from_entries: bool = False, timeout: float = 10.0
) -> Explanation:
    """Every step to the solution, or as many as the time allows.

    Raises `PuzzleLensError` without exactly one solution, for a `Reading` that needs review, and
    with `from_entries` if one of those is wrong.
    """
    from ..jobs.explain import explanation_of

    if isinstance(puzzle, Reading):
        return explanation_of(_sure(reading_of(puzzle, timeout), "a lesson"), timeout, from_entries)
    unsolved = Reading(puzzle_of(puzzle), Outcome("unknown"))
    return explanation_of(unsolved, seconds(timeout), from_entries)


def analyze(puzzle: Puzzle | Reading, *, timeout: float = 10.0) -> Analysis:
    """The grade, the bands and stacks of a 9×9 Sudoku, and the canonical form."""
    from ..engine import analysis

    start, outcome = monotonic(), solve(puzzle, timeout=timeout)
    return analysis.analyze(puzzle_of(puzzle), outcome, max(0, start + timeout - monotonic()))


def _struck(puzzle: Puzzle) -> Sequence[Option]:
    """Those of a saved game."""
    if not puzzle.record.get("struck"):
        return ()
    from ..formats.saved_game import struck_options

    return struck_options(puzzle.record, puzzle)


def _sure(reading: Reading, result: str) -> Reading:
    from ..jobs.hint import NeedsReviewError

    match reading.outcome.status:
        case "none":
            raise NoSolutionError("the puzzle has no solution")
        case "multiple":
            raise SeveralSolutionsError("the puzzle has more than one solution")
        case "unknown":
            raise TimeLimitError("the time limit passed before the puzzle was solved")
    if reading.review:
        raise NeedsReviewError(f"the reading needs review, so {result} could mislead")
    return reading
