from collections import Counter
from itertools import chain

import pytest
from brute_force import solutions

from puzzlelens.engine import generate, kind_named, solve
from puzzlelens.engine.errors import LimitError, UsageError
from puzzlelens.engine.kinds.suguru import Suguru

SHAPES = [
    *(("sudoku", size, size) for size in kind_named("sudoku").sides),
    *(("jigsaw", size, size) for size in kind_named("jigsaw").sides),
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
    assert 0 < given_share(puzzle) < 1
    assert solve(puzzle).status == "unique"


@pytest.mark.parametrize("shape", [("suguru", 5, 5), ("sudoku", 6, 6), ("jigsaw", 4, 4)])
def test_brute_force_finds_one_solution(shape):
    for seed in range(25):
        puzzle = generate(*shape, seed)
        assert puzzle.kind == shape[0]
        assert len(solutions(puzzle)) == 1


@pytest.mark.parametrize("shape", [("suguru", 7, 9), ("sudoku", 9, 9), ("jigsaw", 7, 7)])
def test_the_seed_decides_the_puzzle(shape):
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
