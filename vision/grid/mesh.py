"""Where a grid lies in a picture: one point for each lattice node."""

from dataclasses import dataclass
from functools import cached_property
from statistics import median

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating]

# Two meshes that share more than this of the smaller one lie in the same place.
SHARED = 0.3


@dataclass(frozen=True, eq=False)
class Mesh:
    """`nodes[row, col]` is the (x, y) of that cell's top left corner.

    Points are in the full-size picture as displayed, and pixel i spans i to i + 1, so a
    point in a reduced copy is a plain multiple.
    """

    nodes: Floats

    @property
    def rows(self) -> int:
        return self.nodes.shape[0] - 1

    @property
    def cols(self) -> int:
        return self.nodes.shape[1] - 1

    @property
    def corners(self) -> Floats:
        """Clockwise from the puzzle's top left."""
        return self.nodes[[0, 0, -1, -1], [0, -1, -1, 0]]

    @cached_property
    def outline(self) -> Floats:
        """Every node of the frame, clockwise."""
        nodes = self.nodes
        return np.concatenate([nodes[0, :-1], nodes[:-1, -1], nodes[-1, :0:-1], nodes[:0:-1, 0]])

    @cached_property
    def cell_shape(self) -> tuple[float, float]:
        """The median height and width of a cell, in pixels."""
        points = self.nodes[..., 0] + 1j * self.nodes[..., 1]
        steps = points[1:] - points[:-1], points[:, 1:] - points[:, :-1]
        height, width = (median(abs(each).ravel().tolist()) for each in steps)
        return height, width

    @property
    def cell_size(self) -> float:
        height, width = self.cell_shape
        return (height * width) ** 0.5

    @property
    def area(self) -> float:
        return self.rows * self.cols * self.cell_size**2

    @property
    def is_mirrored(self) -> bool:
        """Whether the picture shows the page as a mirror would."""
        return cv2.contourArea(self.corners.astype(np.float32), oriented=True) < 0

    @property
    def places(self) -> Floats:
        """The (col, row) of each node."""
        return np.dstack(tuple(np.indices(self.nodes.shape[:2], np.float32)[::-1]))

    def perspective(self) -> np.ndarray:
        """The homography from (col, row) that best fits the nodes, ignoring any curl."""
        fitted = cv2.findHomography(self.places.reshape(-1, 2), self.nodes.reshape(-1, 2))[0]
        return np.eye(3) if fitted is None else fitted

    def locate(self, rows: ArrayLike, cols: ArrayLike) -> Floats:
        """The picture's (x, y) at every pairing of these grid coordinates.

        (0.5, 0.5) is the first cell's centre. Past the frame, the mesh runs straight on.
        """
        down, across = _blend_weights(rows, self.rows), _blend_weights(cols, self.cols)
        return np.stack([down @ self.nodes[..., axis] @ across.T for axis in (0, 1)], axis=-1)

    def turned(self, quarters: int) -> "Mesh":
        """The same lattice, numbered as after `np.rot90` of the grid."""
        return Mesh(np.ascontiguousarray(np.rot90(self.nodes, quarters)))

    def set_upright(self, pose: int) -> "Mesh":
        """The numbering in which a grid that lies in one of the eight poses reads rightly."""
        nodes = self.nodes[:: -1 if pose & 2 else 1, :: -1 if pose & 1 else 1]
        return Mesh(np.ascontiguousarray(nodes.swapaxes(0, 1) if pose & 4 else nodes))

    def nearest_upright(self) -> "Mesh":
        """The numbering whose rows run most nearly left to right in the picture."""
        x, y = (self.nodes[:, -1] - self.nodes[:, 0]).sum(0)
        return self.turned(-round(float(np.arctan2(y, x)) / (np.pi / 2)) % 4)

    def part(self, top: int, left: int, rows: int, cols: int) -> "Mesh":
        return Mesh(self.nodes[top : top + rows + 1, left : left + cols + 1])


def overlap(one: Mesh, other: Mesh) -> float:
    """The share of the smaller mesh that lies in the other."""
    hulls = [cv2.convexHull(mesh.outline) for mesh in (one, other)]
    shared, _ = cv2.intersectConvexConvex(hulls[0], hulls[1])
    return shared / max(min(map(cv2.contourArea, hulls)), 1)


def reading_order(meshes: list[Mesh]) -> list[int]:
    """Indexes as a person takes them: by rows, left to right, the way up that the largest lies."""
    largest = max(meshes, key=lambda mesh: mesh.area)
    corners, hand = largest.corners, -1 if largest.is_mirrored else 1
    rightward = corners[1] + corners[2] - corners[0] - corners[3]
    axes = np.array([rightward, [-hand * rightward[1], hand * rightward[0]]])
    placed = [mesh.corners @ axes.T for mesh in meshes]
    waiting = sorted(range(len(meshes)), key=lambda index: placed[index][:, 1].min())
    order: list[int] = []
    while waiting:
        # A grid shares a row with the topmost if it starts above that one's middle.
        middle = placed[waiting[0]][:, 1].mean()
        row = [index for index in waiting if placed[index][:, 1].min() <= middle]
        order += sorted(row, key=lambda index: placed[index][:, 0].min())
        waiting = waiting[len(row) :]
    return order


def _blend_weights(positions: ArrayLike, cells: int) -> Floats:
    """One row for each position: the share that each lattice line has in it."""
    at = np.atleast_1d(np.asarray(positions, np.float32))
    each, before = np.arange(len(at)), np.minimum(np.maximum(at, 0), cells - 1).astype(int)
    weights, past = np.zeros((len(at), cells + 1), np.float32), at - before
    weights[each, before], weights[each, before + 1] = 1 - past, past
    return weights
