"""Draw marks on a picture through the mesh, so that they lie on the page like its print."""

from collections.abc import Iterator, Sequence
from itertools import compress

import cv2
import numpy as np

from ...drawing.marks import Digit, Label, Mark, SmallDigit, Veil
from ...drawing.raster.painter import Canvas, Ink, Painter
from ...drawing.raster.stencils import Polygon, glyphs
from ...drawing.scene import DIGIT_ROOM, SMALL_HEIGHT, mark_shapes
from ...drawing.shapes import Disc, Path, Point, Shape, Text, rounded
from ...drawing.theme import Tone
from ...engine import Cell
from ..grid.mesh import Mesh
from .print_layout import CELL, PrintLayout
from .print_style import PrintStyle, cell_frame

# Lengths are in cells.
MAX_SQUEEZE = 1.2  # Two characters are narrowed this much before they are made smaller.
VEIL_RADIUS, VEIL_SOFTNESS = 0.06, 0.015
WIDEST_NOTE = 0.45  # A small figure is a blot in a blurred photo.
LABEL_BACKING = 0.42
STRAIGHT = 0.2  # A longer line is cut into pieces, to follow a curl.
LEGIBLE_HEIGHT = 5.5  # Pixels.
SOFTEST = 3  # Pixels. A wider blur is slow, and looks no better.

# How much of the photo's blur a role's ink takes. Thinner strokes would vanish with any.
BLUR_SHARES = {"digit": 1, "pen": 1, "dashed": 1, "wash": 1, "tint": 1, "correction": 0.5}


def paint(pixels: Canvas, mesh: Mesh, marks: Sequence[Mark], style: PrintStyle) -> None:
    """Draw all but captions and notes, in place on the full-size picture."""
    painter, cell_size, layout = _MeshPainter(pixels, mesh, style), mesh.cell_size, style.layout
    labels = list(fitted_labels(marks, mesh, pixels.shape[1::-1]))
    shown = [m for m in marks if not isinstance(m, Label) and not _is_speck(m, cell_size)]
    shapes = mark_shapes(layout.puzzle, shown, on_print=True)
    _Eraser(pixels, mesh, style).paint(_veils(shown, layout))
    painter.paint(
        [
            *map(painter.like_the_print, map(layout.fitted, shapes)),
            *(Disc(label.at, LABEL_BACKING / 2, "tag", "paper") for label in labels),
            *map(painter.like_the_print, mark_shapes(layout.puzzle, labels)),
        ]
    )


def _veils(marks: Sequence[Mark], layout: PrintLayout) -> Iterator[Path]:
    """A player's notes are faded under ours, and twice under a digit. Bare paper is left alone."""
    hidden = {
        m.cell for m in marks if isinstance(m, Veil) or (isinstance(m, Digit) and not m.corner)
    }
    faded = {mark.cell for mark in marks if isinstance(mark, SmallDigit)}
    for cell in (*(faded | hidden), *hidden):
        if layout.inked[cell]:
            yield Path((rounded(layout.room(cell), VEIL_RADIUS),), "veil", "paper")


def is_legible(mark: SmallDigit, cell_size: float) -> bool:
    return mark.size * SMALL_HEIGHT * cell_size >= LEGIBLE_HEIGHT


def _is_speck(mark: Mark, cell_size: float) -> bool:
    """An option too small to read, and no part of the step."""
    return isinstance(mark, SmallDigit) and mark.tone == "muted" and not is_legible(mark, cell_size)


def fitted_labels(marks: Sequence[Mark], mesh: Mesh, size: tuple[int, ...]) -> Iterator[Label]:
    """Those that fit a picture of this size. Rows' or columns' change sides if more fit there."""

    def fit(places: np.ndarray) -> np.ndarray:
        middles, clearance = _locate(mesh, places), LABEL_BACKING * mesh.cell_size / 2
        return np.minimum(middles, size - middles).min(axis=1) > clearance

    for axis, side in enumerate((mesh.cols, mesh.rows)):
        if own := [mark for mark in marks if isinstance(mark, Label) and mark.at[axis] < 0]:
            near = np.array([label.at for label in own])
            far = near.copy()
            far[:, axis] = side - near[:, axis]
            places = max(near, far, key=lambda places: fit(places).sum())
            for label, (x, y) in compress(zip(own, places, strict=True), fit(places)):
                yield Label((x, y), label.text)


def _locate(mesh: Mesh, points: np.ndarray) -> np.ndarray:
    """The picture's point for each of the grid's. Past the frame, the mesh runs straight on."""
    corners = np.floor(points).clip(0, (mesh.cols - 1, mesh.rows - 1))
    (cols, rows), (x, y), nodes = corners.astype(int).T, (points - corners).T[..., None], mesh.nodes
    top, bottom = (nodes[at, cols] * (1 - x) + nodes[at, cols + 1] * x for at in (rows, rows + 1))
    return top * (1 - y) + bottom * y


class _MeshPainter(Painter):
    def __init__(self, pixels: Canvas, mesh: Mesh, style: PrintStyle) -> None:
        super().__init__(pixels, np.eye(3), mesh.cell_size)
        self.mesh, self.style, self.aspect = mesh, style, style.aspect
        self.is_mirrored = mesh.is_mirrored
        self.frames: dict[Cell, np.ndarray] = {}

    def like_the_print(self, shape: Shape) -> Shape:
        """A digit takes the size and place of the givens, and small print fits a narrow cell."""
        if not isinstance(shape, Text):
            return shape
        if shape.role != "digit":
            return shape._replace(height=shape.height * min(1.0, self.aspect))
        height, layout = self.style.height, self.style.layout
        room = min(DIGIT_ROOM, 0.92 - 2 * layout.box)
        middle = (0.5, shape.at[1] % 1) if layout.targets else self.style.centre
        stencil = glyphs(shape.text, round(height * self.scale * self.text_fineness))
        width = stencil.width * height / self.aspect
        excess = max(1.0, width / room)
        width, height = width / excess, height / max(1.0, excess / MAX_SQUEEZE)
        x, y = (
            at // 1 + 0.5 + min(max(centre - 0.5, (size - room) / 2), (room - size) / 2)
            for at, centre, size in zip(shape.at, middle, (width, height), strict=True)
        )
        return shape._replace(at=(x, y), height=height, room=width)

    def locate(self, polygons: Sequence[Polygon]) -> list[np.ndarray]:
        return [_locate(self.mesh, _in_pieces(polygon)) for polygon in polygons]

    def frame_at(self, at: Point) -> np.ndarray:
        row, col = cell = self._nearest_cell(at)
        if cell not in self.frames:
            to_cell = np.array([[1, 0, -col], [0, 1, -row], [0, 0, 1]])
            self.frames[cell] = cell_frame(self.mesh, cell) @ to_cell
        return self.frames[cell]

    def ink(self, shape: Shape, tone: Tone) -> Ink:
        style = self.style
        cell = self._nearest_cell(shape.lines[0][0] if isinstance(shape, Path) else shape.at)
        if shape.role == "backing" and tone == "paper":
            return Ink(style.paper(cell), style.softness)
        # What has a ground of its own, or spans cells, goes by the page as a whole.
        if shape.role in ("tag", "label", "strong", "weak", "tie", "sight") or tone == "paper":
            return Ink(style.themes[style.is_dark][tone])
        dark = bool(style.dark_cells[cell])
        softness = style.softness * BLUR_SHARES.get(shape.role, 0)
        return Ink(style.themes[dark][tone], softness, shaded=not dark and shape.role != "frame")

    def _nearest_cell(self, at: Point) -> Cell:
        rows, cols = self.mesh.rows, self.mesh.cols
        return min(max(int(at[1]), 0), rows - 1), min(max(int(at[0]), 0), cols - 1)


class _Eraser(_MeshPainter):
    """Paints with the paper around each stroke, so that shadows and creases stay as they are."""

    band = 4096  # A whole cell, or seams would show.

    def ink(self, shape: Shape, tone: Tone) -> Ink:
        assert isinstance(shape, Path)
        is_dark = self.style.dark_cells[self._nearest_cell(shape.lines[0][0])]
        colour = self.style.themes[bool(is_dark)]["paper"]
        return Ink(colour, min(VEIL_SOFTNESS * self.scale, SOFTEST))

    def inked(self, patch: np.ndarray, ink: Ink) -> np.ndarray:
        size = [max(1, round(side * CELL / self.scale)) for side in patch.shape[1::-1]]
        small = cv2.blur(cv2.resize(patch, size, interpolation=cv2.INTER_AREA), (2, 2))
        way = cv2.MORPH_CLOSE if sum(ink.colour) > 3 * 128 else cv2.MORPH_OPEN
        paper = cv2.morphologyEx(small, way, np.ones((round(WIDEST_NOTE * CELL) | 1,) * 2))
        return cv2.resize(paper, patch.shape[1::-1])


def _in_pieces(polygon: Polygon) -> np.ndarray:
    points: list[complex] = []
    for start, end in zip(polygon, [*polygon[1:], polygon[0]], strict=True):
        if (count := int(abs(end - start) / STRAIGHT) + 1) > 1:
            points += [start + (end - start) * step / count for step in range(count)]
        else:
            points.append(start)
    return np.array(points).view(float).reshape(-1, 2)
