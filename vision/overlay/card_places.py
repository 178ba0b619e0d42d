"""Captions and notes on a photo. It keeps its size, so they take what room there is.

None ever covers a cell: it is set smaller, then shortened, and at last left out.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import cv2
import numpy as np

from ...drawing.cards import GAP, USUAL_LINE, Card, caption_card, note_card, note_em
from ...drawing.marks import Caption, Mark, Words
from ...drawing.raster.painter import Canvas, Painter, project
from ...drawing.shapes import Box, square
from ..grid.mesh import Floats, Mesh
from .paint import LABEL_BACKING, fitted_labels
from .print_style import PrintStyle, quad_frame

LINE_LENGTHS = (USUAL_LINE, 22, 15, 10)  # In ems.
SMALLEST_EM = 10  # Pixels.
SMALLER_PRINT = (1, 0.78, 0.6)  # Of the usual size.
EMS_ACROSS_PICTURE = 42  # A grid that is small in its photo gets larger print.
GAPS = (GAP, 0.65, 0.07)  # Cells from the frame: the usual, past the labels, and the least.


def paint_cards(
    pixels: Canvas, mesh: Mesh, marks: Sequence[Mark], style: PrintStyle, taken: list[Floats]
) -> bool:
    """Whether all the words had room. They lie flat on the page.

    `taken` holds the convex outlines to keep clear of, every grid's among them, and gains theirs.
    """
    size, page, is_whole = pixels.shape[1::-1], mesh.perspective(), True
    for label in fitted_labels(marks, mesh, size):
        taken.append(project(page, square(label.at, LABEL_BACKING)))
    # A card is flat, so it must stand clear of a frame that curls toward it.
    points = cv2.perspectiveTransform(mesh.outline[None], np.linalg.inv(page))[0]
    (left, top), (right, bottom) = points.min(0).tolist(), points.max(0).tolist()

    def places(words: Words) -> Iterator[tuple[Card, Box, Floats]]:
        for card, em in _cards(words, mesh, min(size)):
            for box in _boxes((left, top, right, bottom), card, em, style.aspect):
                if _is_free(quad := project(page, box), size, taken):
                    yield card, box, quad

    for words in (mark for mark in marks if isinstance(mark, Words)):
        place = next(places(words), None)
        is_whole &= place is not None
        if place := place or next(places(words.shortened()), None):
            card, box, quad = place
            taken.append(quad)
            left, top, right, bottom = _widened((left, top, right, bottom), box)
            quad = quad[[1, 0, 3, 2]] if mesh.is_mirrored else quad
            frame = quad_frame(quad) @ np.diag([1 / card.width, 1 / card.height, 1])
            scale = float(np.linalg.norm(quad[1] - quad[0])) / card.width
            Painter(pixels, frame, scale, style.themes[style.is_dark]).paint(card.shapes)
    return is_whole


def _cards(words: Words, mesh: Mesh, shorter_side: int) -> Iterator[tuple[Card, float]]:
    """The ways to set the words, each with its em in cells; the best first."""
    least = SMALLEST_EM / mesh.cell_shape[1]
    if isinstance(words, Caption):
        card, usual = caption_card(words, mesh.cols)
        yield from ((card, max(usual * share, least)) for share in SMALLER_PRINT)
        return
    usual = note_em(mesh.rows, mesh.cols)
    larger = min(shorter_side / mesh.cell_size / EMS_ACROSS_PICTURE, 2 * usual)
    wanted = max(larger, usual), *(usual * share for share in SMALLER_PRINT)
    for em in dict.fromkeys(max(em, least) for em in wanted):
        for length in (max(mesh.cols / em, LINE_LENGTHS[1]), *LINE_LENGTHS):
            yield note_card(words, length), em


def _boxes(frame: Box, card: Card, em: float, aspect: float) -> Iterator[Box]:
    """Below the grid, above it, and beside it."""

    def starts(low: float, high: float, length: float) -> tuple[list[float], list[float]]:
        outside = [*(high + gap for gap in GAPS), *(low - gap - length for gap in GAPS)]
        return outside, [(low + high - length) / 2, low, high - length]

    width, height = card.width * em, card.height * em * aspect
    beside, across = starts(frame[0], frame[2], width)
    beyond, down = starts(frame[1], frame[3], height)
    for top, left in (*product(beyond, across), *product(down, beside)):
        yield left, top, left + width, top + height


def _widened(frame: Box, card: Box) -> Box:
    """So that the next card is stacked on one that lies above or below."""
    return frame[0], min(frame[1], card[1]), frame[2], max(frame[3], card[3])


def _is_free(quad: Floats, size: Sequence[int], taken: Sequence[Floats]) -> bool:
    corners = quad.astype(np.float32)
    return bool(((quad >= 0) & (quad <= size)).all()) and not any(
        cv2.intersectConvexConvex(corners, other.astype(np.float32))[0] > 0 for other in taken
    )
