"""Evening out a mesh: paper bends smoothly, and the network's errors do not."""

from functools import lru_cache

import cv2
import numpy as np

from .mesh import Floats, Mesh

# Penalties on curvature: a stiff sheet shows which nodes stray, a supple one follows crumples.
STIFF, SUPPLE = 3.0, 0.5
# In cells, from the stiff sheet. Crumples stay within this; a node on a digit does not.
STRAY = 0.14
ROUNDS = 5


def smoothed(mesh: Mesh) -> Mesh:
    plane = cv2.perspectiveTransform(mesh.places, mesh.perspective())
    bends, cell = mesh.nodes - plane, min(mesh.cell_shape)
    trusted = bends
    for _ in range(ROUNDS):
        sheet = _relaxed(trusted, STIFF)
        strays = np.linalg.norm(bends - sheet, axis=2, keepdims=True) > STRAY * cell
        if not strays.any():
            break
        trusted = np.where(strays, sheet, bends)
    return Mesh((plane + _relaxed(trusted, SUPPLE)).astype(np.float32))


def _relaxed(bends: Floats, stiffness: float) -> Floats:
    down, across = (_smoother(count, stiffness) for count in bends.shape[:2])
    return np.stack([down @ bends[..., axis] @ across for axis in (0, 1)], axis=-1)


@lru_cache(maxsize=64)
def _smoother(count: int, stiffness: float) -> Floats:
    """Whittaker's smoother: the least squares of the misfit and of the second differences."""
    curvature = np.diff(np.eye(count), 2, axis=0)
    return np.linalg.inv(np.eye(count) + stiffness * curvature.T @ curvature)
