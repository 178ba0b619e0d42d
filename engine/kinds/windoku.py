"""Windoku: four tinted windows are houses too."""

from collections.abc import Iterable
from itertools import product

from ..geometry import Cell
from ..puzzle import Puzzle
from ..rules import House, Rule
from .sudoku import Sudoku

WINDOWS = {
    f"the {height} {side} window": tuple(product(rows, cols))
    for height, rows in (("top", (1, 2, 3)), ("bottom", (5, 6, 7)))
    for side, cols in (("left", (1, 2, 3)), ("right", (5, 6, 7)))
}


class Windoku(Sudoku):
    name, title, other_names = "windoku", "Windoku", ("hyper", "nrc", "hyper sudoku")
    rules_in_words = "Each row, column, box and tinted window holds every digit once."
    sides = (9,)
    evidence = ("wall", "shaded")
    rarity = 3.0

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        yield from super().rules(puzzle)
        for label, cells in WINDOWS.items():
            yield House(puzzle.indices(cells), "window", label)

    def shaded(self, rows: int, cols: int) -> Iterable[Cell]:
        return sorted(cell for cells in WINDOWS.values() for cell in cells)

    def given_shares(self, side: int) -> tuple[float, float]:
        return 0.23, 0.36


KIND = Windoku()
