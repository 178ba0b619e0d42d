"""A hint from a reading, which unlike a typed puzzle may be in doubt."""

from collections.abc import Sequence
from dataclasses import replace

from ..engine import Cell, Puzzle, tutor
from ..engine.errors import PuzzleLensError
from ..formats.cells import counted
from ..vision.reading import Reading
from .common.wording import where_to_look


class NeedsReviewError(PuzzleLensError):
    """The reading may differ from the print."""

    code = "needs-review"
    exit_code = 1


def hint_for(
    reading: Reading, timeout: float, trust: bool = False, struck: Sequence[tutor.Option] = ()
) -> tutor.Hint:
    """An unclear entry that is wrong as read is not blamed, but it must be looked at first.

    Steps that took its cell for empty would give its digit away. Other unclear entries stand.
    """
    if reading.review and reading.outcome.solution and not trust:
        raise NeedsReviewError("the reading needs review, so a hint could mislead")
    if reading.outcome.status == "unknown":
        raise tutor.TimeLimitError("the time limit passed before the puzzle was solved")
    position = tutor.Position.of(_without(reading.puzzle, reading.suspects), struck)
    if not reading.suspects:
        return tutor.hint(position, timeout)
    text = where_to_look(reading)
    nudge = (
        f"The writing in {counted(len(reading.suspects), 'cell')} is not clear, and may be wrong."
    )
    if not reading.mistakes:
        return tutor.Hint("mistakes", position, text, nudge)
    hint = tutor.hint(position, timeout)
    return replace(hint, text=f"{hint.text} {text}", nudge=f"{hint.nudge} {nudge}")


def unclear_entries(reading: Reading) -> dict[Cell, int]:
    """The likeliest digit of each, or 0. An entry that may be a given counts too."""
    entries = reading.puzzle.entries
    cells = (doubt.cells[0] for doubt in reading.doubts if doubt.subject != "wall")
    doubted = {doubt.cells[0] for doubt in reading.doubts if doubt.subject == "entry"}
    written = {(row, col): entries[row][col] if entries else 0 for row, col in sorted(cells)}
    return {cell: digit for cell, digit in written.items() if digit or cell in doubted}


def _without(puzzle: Puzzle, cells: Sequence[Cell]) -> Puzzle:
    if not puzzle.entries or not cells:
        return puzzle
    entries = [
        [0 if (row, col) in cells else digit for col, digit in enumerate(line)]
        for row, line in enumerate(puzzle.entries)
    ]
    return replace(puzzle, entries=entries)
