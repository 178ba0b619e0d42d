"""The order in which a person would take the grids of a page."""

import numpy as np

from .mesh import Mesh


def reading_order(meshes: list[Mesh]) -> list[int]:
    """Indexes by rows from the top, left to right, the way up that the largest grid lies."""
    corners = max(meshes, key=lambda mesh: mesh.rows * mesh.cols * mesh.cell_size**2).corners
    rightward = corners[1] + corners[2] - corners[0] - corners[3]
    axes = np.array([rightward, [-rightward[1], rightward[0]]])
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
