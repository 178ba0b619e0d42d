"""Captions and notes on a picture. It keeps its size, so each takes the place that hides least."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import cv2
import numpy as np

from ...drawing.cards import GAP, USUAL_LINE, Card, caption_card, note_card, note_em
from ...drawing.marks import Caption, Digit, Highlight, Mark, Note, Ring, SmallDigit, Wash
from ...drawing.raster.painter import Painter, project
from ...drawing.shapes import Box, Point
from ..grid.mesh import Mesh
from ..picture import Pixels
from .paint import LABEL_BACKING, fitted_labels
from .print_style import PrintStyle, quad_frame

LINE_LENGTHS = (USUAL_LINE, 22, 15, 10)  # In ems. The first spans the grid.
SMALLEST_EM = 11  # Pixels.
SMALL_PRINT = 0.78  # Of the usual size.
EMS_ACROSS_PICTURE = 42  # A grid that is small in its photo gets larger print.

LABELS_GAP = 0.65  # Cells from the frame, on a side that has labels.
STOPS = 28  # Places tried on the way across the grid.

# What it costs to hide a whole grid's area of each thing, and to give things up.
MARKED_COST, GRID_COST, NEIGHBOUR_COST = 60.0, 1.0, 4.0
LABEL_COST = 0.5  # In cells of the grid, for each label.
CUT_OFF_COST = 60.0  # For each cell's length that leaves the picture.
SMALLER_PRINT_COST = 0.005
TITLE_ONLY_COST = 0.45
UNMARKED = ("given", "entry", "muted")
SAMPLES = 16  # Along each side of a card.


def paint_cards(
    pixels: Pixels, mesh: Mesh, marks: Sequence[Mark], style: PrintStyle, neighbours: Sequence[Mesh]
) -> None:
    """They lie flat on the page. A note keeps clear of the marks and of the page's other grids."""
    size, captions = pixels.shape[1::-1], 0
    for mark in marks:
        if isinstance(mark, Caption):
            card, em = caption_card(mark, mesh.cols * style.aspect)
            width, height = card.width * em / style.aspect, card.height * em
            quad = _caption_place(mesh, width, height, captions, size)
            captions += 1
        elif isinstance(mark, Note):
            card, box = _note_place(mark, marks, mesh, style.aspect, size, neighbours)
            quad = project(mesh.perspective(), box)
        else:
            continue
        frame = quad_frame(quad) @ np.diag([1 / card.width, 1 / card.height, 1])
        scale = float(np.linalg.norm(quad[1] - quad[0])) / card.width
        Painter(pixels, frame, scale, style.themes[style.is_dark]).paint(card.shapes)


def _caption_place(
    mesh: Mesh, width: float, height: float, earlier: int, size: tuple[int, ...]
) -> np.ndarray:
    """The corners of the first place that lies in the picture, or of the last resort."""
    sides = ((mesh.cols - width) / 2, (mesh.cols + width) / 2)
    gap = GAP + earlier * (height + GAP)
    # The pill is straight, so it must stand clear of a frame that curls toward it.
    below = mesh.rows + gap + max(_bulges(mesh, mesh.rows, sides))
    above = -gap - height + min(_bulges(mesh, 0, sides))
    inside = (mesh.rows - gap - height, gap, mesh.rows / 2 + gap - height)
    tops = below, above, *inside
    quads = [Mesh(mesh.locate((top, top + height), sides)).corners for top in tops]
    return next((quad for quad in quads if ((quad >= 0) & (quad <= size)).all()), quads[-1])


def _bulges(mesh: Mesh, line: int, sides: tuple[float, float]) -> list[float]:
    """How many cells below its chord a lattice line runs, at points between these columns."""
    points = mesh.locate(line, np.linspace(*sides, 2 * mesh.cols + 1))[0]
    x, y = (points - points[0]).T
    return ((x[-1] * y - y[-1] * x) / np.hypot(x[-1], y[-1]) / mesh.cell_shape[0]).tolist()


def _note_place(
    note: Note,
    marks: Sequence[Mark],
    mesh: Mesh,
    aspect: float,
    size: tuple[int, ...],
    neighbours: Sequence[Mesh],
) -> tuple[Card, Box]:
    """The card and its box in `mesh.perspective()`, in a picture of this width and height."""
    page, costs, cell_size = mesh.perspective(), _costs(mesh, marks), mesh.cell_size
    # The card is flat, so it must stand clear of a frame that curls toward it.
    frame, *others = (_bounds(each, page) for each in (mesh, *neighbours))
    shares = np.linspace(0, 1, SAMPLES)
    labels = [label.at for label in fitted_labels(marks, mesh, size)]

    def cost(box: Box) -> float:
        left, top, right, bottom = box
        x, y = left + shares * (right - left), top + shares * (bottom - top)
        rows = ((y - frame[1]) / (frame[3] - frame[1]) * mesh.rows + 1).clip(0, mesh.rows + 1)
        cols = ((x - frame[0]) / (frame[2] - frame[0]) * mesh.cols + 1).clip(0, mesh.cols + 1)
        hidden = costs[np.ix_(rows.astype(int), cols.astype(int))].mean()
        for x0, y0, x1, y1 in others:
            across, down = (x0 - LABELS_GAP < x) & (x < x1), (y0 - LABELS_GAP < y) & (y < y1)
            hidden += NEIGHBOUR_COST * across.mean() * down.mean()
        corners = project(page, box)
        cut_off = np.abs(corners - corners.clip(0, size)).max() / cell_size
        share = (right - left) * (bottom - top) / (mesh.rows * mesh.cols)
        covered = sum(_touches(box, at) for at in labels) / (mesh.rows * mesh.cols)
        return float(hidden * share + LABEL_COST * covered + CUT_OFF_COST * cut_off)

    best, least = None, np.inf
    for price, card, em in _cards(mesh, note, min(size) / cell_size / EMS_ACROSS_PICTURE):
        for box in _boxes(frame, card.width * em, card.height * em * aspect):
            if price >= least:
                break
            if (total := price + cost(box)) < least:
                best, least = (card, box), total
    assert best
    return best


def _touches(box: Box, label: Point) -> bool:
    (left, top, right, bottom), (x, y), reach = box, label, LABEL_BACKING / 2
    return left - reach < x < right + reach and top - reach < y < bottom + reach


def _bounds(mesh: Mesh, page: np.ndarray) -> Box:
    points = cv2.perspectiveTransform(mesh.outline[None], np.linalg.inv(page))[0]
    (left, top), (right, bottom) = points.min(0).tolist(), points.max(0).tolist()
    return left, top, right, bottom


def _costs(mesh: Mesh, marks: Sequence[Mark]) -> np.ndarray:
    """Of hiding each cell, with a border of nothing around the grid."""
    costs = np.full((mesh.rows, mesh.cols), GRID_COST)
    for mark in marks:
        if isinstance(mark, Wash | Highlight):
            for cell in mark.cells if isinstance(mark, Wash) else mark.clue.cells:
                costs[cell] = MARKED_COST
        elif isinstance(mark, Digit | SmallDigit | Ring) and mark.tone not in UNMARKED:
            costs[mark.cell] = MARKED_COST
    return np.pad(costs, 1)


def _cards(mesh: Mesh, note: Note, picture_em: float) -> Iterator[tuple[float, Card, float]]:
    """The ways to set the note, with what each gives up and its em in cells; the best first."""
    usual = note_em(mesh.rows, mesh.cols)
    wanted = max(usual, min(picture_em, 2 * usual)), usual, SMALL_PRINT * usual
    ems = [max(em, SMALLEST_EM / mesh.cell_shape[1]) for em in wanted]
    for rank, em in enumerate(dict.fromkeys(ems)):
        for length in (max(mesh.cols / em, LINE_LENGTHS[1]), *LINE_LENGTHS):
            yield rank * SMALLER_PRINT_COST, note_card(note, length), em
    title = note_card(replace(note, paragraphs=()), LINE_LENGTHS[0])
    yield TITLE_ONLY_COST, title, min(ems[1], mesh.cols / title.width)


def _boxes(frame: Box, width: float, height: float) -> Iterator[Box]:
    """Below the grid, above it and beside it, then ever further over it."""

    def starts(low: float, high: float, length: float) -> tuple[list[float], ...]:
        outside = [high + GAP, high + LABELS_GAP, low - LABELS_GAP - length]
        aligned = [(low + high - length) / 2, low, high - length]
        over = np.linspace(high, low - length, STOPS).tolist()
        return outside, aligned, [*over, high - GAP, low - length + GAP]

    beside, across, any_left = starts(frame[0], frame[2], width)
    beyond, down, any_top = starts(frame[1], frame[3], height)
    for tops, lefts in ((beyond, across), (down, beside), (any_top, across), (down, any_left)):
        for top, left in product(tops, lefts):
            yield left, top, left + width, top + height
