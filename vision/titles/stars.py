"""Rows of stars, which Tesseract cannot read."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

FULL, HOLLOW = "★", "☆"
LOWEST = 12  # Pixels.
SIDE = 24  # Of the pattern.
WIDTH = 1.05  # Of a star, in its heights.
WAISTS = 0.42, 0.52, 0.62  # Of its radius. Blur makes a star plump.
ALIKE = 0.78  # Of what either covers. No letter comes near.
WIDEST_GAP = 0.8  # Between the stars of a row, in their heights.


class Stars(NamedTuple):
    text: str
    left: int
    top: int
    right: int
    bottom: int


def find_stars(ink: np.ndarray) -> list[Stars]:
    """`ink` is 1 or 0."""
    rows: list[Stars] = []
    for star in sorted(_stars(ink), key=lambda star: star.left):
        height = star.bottom - star.top
        for index, row in enumerate(rows):
            is_level = max(abs(row.top - star.top), abs(row.bottom - star.bottom)) < height / 2
            if is_level and star.left - row.right < WIDEST_GAP * height:
                rows[index] = star._replace(text=row.text + star.text, left=row.left)
                break
        else:
            rows.append(star)
    return rows


def _stars(ink: np.ndarray) -> Iterator[Stars]:
    """Several may touch."""
    for outline in cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        if height < LOWEST or width < 0.8 * height:
            continue
        shape = np.zeros((height, width), np.float32)
        cv2.drawContours(shape, [outline], 0, (1,), cv2.FILLED, offset=(-x, -y))
        stars = width / height / WIDTH
        counts = {max(1, math.floor(stars)), math.ceil(stars)}
        likeness, count = max((_row_likeness(shape, count), count) for count in counts)
        if likeness >= ALIKE and abs(stars / count - 1) < 0.2:
            middles = x + ((np.arange(count) + 0.5) * width / count).astype(int)
            signs = (FULL if ink[y + height * 5 // 9, at] else HOLLOW for at in middles)
            yield Stars("".join(signs), x, y, x + width, y + height)


def _row_likeness(shape: np.ndarray, count: int) -> float:
    parts = np.hsplit(cv2.resize(shape, (count * SIDE, SIDE)) > 0.5, count)
    return float(np.mean([_likeness(part) for part in parts]))


def _likeness(shape: np.ndarray) -> float:
    return max((shape & star).sum() / (shape | star).sum() for star in map(_pattern, WAISTS))


@cache
def _pattern(waist: float) -> np.ndarray:
    angles = np.arange(10) * np.pi / 5
    points = np.stack([np.sin(angles), -np.cos(angles)], 1) * np.tile([1, waist], 5)[:, None]
    points = (points - points.min(0)) / np.ptp(points, axis=0) * (SIDE - 1)
    pattern = np.zeros((SIDE, SIDE), np.uint8)
    return cv2.fillPoly(pattern, [points.round().astype(np.int32)], (1,)) > 0
