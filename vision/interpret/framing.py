"""Whether the picture holds all of a grid."""

from dataclasses import dataclass

import numpy as np

from ...engine import Cell
from ..evidence import GridView, Layers
from ..networks import sigmoid

PICTURE_EDGES = ("left", "top", "right", "bottom")
# A further row would have been seen if the picture went on this far, in cells, past the frame.
ROOM = 0.6
# A cell is hidden when a point this far inside it, in cells, is out of the picture.
INSET = 0.25
# A side with less than this chance of a frame has none.
SURELY_OPEN = 0.1


@dataclass(frozen=True)
class Framing:
    open_sides: tuple[bool, ...]
    """Whether the grid goes on past the top, right, bottom and left of its mesh, within sight."""
    cut: tuple[str, ...]
    """The edges of the picture past which it goes on."""
    hidden: tuple[Cell, ...]
    is_surely_open: bool


def check_framing(view: GridView, layers: Layers) -> Framing:
    mesh, size = view.mesh, (view.picture.width, view.picture.height)
    down, across = np.arange(mesh.rows) + 0.5, np.arange(mesh.cols) + 0.5

    def beyond(points: np.ndarray) -> np.ndarray:
        """For each point and each edge of the picture, whether it lies past that edge."""
        return np.concatenate([points < 0, points > size], axis=-1).reshape(-1, 4)

    framed = [float(sigmoid(side).mean()) for side in layers.around("frame")]
    is_open, is_surely_open = [chance < 0.5 for chance in framed], min(framed) < SURELY_OPEN
    if not beyond(mesh.locate([-1, mesh.rows + 1], [-1, mesh.cols + 1])).any():
        return Framing(tuple(is_open), (), (), is_surely_open)
    above, below = mesh.locate([-ROOM, mesh.rows + ROOM], across)
    before, after = mesh.locate(down, [-ROOM, mesh.cols + ROOM]).swapaxes(0, 1)
    past = [beyond(points) for points in (above, after, below, before)]
    inset = (np.add.outer(at, (INSET - 0.5, 0.5 - INSET)).ravel() for at in (down, across))
    outside = beyond(mesh.locate(*inset)).reshape(mesh.rows, 2, mesh.cols, 2, 4).any((1, 3))
    outside = outside.reshape(-1, 4)
    cut = np.asarray(outside.any(0))
    for side, points in zip(is_open, past, strict=True):
        cut |= points.any(0) & side
    return Framing(
        tuple(
            side and points.any(1).mean() < 0.5 for side, points in zip(is_open, past, strict=True)
        ),
        tuple(name for name, is_cut in zip(PICTURE_EDGES, cut, strict=True) if is_cut),
        tuple(divmod(int(cell), mesh.cols) for cell in np.flatnonzero(outside.any(1))),
        is_surely_open,
    )
