"""Which signs are print and which a player wrote, and what the player's say."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...engine import Grid
from ...engine.geometry import fold
from ..evidence import Cells
from ..evidence.signs import EMPTY, SIGN_INDEX
from ..reading import Doubt, Role

# In an answer grid no cell is surely empty, and no more than this share looks written.
WRITTEN_IN_ANSWER = 0.15
# With less print than this among the signs, the whole puzzle was copied out by hand.
PRINT_IN_COPY = 0.06
# Signs are of one style when their odds of being entries differ by less than this factor.
ALIKE = 4.0
# A half turn and the two mirrors, as the axes that each flips.
SYMMETRIES = ((0, 1), (0,), (1,))
# The share of cells that are allowed to ignore the pattern. It bounds what the pattern can decide.
EXCEPTIONS = 0.03
# The logarithm of how much likelier the print must be with the pattern than without.
EVIDENT = 12.0
# An entry less sure than this is a doubt: telling a player that a right one is wrong is worse.
SURE = 0.95


class Authorship(NamedTuple):
    """The cells once the grid as a whole has shown which signs are print."""

    cells: Cells
    role: Role
    by_hand: bool


def settle_authorship(cells: Cells) -> Authorship:
    """Grids whose signs are all of one style have no entries, whatever that style looks like."""
    all_givens = replace(cells, entry=np.zeros_like(cells.entry))
    full = cells.inked.min() > 0.05 and cells.inked.mean() > 0.9
    if full and (cells.entry > 0.8).mean() < WRITTEN_IN_ANSWER:
        return Authorship(all_givens, "answer", False)
    if not full and _all_look_alike(cells.entry[cells.inked > 0.5]):
        return Authorship(all_givens, "puzzle", False)
    if (cells.printed > 0.5).sum() < PRINT_IN_COPY * (cells.inked > 0.5).sum():
        return Authorship(all_givens, "answer" if full else "puzzle", True)
    return Authorship(_leaning_to_symmetry(cells), "puzzle", False)


def read_entries(cells: Cells, givens: Grid, alphabet: tuple[str, ...]) -> tuple[Grid, list[Doubt]]:
    """An entry may be wrong, so it is read on its own evidence, without the rules."""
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


def _all_look_alike(entry: np.ndarray) -> bool:
    """As when every given is blue: each might be typed in, but none more than another."""
    if not entry.size or entry.max() > 0.9:
        return False
    odds = entry / (1 - entry)
    return bool(odds.max() < ALIKE * odds.min())


def _leaning_to_symmetry(cells: Cells) -> Cells:
    """Where the print is plainly symmetric, as many publishers set it, a sign leans to the style of
    its counterpart. That tells neat entries from givens.
    """
    printed = cells.printed.astype(float)
    share = float(np.clip(printed.mean(), 0.01, 0.99))
    for axes in SYMMETRIES:
        counterpart = np.flip(printed, axes)
        if_printed = (1 - EXCEPTIONS) * counterpart / share + EXCEPTIONS
        if_not = (1 - EXCEPTIONS) * (1 - counterpart) / (1 - share) + EXCEPTIONS
        places = np.arange(printed.size).reshape(printed.shape)
        opposite = np.flip(places, axes)
        support = np.log(printed * if_printed + (1 - printed) * if_not)
        if support[places < opposite].sum() > EVIDENT:
            written = cells.entry * if_not
            leaning = written / (written + (1 - cells.entry) * if_printed)
            return replace(cells, entry=np.where(places == opposite, cells.entry, leaning))
    return cells
