import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations, count
from random import Random

import pytest
from brute_force import by_cell, solutions
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelens.engine import Clash, Outcome, Puzzle, generate, sat, solve, solver
from puzzlelens.engine.kinds.jigsaw import jigsaw_blocks


def with_givens(puzzle, digits):
    rows, cols = range(puzzle.rows), range(puzzle.cols)
    return replace(puzzle, givens=[[digits.get((r, c), 0) for c in cols] for r in rows])


def only_givens(puzzle, cells):
    return with_givens(puzzle, {(r, c): puzzle.givens[r][c] for r, c in cells})


def disturbed(kind, rows, cols, seed):
    """A sound puzzle that may have lost givens and gained wrong ones."""
    rng = Random(seed)
    puzzle = generate(kind, rows, cols, seed)
    digits = by_cell(puzzle.givens)
    for cell in rng.sample(sorted(digits), rng.randrange(4)):
        digits[cell] = 0
    for cell in rng.sample(sorted(digits), rng.randrange(2)):
        digits[cell] = rng.randint(1, 4)
    return with_givens(puzzle, digits)


def assert_agrees_with_brute_force(puzzle):
    outcome, found = solve(puzzle), solutions(puzzle)
    assert outcome.status == ("none", "unique", "multiple")[len(found)]
    assert (outcome.solution is not None) == (outcome.status == "unique")
    assert bool(outcome.differing) == (outcome.status == "multiple")
    assert (outcome.clash is not None) == (outcome.status == "none")
    if outcome.solution:
        assert by_cell(outcome.solution) == found[0]
    if outcome.clash:
        assert outcome.clash.givens or outcome.clash.blocks
        rough = solve(puzzle, minimal_clash=False).clash
        for clash in (outcome.clash, rough):
            assert not solutions(only_givens(puzzle, clash.givens), 1)
    return outcome


@pytest.mark.parametrize(
    "shape", [("suguru", 4, 5), ("sudoku", 4, 4), ("sudoku", 6, 6), ("jigsaw", 5, 5)]
)
def test_disturbed_puzzles_agree_with_brute_force(shape):
    outcomes = [assert_agrees_with_brute_force(disturbed(*shape, seed)) for seed in range(50)]
    assert {outcome.status for outcome in outcomes} == {"none", "unique", "multiple"}


@st.composite
def arbitrary_suguru(draw):
    rows, cols = draw(st.integers(2, 4)), draw(st.integers(2, 4))
    blocks = {}
    for r in range(rows):
        for c in range(cols):
            sizes = Counter(blocks.values())
            beside = [blocks[cell] for cell in [(r - 1, c), (r, c - 1)] if cell in blocks]
            choices = [block for block in beside if sizes[block] < 5] * 3 + [len(blocks)]
            blocks[r, c] = draw(st.sampled_from(choices))
    grid = [[blocks[r, c] for c in range(cols)] for r in range(rows)]
    digits = draw(st.dictionaries(st.sampled_from(sorted(blocks)), st.integers(1, 5), max_size=4))
    return with_givens(Puzzle("suguru", [[0] * cols] * rows, grid), digits)


@given(arbitrary_suguru())
@settings(max_examples=200, derandomize=True, deadline=None, database=None)
def test_arbitrary_suguru_agree_with_brute_force(puzzle):
    clash = assert_agrees_with_brute_force(puzzle).clash
    if clash and not clash.givens:
        empty = with_givens(puzzle, {})
        assert not solutions(empty, 1, only_blocks=clash.blocks)
        for fewer in combinations(clash.blocks, len(clash.blocks) - 1):
            assert solutions(empty, 1, only_blocks=fewer)


def test_empty_jigsaws_agree_with_brute_force():
    puzzles = [Puzzle("jigsaw", [[0] * 4] * 4, jigsaw_blocks(4, Random(s))) for s in range(60)]
    outcomes = [assert_agrees_with_brute_force(puzzle) for puzzle in puzzles]
    assert {outcome.status for outcome in outcomes} == {"none", "multiple"}


def test_differing_cells_are_those_in_which_two_solutions_differ():
    puzzle = Puzzle("sudoku", [[0, 0, 3, 4], [3, 4, 1, 2], [0, 0, 4, 3], [4, 3, 2, 1]])
    assert solve(puzzle) == Outcome("multiple", differing=((0, 0), (0, 1), (2, 0), (2, 1)))


def test_no_given_of_a_clash_can_be_spared():
    sizes = set()
    for seed in range(80):
        puzzle = disturbed("jigsaw", 5, 5, seed)
        if clash := solve(puzzle).clash:
            sizes.add(len(clash.givens))
            for fewer in combinations(clash.givens, len(clash.givens) - 1):
                assert solutions(only_givens(puzzle, fewer), 1)
    assert max(sizes) > 2


def test_the_clash_in_a_large_grid_is_small_and_names_the_wrong_given():
    puzzle = generate("suguru", 15, 15, 1)
    solution, digits = solve(puzzle).solution, by_cell(puzzle.givens)
    cell = next((7, c) for c in range(5, 15) if not digits[7, c] and solution[7][c] > 1)
    clash = solve(with_givens(puzzle, digits | {cell: solution[7][cell[1]] - 1})).clash
    assert cell in clash.givens
    assert len(clash.givens) <= 12


@pytest.mark.parametrize(
    ("puzzle", "clash"),
    [
        (
            Puzzle("suguru", [[0, 0, 0], [0, 0, 3]], [[0, 0, 1], [0, 0, 1]]),
            Clash(givens=((1, 2),), blocks=(1,)),
        ),
        (Puzzle("sudoku", [[0, 9, 0, 0]] + [[0] * 4] * 3), Clash(givens=((0, 1),), blocks=(0,))),
        (Puzzle("sudoku", [[2, 1, 0, 2]] + [[0] * 4] * 3), Clash(givens=((0, 0), (0, 3)))),
        (Puzzle("suguru", [[0] * 6] * 2, [[0, 1, 1, 1, 1, 1]] * 2), Clash(blocks=(1,))),
        (Puzzle("suguru", [[0] * 3] * 2, [[0, 1, 1], [2, 1, 1]]), Clash(blocks=(0, 2))),
        (
            Puzzle("jigsaw", [[0] * 4] * 4, [[0] * 4, [1] * 4, [2, 2, 2, 3], [3] * 4]),
            Clash(blocks=(2, 3)),
        ),
    ],
)
def test_a_misprint_has_no_solution_and_is_located(puzzle, clash):
    assert solve(puzzle) == Outcome("none", clash=clash)


def test_entries_are_ignored():
    puzzle = generate("sudoku", 4, 4, 0)
    assert solve(replace(puzzle, entries=[[1] * 4] * 4)) == solve(puzzle)


@pytest.fixture
def ticking_clock(monkeypatch):
    """A clock that gains a second each time it is read."""
    ticks = count()
    for module in (solver, sat):
        monkeypatch.setattr(module, "monotonic", lambda: next(ticks))


@pytest.mark.parametrize(
    ("timeout", "status"), [(0.5, "unknown"), (1.5, "unknown"), (9, "multiple")]
)
def test_time_can_run_out_before_either_search(ticking_clock, timeout, status):
    assert solve(Puzzle("sudoku", [[0] * 9] * 9), timeout).status == status


def test_time_can_run_out_during_a_search(ticking_clock, monkeypatch):
    monkeypatch.setattr(sat, "SLICE_CONFLICTS", 1)
    empty = with_givens(generate("suguru", 15, 15, 1), {})
    assert solve(empty, 5) == Outcome("unknown")


def test_a_clash_is_larger_but_sound_when_time_runs_out():
    # Nothing is left for the last cell of the first row; the 2 at the bottom plays no part.
    puzzle = Puzzle("sudoku", [[1, 2, 3, 0], [0, 0, 0, 4], [0] * 4, [2, 0, 0, 0]])
    hurried, patient = solve(puzzle, 0).clash, solve(puzzle).clash
    assert set(patient.givens) < set(hurried.givens)


def test_the_engine_loads_no_heavy_library_until_it_must_search():
    code = (
        # A bare parent package, so that only the engine's own imports count.
        "import importlib.util as util, sys\n"
        "sys.modules['puzzlelens'] = util.module_from_spec(util.find_spec('puzzlelens'))\n"
        "import puzzlelens.engine\n"
        "print([name for name in ('pysat', 'numpy', 'cv2', 'PIL') if name in sys.modules])"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == "[]\n"
