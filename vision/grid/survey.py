"""One look at part of a picture: where its lattice nodes and cell centres seem to be."""

from dataclasses import dataclass

import cv2
import numpy as np

from .. import networks
from ..picture import Picture
from .mesh import Floats
from .straighten import shrink

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in the full-size picture."""

STRIDE = 4
# Blank border, so that a frame on the picture's very edge still gets its nodes.
BORDER = 8
SIZE_MULTIPLE = 16
# The network gives cell sizes as powers of two of this many pixels.
UNIT_CELL = 24
FAINTEST_PEAK = 0.15
# Beside a peak this many times as strong, one is a ripple: pencil marks make those.
OVERSHADOWED = 2.2


@dataclass(frozen=True, eq=False)
class Survey:
    """Maps of probability, and one of cell size in full-size pixels.

    A map's corner is at `origin` in the picture, and its pixels are `step` apart.
    """

    node: Floats
    centre: Floats
    area: Floats
    cell_size: Floats
    origin: Floats
    step: float
    box: Box

    @property
    def scale(self) -> float:
        """Pixels that the network saw, for each one of the full-size picture."""
        return STRIDE / self.step

    def at(self, heat: Floats, points: Floats) -> Floats:
        """A map's values at these points of the picture."""
        places = ((points - self.origin) / self.step - 0.5).astype(np.float32).reshape(-1, 1, 2)
        return np.float32(cv2.remap(heat, places, None, cv2.INTER_LINEAR)).reshape(
            points.shape[:-1]
        )  # pyright: ignore

    def sees(self, points: Floats) -> np.ndarray:
        return np.asarray(((points >= self.box[:2]) & (points <= self.box[2:])).all(-1))

    def peaks(self, heat: Floats) -> Floats:
        """A map's local maxima as points of the picture, finer than the map's pixels."""
        tops = (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > FAINTEST_PEAK)
        tops &= heat * OVERSHADOWED > cv2.dilate(heat, np.ones((11, 11), np.uint8))
        ys, xs = np.nonzero(tops[1:-1, 1:-1])
        ys, xs = ys + 1, xs + 1
        points = []
        for place, dy, dx in ((xs, 0, 1), (ys, 1, 0)):
            # A peak is a Gaussian, so its logarithm is a parabola.
            before, top, after = (np.log(heat[ys + k * dy, xs + k * dx] + 1e-3) for k in (-1, 0, 1))
            points.append(place + 0.5 + 0.5 * (after - before) / (2 * top - before - after + 1e-6))
        return (np.stack(points, axis=1) * self.step + self.origin).astype(np.float32)


def survey(picture: Picture, box: Box, scale: float) -> Survey:
    pixels = picture.pixels(scale)
    have = pixels.shape[1] / picture.width
    left, top = int(box[0] * have), int(box[1] * have)
    right, bottom = max(round(box[2] * have), left + 1), max(round(box[3] * have), top + 1)
    grey = cv2.cvtColor(pixels[top:bottom, left:right], cv2.COLOR_RGB2GRAY)
    grey, change = shrink(grey, scale / have)
    if scale / have > 1.1:
        change = scale / have
        grey = cv2.resize(grey, None, fx=change, fy=change, interpolation=cv2.INTER_CUBIC)
    return survey_contrast(local_contrast(grey), (left / have, top / have), have * change, box)


def survey_contrast(
    contrast: Floats, corner: tuple[float, float], scale: float, box: Box
) -> Survey:
    """`contrast` shows `box` at `scale`, starting from `corner`."""
    padding = [(BORDER, BORDER + -(side + 2 * BORDER) % SIZE_MULTIPLE) for side in contrast.shape]
    maps = networks.run("lattice", np.pad(contrast, padding)[None, None])[0]
    node, centre, area = networks.sigmoid(maps[:3])
    origin = (np.array(corner) - BORDER / scale).astype(np.float32)
    cell_size = (np.exp2(maps[3]) * (UNIT_CELL / scale)).astype(np.float32)
    return Survey(node, centre, area, cell_size, origin, STRIDE / scale, box)


def local_contrast(grey: np.ndarray) -> Floats:
    """The picture with its lighting and contrast evened out."""
    levels = grey.astype(np.float32)
    detail = levels - cv2.blur(levels, (21, 21))
    return np.clip(detail / (2 * cv2.blur(np.abs(detail), (41, 41)) + 1.5), -3, 3)
