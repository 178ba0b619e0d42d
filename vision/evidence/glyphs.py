"""Cutting digits out of their paper, for an OCR program that expects clean print.

A *glyph* is one sign's ink, from 0 to 1, cropped close. Lengths are in cells.
"""

from typing import Any, Literal

import cv2
import numpy as np
from skimage.filters import threshold_otsu  # pyright: ignore[reportAttributeAccessIssue]
from skimage.measure import label, regionprops

from ..grid.straighten import resample
from .layers import GridView

Corner = Literal["target", "across", "down"]

SIDE = 96
# The rim holds the grid's lines; a sign is taller than a note and near the middle.
RIM = 0.1
SHORTEST, TALLEST = 0.26, 0.79
OFF_CENTRE = 0.24
# Small print is taller than a dash of a cage's outline, and no stroke of it is as long as a line.
SHORTEST_SMALL, TALLEST_SMALL, LINE = 0.1, 0.42, 0.45
# Against the tallest digit of a number: the least height of another, and the least width of each
# of several that touch.
ALIKE, NARROWEST = 0.72, 0.38

_Y, _X = (np.indices((SIDE, SIDE)) + 0.5) / SIDE
_WITHIN = (np.minimum(_X, _Y) > 0.03) & (np.maximum(_X, _Y) < 0.97)
_MIDDLE = (np.minimum(_X, _Y) > RIM) & (np.maximum(_X, _Y) < 1 - RIM)
CORNERS = {
    "target": _WITHIN & (_Y < 0.46),
    "across": _WITHIN & (_X - _Y > 0.07),
    "down": _WITHIN & (_Y - _X > 0.07),
}


def cell_squares(view: GridView) -> np.ndarray:
    """Grey, by row, column, y and x."""
    pixels, scale = view.pixels(SIDE)
    grey = cv2.cvtColor(resample(pixels, view.mesh, scale, SIDE, 0), cv2.COLOR_RGB2GRAY)
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 0.8)
    return smooth.reshape(view.mesh.rows, SIDE, view.mesh.cols, SIDE).swapaxes(1, 2)


def large_sign(square: np.ndarray) -> np.ndarray | None:
    """The pieces of ink that are large and central, but for a box or a ring around them."""
    core = (np.abs(_X - 0.5) < OFF_CENTRE) & (np.abs(_Y - 0.5) < OFF_CENTRE)
    cover = _cover(square, _MIDDLE, core)
    pieces = [
        piece
        for piece in _pieces(_inked(cover, _MIDDLE))
        if SHORTEST <= _height(piece) <= TALLEST
        and np.abs(np.reshape(piece.bbox, (2, 2)).mean(0) / SIDE - 0.5).max() < OFF_CENTRE
    ]
    inner = [piece for piece in pieces if not any(_encloses(piece, other) for other in pieces)]
    return _glyph(cover, inner) if inner else None


def small_digits(square: np.ndarray, corner: Corner, count: int) -> list[np.ndarray]:
    """From the left, or none if so many cannot be told apart. An operator may follow a target."""
    area = CORNERS[corner]
    cover = _cover(square, area, cv2.erode(area.astype(np.uint8), np.ones((9, 9))) > 0)
    ink, length = _inked(cover, area).astype(np.uint8), round(LINE * SIDE)
    for line in ((1, length), (length, 1)):
        ink &= 1 - cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(line), borderValue=[0])
    pieces = [
        piece
        for piece in _pieces(ink)
        # A line that ends here is thinner than a 1, and a large sign runs out of the corner.
        if SHORTEST_SMALL <= _height(piece) <= TALLEST_SMALL
        and (corner != "target" or area[piece.bbox[2], SIDE // 2])
        and piece.image.shape[1] > piece.image.shape[0] / 8
    ]
    tallest = max(map(_height, pieces), default=0)
    pieces.sort(key=lambda piece: piece.bbox[1])
    glyphs = [_glyph(cover, [piece]) for piece in pieces if _height(piece) > ALIKE * tallest]
    if 0 < len(glyphs) < count:
        widest, touching = np.argmax([each.shape[1] for each in glyphs]), count - len(glyphs) + 1
        if glyphs[widest].shape[1] > NARROWEST * touching * len(glyphs[widest]):
            glyphs[widest : widest + 1] = np.array_split(glyphs[widest], touching, axis=1)
    return glyphs[:count] if count <= len(glyphs) <= count + (corner == "target") else []


def _cover(square: np.ndarray, area: np.ndarray, core: np.ndarray) -> np.ndarray:
    """Light on dark or dark on light, whichever stands out more in the `core` of the `area`."""
    contrast = square - np.median(square[area])
    darkest, lightest = np.quantile(contrast[core], [0.005, 0.995])
    return (contrast / (max(darkest, lightest, 1, key=abs))).clip(0, 1)


def _inked(cover: np.ndarray, area: np.ndarray) -> np.ndarray:
    return area & (cover > max(threshold_otsu(cover[area]), 0.4))


def _pieces(ink: np.ndarray) -> list[Any]:
    return regionprops(label(ink))


def _height(piece: Any) -> float:  # noqa: ANN401
    return len(piece.image) / SIDE


def _encloses(outer: Any, inner: Any) -> bool:  # noqa: ANN401
    return bool((np.sign(np.subtract(inner.bbox, outer.bbox)) == (1, 1, -1, -1)).all())


def _glyph(cover: np.ndarray, pieces: list[Any]) -> np.ndarray:
    points = np.concatenate([piece.coords for piece in pieces])
    mask = np.zeros(cover.shape, np.uint8)
    mask[*points.T] = 1
    (top, left), (bottom, right) = (points.min(0) - 1).clip(0), points.max(0) + 2
    return (cover * cv2.dilate(mask, np.ones((3, 3), np.uint8)))[top:bottom, left:right]
