"""The techniques that all kinds share are sound, and find all that they should."""

from collections import Counter
from random import Random

import pytest
from brute_force import by_cell, must_differ
from soundness import check_deductions
from technique_examples import NAMED_EXAMPLES

from puzzlelens.engine import Puzzle, generate, solve
from puzzlelens.engine.kinds.suguru import Suguru
from puzzlelens.engine.tutor import TECHNIQUES, Position, instances
from puzzlelens.engine.tutor.ladder import walk
from puzzlelens.engine.tutor.path import told
from puzzlelens.engine.tutor.position import board_of
from puzzlelens.engine.tutor.techniques.groups import groups_of

SHAPES = [("suguru", 5, 6, 5), ("suguru", 6, 6, 6), ("sudoku", 6, 6, 5), ("jigsaw", 6, 6, 5)]


def random_position(kind, rows, cols, largest_block, seed):
    """No givens, and false options struck at random: patterns abound, and so do solutions."""
    rng = Random(seed)
    puzzle = generate(Suguru(largest_block) if kind == "suguru" else kind, rows, cols, seed)
    solution, share = solve(puzzle).solution, rng.uniform(0.7, 0.95)
    struck = []
    for row in range(rows):
        for col in range(cols):
            right = solution[row][col]
            false = [digit for digit in range(1, 7) if digit != right]
            # Sparing 1 with 2, 3 with 4 and 5 with 6 makes runs of cells with the same options.
            spared = (right - 1 ^ 1) + 1 if seed % 3 == 0 else rng.choice(false)
            struck += [(row, col, d) for d in false if d != spared and rng.random() < share]
    return Position.of(Puzzle(kind, [[0] * cols] * rows, puzzle.blocks), struck)


def test_deductions_hold_in_random_positions():
    checked = Counter()
    for shape in SHAPES:
        for seed in range(12):
            checked += check_deductions(random_position(*shape, seed))
    assert min(checked[name] for name in TECHNIQUES if TECHNIQUES[name].is_shared) >= 5, checked


@pytest.mark.parametrize("name", NAMED_EXAMPLES)
def test_deductions_hold_in_the_examples(name):
    assert check_deductions(NAMED_EXAMPLES[name])


def plain_chain_lengths(position):
    """By breadth-first search over single options, with strong links in cells and blocks."""
    puzzle, blocks = position.puzzle, by_cell(position.puzzle.blocks)
    options = [(cell, digit) for cell in blocks for digit in position.options(cell)]

    def is_weak(a, b):
        return a != b and (a[0] == b[0] or (a[1] == b[1] and must_differ(puzzle, a[0], b[0])))

    def partners(a):
        in_cell = [b for b in options if b != a and b[0] == a[0]]
        in_block = [b for b in options if b != a and b[1] == a[1] and blocks[b[0]] == blocks[a[0]]]
        return [others[0] for others in (in_cell, in_block) if len(others) == 1]

    strong = {a: partners(a) for a in options}
    forces = {a: {c for b in options if is_weak(a, b) for c in strong[b]} for a in options}
    for start in options:
        true, length = {start}, 0
        while more := {c for a in true for c in forces[a]} - true:
            true, length = true | more, length + 1
            if any(is_weak(start, end) for end in more):
                yield (*start[0], start[1]), length
                break


@pytest.mark.parametrize("name", ["Alternating Chain", "XY-Chain", "Skyscraper", "W-Wing"])
def test_no_plain_chain_is_missed_or_shorter(name):
    position, ours = NAMED_EXAMPLES[name], {}
    for step in instances(position, "chain"):
        for option in step.eliminations:
            ours.setdefault(option, sum(link.strong for link in step.links))
    plain = dict(plain_chain_lengths(position))
    assert plain
    assert all(ours[option] <= length for option, length in plain.items())


@pytest.mark.parametrize("shape", SHAPES)
def test_groups_kept_up_step_by_step_match_those_found_afresh(shape):
    kind, rows, cols, largest_block = shape
    position = Position.of(
        generate(Suguru(largest_block) if kind == "suguru" else kind, rows, cols, 3)
    )
    board, total = board_of(position), 0
    for deduction in walk(board):
        assert groups_of(board) == groups_of(board_of(position))
        total += len(groups_of(board))
        position = position.apply(told(position.puzzle, board, deduction))
        deduction.apply(board)
    assert total
