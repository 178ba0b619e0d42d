"""A better mesh for a lattice that did not read well the first time."""

from collections.abc import Sequence

import cv2
import numpy as np

from ..picture import Picture
from .lattice import fit_lattices
from .mesh import Mesh, overlap
from .smoothing import CRUMPLED
from .straighten import shrink
from .survey import local_contrast, survey_contrast

# Pixels to a cell: finer than the first look, so that faint lines show.
REFIT_CELL = 30
# The cells of room around the mesh, in which the rest of the grid may lie.
SURROUND = 4
LONGEST_SIDE = 1000


def seen_head_on(picture: Picture, mesh: Mesh, taken: Sequence[Mesh] = ()) -> Mesh | None:
    """The lattice as found again with its perspective undone, square cells and room around it.

    Its neighbours, which are `taken`, are hidden so that it cannot run on into them.
    """
    extent = np.array([mesh.cols, mesh.rows]) + 2 * SURROUND
    cell = min(REFIT_CELL, LONGEST_SIDE / extent.max())
    width, height = (extent * cell).astype(int).tolist()
    pixels = picture.pixels(1.2 * cell / mesh.cell_size)
    have = pixels.shape[1] / picture.width
    grey, change = shrink(
        cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), 1.2 * cell / mesh.cell_size / have
    )
    to_picture = mesh.perspective() @ [
        [1 / cell, 0, -SURROUND],
        [0, 1 / cell, -SURROUND],
        [0, 0, 1],
    ]
    # OpenCV counts from the middle of the first pixel, and a mesh from its corner.
    to_pixels = [[have * change, 0, -0.5], [0, have * change, -0.5], [0, 0, 1]] @ to_picture
    to_pixels = to_pixels @ [[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    warped = cv2.warpPerspective(grey, to_pixels, (width, height), None, flags, cv2.BORDER_REFLECT)
    free = np.ones_like(grey)
    for other in taken:
        cv2.fillPoly(free, [(other.outline * have * change).astype(np.int32)], 0)
    inside = cv2.warpPerspective(free, to_pixels, (width, height), None, flags)
    look = survey_contrast(local_contrast(warped) * inside, (0, 0), 1, (0, 0, width, height))
    # These nodes are more precise than the first look's, so sharper bends are believed.
    lattices = fit_lattices(look, CRUMPLED)
    found = (
        Mesh(np.asarray(cv2.perspectiveTransform(lattice.mesh.nodes, to_picture), np.float32))
        for lattice in sorted(lattices, key=lambda lattice: -lattice.score)
    )
    return next((other for other in found if overlap(mesh, other) > 0.5), None)
