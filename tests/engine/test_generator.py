from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest
from brute_force import solutions

from puzzlelens.engine import KINDS, generate, kind_named, solve
from puzzlelens.engine.errors import LimitError, UsageError
from puzzlelens.engine.geometry import every_cell, is_connected, side_neighbours
from puzzlelens.engine.kinds.suguru import Suguru

SHAPES = [
    *((k, side, side) for k in KINDS if kind_named(k).is_square for side in kind_named(k).sides),
    *(("ripple", *size) for size in [(2, 2), (2, 30), (12, 9)]),
    *(("kakuro", *size) for size in [(3, 3), (7, 3), (4, 10), (5, 30), (14, 12)]),
    *(("suguru", *size) for size in [(2, 2), (2, 30), (3, 3), (11, 4), (10, 15), (30, 30)]),
]


def block_sizes(puzzle):
    return list(Counter(chain(*puzzle.blocks)).values())


def given_share(puzzle):
    return sum(map(bool, chain(*puzzle.givens))) / (puzzle.rows * puzzle.cols)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_size_is_unique(shape):
    puzzle = generate(*shape, seed=1)
    assert (puzzle.kind, puzzle.rows, puzzle.cols) == shape
    assert given_share(puzzle) < 1
    assert bool(given_share(puzzle)) != (puzzle.kind in ("killer", "kenken", "kakuro"))
    assert solve(puzzle).status == "unique"


@pytest.mark.parametrize("shape", [("suguru", 5, 5), ("sudoku", 6, 6), ("jigsaw", 4, 4)])
def test_brute_force_finds_one_solution(shape):
    for seed in range(25):
        puzzle = generate(*shape, seed)
        assert puzzle.kind == shape[0]
        assert len(solutions(puzzle)) == 1


@pytest.mark.parametrize("kind", KINDS)
def test_the_seed_decides_the_puzzle(kind):
    shape = (kind, 9, 9) if kind == "windoku" else (kind, 6, 6)
    puzzles = [generate(*shape, seed) for seed in (-1, 0, 1, 2)]
    assert len(set(puzzles)) == 4
    assert puzzles == [generate(*shape, seed) for seed in (-1, 0, 1, 2)]


def test_suguru_look_like_published_ones():
    puzzles = [generate("suguru", 8, 8, seed) for seed in range(30)]
    sizes = Counter(chain.from_iterable(map(block_sizes, puzzles)))
    assert sorted(sizes) == [1, 2, 3, 4, 5]
    assert 0.65 < sizes[5] / sizes.total() < 0.9
    assert (sizes[1] + sizes[2]) / sizes.total() < 0.13
    assert 0.15 < sum(map(given_share, puzzles)) / len(puzzles) < 0.3


def test_a_sudoku_has_as_many_givens_as_a_newspaper_gives():
    for seed in range(10):
        assert 22 <= 81 * given_share(generate("sudoku", 9, 9, seed)) <= 36


def test_killer_cages_are_mostly_of_two_to_five_cells():
    cages = [cage for seed in range(4) for cage in generate("killer", 9, 9, seed).cages]
    sizes = Counter(len(cage.cells) for cage in cages)
    assert max(sizes) == 5
    assert sizes[1] < 0.05 * len(cages)
    assert sizes[2] > sizes[3] > sizes[4]


@pytest.mark.parametrize("side", [3, 4, 6])
def test_a_kenken_has_all_four_operators(side):
    for seed in range(8):
        cages = generate("kenken", side, side, seed).cages
        assert {cage.op for cage in cages} - {"="} == set("+-*/")
        assert all(len(cage.cells) == 2 for cage in cages if cage.op in "-/")


def test_a_futoshiki_has_few_givens_and_no_spare_sign():
    for seed in range(5):
        puzzle = generate("futoshiki", 5, 5, seed)
        assert 25 * given_share(puzzle) <= 4 < len(puzzle.less)
        for sign in puzzle.less:
            assert solve(replace(puzzle, less=set(puzzle.less) - {sign})).status == "multiple"


@pytest.mark.parametrize(("rows", "cols"), [(6, 6), (10, 10), (7, 15)])
def test_a_kakuro_pattern_is_a_symmetric_crossword(rows, cols):
    for seed in range(3):
        puzzle = generate("kakuro", rows, cols, seed)
        white = set(every_cell(rows, cols)) - set(puzzle.black)
        assert white == {(rows - row, cols - col) for row, col in white}
        assert is_connected(puzzle.indices(white), side_neighbours(rows, cols))
        assert 0.55 < len(white) / ((rows - 1) * (cols - 1)) < 0.8
        assert all(2 <= len(run.cells) <= 9 and run.target for run in puzzle.runs)
        assert sum(len(run.cells) for run in puzzle.runs) == 2 * len(white)


@pytest.mark.parametrize(("rows", "cols"), [(2, 2), (9, 2), (3, 8), (11, 4)])
def test_a_kakuro_that_is_too_narrow_is_refused(rows, cols):
    with pytest.raises(UsageError, match=f"a {rows}×{cols} kakuro is too narrow"):
        generate("kakuro", rows, cols, 0)


def test_ripple_blocks_come_in_every_size():
    sizes = Counter(size for s in range(8) for size in block_sizes(generate("ripple", 8, 8, s)))
    assert all(0.05 < sizes[size] / sizes.total() < 0.35 for size in range(1, 7))


@pytest.mark.parametrize("largest", range(4, 10))
def test_the_largest_block_can_be_chosen(largest):
    puzzle = generate(Suguru(largest), 9, 10, 0)
    assert max(block_sizes(puzzle)) == largest
    assert solve(puzzle).status == "unique"


def test_blocks_of_four_fit_odd_and_even_sides():
    for rows in range(2, 8):
        for cols in range(2, 8):
            puzzle = generate(Suguru(4), rows, cols, 0)
            assert (puzzle.rows, puzzle.cols, max(block_sizes(puzzle))) == (rows, cols, 4)
            assert solve(puzzle).status == "unique"


@pytest.mark.parametrize(
    "shape",
    [("suguru", 1, 5), ("sudoku", 7, 7), ("sudoku", 9, 6), ("jigsaw", 16, 16), ("str8ts", 9, 9)],
)
def test_a_bad_size_or_kind_is_a_usage_error(shape):
    with pytest.raises(UsageError):
        generate(*shape, 0)


@pytest.mark.parametrize("largest", [3, 10])
def test_a_bad_largest_block_is_a_usage_error(largest):
    with pytest.raises(UsageError, match="4 to 9"):
        generate(Suguru(largest), 6, 6, 0)


def test_the_size_limit():
    with pytest.raises(LimitError):
        generate("suguru", 31, 5, 0)
