"""Cutting each cell's sign out of its paper, for an OCR program that expects clean print."""

from dataclasses import dataclass

import cv2
import numpy as np
from skimage.filters import threshold_otsu  # pyright: ignore[reportAttributeAccessIssue]
from skimage.measure import label, regionprops

from ...engine import Cell
from ..grid.straighten import resample
from .layers import GridView

SIDE = 64
# In cells. The rim holds the grid's lines; a sign is taller than a note and near the middle.
RIM = 0.1
SHORTEST, TALLEST = 0.26, 0.79
OFF_CENTRE = 0.24
# Ink has at least this share of the contrast of the grid's strongest print.
FAINTEST = 0.3


@dataclass(frozen=True, eq=False)
class Glyph:
    """`shape` is ink cover from 0 to 1; `ink` is its RGB contrast with the paper."""

    cell: Cell
    shape: np.ndarray
    ink: np.ndarray


def cut_glyphs(view: GridView) -> list[Glyph]:
    rows, cols, rim = view.mesh.rows, view.mesh.cols, round(RIM * SIDE)
    flat = cv2.GaussianBlur(resample(view.pixels, view.mesh, view.scale, SIDE, 0), (0, 0), 0.7)
    cells = flat.reshape(rows, SIDE, cols, SIDE, 3).swapaxes(1, 2)[:, :, rim:-rim, rim:-rim]
    paper = np.median(cells[:, :, ::3, ::3], axis=(2, 3), keepdims=True).astype(np.float32)
    ink = paper - cells
    light_on_dark = (ink * ink * ink).sum() < 0
    brightness = paper.mean(-1, keepdims=True)
    ink /= brightness - 271 if light_on_dark else brightness + 16
    contrast = ink.mean(-1)
    peaks = contrast[:, :, rim:-rim, rim:-rim].max((2, 3))
    faintest = max(FAINTEST * float(np.quantile(peaks, 0.95)), 0.04)
    glyphs = []
    for row, col in np.argwhere(peaks > faintest).tolist():
        cover = (contrast[row, col] / peaks[row, col]).clip(0, 1)
        sign = _sign(cover)
        if sign.any():
            ys, xs = np.nonzero(sign)
            halo = cv2.dilate(sign.astype(np.uint8), np.ones((5, 5), np.uint8))
            shape = (cover * halo)[
                max(ys.min() - 1, 0) : ys.max() + 2, max(xs.min() - 1, 0) : xs.max() + 2
            ]
            core = sign & (cover >= np.quantile(cover[sign], 0.7))
            glyphs.append(Glyph((row, col), shape, ink[row, col][core].mean(0)))
    return glyphs


def _sign(cover: np.ndarray) -> np.ndarray:
    """The pieces of ink that are large and central, whichever way up they lie."""
    pieces = np.asarray(label(cover > max(threshold_otsu(cover), 0.35)))
    kept = []
    for piece in regionprops(pieces):
        top, left, bottom, right = piece.bbox
        length = max(bottom - top, right - left) / SIDE
        off = max(abs(top + bottom - len(cover)), abs(left + right - len(cover))) / 2 / SIDE
        if SHORTEST <= length <= TALLEST and off < OFF_CENTRE:
            kept.append(piece.label)
    return np.isin(pieces, kept)
