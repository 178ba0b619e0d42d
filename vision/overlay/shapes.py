"""Stencils: the shape of each mark, flat and upright, in the coordinates of its cell.

Throughout, `detail` is the number of stencil pixels to a cell's side.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...drawing.theme import (
    DASH_SHARE,
    EDGE_RADIUS,
    FRAME_PEN,
    OUTLINE,
    PEN,
    RING_DASHES,
    RING_RADIUS,
    STRIKE,
    TINT,
    WASH_INSET,
)
from ..bundled import FOLDER, whole_font
from ..grid.mesh import Floats

Box = tuple[float, float, float, float]
"""Left, top, right and bottom. The cell is (0, 0, 1, 1)."""

FONT = FOLDER / "fonts" / "overlay.ttf"
DIGIT_HEIGHT = 0.73  # In ems, with the overshoot of the round digits.
DIGIT_MIDDLE = 0.355  # In ems above the baseline.
MIN_FONT_SIZE = 24  # Pixels. Below it, glyphs would snap to whole pixels unevenly.
MEASURING_PIXELS = 64  # Gives a width to about 2%.


@dataclass(frozen=True, eq=False)
class Stencil:
    """How much ink, from 0 to 1, each part of `box` takes."""

    coverage: Floats
    box: Box

    def moved(self, x: float, y: float) -> "Stencil":
        left, top, right, bottom = self.box
        return Stencil(self.coverage, (left + x, top + y, right + x, bottom + y))

    def faded(self, opacity: float) -> "Stencil":
        return Stencil(self.coverage * np.float32(opacity), self.box)


@dataclass(frozen=True, eq=False)
class Glyphs:
    """A line of text, cropped to its ink. Lengths are in digit heights."""

    coverage: Floats
    width: float
    top: float  # From a digit's middle, downward.
    bottom: float

    def placed(self, x: float, y: float, width: float, digit_height: float) -> Stencil:
        top, bottom = y + self.top * digit_height, y + self.bottom * digit_height
        return Stencil(self.coverage, (x - width / 2, top, x + width / 2, bottom))


def glyphs(text: str, digit_pixels: float) -> Glyphs:
    size = max(MIN_FONT_SIZE, round(digit_pixels / DIGIT_HEIGHT))
    font = font_of(size)
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), text, 255, font, anchor="ls")
    ink = image.getbbox() or (0, 0, 1, 1)
    drop, unit = top + DIGIT_MIDDLE * size, DIGIT_HEIGHT * size
    coverage = np.asarray(image.crop(ink), np.float32) / np.float32(255)
    return Glyphs(
        coverage, (ink[2] - ink[0]) / unit, (drop + ink[1]) / unit, (drop + ink[3]) / unit
    )


@lru_cache(maxsize=64)
def text_aspect(text: str) -> float:
    """The width of the text's ink, in digit heights."""
    return glyphs(text, MEASURING_PIXELS).width


@lru_cache(maxsize=8)
def font_of(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.FreeTypeFont(whole_font(FONT), size, layout_engine=ImageFont.Layout.BASIC)


def ring(dashed: bool, detail: float) -> Stencil:
    box = (0, 0, 1, 1)
    x, y = _points(box, detail)
    coverage = _within(np.abs(np.hypot(x - 0.5, y - 0.5) - RING_RADIUS), PEN / 2, detail)
    if dashed:
        turn = np.arctan2(y - 0.5, x - 0.5) / math.tau
        period = math.tau * RING_RADIUS / RING_DASHES
        along = np.abs(turn * RING_DASHES % 1 - 0.5) * period
        coverage *= _within(along, DASH_SHARE * period / 2, detail)
    return Stencil(coverage, box)


def strike(detail: float) -> Stencil:
    box = (0, 0, 1, 1)
    return Stencil(_within(_distance_to(STRIKE, box, detail), PEN / 2, detail), box)


def edge_highlight(towards: tuple[int, int], detail: float) -> Stencil:
    """A lozenge along the side that faces the neighbour this many rows and columns away."""
    down, across = towards
    x, y = 0.5 + across / 2, 0.5 + down / 2
    reach = 0.5 - EDGE_RADIUS
    dx, dy = reach * abs(down), reach * abs(across)
    box = (x - dx - EDGE_RADIUS, y - dy - EDGE_RADIUS, x + dx + EDGE_RADIUS, y + dy + EDGE_RADIUS)
    distance = _distance_to((x - dx, y - dy, x + dx, y + dy), box, detail)
    return Stencil(_outlined(EDGE_RADIUS - distance, detail), box)


def wash_tile(outside: frozenset[tuple[int, int]], outlined: bool, detail: float) -> Stencil:
    """One cell of a wash, given the steps in rows and columns to the neighbours not in it."""
    box = (-WASH_INSET, -WASH_INSET, 1 + WASH_INSET, 1 + WASH_INSET)  # Tiles meet at full ink.
    x, y = _points(box, detail)
    clearance = np.ones_like(x + y)
    for down, across in outside:
        gap_x, gap_y = np.abs(x - 0.5 - across) - 0.5, np.abs(y - 0.5 - down) - 0.5
        clearance = np.minimum(clearance, np.hypot(gap_x.clip(0), gap_y.clip(0)))
    if not outlined:
        return Stencil(_within(WASH_INSET - clearance, 0, detail) * np.float32(TINT), box)
    return Stencil(_outlined(clearance - WASH_INSET, detail), box)


def pill(box: Box, aspect: float, detail: float) -> Stencil:
    """The box with round ends, in a cell `aspect` times as wide as tall."""
    left, top, right, bottom = box
    radius, y = (bottom - top) / 2, (top + bottom) / 2
    flat = (left * aspect, top, right * aspect, bottom)
    spine = (flat[0] + radius, y, flat[2] - radius, y)
    return Stencil(_within(_distance_to(spine, flat, detail), radius, detail), box)


def rounded(width: float, height: float, radius: float, detail: float) -> tuple[Stencil, Stencil]:
    """A box with round corners around (0, 0): its face, and its rim."""
    box = (
        -width / 2 - FRAME_PEN,
        -height / 2 - FRAME_PEN,
        width / 2 + FRAME_PEN,
        height / 2 + FRAME_PEN,
    )
    x, y = _points(box, detail)
    x, y = np.abs(x) - width / 2 + radius, np.abs(y) - height / 2 + radius
    beyond = np.hypot(x.clip(0), y.clip(0)) + np.maximum(x, y).clip(max=0) - radius
    rim = _within(np.abs(beyond), FRAME_PEN / 2, detail)
    return Stencil(_within(beyond, 0, detail), box), Stencil(rim, box)


def _points(box: Box, detail: float) -> tuple[Floats, Floats]:
    """The x of the stencil's pixel centres as a row, and their y as a column."""

    def centres(start: float, stop: float) -> Floats:
        count = max(1, round((stop - start) * detail))
        return start + (np.arange(count, dtype=np.float32) + 0.5) * ((stop - start) / count)

    return centres(box[0], box[2])[None, :], centres(box[1], box[3])[:, None]


def _distance_to(segment: Box, box: Box, detail: float) -> Floats:
    x, y = _points(box, detail)
    x, y = x - segment[0], y - segment[1]
    dx, dy = segment[2] - segment[0], segment[3] - segment[1]
    along = ((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-9)).clip(0, 1)
    return np.hypot(x - along * dx, y - along * dy)


def _within(distance: np.ndarray, reach: float, detail: float) -> Floats:
    """Full ink up to `reach`, fading out over one stencil pixel."""
    return ((reach - distance) * detail + 0.5).clip(0, 1).astype(np.float32)


def _outlined(depth: Floats, detail: float) -> Floats:
    """A tint with a solid rim, from how deep inside the shape each point lies."""
    opacity = TINT + (1 - TINT) * _within(depth, OUTLINE, detail)
    return (opacity * _within(-depth, 0, detail)).astype(np.float32)
