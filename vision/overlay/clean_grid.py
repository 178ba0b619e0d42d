"""A puzzle drawn afresh, for marks that have no photo to go on."""

from collections.abc import Sequence

import numpy as np

from ...drawing import theme as look
from ...drawing.marks import Caption, Mark, Note, Point
from ...drawing.option_places import OptionPlaces
from ...drawing.scene import digit_marks, walls
from ...engine import Puzzle
from ..grid.mesh import Mesh
from ..picture import Pixels
from .note_place import GAP, note_size
from .paint import CAPTION_GAP, CAPTION_GRID_SHARE, CAPTION_HEIGHT, paint, paint_notes
from .style import Style

# In pixels: the least room for an option, the largest cell, and the side to aim for between.
OPTION_SIZE, LARGEST_CELL, USUAL_SIDE = 28, 140, 860
FAR_MARGIN = 0.3  # In cells, below and on the right.


def draw_clean(puzzle: Puzzle, marks: Sequence[Mark]) -> Pixels:
    """The puzzle with its entries and these marks, and room below for a caption or a note."""
    rows, cols = puzzle.rows, puzzle.cols
    cell = min(
        max(USUAL_SIDE // max(rows, cols), OPTION_SIZE * OptionPlaces(puzzle).across), LARGEST_CELL
    )
    margin = round(look.MARGIN * cell)
    mesh = Mesh(
        np.dstack(np.meshgrid(range(cols + 1), range(rows + 1))).astype(np.float32) * cell + margin
    )
    rooms = [_room_for(mark, mesh) for mark in marks if isinstance(mark, Caption | Note)]
    width, height = max([cols, *(room[0] for room in rooms)]), rows + sum(room[1] for room in rooms)
    size = [margin + round((side + FAR_MARGIN) * cell) for side in (height, width)]
    pixels = np.full((*size, 3), 255, np.uint8)

    def line(start: Point, end: Point, pen: float, colour: look.Colour) -> None:
        width = max(1, round(pen * cell))
        left, top, right, bottom = (int(at * cell) + margin - width // 2 for at in (*start, *end))
        pixels[top : bottom + width, left : right + width] = colour

    lines = [((0, row), (cols, row)) for row in range(rows + 1)]
    lines += [((col, 0), (col, rows)) for col in range(cols + 1)]
    for ends in lines:
        line(*ends, look.THIN_LINE, look.THIN_COLOUR)
    for ends in (*walls(puzzle), lines[0], lines[rows], lines[rows + 1], lines[-1]):
        line(*ends, look.HEAVY_LINE, look.COLOURS["given"][0])
    style = Style(
        height=look.USUAL_HEIGHT,
        centre=(0.5, 0.5),
        aspect=1.0,
        softness=0.0,
        papers=np.full((rows, cols, 3), 255, np.float32),
        dark_cells=np.zeros((rows, cols), bool),
        colours=look.COLOURS,
    )
    paint(pixels, mesh, [*digit_marks(puzzle, puzzle.entries), *marks], style)
    paint_notes(pixels, mesh, marks, style)
    return pixels


def _room_for(mark: Caption | Note, mesh: Mesh) -> tuple[float, float]:
    if isinstance(mark, Caption):
        return 0, CAPTION_GAP + max(CAPTION_HEIGHT, CAPTION_GRID_SHARE * mesh.cols)
    width, height = note_size(mark, mesh)
    return width, GAP + height
