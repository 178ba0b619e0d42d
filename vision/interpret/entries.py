"""What a player wrote. It may be wrong, so it is read on its own evidence, without the rules."""

import numpy as np

from ...engine import Grid
from ...engine.geometry import fold
from ..evidence.signs import EMPTY, SIGN_INDEX
from ..reading import Doubt
from .search import Candidate

# An entry or an empty cell with less than this chance is in doubt.
SURE, SURELY_EMPTY = 0.9, 0.7
# Players are mostly right. So an entry that reads as the right digit needs less certainty, and
# one that reads as another is a mistake only if the right digit is this unlikely.
SURE_IF_RIGHT, RULED_OUT = 0.5, 0.02
# Signs that the puzzle cannot hold are likelier misread than written, but not surely.
FOREIGN_SHARE = 0.1


def read_entries(best: Candidate) -> tuple[Grid, list[Doubt]]:
    """The solution never changes what is read: it only says how sure that must be."""
    puzzle, cells = best.puzzle, best.hypothesis.evidence.cells
    alphabet = best.hypothesis.alphabet[: puzzle.largest_digit]
    chances = cells.signs[..., [SIGN_INDEX[sign] for sign in (EMPTY, *alphabet)]].astype(float)
    chances = chances.reshape(-1, len(alphabet) + 1)
    total = chances.sum(1, keepdims=True)
    chances /= total + FOREIGN_SHARE * (1 - total).clip(0) + 1e-9
    free = np.ravel(puzzle.givens) == 0
    free[list(puzzle.indices(puzzle.black))] = False
    order, each = np.argsort(-chances, axis=1), np.arange(len(chances))
    read, chance = order[:, 0], chances.max(1)
    is_sure = chance > np.where(read, SURE, SURELY_EMPTY)
    if best.outcome.solution:
        right = np.ravel(best.outcome.solution)
        is_sure &= (read == 0) | (chances[each, right] < RULED_OUT)
        is_sure |= (read == right) & (chance > SURE_IF_RIGHT)
    doubts = [
        Doubt("entry", (divmod(cell, puzzle.cols),), int(read[cell]), int(order[cell, 1]))
        for cell in np.flatnonzero(free & ~is_sure).tolist()
    ]
    return fold((read * free).tolist(), puzzle.cols), doubts
