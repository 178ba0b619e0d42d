"""An unclear entry that would be wrong as read is the place to look, but is never blamed."""

import json

import pytest
from games import EASY, EMPTY_CELLS, SOLUTION, with_entries, wrong_digit

import puzzlelens
from puzzlelens import Doubt, Reading
from puzzlelens.drawing.marks import Digit, Ring, SmallDigit, Wash
from puzzlelens.formats.saved_game import record_game
from puzzlelens.jobs.check import CheckAnswer
from puzzlelens.jobs.common.record import reading_record
from puzzlelens.jobs.hint import HintAnswer, HintOptions
from puzzlelens.jobs.interactive import playing

CELL = puzzlelens.hint(EASY).steps[-1].placements[0][:2]
OTHER = next(cell for cell in EMPTY_CELLS if cell != CELL)
NAME = EASY.cell_name(CELL)


def reading_of(digit, subject="entry", others=None):
    puzzle = with_entries(EASY, {CELL: digit} | (others or {}))
    return Reading(puzzle, puzzlelens.solve(puzzle), doubts=(Doubt(subject, (CELL,), digit),))


def piped(reading):
    return json.dumps(reading_record(reading, None)).encode()


@pytest.mark.parametrize("command", ["check", "hint"])
def test_it_is_named_in_words_and_in_the_record(run, command):
    given = piped(reading_of(wrong_digit(CELL)))
    result = run(command, "-", stdin=given)
    assert result.code == 1
    assert f"Look at {NAME} (read as {wrong_digit(CELL)})" in result.out
    assert "No mistakes" not in result.out
    (record,) = run(command, "-", "--json", stdin=given).records
    assert record["suspects"] == [list(CELL)]
    assert not record.get("mistakes")
    assert not record.get("steps")


def test_one_that_is_right_as_read_is_no_cause_for_alarm(run):
    result = run("check", "-", stdin=piped(reading_of(SOLUTION[CELL[0]][CELL[1]])))
    assert result.code == 0
    assert f"Not clear enough to check: {NAME}." in result.out


@pytest.mark.parametrize("subject", ["entry", "given"])
def test_it_is_marked_but_neither_blamed_nor_given_away(subject):
    reading = reading_of(wrong_digit(CELL), subject)
    for answer in (CheckAnswer(reading), HintAnswer(reading, HintOptions(10))):
        assert Wash((CELL,), "doubt") in answer.marks()
        assert Ring(CELL, "wrong") not in answer.marks()
        assert not any(isinstance(mark, Digit | SmallDigit) for mark in answer.marks())
    assert puzzlelens.hint(reading).steps == ()


def test_a_gentle_hint_only_counts_it():
    hinted = HintAnswer(reading_of(wrong_digit(CELL)), HintOptions(10, gentle=True))
    assert hinted.needs_attention()
    assert NAME not in "".join(hinted.lines())
    assert "suspects" not in hinted.record("x")


def test_it_is_named_beside_a_clear_mistake():
    hint = puzzlelens.hint(reading_of(wrong_digit(CELL), others={OTHER: wrong_digit(OTHER)}))
    assert hint.mistakes == (OTHER,)
    assert f"Look at {NAME}" in hint.text


def test_the_servers_replies_name_it():
    game = record_game(reading_record(reading_of(wrong_digit(CELL)), None))
    for reply in (playing.solved(game.puzzle, 10), playing.hint_record(game, 10)):
        assert reply["suspects"] == [list(CELL)]
        assert not reply.get("mistakes")


def test_a_hint_avoids_a_cell_whose_writing_was_taken_for_nothing():
    (step,) = puzzlelens.hint(reading_of(0)).steps
    ((row, col, digit),) = step.placements
    assert (row, col) != CELL
    assert digit == SOLUTION[row][col]


def test_a_hint_that_cannot_avoid_such_a_cell_says_so(run):
    others = {cell: SOLUTION[cell[0]][cell[1]] for cell in EMPTY_CELLS if cell != CELL}
    given = piped(reading_of(0, others=others))
    words = " ".join(run("hint", "-", stdin=given).out.split())
    assert f"You may have filled {NAME} already" in words
    (gentle,) = run("hint", "-", "--gentle", "--json", stdin=given).records
    assert "unclear writing" in gentle["hint"]["text"]
