"""A correction changes what it names, and nothing else."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from made_evidence import (
    CLEAR,
    cage_ids,
    edges_between,
    evidence_of,
    interpreted,
    kinds_for,
    see,
    see_edge,
    see_side,
    waver,
    waver_number,
)
from pictures import with_givens

from puzzlelens import Doubt, Puzzle, generate, solve
from puzzlelens.engine.errors import UsageError
from puzzlelens.vision.interpret import corrected, interpret
from puzzlelens.vision.settings import Corrections

SUGURU, SUDOKU, KILLER, KENKEN, FUTOSHIKI, KAKURO = (
    generate(kind, 6, 6, seed=1)
    for kind in ("suguru", "sudoku", "killer", "kenken", "futoshiki", "kakuro")
)
GIVENS = [tuple(cell) for cell in np.argwhere(SUGURU.givens).tolist()]


def correct(evidence, kind=None, **corrections):
    seen = interpreted(evidence, kind)
    return seen.reading(), corrected(seen, Corrections(**corrections), kinds_for(kind))


def name(*cells):
    return "-".join(map(SUDOKU.cell_name, cells))


def confirming(puzzle, cell):
    return f"{name(cell)}={puzzle.givens[cell[0]][cell[1]]}"


def assert_mended(evidence, puzzle, **corrections):
    seen, after = correct(evidence, **corrections)
    assert seen.puzzle != puzzle
    assert (after.puzzle, after.review, after.doubts) == (puzzle, False, ())


def test_confirming_a_digit_changes_nothing():
    for cell in GIVENS:
        seen, after = correct(evidence_of(SUGURU), givens=[confirming(SUGURU, cell)])
        assert after == seen and after.puzzle == SUGURU


def test_an_entry_leaves_the_givens_as_they_are():
    row, col = np.argwhere(np.equal(SUGURU.givens, 0))[0].tolist()
    _, after = correct(evidence_of(SUGURU), entries=[f"{name((row, col))}=1"])
    assert after.puzzle.givens == SUGURU.givens
    assert after.puzzle.entries[row][col] == np.sum(after.puzzle.entries) == 1


def test_a_correction_that_speaks_against_another_cell_doubts_it_but_leaves_it():
    row, col, free, digit = next(
        (row, col, free, line[col])
        for row, line in enumerate(SUDOKU.givens)
        for col, free in permutations(range(6), 2)
        if line[col]
        and not line[free]
        and solve(with_givens(SUDOKU, {(row, col): 0, (row, free): line[col]})).status != "none"
    )
    evidence = evidence_of(SUDOKU)
    waver(evidence, (row, col), {0: 0.01, digit: 0.99})
    _, after = correct(evidence, givens=[f"{name((row, free))}={digit}"])
    assert after.puzzle == with_givens(SUDOKU, {(row, free): digit})
    assert after.review and after.outcome.status == "none"
    assert Doubt("given", ((row, col),), digit, 0) in after.doubts


def test_a_missed_wall_is_put_back_and_one_that_parts_nothing_is_refused():
    for edge in edges_between(SUGURU.blocks)[::2]:
        evidence = evidence_of(SUGURU)
        see_edge(evidence, "wall", edge, CLEAR)
        assert_mended(evidence, SUGURU, walls=[name(*edge)])
    with pytest.raises(UsageError, match="parts no block"):
        correct(evidence_of(SUDOKU), walls=["r1c1-r1c2"])


def test_a_doubt_about_the_whole_grid_outlives_a_correction():
    turned = Puzzle("sudoku", np.rot90(SUDOKU.givens, 2))
    seen = interpret([(0, evidence_of(SUDOKU)), (1, evidence_of(turned))], kinds_for(None), 10)
    right = Corrections([confirming(SUDOKU, np.argwhere(SUDOKU.givens)[0])])
    assert corrected(seen, right, kinds_for(None)) == seen.reading()
    assert seen.reading().review


def test_a_repair_elsewhere_is_still_listed_and_still_counts():
    evidence, (row, col) = evidence_of(SUGURU), GIVENS[0]
    waver(evidence, (row, col), {9: 0.9, SUGURU.givens[row][col]: 0.1})
    seen, after = correct(evidence, givens=[confirming(SUGURU, GIVENS[1])])
    assert after.repairs == seen.repairs != ()
    _, confirmed = correct(evidence, givens=[confirming(SUGURU, GIVENS[0])])
    assert not confirmed.repairs and confirmed.confidence > after.confidence


def test_opening_a_box_makes_a_jigsaw_unless_a_kind_with_boxes_was_named():
    assert correct(evidence_of(SUDOKU), openings=["r1c3-r1c4"])[1].puzzle.kind == "jigsaw"
    for kind in ("sudoku", "sudoku-x"):
        with pytest.raises(UsageError, match="boxes cannot be changed"):
            correct(evidence_of(SUDOKU), kind, openings=["r1c3-r1c4"])


@pytest.mark.parametrize("puzzle", [KILLER, KENKEN], ids=lambda puzzle: puzzle.kind)
def test_a_target_is_set_at_any_cell_of_its_cage_and_keeps_its_operator(puzzle):
    cage = next(cage for cage in puzzle.cages if len(cage.cells) > 2)
    evidence = evidence_of(puzzle)
    waver_number(evidence, cage.cells[0], "target", {cage.target + 1: 1})
    for cell in cage.cells:
        assert_mended(evidence, puzzle, clues=[f"{name(cell)} = {cage.target}"])
    assert_mended(evidence, puzzle, clues=[f"{name(cage.cells[0])}={cage.target}{cage.op}"])


def test_an_operator_is_set_in_any_spelling():
    cage = next(cage for cage in KENKEN.cages if cage.op == "*")
    evidence = evidence_of(KENKEN)
    waver_number(evidence, cage.cells[0], "operator", {"+": 1})
    for sign in "*x×":
        assert_mended(evidence, KENKEN, clues=[f"{name(cage.cells[0])}={cage.target}{sign}"])


@pytest.mark.parametrize(("puzzle", "layer"), [(KILLER, "cage"), (KENKEN, "wall")])
def test_cages_are_parted_and_joined(puzzle, layer):
    edge, evidence = edges_between(cage_ids(puzzle))[0], evidence_of(puzzle)
    see_edge(evidence, layer, edge, CLEAR)
    assert_mended(evidence, puzzle, walls=[name(*edge)])

    pair = next(cage for cage in puzzle.cages if len(cage.cells) == 2)
    singles = [pair._replace(cells=(cell,), target=1) for cell in pair.cells]
    parted = replace(puzzle, cages=[*set(puzzle.cages) - {pair}, *singles], blocks=None)
    clue = f"{name(pair.cells[0])}={pair.target}{pair.op}"
    assert_mended(evidence_of(parted), puzzle, openings=[name(*pair.cells)], clues=[clue])


def test_a_sign_is_set_either_way_round_or_taken_away():
    smaller, larger = FUTOSHIKI.less[0]
    evidence = evidence_of(FUTOSHIKI)
    see_side(evidence, "smaller", smaller, larger, CLEAR)
    for text in (f"{name(smaller)}<{name(larger)}", f"{name(larger)} > {name(smaller)}"):
        assert_mended(evidence, FUTOSHIKI, clues=[text])
    _, after = correct(evidence_of(FUTOSHIKI), clues=[name(smaller, larger)])
    assert after.puzzle.less == FUTOSHIKI.less[1:]


def test_sums_and_black_cells_are_set():
    for head in sorted({run.head for run in KAKURO.runs})[::2]:
        sums = {run.dir: run.target for run in KAKURO.runs if run.head == head}
        evidence = evidence_of(KAKURO)
        waver_number(evidence, head, "across", {44: 1})
        see(evidence, "black", head, CLEAR)
        clue = f"{name(head)}={sums.get('down', '')}/{sums.get('across', '')}"
        assert_mended(evidence, KAKURO, clues=[clue])
    white, evidence = KAKURO.runs[0].cells[0], evidence_of(KAKURO)
    see(evidence, "black", white, 1 - CLEAR)
    assert_mended(evidence, KAKURO, clues=[f"{name(white)}=."])


@pytest.mark.parametrize(
    ("puzzle", "corrections", "cause"),
    [
        (SUDOKU, {"clues": ["r1c1=12"]}, "reads as a Sudoku: add --kind"),
        (SUDOKU, {"givens": ["r1c1=7"]}, "not one of this puzzle's digits"),
        (KILLER, {"clues": ["r1c1<r1c2"]}, "should be a cell of a cage and its target"),
        (KILLER, {"clues": ["r1c1=12x"]}, r"but may have \+"),
        (KENKEN, {"clues": ["r1c1=12%"]}, "has the operator %"),
        (KENKEN, {"clues": ["r7c1=12+"]}, "outside the 6×6 grid"),
        (FUTOSHIKI, {"clues": ["r1c1<r2c2"]}, "do not share a side"),
        (FUTOSHIKI, {"clues": ["r1c1"]}, "two cells with < or >"),
        (FUTOSHIKI, {"walls": ["r1c1-r1c2"]}, "has no walls"),
        (KAKURO, {"clues": ["r1c2=16"]}, "sums down and across"),
        (KAKURO, {"givens": ["r1c1=3"]}, "a black cell holds no digit"),
        (KAKURO, {"entries": ["r1c1=3"]}, "a black cell holds no digit"),
    ],
)
def test_a_correction_that_does_not_fit_is_refused(puzzle, corrections, cause):
    with pytest.raises(UsageError, match=cause):
        correct(evidence_of(puzzle), **corrections)
