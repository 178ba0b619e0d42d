"""Drawing the clues of rules that PuzzleLens does not know, so that it learns to notice them."""

import numpy as np

from .canvas import Canvas
from .invent import IN_CELLS, LINES
from .paint import circle, mix, paint_centred, stroke, text_cover, tile


def draw_foreign(canvas: Canvas, under_lines: bool) -> None:
    style, rng, size, page = canvas.style, canvas.rng, canvas.size, canvas.page
    clues = [c for c in canvas.content.foreign if (c.shape in (*LINES, *IN_CELLS)) == under_lines]
    if not clues:
        return
    ink, paper, soft = style.digit_ink, style.paper, style.clues.foreign_ink
    thick, fine = rng.uniform(0.1, 0.33) * size, rng.uniform(0.025, 0.07) * size
    radius, small = rng.uniform(0.32, 0.43) * size, rng.uniform(0.07, 0.15) * size
    is_filled, is_fine = rng.random() < 0.6, rng.random() < 0.3
    for shape, cells in clues:
        points = np.array([canvas.centre(cell) for cell in cells])
        middle, start = points.mean(0), points[0]
        if shape == "thermometer":
            stroke(page, points, thick, soft)
            stroke(page, circle(start, radius), None, soft)
        elif shape == "arrow":
            back = (points[-2] - points[-1]) / np.linalg.norm(points[-2] - points[-1]) * 0.2 * size
            side = back[::-1] * [1, -1]
            dark = mix(soft, ink, 0.3)
            stroke(page, points, fine, dark)
            stroke(
                page, [points[-1] + back + side, points[-1], points[-1] + back - side], fine, dark
            )
            stroke(page, circle(start, radius), None, paper)
            stroke(page, circle(start, radius), fine, dark)
        elif shape == "line":
            stroke(page, points, fine if is_fine else thick, mix(soft, ink, 0.3 * is_fine))
        elif shape == "circle":
            stroke(
                page, circle(start, radius), None if is_filled else fine, soft if is_filled else ink
            )
        elif shape == "square":
            tile(
                page,
                [*(start - radius * 0.9), *(start + radius * 0.9)],
                0,
                soft,
                fine * (not is_filled),
            )
        elif shape == "bar":
            along = (points[1] - start)[::-1] * 0.33
            stroke(
                page, [middle - along, middle + along], 1.3 * small, mix(soft, ink, 0.4 * is_filled)
            )
        elif shape == "letter":
            stroke(page, circle(middle, 1.3 * small), None, paper)
            cover = text_cover(style.font, str(rng.choice(["X", "V"])), 0.12 * size + small)
            paint_centred(page, cover, *middle, ink)
        else:
            ring = circle(middle, small * (2.4 if shape == "quad" else 1))
            stroke(page, ring, None, ink if shape == "dot" and rng.random() < 0.4 else paper)
            stroke(page, ring, 0.02 * size, ink)
            if shape == "quad":
                cover = text_cover(style.font, str(rng.integers(1, 99)), 1.6 * small)
                paint_centred(page, cover, *middle, ink)
