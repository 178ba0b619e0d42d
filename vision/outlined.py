"""Reading the grid within four corners that a person has marked."""

from dataclasses import replace

import cv2
import numpy as np

from ..engine import MAX_SIDE
from ..engine.errors import NoGridError, UsageError
from .grid.find import SMALLEST_CELL
from .grid.mesh import Floats, Mesh
from .interpret.refit import seen_head_on
from .observer import Observer
from .picture import Picture
from .read_lattice import read_lattice
from .reading import Reading, flagged
from .settings import Settings

# Cells along the longer side. Any grid is within the network's reach at one of these scales.
TRIAL_COUNTS = (9, 20, 5)
# In cells: how far a marked corner may lie from the lattice's own.
CORNER_SLACK = 0.6


def read_outlined(picture: Picture, corners: Floats, settings: Settings) -> Reading:
    """`corners` go around the frame, either way. Without a size, the cells are counted."""
    corners = _clockwise(corners, picture)
    meshes = _stated(corners, settings.size) if settings.size else _counted(picture, corners)
    grids = []
    for mesh in meshes:
        # The lattice itself follows a curl, which four corners cannot.
        fitted = seen_head_on(picture, mesh)
        if fitted and fitted.nodes.shape == mesh.nodes.shape and _fills(fitted, corners):
            mesh = fitted
        sized = replace(settings, size=(mesh.rows, mesh.cols))
        found = read_lattice(picture, mesh, sized, Observer())
        found = [grid for grid in found if settings.allows(grid.reading.puzzle)]
        grids += [grid for grid in found if _fills(grid.evidence.mesh, corners)] or found
    if not grids:
        raise NoGridError(
            f"the marked grid does not read as a {settings.wanted}"
            if meshes
            else "the cells within the corners could not be counted: give the rows and columns"
        )
    best = max(grids, key=lambda grid: grid.merit)
    # The finder missed this grid, so the picture is poorer than the reader can vouch for.
    return flagged(replace(best.reading, page=picture.page), "the corners were marked by hand")


def outline_mesh(corners: Floats, rows: int, cols: int) -> Mesh:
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
    return [outline_mesh(corners, *shape) for shape in dict.fromkeys((size, size[::-1]))]


def _counted(picture: Picture, corners: Floats) -> list[Mesh]:
    """Any piece of the lattice gives the size of a cell, and so how many fill the outline."""
    top, right, bottom, left = _sides(corners)
    extent = np.array([left + right, top + bottom])
    shapes = []
    for count in TRIAL_COUNTS:
        guess = np.maximum(np.rint(extent / extent.max() * count), 1).astype(int)
        trial = outline_mesh(corners, *guess.tolist())
        if piece := seen_head_on(picture, trial):
            head_on = cv2.perspectiveTransform(piece.nodes, np.linalg.inv(trial.perspective()))
            steps = np.abs(np.diff(head_on[..., 1], axis=0)), np.abs(np.diff(head_on[..., 0]))
            shape = np.rint(guess / np.maximum([step.mean() for step in steps], 1e-3))
            if shape.min() >= 2 and shape.max() <= MAX_SIDE:
                shapes.append(tuple(shape.astype(int).tolist()))
    return [outline_mesh(corners, *shape) for shape in dict.fromkeys(shapes)]


def _fills(mesh: Mesh, corners: Floats) -> bool:
    gaps = np.linalg.norm(mesh.corners[:, None] - corners, axis=2).min(0)
    return bool(gaps.max() < CORNER_SLACK * mesh.cell_size)
