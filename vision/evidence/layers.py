"""The layers of evidence: arrays of probabilities over a grid's cells and edges."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from ..grid.mesh import Floats, Mesh
from ..grid.straighten import FlatGrid, straighten
from .signs import EMPTY, SIGN_INDEX

LAYERS = frozenset({"signs", "walls"})
"""Those that `Evidence` holds, by the names that `Kind.evidence` asks for them."""


@dataclass(frozen=True, eq=False)
class GridView:
    """A grid in RGB `pixels`, which are the picture at `scale` times its full size."""

    pixels: np.ndarray
    scale: float
    mesh: Mesh

    @cached_property
    def flat(self) -> FlatGrid:
        return straighten(self.pixels, self.mesh, self.scale)

    def turned(self, quarters: int) -> "GridView":
        return GridView(self.pixels, self.scale, self.mesh.turned(quarters)) if quarters else self


@dataclass(frozen=True, eq=False)
class Cells:
    """For each cell: the chance of each of `SIGNS`, and that its sign is a player's entry.

    `turns[k]` is the log-likelihood that k quarter turns would set the grid upright.
    """

    signs: Floats
    entry: Floats
    turns: Floats

    @property
    def inked(self) -> Floats:
        return 1 - self.signs[..., SIGN_INDEX[EMPTY]]

    @property
    def printed(self) -> Floats:
        return self.inked * (1 - self.entry)

    def with_additions_as_entries(self, printed: "Cells") -> "Cells":
        """What was typed or drawn onto a PDF's page is a player's, however like print it looks.

        `printed` are the same cells on the page without its additions.
        """
        was_there = printed.inked > 0.5
        added = (self.inked > 0.5) & ~was_there
        # On a blank grid, the puzzle itself was added.
        if not (was_there.any() and added.any()):
            return self
        return replace(self, entry=np.where(was_there, printed.entry, np.float32(1)))


class CellReader(Protocol):
    def __call__(self, view: GridView) -> Cells:
        """Read every cell, taking the mesh's first row for the top."""
        ...


@dataclass(frozen=True, eq=False)
class Walls:
    """The chance that each edge, the frame's included, is a wall.

    `along_rows[r, c]` is above cell (r, c), and `along_cols[r, c]` is to its left.
    """

    along_rows: Floats
    along_cols: Floats

    @property
    def inner(self) -> Floats:
        """In the order of `inner_edges`."""
        return np.concatenate([self.along_cols[:, 1:-1].ravel(), self.along_rows[1:-1].ravel()])


@dataclass(frozen=True, eq=False)
class Evidence:
    mesh: Mesh
    cells: Cells
    walls: Walls

    def part(self, top: int, left: int, rows: int, cols: int) -> "Evidence":
        down, across = slice(top, top + rows), slice(left, left + cols)
        return Evidence(
            self.mesh.part(top, left, rows, cols),
            Cells(self.cells.signs[down, across], self.cells.entry[down, across], self.cells.turns),
            Walls(
                self.walls.along_rows[top : top + rows + 1, across],
                self.walls.along_cols[down, left : left + cols + 1],
            ),
        )


def inner_edges(rows: int, cols: int) -> list[tuple[int, int]]:
    """The pairs of cells, numbered in reading order, that lie side by side; then one on another."""
    cells = range(rows * cols)
    beside = [(cell, cell + 1) for cell in cells if (cell + 1) % cols]
    return beside + [(cell, cell + cols) for cell in cells[:-cols]]
