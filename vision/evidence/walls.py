"""Telling heavy borders from thin lines."""

import numpy as np

from .. import networks
from ..grid.mesh import Floats
from ..grid.straighten import FlatGrid
from .features import edge_profiles
from .layers import Walls

# With any logit nearer to nothing than this, the grid is weighed from all four sides.
SETTLED = 4.0


def weigh_edges(flat: FlatGrid) -> Walls:
    views = [_logits(flat, 0)]
    if min(np.abs(logits).min() for logits in views[0]) < SETTLED:
        views += [_logits(flat, turn) for turn in (1, 2, 3)]
    return Walls(*(networks.sigmoid(np.mean(side, 0)) for side in zip(*views, strict=True)))


def _logits(flat: FlatGrid, turn: int) -> tuple[Floats, Floats]:
    """Along the rows and along the columns of `flat`, as seen after `turn` quarter turns."""
    profiles = edge_profiles(flat.turned(turn))
    along_rows, along_cols = networks.run("walls", profiles.reshape(1, -1, *profiles.shape[2:]))[0]
    one, other = np.rot90(along_rows[:, :-1], -turn), np.rot90(along_cols[:-1], -turn)
    return (other, one) if turn % 2 else (one, other)
