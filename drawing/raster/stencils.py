"""Where a shape takes ink, flat and upright: polygons for paths and discs, glyphs for text."""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from ..shapes import Disc, Path
from ..theme import Look
from ..typeface import font_of

Polygon = Sequence[complex]
"""Points are complex numbers here, so that a quarter turn is a product with 1j."""

INKED_HEIGHT = 0.73  # Of a digit, in ems, with the overshoot of the round ones.
DIGIT_MIDDLE = 0.355  # In ems above the baseline.
MIN_FONT_SIZE = 24  # Pixels. Below it, glyphs would snap to whole pixels unevenly.
DISC = [cmath.rect(1, step * math.tau / 64) for step in (*range(64), 0)]
CAPS = {"butt": [], "square": [-1j + 1, 1j + 1], "round": DISC[52:-1:4] + DISC[:16:4]}
"""Around the end of a line that runs to the right, in half widths."""


class Glyphs(NamedTuple):
    """How much ink a line of text takes, from 0 to 255. Lengths are in digit heights."""

    coverage: np.ndarray
    width: float
    top: float  # From a digit's middle, downward.
    bottom: float


@lru_cache(maxsize=64)
def glyphs(text: str, digit_pixels: int) -> Glyphs:
    size = max(MIN_FONT_SIZE, round(digit_pixels / INKED_HEIGHT))
    font = font_of(size)
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), text, 255, font, anchor="ls")
    ink = image.getbbox() or (0, 0, 1, 1)
    drop, unit = top + DIGIT_MIDDLE * size, INKED_HEIGHT * size
    lengths = ink[2] - ink[0], drop + ink[1], drop + ink[3]
    return Glyphs(np.asarray(image.crop(ink)), *(length / unit for length in lengths))


def lines_of(shape: Path | Disc) -> list[Polygon]:
    if isinstance(shape, Disc):
        return [[complex(*shape.at) + shape.radius * point for point in DISC]]
    return [[complex(*point) for point in line] for line in shape.lines]


def stroke(line: Polygon, look: Look, width: float) -> list[Polygon]:
    """What a pen covers along the line. A polygon within another is a hole."""
    line = [line[0], *(point for last, point in pairwise(line) if abs(point - last) > 1e-9)]
    parts = _dashes(line, *look.dashes) if look.dashes else [line]
    return [side for part in parts if len(part) > 1 for side in _sides(part, look, width / 2)]


def _sides(line: Polygon, look: Look, reach: float) -> list[Polygon]:
    ways = [(end - start) / abs(end - start) for start, end in pairwise(line)]
    is_closed = abs(line[0] - line[-1]) < 1e-9
    turns = pairwise([ways[-1], *ways, ways[0]] if is_closed else [ways[0], *ways, ways[-1]])
    # A mitre lies where the two edges meet. Those of hairpin bends are cut short.
    mitres = [1j * reach * (a + b) / max(0.25, 1 + (a / b).real) for a, b in turns]
    left, right = (
        [at + side * by for at, by in zip(line, mitres, strict=True)] for side in (-1, 1)
    )
    if is_closed:
        return [left, right]
    tips = (line[-1], reach * ways[-1]), (line[0], -reach * ways[0])
    end, start = ([tip + way * point for point in CAPS[look.cap]] for tip, way in tips)
    return [[*left, *end, *reversed(right), *start]]


def _dashes(line: Polygon, dash: float, gap: float) -> Iterator[Polygon]:
    points, left, is_drawn = [line[0]], dash, True
    for start, end in pairwise(line):
        while (length := abs(end - start)) > left + 1e-6:
            start += (end - start) * left / length
            if is_drawn:
                yield [*points, start]
            points, left, is_drawn = [start], gap if is_drawn else dash, not is_drawn
        points.append(end)
        left -= length
        if left < 1e-6:
            if is_drawn:
                yield points
            points, left, is_drawn = [end], gap if is_drawn else dash, not is_drawn
    if is_drawn:
        yield points
