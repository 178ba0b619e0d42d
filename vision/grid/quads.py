"""From loose nodes and centres to patches of cells that share sides."""

from collections.abc import Iterator

import cv2
import numpy as np

from .mesh import Floats

Place = tuple[int, int]
"""A node's (row, col) in its patch."""

NEAREST = 8
# A cell's centre is the middle of both its diagonals, to within this share of their length.
OFF_CENTRE = 0.13
# How far a cell's size may be from the network's estimate, as a factor.
SIZE_SLACK = 1.45
# Two cells side by side agree in depth to this share. More would join a puzzle to its answer.
SIDE_SLACK = 0.12
CORNERS = ((0, 0), (0, 1), (1, 1), (1, 0))


def find_quads(nodes: Floats, centres: Floats, sizes: Floats) -> np.ndarray:
    """For each centre that has four corners, their indexes in `nodes`, clockwise."""
    if len(nodes) < NEAREST or not len(centres):
        return np.zeros((0, 4), int)
    near = np.asarray(cv2.batchDistance(centres, nodes, cv2.CV_32F, K=NEAREST)[1], int)
    offsets = nodes[near] - centres[:, None]
    first, second = np.triu_indices(NEAREST, 1)
    lengths = np.linalg.norm(offsets[:, first] - offsets[:, second], axis=2) + 1e-6
    skew = np.linalg.norm(offsets[:, first] + offsets[:, second], axis=2) / (2 * lengths)
    cost = np.where(skew < OFF_CENTRE, lengths * (1 + 3 * skew), np.inf)
    each = np.arange(len(centres))
    one = cost.argmin(1)
    ends = np.stack([first[one], second[one]], axis=1)[:, :, None]
    cost[((first == ends) | (second == ends)).any(1)] = np.inf
    other = cost.argmin(1)
    chosen = np.stack([first[one], first[other], second[one], second[other]], axis=1)
    quads = near[each[:, None], chosen]

    corners = nodes[quads]
    (ax, ay), (bx, by) = (corners[:, 2] - corners[:, 0]).T, (corners[:, 3] - corners[:, 1]).T
    area = (ax * by - ay * bx) / 2
    quads[area < 0] = quads[area < 0, ::-1]
    fits = np.abs(np.log(np.sqrt(np.abs(area) + 1e-6) / sizes)) < np.log(SIZE_SLACK)
    return quads[np.isfinite(cost[each, other]) & fits]


def patches(quads: np.ndarray, nodes: Floats) -> list[dict[Place, int]]:
    """Each connected patch as its nodes' indexes by place, the largest first."""
    corners: list[list[int]] = quads.tolist()
    points = [complex(x, y) for x, y in nodes.tolist()]
    by_side = {
        (quad[k], quad[(k + 1) % 4]): (i, k) for i, quad in enumerate(corners) for k in range(4)
    }
    visited: set[int] = set()

    def neighbours(quad: list[int]) -> Iterator[tuple[int, list[int], int]]:
        """Those across each side, with their corners renumbered to match `quad`'s."""
        for side in range(4):
            start, end = quad[side], quad[(side + 1) % 4]
            index, its_side = by_side.get((end, start), (-1, 0))
            if index < 0 or index in visited:
                continue
            turned = [corners[index][(its_side - side - 2 + k) % 4] for k in range(4)]
            depth = points[start] - points[quad[side - 1]]
            its_depth = points[turned[side]] - points[start]
            if abs(its_depth - depth) < SIDE_SLACK * max(abs(depth), abs(its_depth)):
                yield index, turned, side

    found = []
    for seed in range(len(corners)):
        if seed in visited:
            continue
        visited.add(seed)
        patch: dict[Place, int] = {}
        queue = [(corners[seed], 0, 0)]
        for quad, row, col in queue:
            for (down, across), node in zip(CORNERS, quad, strict=True):
                patch.setdefault((row + down, col + across), node)
            for index, turned, side in neighbours(quad):
                visited.add(index)
                queue.append((turned, row + (-1, 0, 1, 0)[side], col + (0, 1, 0, -1)[side]))
        found.append(patch)
    return sorted(found, key=len, reverse=True)
