"""The default reader of cells: one network reads each, and a second compares them all."""

import numpy as np

from . import networks
from .evidence import Cells, GridView
from .features import cell_ink, ink_measures, ink_shapes
from .signs import EMPTY, SIGN_INDEX, SIGNS

# A cell whose middle varies less than this, against the grid's print at 1, is bare paper.
BARE = 0.06
# One odd cell must not outvote the others on the way up.
STRONGEST_VOTE = 6.0


def read_cells(view: GridView) -> Cells:
    ink = cell_ink(view.flat)
    middles = ink[:, :, 6:-6, 6:-6]
    marked = np.abs(middles).max((1, 2, 3)) > BARE
    signs = np.zeros((len(ink), len(SIGNS)), np.float32)
    signs[:, SIGN_INDEX[EMPTY]] = 1
    entry, turns = np.zeros(len(ink), np.float32), np.zeros(4, np.float32)
    if marked.any():
        looks = networks.run("cells", ink[marked])
        measures = ink_measures(view.flat, ink)[marked]
        output = networks.run("styles", np.hstack([ink_shapes(ink[marked]), looks, measures]))
        signs[marked] = networks.softmax(output[:, : len(SIGNS)])
        entry[marked] = networks.sigmoid(output[:, len(SIGNS)])
        votes = looks[:, len(SIGNS) + 1 : len(SIGNS) + 5]
        votes = votes - votes.max(1, keepdims=True)
        # An empty cell has no say.
        turns = (1 - signs[marked, SIGN_INDEX[EMPTY]]) @ np.maximum(votes, -STRONGEST_VOTE)
    shape = view.flat.shape
    return Cells(signs.reshape(*shape, -1), entry.reshape(shape), turns)
