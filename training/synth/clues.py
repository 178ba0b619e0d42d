"""Drawing cages, their targets, signs, diagonals and black cells."""

import cv2
import numpy as np

from puzzlelens.engine import Cell

from .canvas import Canvas
from .paint import Colour, circle, mix, paint, paint_centred, stroke, text_cover


def draw_cages(canvas: Canvas) -> None:
    cages, look, size = canvas.content.cages, canvas.style.clues, canvas.size
    if cages is None or (look.outline == "tint" and cages.min() >= 0):
        return
    left, top = round(canvas.xs[0]) - 1, round(canvas.ys[0]) - 1
    xs, ys = (
        np.arange(start, round(lines[-1]) + 1)
        for start, lines in ((left, canvas.xs), (top, canvas.ys))
    )
    cols, rows = (
        np.searchsorted(lines, at + 0.5) for at, lines in ((xs, canvas.xs), (ys, canvas.ys))
    )
    owners = np.pad(cages + 2, 1).astype(np.uint16)[rows][:, cols]
    near = np.ones((3, 3), np.uint8)
    inside = (cv2.dilate(owners, near) == cv2.erode(owners, near)).astype(np.uint8)
    depth = cv2.distanceTransform(inside, cv2.DIST_C, 3) + np.float32(0.5)
    width = look.outline_width * size
    if look.outline == "on the line":
        cover = (2 * width + 1 - depth).clip(0, 1)
    else:
        cover = (width / 2 + 0.5 - np.abs(depth - look.inset * size)).clip(0, min(width, 1))
    phase = np.add.outer(ys, xs).astype(np.float32) / np.float32(max(look.dash * size, 2.5))
    cover *= (phase % 1 < look.duty) & (owners > 1)
    paint(canvas.page, cover, left, top, look.outline_ink)


def draw_small_print(canvas: Canvas) -> None:
    content, look, size = canvas.content, canvas.style.clues, canvas.size
    font = look.font or canvas.style.font
    for cell, (number, op) in content.targets.items():
        sign = look.operators.get(op, op)
        wraps = look.wraps and number > 99 and sign
        lines = (
            [str(number), sign]
            if wraps
            else [f"{number}{' ' * (look.spaced and bool(sign))}{sign}"]
        )
        for line, text in enumerate(lines):
            room = (0.98 - look.margin[0]) * size
            cover = text_cover(font, text, look.height * size, look.stretch, room, look.cut)
            x, y = look.margin[0], look.margin[1] + look.height * (0.5 + 1.4 * line)
            reach = cover.shape[1] / 2 - 0.08 * look.height * size
            centre = canvas.at(cell, x, y) + np.array([reach, 0])
            if content.cages is not None and not _is_first(content.cages, cell):
                centre = 2 * canvas.centre(cell) - centre
            if content.cages is not None and look.breaks_outline:
                paint_centred(canvas.page, np.ones_like(cover), *centre, canvas.grounds[cell])
            paint_centred(canvas.page, cover, *centre, canvas.ink_on(cell, look.ink))
    for cell, sums in content.sums.items():
        for number, place in zip(sums, (look.sum_place, look.sum_place[::-1]), strict=True):
            if number:
                height = look.sum_height * size
                cover = text_cover(font, str(number), height, look.stretch, 0.54 * size, look.cut)
                reach = np.array([cover.shape[1], height]) / (2 * size) + 0.02
                within = np.clip(place, reach, 1 - reach)
                paint_centred(canvas.page, cover, *canvas.at(cell, *within), look.sum_ink)


def _is_first(cages: np.ndarray, cell: Cell) -> bool:
    return tuple(np.argwhere(cages == cages[cell])[0]) == cell


def draw_black_cells(canvas: Canvas) -> None:
    content, look, page = canvas.content, canvas.style.clues, canvas.page
    if content.black is None:
        return
    black = look.black if content.sums else mix(canvas.style.digit_ink, (0, 0, 0), 0.5)
    width = max(canvas.style.thin, 0.015) * canvas.size * canvas.rng.uniform(0.8, 2)
    cells = [*map(tuple, np.argwhere(content.black & ~canvas.unruled).tolist())]
    for cell in cells:
        left, top, right, bottom = canvas.box(cell).round().astype(int).tolist()
        cv2.rectangle(page, (left, top), (right - 1, bottom - 1), [*map(float, black)], -1)
        canvas.grounds[cell] = black
        if not content.sums:
            continue
        for number, corner in zip(content.sums.get(cell, (0, 0)), ((1, 0), (0, 1)), strict=True):
            if number and look.white_halves:
                half = [canvas.at(cell, *point) for point in ((0, 0), corner, (1, 1))]
                stroke(page, half, None, canvas.style.paper)
        if cell in content.sums or look.blank != "filled":
            ends = [
                canvas.at(cell, at, at)
                for at in (0.5 - look.slash_reach / 2, 0.5 + look.slash_reach / 2)
            ]
            stroke(page, ends, width, black if look.white_halves else look.slash_ink)
        if cell not in content.sums and look.blank == "hatched":
            for at in (0.25, 0.5, 0.75):
                for ends in (((at, 0), (1, 1 - at)), ((0, at), (1 - at, 1))):
                    stroke(page, [canvas.at(cell, *end) for end in ends], width, look.slash_ink)
    for cell in cells if look.black_outline else ():
        ring = [canvas.at(cell, *at) for at in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]
        stroke(page, ring, look.black_outline * canvas.size, canvas.style.heavy_ink)


def draw_signs(canvas: Canvas) -> None:
    look, size = canvas.style.clues, canvas.size
    depth, span = np.array(look.sign_size) * size / 2
    for smaller, larger in canvas.content.less:
        tip, mouth = canvas.centre(smaller), canvas.centre(larger)
        middle, along = (tip + mouth) / 2, (mouth - tip) / np.linalg.norm(mouth - tip)
        if not canvas.has_boxes and look.breaks_outline:
            stroke(
                canvas.page, circle(middle, max(depth, span) * 1.2), None, canvas.grounds[smaller]
            )
        opening = along[::-1] * span
        points = (
            middle + along * depth + opening,
            middle - along * depth,
            middle + along * depth - opening,
        )
        stroke(canvas.page, points, look.sign_line and look.sign_line * size, look.ink)


def draw_diagonals(canvas: Canvas) -> None:
    look, size, rng = canvas.style.clues, canvas.size, canvas.rng
    if not canvas.content.diagonals or look.diagonal == "tint":
        return
    ink: Colour = look.outline_ink if rng.random() < 0.6 else canvas.style.heavy_ink
    width, steps = look.outline_width * size * rng.uniform(0.7, 2.4), int(rng.integers(3, 7))
    shares = np.linspace(0, 1, 2 * steps * canvas.content.shape[0] + 1)[:, None]
    for left, right in ((canvas.ys[0], canvas.ys[-1]), (canvas.ys[-1], canvas.ys[0])):
        points = (1 - shares) * [canvas.xs[0], left] + shares * [canvas.xs[-1], right]
        if look.diagonal == "line":
            stroke(canvas.page, points[[0, -1]], width, ink)
        for index in range(1, len(points) - 1, 2):
            if look.diagonal == "dashes":
                stroke(canvas.page, points[index : index + 2], width, ink)
            elif look.diagonal == "dots":
                stroke(canvas.page, circle(points[index], 0.02 * size + width), None, ink, 0.7)
