"""Futoshiki: a Latin square with signs between some of its cells."""

from collections.abc import Iterable

from ..puzzle import Puzzle
from ..rules import Less, Rule, rows_and_columns
from .kind import Kind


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

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        yield from rows_and_columns(puzzle.rows)
        for sign in puzzle.less:
            smaller, larger = puzzle.indices(sign.cells)
            yield Less(smaller, larger, sign)


KIND = Futoshiki()
