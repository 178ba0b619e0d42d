"""Examples for the network that finds lattices: crops of a scene, with their maps."""

import cv2
import numpy as np

from puzzlelens.vision.grid.mesh import Mesh
from puzzlelens.vision.grid.survey import STRIDE, UNIT_CELL, local_contrast

from .synth.page import Drawn
from .synth.paint import log_uniform

CROP = 192
# Below this many pixels to a cell, a grid is only marked as an area to look at more closely.
FINEST_CELL = 7.5
# Examples are stored in bytes.
CONTRAST_UNIT, TARGET_UNIT, SIZE_UNIT = 42, 127, 3.5


def lattice_example(
    grey: np.ndarray, grids: list[Drawn], rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """A crop at a random scale, and its four target maps followed by two loss weights."""
    lattices = [grid.nodes for grid in grids if not grid.decoy]
    decoys = [grid.nodes for grid in grids if grid.decoy]
    cell = Mesh(grids[0].nodes).cell_size if grids else 30
    wanted = (
        log_uniform(rng, 3, 8)
        if rng.random() < 0.07
        else log_uniform(rng, 8, 100 if rng.random() < 0.7 else 36)
    )
    scale = min(wanted / cell, 3)
    # The surround lets contrast be evened out as in a whole picture.
    surround = 24
    size = np.array(grey.shape[::-1]) * scale
    corner = rng.uniform(np.minimum(-20, size - CROP), np.maximum(size - CROP + 20, 0))
    low = np.maximum((corner - surround) / scale, 0).astype(int)
    high = ((corner + CROP + surround) / scale).astype(int)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    part = grey[low[1] : high[1], low[0] : high[0]]
    part = cv2.resize(part, None, fx=scale, fy=scale, interpolation=method)
    part = local_contrast(255 - part if rng.random() < 0.04 else part)
    shift = np.round(corner - low * scale).astype(int)
    moved = np.array([[1.0, 0, -shift[0]], [0, 1, -shift[1]]])
    crop, inside = (
        cv2.warpAffine(each, moved, (CROP, CROP), flags=cv2.INTER_NEAREST)
        for each in (part, np.ones_like(part))
    )

    def placed(nodes: np.ndarray) -> Mesh:
        return Mesh((((nodes - low) * scale - shift) / STRIDE).astype(np.float32))

    targets = _targets([placed(nodes) for nodes in lattices], [placed(nodes) for nodes in decoys])
    inside = np.ascontiguousarray(inside[2::STRIDE, 2::STRIDE])
    targets[1:3] *= inside
    targets[0] *= cv2.dilate(inside, np.ones((5, 5)))
    return (crop * CONTRAST_UNIT).round().astype(np.int8), (targets * TARGET_UNIT).round().astype(
        np.int8
    )


def _targets(meshes: list[Mesh], decoys: list[Mesh]) -> np.ndarray:
    side = CROP // STRIDE
    targets = np.zeros((6, side, side), np.float32)
    nodes, centres, area, size, point_weight, area_weight = targets
    point_weight[:] = area_weight[:] = 1
    for mesh in [*decoys, *meshes]:
        inside = np.zeros((side, side), np.uint8)
        cv2.fillPoly(inside, [((mesh.outline - 0.5) * 16).astype(np.int32)], 1, shift=4)
        around = cv2.dilate(inside, np.ones((3, 3))) > 0
        if mesh in decoys:
            # Other lattices may be marked or not: they are turned away when they are read.
            point_weight[around] = area_weight[around] = 0
            continue
        area[inside > 0] = 1
        size[inside > 0] = np.log2(mesh.cell_size * STRIDE / UNIT_CELL).clip(-3.5, 3.5) / SIZE_UNIT
        if min(mesh.cell_shape) * STRIDE < FINEST_CELL:
            point_weight[around] = 0
        spread = float(np.clip(0.11 * mesh.cell_size, 0.6, 1.3))
        middles = mesh.locate(np.arange(mesh.rows) + 0.5, np.arange(mesh.cols) + 0.5)
        nodes += _spots(mesh.nodes, spread, side)
        centres += _spots(middles, max(spread, 0.13 * mesh.cell_size), side)
    targets[:2] = targets[:2].clip(0, 1)
    return targets


def _spots(points: np.ndarray, spread: float, side: int) -> np.ndarray:
    distances = (points.reshape(-1, 2, 1) - np.arange(side) - 0.5) / spread
    bells = np.exp(-0.5 * np.minimum(distances**2, 40))
    return bells[:, 1].T @ bells[:, 0]
