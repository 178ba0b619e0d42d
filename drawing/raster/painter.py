"""Press shapes onto a picture, flat or in perspective, as ink would lie on it."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from ..shapes import Box, Disc, Path, Point, Shape, Text, in_layers, rectangle
from ..theme import LIGHT, LOOKS, Colour, Theme, Tone
from .stencils import Polygon, glyphs, lines_of, stroke

# True ink darkens in step with the paper, and would be as black as the print in a dim photo.
# This power keeps the shadows and the grain, and the colour too.
SHADING = 0.6
BLUR_REACH = 2.5  # Sigmas; the rest is under one grey level of most inks.
SMOOTH_CELL = 80  # Pixels. Text in smaller cells is drawn oversampled, up to about this size.
MAX_OVERSAMPLING = 4
FRACTION_BITS = 4  # OpenCV draws between pixels in fixed point.

Window = tuple[slice, slice]


class Canvas(Protocol):
    """An RGB array, or whatever gives and takes windows as one does."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    def __getitem__(self, where: Window, /) -> np.ndarray: ...
    def __setitem__(self, where: Window, pixels: np.ndarray, /) -> None: ...


class Ink(NamedTuple):
    colour: Colour
    softness: float = 0.0  # The blur's sigma, in pixels.
    shaded: bool = False  # Whether it darkens with the paper under it.


class Painter:
    """Draws in place, through the homography `frame`, whose unit is about `scale` pixels.

    No pixel away from the shapes changes. A painter for a curled page has its own `locate` and
    `frame_at`, and one that matches a print its own `ink` and `aspect`.
    """

    aspect = 1.0
    """A unit's width over its height. Text keeps its own shape."""
    band = 128
    """Rows of pixels drawn at once, so that a large shape needs little memory."""
    is_mirrored = False
    """Whether the frame mirrors. Text is then mirrored back where it stands, to be readable."""

    def __init__(
        self, pixels: Canvas, frame: np.ndarray, scale: float, theme: Theme = LIGHT
    ) -> None:
        self.pixels, self.frame, self.scale, self.theme = pixels, frame, scale, theme
        self.text_fineness = min(MAX_OVERSAMPLING, math.ceil(SMOOTH_CELL / scale))
        self.edge_fineness = MAX_OVERSAMPLING if scale < 2 * SMOOTH_CELL else 2

    def locate(self, polygons: Sequence[Polygon]) -> list[np.ndarray]:
        """The picture's (x, y) along each."""
        points = np.array([point for polygon in polygons for point in polygon])
        located = cv2.perspectiveTransform(points.view(float).reshape(1, -1, 2), self.frame)[0]
        return np.split(located, list(accumulate(map(len, polygons[:-1]))))

    def frame_at(self, at: Point) -> np.ndarray:
        return self.frame

    def ink(self, shape: Shape, tone: Tone) -> Ink:
        return Ink(self.theme[tone])

    def inked(self, patch: np.ndarray, ink: Ink) -> np.ndarray:
        """A piece of the picture as it would be under a full coat."""
        grey = cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY)
        return cv2.LUT(cv2.merge([grey] * 3), _shades(ink.colour, ink.shaded))

    def paint(self, shapes: Iterable[Shape]) -> None:
        for shape in in_layers(shapes):
            if isinstance(shape, Text):
                self._write(shape)
            else:
                self.draw(shape)

    def draw(self, shape: Path | Disc) -> None:
        look, lines, ink = LOOKS[shape.role], lines_of(shape), self.ink(shape, shape.tone)
        if look.on_paper:
            self._fill(lines, self.ink(shape, "paper"), 1)
        if look.fill:
            self._fill(lines, ink, look.fill)
        # OpenCV inks every sample that an edge touches, which adds one to a line's width.
        width = look.width - 1 / (self.scale * self.edge_fineness)
        for line in lines if look.width else ():
            if polygons := stroke(line, look, max(width, look.width / 4)):
                self._fill(polygons, ink, look.opacity)

    def _fill(self, polygons: Sequence[Polygon], ink: Ink, opacity: float) -> None:
        located, fine = self.locate(polygons), self.edge_fineness
        blur = math.ceil(BLUR_REACH * ink.softness)
        rows, cols = window(np.concatenate(located), self.pixels, blur + 1)
        # OpenCV counts from pixel centres, hence the ½.
        fixed = [((at * fine - 0.5) * 2**FRACTION_BITS).round().astype(np.int32) for at in located]
        width = cols.stop - cols.start
        # A narrow shape is cheap at any height.
        band = self.band * max(1, 8 * self.band // max(width, 1))
        for top in range(rows.start, rows.stop, band) if width else ():
            height = min(band, rows.stop - top)
            mask = np.zeros(((height + 2 * blur) * fine, width * fine), np.uint8)
            origin = np.array([cols.start, top - blur], np.int32) * fine << FRACTION_BITS
            cv2.fillPoly(mask, [at - origin for at in fixed], (255,), 8, FRACTION_BITS)
            alpha = _softened(mask, fine, ink, opacity)[blur : blur + height]
            self._press((slice(top, top + height), cols), alpha, ink)

    def _write(self, text: Text) -> None:
        ink, fine, frame = self.ink(text, text.tone), self.text_fineness, self.frame_at(text.at)
        stencil = glyphs(text.text, round(text.height * self.scale * fine))
        width = min(stencil.width * text.height / self.aspect, text.room)
        left = text.at[0] - width / 2 * text.is_centred
        top, bottom = (text.at[1] + edge * text.height for edge in (stencil.top, stencil.bottom))
        margin = math.ceil(BLUR_REACH * ink.softness) + 1
        rows, cols = window(project(frame, (left, top, left + width, bottom)), self.pixels, margin)
        size = (cols.stop - cols.start) * fine, (rows.stop - rows.start) * fine
        if min(size) > 0:
            dy, dx = (bottom - top) / stencil.coverage.shape[0], width / stencil.coverage.shape[1]
            from_stencil = np.array([[dx, 0, left + dx / 2], [0, dy, top + dy / 2], [0, 0, 1]])
            x, y = -cols.start * fine - 0.5, -rows.start * fine - 0.5
            warp = np.array([[fine, 0, x], [0, fine, y], [0, 0, 1]]) @ frame @ from_stencil
            coverage = stencil.coverage[:, ::-1] if self.is_mirrored else stencil.coverage
            mask = cv2.warpPerspective(coverage, warp, size)
            self._press((rows, cols), _softened(mask, fine, ink, 1), ink)

    def _press(self, where: Window, alpha: np.ndarray, ink: Ink) -> None:
        patch = self.pixels[where]
        self.pixels[where] = cv2.blendLinear(self.inked(patch, ink), patch, alpha, 1 - alpha)


def project(frame: np.ndarray, box: Box) -> np.ndarray:
    """The picture's points at the corners of a box, clockwise from the top left."""
    return cv2.perspectiveTransform(np.array([rectangle(*box)[:4]], float), frame)[0]


def window(points: np.ndarray, pixels: Canvas, margin: int) -> Window:
    """The rows and columns of the picture around these points; empty if they lie off it."""
    xs, ys = points.T.tolist()

    def span(values: list[float], size: int) -> slice:
        start, stop = math.floor(min(values)) - margin, math.ceil(max(values)) + margin
        return slice(min(max(start, 0), size), min(max(stop, 0), size))

    return span(ys, pixels.shape[0]), span(xs, pixels.shape[1])


def _softened(mask: np.ndarray, fine: int, ink: Ink, opacity: float) -> np.ndarray:
    """An oversampled mask as each pixel's share of ink."""
    size = mask.shape[1] // fine, mask.shape[0] // fine
    alpha = cv2.resize(mask, size, interpolation=cv2.INTER_AREA) * np.float32(opacity / 255)
    side = 2 * math.ceil(BLUR_REACH * ink.softness) + 1
    return cv2.GaussianBlur(alpha, (side, side), ink.softness) if side > 1 else alpha


@lru_cache(maxsize=32)
def _shades(colour: Colour, shaded: bool) -> np.ndarray:
    """The ink's colour on paper of each grey level."""
    light = np.linspace(0, 1, 256) ** (SHADING if shaded else 0)
    return np.outer(light, colour).round().astype(np.uint8)[:, None, :]
