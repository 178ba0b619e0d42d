"""New puzzles for the page, and the grade of any."""

from time import monotonic

from ...engine import Puzzle, tutor
from ...engine.errors import PuzzleLensError, TimeLimitError, UsageError
from ...engine.generator import checked_kind
from ...engine.tutor.grading import LABELS
from .. import generate
from ..common.record import Record

SEARCH_TIME = 3  # In timeouts.


def new_puzzle(kind: str, side: int, grade: str | None, timeout: float) -> Record:
    """Its refusals speak of no seed or flag, since there is no command line."""
    title = checked_kind(kind, side, side).title
    if grade not in (None, *LABELS):
        raise UsageError(f"the grade must be one of {', '.join(LABELS)}")
    deadline = monotonic() + SEARCH_TIME * timeout
    wanted = f"{grade or 'new'} {side}×{side} {title}"

    def mind_the_time() -> None:
        if monotonic() > deadline:
            raise TimeLimitError(f"no {wanted} was found in time: try again, or a smaller size")

    try:
        _, record = next(generate.run(kind, (side, side), 1, None, grade, None, mind_the_time))
    except UsageError:
        raise UsageError(f"no {wanted} was found: try another size or grade") from None
    return record


def grade_label(puzzle: Puzzle, timeout: float) -> str | None:
    """None without exactly one solution, or if it takes too long."""
    try:
        return None if puzzle.misfit_blocks else tutor.grade(puzzle, timeout).label
    except PuzzleLensError:
        return None
