"""The layers of evidence: named arrays of probabilities over a grid's cells and their sides."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from ..grid.mesh import Floats, Mesh
from ..grid.straighten import CELL, FlatGrid, straighten
from ..networks import sigmoid
from ..picture import Picture
from .features import AUTHORSHIPS, CELL_LAYERS, SIDE_LAYERS, standardised
from .signs import EMPTY, SIGN_INDEX

TOP, RIGHT, BOTTOM, LEFT = range(4)


@dataclass(frozen=True, eq=False)
class GridView:
    """A grid as it lies in a picture."""

    picture: Picture
    mesh: Mesh
    share: float = 1.0
    """Of each cell's side, how much is in view."""

    def pixels(self, cell: int) -> tuple[np.ndarray, float]:
        """The picture with at least this many pixels to a cell, if it has them, and its scale."""
        pixels = self.picture.pixels(cell / self.share / self.mesh.cell_size)
        return pixels, pixels.shape[1] / self.picture.width

    @cached_property
    def flat(self) -> FlatGrid:
        pixels, scale = self.pixels(CELL)
        return straighten(pixels, self.mesh, scale, self.share)

    @cached_property
    def planes(self) -> Floats:
        return standardised(self.flat)


@dataclass(frozen=True, eq=False)
class Layers:
    """The cheap look, as logits by layer, row and column. Index it by name for the chances.

    For each side of a cell: is there a `wall`, does the puzzle end there (`frame`), does a `cage`'s
    outline run along it, and does a sign say that the cell is `smaller` than the next?

    For each cell: is it `marked` with a large sign or `numbered` in small print, is it `black` or
    `shaded` as a house, does it hold the clue of a `foreign` rule, and is it `outside` any puzzle?
    """

    logits: Floats

    def odds(self, name: str) -> Floats:
        """As logits; for a layer of sides, first by side."""
        if name in SIDE_LAYERS:
            return self.logits[4 * SIDE_LAYERS.index(name) :][:4]
        return self.logits[4 * len(SIDE_LAYERS) + CELL_LAYERS.index(name)]

    def __getitem__(self, name: str) -> Floats:
        return sigmoid(self.odds(name))

    def across_edges(self, name: str) -> Floats:
        """The logits of each of `inner_edges`, as its first cell and as its second sees it."""
        sides = self.odds(name)
        first = np.concatenate([sides[RIGHT, :, :-1].ravel(), sides[BOTTOM, :-1].ravel()])
        return np.stack(
            [first, np.concatenate([sides[LEFT, :, 1:].ravel(), sides[TOP, 1:].ravel()])]
        )

    def around(self, name: str) -> list[Floats]:
        """The logits along the grid's top, right, bottom and left."""
        sides = self.odds(name)
        return [sides[TOP, 0], sides[RIGHT, :, -1], sides[BOTTOM, -1], sides[LEFT, :, 0]]


@dataclass(frozen=True, eq=False)
class Cells:
    """The large signs: each cell's chance of each of `SIGNS`, and of the second of two styles.

    `authorship` has the chance of each of `AUTHORSHIPS`, and `poses` the log-likelihood of each
    way that the grid may lie. A sign in an app's `alarm` colour is an entry whichever style the
    givens are, and so is one that the file shows was `added`.
    """

    signs: Floats
    style: Floats
    authorship: Floats
    poses: Floats
    alarm: Floats | float = 0.0
    written: Floats | float = 0.0
    """The chance that a hand wrote each sign."""
    added: np.ndarray | None = None

    @property
    def inked(self) -> Floats:
        return 1 - self.signs[..., SIGN_INDEX[EMPTY]]

    def entry(self, authorship: int) -> Floats:
        """The chance that each cell's sign is an entry, under one of `AUTHORSHIPS`."""
        by_style = (np.maximum(each, self.alarm) for each in (self.style, 1 - self.style))
        entry = (*by_style, 0 * self.style, 0 * self.style + 1)[authorship]
        return entry if self.added is None else np.maximum(entry, self.added)

    def all_given(self) -> "Cells":
        authorship = np.eye(len(AUTHORSHIPS))[AUTHORSHIPS.index("all given")]
        return replace(self, authorship=authorship)

    def over(self, printed: "Cells") -> "Cells":
        """What was typed or drawn onto a PDF's page is a player's, however like print it looks.

        `printed` are the same cells on the page without its additions.
        """
        added = (self.inked > 0.5) & (printed.inked <= 0.5)
        if not added.any():
            return self
        written = np.where(added, self.written, printed.written)
        return replace(printed, signs=self.signs, written=written, added=added)


@dataclass(frozen=True, eq=False)
class Numbers:
    """The small print: for each of these cells, the chances of each slot (see `features.py`)."""

    cells: np.ndarray
    slots: Floats
    poses: Floats


@dataclass(frozen=True, eq=False)
class Evidence:
    view: GridView
    layers: Layers
    cells: Cells
    numbers: Numbers

    @property
    def mesh(self) -> Mesh:
        return self.view.mesh


Rereader = Callable[[Evidence], Evidence]
"""Another program's say on the digits of an upright grid."""


@lru_cache(maxsize=16)
def inner_edges(rows: int, cols: int) -> list[tuple[int, int]]:
    """The pairs of cells, numbered in reading order, that lie side by side; then one on another."""
    cells = range(rows * cols)
    beside = [(cell, cell + 1) for cell in cells if (cell + 1) % cols]
    return beside + [(cell, cell + cols) for cell in cells[:-cols]]
