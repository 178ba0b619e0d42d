"""A grid cut out of its photo, to stand where a clean grid would: above a band for the words."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from ...drawing.marks import Label, Mark, Veil
from ...drawing.raster import raster
from ...drawing.scene import FAR_MARGIN
from ...drawing.shapes import Scene
from ...drawing.theme import DARK, LIGHT
from ...engine import Cell, Puzzle
from ..grid.mesh import Mesh
from ..grid.straighten import resample, shrink
from ..picture import Picture, Pixels
from ..picture.load import ArrayPicture
from ..reading import Reading
from .annotate import unseen_digits
from .light import evened
from .paint import paint
from .print_layout import LUMA, measure_layout, white_cells
from .print_style import LIGHT_CELL, measure_style

# In cells, past the middle of the frame's line.
RIM = 0.12  # Of a straightened grid: the whole line, and little of what is printed beside it.
SURROUNDINGS = 0.65  # Of one that lies as it was photographed: room for labels.


class CutOut:
    """It is measured once, for any number of pictures with `cell` pixels to a cell.

    `margin` is their room above and left of the grid, in cells. With `straighten` the grid is
    upright, unmirrored and evenly lit, and otherwise it lies as it does in the photo.
    """

    def __init__(
        self,
        picture: Picture,
        reading: Reading,
        margin: float,
        cell: int,
        straighten: bool = True,
    ) -> None:
        assert reading.mesh
        puzzle, start, self.cell = reading.puzzle, round(margin * cell), cell
        width, height = puzzle.cols + FAR_MARGIN, puzzle.rows + FAR_MARGIN / 2
        size = start + round(width * cell), start + round(height * cell)
        self._ground, self._mesh = (
            _straightened(picture, reading.mesh, puzzle, size, start, cell)
            if straighten
            else _as_it_lies(picture, reading.mesh, size)
        )
        layout = measure_layout(ArrayPicture(self._ground), self._mesh, puzzle)
        self._style = measure_style(self._ground, self._mesh, layout)
        self._is_straight = straighten
        self._unseen = list(unseen_digits(reading, layout))

    def clear_for_lesson(self, cells: Sequence[Cell]) -> None:
        """Fades what a player wrote in the cells, once for all pictures."""
        paint(self._ground, self._mesh, [Veil(cell) for cell in cells], self._style)
        for cell in cells:
            self._style.layout.inked[cell] = False
        # A lesson's earlier digits are blue, so a new one must not be.
        self._style = replace(self._style, themes=(LIGHT, DARK))

    def drawn(self, marks: Sequence[Mark], surroundings: Scene) -> Pixels:
        pixels = raster(surroundings, self.cell)
        ground = pixels[: self._ground.shape[0], : self._ground.shape[1]]
        if self._is_straight:  # Its margin is white, and keeps the labels of the surroundings.
            np.minimum(ground, self._ground, out=ground)
            marks = [mark for mark in marks if not isinstance(mark, Label)]
        else:
            ground[:] = self._ground
        paint(ground, self._mesh, [*self._unseen, *marks], self._style)
        return pixels


def _straightened(
    picture: Picture,
    mesh: Mesh,
    puzzle: Puzzle,
    size: tuple[int, int],
    start: int,
    cell: int,
) -> tuple[Pixels, Mesh]:
    pixels, rim = picture.pixels(cell / mesh.cell_size), round(RIM * cell)
    flat = resample(pixels, mesh, pixels.shape[1] / picture.width, cell, rim)
    layout, white = measure_layout(picture, mesh, puzzle), white_cells(puzzle)
    # A dark theme is a screen's own, and has no shadows.
    if not (layout.has_light_ink and np.median(layout.papers[white] @ LUMA) < LIGHT_CELL):
        flat = evened(flat, white, rim)
    ground = np.full((size[1], size[0], 3), 255, np.uint8)
    place = ground[start - rim :, start - rim :][: flat.shape[0], : flat.shape[1]]
    place[:] = flat[: place.shape[0], : place.shape[1]]
    return ground, Mesh(mesh.places * cell + start)


def _as_it_lies(picture: Picture, mesh: Mesh, size: tuple[int, int]) -> tuple[Pixels, Mesh]:
    spans = (np.linspace(-SURROUNDINGS, n + SURROUNDINGS, n) for n in (mesh.rows, mesh.cols))
    points = mesh.locate(*spans).reshape(-1, 2)
    low, high = points.min(axis=0), points.max(axis=0)
    scale = float(min(size / (high - low)))
    shift = (size - scale * (low + high)) / 2
    pixels = picture.pixels(scale)
    decoded = pixels.shape[1] / picture.width
    pixels, shrunk = shrink(pixels, scale / decoded)
    zoom = scale / (decoded * shrunk)
    # OpenCV counts from pixel centres.
    warp = np.column_stack([zoom * np.eye(2), shift + (zoom - 1) / 2])
    ground = cv2.warpAffine(pixels, warp, size, flags=cv2.INTER_CUBIC, borderValue=(255,) * 3)
    return np.asarray(ground, np.uint8), Mesh((mesh.nodes * scale + shift).astype(np.float32))
