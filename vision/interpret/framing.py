"""Whether the picture holds all of a grid."""

from dataclasses import dataclass

import numpy as np

from ...engine import Cell
from ..evidence import Evidence

PICTURE_EDGES = ("left", "top", "right", "bottom")
# A further row would have been seen if the picture went on this far, in cells, past the frame.
ROOM = 0.6
# A cell is hidden when a point this far inside it, in cells, is out of the picture.
INSET = 0.25
# A frame is seen when the picture goes on this far past its middle line.
FRAME_WIDTH = 0.04
# A line across a Suguru is about half wall; a frame is all wall.
CLOSED = 0.72


@dataclass(frozen=True)
class Framing:
    """Edges of the picture that the grid `touches`, and those where it is plainly `cut`."""

    touches: tuple[str, ...]
    cut: tuple[str, ...]
    hidden: tuple[Cell, ...]


def check_framing(evidence: Evidence, width: int, height: int) -> Framing:
    mesh, walls = evidence.mesh, evidence.walls
    down, across = np.arange(mesh.rows) + 0.5, np.arange(mesh.cols) + 0.5

    def beyond(points: np.ndarray) -> np.ndarray:
        """For each point and each edge of the picture, whether it lies past that edge."""
        return np.concatenate([points < 0, points > (width, height)], axis=-1).reshape(-1, 4)

    def sides(reach: float) -> list[np.ndarray]:
        above, below = mesh.locate([-reach, mesh.rows + reach], across)
        before, after = mesh.locate(down, [-reach, mesh.cols + reach]).swapaxes(0, 1)
        return [beyond(points) for points in (above, below, before, after)]

    touches, cut = np.zeros(4, bool), np.zeros(4, bool)
    frames = (*walls.along_rows[[0, -1]], *walls.along_cols.T[[0, -1]])
    for frame, room, line in zip(frames, sides(ROOM), sides(FRAME_WIDTH), strict=True):
        seen = ~line.any(1)
        framed = seen.sum() >= 2 and frame[seen].mean() > CLOSED
        if not framed:
            touches |= room.any(0)
            cut |= room.any(0) & (seen.mean() > 0.5)
    offsets = (INSET - 0.5, 0.5 - INSET)
    outside = np.any(
        [beyond(mesh.locate(down + y, across + x)) for y in offsets for x in offsets], 0
    )
    touches |= outside.any(0)
    hidden = tuple(divmod(int(cell), mesh.cols) for cell in np.flatnonzero(outside.any(1)))
    return Framing(_named(touches), _named(cut), hidden)


def open_sides(evidence: Evidence, width: int, height: int) -> list[int]:
    """The sides (0 top, 1 bottom, 2 left, 3 right) that are in full view, yet are not walls."""
    mesh, walls = evidence.mesh, evidence.walls
    frames = (*walls.along_rows[[0, -1]], *walls.along_cols.T[[0, -1]])
    lines = (*mesh.nodes[[0, -1]], *mesh.nodes.swapaxes(0, 1)[[0, -1]])
    room = ROOM * mesh.cell_size
    return [
        side
        for side, (frame, line) in enumerate(zip(frames, lines, strict=True))
        if frame.mean() < CLOSED and ((line > room) & (line + room < (width, height))).all()
    ]


def _named(flags: np.ndarray) -> tuple[str, ...]:
    return tuple(name for name, flag in zip(PICTURE_EDGES, flags, strict=True) if flag)
