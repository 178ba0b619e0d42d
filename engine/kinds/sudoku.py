"""Sudoku, on which the kinds with more houses or cages build."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random

from ..filling import filled_square
from ..geometry import Grid, block_cells
from ..puzzle import Puzzle
from ..rules import House, Rule, rows_and_columns
from .kind import Kind

NINE_BOXES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)


class Sudoku(Kind):
    name, title = "sudoku", "Sudoku"
    rules_in_words = "Each row, column and box holds every digit once."
    sides = (4, 6, 8, 9, 12, 16)
    blocks = "boxes"
    evidence = ("wall",)
    rarity = 0.0

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        return *_boxes(puzzle.blocks), *rows_and_columns(puzzle.rows)

    def full_grid(self, rows: int, cols: int, rng: Random) -> Puzzle:
        return filled_square(lambda: Puzzle(self.name, [[0] * cols] * rows), rng)


def is_classic(puzzle: Puzzle) -> bool:
    """Whether it is the plain 9×9, which has bands and a whole group of symmetries."""
    return puzzle.definition is KIND and puzzle.rows == 9


@lru_cache(maxsize=16)
def _boxes(blocks: Grid) -> tuple[House, ...]:
    is_nine = len(blocks) == len(NINE_BOXES)
    return tuple(
        House(tuple(cells), "box", f"the {NINE_BOXES[number]} box" if is_nine else "")
        for number, cells in enumerate(block_cells(blocks))
    )


KIND = Sudoku()
