"""Many publishers place givens symmetrically, which helps to tell them from neat entries."""

from dataclasses import replace

import numpy as np

from ..evidence import Cells

# A half turn and the two mirrors, as the axes that each flips.
SYMMETRIES = ((0, 1), (0,), (1,))
# The share of cells that are allowed to ignore the pattern. It bounds what the pattern can decide.
EXCEPTIONS = 0.03
# The logarithm of how much likelier the print must be with the pattern than without.
EVIDENT = 12.0


def styled_by_symmetry(cells: Cells) -> Cells:
    """Where the print is plainly symmetric, a sign leans to the style of its counterpart."""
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
