"""Read a number puzzle from a picture, solve it, and draw the solution back on the picture.

The names in `__all__` are the public API. Everything else may change between releases.
"""

from .api import display
from .api.files import Collection, digitize, open_collection, read, write
from .api.pictures import draw, render
from .api.puzzles import analyze, check, explain, generate, hint, solve
from .engine import Cage, Inequality, Outcome, Puzzle, Run
from .engine.errors import PuzzleLensError
from .engine.shown import Shown
from .vision.reading import Doubt, Reading, Repair

__version__ = "0.1.0"
__all__ = [
    "Cage",
    "Collection",
    "Doubt",
    "Inequality",
    "Outcome",
    "Puzzle",
    "PuzzleLensError",
    "Reading",
    "Repair",
    "Run",
    "analyze",
    "check",
    "digitize",
    "draw",
    "explain",
    "generate",
    "hint",
    "open_collection",
    "read",
    "render",
    "solve",
    "write",
]

Shown.as_text, Shown.as_svg = display.as_text, display.as_svg
