"""A size and a kind that are asked for are met exactly, or refused."""

from dataclasses import replace

import numpy as np
import pytest
from pictures import assert_reads, read_one, scan

from puzzlelens import PuzzleLensError, generate
from puzzlelens.engine.errors import NoGridError
from puzzlelens.vision.picture.load import ArrayPicture
from puzzlelens.vision.read import read_outlined, read_picture
from puzzlelens.vision.settings import Corrections, Settings

SUGURU, SUDOKU = generate("suguru", 6, 6, seed=1), generate("sudoku", 6, 6, seed=1)


@pytest.mark.parametrize("puzzle", [SUGURU, SUDOKU, generate("sudoku", 8, 8, seed=1)])
def test_another_size_or_kind_is_never_returned(puzzle):
    picture, asked = ArrayPicture(scan(puzzle)), Settings(size=(2 * puzzle.rows,) * 2)
    with pytest.raises(NoGridError, match=f"no {asked.wanted} found: .* {puzzle.rows}×"):
        read_picture(picture, asked)
    for kind in ("suguru", "sudoku", "jigsaw"):
        try:
            (reading,) = read_picture(picture, replace(asked, size=None, kind=kind))
            assert reading.puzzle.kind == kind
        except PuzzleLensError as error:
            assert kind != puzzle.kind and kind in str(error)


def test_a_refusal_names_the_kind_that_is_there():
    with pytest.raises(NoGridError, match="no jigsaw found: the grid reads as 6×6 sudoku"):
        read_one(scan(SUDOKU), kind="jigsaw")


@pytest.mark.parametrize("kind", ["diagonal", "windoku", "ripple"])
def test_a_named_kind_is_read(kind):
    puzzle = generate(kind, 9, 9, seed=1)
    assert_reads(scan(puzzle), puzzle, kind=kind)


def test_a_named_kind_whose_marks_do_not_show_is_read_but_not_vouched_for():
    puzzle = generate("sudoku-x", 9, 9, seed=1)
    reading = read_one(scan(replace(puzzle, kind="sudoku")), kind="sudoku-x")
    assert (reading.puzzle, reading.outcome.status, reading.review) == (puzzle, "unique", True)


def test_clues_are_read_within_corners_marked_by_hand():
    kenken = generate("kenken", 6, 6, seed=1)
    corners = np.array([[1, 1], [7, 1], [7, 7], [1, 7]], float) * 56
    reading = read_outlined(ArrayPicture(scan(kenken, cell=56)), corners, Settings("kenken"))
    assert (reading.puzzle, reading.review) == (kenken, True)


@pytest.mark.parametrize("corrections", [Corrections(), Corrections(["r1c1=."])])
def test_the_search_counts_against_the_timeout_of_later_stages(corrections):
    (reading,) = read_picture(ArrayPicture(scan(SUDOKU)), Settings(corrections=corrections))
    assert reading.time_left(10) < 10
