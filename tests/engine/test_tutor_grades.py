"""Grades, and generating to a grade."""

import pytest
from technique_examples import EXAMPLES

from puzzlelens.engine import Puzzle, generate, solve
from puzzlelens.engine.errors import UsageError
from puzzlelens.engine.kinds.suguru import Suguru
from puzzlelens.engine.tutor import LABELS, Grade, explain, generate_graded, generate_needing, grade
from puzzlelens.engine.tutor.grading import Tally
from puzzlelens.engine.tutor.ladder import walk
from puzzlelens.engine.tutor.position import board_of


def score_of(*techniques):
    tally = Tally()
    for technique in techniques:
        tally.add(next(walk(board_of(EXAMPLES[technique]))))
    return tally.score


def test_the_score_rises_with_the_hardest_step_and_with_the_work():
    scores = [score_of(name) for name in ("naked-single", "option-killer", "group", "trial")]
    assert scores == sorted(set(scores))
    assert score_of("group") < score_of("group", "option-killer") < score_of("group", "group")
    assert score_of("group", *["naked-single"] * 50) == score_of("group")
    assert score_of(*["option-killer"] * 5) == 2.5


def test_a_full_grid_has_the_lowest_grade():
    puzzle = generate("sudoku", 4, 4, seed=1)
    assert grade(Puzzle("sudoku", solve(puzzle).solution)) == Grade(1.0, "easy", ())


def test_entries_do_not_change_the_grade():
    puzzle = generate_graded("suguru", 6, 6, 1, "hard")
    filled = Puzzle(puzzle.kind, puzzle.givens, puzzle.blocks, solve(puzzle).solution)
    assert grade(filled) == grade(puzzle)


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("shape", [("suguru", 7, 8), ("sudoku", 9, 9), ("jigsaw", 8, 8)])
def test_a_generated_puzzle_has_the_wanted_label(shape, label):
    puzzle = generate_graded(*shape, seed=1, label=label)
    result = grade(puzzle, timeout=600)
    assert (puzzle.kind, puzzle.rows, puzzle.cols) == shape
    assert result.label == label
    assert set(result.techniques) == {step.technique for step in explain(puzzle, 600).steps}


@pytest.mark.parametrize(
    ("kind", "side", "label"),
    [
        *(("killer", 6, label) for label in ("easy", "medium", "hard")),
        *(("kenken", 6, label) for label in ("easy", "hard", "extreme")),
        *(("kakuro", 7, label) for label in ("easy", "medium")),
        *(("futoshiki", 5, label) for label in ("easy", "hard")),
        ("ripple", 7, "hard"),
        ("sudoku-x", 6, "medium"),
        ("windoku", 9, "medium"),
    ],
)
def test_every_kind_comes_by_grade_and_keeps_its_look(kind, side, label):
    puzzle = generate_graded(kind, side, side, 1, label)
    assert grade(puzzle, timeout=600).label == label
    assert any(map(any, puzzle.givens)) != bool(puzzle.cages or puzzle.runs)
    assert kind != "kenken" or {cage.op for cage in puzzle.cages} >= set("+-*/")


@pytest.mark.parametrize(
    ("kind", "side", "technique"),
    [
        ("sudoku", 9, "hidden-single"),
        ("sudoku", 9, "wing"),
        ("suguru", 6, "group"),
        ("ripple", 7, "distance"),
        ("futoshiki", 5, "inequality"),
        ("killer", 6, "innies-outies"),
        ("kenken", 6, "cage-overlap"),
        ("kakuro", 7, "combinations"),
    ],
)
def test_a_puzzle_needs_the_wanted_technique_and_none_harder(kind, side, technique):
    puzzle = generate_needing(kind, side, side, 1, technique)
    assert grade(puzzle, timeout=600).techniques[-1] == technique


@pytest.mark.parametrize(
    ("kind", "lacking", "own"),
    [
        ("sudoku", "crossing", "fish"),
        ("suguru", "fish", "flip-flop"),
        ("killer", "naked-single", "parity"),
        ("kakuro", "hidden-subset", "crossing"),
    ],
)
def test_a_technique_that_a_kind_lacks_is_refused_at_once(kind, lacking, own):
    with pytest.raises(UsageError, match=own) as refusal:
        generate_needing(kind, 9, 9, 1, lacking, progress=pytest.fail)
    assert lacking not in str(refusal.value)


def test_the_seed_decides_the_puzzle():
    first, again, other = (generate_graded("suguru", 6, 6, seed, "medium") for seed in (1, 1, 2))
    assert first == again != other


def test_the_largest_block_is_kept_to():
    puzzle = generate_graded(Suguru(6), 6, 6, 1, "medium")
    assert max(map(max, solve(puzzle).solution)) == 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("suguru", 2, 2, 1, "hard"), "found no hard 2×2 suguru"),
        (("suguru", 6, 6, 1, "fiendish"), "easy, medium, hard, expert or extreme"),
        (("sudoku", 5, 5, 1, "easy"), "not 5×5"),
    ],
)
def test_what_cannot_be_made_is_refused(arguments, message):
    with pytest.raises(UsageError, match=message):
        generate_graded(*arguments)
