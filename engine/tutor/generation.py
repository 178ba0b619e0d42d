"""New puzzles of a wanted grade."""

from ..errors import UsageError
from ..generator import generate
from ..puzzle import Kind, Puzzle
from .grading import LABELS, grade
from .scene import listed

ATTEMPTS = 100


def generate_graded(
    kind: Kind, rows: int, cols: int, seed: int, label: str, *, largest_block: int = 5
) -> Puzzle:
    """A puzzle whose grade has this label; the same one for the same arguments.

    Raises `UsageError` if a bounded search finds none, as when the grid is too small to be hard.
    """
    if label not in LABELS:
        raise UsageError(f"the grade must be {listed(LABELS, 'or')}")
    for attempt in range(ATTEMPTS):
        puzzle = generate(kind, rows, cols, seed * ATTEMPTS + attempt, largest_block=largest_block)
        if grade(puzzle).label == label:
            return puzzle
    raise UsageError(f"found no {label} {rows}×{cols} {kind}; try another size or grade")
