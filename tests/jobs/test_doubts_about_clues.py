"""Doubts about clues reach the user in words, and outlive a pipe."""

import json

import pytest

from puzzlelens import Doubt, Reading, Repair, generate, solve
from puzzlelens.jobs.common.record import reading_record, stored_reading
from puzzlelens.jobs.common.wording import caveats

CELL, EDGE = ((1, 1),), ((1, 1), (1, 2))


@pytest.mark.parametrize(
    ("kind", "doubt", "words"),
    [
        ("killer", Doubt("target", CELL, 13, 18), "the target at r2c2 (13, or 18?)"),
        ("killer", Doubt("wall", EDGE, 0, 1), "r2c2-r2c3 (no outline, or a cage's outline?)"),
        ("kenken", Doubt("operator", CELL, "*", ""), "the operator at r2c2 (×, or none?)"),
        ("futoshiki", Doubt("sign", EDGE, "", "<"), "the sign at r2c2-r2c3 (none, or <?)"),
        ("kakuro", Doubt("black", CELL, 0, 1), "r2c2 (white, or black?)"),
        ("kakuro", Doubt("across", CELL, 0), "the sum across at r2c2 (unreadable, taken as none)"),
        ("kakuro", Doubt("down", CELL, 16, 18), "the sum down at r2c2 (16, or 18?)"),
        ("sudoku", Doubt("ink", CELL, 1), "does not explain the marks in r2c2"),
    ],
)
def test_each_subject_is_worded_and_kept(run, kind, doubt, words):
    puzzle = generate(kind, 6, 6, seed=1)
    reading = Reading(puzzle, solve(puzzle), review=True, doubts=(doubt,), confidence=0.617)
    given = json.dumps(reading_record(reading, None)).encode()
    said = " ".join(run("solve", "-", stdin=given).out.split())
    assert words in said and "needs review (confidence 61%)" in said
    (record,) = run("read", "-", "--json", stdin=given).records
    assert (stored_reading(record).doubts, record["confidence"]) == ((doubt,), 0.617)


def test_a_repaired_clue_is_listed():
    puzzle = generate("kenken", 6, 6, seed=1)
    reading = Reading(puzzle, solve(puzzle), repairs=(Repair("operator", CELL, "+", "/"),))
    assert list(caveats(reading)) == ["The rules changed the operator at r2c2 from + to ÷."]
