"""The fine marks of a hint on a picture: options, the links between them, and labels."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress

import cv2
import numpy as np

from ...drawing import theme as look
from ...drawing.marks import Curve, Label, Mark, Point, SmallDigit
from ..grid.mesh import Mesh
from ..picture import Pixels
from . import shapes
from .ink import Ink, cell_frame, oversampling, stamp, window
from .style import Style

# Lengths are in cells.
VEIL_SIDE, VEIL_RADIUS = 0.84, 0.06  # Stays off the walls.
VEIL_OPACITY = 0.8  # The player's own pencil marks show faintly, and ours stay legible.
LABEL_BACKING = 0.42
CURVE_STEP = 0.03
FRACTION_BITS = 4  # OpenCV draws between pixels in fixed point.
LEGIBLE_HEIGHT = 5.5  # Pixels.
WHITE, BLACK = (255, 255, 255), (20, 20, 24)


def is_legible(mark: SmallDigit, cell_size: float) -> bool:
    return mark.size * look.SMALL_HEIGHT * cell_size >= LEGIBLE_HEIGHT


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
    return mesh.locate(points[:, 1], points[:, 0]).diagonal().T


class Pencil:
    """Its ink is never softened to match the photo: strokes this thin would vanish."""

    def __init__(self, pixels: Pixels, mesh: Mesh, style: Style) -> None:
        self.pixels, self.mesh, self.style = pixels, mesh, style
        self.cell_size = mesh.cell_size
        self.oversample = oversampling(self.cell_size)
        self.detail = self.cell_size * self.oversample
        self.glyphs = cache(shapes.glyphs)
        self.rounded = cache(shapes.rounded)
        self.frame = cache(lambda cell: cell_frame(mesh, cell))

    def prepare(self, marks: Sequence[Mark]) -> None:
        """Draw what lies under all else: a veil on each cell that gets options, and the labels."""
        veil = self.rounded(VEIL_SIDE, VEIL_SIDE, VEIL_RADIUS, self.detail)[0].faded(VEIL_OPACITY)
        options = (mark for mark in marks if isinstance(mark, SmallDigit))
        for row, col in {option.cell for option in options if self._shows(option)}:
            self._stamp((col + 0.5, row + 0.5), veil, Ink(self.style.paper((row, col))))
        for label in fitted_labels(marks, self.mesh, self.pixels.shape[1::-1]):
            self._label(label)

    def _shows(self, mark: SmallDigit) -> bool:
        """An option too small to read, and no part of the step, would only be a speck."""
        return mark.tone != "muted" or is_legible(mark, self.cell_size)

    def small_digit(self, mark: SmallDigit) -> None:
        if not self._shows(mark):
            return
        ink = self.style.ink(mark.tone, mark.cell)
        ink = Ink(ink.colour, shaded=ink.shaded)
        if mark.frame:
            radius = mark.size / (2 if mark.frame == "ring" else 8)
            face, rim = self.rounded(mark.size, mark.size, radius, self.detail)
            self._stamp(mark.at, face, Ink(BLACK if self.style.dark_cells[mark.cell] else WHITE))
            ink = Ink(ink.colour)
            self._stamp(mark.at, rim, ink)
        self._text(mark.at, mark.text, mark.size * look.SMALL_HEIGHT, mark.size, ink)

    def _label(self, label: Label) -> None:
        dark = self.style.is_dark
        face, _ = self.rounded(LABEL_BACKING, LABEL_BACKING, LABEL_BACKING / 2, self.detail)
        self._stamp(label.at, face, Ink(BLACK if dark else WHITE))
        ink = Ink(self.style.colours["muted"][dark])
        self._text(label.at, label.text, look.LABEL_HEIGHT, LABEL_BACKING, ink)

    def curve(self, mark: Curve) -> None:
        controls = np.array([mark.start, mark.bend, mark.end])
        length = math.dist(mark.start, mark.bend) + math.dist(mark.bend, mark.end)
        t = np.linspace(0, 1, math.ceil(length / CURVE_STEP) + 2)[:, None]
        points = _locate(self.mesh, np.hstack([(1 - t) ** 2, 2 * t * (1 - t), t**2]) @ controls)
        pen = (look.TIE_PEN if mark.kind == "tie" else look.CURVE_PEN) * self.cell_size
        rows, cols = window(points, self.pixels, margin=math.ceil(pen) + 1)
        patch = self.pixels[rows, cols]
        if patch.size == 0:
            return
        height, width = patch.shape[:2]
        fine = (points - (cols.start, rows.start)) * self.oversample - 0.5
        strokes = [(fine * 2**FRACTION_BITS).round().astype(np.int32)]
        if mark.kind == "weak":
            dash = round(look.CURVE_DASH / CURVE_STEP)
            strokes = [strokes[0][at : at + dash + 1] for at in range(0, len(fine), 2 * dash + 1)]
        mask = np.zeros((height * self.oversample, width * self.oversample), np.uint8)
        thickness = max(1, round(pen * self.oversample) - 1)  # Smoothing adds a pixel.
        cv2.polylines(mask, strokes, False, (255,), thickness, cv2.LINE_AA, FRACTION_BITS)
        mask = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
        inked = mask > 0
        alpha = mask[inked, None] / 255 * (look.TIE_OPACITY if mark.kind == "tie" else 1)
        colour = np.array(self.style.colours["chain"][self.style.is_dark])
        patch[inked] = (patch[inked] * (1 - alpha) + colour * alpha).round()

    def _text(self, at: Point, text: str, height: float, room: float, ink: Ink) -> None:
        aspect = self.style.aspect
        height *= min(1.0, aspect)
        glyphs = self.glyphs(text, height * self.detail)
        width = min(glyphs.width * height / aspect, look.SMALL_WIDTH * room)
        self._stamp(at, glyphs.placed(0, 0, width, height), ink)

    def _stamp(self, at: Point, stencil: shapes.Stencil, ink: Ink) -> None:
        """The stencil lies around (0, 0). A point outside the frame goes by the nearest cell."""
        row = min(max(int(at[1]), 0), self.mesh.rows - 1)
        col = min(max(int(at[0]), 0), self.mesh.cols - 1)
        moved = stencil.moved(at[0] - col, at[1] - row)
        stamp(self.pixels, self.frame((row, col)), moved, ink, self.oversample)
