"""Straightening a grid through its mesh, so that every cell is the same square."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from .mesh import Mesh

CELL = 32
# Half a cell is kept around the frame, to see whether the grid ends there.
MARGIN = CELL // 2
# In pixels from its middle.
SMALLEST_BOX = CELL // 5
# In grey levels: keeps the noise of a blank grid from being amplified.
LEAST_SPREAD = 4.0


@dataclass(frozen=True, eq=False)
class FlatGrid:
    """RGB pixels, `CELL` to a cell, with `MARGIN` around the frame."""

    pixels: NDArray[np.uint8]

    @property
    def shape(self) -> tuple[int, int]:
        height, width = self.pixels.shape[:2]
        return (height - 2 * MARGIN) // CELL, (width - 2 * MARGIN) // CELL

    @property
    def cells(self) -> NDArray[np.uint8]:
        """Indexed by row, column, y, x and colour."""
        rows, cols = self.shape
        inside = self.pixels[MARGIN:-MARGIN, MARGIN:-MARGIN]
        return inside.reshape(rows, CELL, cols, CELL, 3).swapaxes(1, 2)

    @cached_property
    def levels(self) -> tuple[float, float]:
        """The mean and the spread of the brightness within the frame."""
        sample = self.pixels[MARGIN:-MARGIN:3, MARGIN:-MARGIN:3].astype(np.float32)
        brightness = sample @ np.full(3, 1 / 3, np.float32)
        return float(brightness.mean()), float(brightness.std()) + LEAST_SPREAD

    def box_share(self, is_empty: np.ndarray) -> float:
        """Where cells are separate boxes, a box's side as a share of a cell's; else about 1.

        Going out from the middle of the usual empty cell, it is where all sides change most.
        """
        usual = np.median(self.cells[is_empty if is_empty.any() else ~is_empty], 0)
        band = slice(CELL * 5 // 16, -CELL * 5 // 16)
        changes = []
        for profile in (usual[band].mean(0), usual[:, band].mean(1)):
            steps = np.abs(np.diff(profile, axis=0)).sum(1)
            changes.append((steps + steps[::-1])[CELL // 2 - 1 :])
        steepness = np.convolve(np.minimum(*changes), [1, 2, 1], "same")
        reach = SMALLEST_BOX + int(steepness[SMALLEST_BOX:].argmax())
        return min(2 * (reach + 1) / CELL, 1)

    def turned(self, quarters: int) -> "FlatGrid":
        return FlatGrid(np.ascontiguousarray(np.rot90(self.pixels, quarters)))


def straighten(pixels: np.ndarray, mesh: Mesh, scale: float = 1.0, share: float = 1.0) -> FlatGrid:
    """`pixels` is the picture at `scale` times the size that the mesh is measured in."""
    return FlatGrid(resample(pixels, mesh, scale, CELL, MARGIN, share))


def resample(
    pixels: np.ndarray, mesh: Mesh, scale: float, cell: int, margin: int, share: float = 1.0
) -> np.ndarray:
    """The grid with `cell` pixels to a cell and `margin` pixels around it.

    Of each cell's side, only this `share` in the middle is shown.
    """
    down, across = (
        (np.arange(-margin, count * cell + margin) + 0.5) / cell for count in (mesh.rows, mesh.cols)
    )
    down, across = (at + (at % 1 - 0.5) * (share - 1) for at in (down, across))
    reach = Mesh(mesh.nodes * scale)
    size = np.array(pixels.shape[1::-1])
    slack = max(reach.cell_shape)
    low = np.clip(reach.outline.min(0) - slack, 0, size - 1).astype(int)
    high = np.clip(reach.outline.max(0) + slack, low + 1, size).astype(int)
    area = pixels[low[1] : high[1], low[0] : high[0]]
    nodes = reach.nodes - low.astype(np.float32)
    # Sampling a much finer picture would hit or miss a hairline by chance.
    factor = 1.2 * cell / share / reach.cell_size
    area, shrunk = _halved(area, factor)
    if (step := shrunk / factor) > 1.1:
        # As soft as a copy that much smaller, and several times quicker to make.
        area = cv2.GaussianBlur(area, (3, 3), (step**2 - 1) ** 0.5 / 2)
    points = Mesh(nodes * shrunk - 0.5).locate(down, across)
    return cv2.remap(area, points, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # pyright: ignore


def shrink(pixels: np.ndarray, factor: float) -> tuple[np.ndarray, float]:
    """An anti-aliased copy and its scale: `factor`, or 1 if that would not reduce it."""
    pixels, scale = _halved(pixels, factor)
    rest = factor / scale
    if rest > 0.9 or min(pixels.shape[:2]) * rest < 1:
        return pixels, scale
    return cv2.resize(pixels, None, fx=rest, fy=rest, interpolation=cv2.INTER_AREA), factor


def _halved(pixels: np.ndarray, factor: float) -> tuple[np.ndarray, float]:
    """As often as `factor` allows. That is several times faster than a general area average."""
    scale = 1.0
    while factor <= scale / 2 and min(pixels.shape[:2]) >= 2:
        even = pixels[: pixels.shape[0] // 2 * 2, : pixels.shape[1] // 2 * 2]
        pixels = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        scale /= 2
    return pixels, scale
