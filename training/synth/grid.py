"""Drawing one grid on a flat page: tints, lines and givens, then clues and a player's work."""

import cv2
import numpy as np

from .canvas import Canvas
from .clues import draw_black_cells, draw_cages, draw_diagonals, draw_signs, draw_small_print
from .content import Content, borders
from .foreign import draw_foreign
from .handwriting import Hand
from .paint import circle, cover_box, hue, mix, paint, smooth_noise, stroke, tile
from .player import draw_play
from .style import Style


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
    rows, cols = content.shape
    xs = origin[0] + np.arange(cols + 1) * cell * style.aspect
    ys = origin[1] + np.arange(rows + 1) * cell
    canvas = Canvas(page, xs, ys, content, style, hand, rng)
    lit = _lit_cells(canvas)
    _fill(canvas, lit)
    draw_black_cells(canvas)
    draw_foreign(canvas, under_lines=True)
    if style.hand_drawn:
        _rule_by_hand(canvas)
    elif style.tiles is None and not canvas.has_boxes:
        _rule(canvas)
    for draw in (draw_diagonals, draw_cages, draw_signs, draw_small_print):
        draw(canvas)
    draw_foreign(canvas, under_lines=False)
    _givens(canvas)
    draw_play(canvas)
    if style.on_screen and rng.random() < 0.2:
        box = canvas.box(tuple(rng.integers(content.shape)), rng.uniform(0, 0.1))
        tile(page, box, 0, hue(rng, (0.7, 1), 0.95), outline=0.05 * cell)
    return np.stack(np.meshgrid(xs, ys), axis=-1)


def _lit_cells(canvas: Canvas) -> np.ndarray:
    """An app's highlights: 1 in the selected cell's houses, and 2 in it and for its digit."""
    content, rng = canvas.content, canvas.rng
    lit = np.zeros(content.shape, int)
    if canvas.style.highlights:
        row, col = rng.integers(content.shape)
        if rng.random() < 0.6:
            lit[row] = lit[:, col] = 1
            if content.blocks.any() and rng.random() < 0.7:
                lit[content.blocks == content.blocks[row, col]] = 1
        shown = np.char.add(content.givens, content.entries)
        if shown[row, col] and rng.random() < 0.7:
            lit[shown == shown[row, col]] = 2
        lit[row, col] = 2
    return lit


def _fill(canvas: Canvas, lit: np.ndarray) -> None:
    content, style, rng, clues = canvas.content, canvas.style, canvas.rng, canvas.style.clues
    shade, page = _shades(canvas), canvas.page
    light = hue(rng, (0.3, 0.9), rng.uniform(0.5, 1))
    strengths = 0, rng.uniform(0.08, 0.3), rng.uniform(0.3, 0.6 if rng.random() < 0.75 else 1)
    if style.tiles is not None:
        reach = style.frame * canvas.size
        whole = (
            canvas.xs[0] - reach,
            canvas.ys[0] - reach,
            canvas.xs[-1] + reach,
            canvas.ys[-1] + reach,
        )
        tile(page, whole, reach, style.heavy_ink)
    elif canvas.has_boxes:
        _separate_ground(canvas)
    ends = borders(content.blocks)
    ruled = content.in_windows | (content.on_diagonals & (clues.diagonal == "tint"))
    for cell in np.ndindex(content.shape):
        colour = style.tints[shade[cell] % len(style.tints)] if shade[cell] >= 0 else style.paper
        if ruled[cell]:
            colour = mix(colour, clues.house_tint, 0.7 if shade[cell] >= 0 else 1)
        if canvas.has_boxes and shade[cell] < 0:
            colour = clues.box_fill or colour
        colour = canvas.grounds[cell] = mix(colour, light, strengths[lit[cell]])
        if style.tiles is not None:
            top, right, bottom, left = np.where(ends[:, *cell], style.heavy, style.thin) / 2
            box = canvas.box(cell) + canvas.size * np.array([left, top, -right, -bottom])
            tile(page, box, style.tiles * canvas.size, colour)
        elif canvas.has_boxes:
            box, radius = canvas.box(cell, (1 - clues.box) / 2), clues.box_radius * canvas.size
            tile(page, box, radius, colour)
            ink = style.heavy_ink if clues.box_line > 0.015 else mix(style.heavy_ink, colour, 0.3)
            tile(page, box, radius, ink, outline=clues.box_line * canvas.size)
        else:
            left, top, right, bottom = canvas.box(cell).round().astype(int).tolist()
            cv2.rectangle(page, (left, top), (right - 1, bottom - 1), [*map(float, colour)], -1)
        if style.tinting == "discs" and content.givens[cell]:
            stroke(page, circle(canvas.centre(cell), 0.43 * canvas.room), None, style.tints[0])
            canvas.grounds[cell] = style.tints[0]


def _separate_ground(canvas: Canvas) -> None:
    """Separate boxes may lie on a panel, or within a frame."""
    style, rng = canvas.style, canvas.rng
    reach = rng.uniform(0, 0.45) * canvas.size
    panel = canvas.xs[0] - reach, canvas.ys[0] - reach, canvas.xs[-1] + reach, canvas.ys[-1] + reach
    ground = mix(style.tints[2], hue(rng, (0.4, 1), 0.7), rng.uniform(0, 0.4))
    tile(canvas.page, panel, 0, ground if rng.random() < 0.25 else style.paper)
    if rng.random() < 0.25:
        tile(canvas.page, panel, 0, style.heavy_ink, outline=style.thin * canvas.size)


def _shades(canvas: Canvas) -> np.ndarray:
    """Each cell's place among the style's tints, or -1."""
    content, tinting, rng = canvas.content, canvas.style.tinting, canvas.rng
    blocks, shade = content.blocks, np.full(content.shape, -1)
    if content.cages is not None and canvas.style.clues.outline in ("tint", "both"):
        return np.where(content.cages < 0, -1, _map_colours(content.cages, rng))
    if tinting == "alternate" and content.boxed:
        along_rows, along_cols = content.walls
        bands, stacks = along_rows[:-1, :1].cumsum(0), along_cols[:1, :-1].cumsum(1)
        shade = (bands + stacks + rng.integers(2)) % 2 - 1
    elif tinting == "blocks" and (canvas.style.heavy == canvas.style.thin or rng.random() < 0.5):
        shade = _map_colours(blocks, rng)
    elif tinting in ("blocks", "alternate"):
        shade = rng.integers(-1, 6 if tinting == "blocks" else 1, blocks.max() + 1)[blocks]
    elif tinting in ("givens", "entries"):
        shade[getattr(content, tinting) != ""] = 0
    elif tinting == "cells":
        shade[rng.random(blocks.shape) < rng.uniform(0.02, 0.25)] = 0
        if rng.random() < 0.5:
            shade = np.maximum(shade, shade[::-1, ::-1])
    return shade


def _map_colours(regions: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """As on a map: regions that share a side differ."""
    touching: dict[int, set[int]] = {region: set() for region in np.unique(regions).tolist()}
    for one, other in ((regions[1:], regions[:-1]), (regions[:, 1:], regions[:, :-1])):
        for a, b in zip(one.ravel().tolist(), other.ravel().tolist(), strict=True):
            touching[a].add(b)
            touching[b].add(a)
    colours, in_order = dict[int, int](), rng.random() < 0.5
    for region, others in touching.items():
        free = sorted(set(range(6)) - {colours.get(other) for other in others}) or [0]
        colours[region] = free[0] if in_order else int(rng.choice(free))
    return np.vectorize(colours.get)(regions)


def _rule(canvas: Canvas) -> None:
    style, content, cell = canvas.style, canvas.content, canvas.size
    left, top = int(canvas.xs[0] - 0.6 * cell), int(canvas.ys[0] - 0.6 * cell)
    xs, ys = canvas.xs - left, canvas.ys - top
    shape = int(ys[-1] + 0.6 * cell), int(xs[-1] + 0.6 * cell)
    thin, heavy = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    along_rows, along_cols = content.walls
    # A Kakuro may leave out the black cells around it, or the lines between black cells.
    drawn = np.pad(~canvas.unruled, 1)
    is_ragged = canvas.unruled.any()
    for faint, bold, walls, near, along, lines in (
        (thin, heavy, along_rows, drawn, xs, ys),
        (thin.T, heavy.T, along_cols.T, drawn.T, ys, xs),
    ):
        for index, line in enumerate(lines):
            is_frame, half = index in (0, len(lines) - 1), style.thin * cell / 2
            if is_frame and not style.frame:
                continue
            ruled = (near[index] | near[index + 1])[1:-1]
            for start, end in _stretches(ruled):
                cover_box(faint, along[start], line - half, along[end], line + half)
            if style.dashes:
                phase = (np.arange(faint.shape[1]) - along[0]) / (along[1] - along[0])
                faint[int(line - half) : int(line + half) + 1] *= (
                    phase * style.dashes + 0.3
                ) % 1 < 0.6
            half = (style.frame if is_frame else style.heavy) * cell / 2
            for start, end in _stretches(walls[index] & (not is_ragged)):
                cover_box(bold, along[start] - half, line - half, along[end] + half, line + half)
            if is_frame and style.second_frame:
                gap, half = style.second_frame * cell, style.heavy * cell / 3
                line += gap if index else -gap
                cover_box(bold, along[0] - gap, line - half, along[-1] + gap, line + half)
    paint(canvas.page, thin, left, top, style.thin_ink)
    paint(canvas.page, heavy, left, top, style.heavy_ink)


def _stretches(flags: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def _rule_by_hand(canvas: Canvas) -> None:
    """Lines that waver and overshoot. A wall is gone over again."""
    rng, size, ink = canvas.rng, canvas.size, canvas.style.heavy_ink
    waver, width = rng.uniform(0.005, 0.04) * size, rng.uniform(0.015, 0.035) * size
    along_rows, along_cols = canvas.content.walls
    for walls, along, lines, order in (
        (along_rows, canvas.xs, canvas.ys, 1),
        (along_cols.T, canvas.ys, canvas.xs, -1),
    ):
        for wall, line in zip(walls, lines, strict=True):
            points = np.stack([along, line + waver * smooth_noise(rng, (1, len(along)), 3)[0]], 1)
            points[[0, -1], 0] += rng.normal(0, 0.08 * size, 2)
            stroke(canvas.page, points[:, ::order], width, ink, rng.uniform(0.5, 0.9))
            for start, end in _stretches(wall):
                for _ in range(3):
                    again = points[start : end + 1] + rng.normal(
                        0, 0.016 * size, (end + 1 - start, 2)
                    )
                    stroke(canvas.page, again[:, ::order], 1.3 * width, ink)


def _givens(canvas: Canvas) -> None:
    style, rng = canvas.style, canvas.rng
    second_share = rng.uniform(0.15, 0.6)
    for cell in map(tuple, np.argwhere(canvas.content.givens != "")):
        sign, ink = str(canvas.content.givens[cell]), style.digit_ink
        if style.hand_drawn:
            canvas.write(cell, sign, ink)
            continue
        if style.second_ink and rng.random() < second_share:
            ink = style.second_ink
        canvas.set(cell, sign, style.font, style.cut, style.digit_height, ink)
