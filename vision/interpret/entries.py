"""What a player wrote. It may be wrong, so it is read on its own evidence, without the rules."""

import numpy as np

from ...engine import Grid
from ...engine.geometry import fold
from ..evidence import Cells
from ..evidence.signs import EMPTY, SIGN_INDEX
from ..reading import Doubt

# An entry less sure than this is a doubt: telling a player that a right one is wrong is worse.
SURE = 0.95


def read_entries(cells: Cells, givens: Grid, alphabet: tuple[str, ...]) -> tuple[Grid, list[Doubt]]:
    cols = len(givens[0])
    chances = cells.signs[..., [SIGN_INDEX[sign] for sign in (EMPTY, *alphabet)]].astype(float)
    chances[..., 1:] *= np.maximum(cells.entry, 0.01)[..., None]
    # Signs that the puzzle cannot hold are likelier misread than written, but not surely.
    foreign = 1 - cells.signs[..., [SIGN_INDEX[sign] for sign in (EMPTY, *alphabet)]].sum(-1)
    chances /= (chances.sum(-1) + 0.1 * foreign.clip(0) + 1e-9)[..., None]
    chances = chances.reshape(-1, len(alphabet) + 1)
    order = np.argsort(-chances, axis=1)
    free = np.ravel(givens) == 0
    doubts = [
        Doubt("entry", (divmod(int(cell), cols),), int(order[cell, 0]), int(order[cell, 1]))
        for cell in np.flatnonzero(free & (chances.max(1) < np.where(order[:, 0], SURE, 0.7)))
    ]
    return fold((order[:, 0] * free).tolist(), cols), doubts
