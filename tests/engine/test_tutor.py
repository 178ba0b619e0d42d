"""Positions, hints and explanations."""

import re
from functools import cache, reduce
from itertools import accumulate, count

import pytest
from brute_force import by_cell, must_differ
from technique_examples import EXAMPLES, NAMED_EXAMPLES, position

from puzzlelens.engine import Puzzle, generate, solve
from puzzlelens.engine.errors import InvalidPuzzleError
from puzzlelens.engine.tutor import (
    MistakeError,
    NoSolutionError,
    Position,
    SeveralSolutionsError,
    Step,
    TimeLimitError,
    explain,
    generate_graded,
    grade,
    hint,
    instances,
    ladder,
    next_step,
)
from puzzlelens.engine.tutor import board as board_module
from puzzlelens.engine.tutor.path import told
from puzzlelens.engine.tutor.position import board_of
from puzzlelens.engine.tutor.techniques.trial import trials

SMALL = position("1... .4.. ..4. .3.1").puzzle
GRADED = [
    ("suguru", 6, 6, 1, "expert"),
    ("suguru", 7, 9, 2, "hard"),
    ("suguru", 8, 8, 3, "extreme"),
    ("sudoku", 9, 9, 1, "extreme"),
    ("jigsaw", 7, 7, 1, "expert"),
]
SINGLES = ("naked-single", "hidden-single")
BY_EYE = ("last empty cell", r"place for \d in its box", "only place", r"sees \d")
graded = cache(generate_graded)


def with_entries(puzzle, entries):
    grid = [[entries.get((r, c), 0) for c in range(puzzle.cols)] for r in range(puzzle.rows)]
    return Puzzle(puzzle.kind, puzzle.givens, puzzle.blocks, grid)


def replayed(start, steps):
    """The position after the steps, each of which must change options that are there."""
    for step in steps:
        for row, col, digit in (*step.placements, *step.eliminations):
            assert digit in start.options((row, col)), step.text
        if step.steps:
            check_refutation(start, step)
        start = start.apply(step)
    return start


def check_refutation(start, trial):
    assumption, *middle, end = trial.steps
    assert (assumption.name, end.name) == ("Assumption", "Contradiction")
    assert assumption.placements == trial.eliminations
    replayed(start, [assumption, *middle])
    assert holds(start, trial), trial.text


def refutes(start, refutation):
    assumption, *middle, end = refutation
    if not all_hold(start.apply(assumption), middle):
        return False
    now = reduce(Position.apply, [assumption, *middle], start)
    available = {d for cell in end.cells for d in now.options(cell)}
    available |= {now.digits[row][col] for row, col in end.cells} - {0}
    return len(available) < len(end.cells)


def holds(now, step):
    """Whether the step's technique gives the step's result in this position."""
    if step.steps:
        return refutes(now, step.steps)
    result = {*step.placements, *step.eliminations}
    found = instances(now, step.technique)
    if step.technique == "chain":
        no_longer = [other for other in found if len(other.links) <= len(step.links)]
        return result <= {option for other in no_longer for option in other.eliminations}
    return any(result <= {*other.placements, *other.eliminations} for other in found)


def striking(eliminations):
    return Step("", "", "", "", eliminations=tuple(eliminations))


def test_options_are_the_digits_that_fit_and_that_no_peer_holds():
    puzzle = generate("suguru", 5, 7, seed=4)
    start, givens, blocks = Position.of(puzzle), by_cell(puzzle.givens), by_cell(puzzle.blocks)
    for cell, given in givens.items():
        seen = {givens[other] for other in givens if must_differ(puzzle, cell, other)}
        room = range(1, list(blocks.values()).count(blocks[cell]) + 1)
        assert start.options(cell) == (() if given else tuple(d for d in room if d not in seen))


def test_entries_and_struck_options_count_but_never_replace_a_given():
    puzzle = with_entries(SMALL, {(0, 0): 3, (0, 1): 2})
    start = Position.of(puzzle, struck=[(0, 3, 3), (0, 3, 0), (0, 3, 77)])
    assert start.digits[0] == (1, 2, 0, 0)
    assert start.options((0, 3)) == (4,)
    assert Position.of(puzzle, entries=False).digits == puzzle.givens
    with pytest.raises(InvalidPuzzleError, match="no cell at row 5"):
        Position.of(puzzle, struck=[(4, 0, 1)])


def test_a_wrong_entry_comes_first_and_its_answer_is_not_given():
    wrong = with_entries(SMALL, {(0, 1): 2, (2, 0): 3})
    advice = hint(wrong)
    assert (advice.status, advice.mistakes, advice.steps) == ("mistakes", ((2, 0),), ())
    assert (advice.text, advice.nudge) == ("The entry in r3c1 is wrong.", "One entry is wrong.")
    for ask in (next_step, explain):
        with pytest.raises(MistakeError, match="r3c1"):
            ask(Position.of(wrong))
    assert explain(wrong).complete


def test_an_entry_too_large_for_the_grid_is_a_mistake():
    assert hint(with_entries(SMALL, {(0, 1): 99, (0, 2): 7})).mistakes == ((0, 1), (0, 2))


def test_striking_the_right_digit_is_a_mistake():
    advice = hint(Position.of(SMALL, struck=[(0, 2, 3)]))
    assert (advice.status, advice.mistakes) == ("mistakes", ((0, 2),))
    assert advice.text == "The right digit has been struck from r1c3."


def test_a_finished_puzzle_says_so():
    done = with_entries(SMALL, by_cell(solve(SMALL).solution))
    assert hint(done).status == "finished"
    assert next_step(done) is None
    assert explain(Position.of(done)).steps == ()


@pytest.mark.parametrize("ask", [hint, next_step, explain, grade])
@pytest.mark.parametrize(
    ("digits", "error"),
    [("11.. .... .... ....", NoSolutionError), ("1... .... .... ....", SeveralSolutionsError)],
)
def test_only_a_puzzle_with_one_solution_is_taught(ask, digits, error):
    with pytest.raises(error, match="solution"):
        ask(position(digits).puzzle)


@pytest.mark.parametrize("ask", [hint, next_step, grade])
def test_no_time_is_an_error(ask):
    with pytest.raises(TimeLimitError):
        ask(SMALL, timeout=0)


def test_an_explanation_cut_short_keeps_its_steps(monkeypatch):
    puzzle = graded(*GRADED[0])
    whole, readings = explain(puzzle), count()
    monkeypatch.setattr(board_module, "monotonic", lambda: 1e18 * (next(readings) > 30))
    part = explain(puzzle)
    assert whole.complete
    assert not part.complete
    assert 0 < len(part.steps) < len(whole.steps)
    assert part.steps == whole.steps[: len(part.steps)]


@pytest.mark.parametrize("request_", GRADED)
def test_an_explanation_replays_to_the_solution(request_):
    puzzle = graded(*request_)
    explanation = explain(puzzle, timeout=600)
    assert explanation.complete
    assert replayed(explanation.start, explanation.steps).digits == solve(puzzle).solution


@pytest.mark.parametrize("request_", GRADED)
def test_a_hint_has_the_eliminations_that_its_placement_needs_and_no_others(request_):
    puzzle, longest = graded(*request_), 0
    entries = {}
    # As from a photo each time: digits, but no struck options.
    while (advice := hint(with_entries(puzzle, entries), timeout=600)).status == "steps":
        *strikes, last = advice.steps
        assert all(step.eliminations and not step.placements for step in strikes)
        assert all_hold(advice.position, advice.steps)
        assert not list(needless(advice)), advice.text
        ((row, col, digit),) = last.placements
        entries[row, col], longest = digit, max(longest, len(strikes))
    assert advice.status == "finished"
    assert longest >= 2


def needless(advice):
    """The eliminations without which the rest of the hint still holds."""
    for index, step in enumerate(advice.steps):
        before = replayed(advice.position, advice.steps[:index])
        for option in step.eliminations:
            less = before.apply(striking(set(step.eliminations) - {option}))
            if all_hold(less, advice.steps[index + 1 :]):
                yield option


def all_hold(now, steps):
    for step in steps:
        if not holds(now, step):
            return False
        now = now.apply(step)
    return True


def test_trials_nest_as_deep_as_they_must():
    # Five cells of a row share four digits. Singles show that only once three are filled.
    struck = [(0, col, digit) for col in range(5) for digit in range(5, 10)]
    start = Position.of(Puzzle("sudoku", [[0] * 9] * 9), struck)
    board = board_of(start)
    board.true_options = board.alive & ~board.graph.options_of(1, 1)
    step = told(start.puzzle, board, next(trials(board, rules=[])))

    def depth(step):
        return 1 + max(map(depth, step.steps)) if step.steps else 0

    assert (step.name, step.eliminations) == ("Nested Trial", ((0, 0, 1),))
    assert depth(step) >= 2
    check_refutation(start, step)


def test_where_trials_take_too_long_a_digit_is_given_on_the_solvers_word(monkeypatch):
    puzzle = generate_graded("kenken", 6, 6, 1, "extreme")
    assert all(step.steps for step in explain(puzzle).steps if step.technique == "trial")
    monkeypatch.setattr(ladder, "TRIES_PER_DIGIT", 0)
    explanation = explain(puzzle)
    positions = [*accumulate(explanation.steps, Position.apply, initial=explanation.start)]
    assert positions[-1].digits == solve(puzzle).solution
    index, step = next((i, s) for i, s in enumerate(explanation.steps) if s.technique == "trial")
    assert (step.name, len(step.placements), step.steps) == ("Solver's Search", 1, ())
    assert "The solver's search has ruled out every other digit" in step.text
    assert hint(positions[index]).steps == (step,)
    assert grade(puzzle).label == "extreme"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Naked Single", "B1 sees 1, 2, 3 and 4, so it is 5."),
        ("Hidden Single", "A1 is the only place for 4 in its block, so it is 4."),
        (
            "Trial",
            "Suppose C4 is 2. That forces B4=1, A2=1 and B5=5, in that order. "
            "Then there is no place left for 5 in the block at A2. So C4 is not 2.",
        ),
        (
            "Partly Connected Group",
            "D4, E4 and D5 all see each other and share 1, 4 and 5. "
            "The 4 must be in D4 or D5, and C4 sees both, so C4 is not 4.",
        ),
        (
            "Two-String Kite",
            "If r3c8 is not 1, the 1 of row 3 is in r3c3. Then r2c2 is not 1, so the 1 of column 2 "
            "is in r9c2. So r3c8 or r9c2 is 1. r9c8 sees both, so r9c8 is not 1.",
        ),
    ],
)
def test_wording(name, text):
    assert next_step(NAMED_EXAMPLES[name]).text == text


@pytest.mark.parametrize("name", NAMED_EXAMPLES)
def test_the_text_names_the_result_and_the_nudge_only_a_region(name):
    start = NAMED_EXAMPLES[name]
    step = next_step(start)
    for row, col, _ in (*step.placements, *step.eliminations):
        assert start.puzzle.cell_name((row, col)) in step.text
    assert " is " not in step.nudge
    assert len(step.region) > 1
    assert set(step.region) & {*step.cells, *step.other_cells}
    assert not set(step.cells) & set(step.other_cells)


def test_digits_are_told_as_the_puzzle_prints_them():
    puzzle = EXAMPLES["naked-single"].puzzle
    lettered = Puzzle(puzzle.kind, puzzle.givens, puzzle.blocks, symbols="vwxyz")
    assert next_step(lettered).text == "B1 sees v, w, x and y, so it is z."


def test_a_sudoku_hint_is_the_single_that_the_eye_finds_first():
    met = set()
    for seed in range(6):
        now = Position.of(generate("sudoku", 9, 9, seed))
        while (advice := hint(now)).status == "steps":
            texts = " ".join(step.text for name in SINGLES for step in instances(now, name))
            if sign := next((sign for sign in BY_EYE if re.search(sign, texts)), None):
                assert re.search(sign, advice.text)
                met.add(sign)
            now = replayed(now, advice.steps)
    assert met == {*BY_EYE}
