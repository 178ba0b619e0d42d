"""The puzzle model, the solver and the generator. Imports no image library."""

from .clash import Clash
from .generator import generate
from .geometry import Cell, Grid
from .puzzle import (
    JIGSAW_SIZES,
    KINDS,
    MAX_BLOCK,
    MAX_SIDE,
    SUDOKU_SIZES,
    Kind,
    Puzzle,
    box_blocks,
    box_shapes,
)
from .solver import Outcome, Status, solve

__all__ = [
    "JIGSAW_SIZES",
    "KINDS",
    "MAX_BLOCK",
    "MAX_SIDE",
    "SUDOKU_SIZES",
    "Cell",
    "Clash",
    "Grid",
    "Kind",
    "Outcome",
    "Puzzle",
    "Status",
    "box_blocks",
    "box_shapes",
    "generate",
    "solve",
]
