"""Straightening a grid through its mesh, so that every cell is the same square."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from .mesh import Mesh

CELL = 32
# Half a cell is kept around the frame, to see whether the grid ends there.
MARGIN = CELL // 2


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

    def turned(self, quarters: int) -> "FlatGrid":
        return FlatGrid(np.ascontiguousarray(np.rot90(self.pixels, quarters)))


def straighten(pixels: np.ndarray, mesh: Mesh, scale: float = 1.0) -> FlatGrid:
    """`pixels` is the picture at `scale` times the size that the mesh is measured in."""
    return FlatGrid(resample(pixels, mesh, scale, CELL, MARGIN))


def resample(pixels: np.ndarray, mesh: Mesh, scale: float, cell: int, margin: int) -> np.ndarray:
    """The grid with `cell` pixels to a cell and `margin` pixels around it."""
    down, across = (
        (np.arange(-margin, count * cell + margin) + 0.5) / cell for count in (mesh.rows, mesh.cols)
    )
    reach = Mesh(mesh.nodes * scale)
    size = np.array(pixels.shape[1::-1])
    slack = max(reach.cell_shape)
    low = np.clip(reach.outline.min(0) - slack, 0, size - 1).astype(int)
    high = np.clip(reach.outline.max(0) + slack, low + 1, size).astype(int)
    area = pixels[low[1] : high[1], low[0] : high[0]]
    nodes = reach.nodes - low.astype(np.float32)
    # Sampling a much finer picture would hit or miss a hairline by chance.
    area, shrunk = shrink(area, 1.2 * cell / reach.cell_size)
    points = Mesh(nodes * shrunk - 0.5).locate(down, across)
    return cv2.remap(area, points, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # pyright: ignore


def shrink(pixels: np.ndarray, factor: float) -> tuple[np.ndarray, float]:
    """An anti-aliased copy and its scale: `factor`, or 1 if that would not reduce it."""
    scale = 1.0
    # Exact halving is several times faster than a general area average.
    while factor <= scale / 2 and min(pixels.shape[:2]) >= 2:
        even = pixels[: pixels.shape[0] // 2 * 2, : pixels.shape[1] // 2 * 2]
        pixels = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        scale /= 2
    rest = factor / scale
    if rest > 0.9 or min(pixels.shape[:2]) * rest < 1:
        return pixels, scale
    return cv2.resize(pixels, None, fx=rest, fy=rest, interpolation=cv2.INTER_AREA), factor
