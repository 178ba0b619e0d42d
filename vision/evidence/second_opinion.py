"""The default reader of cells, with Tesseract asked about the print that it is unsure of."""

from dataclasses import replace

import numpy as np

from . import Cells, GridView, network_reader, tesseract_reader

# A printed sign is doubtful when the network gives the others more than this together.
DOUBTFUL = 0.005
# Tesseract is often sure and wrong: it may change the odds of two signs by this factor at most.
MOST_SWAY = 10


def read_cells(view: GridView) -> Cells:
    cells = network_reader.read_cells(view)
    inked = cells.signs[..., 1:]
    doubtful = (cells.printed > 0.5) & (inked.max(-1) < (1 - DOUBTFUL) * cells.inked)
    if not doubtful.any():
        return cells
    # It chooses between signs, but has no say on whether there is one, or whose it is.
    opinion = tesseract_reader.read_cells(view, only=doubtful).signs[..., 1:]
    weighed = inked * (1 + (MOST_SWAY - 1) * opinion)
    weighed *= (inked.sum(-1) / (weighed.sum(-1) + 1e-30))[..., None]
    return replace(cells, signs=np.dstack([cells.signs[..., :1], weighed]))
