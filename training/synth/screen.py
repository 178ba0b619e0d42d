"""What an app or a site puts around its grid: keypads, buttons and coordinates."""

import numpy as np

from .paint import hue, mix, paint_centred, text_cover, tile
from .style import Style

KEYS = [*"123456789", "C", "0", "?", "Undo", "Hint", "<", ">"]


def draw_keypad(
    page: np.ndarray,
    origin: np.ndarray,
    size: np.ndarray,
    cell: float,
    style: Style,
    rng: np.random.Generator,
) -> None:
    """Rows of keys along one side of the grid, often touching it and at its own pitch."""
    axis = int(rng.random() < 0.75)
    along = 1 - axis
    count = (
        round(size[along] / cell) if rng.random() < 0.5 else int(rng.choice([3, 4, 5, 6, 9, 10]))
    )
    pitch = np.full(2, size[along] / count)
    pitch[axis] = cell if rng.random() < 0.6 else min(pitch[axis], 2 * cell) * rng.uniform(0.7, 1.3)
    gap = cell * rng.choice([0, rng.uniform(0, 0.25), rng.uniform(0.25, 1.2)])
    fill = rng.choice(3)
    ground = [style.paper, mix(style.paper, style.digit_ink, 0.15), hue(rng, (0, 0.9), 0.55)][fill]
    ink = (255, 255, 255) if fill == 2 else (style.digit_ink, style.entry_ink)[rng.integers(2)]
    inset, radius = cell * rng.choice([0, rng.uniform(0, 0.12)]), cell * rng.uniform(0, 0.3)
    outlined, first, before = rng.random() < 0.5, int(rng.random() < 0.2) * 9, rng.random() < 0.12
    for line, place in np.ndindex(int(rng.integers(1, 4)), count):
        corner = origin.copy()
        corner[along] += place * pitch[along]
        past = gap + line * pitch[axis]
        corner[axis] += -past - pitch[axis] if before else size[axis] + past
        box = [*(corner + inset), *(corner + pitch - inset)]
        tile(page, box, radius * bool(inset), ground)
        if outlined:
            tile(page, box, radius * bool(inset), style.thin_ink, max(style.thin * cell, 1))
        key = KEYS[(first + line * count + place) % len(KEYS)]
        cover = text_cover(style.font, key, 0.5 * pitch.min() / len(key) ** 0.5)
        paint_centred(page, cover, *(corner + pitch / 2), ink)


def draw_coordinates(
    page: np.ndarray, nodes: np.ndarray, cell: float, style: Style, rng: np.random.Generator
) -> None:
    height, away = rng.uniform(0.2, 0.55) * cell, rng.uniform(0.3, 0.6) * cell
    ink = mix(style.digit_ink, style.paper, rng.uniform(0, 0.5))
    for line, shift in ((nodes[0], (0, -away)), (nodes[:, 0], (-away, 0))):
        lettered = rng.random() < 0.4
        for index, middle in enumerate((line[1:] + line[:-1]) / 2 + shift):
            text = chr(ord("A") + index % 26) if lettered else str(index + 1)
            paint_centred(page, text_cover(style.font, text, height), *middle, ink)
