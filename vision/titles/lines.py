"""Lines of print, each cut out alone and black on white. Lengths are in pixels of the sheet.

Left to find them itself, Tesseract loses captions among textures, banners and neighbouring grids.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

LOWEST, TALLEST, LOWEST_ALONE = 9, 110, 15  # Of a sign. The last is for one or two alone.
FAINTEST = 38  # Of 255. Fainter ink is show-through, or the paper's grain.
NEARBY = 15, 41  # The ink of a sign is at least half of the strongest this near.
SIGN_FILL = 0.3  # Of its box: letters that run together ink more than this, and frames less.
FIGURE_WIDTH, FIGURE_FILL = 0.25, (0.2, 0.72)  # In its heights, at least; and of its box.
POINT = 0.45  # Of a line's tall letters: no comma or accent is taller.
FEWEST_FOR_SLOPE = 5  # Signs.
SOLID = 0.85  # Of its box: what inks more is a stroke, or no letter.
OTHER_SIZE = 1.6  # Type that is so much taller than the words beside it is read apart.
SPACE, LEAST_SPACE = 0.55, 11  # How far a sign reaches out for the next: in its heights, at least.
HEIGHT = 30  # Of a line's tall letters as it is cut out, which Tesseract likes best.


class Line(NamedTuple):
    pixels: np.ndarray
    box: tuple[int, int, int, int]
    """Its left, top, right and bottom."""
    margin: int
    """Of the cut-out, around that box."""
    signs: int


def inked(ink: np.ndarray) -> np.ndarray:
    """1 or 0."""
    strongest = cv2.dilate(ink, np.ones(NEARBY, np.uint8))
    return (ink > np.maximum(strongest // 2, FAINTEST)).view(np.uint8)


def find_lines(ink: np.ndarray, grey: np.ndarray) -> Iterator[Line]:
    """`grey` is the picture in which this ink is dark."""
    _, labels, figures, _ = cv2.connectedComponentsWithStats(inked(ink))
    labels = np.asarray(labels, np.int32)
    x, y, width, height, area = figures.T
    is_frame = (area < SIGN_FILL * width * height) & (width > TALLEST * 0.7)
    is_sign = (height >= LOWEST) & (height <= TALLEST) & ~is_frame
    is_sign &= (area < SOLID * width * height) | (np.minimum(width, height) < 2 * LOWEST)
    is_sign[0] = False
    # The middles of a line's signs join up, and stay clear of the next line.
    bands = np.zeros_like(ink)
    for left, top, wide, tall, _ in figures[is_sign].tolist():
        reach, inset = max(round(SPACE * tall), LEAST_SPACE), round(0.33 * tall)
        bands[top + inset : top + tall - inset, max(0, left - reach) : left + wide + reach] = 1
    owners = cv2.connectedComponents(bands)[1][y + height // 2, x + width // 2] * is_sign
    fill = area / (width * height)
    may_stand_alone = (width > FIGURE_WIDTH * height) & (np.clip(fill, *FIGURE_FILL) == fill)
    joined = (np.flatnonzero(owners == owner) for owner in np.unique(owners[is_sign]))
    for members in (part for line in joined for part in _by_size(line, figures)):
        own = np.isin(np.arange(len(figures)), members)
        if not may_stand_alone[own].any() or (own.sum() < 3 and height[own].max() < LOWEST_ALONE):
            continue
        box = x[own].min(), y[own].min(), (x + width)[own].max(), (y + height)[own].max()
        left, top, right, bottom = map(int, box)
        tall = float(np.percentile(height[own], 80))
        margin = min(round(tall / 3), left, top, ink.shape[1] - right, ink.shape[0] - bottom)
        window = np.s_[top - margin : bottom + margin, left - margin : right + margin]
        if bottom - top < 2.2 * tall and _is_print(grey[window], own[labels[window]], margin):
            # Points and accents belong to it, and the tails of other lines do not.
            is_point = (np.maximum(height, width // 3) < POINT * tall) & (x >= left)
            kept = (own | is_point)[labels[window]]
            within = np.s_[margin : len(kept) - margin, margin : kept.shape[1] - margin]
            kept[within] |= ~is_sign[labels[window][within]]
            kept = cv2.dilate((kept & (labels[window] > 0)).view(np.uint8), np.ones((7, 7)))
            strength = np.percentile(ink[window][own[labels[window]]], 85)
            cut = cv2.convertScaleAbs(ink[window] * kept, alpha=255 / strength)
            cut = _levelled(cut, (x + width / 2)[own], (y + height)[own])
            shape = cv2.INTER_AREA if tall > HEIGHT else cv2.INTER_CUBIC
            cut = cv2.resize(cut, None, fx=HEIGHT / tall, fy=HEIGHT / tall, interpolation=shape)
            yield Line(255 - cut, (left, top, right, bottom), margin, int(own.sum()))


def _by_size(line: np.ndarray, figures: np.ndarray) -> list[np.ndarray]:
    """A line is parted at its widest space if the type differs in size, as beside a logo."""
    line = line[np.argsort(figures[line, 0])]
    x, _, width, height, _ = figures[line].T
    spaces = (x[1:] - np.maximum.accumulate(x + width)[:-1])[2:-2]
    if len(spaces):
        cut = int(spaces.argmax()) + 3
        lower, taller = sorted(np.percentile(part, 80) for part in np.split(height, [cut]))
        if taller > OTHER_SIZE * lower and spaces.max() > lower / 2:
            return np.split(line, [cut])
    return [line]


def _levelled(cut: np.ndarray, middles: np.ndarray, feet: np.ndarray) -> np.ndarray:
    """A page curls. The median slope between signs is not misled by the tail of a g."""
    if len(feet) < FEWEST_FOR_SLOPE:
        return cut
    run, rise = middles[:, None] - middles, feet[:, None] - feet
    slope = np.median(rise[run > 0] / run[run > 0]) if (run > 0).any() else 0
    shear = np.array([[1, 0, 0], [-slope, 1, slope * cut.shape[1] / 2]])
    return cv2.warpAffine(cut, shear, cut.shape[::-1], flags=cv2.INTER_CUBIC)


def _is_print(grey: np.ndarray, signs: np.ndarray, margin: int) -> bool:
    """The gaps in print of the other shade are as dark as the ground above and below them."""
    ground = np.median(grey[[margin // 2, -1 - margin // 2]])
    dark, light = np.median(grey[signs]), np.percentile(grey, 90)
    return bool(ground - dark > (light - dark) / 2)
