"""Killer Sudoku: dashed cages with sums lie over a Sudoku."""

from collections.abc import Iterable

from ..arithmetic import Table
from ..puzzle import Puzzle
from ..rules import Distinct, Rule
from .sudoku import Sudoku


class Killer(Sudoku):
    name, title = "killer", "Killer Sudoku"
    rules_in_words = (
        "Each row, column and box holds every digit once. "
        "The digits of a dashed cage differ, and add up to its small number."
    )
    sides = (4, 6, 9)
    clue_keys, operators = ("cages",), "+"
    techniques = ("combinations", "innies-outies", "cage-overlap", "parity")
    evidence = ()

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        yield from super().rules(puzzle)
        for cage in puzzle.cages:
            cells = puzzle.indices(cage.cells)
            yield Distinct(cells, cage)
            yield Table(cells, cage.target, "+", puzzle.rows, cage)


KIND = Killer()
