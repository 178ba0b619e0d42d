"""What a player wrote, and what only looks like it, through the real networks."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from pictures import PLAIN, assert_reads, page, printed, read_one, scan

from puzzlelens import Puzzle, generate, read, solve
from puzzlelens.vision.evidence.features import grounds
from puzzlelens.vision.grid.straighten import FlatGrid

SUDOKU = generate("sudoku", 9, 9, seed=1)
FREE = np.array(SUDOKU.givens) == 0
WRITTEN = np.array(solve(SUDOKU).solution) * FREE


@pytest.mark.parametrize("seed", range(3))
def test_the_back_of_the_page_is_no_entry(seed):
    back = scan(generate("sudoku", 9, 9, seed=seed + 2), cell=48)[:, ::-1]
    ghost = 1 - 0.17 * (1 - cv2.blur(back, (2, 2)) / 255)
    pixels = (scan(SUDOKU, cell=48) * ghost).astype(np.uint8)
    assert assert_reads(pixels, SUDOKU).puzzle.entries is None


def test_the_ground_of_a_cell_does_not_tell_whether_it_is_empty():
    flat = FlatGrid(np.random.default_rng(0).integers(150, 250, (320, 320, 3), np.uint8))
    with_it, without = np.ones((2, 9, 9), bool)
    without[4, 4] = False
    assert grounds(flat, with_it)[4, 4] == pytest.approx(grounds(flat, without)[4, 4], abs=0.02)


def test_faint_pencil_is_not_the_back_of_the_page():
    played = Puzzle("sudoku", SUDOKU.givens, entries=WRITTEN)
    reading = assert_reads(scan(played, cell=48, entry_ink=(200, 200, 200)), SUDOKU)
    assert (np.array(reading.puzzle.entries) == WRITTEN)[FREE].mean() > 0.95


def test_small_writing_is_read():
    played = Puzzle("sudoku", SUDOKU.givens, entries=WRITTEN)
    reading = assert_reads(scan(played, cell=48, entry_height=0.4), SUDOKU)
    assert (np.array(reading.puzzle.entries) == WRITTEN)[FREE].mean() > 0.95


@pytest.mark.parametrize(("kind", "side"), [("sudoku", 4), ("sudoku", 6), ("suguru", 5)])
def test_an_app_full_of_pencil_marks(kind, side):
    puzzle = generate(kind, side, side, seed=1)
    app = {"on_screen": True, "notes": 1, "tints": ((225, 235, 250),) * 3, "thin_ink": (190,) * 3}
    assert_reads(page((puzzle, 0.1, 0.1), size=(side + 0.2,) * 2, cell=45, **app), puzzle)


APP = {
    "on_screen": True,
    "paper": (255, 255, 255),
    "entry_font": PLAIN.font,
    "entry_ink": PLAIN.digit_ink,
    "entry_height": PLAIN.digit_height,
}
BLUE, RED = (40, 90, 200), (220, 40, 40)


def partly_played(puzzle, share, seed=0):
    is_entered = np.random.default_rng(seed).random((puzzle.rows, puzzle.cols)) < share
    free = np.array(puzzle.givens) == 0
    return replace(puzzle, entries=np.array(solve(puzzle).solution) * (free & is_entered))


@pytest.mark.parametrize("share", [0.1, 0.5])
@pytest.mark.parametrize("tint", [(228, 228, 228), (240, 243, 205)])
def test_a_tint_that_no_empty_cell_has_marks_the_givens(tint, share):
    played = partly_played(SUDOKU, share)
    reading = read_one(scan(played, **APP, tinting="givens", tints=(tint,)))
    assert reading.puzzle == played


def test_a_tint_that_empty_cells_have_too_is_an_ornament():
    pixels = scan(SUDOKU, **APP, tinting="cells", tints=((228, 228, 228),))
    assert assert_reads(pixels, SUDOKU).puzzle.entries is None


@pytest.mark.parametrize("coloured", ["entry_ink", "digit_ink"])
def test_red_digits_are_entries_whichever_style_is_given(coloured):
    played = partly_played(SUDOKU, 0.45)
    reading = read_one(scan(played, **APP | {coloured: BLUE}, error_ink=RED))
    assert reading.puzzle == played


@pytest.mark.parametrize("seed", range(3))
def test_a_lone_entry_in_the_colour_and_size_of_the_print(seed):
    entries = np.zeros_like(WRITTEN)
    cell = tuple(np.argwhere(FREE)[11 * seed])
    entries[cell] = WRITTEN[cell]
    neat = {"entry_ink": PLAIN.digit_ink, "entry_height": PLAIN.digit_height, "untidiness": 0.015}
    reading = read_one(scan(replace(SUDOKU, entries=entries), **neat))
    assert printed(reading.puzzle) == printed(SUDOKU)


@pytest.mark.parametrize("box", [0.45, 0.6, 0.8])
def test_entries_in_separate_boxes(box):
    played = partly_played(generate("futoshiki", 6, 6, seed=1), 0.5)
    pixels = scan(played, cell=70, digit_height=0.42, clues=replace(PLAIN.clues, box=box))
    assert read_one(pixels).puzzle == played


@pytest.mark.parametrize(
    ("style", "role"), [(APP | {"entry_ink": BLUE}, "answer"), ({}, "puzzle")], ids=["type", "hand"]
)
def test_a_finished_grid_beside_another_is_an_answer_unless_a_hand_filled_it(style, role):
    finished, other = partly_played(SUDOKU, 1), generate("sudoku", 9, 9, seed=2)
    assert read_one(scan(finished, cell=48, **style)).role == "puzzle"
    readings = read(page((other, 1, 1), (finished, 1, 11), size=(11, 21), cell=48, **style))
    assert [reading.role for reading in readings] == ["puzzle", role]
