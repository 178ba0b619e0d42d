"""Killer Sudoku: dashed cages with sums lie over a Sudoku."""

from collections.abc import Iterable, Sequence
from random import Random

from ..arithmetic import Table
from ..caging import LARGE_CAGES, SMALL_CAGES, Caging
from ..draft import Draft
from ..puzzle import Puzzle
from ..rules import Distinct, Rule
from . import sudoku

CAGING = Caging((0, 50, 28, 14, 8), may_repeat=False, label=lambda digits, _: (sum(digits), "+"))


class Killer(sudoku.Sudoku):
    name, title = "killer", "Killer Sudoku"
    rules_in_words = (
        "Each row, column and box holds every digit once. "
        "The digits of a dashed cage differ, and add up to its small number."
    )
    sides = (4, 6, 9)
    clue_keys, operators = ("cages",), "+"
    techniques = ("combinations", "innies-outies", "cage-overlap", "parity")
    evidence = ("wall", "cage", "numbered")
    has_total = True
    rarity = 2.0

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        yield from super().rules(puzzle)
        for cage in puzzle.cages:
            cells = puzzle.indices(cage.cells)
            yield Distinct(cells, cage)
            yield Table(cells, cage.target, "+", puzzle.rows, cage)

    def imbalance(self, puzzle: Puzzle) -> str:
        total, due = (
            sum(cage.target for cage in puzzle.cages),
            puzzle.rows * sum(range(puzzle.rows + 1)),
        )
        return f"the cages add up to {total}, not {due}" if total != due else ""

    def full_grid(self, rows: int, cols: int, rng: Random) -> Puzzle:
        return CAGING.caged(self.name, sudoku.KIND.full_grid(rows, cols, rng).givens, rng)

    def given_shares(self, side: int) -> tuple[float, float]:
        return 0, 0

    def tightened(self, draft: Draft, cells: Sequence[int], rng: Random) -> Draft:
        return CAGING.recut(draft, cells, SMALL_CAGES, rng)

    def loosened(self, draft: Draft, cells: Sequence[int], rng: Random) -> Draft:
        return CAGING.recut(draft, cells, LARGE_CAGES, rng)


KIND = Killer()
