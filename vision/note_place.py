"""Where a note goes. The picture keeps its size, so the note takes the place that hides least."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import cv2
import numpy as np

from ..engine.marks import Digit, Mark, Note, Ring, SmallDigit, Wash
from .mesh import Mesh
from .note_card import Card
from .overlay_ink import project
from .overlay_shapes import Box

LINE_LENGTHS = (30, 22, 15)  # In ems. The first spans the grid.
SMALLEST_EM = 11  # Pixels.

GAP = 0.2  # Cells, from the frame.
LABELS_GAP = 0.65  # Above and on the left, where the labels are.
STEP = 0.5  # Cells between the places tried.

# What it costs to hide a whole grid's area of each thing, and to give things up.
MARKED_COST, GRID_COST, NEIGHBOUR_COST = 60.0, 1.0, 0.5
SMALL_PRINT, SMALL_PRINT_COST = 0.78, 0.05
TITLE_ONLY_COST = 0.45
SAMPLES = 12  # Along each side of a card.


def note_height(note: Note, mesh: Mesh) -> float:
    """In cells, where there is room to set it in the best way."""
    _, card, em = next(_cards(mesh, note))
    return card.height * em


def best_place(
    note: Note,
    marks: Sequence[Mark],
    mesh: Mesh,
    aspect: float,
    size: tuple[int, ...],
    neighbours: Sequence[Mesh],
) -> tuple[Card, Box]:
    """The card and its box in grid coordinates, in a picture of this width and height."""
    page, costs, cell_size = mesh.perspective(), _costs(mesh, marks), mesh.cell_size
    to_grid = np.linalg.inv(page)
    others = [cv2.perspectiveTransform(other.corners[None], to_grid)[0] for other in neighbours]
    shares = np.linspace(0, 1, SAMPLES)

    def cost(box: Box) -> float:
        left, top, right, bottom = box
        x, y = left + shares * (right - left), top + shares * (bottom - top)
        rows, cols = (y + 1).clip(0, mesh.rows + 1), (x + 1).clip(0, mesh.cols + 1)
        hidden = costs[np.ix_(rows.astype(int), cols.astype(int))].mean()
        for other in others:
            (x0, y0), (x1, y1) = other.min(0), other.max(0)
            hidden += NEIGHBOUR_COST * ((x0 < x) & (x < x1)).mean() * ((y0 < y) & (y < y1)).mean()
        corners = project(page, box)
        cut_off = np.abs(corners - corners.clip(0, size)).max() / cell_size
        share = (right - left) * (bottom - top) / (mesh.rows * mesh.cols)
        return float(hidden * share + MARKED_COST * cut_off)

    places = []
    for price, card, em in _cards(mesh, note):
        for box in _boxes(mesh, card.width * em, card.height * em * aspect):
            places.append((price + cost(box), card, box))
            if places[-1][0] == 0:
                return card, box
    return min(places, key=lambda place: place[0])[1:]


def _costs(mesh: Mesh, marks: Sequence[Mark]) -> np.ndarray:
    """Of hiding each cell, with a border of nothing around the grid."""
    costs = np.full((mesh.rows, mesh.cols), GRID_COST)
    for mark in marks:
        if isinstance(mark, Wash):
            for cell in mark.cells:
                costs[cell] = MARKED_COST
        elif isinstance(mark, Digit | SmallDigit | Ring) and mark.tone != "muted":
            costs[mark.cell] = MARKED_COST
    return np.pad(costs, 1)


def _cards(mesh: Mesh, note: Note) -> Iterator[tuple[float, Card, float]]:
    """The ways to set the note, with what each gives up and its em in cells; the best first."""
    usual = max(mesh.cols, 0.7 * mesh.rows) / LINE_LENGTHS[0]
    em, small = (max(usual * s, SMALLEST_EM / mesh.cell_shape[1]) for s in (1, SMALL_PRINT))
    for price, size in ((0.0, em), (SMALL_PRINT_COST, small)):
        for length in (mesh.cols / size, *LINE_LENGTHS):
            yield price, Card.of(note, max(length, LINE_LENGTHS[-1])), size
    title = Card.of(replace(note, paragraphs=()), LINE_LENGTHS[0])
    yield TITLE_ONLY_COST, title, min(em, mesh.cols / title.width)


def _boxes(mesh: Mesh, width: float, height: float) -> Iterator[Box]:
    """Below the grid, above it and beside it, then ever further over it."""

    def starts(side: int, length: float) -> tuple[list[float], list[float]]:
        outside = [side + GAP, -LABELS_GAP - length]
        inside = np.arange(side, -length, -max(STEP, side / 16)).tolist()
        return outside, [(side - length) / 2, 0, side - length, *inside]

    (beside, across), (beyond, down) = starts(mesh.cols, width), starts(mesh.rows, height)
    for top, left in (
        *product(beyond, across[:3]),
        *product(down[:3], beside),
        *product(down, across[:3]),
        *product(down[:3], across),
    ):
        yield left, top, left + width, top + height
