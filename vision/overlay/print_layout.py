"""Measure where a printed cell has room for our marks, and what is in that room already."""

from dataclasses import dataclass

import cv2
import numpy as np

from ...drawing.grid import BOX_SIDE, TARGET_CORNER, TARGET_HEIGHT
from ...drawing.shapes import Box, Disc, Path, Point, Shape
from ...engine import Cell, Puzzle
from ..grid.mesh import Floats, Mesh
from ..grid.straighten import CELL, MARGIN, straighten
from ..picture import Picture

LUMA = np.array([0.299, 0.587, 0.114], np.float32)

# Lengths are in cells.
WALL_ROOM = 0.08  # From a cell's side.
OUTLINE_ROOM = 0.17  # The same, where a cage's outline runs inside the cell.
LINE_BLUR = 0.09  # A line may darken this much more of the room.
WIDEST_STROKE = 0.28
BOX_LINE = 0.05  # From the outside of a separate box to its inside.
OUR_BOX = (1 - BOX_SIDE) / 2 + 0.015
OUR_TARGETS = TARGET_CORNER + TARGET_HEIGHT + 0.01
LOWEST_TARGETS = 0.48  # Ink further down is the player's.
TARGET_SPAN = (0.2, 0.6)  # Clear of a cage's outline, and over our digit.

FAINTEST_INK = 14  # Grey levels. Less is grain, or the other side of the page.
FAINT_SHARE = 0.18  # Of the print's contrast, likewise.


@dataclass(frozen=True, eq=False)
class PrintLayout:
    puzzle: Puzzle
    box: float
    """From a cell's side to the inside of its separate box, or 0."""
    targets: float
    """From a cell's top to the foot of a cage's target, or 0."""
    papers: Floats
    """The RGB of each cell's ground."""
    inked: np.ndarray
    """Which cells have anything printed or written in their room."""
    has_light_ink: bool

    def room(self, cell: Cell) -> Box:
        """What may be covered of a cell: none of its lines, and no target."""
        left, top, right, bottom = _room(self.puzzle, self.box, self.targets, cell)
        return cell[1] + left, cell[0] + top, cell[1] + right, cell[0] + bottom

    @property
    def scale(self) -> float:
        """The size of the room, against that of a clean grid."""
        if self.box:
            return (0.5 - self.box) / (0.5 - OUR_BOX)
        return (1 - self.targets) / (1 - OUR_TARGETS) if self.targets else 1.0

    def fitted(self, shape: Shape) -> Shape:
        """A shape that was laid out for a clean grid, moved and sized to this print."""
        if not self.box and not self.targets:
            return shape
        if isinstance(shape, Path):
            return shape._replace(lines=tuple(tuple(map(self._moved, at)) for at in shape.lines))
        at, scale = self._moved(shape.at), self.scale
        if isinstance(shape, Disc):
            return shape._replace(at=at, radius=shape.radius * scale)
        return shape._replace(at=at, height=shape.height * scale, room=shape.room * scale)

    def _moved(self, point: Point) -> Point:
        x, y = point
        if self.box:
            ours, theirs = ((0, edge, 1 - edge, 1) for edge in (OUR_BOX, self.box))
            x = x // 1 + float(np.interp(x % 1, ours, theirs))
        else:
            ours, theirs = (0, OUR_TARGETS, 1), (0, self.targets, 1)
        return x, y // 1 + float(np.interp(y % 1, ours, theirs))


def measure_layout(picture: Picture, mesh: Mesh, puzzle: Puzzle) -> PrintLayout:
    pixels = picture.pixels(CELL / mesh.cell_size)
    grid = straighten(pixels, mesh, pixels.shape[1] / picture.width)
    flat = grid.pixels[MARGIN:-MARGIN, MARGIN:-MARGIN]
    grey, kernel = cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY), np.ones((_at(WIDEST_STROKE),) * 2)
    # Strokes, dark or light, stand out from their surroundings. The edge of a shadow does not.
    ink = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, kernel)
    ink -= cv2.morphologyEx(grey, cv2.MORPH_OPEN, kernel)
    shades, strokes = _by_cell(grey, mesh), _by_cell(ink, mesh)
    white = white_cells(puzzle)

    is_empty = np.maximum(puzzle.givens, puzzle.entries or 0) == 0
    box = (1 - grid.box_share(is_empty)) / 2 + BOX_LINE if puzzle.definition.has_gaps else 0.0
    inside = slice(_at(max(box, WALL_ROOM) + 0.04), -_at(max(box, WALL_ROOM) + 0.04), 2)
    spots = grid.cells[:, :, inside, inside].reshape(mesh.rows, mesh.cols, -1, 3)
    papers = np.sort(spots, axis=2)[:, :, spots.shape[2] // 2].astype(np.float32)
    contrasts = shades - (papers @ LUMA)[..., None, None]
    has_light_ink = bool((contrasts[white] ** 3).sum() > 0)
    targets = _target_foot(np.abs(contrasts), puzzle) if puzzle.cages else 0.0

    peaks = np.zeros(white.shape)
    for cell in np.ndindex(mesh.rows, mesh.cols):
        left, top, right, bottom = _room(puzzle, box, targets, cell, LINE_BLUR)
        peaks[cell] = strokes[cell][_at(top) : _at(bottom), _at(left) : _at(right)].max()
    printed = np.sort(peaks[np.array(puzzle.givens) > 0])
    faintest = max(FAINTEST_INK, FAINT_SHARE * printed[len(printed) // 2] if len(printed) else 0)
    return PrintLayout(puzzle, box, targets, papers, peaks > faintest, has_light_ink)


def white_cells(puzzle: Puzzle) -> np.ndarray:
    white = np.ones((puzzle.rows, puzzle.cols), bool)
    for cell in puzzle.black:
        white[cell] = False
    return white


def _room(puzzle: Puzzle, box: float, targets: float, cell: Cell, inset: float = 0) -> Box:
    is_outlined = puzzle.cages and puzzle.definition.blocks != "cages"
    edge = box + 0.02 if box else OUTLINE_ROOM if is_outlined else WALL_ROOM
    top = targets if any(cage.cells[0] == cell for cage in puzzle.cages) else edge
    return edge + inset, top + inset, 1 - edge - inset, 1 - edge - inset


def _target_foot(contrasts: np.ndarray, puzzle: Puzzle) -> float:
    """Most targets end above it. A player's notes spoil a few, and a short one shows nothing."""
    heads = [cage.cells[0] for cage in puzzle.cages]
    span, feet = slice(*map(_at, TARGET_SPAN)), []
    for row, col in heads:
        if not puzzle.givens[row][col] and not (puzzle.entries and puzzle.entries[row][col]):
            profile = contrasts[row, col, _at(0.12) : _at(0.6), span].max(axis=1)
            is_ink = profile > max(FAINTEST_INK, 0.4 * profile.max())
            # The first gap under the topmost ink.
            ends = np.flatnonzero(is_ink[:-1] & ~is_ink[1:]) + 1 + _at(0.12)
            feet += ends[ends > _at(0.2)][:1].tolist()
    foot = sorted(feet)[3 * len(feet) // 4] / CELL + 0.02 if feet else 0
    return min(max(foot, OUR_TARGETS), LOWEST_TARGETS)


def _by_cell(flat: np.ndarray, mesh: Mesh) -> np.ndarray:
    return flat.reshape(mesh.rows, CELL, mesh.cols, CELL).swapaxes(1, 2)


def _at(length: float) -> int:
    return round(length * CELL)
