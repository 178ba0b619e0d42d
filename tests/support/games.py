"""Generated puzzles part way through, for tests of the tutor's commands and drawings."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

import puzzlelens
from puzzlelens.engine.tutor import generate_graded
from puzzlelens.formats import puzzle_fields

EASY = puzzlelens.generate("sudoku", 9, 9, seed=1)
SOLUTION = puzzlelens.solve(EASY).solution
EMPTY_CELLS = [tuple(cell) for cell in np.argwhere(np.equal(EASY.givens, 0)).tolist()]
LINE = "".join(str(digit or ".") for row in EASY.givens for digit in row)


@cache
def graded(kind, side, label):
    return generate_graded(kind, side, side, 0, label)


def with_entries(puzzle, written):
    entries = np.zeros_like(puzzle.givens)
    for cell, digit in written.items():
        entries[cell] = digit
    return replace(puzzle, entries=entries)


def wrong_digit(cell):
    return SOLUTION[cell[0]][cell[1]] % 9 + 1


def replay(puzzle):
    """Each step with the position before it."""
    explanation = puzzlelens.explain(puzzle)
    position = explanation.start
    for step in explanation.steps:
        yield position, step
        position = position.apply(step)


def stuck(puzzle, wanted):
    """The puzzle with the entries of a player whose next hint has the steps that are wanted."""
    for position, _ in replay(puzzle):
        played = replace(puzzle, entries=np.subtract(position.digits, puzzle.givens))
        if wanted(puzzlelens.hint(played).steps):
            return played
    raise AssertionError("no position on the path has such a hint")


def typed(puzzle, name="game.json"):
    Path(name).write_text(json.dumps(puzzle_fields(puzzle)))
    return name


def files():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())
