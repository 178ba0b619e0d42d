"""How rules and evidence are weighed, on evidence made by hand."""

from itertools import product

import numpy as np
import pytest
from made_evidence import evidence_of, waver
from pictures import printed, with_givens

from puzzlelens import Doubt, Puzzle, Repair, generate, solve
from puzzlelens.vision.evidence.signs import OTHER, SIGNS
from puzzlelens.vision.interpret import interpret
from training.synth.content import content_of

SUDOKU = generate("sudoku", 9, 9, seed=1)
SUGURU = generate("suguru", 7, 7, seed=1)
JIGSAW = generate("jigsaw", 7, 7, seed=1)


def read(evidence):
    return interpret(evidence, None, 10).reading


def cells_where(grid):
    return [tuple(cell) for cell in np.argwhere(grid).tolist()]


def two_givens_of_a_row():
    row = next(row for row, line in enumerate(SUDOKU.givens) if np.count_nonzero(line) > 1)
    first, second = np.flatnonzero(SUDOKU.givens[row])[:2].tolist()
    return (row, first), SUDOKU.givens[row][first], SUDOKU.givens[row][second]


@pytest.mark.parametrize("puzzle", [SUDOKU, SUGURU, JIGSAW], ids=lambda puzzle: puzzle.kind)
def test_clear_evidence_is_trusted(puzzle):
    reading = read(evidence_of(puzzle))
    assert (reading.puzzle, reading.review, reading.repairs) == (puzzle, False, ())


def test_the_rules_settle_a_doubtful_digit_and_say_so():
    cell, right, clashing = two_givens_of_a_row()
    evidence = evidence_of(SUDOKU)
    waver(evidence, cell, {clashing: 0.7, right: 0.3})
    reading = read(evidence)
    assert (reading.puzzle, reading.review) == (SUDOKU, False)
    assert reading.repairs == (Repair("given", (cell,), clashing, right),)


@pytest.mark.parametrize("kind", ["sudoku-x", "windoku", "ripple"])
def test_the_named_kinds_own_rule_settles_a_doubtful_digit(kind):
    puzzle = generate(kind, 9, 9, seed=1)

    def breaks_only_its_own_rule(cell, digit):
        misread = with_givens(puzzle, {cell: digit})
        digits = np.ravel(misread.givens).tolist()
        broken = [rule for rule in misread.rules() if any(rule.breaches(digits))]
        shapes = {getattr(rule, "shape", "distance") for rule in broken}
        return broken and not shapes & {"row", "column", "box", "block"}

    choices = product(cells_where(puzzle.givens), range(1, 10))
    cell, wrong = next(choice for choice in choices if breaks_only_its_own_rule(*choice))
    right, evidence = puzzle.givens[cell[0]][cell[1]], evidence_of(puzzle)
    waver(evidence, cell, {wrong: 0.7, right: 0.3})
    reading = interpret(evidence, kind, 10).reading
    assert (reading.puzzle, reading.review) == (puzzle, False)
    assert reading.repairs == (Repair("given", (cell,), wrong, right),)
    assert read(evidence).puzzle.kind != kind


def test_a_repair_against_strong_evidence_needs_review():
    cell, right, clashing = two_givens_of_a_row()
    evidence = evidence_of(SUDOKU)
    waver(evidence, cell, {clashing: 0.998, right: 0.002})
    reading = read(evidence)
    assert (reading.puzzle, reading.review) == (SUDOKU, True)
    assert reading.advice == ("the rules had to overturn much of what was seen",)


def test_many_weak_digits_are_each_pointed_out_though_the_rules_agree():
    evidence = evidence_of(SUDOKU)
    cells = cells_where(SUDOKU.givens)[:8]
    for row, col in cells:
        digit = SUDOKU.givens[row][col]
        waver(evidence, (row, col), {digit: 0.6, SIGNS.index(OTHER): 0.4})
    reading = read(evidence)
    assert (reading.puzzle, reading.review) == (SUDOKU, True)
    assert [doubt.cells[0] for doubt in reading.doubts] == cells
    assert reading.advice == ("many digits are hard to make out",)


def test_clear_print_is_never_overruled():
    cell, right, clashing = two_givens_of_a_row()
    evidence = evidence_of(SUDOKU)
    waver(evidence, cell, {clashing: 0.9999, right: 0.0001})
    reading = read(evidence)
    assert reading.puzzle == with_givens(SUDOKU, {cell: clashing})
    assert (reading.outcome.status, reading.repairs) == ("none", ())
    assert reading.outcome.clash.givens


def test_a_second_valid_reading_is_a_doubt():
    cell = cells_where(np.array(SUDOKU.givens) == 0)[0]
    digit = solve(SUDOKU).solution[cell[0]][cell[1]]
    evidence = evidence_of(SUDOKU)
    waver(evidence, cell, {0: 0.8, digit: 0.2})
    reading = read(evidence)
    assert (reading.puzzle, reading.review) == (SUDOKU, True)
    assert reading.doubts == (Doubt("given", (cell,), 0, digit),)


def test_a_sign_that_may_be_print_is_not_dropped_in_silence():
    cell = cells_where(np.array(SUDOKU.givens) == 0)[0]
    evidence = evidence_of(SUDOKU)
    waver(evidence, cell, {11: 1})
    evidence.cells.entry[cell] = 0.5
    reading = read(evidence)
    assert reading.review
    assert Doubt("given", (cell,), 0, None) in reading.doubts


def test_no_given_is_invented_to_force_uniqueness():
    sparse = with_givens(SUDOKU, dict.fromkeys(cells_where(SUDOKU.givens)[:8], 0))
    reading = read(evidence_of(sparse))
    assert (reading.puzzle, reading.outcome.status) == (sparse, "multiple")


@pytest.mark.parametrize("puzzle", [SUGURU, JIGSAW], ids=lambda puzzle: puzzle.kind)
def test_any_one_faint_wall_is_restored_or_flagged(puzzle):
    restored = 0
    walls = cells_where(content_of(puzzle).walls[1][:, 1:-1])
    for row, col in walls:
        evidence = evidence_of(puzzle)
        evidence.walls.along_cols[row, col + 1] = 0.3
        reading = read(evidence)
        assert reading.puzzle == puzzle or reading.review
        restored += reading.repairs == (Repair("wall", ((row, col), (row, col + 1)), 0, 1),)
    assert restored >= 0.9 * len(walls)


def test_digits_and_walls_are_mended_together():
    evidence = evidence_of(JIGSAW)
    for row, col in cells_where(content_of(JIGSAW).walls[0][1:-1])[::7]:
        evidence.walls.along_rows[row + 1, col] = 0.4
    cell = cells_where(JIGSAW.givens)[0]
    waver(evidence, cell, {9: 0.6, JIGSAW.givens[cell[0]][cell[1]]: 0.4})
    assert read(evidence).puzzle == JIGSAW


@pytest.mark.parametrize("side", [9, 16])
def test_plain_boxes_are_a_sudoku_though_a_jigsaw_was_named(side):
    boxed = Puzzle("sudoku", np.diag([1] + [0] * (side - 1)))
    assert interpret(evidence_of(boxed), "jigsaw", 10).reading.puzzle.kind == "sudoku"


def test_a_sudoku_whose_boxes_do_not_show():
    evidence = evidence_of(SUDOKU)
    evidence.walls.along_rows[1:-1] = evidence.walls.along_cols[:, 1:-1] = 0.01
    assert read(evidence).puzzle == SUDOKU


def test_entries_are_not_pulled_toward_the_solution():
    solution = solve(SUDOKU).solution
    sure, unsure = cells_where(np.array(SUDOKU.givens) == 0)[:2]
    entries = np.zeros((9, 9), int)
    for row, col in (sure, unsure):
        entries[row, col] = solution[row][col] % 9 + 1
    evidence = evidence_of(Puzzle("sudoku", SUDOKU.givens, entries=entries))
    waver(evidence, unsure, {entries[unsure]: 0.6, solution[unsure[0]][unsure[1]]: 0.4})
    reading = read(evidence)
    assert printed(reading.puzzle) == printed(SUDOKU)
    assert np.array_equal(reading.puzzle.entries, entries)
    assert reading.mistakes == (sure,)
    assert [(doubt.subject, doubt.cells) for doubt in reading.doubts] == [("entry", (unsure,))]
    assert not reading.review


def test_a_puzzle_copied_by_hand_is_read_but_flagged():
    reading = read(evidence_of(Puzzle("sudoku", np.zeros((9, 9), int), entries=SUDOKU.givens)))
    assert (reading.puzzle, reading.review) == (SUDOKU, True)


def test_signs_that_all_look_half_typed_are_the_givens():
    evidence = evidence_of(SUGURU)
    evidence.cells.entry[:] = np.random.default_rng(0).uniform(0.45, 0.62, (7, 7))
    reading = read(evidence)
    assert (reading.puzzle, reading.review) == (SUGURU, False)


@pytest.mark.parametrize("symmetric", [True, False])
def test_only_symmetric_givens_tell_a_neat_entry_from_print(symmetric):
    given = np.array(SUDOKU.givens) > 0
    free = ~(given | given[::-1, ::-1])
    solution = np.array(solve(SUDOKU).solution)
    givens, neat = solution * (~free if symmetric else given), cells_where(free)[0]
    entries = np.zeros_like(givens)
    entries[neat] = solution[neat]
    evidence = evidence_of(Puzzle("sudoku", givens, entries=entries))
    evidence.cells.entry[neat] = 0.4
    assert np.array_equal(read(evidence).puzzle.givens, givens if symmetric else givens + entries)


def test_a_reading_that_solves_by_chance_is_no_puzzle():
    small = generate("suguru", 4, 4, seed=1)
    evidence = evidence_of(small)
    assert interpret(evidence, None, 10).plausible
    evidence.cells.signs[:] = evidence.cells.signs * 0.25 + 0.75 / len(SIGNS)
    vague = interpret(evidence, None, 10)
    assert (vague.reading.outcome.status, vague.plausible) == ("unique", False)


def test_print_that_clashes_is_not_called_an_entry_in_silence():
    solution, givens = solve(SUDOKU).solution, np.array(SUDOKU.givens)
    row, col = next(cell for cell in cells_where(givens == 0) if givens[cell[0]].any())
    evidence = evidence_of(with_givens(SUDOKU, {(row, col): solution[row][col]}))
    waver(evidence, (row, col), {givens[row].max(): 0.999, solution[row][col]: 0.001})
    evidence.cells.entry[row, col] = 0.25
    reading = read(evidence)
    assert reading.review
    assert [doubt.cells for doubt in reading.doubts if doubt.subject == "given"] == [((row, col),)]
