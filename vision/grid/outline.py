"""The meshes that may lie within four corners that a person has marked."""

from collections.abc import Iterator

import cv2
import numpy as np

from ...engine import MAX_SIDE
from ...engine.errors import UsageError
from ..picture import Picture
from .find import SMALLEST_CELL
from .mesh import Floats, Mesh
from .refit import seen_head_on

# Cells along the longer side. Any grid is within the network's reach at one of these scales.
TRIAL_COUNTS = (9, 20, 5)
# In cells: how far a marked corner may lie from the lattice's own.
CORNER_SLACK = 0.6


def meshes_within(
    picture: Picture, corners: Floats, size: tuple[int, int] | None
) -> Iterator[Mesh]:
    """`corners` go around the frame, either way. Without a size, the cells are counted."""
    corners = _clockwise(corners, picture)
    for mesh in _stated(corners, size) if size else _counted(picture, corners):
        # The lattice itself follows a curl, which four corners cannot.
        fitted = seen_head_on(picture, mesh)
        fits = fitted and fitted.nodes.shape == mesh.nodes.shape and _fills(fitted, corners)
        yield fitted if fitted and fits else mesh


def divided(mesh: Mesh, size: tuple[int, int]) -> Mesh:
    """The same outline, with the larger count of cells along its longer side."""
    height, width = mesh.cell_shape
    rows, cols = sorted(size, reverse=height * mesh.rows > width * mesh.cols)
    return Mesh(
        mesh.locate(np.linspace(0, mesh.rows, rows + 1), np.linspace(0, mesh.cols, cols + 1))
    )


def _fills(mesh: Mesh, corners: Floats) -> bool:
    gaps = np.linalg.norm(mesh.corners[:, None] - corners, axis=2).min(0)
    return bool(gaps.max() < CORNER_SLACK * mesh.cell_size)


def _even_mesh(corners: Floats, rows: int, cols: int) -> Mesh:
    """Even cells on a flat page, seen in the perspective of these corners."""
    frame = np.array([[0, 0], [cols, 0], [cols, rows], [0, rows]], np.float32)
    perspective = cv2.getPerspectiveTransform(frame, corners.astype(np.float32))
    places = Mesh(np.zeros((rows + 1, cols + 1, 2))).places
    return Mesh(np.asarray(cv2.perspectiveTransform(places, perspective), np.float32))


def _clockwise(corners: Floats, picture: Picture) -> Floats:
    size = np.array([picture.width, picture.height])
    if not ((corners >= 0) & (corners <= size)).all():
        raise UsageError(f"the corners must lie in the picture, which is {size[0]}×{size[1]}")
    corners = corners.astype(np.float32)
    if not cv2.isContourConvex(corners) or _sides(corners).min() < 2 * SMALLEST_CELL:
        raise UsageError("the corners must go around the grid, without crossing")
    return corners if cv2.contourArea(corners, oriented=True) > 0 else corners[[0, 3, 2, 1]]


def _sides(corners: Floats) -> Floats:
    """The lengths of the top, right, bottom and left."""
    return np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)


def _stated(corners: Floats, size: tuple[int, int]) -> list[Mesh]:
    """Either way round, since the page may lie on its side."""
    return [_even_mesh(corners, *shape) for shape in dict.fromkeys((size, size[::-1]))]


def _counted(picture: Picture, corners: Floats) -> list[Mesh]:
    """Any piece of the lattice gives the size of a cell, and so how many fill the outline."""
    top, right, bottom, left = _sides(corners)
    extent = np.array([left + right, top + bottom])
    shapes = []
    for count in TRIAL_COUNTS:
        guess = np.maximum(np.rint(extent / extent.max() * count), 1).astype(int)
        trial = _even_mesh(corners, *guess.tolist())
        if piece := seen_head_on(picture, trial):
            head_on = cv2.perspectiveTransform(piece.nodes, np.linalg.inv(trial.perspective()))
            steps = np.abs(np.diff(head_on[..., 1], axis=0)), np.abs(np.diff(head_on[..., 0]))
            shape = np.rint(guess / np.maximum([step.mean() for step in steps], 1e-3))
            if shape.min() >= 2 and shape.max() <= MAX_SIDE:
                shapes.append(tuple(shape.astype(int).tolist()))
    return [_even_mesh(corners, *shape) for shape in dict.fromkeys(shapes)]
