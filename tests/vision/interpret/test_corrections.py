"""A correction changes what it names, and nothing else."""

import numpy as np
import pytest
from made_evidence import evidence_of
from pictures import with_givens

from puzzlelens import generate
from puzzlelens.engine.errors import UsageError
from puzzlelens.vision.interpret import corrected, interpret
from puzzlelens.vision.reading import Doubt
from puzzlelens.vision.settings import Corrections

SUGURU, SUDOKU = generate("suguru", 6, 6, seed=1), generate("sudoku", 6, 6, seed=1)
GIVENS = [tuple(cell) for cell in np.argwhere(SUGURU.givens).tolist()]


def styled(puzzle, entry):
    evidence = evidence_of(puzzle)
    evidence.cells.entry[:] = entry
    return evidence


def correct(evidence, **corrections):
    seen = interpret(evidence, None, 10)
    return seen.reading, corrected(seen, Corrections(**corrections), None, 10).reading


def name(cell):
    return SUGURU.cell_name(cell)


@pytest.mark.parametrize("entry", [0.001, 0.7, 0.99], ids=["print", "blue", "by hand"])
def test_confirming_a_digit_changes_nothing(entry):
    for row, col in GIVENS:
        right = f"{name((row, col))}={SUGURU.givens[row][col]}"
        seen, after = correct(styled(SUGURU, entry), givens=[right])
        assert after == seen and after.puzzle == SUGURU


def test_an_entry_leaves_blue_givens_as_they_are():
    row, col = np.argwhere(np.equal(SUGURU.givens, 0))[0].tolist()
    _, after = correct(styled(SUGURU, 0.7), entries=[f"{name((row, col))}=1"])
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


def test_opening_a_box_makes_a_jigsaw_unless_a_kind_with_boxes_was_named():
    opened = Corrections(openings=["r1c3-r1c4"])
    seen = interpret(evidence_of(SUDOKU), None, 10)
    assert corrected(seen, opened, None, 10).reading.puzzle.kind == "jigsaw"
    for kind in ("sudoku", "sudoku-x"):
        with pytest.raises(UsageError, match="boxes cannot be changed"):
            corrected(interpret(evidence_of(SUDOKU), kind, 10), opened, kind, 10)
