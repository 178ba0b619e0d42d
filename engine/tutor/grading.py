"""How hard a puzzle is, from the hardest step on its path and the amount of work."""

from bisect import bisect_right
from dataclasses import dataclass
from math import log2

from ..puzzle import Puzzle
from .deduction import Deduction
from .ladder import TECHNIQUES, walk
from .lessons import checked_board
from .position import Position

LABELS = ("easy", "medium", "hard", "expert", "extreme")
# The least score of each label after the first.
LABEL_SCORES = (2.0, 4.0, 6.0, 9.0)

# This much work adds half a point, and so does each doubling from there.
WORK_UNIT = 5.0


@dataclass(frozen=True)
class Grade:
    score: float
    """From 1, higher for harder."""
    label: str
    """One of `LABELS`."""
    techniques: tuple[str, ...]
    """Those on the path, in the order of `TECHNIQUES`."""


class Tally:
    """The grade of a path so far. No step lowers it."""

    def __init__(self) -> None:
        self._hardest, self._work = 1.0, 0.0
        self._used: set[str] = set()

    def add(self, deduction: Deduction) -> None:
        rating, smallest, per_doubling, work, _ = TECHNIQUES[deduction.technique]
        if deduction.size > smallest:
            rating += per_doubling * log2(deduction.size / smallest)
        if rating > self._hardest:
            self._hardest = rating
        self._work += work * (rating - 1)
        self._used.add(deduction.technique)

    @property
    def score(self) -> float:
        return round(self._hardest + log2(1 + self._work / WORK_UNIT) / 2, 2)

    @property
    def level(self) -> int:
        """The label's place in `LABELS`."""
        return bisect_right(LABEL_SCORES, self.score)

    def grade(self) -> Grade:
        used = tuple(name for name in TECHNIQUES if name in self._used)
        return Grade(self.score, LABELS[self.level], used)


def grade(puzzle: Puzzle, timeout: float = 10.0) -> Grade:
    """The grade of the puzzle as printed; entries do not count."""
    tally = Tally()
    for deduction in walk(checked_board(Position.of(puzzle, entries=False), timeout)):
        tally.add(deduction)
    return tally.grade()
