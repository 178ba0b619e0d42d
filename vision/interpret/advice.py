"""What would make a doubtful picture readable."""

import cv2
import numpy as np

from ..grid.mesh import Mesh
from ..grid.straighten import CELL, MARGIN, FlatGrid

# Each limit lies a little before readings start to fail: see docs/measurements.md.
SMALL_CELL_PIXELS = 18
# Blur as the standard deviation of a Gaussian, in cells. A sharp picture measures about 0.035.
BLURRED = 0.068
# In pixels: enough that noise does not pass for sharp detail.
DENOISING = 0.7
# The longest side of any cell over the shortest.
STEEP = 2.0
DARK_LEVEL = 45
# The print's contrast in the worst part of the grid, against the best.
WASHED_OUT = 0.3


def advise(flat: FlatGrid, mesh: Mesh) -> list[str]:
    grey = cv2.cvtColor(flat.pixels, cv2.COLOR_RGB2GRAY).astype(np.float32)
    advice = []
    if mesh.cell_size < SMALL_CELL_PIXELS:
        advice.append(f"the cells are only {mesh.cell_size:.0f} pixels wide: move closer")
    elif _blur(grey) > BLURRED:
        advice.append("the picture is too blurred: hold still and focus on the grid")
    sides = [np.linalg.norm(np.diff(mesh.nodes, axis=axis), axis=2).ravel() for axis in (0, 1)]
    shortest, longest = np.quantile(np.concatenate(sides), [0.03, 0.97])
    if longest > STEEP * shortest:
        advice.append("the angle is steep: photograph the page from straight above")
    if np.quantile(grey, 0.99) < DARK_LEVEL:
        advice.append("the picture is too dark: add light")
    contrast = cv2.dilate(np.ptp(_by_cell(grey), axis=(1, 3)), np.ones((3, 3), np.uint8))
    if contrast.min() < WASHED_OUT * contrast.max():
        advice.append("glare or shadow hides part of the grid: light it evenly")
    return advice


def runs_off(edges: tuple[str, ...]) -> str:
    return f"the grid runs off the {' and '.join(edges)} edge{'s' * (len(edges) > 1)}"


def _blur(grey: np.ndarray) -> float:
    """From how far the ink's contrast is spread: a cell's range over its steepest slope."""
    smooth = cv2.GaussianBlur(grey, (0, 0), DENOISING)
    slopes = _by_cell(np.hypot(*np.gradient(smooth))).max((1, 3))
    ranges = np.ptp(_by_cell(smooth), axis=(1, 3))
    spreads = (ranges / (slopes + 1e-6))[ranges >= np.median(ranges)]
    # A blurred step has a spread of 2.5 deviations, and a thin line one of 1.6.
    deviation = float(np.median(spreads)) / 2
    return float(np.sqrt(max(deviation**2 - DENOISING**2, 0))) / CELL


def _by_cell(levels: np.ndarray) -> np.ndarray:
    inner = levels[MARGIN:-MARGIN, MARGIN:-MARGIN]
    return inner.reshape(len(inner) // CELL, CELL, -1, CELL)
