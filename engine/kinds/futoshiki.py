"""Futoshiki: a Latin square with signs between some of its cells."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from ..clues import Inequality
from ..draft import Draft
from ..filling import latin_square
from ..geometry import fold, side_neighbours
from ..puzzle import Puzzle
from ..rules import Less, Rule, rows_and_columns
from .kind import Kind

# How often a cell is made easier by its digit, although it has room for another sign.
GIVEN_CHANCE = 0.15


class Futoshiki(Kind):
    name, title, other_names = "futoshiki", "Futoshiki", ("unequal",)
    rules_in_words = (
        "Each row and column holds every digit once. "
        "A sign between two cells points at the smaller digit."
    )
    sides, usual_size = range(4, 10), (5, 5)
    clue_keys = ("less",)
    has_gaps = True
    techniques = ("inequality",)
    evidence = ("smaller",)

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        yield from rows_and_columns(puzzle.rows)
        for sign in puzzle.less:
            smaller, larger = puzzle.indices(sign.cells)
            yield Less(smaller, larger, sign)

    def full_grid(self, rows: int, cols: int, rng: Random) -> Puzzle:
        """It has every sign, too."""
        digits = latin_square(rows, rng)
        signs = [sign for cell in range(len(digits)) for sign in _signs(cell, digits, rows)]
        return Puzzle(self.name, fold(digits, cols), less=signs)

    def given_shares(self, side: int) -> tuple[float, float]:
        return 0.02, 0.14

    def tightened(self, draft: Draft, cells: Sequence[int], rng: Random) -> Draft:
        puzzle, less, given = draft.puzzle, set(draft.puzzle.less), []
        for cell in cells:
            unused = [s for s in _signs(cell, draft.solution, puzzle.rows) if s not in less]
            if unused and rng.random() > GIVEN_CHANCE:
                less.add(rng.choice(unused))
            else:
                given.append(cell)
        return Draft(replace(puzzle, less=less), draft.solution).giving(given)


def _signs(cell: int, digits: Sequence[int], side: int) -> list[Inequality]:
    pairs = (sorted((cell, o), key=digits.__getitem__) for o in side_neighbours(side, side)[cell])
    return [Inequality(divmod(smaller, side), divmod(larger, side)) for smaller, larger in pairs]


KIND = Futoshiki()
