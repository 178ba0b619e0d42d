"""A hint from a reading, which unlike a typed puzzle may be in doubt."""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

from ..engine import Cell, Puzzle, tutor
from ..engine.errors import PuzzleLensError
from ..vision.reading import Reading


class NeedsReviewError(PuzzleLensError):
    """The reading may differ from the print."""

    code = "needs-review"
    exit_code = 1


def hint_for(
    reading: Reading, timeout: float, trust: bool = False, struck: Sequence[tutor.Option] = ()
) -> tutor.Hint:
    """An entry that is not clear is taken as empty, since it may be neither blamed nor built on.

    But where the hint would only tell the player what they seem to have written, it stands.
    """
    if reading.review and reading.outcome.solution and not trust:
        raise NeedsReviewError("the reading needs review, so a hint could mislead")
    if reading.outcome.status == "unknown":
        raise tutor.TimeLimitError("the time limit passed before the puzzle was solved")
    deadline = monotonic() + timeout
    unclear = unclear_entries(reading)
    while True:
        position = tutor.Position.of(_without(reading.puzzle, unclear), struck)
        hint = tutor.hint(position, max(0, deadline - monotonic()))
        if not hint.steps:
            return hint
        ((row, col, digit),) = hint.steps[-1].placements
        if unclear.get((row, col)) != digit:
            return hint
        del unclear[row, col]


def unclear_entries(reading: Reading) -> dict[Cell, int]:
    """The likeliest digit of each, or 0. An entry that may be a given counts too."""
    entries = reading.puzzle.entries
    cells = (doubt.cells[0] for doubt in reading.doubts if doubt.subject != "wall")
    doubted = {doubt.cells[0] for doubt in reading.doubts if doubt.subject == "entry"}
    written = {(row, col): entries[row][col] if entries else 0 for row, col in sorted(cells)}
    return {cell: digit for cell, digit in written.items() if digit or cell in doubted}


def _without(puzzle: Puzzle, cells: dict[Cell, int]) -> Puzzle:
    if not puzzle.entries or not cells:
        return puzzle
    entries = [
        [0 if (row, col) in cells else digit for col, digit in enumerate(line)]
        for row, line in enumerate(puzzle.entries)
    ]
    return replace(puzzle, entries=entries)
