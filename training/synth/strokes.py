"""Pen paths for each sign, in the ways that people write it.

A way is strokes split by `|`. A stroke is points written as two digits, x then y, on a 0 to 9
square with y downwards; the pen curves through them.
"""

import numpy as np

WAYS = {
    "0": ["50 22 15 28 59 88 95 82 50 31", "60 22 16 39 78 94 70 40"],
    "1": ["50 49", "50 55 59", "23 42 60|60 59", "05 33 60|60 69", "32 50|50 59|29 89", "60 39"],
    "2": [
        "12 30 70 82 55 19|19 58 99",
        "21 50 81 74 38 19 07 26 58 99",
        "11 40 71 63 19|19 99",
        "23 21 50 72 56 29|29 48 88",
    ],
    "3": [
        "11 50 81 73 44|44 85 87 59 18",
        "10 80|80 44|44 85 87 59 18",
        "21 50 71 63 34|34 65 87 69 29",
        "20 60 72 44|44 86 68 19",
    ],
    "4": [
        "60 06|06 96|60 69",
        "20 15|15 95|70 69",
        "40 16|16 96|63 69",
        "10 13 25 55 74|80 69",
        "50 24 16 36 85|64 59",
    ],
    "5": [
        "80 20|20 14|14 53 85 87 59 18",
        "30 24|24 54 76 68 39 18|31 90",
        "90 40 22 34 65 77 49 18",
    ],
    "6": [
        "70 32 15 28 59 87 75 45 17",
        "60 24 17 39 78 86 65 47 49",
        "81 50 22 16 39 78 86 54 26",
        "50 23 17 49 87 75 36",
    ],
    "7": ["10 90|90 39", "10 80|80 49|25 95", "12 10|10 90|90 64 49", "01 40 80|80 65 59|35 94"],
    "8": [
        "71 50 21 23 55 87 59 27 45 73 71",
        "54 22 50 82 54|54 17 59 87 54",
        "80 40 22 44 77 49 17 44 81",
    ],
    "9": [
        "81 50 21 13 35 64 81|81 75 69",
        "81 50 21 13 45 83|81 85 78 49 18",
        "70 30 12 24 53 80|80 49",
        "82 60 21 23 54 82|82 86 69 29",
    ],
    "A": ["19 50|50 99|26 86", "19 23 50 83 89|15 95"],
    "B": ["20 29|10 61 72 44|44 85 87 59 19"],
    "C": ["81 50 22 15 28 59 88"],
    "D": ["20 29|10 61 84 77 49 19"],
    "E": ["20 29|20 80|24 74|29 89", "80 20|20 19|19 89|15 65"],
    "F": ["20 29|20 90|24 74"],
    "G": ["81 50 22 15 28 59 88 85|55 95", "70 32 16 39 78 85|46 95"],
}
POINTS_PER_SPAN = 6


def pen_paths(sign: str, way: int, wobble: float, rng: np.random.Generator) -> list[np.ndarray]:
    """The strokes of one character as (x, y) rows, in a unit square around the origin."""
    ways = WAYS[sign]
    # Strokes that share a point must move together.
    moved = rng.normal(0, wobble, (10, 10, 2))
    paths = []
    for stroke in ways[way % len(ways)].split("|"):
        points = np.array([(int(x), int(y)) for x, y in stroke.split()])
        paths.append(_curve(points / 9 - 0.5 + moved[points[:, 0], points[:, 1]]))
    return paths


def _curve(points: np.ndarray) -> np.ndarray:
    """The Catmull-Rom spline through the points."""
    padded = np.concatenate([points[:1], points, points[-1:]])
    a, b, c, d = (padded[start : start + len(points) - 1, None] for start in range(4))
    t = np.linspace(0, 1, POINTS_PER_SPAN)[:, None]
    spans = 2 * b + (c - a) * t + (2 * a - 5 * b + 4 * c - d) * t**2 + (3 * (b - c) + d - a) * t**3
    return spans.reshape(-1, 2) / 2
