"""A straightened picture of a grid, for a person to compare with its reading."""

import cv2

from ..picture import Pixels
from .mesh import Mesh
from .straighten import resample

MARGIN = 0.25  # In cells, around the frame.
# In pixels. Both divide by 4, so that the margin is whole.
CELL, SMALL_CELL = 48, 36
LARGE_GRID = 13  # Cells a side from which the smaller size is used.
QUALITY = 82


def crop(pixels: Pixels, mesh: Mesh) -> bytes:
    """A JPEG with square cells. `pixels` is the full-size picture."""
    cell = SMALL_CELL if max(mesh.rows, mesh.cols) >= LARGE_GRID else CELL
    flat = resample(pixels, mesh, 1.0, cell, round(MARGIN * cell))
    colours = cv2.cvtColor(flat, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", colours, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
