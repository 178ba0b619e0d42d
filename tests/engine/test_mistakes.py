"""The rule that a wrong entry breaks."""

from dataclasses import replace

import numpy as np
import pytest
from placed import small

import puzzlelens
from puzzlelens import Cage, Puzzle
from puzzlelens.engine import KINDS
from puzzlelens.engine.tutor.mistakes import mistakes

EMPTY = [[0] * 4] * 4
ROWS = [[row] * 4 for row in range(4)]
CAGES = [
    Cage(tuple((row, col) for col in cols), 5, "+") for row in range(4) for cols in ((0, 1), (2, 3))
]


def grid(**digits):
    return [[digits.get(f"r{row}c{col}", 0) for col in range(1, 5)] for row in range(1, 5)]


@pytest.mark.parametrize(
    ("puzzle", "text", "others"),
    [
        (
            Puzzle("sudoku", grid(r1c4=2), entries=grid(r1c1=2)),
            "repeats the 2 in r1c4, in row 1",
            [(0, 3)],
        ),
        (Puzzle("sudoku", grid(r2c2=2), entries=grid(r1c1=2)), "in its box", [(1, 1)]),
        (Puzzle("suguru", grid(r2c2=2), ROWS, grid(r1c1=2)), "touches the 2 in B2", [(1, 1)]),
        (
            Puzzle("ripple", grid(r3c1=2), ROWS, grid(r1c1=2)),
            "too close to the 2 in r3c1",
            [(2, 0)],
        ),
        (Puzzle("suguru", EMPTY, ROWS, grid(r1c1=5)), "too large", []),
        (
            Puzzle("futoshiki", EMPTY, None, grid(r1c1=4), less=[((0, 0), (0, 1))]),
            "cannot be less than r1c2",
            [],
        ),
        (
            Puzzle("killer", grid(r1c2=1), None, grid(r1c1=3), cages=CAGES),
            "the 5 cage at r1c1, with the 1 in r1c2",
            [(0, 1)],
        ),
        (
            Puzzle("sudoku", grid(r1c2=2, r1c3=3, r3c4=4), entries=grid(r1c1=1)),
            "r1c4 has no option left",
            [],
        ),
        (Puzzle("sudoku", EMPTY, entries=grid(r1c1=1)), "breaks no rule yet", []),
    ],
)
def test_each_sort_of_rule_is_named(puzzle, text, others):
    (mistake,) = mistakes(puzzle, [(0, 0)])
    assert text in mistake.text
    assert list(mistake.others) == others


def test_a_right_digit_is_a_better_witness_than_a_wrong_or_unclear_one():
    puzzle = Puzzle("sudoku", grid(r4c1=2), entries=grid(r1c1=2, r1c2=2))
    assert [each.others for each in mistakes(puzzle, [(0, 0), (0, 1)])] == [((3, 0),), ((0, 0),)]
    puzzle = Puzzle("sudoku", EMPTY, entries=grid(r1c1=2, r1c2=2))
    assert [each.others for each in mistakes(puzzle, [(0, 0)], unclear=[(0, 1)])] == [()]


@pytest.mark.parametrize("kind", KINDS)
def test_in_a_full_grid_every_wrong_entry_breaks_a_rule(kind):
    puzzle = small(kind)
    full = np.array(puzzlelens.solve(puzzle).solution) - puzzle.givens
    for cell in map(tuple, np.argwhere(full)[::7].tolist()):
        entries = full.copy()
        entries[cell] = full[cell] % puzzle.largest_digit + 1
        (mistake,) = puzzlelens.check(replace(puzzle, entries=entries))
        assert mistake.cell == cell
        assert mistake.others or mistake.clue or "too large" in mistake.text
