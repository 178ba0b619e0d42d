"""A hook into each stage of reading, and a picture of each for `--debug`."""

from collections.abc import Callable

import cv2
import numpy as np

from .evidence import Evidence
from .evidence.signs import SIGNS
from .grid.mesh import Mesh
from .grid.straighten import CELL, MARGIN, FlatGrid, shrink
from .grid.survey import Survey
from .picture import Picture

LONGEST_SIDE = 1400
ZOOM = 2
RED, GREEN, BLUE, AMBER = (225, 30, 30), (0, 150, 50), (30, 80, 235), (255, 160, 0)


class Observer:
    """Ignores every stage. A subclass overrides those that it wants to see."""

    def surveyed(self, look: Survey) -> None:
        """The lattice network has looked at a part of the picture."""

    def meshed(self, meshes: list[Mesh]) -> None:
        """Every lattice has been found."""

    def weighed(self, flat: FlatGrid, evidence: Evidence) -> None:
        """A lattice's cells and edges have been read, one way up."""


class DebugPictures(Observer):
    """Hands each stage's name and PNG file to `keep`, numbered in the order they happen."""

    def __init__(self, picture: Picture, keep: Callable[[str, bytes], None]) -> None:
        self.keep, self.count = keep, 0
        pixels = picture.pixels(LONGEST_SIDE / max(picture.width, picture.height))
        self.pixels, _ = shrink(pixels, LONGEST_SIDE / max(pixels.shape))
        self.scale = self.pixels.shape[1] / picture.width
        self._save("loaded", self.pixels)

    def surveyed(self, look: Survey) -> None:
        """Nodes in red, cell centres in green, grid areas in blue."""
        heat = (np.dstack([look.node, look.centre, look.area / 2]) * 255).astype(np.uint8)
        step, (left, top) = look.step * self.scale, (look.origin + look.step / 2) * self.scale - 0.5
        placing = np.array([[step, 0, left], [0, step, top]])
        heat = cv2.warpAffine(heat, placing, self.pixels.shape[1::-1])
        self._save("survey", cv2.addWeighted(self.pixels, 0.35, heat, 0.9, 0))

    def meshed(self, meshes: list[Mesh]) -> None:
        canvas = self.pixels.copy()
        for mesh in meshes:
            nodes = ((mesh.nodes * self.scale - 0.5) * 16).astype(np.int32)
            lines = [*nodes, *np.ascontiguousarray(nodes.swapaxes(0, 1))]
            cv2.polylines(canvas, lines, False, RED, 1, cv2.LINE_AA, 4)
        self._save("mesh", canvas)

    def weighed(self, flat: FlatGrid, evidence: Evidence) -> None:
        enlarged = cv2.resize(flat.pixels, None, fx=ZOOM, fy=ZOOM, interpolation=cv2.INTER_CUBIC)
        self._save("flat", enlarged)
        self._save("walls", _walls(enlarged.copy(), evidence))
        self._save("cells", _cells(enlarged, evidence))

    def _save(self, stage: str, pixels: np.ndarray) -> None:
        self.count += 1
        file = cv2.imencode(".png", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))[1]
        self.keep(f"{self.count:02}-{stage}.png", file.tobytes())


def _point(row: float, col: float) -> tuple[int, int]:
    return round((MARGIN + col * CELL) * ZOOM), round((MARGIN + row * CELL) * ZOOM)


def _walls(canvas: np.ndarray, evidence: Evidence) -> np.ndarray:
    """Walls in red, doubtful edges in amber."""
    walls = evidence.walls
    for chances, down, across in ((walls.along_rows, 0, 1), (walls.along_cols, 1, 0)):
        for row, col in np.argwhere(chances > 0.05).tolist():
            colour = RED if chances[row, col] > 0.95 else AMBER
            ends = (_point(row + share * down, col + share * across) for share in (0.15, 0.85))
            cv2.line(canvas, next(ends), next(ends), colour, 1 + round(3 * chances[row, col]))
    return canvas


def _cells(canvas: np.ndarray, evidence: Evidence) -> np.ndarray:
    """The likeliest sign and its chance: print in green, entries in blue, doubts in red."""
    cells = evidence.cells
    for row, col in np.argwhere(cells.inked > 0.05).tolist():
        sign, entry = int(cells.signs[row, col].argmax()), cells.entry[row, col]
        chance = cells.signs[row, col, sign] * (max(entry, 1 - entry) if sign else 1)
        colour = RED if chance < 0.95 else BLUE if entry > 0.5 else GREEN
        text = f"{SIGNS[sign] or '-'} {chance:.0%}"
        cv2.putText(canvas, text, _point(row + 0.22, col + 0.05), 0, 0.4, colour, 1, cv2.LINE_AA)
    return canvas
