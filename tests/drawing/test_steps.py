"""The marks that show a step."""

import math
import re
from dataclasses import astuple
from itertools import pairwise

import pytest
from games import graded, replay
from placed import small
from technique_examples import NAMED_EXAMPLES

from puzzlelens import Puzzle, generate
from puzzlelens.drawing.marks import (
    Curve,
    Digit,
    Highlight,
    Sight,
    SmallDigit,
    Wash,
)
from puzzlelens.drawing.steps import step_marks
from puzzlelens.engine.tutor import TECHNIQUES, Position, explain, instances, next_step
from puzzlelens.formats.steps import passages, step_record

LEFT = {(0, 8): "58", (3, 4): "58", (6, 1): "37", (6, 4): "378", (6, 8): "378"}
POSITIONS = NAMED_EXAMPLES | {
    "W-Wing through a group": Position.of(
        Puzzle("sudoku", [[0] * 9] * 9),
        [(*cell, digit) for cell in LEFT for digit in range(1, 10) if str(digit) not in LEFT[cell]],
    )
}


def of_type(marks, kind):
    return [mark for mark in marks if isinstance(mark, kind)]


@pytest.mark.parametrize("kind", ["suguru", "jigsaw"])
def test_the_marks_of_every_step_on_a_path(kind):
    curves = 0
    for position, step in replay(graded(kind, 6, "expert")):
        marks = step_marks(position, [step])
        options = of_type(marks, SmallDigit)
        assert Wash(step.cells, "group") in marks
        assert all(int(option.text) in position.options(option.cell) for option in options)
        boxed = {(*option.cell, int(option.text)) for option in options if option.frame == "box"}
        assert boxed == set(step.eliminations)
        assert of_type(marks, Digit) == [Digit((r, c), str(d)) for r, c, d in step.placements]
        links = [curve for curve in of_type(marks, Curve) if curve.kind != "tie"]
        for link, curve in zip(step.links, links, strict=True):
            curves += 1
            assert (curve.kind == "strong") == link.strong
            for node, tip in ((link.start, curve.start), (link.end, curve.end)):
                ends = [o for o in options if o.cell in node.cells and int(o.text) == node.digit]
                assert min(math.dist(o.at, tip) - o.size / 2 for o in ends) == pytest.approx(0)
    assert curves


@pytest.mark.parametrize("name", POSITIONS)
def test_every_cell_that_a_sentence_names_is_marked(name):
    position = POSITIONS[name]
    steps = [
        step for technique in [*TECHNIQUES][:-1] for step in instances(position, technique)[:8]
    ]
    for step in steps or instances(position, "trial")[:8]:
        marks = step_marks(position, [step])
        marked = {cell for wash in of_type(marks, Wash) for cell in wash.cells}
        marked |= {cell for lit in of_type(marks, Highlight) for cell in lit.clue.cells}
        marked |= {option.cell for option in of_type(marks, SmallDigit) if option.frame}
        named = re.findall(r"(?<!at )\b(?:[A-Z]\d|r\dc\d)", step.text)
        assert named
        assert set(named) <= set(map(position.puzzle.cell_name, marked)), step.text


def test_a_trial_marks_where_the_rule_breaks():
    step = next_step(NAMED_EXAMPLES["Trial"])
    assert Wash(step.steps[-1].cells, "wrong") in step_marks(NAMED_EXAMPLES["Trial"], [step])


def test_a_placement_after_eliminations_is_ringed_among_its_options():
    pairs = pairwise(replay(graded("suguru", 5, "medium")))
    (position, strike), (_, single) = next(
        pair for pair in pairs if pair[0][1].eliminations and pair[1][1].placements
    )
    marks = step_marks(position, [strike, single])
    (placed,) = [mark for mark in of_type(marks, SmallDigit) if mark.tone == "solution"]
    assert ((*placed.cell, int(placed.text)),) == single.placements
    assert not of_type(marks, Digit)


@pytest.mark.parametrize("kind", ["killer", "kenken", "futoshiki", "kakuro"])
def test_a_step_marks_and_records_its_clues_and_shows_its_result(kind):
    puzzle = generate(kind, 6, 6, seed=1)
    position, steps = Position.of(puzzle), explain(puzzle).steps
    assert any(step.clues for step in steps)
    for step in steps:
        marks = step_marks(position, [step])
        assert {lit.clue for lit in of_type(marks, Highlight)} == set(step.clues)
        assert len(step_record(step).get("clues", ())) == len(step.clues)
        assert of_type(marks, Digit) == [Digit((r, c), str(d)) for r, c, d in step.placements]
        position = position.apply(step)
    assert not any(step.clues for run in passages(steps) if run.is_run for step in run.steps)


def test_a_single_shows_the_digit_that_is_too_close_and_not_one_further_off():
    blocks = [[0, 0, 1, 1, 1, 1], [2, 2, 2, 2, 2, 2], [3, 3, 3, 3, 3, 3], [4, 4, 4, 4, 4, 4]]
    givens = [[0, 0, 0, 0, 0, 0], [0] * 6, [2, 0, 0, 0, 0, 0], [0, 2, 0, 0, 0, 0]]
    position = Position.of(Puzzle("ripple", givens, blocks))
    (step,) = [s for s in instances(position, "naked-single") if s.placements == ((0, 0, 1),)]
    assert Wash(((2, 0),), "other") in step_marks(position, [step])


@pytest.mark.parametrize("kind", ["sudoku", "suguru", "sudoku-x", "ripple"])
def test_lines_from_digits_account_for_every_other_place_of_a_single(kind):
    lines = 0
    for position, step in replay(small(kind)):
        if step.technique != "hidden-single":
            continue
        ((row, col, digit),), marks = step.placements, step_marks(position, [step])
        sights = of_type(marks, Sight)
        crossed = {cell for sight in sights for cell in sight.cells}
        struck = {option.cell for option in of_type(marks, SmallDigit)}
        assert crossed | struck == {cell for cell in step.cells if position.options(cell)} - {
            (row, col)
        }
        for (r, c), cells, *_ in map(astuple, sights):
            assert position.digits[r][c] == digit
            assert len({round(math.atan2(y - r, x - c), 6) for y, x in cells}) == 1
        lines += len(sights)
    assert lines
