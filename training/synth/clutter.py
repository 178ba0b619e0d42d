"""What surrounds a puzzle: text, rules, pictures, and the back of the page."""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from .fonts import Fonts
from .paint import Colour, flat, hue, log_uniform, mix, paint, smooth_noise, text_cover
from .style import Style

WORDS = """the grid so that every row column and box holds each digit once Puzzle No 2417 SUDOKU
Suguru Tectonic EASY medium Hard solution tomorrow of in weather 38 fill with block 1 to 9 cells
which touch never share a number Across Down page 12 market council HILL Level"""
# Setting a line is slow, so few enough typefaces are used for the lines to be cached.
TEXT_FONTS = 16


def draw_clutter(
    page: np.ndarray, cell: float, style: Style, fonts: Fonts, rng: np.random.Generator
) -> None:
    """Fill the page with columns of articles and adverts."""
    height, width = page.shape[:2]
    ink = (235, 235, 235) if np.mean(style.paper) < 110 else (30, 30, 30)
    left = -int(rng.uniform(0, 3) * cell)
    while left < width:
        column, top = int(max(rng.uniform(3, 9) * cell, width / 5)), 0
        while top < height:
            depth = int(max(rng.uniform(1, 7) * cell, height / 8))
            area = page[top : top + depth, max(left, 0) : max(left + column, 0)]
            if area.size:
                _item(area, cell, ink, style, fonts, rng)
            top += depth + int(cell * rng.uniform(0.1, 0.6))
        left += column + int(cell * rng.uniform(0.2, 0.6))


def _item(
    area: np.ndarray, cell: float, ink: Colour, style: Style, fonts: Fonts, rng: np.random.Generator
) -> None:
    choice = rng.random()
    if choice < 0.5:
        draw_text(area, cell * log_uniform(rng, 0.13, 0.45), ink, fonts, rng)
    elif choice < 0.62:
        draw_text(area, cell * rng.uniform(0.5, 1.5), ink, fonts, rng)
    elif choice < 0.72:
        area[:] = hue(rng, (0, 0.9), rng.uniform(0.1, 0.8))
        draw_text(area, cell * rng.uniform(0.3, 1), style.paper, fonts, rng)
    elif choice < 0.82:
        area[:] = texture(area.shape[0], area.shape[1], cell, rng)
    elif choice < 0.87:
        area[:: max(int(cell * rng.uniform(0.4, 1.2)), 2)] = ink
    if rng.random() < 0.3:
        corner = area.shape[1] - 1, area.shape[0] - 1
        cv2.rectangle(area, (0, 0), corner, ink, int(rng.integers(1, 5)))


def draw_text(
    area: np.ndarray, height: float, ink: Colour, fonts: Fonts, rng: np.random.Generator
) -> None:
    font = fonts.pick(np.random.default_rng(rng.integers(TEXT_FONTS)))
    line = _line(font, max(round(height), 3))
    pitch = int(len(line) * rng.uniform(1.0, 1.3))
    cover = np.zeros((area.shape[0] + pitch, area.shape[1]), np.float32)
    for top in range(0, area.shape[0], pitch):
        columns = np.arange(area.shape[1]) + rng.integers(line.shape[1])
        cover[top : top + len(line)] = line.take(columns, axis=1, mode="wrap")
    paint(area, cover, 0, 0, ink)


@lru_cache(maxsize=1024)
def _line(font: str, height: int) -> np.ndarray:
    return text_cover(font, " ".join(WORDS.split()[len(Path(font).name) % 3 :: 3]) + " ", height)


def texture(height: int, width: int, cell: float, rng: np.random.Generator) -> np.ndarray:
    """Stands in for a photograph, a table top or a cloth."""
    if rng.random() < 0.35:
        return _cloth(height, width, cell, rng)
    small = max(height // 3, 2), max(width // 3, 2)
    pattern = smooth_noise(rng, small, cell * rng.uniform(0.2, 2))
    grain = smooth_noise(rng, (small[0], max(small[1] // rng.integers(1, 12), 2)), 2)
    pattern += cv2.resize(grain, small[::-1]) * rng.uniform(0, 0.6)
    if rng.random() < 0.3:
        pattern = np.sign(pattern)
    base, swing = hue(rng, (0, 0.7), rng.uniform(0.1, 0.9)), hue(rng, (0, 0.5), rng.random() / 4)
    colours = (np.float32(base) + pattern[..., None] * np.float32(swing)).clip(0, 255)
    return cv2.resize(colours.astype(np.uint8), (width, height))


def _cloth(height: int, width: int, cell: float, rng: np.random.Generator) -> np.ndarray:
    """Spots, stripes or checks, which repeat as a grid's cells do."""
    pitch, choice = max(cell * log_uniform(rng, 0.4, 2.5), 6), rng.random()
    ground, figure = (
        hue(rng, (0, 0.6), value) for value in rng.permutation([0.9, rng.uniform(0.1, 0.75)])
    )
    side = int(np.hypot(height, width)) + 2
    cloth, steps = flat(side, side, ground), np.arange(0, side + pitch, pitch)
    if choice < 0.6:
        stray, stagger, radius = rng.choice([0, 0.15]), rng.integers(2) / 2, rng.uniform(0.15, 0.5)
        for row, col in np.ndindex(len(steps), len(steps)):
            x, y, growth = rng.normal(0, stray, 3) * pitch
            centre = int(steps[col] + row % 2 * stagger * pitch + x), int(steps[row] + y)
            cv2.circle(cloth, centre, max(int(radius * pitch + growth / 2), 1), figure, -1)
    else:
        stripes = (np.arange(side) / pitch % 1 < rng.uniform(0.3, 0.6)).astype(np.float32)
        paint(cloth, (stripes + stripes[:, None] * (choice < 0.85)) / 2, 0, 0, figure)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 90), 1)
    turn[:, 2] -= (side - width) / 2, (side - height) / 2
    return cv2.warpAffine(cloth, turn, (width, height))


def show_through(page: np.ndarray, cell: float, style: Style, rng: np.random.Generator) -> None:
    """A faint mirror image, as of print on the back."""
    back = cv2.cvtColor(page, cv2.COLOR_RGB2GRAY)[:, ::-1]
    shift = rng.uniform(0, 3, 2)
    if rng.random() < 0.6:
        # In a puzzle book the grids on the two sides of a leaf coincide.
        shift = shift.round() + rng.normal(0, 0.07, 2)
    back = np.roll(back, tuple((shift * cell).astype(int)), (0, 1))
    back = cv2.blur(back, (max(int(cell * rng.uniform(0.02, 0.1)), 1),) * 2)
    cover = cv2.subtract(float(np.mean(style.paper)), back).astype(np.float32) / 255
    paint(page, cover * rng.uniform(0.03, 0.25), 0, 0, mix(style.paper, (0, 0, 0), 0.9))
