"""Putting ink on an RGB page."""

import colorsys
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from .fonts import PLAIN, Cut, glyph

Colour = tuple[float, ...]


def paint(page: np.ndarray, cover: np.ndarray, left: int, top: int, colour: Colour) -> None:
    """Blend `colour` in by `cover` (0 to 1), clipped to the page."""
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + cover.shape[1], page.shape[1]), min(top + cover.shape[0], page.shape[0])
    if x1 <= x0 or y1 <= y0:
        return
    share = np.ascontiguousarray(cover[y0 - top : y1 - top, x0 - left : x1 - left], np.float32)
    under = page[y0:y1, x0:x1]
    under[:] = cv2.blendLinear(flat(*share.shape, colour), under, share, 1 - share)


def flat(height: int, width: int, colour: Colour) -> np.ndarray:
    sheet = np.empty((height, width, 3), np.uint8)
    return cv2.rectangle(sheet, (0, 0), (width, height), [float(part) for part in colour], -1)


def paint_centred(page: np.ndarray, cover: np.ndarray, x: float, y: float, colour: Colour) -> None:
    paint(page, cover, round(x - cover.shape[1] / 2), round(y - cover.shape[0] / 2), colour)


def cover_box(cover: np.ndarray, x0: float, y0: float, x1: float, y1: float) -> None:
    """Add an anti-aliased rectangle, which may be thinner than a pixel."""
    left, top = max(int(x0), 0), max(int(y0), 0)
    area = cover[top : int(y1) + 1, left : int(x1) + 1]
    xs, ys = np.arange(left, left + area.shape[1]), np.arange(top, top + area.shape[0])
    across = np.minimum(xs + 1, x1) - np.maximum(xs, x0)
    down = np.minimum(ys + 1, y1) - np.maximum(ys, y0)
    np.maximum(area, np.outer(down, across), out=area, casting="unsafe")


@lru_cache(maxsize=256)
def text_cover(
    font: str,
    text: str,
    height: float,
    stretch: float = 1.0,
    widest: float = np.inf,
    cut: Cut = PLAIN,
) -> np.ndarray:
    """`text` with digits `height` pixels tall."""
    ink, digit_height = glyph(font, text, cut)
    scale = height / digit_height
    width = min(ink.shape[1] * scale * stretch, widest)
    size = max(round(width), 1), max(round(ink.shape[0] * scale), 1)
    return cv2.resize(ink, size, interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def stroke(
    page: np.ndarray,
    points: ArrayLike,
    width: float | None,
    colour: Colour,
    opacity: float = 1.0,
) -> None:
    """A line through (x, y) points or, with no `width`, the shape that they enclose."""
    points = np.asarray(points, float)
    low = np.floor(points.min(0) - (width or 0) - 2).astype(int)
    size = np.ceil(points.max(0) + (width or 0) + 2).astype(int) - low
    cover, path = np.zeros(size[::-1], np.uint8), [((points - low - 0.5) * 16).astype(np.int32)]
    if width is None:
        cv2.fillPoly(cover, path, 255, cv2.LINE_AA, 4)
    else:
        cv2.polylines(cover, path, False, 255, max(round(width - 0.4), 1), cv2.LINE_AA, 4)
    paint(page, cover * np.float32(opacity * min(width or 1, 1) / 255), *low, colour)


def circle(centre: ArrayLike, radius: float, turns: float = 1.0) -> np.ndarray:
    angles = np.linspace(0, turns * 2 * np.pi, round(24 * turns) + 1)
    return np.asarray(centre) + radius * np.stack([np.cos(angles), np.sin(angles)], axis=1)


def tile(
    page: np.ndarray, box: ArrayLike, radius: float, colour: Colour, outline: float = 0.0
) -> None:
    """A rounded rectangle, given as left, top, right and bottom: filled, or as an `outline`."""
    left, top, right, bottom = np.asarray(box, float)
    x0, y0 = int(left - outline) - 1, int(top - outline) - 1
    across = np.abs(np.arange(x0, right + outline + 1, dtype=np.float32) + 0.5 - (left + right) / 2)
    down = np.abs(np.arange(y0, bottom + outline + 1, dtype=np.float32) + 0.5 - (top + bottom) / 2)
    x, y = across - (right - left) / 2 + radius, down[:, None] - (bottom - top) / 2 + radius
    beyond = np.hypot(x.clip(0), y.clip(0)) + np.minimum(np.maximum(x, y), 0) - radius
    cover = (
        (outline / 2 + 0.5 - np.abs(beyond)).clip(0, min(outline, 1)) if outline else 0.5 - beyond
    )
    paint(page, cover.clip(0, 1), x0, y0, colour)


def smooth_noise(rng: np.random.Generator, shape: tuple[int, ...], wavelength: float) -> np.ndarray:
    """Noise of about unit strength that varies over `wavelength` pixels."""
    coarse = [int(side / max(wavelength, 1)) + 2 for side in shape[:2]]
    seeds = rng.standard_normal(coarse, np.float32)
    return cv2.resize(seeds, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(a + (b - a) * share for a, b in zip(first, second, strict=True))


def hue(rng: np.random.Generator, saturation: tuple[float, float], value: float) -> Colour:
    rgb = colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), value)
    return tuple(255 * part for part in rgb)


def log_uniform(rng: np.random.Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def brightness(colour: Colour) -> float:
    return float(np.dot(colour, (0.299, 0.587, 0.114)))
