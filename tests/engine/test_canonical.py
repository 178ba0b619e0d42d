"""The canonical form is equal for the same puzzle in disguise, and for no other."""

from itertools import combinations, permutations, product
from random import Random

import numpy as np
import pytest
from symmetries import disguised, solved_grids

from puzzlelens import Puzzle, generate, solve
from puzzlelens.engine.analysis.canonical import canonical
from puzzlelens.formats.line import parse_line

SOLVED = solved_grids(3)
REGULAR = [[(3 * row + row // 3 + col) % 9 + 1 for col in range(9)] for row in range(9)]
SHAPES = {
    "empty": lambda row, col: False,
    "full": lambda row, col: True,
    "row": lambda row, col: row == 4,
    "band": lambda row, col: row < 3,
    "diagonal": lambda row, col: row == col,
    "three boxes": lambda row, col: row // 3 == col // 3,
}


def form(givens):
    return canonical(Puzzle("sudoku", givens))


def assert_survives_disguise(givens, rng):
    assert {form(disguised(givens, rng)) for _ in range(3)} == {form(givens)}


def test_a_sudoku_of_any_fullness_keeps_its_form_in_disguise():
    rng = Random(0)
    for share, solution in product((0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8, 0.97), SOLVED * 3):
        assert_survives_disguise([[n * (rng.random() < share) for n in r] for r in solution], rng)


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_so_does_one_with_many_symmetries_of_its_own(shape):
    for digits in (SOLVED[0], REGULAR, [range(1, 10)] * 9):
        givens = [[digits[row][col] * shape(row, col) for col in range(9)] for row in range(9)]
        assert_survives_disguise(givens, Random(1))


def test_and_a_misprinted_one():
    rng = Random(2)
    for blanks in (1, 10, 40, 100) * 5:
        numbers = [0] * blanks + [1, 1, 2, 12, 71]
        assert_survives_disguise([rng.choices(numbers, k=9) for _ in range(9)], rng)


def test_the_form_of_a_sudoku_is_one_of_its_arrangements():
    """Tried over the whole group, so two different puzzles cannot share a form."""
    boxes = np.arange(9).reshape(3, 3).tolist()
    orders = np.array(
        [sum(o, ()) for bands in permutations(boxes) for o in product(*map(permutations, bands))]
    )

    def is_arrangement(givens, target):
        filled = target > 0
        for grid in (givens, givens.T):
            for rows in orders[((grid > 0).sum(1)[orders] == filled.sum(1)).all(1)]:
                for cols in orders[((grid[rows] > 0).T[orders] == filled.T).all((1, 2))]:
                    pairs = set(zip(grid[rows][:, cols].flat, target.flat, strict=True))
                    if len(pairs) == len(set(grid.flat)) == len(set(target.flat)):
                        return True
        return False

    puzzles = [generate("sudoku", 9, 9, seed=seed) for seed in range(6)]
    forms = [parse_line(canonical(puzzle)) for puzzle in puzzles]
    for (a, puzzle), (b, other) in product(enumerate(puzzles), enumerate(forms)):
        assert is_arrangement(np.array(puzzle.givens), np.array(other.givens)) == (a == b)
    assert {solve(other).status for other in forms} == {"unique"}


def test_two_givens_make_exactly_ten_puzzles():
    """They share a minirow, a line, a box, a band or nothing; and they are equal or not."""
    forms = set()
    for (first, second), digit in product(combinations(range(45), 2), (1, 2)):
        if first < 3:
            givens = np.zeros(81, int)
            givens[[first, second]] = 1, digit
            forms.add(form(givens.reshape(9, 9)))
    assert len(forms) == 10


@pytest.mark.parametrize(
    ("kind", "rows", "cols"), [("suguru", 5, 8), ("jigsaw", 9, 9), ("sudoku", 6, 6)]
)
def test_other_puzzles_have_turns_and_reflections_only(kind, rows, cols):
    puzzle = generate(kind, rows, cols, seed=1)
    layers = np.array([puzzle.givens, puzzle.blocks])
    views = [
        np.rot90(side, turns, (1, 2)) for side in (layers, layers[:, ::-1]) for turns in range(4)
    ]
    assert {canonical(Puzzle(kind, *view)) for view in views} == {canonical(puzzle)}
    relabelled = np.array([0, 2, 1, *range(3, 10)])[layers[0]]
    assert canonical(Puzzle(kind, relabelled, puzzle.blocks)) != canonical(puzzle)


def test_blocks_and_kind_count_and_entries_and_titles_do_not():
    empty, stripes = [[0] * 4] * 4, [[row] * 4 for row in range(4)]
    bent = [[0, 0, 0, 1], [0, 1, 1, 1], [2] * 4, [3] * 4]
    puzzles = [Puzzle(kind, empty, b) for kind in ("suguru", "jigsaw") for b in (stripes, bent)]
    assert len(set(map(canonical, puzzles))) == 4
    played = Puzzle("suguru", empty, stripes, entries=bent, title="No. 7")
    assert canonical(played) == canonical(puzzles[0])
