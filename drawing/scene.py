"""What a clean grid shows before any step is marked on it: walls, digits and labels."""

from collections.abc import Iterator
from itertools import product

from ..engine.geometry import Grid, column_letters
from ..engine.puzzle import Puzzle
from .marks import Digit, Label, Point

LABEL_GAP = 0.33  # In cells, from the frame.


def walls(puzzle: Puzzle) -> Iterator[tuple[Point, Point]]:
    """The two ends of each side of a cell that parts two blocks."""
    blocks = puzzle.blocks
    for row, col in product(range(puzzle.rows), range(puzzle.cols)):
        if col and blocks[row][col - 1] != blocks[row][col]:
            yield (col, row), (col, row + 1)
        if row and blocks[row - 1][col] != blocks[row][col]:
            yield (col, row), (col + 1, row)


def digit_marks(puzzle: Puzzle, written: Grid | None) -> Iterator[Digit]:
    """The givens and, in the other cells, whatever is `written`."""
    for row, col in product(range(puzzle.rows), range(puzzle.cols)):
        if given := puzzle.givens[row][col]:
            yield Digit((row, col), puzzle.symbol(given), "given")
        elif written and written[row][col]:
            yield Digit((row, col), puzzle.symbol(written[row][col]), "entry")


def label_marks(puzzle: Puzzle) -> Iterator[Label]:
    """So that a player can find the cells that a sentence names."""
    for col in range(puzzle.cols):
        name = column_letters(col) if puzzle.kind == "suguru" else str(col + 1)
        yield Label((col + 0.5, -LABEL_GAP), name)
    for row in range(puzzle.rows):
        yield Label((-LABEL_GAP, row + 0.5), str(row + 1))
