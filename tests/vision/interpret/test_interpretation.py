"""How rules and evidence are weighed, on evidence made by hand."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from made_evidence import edges_between, evidence_of, interpreted, kinds_for, see, see_edge, waver
from pictures import printed, with_givens

from puzzlelens import Doubt, Puzzle, Repair, generate, solve
from puzzlelens.engine import KINDS
from puzzlelens.vision.evidence.signs import OTHER, SIGNS
from puzzlelens.vision.interpret import interpret

SUDOKU = generate("sudoku", 9, 9, seed=1)
SUGURU = generate("suguru", 7, 7, seed=1)
JIGSAW = generate("jigsaw", 7, 7, seed=1)


def read(evidence, kind=None):
    return interpreted(evidence, kind).reading()


def cells_where(grid):
    return [tuple(cell) for cell in np.argwhere(grid).tolist()]


def two_givens_of_a_row():
    row = next(row for row, line in enumerate(SUDOKU.givens) if np.count_nonzero(line) > 1)
    first, second = np.flatnonzero(SUDOKU.givens[row])[:2].tolist()
    return (row, first), SUDOKU.givens[row][first], SUDOKU.givens[row][second]


@pytest.mark.parametrize("kind", KINDS)
def test_clear_evidence_is_trusted_and_tells_the_kind(kind):
    puzzle = generate(kind, *[9 if kind == "windoku" else 6] * 2, seed=1)
    solution, free = solve(puzzle).solution, cells_where(np.equal(puzzle.givens, 0))
    entries = np.zeros_like(solution)
    for row, col in free[::2]:
        entries[row, col] = solution[row][col]
    for each in (puzzle, replace(puzzle, entries=entries)):
        reading = read(evidence_of(each))
        assert (reading.puzzle, reading.review, reading.repairs) == (each, False, ())
        assert reading.confidence > 0.95 and not reading.doubts


def test_the_rules_settle_a_doubtful_digit_and_say_so():
    cell, right, clashing = two_givens_of_a_row()
    evidence = evidence_of(SUDOKU)
    waver(evidence, cell, {clashing: 0.7, right: 0.3})
    reading = read(evidence)
    assert (reading.puzzle, reading.review) == (SUDOKU, False)
    assert reading.repairs == (Repair("given", (cell,), clashing, right),)


@pytest.mark.parametrize("kind", ["sudoku-x", "windoku", "ripple"])
def test_a_kinds_own_rule_settles_a_doubtful_digit(kind):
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
    reading = read(evidence)
    assert (reading.puzzle, reading.review) == (puzzle, False)
    assert reading.repairs == (Repair("given", (cell,), wrong, right),)


def test_a_repair_against_strong_evidence_needs_review():
    cell, right, clashing = two_givens_of_a_row()
    evidence = evidence_of(SUDOKU)
    waver(evidence, cell, {clashing: 0.998, right: 0.002})
    reading = read(evidence)
    assert (reading.puzzle, reading.review) == (SUDOKU, True)
    assert reading.doubts == (Doubt("given", (cell,), right, clashing),)


def test_weak_digits_lower_the_confidence_though_the_rules_agree():
    evidence = evidence_of(SUDOKU)
    cells = cells_where(SUDOKU.givens)[:8]
    for row, col in cells:
        digit = SUDOKU.givens[row][col]
        waver(evidence, (row, col), {digit: 0.6, SIGNS.index(OTHER): 0.4})
    reading = read(evidence)
    assert reading.puzzle == SUDOKU
    assert reading.confidence < read(evidence_of(SUDOKU)).confidence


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
    reading = read(evidence)
    assert reading.review
    assert ("given", (cell,)) in [(doubt.subject, doubt.cells) for doubt in reading.doubts]


def test_no_given_is_invented_to_force_uniqueness():
    sparse = with_givens(SUDOKU, dict.fromkeys(cells_where(SUDOKU.givens)[:8], 0))
    reading = read(evidence_of(sparse))
    assert (reading.puzzle, reading.outcome.status) == (sparse, "multiple")


@pytest.mark.parametrize("puzzle", [SUGURU, JIGSAW], ids=lambda puzzle: puzzle.kind)
def test_any_one_faint_wall_is_restored_or_flagged(puzzle):
    restored = 0
    walls = edges_between(puzzle.blocks)[::2]
    for edge in walls:
        evidence = evidence_of(puzzle)
        see_edge(evidence, "wall", edge, 0.3)
        reading = read(evidence)
        assert reading.puzzle == puzzle or reading.review
        restored += reading.repairs == (Repair("wall", edge, 0, 1),)
    assert restored >= 0.9 * len(walls)


def test_digits_and_walls_are_mended_together():
    evidence = evidence_of(JIGSAW)
    for edge in edges_between(JIGSAW.blocks)[::14]:
        see_edge(evidence, "wall", edge, 0.4)
    cell = cells_where(JIGSAW.givens)[0]
    waver(evidence, cell, {9: 0.6, JIGSAW.givens[cell[0]][cell[1]]: 0.4})
    assert read(evidence).puzzle == JIGSAW


@pytest.mark.parametrize("side", [9, 16])
def test_plain_boxes_are_no_jigsaw_though_one_was_named(side):
    boxed = Puzzle("sudoku", np.diag([1] + [0] * (side - 1)))
    assert interpreted(evidence_of(boxed), "jigsaw") is None


def test_a_sudoku_whose_boxes_do_not_show():
    evidence = evidence_of(SUDOKU)
    see(evidence, "wall", ..., 0.01)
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


def test_a_puzzle_copied_by_hand_is_read():
    evidence = evidence_of(SUDOKU)
    evidence.cells.authorship[:] = 0, 0, 0.1, 0.9
    assert read(evidence).puzzle == SUDOKU


def half_solved(puzzle, step=3):
    solution, entries = np.array(solve(puzzle).solution), np.zeros_like(puzzle.givens)
    for cell in cells_where(np.equal(puzzle.givens, 0))[::step]:
        entries[cell] = solution[cell]
    return replace(puzzle, entries=entries)


def test_the_rules_say_which_style_is_the_givens():
    puzzle = half_solved(SUDOKU)
    evidence = evidence_of(puzzle)
    evidence.cells.authorship[:] = 0.3, 0.7, 0, 0
    assert read(evidence).puzzle == puzzle


def test_styles_that_the_rules_cannot_tell_apart_need_review():
    puzzle = half_solved(SUDOKU)
    evidence = evidence_of(puzzle)
    evidence.cells.authorship[:] = 0.6, 0, 0.4, 0
    reading = read(evidence)
    assert (reading.puzzle, reading.review) == (puzzle, True)
    assert [doubt.cells[0] for doubt in reading.doubts] == cells_where(puzzle.entries)


@pytest.mark.parametrize("symmetric", [True, False])
def test_only_symmetric_givens_tell_a_neat_entry_from_print(symmetric):
    given = np.array(SUDOKU.givens) > 0
    free = ~(given | given[::-1, ::-1])
    solution = np.array(solve(SUDOKU).solution)
    givens, neat = solution * (~free if symmetric else given), cells_where(free)[0]
    entries = np.zeros_like(givens)
    entries[neat] = solution[neat]
    evidence = evidence_of(Puzzle("sudoku", givens, entries=entries))
    evidence.cells.style[neat] = 0.4
    assert np.array_equal(read(evidence).puzzle.givens, givens if symmetric else givens + entries)


def test_a_reading_that_solves_by_chance_is_no_puzzle():
    evidence = evidence_of(generate("suguru", 4, 4, seed=1))
    assert interpreted(evidence).is_puzzle
    evidence.cells.signs[:] = evidence.cells.signs * 0.25 + 0.75 / len(SIGNS)
    assert not interpreted(evidence).is_puzzle


def test_print_that_clashes_is_not_called_an_entry_in_silence():
    solution, givens = solve(SUDOKU).solution, np.array(SUDOKU.givens)
    row, col = next(cell for cell in cells_where(givens == 0) if givens[cell[0]].any())
    evidence = evidence_of(with_givens(SUDOKU, {(row, col): solution[row][col]}))
    waver(evidence, (row, col), {givens[row].max(): 0.999, solution[row][col]: 0.001})
    evidence.cells.authorship[:] = 1, 0, 0, 0
    evidence.cells.style[row, col] = 0.25
    reading = read(evidence)
    assert reading.review
    assert [doubt.cells for doubt in reading.doubts if doubt.subject == "given"] == [((row, col),)]


@pytest.mark.parametrize("kind", ["sudoku-x", "windoku"])
def test_no_given_is_invented_to_make_a_variant_classic(kind):
    puzzle = generate(kind, 9, 9, seed=1)
    classic, solution = replace(puzzle, kind="sudoku"), solve(puzzle).solution
    assert solve(classic).status == "multiple"
    evidence = evidence_of(puzzle)
    for row, col in cells_where(np.equal(puzzle.givens, 0)):
        waver(evidence, (row, col), {0: 0.9999, solution[row][col]: 0.0001})
    assert read(evidence).puzzle == puzzle
    see(evidence, "shaded", ..., 1e-4)
    unshaded = read(evidence)
    assert (unshaded.puzzle.givens, unshaded.review) == (puzzle.givens, True)
    named = interpreted(evidence, kind)
    assert named.is_puzzle and named.reading().puzzle == puzzle


def test_a_classic_sudoku_with_a_few_tinted_cells_stays_classic():
    evidence = evidence_of(SUDOKU)
    see(evidence, "shaded", np.s_[4, 3:6], 0.6)
    assert read(evidence).puzzle == SUDOKU


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["suguru", "ripple"])
def test_suguru_and_ripple_effect_are_told_apart_by_their_rules(kind, seed):
    puzzle = generate(kind, 6, 6, seed=seed)
    reading = read(evidence_of(puzzle))
    assert (reading.puzzle, reading.review) == (puzzle, False)


@pytest.mark.parametrize("layer", ["foreign", "cage", "smaller", "numbered", "black"])
def test_ink_that_nothing_explains_is_pointed_at_and_never_trusted(layer):
    evidence = evidence_of(SUDOKU)
    see(evidence, layer, np.s_[..., 4, 3:6], 0.99)
    reading = read(evidence)
    assert (reading.puzzle, reading.review) == (SUDOKU, True)
    assert reading.doubts == tuple(Doubt("ink", ((4, col),), 1) for col in (3, 4, 5))


def test_another_way_up_that_also_solves_needs_review():
    turned = Puzzle("sudoku", np.rot90(SUDOKU.givens, 2))
    poses = [(0, evidence_of(SUDOKU)), (1, evidence_of(turned))]
    reading = interpret(poses, kinds_for(None), 10).reading()
    assert (reading.puzzle, reading.review) == (SUDOKU, True)
    assert "the digits do not show which way is up" in reading.advice


@pytest.mark.parametrize("kind", ["killer", "sudoku-x", "kenken", "futoshiki"])
def test_an_answer_that_is_printed_as_plain_digits_is_read(kind):
    puzzle = generate(kind, 6, 6, seed=1)
    plain = Puzzle(
        "sudoku" if puzzle.definition.blocks == "boxes" else "futoshiki", solve(puzzle).solution
    )
    reading = read(evidence_of(plain))
    assert (reading.puzzle, reading.role, reading.review) == (plain, "answer", False)


def test_the_answer_to_a_kenken_may_show_its_cages_without_their_targets():
    puzzle = generate("kenken", 6, 6, seed=1)
    solution = solve(puzzle).solution
    grid = interpreted(evidence_of(Puzzle("suguru", solution, puzzle.blocks)))
    assert grid.is_puzzle
    assert (grid.reading().puzzle.givens, grid.reading().role) == (solution, "answer")


def test_misprints_are_not_escaped_by_calling_nearly_every_sign_an_entry():
    givens = np.array(SUDOKU.givens)
    for row in (0, 4, 8):
        givens[row, givens[row].argmin()] = givens[row].max()
    evidence = evidence_of(replace(SUDOKU, givens=givens))
    evidence.cells.authorship[:] = 0, 0.1, 0.9, 0
    evidence.cells.style[:] = 0.01
    grid = interpreted(evidence)
    assert grid.is_puzzle and np.array_equal(grid.reading().puzzle.givens, givens)
