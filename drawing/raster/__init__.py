"""Shapes as pixels: a scene as a picture of its own here, or on any other by a `Painter`."""

import numpy as np

from ..shapes import Disc, Path, Scene, Text
from ..theme import LOOKS
from .painter import Painter

__all__ = ["Painter", "cell_pixels", "raster"]

# In pixels: the cells, the side to aim for, and the least height of small print.
SMALLEST_CELL, LARGEST_CELL, USUAL_SIDE, SMALL_PRINT = 48, 140, 860, 14


def cell_pixels(scene: Scene) -> int:
    """The side of a cell that is large enough for the scene's smallest print."""
    texts = (shape for shape in scene.shapes if isinstance(shape, Text))
    needs = {SMALL_PRINT / text.height for text in texts if text.role in ("small", "clue")}
    return round(min(max([USUAL_SIDE / scene.side, SMALLEST_CELL, *needs]), LARGEST_CELL))


def raster(scene: Scene, cell: int | None = None) -> np.ndarray:
    """An RGB picture."""
    (left, top, right, bottom), cell = scene.view, cell or cell_pixels(scene)
    x, y = round(-left * cell), round(-top * cell)
    pixels = np.full((y + round(bottom * cell), x + round(right * cell), 3), 255, np.uint8)
    frame = np.array([[cell, 0, x], [0, cell, y], [0, 0, 1]], float)
    _FlatPainter(pixels, frame, cell).paint(scene.shapes)
    return pixels


class _FlatPainter(Painter):
    """A grid's own lines are level or upright, so they can take whole pixels and be crisp."""

    def draw(self, shape: Path | Disc) -> None:
        if not isinstance(shape, Path) or shape.role not in ("thin", "wall"):
            super().draw(shape)
            return
        width = max(1, round(LOOKS[shape.role].width * self.scale))
        colour = np.array(self.theme[shape.tone])
        ends = np.array(shape.lines) * self.scale + self.frame[:2, 2] - width // 2
        for (left, top), (right, bottom) in ends.astype(int).tolist():
            self.pixels[top : bottom + width, left : right + width] = colour
