"""The result of reading one grid."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from ..engine import Cell, Grid, Outcome, Puzzle
from ..engine.geometry import every_cell
from ..engine.shown import Shown

if TYPE_CHECKING:
    from .grid.mesh import Mesh

Subject = Literal[
    "given", "entry", "wall", "target", "operator", "sign", "black", "across", "down", "ink"
]
EDGE_SUBJECTS = ("wall", "sign")
Value = int | str
"""0 means no digit, no number or no wall. An operator or a sign is text, empty for none."""
Role = Literal["puzzle", "answer"]


@dataclass(frozen=True)
class Doubt:
    """`cells` is one cell, or the two beside an edge. `ink` is a mark that nothing explains."""

    subject: Subject
    cells: tuple[Cell, ...]
    read: Value
    alternative: Value | None = None


@dataclass(frozen=True)
class Repair:
    """A doubtful given, wall or clue that the rules changed."""

    subject: Subject
    cells: tuple[Cell, ...]
    before: Value
    after: Value


@dataclass(frozen=True)
class Reading(Shown):
    """With `outcome.status == "unique"` and no `review`, this is the puzzle that is printed."""

    puzzle: Puzzle
    outcome: Outcome
    role: Role = "puzzle"
    review: bool = False
    doubts: tuple[Doubt, ...] = ()
    repairs: tuple[Repair, ...] = ()
    advice: tuple[str, ...] = ()
    page: int | None = None
    typed: tuple[Cell, ...] = field(default=(), kw_only=True)
    """The cells whose digit a person corrected, so that the picture may not show it."""
    mesh: "Mesh | None" = field(default=None, repr=False, compare=False)
    search_time: float = field(default=0.0, repr=False, compare=False)
    """The seconds of its timeout that were used up: by solving, and by weighing other readings."""
    confidence: float | None = None
    """From a picture: the chance that it is exact."""
    unread: tuple[str, ...] = ()
    """On the first reading of a page: a sentence for each grid there that was seen but not read."""

    def time_left(self, timeout: float) -> float:
        return max(0.0, timeout - self.search_time)

    @property
    def corners(self) -> tuple[tuple[float, float], ...]:
        """The (x, y) of the frame in the picture, clockwise from the puzzle's top left."""
        points = self.mesh.corners.tolist() if self.mesh else []
        return tuple((round(x, 1), round(y, 1)) for x, y in points)

    @property
    def mistakes(self) -> tuple[Cell, ...]:
        """The entries that were read without doubt and differ from the solution."""
        return self._wrong_as_read(clear=True)

    @property
    def suspects(self) -> tuple[Cell, ...]:
        """The entries that are not clear, and would be wrong as read: the places to look."""
        return self._wrong_as_read(clear=False)

    def _wrong_as_read(self, clear: bool) -> tuple[Cell, ...]:
        entries, solution = self.puzzle.entries, self.outcome.solution
        if not entries or not solution:
            return ()
        unsure = {doubt.cells[0] for doubt in self.doubts if doubt.subject in ("given", "entry")}
        return tuple(
            (row, col)
            for row, line in enumerate(entries)
            for col, digit in enumerate(line)
            if digit and digit != solution[row][col] and ((row, col) not in unsure) == clear
        )


def with_typed_cells(corrected: Reading, seen: Grid) -> Reading:
    """`seen` is the givens as they were read, before a person's corrections."""
    givens = corrected.puzzle.givens
    if (len(seen), len(seen[0])) != (len(givens), len(givens[0])):
        return corrected
    cells = every_cell(len(givens), len(givens[0]))
    return replace(
        corrected, typed=tuple((r, c) for r, c in cells if givens[r][c] not in (0, seen[r][c]))
    )


def flagged(reading: Reading, reason: str) -> Reading:
    return replace(reading, review=True, advice=(*reading.advice, reason))
