"""What a player leaves in a grid: entries, notes, rubbings-out and scribbles."""

import cv2
import numpy as np

from puzzlelens.engine import Cell

from .canvas import Canvas
from .paint import circle, hue, mix, paint_centred, smooth_noise, stroke, text_cover


def draw_play(canvas: Canvas) -> None:
    content, style, rng = canvas.content, canvas.style, canvas.rng
    playable = np.ones(content.shape, bool) if content.black is None else ~content.black
    layout, note_height = int(rng.choice(3, p=[0.7, 0.15, 0.15])), rng.uniform(0.13, 0.22)
    scribble_ink = hue(rng, (0.8, 1), 0.9) if style.on_screen else style.entry_ink
    for cell in map(tuple, np.argwhere(playable).tolist()):
        entry, is_free = str(content.entries[cell]), not content.givens[cell]
        if is_free and rng.random() < style.smudges:
            _smudge(canvas, cell, bool(entry))
        if is_free and rng.random() < style.notes * (0.3 if entry else 1):
            if not style.on_screen:
                _written_notes(canvas, cell, bool(entry))
            elif not entry:
                _typed_notes(canvas, cell, layout, note_height)
        if entry and style.entry_font:
            ink = style.error_ink if style.error_ink and rng.random() < 0.15 else style.entry_ink
            canvas.set(cell, entry, style.entry_font, style.entry_cut, style.entry_height, ink)
        elif entry:
            canvas.write(cell, entry, style.entry_ink)
        if rng.random() < style.scribbles:
            _scribble(canvas, cell, scribble_ink, is_free and not entry)


def _typed_notes(canvas: Canvas, cell: Cell, layout: int, height: float) -> None:
    """As on a keypad, in rows from the top, or in one line through the middle."""
    style, rng = canvas.style, canvas.rng
    digits = np.flatnonzero(rng.random(9) < 0.15 + 0.45 * style.notes)
    ink = mix(style.entry_ink if layout else style.digit_ink, style.paper, 0.3)
    # Small print takes the top of the cell.
    top = style.clues.margin[1] + 0.8 * style.clues.height if canvas.content.targets else 0
    for place, digit in enumerate(digits[: 5 if layout == 2 else 9]):
        x, y = [
            ((digit % 3 - 1) * 0.28, (digit // 3 - 1) * 0.28),
            ((place % 4 - 1.5) * 0.2, (place // 4 - 1) * 0.28),
            ((place - (min(len(digits), 5) - 1) / 2) * 0.8 * height, 0),
        ][layout]
        offset = np.array([x * (1 - top / 2), y * (1 - top) + top / 2]) * canvas.room
        cover = text_cover(style.font, str(digit + 1), height * (1 - top / 2) * canvas.room)
        paint_centred(canvas.page, cover, *(canvas.centre(cell) + offset), ink)


def _written_notes(canvas: Canvas, cell: Cell, beside_entry: bool) -> None:
    style, rng, size, centre = canvas.style, canvas.rng, canvas.room, canvas.centre(cell)
    ink = mix(style.digit_ink, style.paper, 0.4) if style.entry_font else style.entry_ink
    if not beside_entry and rng.random() < 0.4:
        # A pair of options, written almost as large as an entry.
        height, x, y = (
            rng.uniform(0.26, 0.42),
            min(rng.normal(0, 0.14), 0),
            rng.uniform(-0.28, 0.05),
        )
        for side, digit in zip((-1, 1), np.sort(rng.choice(8, 2, False)) + 2, strict=True):
            place = (
                centre + (np.array([x + side * height * 0.42, y]) + rng.normal(0, 0.025, 2)) * size
            )
            paint_centred(
                canvas.page, canvas.hand.write(str(digit), height * size, rng), *place, ink
            )
        return
    height = min(rng.uniform(0.16, 0.3), 0.5 * style.entry_height)
    y = rng.choice([-0.3, 0.3, rng.uniform(-0.3, 0.3) * (not beside_entry) or -0.3])
    y = 0.3 if cell in canvas.content.targets and y < 0 else y
    for x in np.arange(rng.uniform(-0.35, 0.3), 0.38, height * 0.85)[: rng.integers(1, 5)]:
        cover = canvas.hand.write(str(rng.integers(1, 10)), max(height * size, 3), rng)
        place = centre + (np.array([x, y]) + rng.normal(0, 0.02, 2)) * size
        paint_centred(canvas.page, np.minimum(cover * 1.5, 1), *place, ink)
        if rng.random() < 0.15:
            ends = place + np.array([[-0.4, 0.5], [0.4, -0.5]]) * height * size
            stroke(canvas.page, ends, 0.02 * size, ink)


def _smudge(canvas: Canvas, cell: Cell, under_entry: bool) -> None:
    """A digit that was rubbed out or written over, hatching, or a speck."""
    style, rng = canvas.style, canvas.rng
    side, choice = int(canvas.room * 0.9), rng.random()
    if choice < 0.5:
        strength = rng.uniform(0.08, 0.5 if under_entry and not style.entry_font else 0.22)
        canvas.write(cell, str(rng.integers(1, 10)), style.entry_ink, strength)
        cover = smooth_noise(rng, (side, side), side / 2).clip(0, 1) * rng.uniform(0, 0.12)
    elif choice < 0.62:
        stripes = np.add.outer(np.arange(side), np.arange(side)) % rng.integers(3, 7) < 2
        cover = stripes * rng.uniform(0.15, 0.5)
    elif choice < 0.8:
        cover = smooth_noise(rng, (side, side), side / 3).clip(0, 1) * 0.15
    else:
        cover = np.zeros((side, side), np.float32)
        spot = rng.integers(side, size=2).tolist()
        cv2.circle(cover, spot, int(rng.uniform(0, side / 14)), 1, -1)
    paint_centred(canvas.page, cover, *canvas.centre(cell), style.entry_ink)


def _scribble(canvas: Canvas, cell: Cell, ink: tuple[float, ...], is_empty: bool) -> None:
    """A ring, a cross, a tick, a box, a stray line, or one round some cells. None is a clue."""
    rng, size, centre = canvas.rng, canvas.size, canvas.centre(cell)
    width, choice = rng.uniform(0.015, 0.045) * size, rng.random()
    if choice < 0.4:
        paths = [circle((0, 0), rng.uniform(0.24, 0.45), rng.uniform(0.9, 3.2))]
    elif choice < 0.6 and is_empty:
        arm = rng.uniform(0.15, 0.35)
        paths = [np.linspace((-arm, side * arm), (arm, -side * arm), 5) for side in (1, -1)]
    elif choice < 0.7:
        paths = [np.array([[0.15, 0.25], [0.25, 0.4], [0.45, 0.05]])]
    elif choice < 0.75:
        sides = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) * rng.uniform(0.44, 0.5)
        paths = [sides[rng.integers(3) :]]
    elif choice > 0.88:
        legs = np.eye(2)[(np.arange(3) + rng.integers(2)) % 2] * rng.choice([-2, -1, 1, 2], (3, 1))
        steps = np.repeat(legs[: rng.integers(1, 4)] / 6, 6, axis=0)
        paths = [rng.normal(0.5, 0.1, 2) + np.cumsum([(0, 0), *steps], axis=0)]
    else:
        end = rng.normal(0, 1.1, 2)
        paths = [np.linspace(0.3 * end / (np.hypot(*end) + 0.1), end, 12)]
    for path in paths:
        drift = np.cumsum(rng.normal(0, 0.018, path.shape), axis=0)
        stroke(canvas.page, centre + (path + drift) * size, width, ink, rng.uniform(0.7, 1))
