"""The default reader of cells: one network reads each, and a second compares them all."""

import numpy as np

from .. import networks
from ..grid.mesh import Floats
from .features import (
    ENTRY_LOGIT,
    SIGN_LOGITS,
    TURN_LOGITS,
    cell_ink,
    close_ups,
    ink_measures,
    ink_shapes,
)
from .layers import Cells, GridView
from .show_through import showing_through
from .signs import EMPTY, SIGN_INDEX, SIGNS

# A cell whose middle varies less than this, against the grid's print at 1, is bare paper.
BARE = 0.06
# One odd cell must not outvote the others on the way up.
STRONGEST_VOTE = 6.0
# Handwriting less sure than this is read again in close-up.
SETTLED = 0.995


def read_cells(view: GridView) -> Cells:
    ink = cell_ink(view.flat)
    middles = ink[:, :, 6:-6, 6:-6]
    marked = np.abs(middles).max((1, 2, 3)) > BARE
    signs = np.zeros((len(ink), len(SIGNS)), np.float32)
    signs[:, SIGN_INDEX[EMPTY]] = 1
    entry, turns = np.zeros(len(ink), np.float32), np.zeros(4, np.float32)
    if marked.any():
        measures = ink_measures(view.flat, ink)[marked]
        signs[marked], entry[marked], turns = _read_marked(ink[marked], measures)
    shape = view.flat.shape
    return Cells(signs.reshape(*shape, -1), entry.reshape(shape), turns)


def _read_marked(ink: Floats, measures: Floats) -> tuple[Floats, Floats, Floats]:
    shapes, looks = ink_shapes(ink), networks.run("cells", ink)
    output = networks.run("comparison", np.hstack([shapes, looks, measures]))
    signs = networks.softmax(output[:, SIGN_LOGITS])
    entry = networks.sigmoid(output[:, ENTRY_LOGIT])
    inked = 1 - signs[:, SIGN_INDEX[EMPTY]]
    votes = looks[:, TURN_LOGITS]
    # An empty cell has no say.
    turns = inked @ np.maximum(votes - votes.max(1, keepdims=True), -STRONGEST_VOTE)
    ghosts = showing_through(ink, inked * entry)
    written = (inked * entry > 0.5) & ~ghosts
    if (unsure := written & (signs.max(1) < SETTLED)).any():
        # All of them, since they are compared. Size tells an entry from a pencil mark, so the
        # close-up has a say only in which sign it is.
        looks[written] = networks.run("cells", close_ups(ink[written]))
        both = (output + networks.run("comparison", np.hstack([shapes, looks, measures]))) / 2
        signs[unsure, 1:] = networks.softmax(both[unsure, 1 : len(SIGNS)]) * inked[unsure, None]
    signs[ghosts] *= 1 - entry[ghosts, None]
    signs[ghosts, SIGN_INDEX[EMPTY]] += entry[ghosts]
    entry[ghosts] = 0
    return signs, entry, turns
