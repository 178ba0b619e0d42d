"""A hook into each stage of reading, and a picture of each for `--debug`."""

from collections.abc import Callable

import cv2
import numpy as np

from .evidence import Evidence
from .evidence.features import BLANK, CELL_LAYERS, OPERATOR_SLOT, OPERATORS, POSE_SLOT
from .evidence.signs import SIGNS
from .grid.mesh import Mesh
from .grid.straighten import CELL, MARGIN, shrink
from .grid.survey import Survey
from .picture import Picture

LONGEST_SIDE = 1400
ZOOM = 2
RED, GREEN, BLUE, AMBER = (225, 30, 30), (0, 150, 50), (30, 80, 235), (255, 160, 0)
# The colour of each layer of sides, and how far within the cell it is drawn.
SIDE_MARKS = {"wall": (RED, 0), "frame": (BLUE, 0), "cage": (GREEN, 0.12), "smaller": (RED, 0.2)}


class Observer:
    """Ignores every stage. A subclass overrides those that it wants to see."""

    def surveyed(self, look: Survey) -> None:
        """The lattice network has looked at a part of the picture."""

    def meshed(self, meshes: list[Mesh]) -> None:
        """Every lattice has been found."""

    def weighed(self, evidence: Evidence) -> None:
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

    def weighed(self, evidence: Evidence) -> None:
        flat = evidence.view.flat.pixels
        enlarged = cv2.resize(flat, None, fx=ZOOM, fy=ZOOM, interpolation=cv2.INTER_CUBIC)
        self._save("flat", enlarged)
        self._save("walls", _layers(enlarged.copy(), evidence))
        self._save("cells", _cells(enlarged, evidence))

    def _save(self, stage: str, pixels: np.ndarray) -> None:
        self.count += 1
        file = cv2.imencode(".png", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))[1]
        self.keep(f"{self.count:02}-{stage}.png", file.tobytes())


def _point(row: float, col: float) -> tuple[int, int]:
    return round((MARGIN + col * CELL) * ZOOM), round((MARGIN + row * CELL) * ZOOM)


def _layers(canvas: np.ndarray, evidence: Evidence) -> np.ndarray:
    """A stroke along each side, and a letter in each cell, that a layer claims. Amber if unsure."""
    layers = evidence.layers
    for name, (colour, inset) in SIDE_MARKS.items():
        ends = ((inset, 0.2), (inset, 0.8)), ((0.2, 1 - inset), (0.8, 1 - inset))
        ends += tuple(tuple((1 - y, 1 - x) for y, x in side) for side in ends)
        for side, row, col in np.argwhere(layers[name] > 0.05).tolist():
            start, end = (_point(row + y, col + x) for y, x in ends[side])
            cv2.line(
                canvas, start, end, colour if layers[name][side, row, col] > 0.95 else AMBER, 2
            )
    for place, name in enumerate(CELL_LAYERS):
        for row, col in np.argwhere(layers[name] > 0.05).tolist():
            colour = BLUE if layers[name][row, col] > 0.95 else AMBER
            at = _point(row + 0.45 + 0.3 * (place // 3), col + 0.22 + 0.2 * (place % 3))
            cv2.putText(canvas, name[0].upper(), at, 0, 0.45, colour, 1, cv2.LINE_AA)
    return canvas


def _cells(canvas: np.ndarray, evidence: Evidence) -> np.ndarray:
    """The likeliest sign and its chance: print in green, entries in blue, doubts in red."""
    cells, numbers = evidence.cells, evidence.numbers
    entries = cells.entry(int(cells.authorship.argmax()))

    def write(text: str, row: float, col: float, colour: tuple[int, int, int]) -> None:
        cv2.putText(canvas, text, _point(row, col + 0.05), 0, 0.4, colour, 1, cv2.LINE_AA)

    for row, col in np.argwhere(cells.inked > 0.05).tolist():
        sign, entry = int(cells.signs[row, col].argmax()), entries[row, col]
        chance = cells.signs[row, col, sign] * (max(entry, 1 - entry) if sign else 1)
        colour = RED if chance < 0.95 else BLUE if entry > 0.5 else GREEN
        write(f"{SIGNS[sign] or '-'} {chance:.0%}", row + 0.95, col, colour)
    for (row, col), slots in zip(numbers.cells.tolist(), numbers.slots[:, :POSE_SLOT], strict=True):
        signs = [str(value) * (value != BLANK) for value in slots.argmax(1).tolist()]
        signs[OPERATOR_SLOT] = OPERATORS[slots[OPERATOR_SLOT, : len(OPERATORS)].argmax()] or " "
        write("".join(signs), row + 0.58, col, GREEN if slots.max(1).prod() > 0.95 else RED)
    return canvas
