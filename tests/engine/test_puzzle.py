from dataclasses import FrozenInstanceError, replace

import numpy as np
import pytest

from puzzlelens.engine import Puzzle, box_blocks, box_shapes, kind_named
from puzzlelens.engine.errors import InvalidPuzzleError, LimitError
from puzzlelens.engine.layout import layout_of


def zeros(rows, cols=None):
    return [[0] * (cols or rows) for _ in range(rows)]


def stripes(size):
    return [[row] * size for row in range(size)]


def test_any_nested_integers_give_the_same_hashable_puzzle():
    from_lists = Puzzle("suguru", [[1, 0], [0, 0]], [[7, 7], [7, -2]], entries=zeros(2))
    from_arrays = Puzzle("suguru", np.array([[1, 0], [0, 0]]), np.array([[3, 3], [3, 1]], np.uint8))
    assert {from_lists} == {from_arrays}
    assert from_lists.blocks == ((0, 0), (0, 1))
    assert from_lists.entries is None
    assert type(from_arrays.givens[0][0]) is int


def test_a_puzzle_is_frozen_and_replace_checks_the_copy():
    puzzle = Puzzle("sudoku", zeros(4))
    with pytest.raises(FrozenInstanceError):
        puzzle.title = "Monday"
    assert replace(puzzle, title="Monday").title == "Monday"
    with pytest.raises(InvalidPuzzleError):
        replace(puzzle, entries=zeros(6))


def test_boxes_default_to_wider_than_tall():
    assert box_shapes(6) == [(2, 3), (3, 2)]
    assert box_shapes(9) == [(3, 3)]
    assert box_shapes(7) == []
    assert Puzzle("sudoku", zeros(6)).blocks[2] == (2, 2, 2, 3, 3, 3)


@pytest.mark.parametrize("size", kind_named("sudoku").sides)
def test_a_jigsaw_with_regular_boxes_is_a_sudoku(size):
    for shape in box_shapes(size):
        puzzle = Puzzle("jigsaw", zeros(size), box_blocks(size, *shape))
        assert (puzzle.kind, puzzle.blocks) == ("sudoku", box_blocks(size, *shape))


def test_cell_names():
    wide = Puzzle("suguru", zeros(4, 30), zeros(4, 30))
    names = [wide.cell_name(cell) for cell in [(3, 2), (0, 25), (0, 26), (1, 29)]]
    assert names == ["C4", "Z1", "AA1", "AD2"]
    assert Puzzle("sudoku", zeros(4)).cell_name((3, 2)) == "r4c3"


def test_symbols():
    hexadecimal = Puzzle("sudoku", zeros(16), symbols="0123456789ABCDEF")
    assert [hexadecimal.symbol(digit) for digit in (0, 1, 16, 17)] == ["", "0", "F", "17"]
    assert Puzzle("sudoku", zeros(16)).symbol(16) == "16"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("str8ts", zeros(4)), "kind must be"),
        (("sudoku", []), "no cells"),
        (("sudoku", "1234"), "rows of whole numbers"),
        (("sudoku", [1, 2, 3, 4]), "rows of whole numbers"),
        (("suguru", [[0, 0], [0]], zeros(2)), "1 cells in row 2"),
        (("suguru", [[0, 1.0], [0, 0]], zeros(2)), "not a whole number"),
        (("suguru", [[0, True], [0, 0]], zeros(2)), "not a whole number"),
        (("suguru", [[0, -1], [0, 0]], zeros(2)), "outside 0 to 99"),
        (("suguru", zeros(2)), "needs blocks"),
        (("suguru", zeros(2), zeros(3)), "blocks is 3×3"),
        (("suguru", zeros(1, 5), zeros(1, 5)), "at least 2×2"),
        (("suguru", zeros(2), [[0, 1], [1, 0]]), "not connected"),
        (("sudoku", zeros(5)), "not 5×5"),
        (("sudoku", zeros(4, 6)), "not 4×6"),
        (("sudoku", zeros(4), stripes(4)), "regular boxes"),
        (("jigsaw", zeros(13), stripes(13)), "not 13×13"),
        (("sudoku", zeros(4), None, None, "ABC"), "4 are needed"),
        (("sudoku", zeros(4), None, None, "ABCA"), "twice"),
        (("sudoku", zeros(4), None, None, "AB\nC"), "visible"),
        (("sudoku", zeros(4), None, None, None, 3), "title"),
    ],
)
def test_malformed_data_is_refused(arguments, cause):
    with pytest.raises(InvalidPuzzleError, match=cause):
        Puzzle(*arguments)


def test_the_size_limit():
    with pytest.raises(LimitError, match="30×30"):
        Puzzle("suguru", zeros(2, 31), zeros(2, 31))


def test_a_sudoku_has_27_houses_and_20_peers_a_cell():
    layout = layout_of(Puzzle("sudoku", zeros(9)))
    assert len(set(layout.houses)) == 27
    assert {len(peers) for peers in layout.peers} == {20}


def test_suguru_peers_touch_or_share_a_block():
    layout = layout_of(Puzzle("suguru", zeros(2, 4), [[0, 0, 0, 0], [1, 1, 1, 2]]))
    assert sorted(layout.peers[0]) == [1, 2, 3, 4, 5]
    assert sorted(layout.peers[7]) == [2, 3, 6]


def test_puzzles_with_the_same_blocks_share_a_layout():
    empty = Puzzle("jigsaw", zeros(5), stripes(5))
    assert layout_of(empty) is layout_of(replace(empty, givens=stripes(5)))
