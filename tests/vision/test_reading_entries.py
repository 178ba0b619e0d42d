"""What a player wrote, and what only looks like it, through the real networks."""

import cv2
import numpy as np
import pytest
from pictures import assert_reads, page, scan

from puzzlelens import Puzzle, generate, solve

SUDOKU = generate("sudoku", 9, 9, seed=1)
FREE = np.array(SUDOKU.givens) == 0
WRITTEN = np.array(solve(SUDOKU).solution) * FREE


@pytest.mark.parametrize("seed", range(3))
def test_the_back_of_the_page_is_no_entry(seed):
    back = scan(generate("sudoku", 9, 9, seed=seed + 2), cell=48)[:, ::-1]
    ghost = 1 - 0.17 * (1 - cv2.blur(back, (2, 2)) / 255)
    pixels = (scan(SUDOKU, cell=48) * ghost).astype(np.uint8)
    assert assert_reads(pixels, SUDOKU).puzzle.entries is None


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
