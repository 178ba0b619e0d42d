"""Any kind of puzzle as a picture with its reading, which no reader has had to find."""

from functools import cache

import cv2
import numpy as np

from puzzlelens import Reading, generate, solve
from puzzlelens.drawing.raster import raster
from puzzlelens.drawing.scene import scene
from puzzlelens.engine import kind_named
from puzzlelens.vision.grid.mesh import Mesh

CELL, MARGIN = 60, 90


@cache
def small(kind):
    side = next(side for side in kind_named(kind).sides if side >= 5)
    return generate(kind, side, side, seed=1)


def placed(puzzle, printed=None):
    """`printed` is a scene to show in place of the puzzle's own."""
    room = MARGIN / CELL
    view = -room, -room, puzzle.cols + room, puzzle.rows + room
    pixels = raster((printed or scene(puzzle))._replace(view=view), CELL)
    places = np.dstack(np.indices((puzzle.rows + 1, puzzle.cols + 1), np.float32)[::-1])
    return pixels, Reading(puzzle, solve(puzzle), mesh=Mesh(places * CELL + MARGIN))


def by_cell(changed, puzzle):
    """Indexed by row, column, y and x."""
    inside = changed[MARGIN:-MARGIN, MARGIN:-MARGIN]
    return inside.reshape(puzzle.rows, CELL, puzzle.cols, CELL).swapaxes(1, 2)


def in_shadow(pixels):
    """Yellow light that fades to the right, and the soft shadow of a hand."""
    light = np.tile(np.linspace(0.9, 0.6, pixels.shape[1], dtype=np.float32), (len(pixels), 1))
    hand = cv2.circle(np.ones_like(light), (MARGIN, MARGIN), 3 * CELL, 0.6, -1)
    light *= cv2.GaussianBlur(hand, (0, 0), CELL / 4)
    return (pixels * light[..., None] * (1, 0.95, 0.8)).astype(np.uint8)
