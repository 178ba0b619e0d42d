"""How the rules check cages, signs and sums, on evidence made by hand."""

from dataclasses import replace

import numpy as np
import pytest
from made_evidence import (
    cage_ids,
    edges_between,
    evidence_of,
    interpreted,
    see,
    see_edge,
    see_side,
    waver_number,
)
from pictures import with_givens

from puzzlelens import Doubt, Repair, generate, solve
from puzzlelens.vision.evidence import Numbers

KILLER, KENKEN, FUTOSHIKI = (generate(k, 6, 6, seed=1) for k in ("killer", "kenken", "futoshiki"))
KAKURO = generate("kakuro", 7, 7, seed=1)


def read(evidence):
    return interpreted(evidence).reading()


def with_cage(puzzle, cage, **changes):
    cages = [each._replace(**changes) if each == cage else each for each in puzzle.cages]
    return replace(puzzle, cages=cages)


def beside(number):
    """Another that differs in the last digit alone."""
    return number + (1 if number % 10 < 9 else -1)


def test_the_sum_of_all_cages_mends_any_one_misread_target():
    killer = generate("killer", 9, 9, seed=1)
    for cage in killer.cages[::3]:
        evidence, wrong = evidence_of(killer), beside(cage.target)
        waver_number(evidence, cage.cells[0], "target", {wrong: 0.8, cage.target: 0.2})
        reading = read(evidence)
        assert (reading.puzzle, reading.review) == (killer, False)
        assert reading.repairs == (Repair("target", cage.cells[:1], wrong, cage.target),)


def test_a_given_in_no_cage_is_a_cage_of_its_own():
    cage = next(cage for cage in KILLER.cages if len(cage.cells) == 2)
    (head, lone), solution = cage.cells, np.array(solve(KILLER).solution)
    parts = [cage._replace(cells=(cell,), target=int(solution[cell])) for cell in (head, lone)]
    cages = [each for each in KILLER.cages if each != cage] + parts
    puzzle = with_givens(replace(KILLER, cages=cages), {lone: solution[lone]})
    evidence = evidence_of(puzzle)
    evidence.layers.odds("cage")[:, *lone] = evidence.layers.odds("numbered")[lone] = -14
    waver_number(evidence, lone, "target", {None: 1})
    reading = read(evidence)
    assert (reading.puzzle, reading.repairs, reading.review) == (puzzle, (), False)


def test_a_clear_target_is_never_overruled():
    cage = KILLER.cages[0]
    misprinted, evidence = with_cage(KILLER, cage, target=beside(cage.target)), evidence_of(KILLER)
    waver_number(
        evidence, cage.cells[0], "target", {beside(cage.target): 0.9999, cage.target: 1e-4}
    )
    reading = read(evidence)
    assert (reading.puzzle, reading.repairs) == (misprinted, ())
    assert (reading.outcome.status, reading.review) == ("none", True)


def test_a_target_that_its_cage_cannot_reach_is_mended_or_pointed_at():
    cage = next(cage for cage in KENKEN.cages if cage.op == "-")
    evidence = evidence_of(KENKEN)
    waver_number(evidence, cage.cells[0], "target", {7: 0.8, cage.target: 0.2})
    assert read(evidence).repairs == (Repair("target", cage.cells[:1], 7, cage.target),)
    waver_number(evidence, cage.cells[0], "target", {7: 1})
    reading = read(evidence)
    assert (reading.puzzle, reading.review) == (with_cage(KENKEN, cage, target=7), True)
    assert ("target", cage.cells[:1]) in [(each.subject, each.cells) for each in reading.doubts]


@pytest.mark.parametrize("seed", range(3))
def test_a_suguru_with_two_specks_in_its_corners_is_no_kenken(seed):
    suguru = generate("suguru", 5, 5, seed=seed)
    evidence = evidence_of(suguru)
    see(evidence, "numbered", np.s_[0, :2], 0.6)
    assert read(evidence).puzzle == suguru


@pytest.mark.parametrize(
    ("kind", "layer", "cells"),
    [
        ("killer", "shaded", np.eye(9, dtype=bool) | np.eye(9, dtype=bool)[::-1]),
        ("windoku", "shaded", np.eye(9, dtype=bool) | np.eye(9, dtype=bool)[::-1]),
        ("jigsaw", "shaded", np.eye(9, dtype=bool) | np.eye(9, dtype=bool)[::-1]),
        ("sudoku-x", "smaller", np.s_[1, 3, :6]),
        ("killer", "foreign", np.s_[3, :4]),
        ("futoshiki", "cage", np.s_[:, 3, :2]),
    ],
)
def test_a_mix_of_variants_is_never_trusted(kind, layer, cells):
    evidence = evidence_of(generate(kind, 9, 9, seed=1))
    see(evidence, layer, cells, 0.99)
    reading = read(evidence)
    assert reading.review and "ink" in {doubt.subject for doubt in reading.doubts}


@pytest.mark.parametrize(("puzzle", "layer"), [(KILLER, "cage"), (KENKEN, "wall")])
def test_any_one_missed_edge_of_a_cage_is_restored(puzzle, layer):
    for edge in edges_between(cage_ids(puzzle))[::3]:
        evidence = evidence_of(puzzle)
        see_edge(evidence, layer, edge, 0.2)
        reading = read(evidence)
        assert (reading.puzzle, reading.review) == (puzzle, False)
        assert reading.repairs == (Repair("wall", edge, 0, 1),)


@pytest.mark.parametrize(("puzzle", "layer"), [(KILLER, "cage"), (KENKEN, "wall")])
def test_an_edge_within_a_cage_is_dropped(puzzle, layer):
    for cage in [cage for cage in puzzle.cages if len(cage.cells) == 2][:3]:
        evidence = evidence_of(puzzle)
        see_edge(evidence, layer, cage.cells, 0.8)
        reading = read(evidence)
        assert (reading.puzzle, reading.repairs) == (puzzle, (Repair("wall", cage.cells, 1, 0),))


def test_an_operator_that_cannot_make_its_target_is_mended():
    cage = next(cage for cage in KENKEN.cages if cage.op == "*" and cage.target > 18)
    for wrong in ("+", ""):
        evidence = evidence_of(KENKEN)
        waver_number(evidence, cage.cells[0], "operator", {wrong: 0.8, "*": 0.2})
        reading = read(evidence)
        assert (reading.puzzle, reading.review) == (KENKEN, False)
        assert reading.repairs == (Repair("operator", cage.cells[:1], wrong, "*"),)


def test_a_kenken_may_hide_all_its_operators():
    hidden = replace(KENKEN, cages=[cage._replace(op="?") for cage in KENKEN.cages])
    reading = read(evidence_of(hidden))
    assert (reading.puzzle, reading.repairs) == (hidden, ())


def test_a_rival_operator_that_also_solves_is_a_doubt():
    cage, other = next(
        (cage, op)
        for cage in KENKEN.cages
        for op in "+-*/"
        if len(cage.cells) == 2
        and op != cage.op
        and solve(with_cage(KENKEN, cage, op=op)).status == "unique"
    )
    evidence = evidence_of(KENKEN)
    waver_number(evidence, cage.cells[0], "operator", {cage.op: 0.8, other: 0.2})
    reading = read(evidence)
    assert (reading.puzzle, reading.review) == (KENKEN, True)
    assert reading.doubts == (Doubt("operator", cage.cells[:1], cage.op, other),)


def test_the_sums_across_and_down_mend_any_one_of_them():
    for run in KAKURO.runs[::2]:
        evidence, wrong = evidence_of(KAKURO), beside(run.target)
        waver_number(evidence, run.head, run.dir, {wrong: 0.8, run.target: 0.2})
        reading = read(evidence)
        assert (reading.puzzle, reading.review) == (KAKURO, False)
        assert reading.repairs == (Repair(run.dir, (run.head,), wrong, run.target),)


def test_a_missed_sum_is_restored_or_pointed_at_but_never_invented():
    run = next(run for run in KAKURO.runs if run.target < 10)
    evidence = evidence_of(KAKURO)
    waver_number(evidence, run.head, run.dir, {None: 0.8, run.target: 0.2})
    assert read(evidence).puzzle == KAKURO
    waver_number(evidence, run.head, run.dir, {None: 0.998, run.target: 0.002})
    reading = read(evidence)
    assert reading.review and Doubt(run.dir, (run.head,), 0, run.target) in reading.doubts
    waver_number(evidence, run.head, run.dir, {None: 1})
    reading = read(evidence)
    assert run._replace(target=None) in reading.puzzle.runs
    assert reading.confidence < read(evidence_of(KAKURO)).confidence


def test_any_one_cell_of_the_wrong_colour_is_mended_or_flagged():
    cells, mended = [(row, col) for row in range(7) for col in range(7)][::2], 0
    for cell in cells:
        evidence = evidence_of(KAKURO)
        see(evidence, "black", cell, 0.2 if cell in KAKURO.black else 0.8)
        reading = read(evidence)
        assert reading.puzzle == KAKURO or reading.review
        mended += reading.puzzle == KAKURO
    assert mended >= 0.9 * len(cells)


def test_a_sign_that_points_the_wrong_way_is_turned_or_doubted():
    for smaller, larger in FUTOSHIKI.less[::2]:
        evidence = evidence_of(FUTOSHIKI)
        see_side(evidence, "smaller", smaller, larger, 0.99)
        see_side(evidence, "smaller", larger, smaller, 0.995)
        reading = read(evidence)
        assert reading.puzzle == FUTOSHIKI or reading.review
        (said,) = reading.doubts or reading.repairs
        assert (said.subject, {*said.cells}) == ("sign", {smaller, larger})


def test_black_cells_with_no_sums_are_no_puzzle():
    evidence = evidence_of(replace(KAKURO, givens=np.triu(solve(KAKURO).solution)))
    see(evidence, "numbered", np.s_[:], 1e-6)
    no_sums = Numbers(evidence.numbers.cells[:0], evidence.numbers.slots[:0], np.zeros(8))
    assert not interpreted(replace(evidence, numbers=no_sums)).is_puzzle
