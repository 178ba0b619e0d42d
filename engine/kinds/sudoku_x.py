"""Sudoku X: the two long diagonals are houses too."""

from collections.abc import Iterable

from ..geometry import Cell
from ..puzzle import Puzzle
from ..rules import House, Rule
from .sudoku import Sudoku


class SudokuX(Sudoku):
    name, title, other_names = "sudoku-x", "Sudoku X", ("diagonal", "x-sudoku")
    rules_in_words = "Each row, column, box and long diagonal holds every digit once."
    sides = (6, 9)
    evidence = ("wall", "shaded")
    rarity = 3.0

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        yield from super().rules(puzzle)
        for slope, cells in _diagonals(puzzle.rows).items():
            yield House(puzzle.indices(cells), "diagonal", f"the {slope} diagonal")

    def shaded(self, rows: int, cols: int) -> Iterable[Cell]:
        return sorted({cell for cells in _diagonals(rows).values() for cell in cells})

    def given_shares(self, side: int) -> tuple[float, float]:
        return 0.25, 0.38


def _diagonals(side: int) -> dict[str, list[Cell]]:
    return {
        "falling": [(row, row) for row in range(side)],
        "rising": [(row, side - 1 - row) for row in range(side)],
    }


KIND = SudokuX()
