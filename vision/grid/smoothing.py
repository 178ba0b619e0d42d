"""Evening out a mesh: paper bends smoothly, and the network's errors do not."""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from .mesh import Floats, Mesh

# The penalty on curvature of a sheet stiff enough to show which nodes stray.
STIFF = 3.0
ROUNDS = 5
# In cells. A sheet that most nodes leave by less is flat, and its bends are errors too.
FLAT = 0.03


class Paper(NamedTuple):
    """A node more than `stray` cells from the stiff sheet is taken for an error."""

    stiffness: float
    stray: float


SMOOTH = Paper(0.5, 0.14)
CRUMPLED = Paper(0.05, 0.3)
BOARD = Paper(12.0, 0.07)


def smoothed(mesh: Mesh, paper: Paper) -> Mesh:
    plane = cv2.perspectiveTransform(mesh.places, mesh.perspective())
    bends, cell = mesh.nodes - plane, min(mesh.cell_shape)
    if np.median(np.hypot(*bends.T)) < FLAT * cell:
        paper = paper._replace(stiffness=max(paper.stiffness, STIFF))
    trusted = bends
    for _ in range(ROUNDS):
        sheet = _relaxed(trusted, STIFF)
        strays = np.linalg.norm(bends - sheet, axis=2, keepdims=True) > paper.stray * cell
        if not strays.any():
            break
        trusted = np.where(strays, sheet, bends)
    return Mesh((plane + _relaxed(trusted, paper.stiffness)).astype(np.float32))


def _relaxed(bends: Floats, stiffness: float) -> Floats:
    down, across = (_smoother(count, stiffness) for count in bends.shape[:2])
    return np.stack([down @ bends[..., axis] @ across for axis in (0, 1)], axis=-1)


@lru_cache(maxsize=64)
def _smoother(count: int, stiffness: float) -> Floats:
    """Whittaker's smoother: the least squares of the misfit and of the second differences."""
    curvature = np.diff(np.eye(count), 2, axis=0)
    return np.linalg.inv(np.eye(count) + stiffness * curvature.T @ curvature)
