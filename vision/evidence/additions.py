"""What was typed or drawn onto a PDF's page is a player's, however like print it looks."""

from dataclasses import replace

import numpy as np

from . import Cells


def with_additions_as_entries(cells: Cells, printed: Cells) -> Cells:
    """`printed` are the same cells on the page without its additions."""
    was_there = printed.inked > 0.5
    added = (cells.inked > 0.5) & ~was_there
    # On a blank grid, the puzzle itself was added.
    if not (was_there.any() and added.any()):
        return cells
    return replace(cells, entry=np.where(was_there, printed.entry, np.float32(1)))
