"""The puzzle model, its kinds and rules, the solver and the generator. Imports no image library."""

from .clash import Clash
from .clues import Cage, Clue, Inequality, Run
from .generator import generate
from .geometry import MAX_SIDE, MIN_SIDE, Cell, Grid, box_blocks, box_shapes
from .kinds import KINDS, Kind, all_kinds, find_kind, kind_named
from .puzzle import Puzzle
from .solver import Outcome, Status, solutions, solve

__all__ = [
    "KINDS",
    "MAX_SIDE",
    "MIN_SIDE",
    "Cage",
    "Cell",
    "Clash",
    "Clue",
    "Grid",
    "Inequality",
    "Kind",
    "Outcome",
    "Puzzle",
    "Run",
    "Status",
    "all_kinds",
    "box_blocks",
    "box_shapes",
    "find_kind",
    "generate",
    "kind_named",
    "solutions",
    "solve",
]
