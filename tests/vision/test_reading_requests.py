"""A size and a kind that are asked for are met exactly, or refused."""

from dataclasses import replace

import numpy as np
import pytest
from pictures import read_one, scan

from puzzlelens import PuzzleLensError, generate
from puzzlelens.engine import all_kinds
from puzzlelens.engine.errors import NoGridError, UsageError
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


@pytest.mark.parametrize(
    ("kind", "has_marks"), [("diagonal", True), ("windoku", True), ("ripple", False)]
)
def test_a_named_kind_is_read_but_its_marks_are_not_vouched_for(kind, has_marks):
    puzzle = generate(kind, 9, 9, seed=1)
    reading = read_one(scan(puzzle), kind=kind)
    assert (reading.puzzle, reading.outcome.status) == (puzzle, "unique")
    assert reading.review == has_marks == any("may hide a given" in a for a in reading.advice)


@pytest.mark.parametrize("kind", [kind.name for kind in all_kinds() if kind.clue_keys])
def test_a_kind_with_clues_is_refused_before_any_search(kind):
    blank, asked = ArrayPicture(np.zeros((99, 99), np.uint8)), Settings(kind)
    corners = np.array([[0, 0], [90, 0], [90, 90], [0, 90]])
    with pytest.raises(UsageError, match="cannot be read from a picture"):
        read_picture(blank, asked)
    with pytest.raises(UsageError, match="cannot be read from a picture"):
        read_outlined(blank, corners, asked)


@pytest.mark.parametrize("corrections", [Corrections(), Corrections(["r1c1=."])])
def test_the_search_counts_against_the_timeout_of_later_stages(corrections):
    (reading,) = read_picture(ArrayPicture(scan(SUDOKU)), Settings(corrections=corrections))
    assert reading.time_left(10) < 10
