"""Drawing one grid on a flat page."""

import cv2
import numpy as np

from .content import Content
from .handwriting import Hand
from .paint import cover_box, mix, paint, paint_centred, smooth_noise, text_cover
from .style import Style, hue


def draw_grid(
    page: np.ndarray,
    origin: tuple[float, float],
    cell: float,
    content: Content,
    style: Style,
    hand: Hand,
    rng: np.random.Generator,
) -> np.ndarray:
    """Draw with cells `cell` pixels tall, and return the nodes."""
    rows, cols = content.blocks.shape
    xs = origin[0] + np.arange(cols + 1) * cell * style.aspect
    ys = origin[1] + np.arange(rows + 1) * cell
    _tint(page, xs, ys, content, style, rng)
    _rule(page, xs, ys, content, style)
    size = cell * min(style.aspect, 1)
    for row, col in np.ndindex(rows, cols):
        centre = np.array([xs[col] + xs[col + 1], ys[row] + ys[row + 1]]) / 2
        if not (-cell < centre[0] < page.shape[1] + cell):
            continue
        given, entry = content.givens[row, col], content.entries[row, col]
        if not given and rng.random() < style.smudges:
            _smudge(page, centre, size, style, hand, rng)
        if not given and rng.random() < style.notes * (0.3 if entry else 1):
            _notes(page, centre, size, style, hand, bool(entry), rng)
        if given or (entry and style.entry_font):
            font, ink, height = (
                (style.font, style.digit_ink, style.digit_height)
                if given
                else (style.entry_font or style.font, style.entry_ink, style.entry_height)
            )
            if entry and style.error_ink and rng.random() < 0.2:
                ink = style.error_ink
            cover = text_cover(font, given or entry, height * size, style.digit_stretch, 0.9 * size)
            paint_centred(page, cover, *(centre + np.array(style.digit_shift) * size), ink)
        elif entry:
            cover = hand.write(entry, style.entry_height * size * rng.uniform(0.87, 1.13), rng)
            paint_centred(
                page, cover, *(centre + rng.normal(0, style.untidiness, 2) * size), style.entry_ink
            )
    nodes = np.stack(np.meshgrid(xs, ys), axis=-1)
    if style.on_screen and rng.random() < 0.25:
        _cursor(page, nodes, size, rng)
    return nodes


def _cursor(page: np.ndarray, nodes: np.ndarray, size: float, rng: np.random.Generator) -> None:
    """The bright outline that an app puts inside the selected cell."""
    row, col = rng.integers(np.array(nodes.shape[:2]) - 1)
    inset = size * rng.uniform(0.05, 0.1)
    corners = (nodes[row, col] + inset).round(), (nodes[row + 1, col + 1] - inset).round()
    colour, width = hue(rng, (0.7, 1), 0.95), max(round(size * 0.05), 1)
    cv2.rectangle(page, *(corner.astype(int).tolist() for corner in corners), colour, width)


def _tint(
    page: np.ndarray,
    xs: np.ndarray,
    ys: np.ndarray,
    content: Content,
    style: Style,
    rng: np.random.Generator,
) -> None:
    blocks = content.blocks
    shade = np.full(blocks.shape, -1)
    if style.tinting == "alternate" and content.boxed:
        along_rows, along_cols = content.walls
        bands, stacks = along_rows[:-1, :1].cumsum(0), along_cols[:1, :-1].cumsum(1)
        shade = (bands + stacks + rng.integers(2)) % 2 - 1
    elif style.tinting in ("blocks", "alternate"):
        count = len(style.tints) if style.tinting == "blocks" else 1
        shade = rng.integers(-1, count, blocks.max() + 1)[blocks]
    elif style.tinting == "givens":
        shade[content.givens != ""] = 0
    elif style.tinting == "cells":
        shade[rng.random(blocks.shape) < rng.uniform(0.03, 0.3)] = 0
        if rng.random() < 0.4:
            shade[rng.integers(len(shade))] = shade[:, rng.integers(shade.shape[1])] = 1
    if style.on_screen and rng.random() < 0.3:
        # Apps light up the selected cell, or every copy of a digit.
        shade[rng.random(blocks.shape) < rng.uniform(0.01, 0.12)] = 2
    for row, col in np.ndindex(blocks.shape):
        colour = style.tints[shade[row, col]] if shade[row, col] >= 0 else style.paper
        corners = (round(xs[col]), round(ys[row])), (round(xs[col + 1]) - 1, round(ys[row + 1]) - 1)
        cv2.rectangle(page, *corners, [float(part) for part in colour], -1)


def _rule(page: np.ndarray, xs: np.ndarray, ys: np.ndarray, content: Content, style: Style) -> None:
    cell = ys[1] - ys[0]
    left, top = int(xs[0] - 0.6 * cell), int(ys[0] - 0.6 * cell)
    xs, ys = xs - left, ys - top
    shape = int(ys[-1] + 0.6 * cell), int(xs[-1] + 0.6 * cell)
    thin, heavy = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    along_rows, along_cols = content.walls
    for faint, bold, walls, along, lines in (
        (thin, heavy, along_rows, xs, ys),
        (thin.T, heavy.T, along_cols.T, ys, xs),
    ):
        for index, line in enumerate(lines):
            is_frame = index in (0, len(lines) - 1)
            half = style.thin * cell / 2
            cover_box(faint, along[0], line - half, along[-1], line + half)
            if style.dashes:
                phase = (np.arange(faint.shape[1]) - along[0]) / (along[1] - along[0])
                faint[int(line - half) : int(line + half) + 1] *= (
                    phase * style.dashes + 0.3
                ) % 1 < 0.6
            half = (style.frame if is_frame else style.heavy) * cell / 2
            runs = np.flatnonzero(np.diff(walls[index], prepend=False, append=False))
            for start, end in runs.reshape(-1, 2):
                cover_box(bold, along[start] - half, line - half, along[end] + half, line + half)
            if is_frame and style.second_frame:
                gap, half = style.second_frame * cell, style.heavy * cell / 3
                line += gap if index else -gap
                cover_box(bold, along[0] - gap, line - half, along[-1] + gap, line + half)
    paint(page, thin, left, top, style.thin_ink)
    paint(page, heavy, left, top, style.heavy_ink)


def _notes(
    page: np.ndarray,
    centre: np.ndarray,
    size: float,
    style: Style,
    hand: Hand,
    beside_entry: bool,
    rng: np.random.Generator,
) -> None:
    """A player's small reminders of the options."""
    if style.on_screen:
        ink = mix(style.digit_ink, style.paper, 0.35)
        share = 0 if beside_entry else 0.2 + 0.5 * style.notes
        for digit in np.flatnonzero(rng.random(9) < share):
            place = centre + (np.array([digit % 3, digit // 3]) - 1) * 0.29 * size
            paint_centred(page, text_cover(style.font, str(digit + 1), 0.18 * size), *place, ink)
        return
    ink = mix(style.digit_ink, style.paper, 0.4) if style.entry_font else style.entry_ink
    if not beside_entry and rng.random() < 0.3:
        # A pair of options, written almost as large as an entry.
        height, y = rng.uniform(0.28, 0.42), rng.uniform(-0.25, 0.05)
        for side, digit in zip((-1, 1), np.sort(rng.choice(8, 2, False)) + 2, strict=True):
            place = centre + (np.array([side * height * 0.42, y]) + rng.normal(0, 0.025, 2)) * size
            paint_centred(page, hand.write(str(digit), height * size, rng), *place, ink)
        return
    height = rng.uniform(0.16, 0.3)
    y = rng.choice([-0.3, 0.3, rng.uniform(-0.3, 0.3) * (not beside_entry) or -0.3])
    start = rng.uniform(-0.35, 0.3)
    for x in np.arange(start, 0.38, height * 0.85)[: rng.integers(1, 5)]:
        cover = hand.write(str(rng.integers(1, 10)), max(height * size, 3), rng)
        place = centre + (np.array([x, y]) + rng.normal(0, 0.02, 2)) * size
        paint_centred(page, np.minimum(cover * 1.5, 1), *place, ink)


def _smudge(
    page: np.ndarray,
    centre: np.ndarray,
    size: float,
    style: Style,
    hand: Hand,
    rng: np.random.Generator,
) -> None:
    """A rubbed-out digit, hatching or a speck."""
    side, choice = int(size * 0.9), rng.random()
    if choice < 0.4:
        cover = cv2.blur(hand.write(str(rng.integers(1, 10)), size * 0.6, rng), (3, 3)) * 0.15
    elif choice < 0.6:
        stripes = np.add.outer(np.arange(side), np.arange(side)) % rng.integers(3, 7) < 2
        cover = stripes * rng.uniform(0.15, 0.5)
    elif choice < 0.8:
        cover = smooth_noise(rng, (side, side), side / 3).clip(0, 1) * 0.15
    else:
        cover = np.zeros((side, side), np.float32)
        cv2.circle(
            cover, rng.integers(side, size=2).tolist(), int(rng.uniform(0, side / 14)), 1, -1
        )
    paint_centred(page, cover, *centre, style.entry_ink)
