"""Corrections, a size and a kind are met exactly, or refused."""

from dataclasses import replace

import numpy as np
import pytest
from pictures import read_one, scan, with_givens

from puzzlelens import PuzzleLensError, generate
from puzzlelens.engine import all_kinds
from puzzlelens.engine.errors import NoGridError, UsageError
from puzzlelens.vision.evidence import Cells, Evidence, Walls
from puzzlelens.vision.evidence.signs import SIGNS
from puzzlelens.vision.grid.mesh import Mesh
from puzzlelens.vision.interpret import corrected, interpret
from puzzlelens.vision.picture.load import ArrayPicture
from puzzlelens.vision.read import read_outlined, read_picture
from puzzlelens.vision.reading import Doubt
from puzzlelens.vision.settings import Corrections, Settings

SUGURU, SUDOKU = generate("suguru", 6, 6, seed=1), generate("sudoku", 6, 6, seed=1)
GIVENS = [tuple(cell) for cell in np.argwhere(SUGURU.givens).tolist()]


def evidence_of(puzzle, entry=0.001):
    givens, blocks = np.array(puzzle.givens), np.pad(puzzle.blocks, 1, constant_values=-1)
    signs = np.eye(len(SIGNS), dtype=np.float32)[givens] * 0.99999
    walls = Walls(np.diff(blocks, axis=0)[:, 1:-1] != 0, np.diff(blocks)[1:-1] != 0)
    return Evidence(
        Mesh(np.dstack(np.meshgrid(*[np.arange(7, dtype=np.float32) * 30] * 2))),
        Cells(signs, np.full(givens.shape, entry, np.float32), np.zeros(4)),
        Walls(walls.along_rows.astype(np.float32), walls.along_cols.astype(np.float32)),
    )


def correct(evidence, **corrections):
    seen = interpret(evidence, None, 10)
    return seen.reading, corrected(seen, Corrections(**corrections), None, 10).reading


def name(cell):
    return SUGURU.cell_name(cell)


@pytest.mark.parametrize("entry", [0.001, 0.7, 0.99], ids=["print", "blue", "by hand"])
def test_confirming_a_digit_changes_nothing(entry):
    for row, col in GIVENS:
        right = f"{name((row, col))}={SUGURU.givens[row][col]}"
        seen, after = correct(evidence_of(SUGURU, entry), givens=[right])
        assert after == seen and after.puzzle == SUGURU


def test_an_entry_leaves_blue_givens_as_they_are():
    row, col = np.argwhere(np.equal(SUGURU.givens, 0))[0].tolist()
    _, after = correct(evidence_of(SUGURU, 0.7), entries=[f"{name((row, col))}=1"])
    assert after.puzzle.givens == SUGURU.givens
    assert after.puzzle.entries[row][col] == np.sum(after.puzzle.entries) == 1


def test_a_correction_that_speaks_against_another_cell_doubts_it_but_leaves_it():
    row, col = next((r, c) for r, c in np.argwhere(SUDOKU.givens).tolist() if 0 in SUDOKU.givens[r])
    digit, free = SUDOKU.givens[row][col], SUDOKU.givens[row].index(0)
    evidence = evidence_of(SUDOKU)
    evidence.cells.signs[row, col, [0, digit]] = 0.1, 0.9
    _, after = correct(evidence, givens=[f"{name((row, free))}={digit}"])
    assert after.puzzle == with_givens(SUDOKU, {(row, free): digit})
    assert after.review and after.outcome.status == "none"
    assert Doubt("given", ((row, col),), digit, 0) in after.doubts


def test_a_missed_wall_is_put_back_and_one_that_parts_nothing_is_refused():
    blocks = np.array(SUGURU.blocks)
    for row, col in np.argwhere(blocks[:, 1:] != blocks[:, :-1]).tolist():
        evidence = evidence_of(SUGURU)
        evidence.walls.along_cols[row, col + 1] = 0
        _, after = correct(evidence, walls=[f"{name((row, col))}-{name((row, col + 1))}"])
        assert after.puzzle == SUGURU and not after.review
    with pytest.raises(UsageError, match="parts no block"):
        correct(evidence_of(SUDOKU), walls=["r1c1-r1c2"])


def test_a_doubt_about_the_whole_grid_outlives_a_correction():
    seen = interpret(evidence_of(SUGURU), None, 10).flagged("two looks at the grid disagree")
    row, col = GIVENS[0]
    right = Corrections([f"{name((row, col))}={SUGURU.givens[row][col]}"])
    assert corrected(seen, right, None, 10).reading == seen.reading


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


def test_opening_a_box_makes_a_jigsaw_unless_a_kind_with_boxes_was_named():
    opened = Corrections(openings=["r1c3-r1c4"])
    seen = interpret(evidence_of(SUDOKU), None, 10)
    assert corrected(seen, opened, None, 10).reading.puzzle.kind == "jigsaw"
    for kind in ("sudoku", "sudoku-x"):
        with pytest.raises(UsageError, match="boxes cannot be changed"):
            corrected(interpret(evidence_of(SUDOKU), kind, 10), opened, kind, 10)


@pytest.mark.parametrize("corrections", [Corrections(), Corrections(["r1c1=."])])
def test_the_search_counts_against_the_timeout_of_later_stages(corrections):
    (reading,) = read_picture(ArrayPicture(scan(SUDOKU)), Settings(corrections=corrections))
    assert reading.time_left(10) < 10
