"""What the user has said about how to read a picture."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..engine import Kind, Puzzle, all_kinds, kind_named
from .evidence import Rereader


@dataclass(frozen=True)
class Corrections:
    """As typed: `C4=3` or `r4c3=3` for a cell, `C4-C5` for an edge.

    `grid` counts a page's grids from 1, and may be left out when there is one puzzle.
    """

    givens: Sequence[str] = ()
    entries: Sequence[str] = ()
    walls: Sequence[str] = ()
    openings: Sequence[str] = ()
    grid: int | None = None
    clues: Sequence[str] = ()

    def __bool__(self) -> bool:
        return any((self.givens, self.entries, self.walls, self.openings, self.clues))


@dataclass(frozen=True)
class Settings:
    kind: str | None = None
    size: tuple[int, int] | None = None
    rereader: Rereader | None = None
    timeout: float = 10.0
    corrections: Corrections = field(default_factory=Corrections)

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return (kind_named(self.kind),) if self.kind else all_kinds()

    @property
    def wanted(self) -> str:
        """What was asked for, such as "9×9 jigsaw"."""
        size = f"{self.size[0]}×{self.size[1]} " if self.size else ""
        return size + (self.kind or "puzzle")

    def allows(self, puzzle: Puzzle) -> bool:
        """Whether it is of the kind and size asked for. The size may be given either way round."""
        shape = puzzle.rows, puzzle.cols
        return self.kind in (None, puzzle.kind) and sorted(self.size or shape) == sorted(shape)
