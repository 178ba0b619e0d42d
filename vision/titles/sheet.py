"""The surroundings of a page's grids, seen head on, as the strength of their ink."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from ..grid.mesh import Floats, Mesh
from ..grid.straighten import shrink
from ..picture import Picture

# In pixels of the sheet. Captions on a grid this wide are 20 to 75 high.
GRID_WIDTH, LONGEST_SIDE = 800, 3600
PAPER_BLUR = 41  # Wider than any stroke.
RULES = (1, 280), (130, 1)  # What runs straight on for longer is no letter, nor a row of stars.
FRAME = 0.003  # Of a grid's width: how far its ink reaches past its mesh.
FARTHEST = 8  # In widths of a grid: past any page, but short of a photo's horizon.


class Sheet:
    """`inks` are of the dark print in the zones and of the light print, as on a banner.

    Each is the share of the light, out of 255, by which a pixel differs from its ground.
    """

    def __init__(self, picture: Picture, meshes: Sequence[Mesh], zones: Sequence[Floats]) -> None:
        largest = max(meshes, key=lambda mesh: mesh.rows * mesh.cols * mesh.cell_size**2)
        height, width = largest.cell_shape
        # Its unit is the largest grid's side.
        unit = np.diag([1, height / width, np.sqrt(largest.rows * largest.cols)])
        placing = unit @ np.linalg.pinv(largest.perspective())
        points = moved(np.concatenate(zones), placing).clip(-FARTHEST, FARTHEST)
        scale = min(GRID_WIDTH, LONGEST_SIDE / np.ptp(points, axis=0).max())
        left, top = points.min(0)
        self.placing = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1 / scale]]) @ placing
        self.size = np.ceil(np.ptp(points, axis=0) * scale).astype(int).tolist()
        side = largest.cell_size * np.sqrt(largest.rows * largest.cols)
        small, shrunk = shrink(picture.pixels(), float(scale / side))
        warp = self.placing / [shrunk, shrunk, 1]
        pixels = cv2.warpPerspective(
            small, warp, self.size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )
        seen = cv2.warpPerspective(np.ones(small.shape[:2], np.uint8), warp, self.size) > 0
        wanted = seen & self.within(zones) & ~self.within(map(_inked, meshes))
        pixels = cv2.GaussianBlur(pixels, (3, 3), 0)
        grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        # Pale coloured print is dark in one channel.
        darkest = cv2.min(cv2.min(pixels[..., 0], pixels[..., 1]), pixels[..., 2])
        darkest = cv2.addWeighted(grey, 0.5, darkest, 0.5, 0)
        dark = 255 - cv2.divide(darkest, _morphed(darkest, cv2.MORPH_CLOSE), scale=255)
        lighter, lightest = _morphed(grey, cv2.MORPH_TOPHAT), _morphed(grey, cv2.MORPH_DILATE)
        light = cv2.divide(lighter, lightest, scale=255)
        self.grey = grey
        self.inks = tuple(_without_rules(ink * seen) * wanted for ink in (dark, light))

    def within(self, outlines: Iterable[Floats]) -> np.ndarray:
        mask = np.zeros(self.size[::-1], np.uint8)
        for outline in outlines:
            points = moved(outline, self.placing).clip(-LONGEST_SIDE, 2 * LONGEST_SIDE)
            cv2.fillPoly(mask, [points.round().astype(np.int32)], (1,))
        return mask > 0

    def in_picture(self, left: float, top: float, right: float, bottom: float) -> Floats:
        box = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
        return moved(box, np.linalg.pinv(self.placing))


def moved(points: np.ndarray, homography: np.ndarray) -> Floats:
    flat = points.reshape(1, -1, 2).astype(np.float32)
    return cv2.perspectiveTransform(flat, homography).reshape(points.shape).astype(np.float32)


def _morphed(grey: np.ndarray, operation: int) -> np.ndarray:
    return cv2.morphologyEx(grey, operation, np.ones((PAPER_BLUR, PAPER_BLUR), np.uint8))


def _without_rules(ink: np.ndarray) -> np.ndarray:
    for shape in RULES:
        ink = cv2.morphologyEx(ink, cv2.MORPH_TOPHAT, np.ones(shape, np.uint8))
    return ink


def _inked(mesh: Mesh) -> Floats:
    frame = FRAME * np.sqrt(mesh.rows * mesh.cols)
    rows, cols = ([-frame, *range(1, count), count + frame] for count in (mesh.rows, mesh.cols))
    return Mesh(mesh.locate(rows, cols)).outline
