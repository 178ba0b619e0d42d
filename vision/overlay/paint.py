"""Draw marks on a picture through the mesh, so that they lie on the page like its print."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from ...drawing.marks import (
    LAYERS,
    Caption,
    Curve,
    Digit,
    EdgeMark,
    Label,
    Mark,
    Note,
    Ring,
    SmallDigit,
    Strike,
    Wash,
)
from ...engine import Cell
from ..grid.mesh import Mesh
from ..picture import Pixels
from . import shapes
from .ink import Ink, cell_frame, cell_quad, oversampling, quad_frame, stamp
from .shapes import Stencil
from .style import Style

if TYPE_CHECKING:
    from .pencil import Pencil

# Lengths are in cells.
DIGIT_MARGIN = 0.1  # Keeps a digit off a heavy wall.
MAX_SQUEEZE = 1.2  # Two characters are narrowed this much before they are made smaller.
CORNER_HEIGHT = 0.3  # Legible, yet it leaves most of the entry in view.
CORNER_MARGIN = 0.04
CORNER_PADDING = 0.06
CAPTION_HEIGHT = 0.56
CAPTION_GAP = 0.2  # Clears the frame.
CAPTION_GRID_SHARE = 0.06  # Of the grid's width: many small cells must not mean tiny text.
CAPTION_TEXT = 0.44  # The height of capitals, in heights of the pill.

ON_DARK_PILL, ON_LIGHT_PILL = (253, 253, 253), (18, 18, 18)  # Off the pure grounds: opaque.


def paint(pixels: Pixels, mesh: Mesh, marks: Sequence[Mark], style: Style) -> None:
    """Draw all but notes, in place on the full-size picture. No pixel away from them changes."""
    painter = _Painter(pixels, mesh, style)
    if any(isinstance(mark, SmallDigit | Label) for mark in marks):
        painter.pencil.prepare(marks)
    for mark in sorted(marks, key=lambda mark: LAYERS.index(type(mark))):
        painter.draw(mark)


def paint_notes(
    pixels: Pixels, mesh: Mesh, marks: Sequence[Mark], style: Style, neighbours: Sequence[Mesh] = ()
) -> None:
    """Draw the notes, clear of the other marks and of the page's other grids."""
    for mark in marks:
        if isinstance(mark, Note):
            from .note import draw_note  # Late, as `solve` has no use for it.

            draw_note(pixels, mesh, style, mark, marks, neighbours)


class _Painter:
    def __init__(self, pixels: Pixels, mesh: Mesh, style: Style) -> None:
        self.pixels = pixels
        self.mesh = mesh
        self.style = style
        self.oversample = oversampling(mesh.cell_size)
        self.detail = mesh.cell_size * self.oversample
        self.captions = 0
        # A puzzle repeats a few shapes many times.
        self.glyphs = cache(shapes.glyphs)
        self.ring = cache(shapes.ring)
        self.wash_tile = cache(shapes.wash_tile)

    @cached_property
    def pencil(self) -> "Pencil":
        from .pencil import Pencil  # Late, as `solve` has no use for it.

        return Pencil(self.pixels, self.mesh, self.style)

    def draw(self, mark: Mark) -> None:
        match mark:
            case Digit(corner=True):
                self._corner_digit(mark)
            case Digit():
                self._digit(mark)
            case SmallDigit():
                self.pencil.small_digit(mark)
            case Curve():
                self.pencil.curve(mark)
            case Strike(cell, tone):
                self._stamp(cell, shapes.strike(self.detail), self.style.ink(tone, cell))
            case Ring(cell, tone):
                ring = self.ring(tone == "doubt", self.detail)
                self._stamp(cell, ring, self.style.ink(tone, cell))
            case EdgeMark(cell, neighbour, tone):
                towards = (neighbour[0] - cell[0], neighbour[1] - cell[1])
                highlight = shapes.edge_highlight(towards, self.detail)
                self._stamp(cell, highlight, self.style.ink(tone, cell))
            case Wash():
                self._wash(mark)
            case Caption():
                self._caption(mark)

    def _stamp(self, cell: Cell, stencil: Stencil, ink: Ink) -> None:
        stamp(self.pixels, cell_frame(self.mesh, cell), stencil, ink, self.oversample)

    def _digit(self, mark: Digit) -> None:
        glyphs = self.glyphs(mark.text, self.style.height * self.detail)
        height = self.style.height
        width = glyphs.width * height / self.style.aspect
        excess = max(1.0, width / (1 - 2 * DIGIT_MARGIN))
        width, height = width / excess, height / max(1.0, excess / MAX_SQUEEZE)
        x, y = (
            min(max(at, DIGIT_MARGIN + size / 2), 1 - DIGIT_MARGIN - size / 2)
            for at, size in zip(self.style.centre, (width, height), strict=True)
        )
        ink = self.style.ink(mark.tone, mark.cell)
        self._stamp(mark.cell, glyphs.placed(x, y, width, height), ink)

    def _corner_digit(self, mark: Digit) -> None:
        aspect = self.style.aspect
        height = CORNER_HEIGHT * min(1.0, aspect)
        glyphs = self.glyphs(mark.text, height * self.detail)
        width = glyphs.width * height / aspect
        tall = height + 2 * CORNER_PADDING
        wide = max(tall / aspect, width + 3 * CORNER_PADDING / aspect)
        right, top = 1 - CORNER_MARGIN, CORNER_MARGIN
        backing = shapes.pill((right - wide, top, right, top + tall), aspect, self.detail)
        self._stamp(mark.cell, backing, Ink(self.style.paper(mark.cell), self.style.softness))
        # Its strokes are thinner than a full digit's, and can bear less blur.
        ink = self.style.ink(mark.tone, mark.cell)
        ink = Ink(ink.colour, ink.softness / 2, ink.shaded)
        self._stamp(mark.cell, glyphs.placed(right - wide / 2, top + tall / 2, width, height), ink)

    def _wash(self, mark: Wash) -> None:
        cells = set(mark.cells)
        for row, col in cells:
            steps = product((-1, 0, 1), repeat=2)
            outside = frozenset(s for s in steps if (row + s[0], col + s[1]) not in cells)
            quad = cell_quad(self.mesh, (row, col))
            tile = self.wash_tile(outside, mark.tone != "other", self.detail)
            ink = self.style.ink(mark.tone, (row, col))
            stamp(self.pixels, quad_frame(quad), tile, ink, self.oversample, clip=quad)

    def _caption(self, mark: Caption) -> None:
        mesh, aspect = self.mesh, self.style.aspect
        length = shapes.text_aspect(mark.text) * CAPTION_TEXT + 1  # In heights of the pill.
        room = mesh.cols * aspect
        height = min(max(CAPTION_HEIGHT, CAPTION_GRID_SHARE * room), room / length)
        quad = self._caption_place(length * height / aspect, height)
        self.captions += 1

        detail = height * self.detail
        glyphs = shapes.glyphs(mark.text, CAPTION_TEXT * detail)
        text = glyphs.placed(0.5, 0.5, 1 - 1 / length, CAPTION_TEXT)
        dark = self.style.is_dark
        fill = self.style.colours[mark.tone][dark]
        for stencil, colour in (
            (shapes.pill((0, 0, 1, 1), length, detail), fill),
            (text, ON_LIGHT_PILL if dark else ON_DARK_PILL),
        ):
            stamp(self.pixels, quad_frame(quad), stencil, Ink(colour), self.oversample)

    def _caption_place(self, width: float, height: float) -> np.ndarray:
        """The corners of the first place that lies in the picture, or of the last resort."""
        mesh = self.mesh
        sides = ((mesh.cols - width) / 2, (mesh.cols + width) / 2)
        gap = CAPTION_GAP + self.captions * (height + CAPTION_GAP)
        # The pill is straight, so it must stand clear of a frame that curls toward it.
        below = mesh.rows + gap + max(_bulges(mesh, mesh.rows, sides))
        above = -gap - height + min(_bulges(mesh, 0, sides))
        inside = (mesh.rows - gap - height, gap, mesh.rows / 2 + gap - height)
        quads = [
            Mesh(mesh.locate((top, top + height), sides)).corners for top in (below, above, *inside)
        ]
        size = self.pixels.shape[1::-1]
        return next((quad for quad in quads if ((quad >= 0) & (quad <= size)).all()), quads[-1])


def _bulges(mesh: Mesh, line: int, sides: tuple[float, float]) -> list[float]:
    """How many cells below its chord a lattice line runs, at points between these columns."""
    points = mesh.locate(line, np.linspace(*sides, 2 * mesh.cols + 1))[0]
    x, y = (points - points[0]).T
    return ((x[-1] * y - y[-1] * x) / np.hypot(x[-1], y[-1]) / mesh.cell_shape[0]).tolist()
