"""Print on the back of the page, which shows through faint and mirrored and can pass for pencil."""

import numpy as np

from .. import networks
from ..grid.mesh import Floats
from .features import SIGN_LOGITS, TURN_LOGITS
from .signs import EMPTY, OTHER, SIGN_INDEX

# Against the grid's print at 1. Paper lets no more than this through.
FAINT = 0.24
# A lone sign says too little: 0, 1 and 8 are their own mirror images.
FEWEST_SIGNS = 3
# How much clearer the faint signs must be in a mirror, on average.
CLEARER = 0.15


def showing_through(ink: Floats, written: Floats) -> np.ndarray:
    """Which cells of `cell_ink` show the back of the page, given each one's chance of an entry."""
    cover = ink.mean(1, keepdims=True)
    peaks = cover[:, :, 6:-6, 6:-6].max((1, 2, 3))
    faint = peaks < FAINT
    if (faint & (written > 0.1)).sum() < FEWEST_SIGNS:
        return np.zeros_like(faint)
    # A crease or a shadow's edge darkens some of them.
    suspects = (peaks < 2 * FAINT) & (written > 0.1)
    darkened = cover[suspects] / peaks[suspects, None, None, None].clip(0.05)
    darkened = np.repeat(darkened.clip(-2, 2), 3, axis=1)
    gains = np.zeros_like(peaks)
    gains[suspects] = _clarity(darkened[..., ::-1]) - _clarity(darkened)
    return (faint | (gains > CLEARER)) & (gains[faint & suspects].mean() > CLEARER)


def _clarity(ink: Floats) -> Floats:
    """The chance that each cell shows its likeliest sign, upright."""
    looks = networks.run("cells", ink)
    signs = networks.softmax(looks[:, SIGN_LOGITS])
    signs[:, [SIGN_INDEX[EMPTY], SIGN_INDEX[OTHER]]] = 0
    upright = networks.softmax(looks[:, TURN_LOGITS])[:, 0]
    return signs.max(1) * upright
