"""How hard a puzzle is, from the hardest technique on its path and the amount of work."""

import math
from dataclasses import dataclass

from ..puzzle import Puzzle
from .ladder import TECHNIQUES, walk
from .lessons import checked_board
from .position import Position

LABELS = ("easy", "medium", "hard", "expert", "extreme")


@dataclass(frozen=True)
class Grade:
    score: float
    """From 1, higher for harder."""
    label: str
    """One of `LABELS`."""
    techniques: tuple[str, ...]
    """Those on the path, in the order of `TECHNIQUES`."""


def grade(puzzle: Puzzle, timeout: float = 10.0) -> Grade:
    """The grade of the puzzle as printed; entries do not count."""
    path = list(walk(checked_board(Position.of(puzzle, entries=False), timeout)))
    used = {deduction.technique for deduction in path}
    hardest = max(map(TECHNIQUES.index, used), default=0)
    score = round(1 + hardest / 2 + math.log1p(len(path)) / 10, 2)
    label = LABELS[sum(hardest >= rung for rung in (2, 5, 12, 13))]
    return Grade(score, label, tuple(name for name in TECHNIQUES if name in used))
