"""What a grid says, apart from how it looks."""

from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

import numpy as np

from puzzlelens import Puzzle
from puzzlelens.engine import Cell

LETTERS = list("123456789ABCDEFG")
HEX = list("0123456789ABCDEF")
NUMBERS = [str(number) for number in range(1, 17)]
BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}
# Top, right, bottom and left.
STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


class Foreign(NamedTuple):
    """A clue of a rule that PuzzleLens does not know."""

    shape: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Content:
    """Arrays of the grid's shape. A sign is a string, empty for none."""

    blocks: np.ndarray
    givens: np.ndarray
    entries: np.ndarray
    boxed: bool = False
    cages: np.ndarray | None = None
    """Those that are outlined within the cells, or tinted; -1 where there is none."""
    targets: dict[Cell, tuple[int, str]] = field(default_factory=dict)
    """A cage's number and its operator, if that is printed, by the cell that shows them."""
    black: np.ndarray | None = None
    sums: dict[Cell, tuple[int, int]] = field(default_factory=dict)
    """Across and down, or 0, by black cell."""
    less: tuple[tuple[Cell, Cell], ...] = ()
    gaps: bool = False
    diagonals: bool = False
    windows: bool = False
    foreign: tuple[Foreign, ...] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return self.blocks.shape

    @property
    def has_small_print(self) -> bool:
        return bool(self.targets or self.sums)

    def corner(self, side: int) -> "Content":
        arrays = {each.name: getattr(self, each.name) for each in fields(self)}
        return replace(
            self,
            **{key: a[:side, :side] for key, a in arrays.items() if isinstance(a, np.ndarray)},
            targets={cell: each for cell, each in self.targets.items() if max(cell) < side},
            sums={cell: each for cell, each in self.sums.items() if max(cell) < side},
            less=tuple(pair for pair in self.less if np.max(pair) < side),
            foreign=tuple(each for each in self.foreign if np.max(each.cells) < side),
        )

    @property
    def walls(self) -> tuple[np.ndarray, np.ndarray]:
        """Walls along the rows, (rows + 1, cols), and along the columns, (rows, cols + 1)."""
        ringed = np.pad(self.blocks, 1, constant_values=-1)
        return ringed[1:, 1:-1] != ringed[:-1, 1:-1], ringed[1:-1, 1:] != ringed[1:-1, :-1]

    @property
    def on_diagonals(self) -> np.ndarray:
        rising = np.eye(*self.shape, dtype=bool)
        return (rising | rising[::-1]) & self.diagonals

    @property
    def in_windows(self) -> np.ndarray:
        return (np.indices(self.shape) % 4 > 0).all(0) & self.windows


def borders(regions: np.ndarray) -> np.ndarray:
    """For each of `STEPS` and each cell, whether its region ends there."""
    ringed, (rows, cols) = np.pad(regions, 1, constant_values=-2), regions.shape
    return np.stack([ringed[1 + y :, 1 + x :][:rows, :cols] != regions for y, x in STEPS])


def content_of(puzzle: Puzzle) -> Content:
    kind, givens = puzzle.definition, np.array(puzzle.givens)
    entries = np.array(puzzle.entries) if puzzle.entries else np.zeros_like(givens)
    signs = np.array([puzzle.symbol(d) for d in range(max(givens.max(), entries.max()) + 1)])
    cages, black = np.full(givens.shape, -1), np.zeros(givens.shape, bool)
    for number, cage in enumerate(puzzle.cages):
        cages[tuple(np.transpose(cage.cells))] = number
    sums = dict.fromkeys((run.head for run in puzzle.runs if run.target), (0, 0))
    for run in (run for run in puzzle.runs if run.target):
        across, down = sums[run.head]
        sums[run.head] = (run.target, down) if run.dir == "across" else (across, run.target)
    for cell in puzzle.black:
        black[cell] = True
    shaded, shows_operators = set(kind.shaded(*givens.shape)), len(kind.operators) > 1
    return Content(
        np.array(puzzle.blocks),
        signs[givens],
        signs[entries],
        boxed=kind.blocks == "boxes",
        cages=cages if puzzle.cages and kind.blocks != "cages" else None,
        targets={
            cage.cells[0]: (cage.target, cage.op.strip("=?") * shows_operators)
            for cage in puzzle.cages
        },
        black=black if puzzle.black else None,
        sums=sums,
        less=tuple(map(tuple, puzzle.less)),
        gaps=kind.has_gaps,
        diagonals=(0, 0) in shaded,
        windows=(1, 2) in shaded,
    )
