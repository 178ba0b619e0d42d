"""Press a stencil onto the picture, in the page's perspective, as ink would lie on it."""

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from ...drawing.theme import Colour
from ...engine import Cell
from ..grid.mesh import Floats, Mesh
from ..picture import Pixels
from .shapes import Box, Stencil

# True ink darkens in step with the paper, and would be as black as the print in a dim photo.
# This power keeps the shadows and the grain, and the colour too.
SHADING = 0.6
BLUR_REACH = 2.5  # Sigmas; the rest is under one grey level of most inks.
SMOOTH_CELL = 80  # Pixels. Smaller cells are drawn oversampled, up to about this size.
MAX_OVERSAMPLING = 4


@dataclass(frozen=True)
class Ink:
    colour: Colour
    softness: float = 0.0  # The blur's sigma, in pixels.
    shaded: bool = False  # Whether it darkens with the paper under it.


def oversampling(cell_size: float) -> int:
    return min(MAX_OVERSAMPLING, math.ceil(SMOOTH_CELL / cell_size))


def quad_frame(quad: np.ndarray) -> np.ndarray:
    """The homography from the unit square to these corners, clockwise from the top left."""
    return cv2.getPerspectiveTransform(_corners((0, 0, 1, 1)), quad.astype(np.float32))


def cell_quad(mesh: Mesh, cell: Cell) -> Floats:
    return mesh.part(*cell, 1, 1).corners


def cell_frame(mesh: Mesh, cell: Cell) -> np.ndarray:
    return quad_frame(cell_quad(mesh, cell))


def project(frame: np.ndarray, box: Box) -> np.ndarray:
    """The picture's points at the corners of a box."""
    return cv2.perspectiveTransform(_corners(box)[None], frame)[0]


def window(points: np.ndarray, pixels: Pixels, margin: int) -> tuple[slice, slice]:
    """The rows and columns of the picture around these points; empty if they lie off it."""
    xs, ys = points.T.tolist()

    def span(values: list[float], size: int) -> slice:
        start, stop = math.floor(min(values)) - margin, math.ceil(max(values)) + margin
        return slice(min(max(start, 0), size), min(max(stop, 0), size))

    return span(ys, pixels.shape[0]), span(xs, pixels.shape[1])


def stamp(
    pixels: Pixels,
    frame: np.ndarray,
    stencil: Stencil,
    ink: Ink,
    oversample: int,
    clip: Floats | None = None,
) -> None:
    """Draw in place through `frame`, and only inside the quadrilateral `clip` if given."""
    blur = math.ceil(BLUR_REACH * ink.softness)
    rows, cols = window(project(frame, stencil.box), pixels, margin=blur + 1)
    patch = pixels[rows, cols]
    if patch.size == 0:
        return
    alpha = _coverage(frame, stencil, rows, cols, oversample)
    if blur:
        alpha = cv2.GaussianBlur(alpha, (2 * blur + 1, 2 * blur + 1), ink.softness)
    if clip is not None:
        alpha *= _inside(clip, rows, cols)
    grey = cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY)
    colour = cv2.LUT(cv2.merge([grey] * 3), _shades(ink.colour, ink.shaded))
    patch[:] = cv2.blendLinear(colour, patch, alpha, 1 - alpha)


def _corners(box: Box) -> Floats:
    left, top, right, bottom = box
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def _coverage(
    frame: np.ndarray, stencil: Stencil, rows: slice, cols: slice, oversample: int
) -> np.ndarray:
    """The stencil as it falls on this window. OpenCV counts from pixel centres, hence the ½."""
    left, top, right, bottom = stencil.box
    step_y, step_x = np.divide((bottom - top, right - left), stencil.coverage.shape)
    from_stencil = [[step_x, 0, left + step_x / 2], [0, step_y, top + step_y / 2], [0, 0, 1]]
    to_window = [
        [oversample, 0, -cols.start * oversample - 0.5],
        [0, oversample, -rows.start * oversample - 0.5],
        [0, 0, 1],
    ]
    width, height = cols.stop - cols.start, rows.stop - rows.start
    fine = cv2.warpPerspective(
        stencil.coverage,
        np.array(to_window) @ frame @ np.array(from_stencil),
        (width * oversample, height * oversample),
    )
    return cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA)


def _inside(quad: Floats, rows: slice, cols: slice) -> np.ndarray:
    """Which pixels the quadrilateral owns. Neighbours share none and miss none: no seams."""
    y, x = (at + 0.5 for at in np.ogrid[rows, cols])
    a, b, c, d = quad.astype(float)

    def right_of(start: np.ndarray, end: np.ndarray) -> np.ndarray:
        return (end[0] - start[0]) * (y - start[1]) >= (end[1] - start[1]) * (x - start[0])

    # Each test is the very one that the neighbour across that side makes, negated.
    return (right_of(a, b) != right_of(d, c)) & (right_of(a, d) != right_of(b, c))


@lru_cache(maxsize=32)
def _shades(colour: Colour, shaded: bool) -> Pixels:
    """The ink's colour on paper of each grey level."""
    light = np.linspace(0, 1, 256) ** (SHADING if shaded else 0)
    return np.outer(light, colour).round().astype(np.uint8)[:, None, :]
