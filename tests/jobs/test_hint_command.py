"""`hint`: its words, records and files, and what it does with a reading in doubt."""

import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from games import (
    EASY,
    EMPTY_CELLS,
    LINE,
    SOLUTION,
    files,
    graded,
    stuck,
    typed,
    with_entries,
    wrong_digit,
)
from pictures import scan
from PIL import Image

import puzzlelens
from puzzlelens import Doubt, Reading
from puzzlelens.drawing.marks import Digit, Ring, SmallDigit
from puzzlelens.formats import puzzle_fields
from puzzlelens.jobs.hint import HintAnswer, HintOptions

((*FIRST, FIRST_DIGIT),) = puzzlelens.hint(EASY).steps[-1].placements
FIRST = tuple(FIRST)
OTHER = next(cell for cell in EMPTY_CELLS if cell != FIRST)


def reading_of(puzzle, **fields):
    return Reading(puzzle, puzzlelens.solve(puzzle), **fields)


def long_hint():
    return stuck(graded("suguru", 6, "expert"), lambda steps: len(steps) > 3)


def test_the_struck_options_of_a_saved_game_count(run):
    def hinted(struck):
        Path("game.json").write_text(json.dumps(puzzle_fields(EASY) | {"struck": struck}))
        return run("hint", "game.json", "--json").records[0]

    assert hinted([[*FIRST, FIRST_DIGIT]])["mistakes"] == [list(FIRST)]
    assert "struck must be" in hinted("all")["error"]["message"]


def test_following_hints_solves_a_puzzle(run):
    puzzle = graded("suguru", 5, "medium")
    solution, written = puzzlelens.solve(puzzle).solution, {}
    for _ in np.argwhere(np.equal(puzzle.givens, 0)):
        result = run("hint", typed(with_entries(puzzle, written)), "--json")
        (record,) = result.records
        assert (result.code, record["hint"]["status"]) == (0, "steps")
        assert "solution" not in record
        *strikes, last = record["steps"]
        assert set(last) >= {"technique", "text", "cells", "placements", "eliminations"}
        assert all(solution[r][c] != d for step in strikes for r, c, d in step["eliminations"])
        ((row, col, digit),) = last["placements"]
        written[row, col] = digit
    result = run("hint", typed(with_entries(puzzle, written)))
    assert result.code == 0
    assert "finished, and every digit is right" in result.out
    assert files() == ["game.json"]


def test_a_hint_gives_the_reason_for_each_step_within_a_trial(run):
    puzzle = stuck(graded("sudoku", 9, "extreme"), lambda steps: any(s.steps for s in steps))
    out = " ".join(run("hint", typed(puzzle)).out.split())
    assert all(inner.text in out for step in puzzlelens.hint(puzzle).steps for inner in step.steps)


def test_a_gentle_hint_gives_nothing_away(run):
    step = puzzlelens.hint(EASY).steps[0]
    assert step.text in " ".join(run("hint", LINE).out.split())
    out = run("hint", LINE, "--gentle").out
    assert step.nudge in out
    assert EASY.cell_name(FIRST) not in out
    (gentle,) = run("hint", LINE, "--gentle", "--json").records[0]["steps"]
    assert (gentle["placements"], gentle["eliminations"], len(gentle["cells"])) == ([], [], 9)
    marks = HintAnswer(reading_of(EASY), HintOptions(10, gentle=True)).marks()
    assert not any(isinstance(mark, Digit | SmallDigit) for mark in marks)


def test_a_wrong_entry_comes_first(run):
    puzzle = with_entries(EASY, {OTHER: wrong_digit(OTHER), FIRST: FIRST_DIGIT})
    result = run("hint", typed(puzzle), "--json")
    (record,) = result.records
    assert (result.code, record["mistakes"], record["steps"]) == (1, [list(OTHER)], [])
    assert Ring(OTHER, "wrong") in HintAnswer(reading_of(puzzle), HintOptions(10)).marks()
    gentle = run("hint", "game.json", "--gentle", "--json")
    assert (gentle.code, gentle.records[0]["hint"]["status"]) == (1, "mistakes")
    assert "mistakes" not in gentle.records[0]
    assert EASY.cell_name(OTHER) not in gentle.out


@pytest.mark.parametrize(
    ("line", "options", "status"),
    [
        ("11" + LINE[2:], [], "no-solution"),
        (LINE[:9] + "." * 72, [], "several-solutions"),
        (LINE, ["--timeout", "1e-9"], "timeout"),
    ],
)
def test_no_hint_without_one_solution_in_time(run, line, options, status):
    result = run("hint", line, "--json", "-o", "hint.png", *options)
    (record,) = result.records
    assert (result.code, record["hint"]["status"], record["steps"]) == (1, status, [])
    assert files() == ["hint.png"]
    assert "No hint: " in run("hint", line, *options).out


def test_a_reading_that_needs_review_gets_a_hint_only_on_trust():
    reading = reading_of(EASY, review=True)
    wary, trusting = (HintAnswer(reading, HintOptions(10, trust=trust)) for trust in (False, True))
    assert (wary.needs_attention(), wary.record("x")["steps"]) == (True, [])
    assert "--trust" in "".join(wary.lines())
    assert not any(isinstance(mark, Digit) for mark in wary.marks())
    assert (trusting.needs_attention(), trusting.steps) == (True, puzzlelens.hint(EASY).steps)
    with pytest.raises(puzzlelens.PuzzleLensError, match="needs review"):
        puzzlelens.hint(reading)


def test_a_hint_does_not_tell_what_the_player_seems_to_have_written():
    puzzle = with_entries(EASY, {FIRST: FIRST_DIGIT})
    reading = reading_of(puzzle, doubts=(Doubt("entry", (FIRST,), FIRST_DIGIT),))
    hinted = HintAnswer(reading, HintOptions(10))
    assert hinted.steps == puzzlelens.hint(puzzle).steps
    assert f"as written: {EASY.cell_name(FIRST)}={FIRST_DIGIT}." in "".join(hinted.lines())


def test_a_hint_for_an_unclear_cell_is_drawn_beside_the_writing():
    others = {(r, c): SOLUTION[r][c] for r, c in EMPTY_CELLS if (r, c) != FIRST}
    reading = reading_of(with_entries(EASY, others), doubts=(Doubt("entry", (FIRST,), 0),))
    assert (
        Digit(FIRST, str(FIRST_DIGIT), corner=True) in HintAnswer(reading, HintOptions(10)).marks()
    )


def test_a_finish_with_an_unclear_entry_is_not_vouched_for():
    puzzle = with_entries(EASY, {(r, c): SOLUTION[r][c] for r, c in EMPTY_CELLS})
    reading = reading_of(puzzle, doubts=(Doubt("entry", (FIRST,), FIRST_DIGIT),))
    assert "in what could be read" in HintAnswer(reading, HintOptions(10)).text


def test_a_hint_is_drawn_on_the_photo_and_takes_corrections(run):
    pixels = scan(EASY)
    Image.fromarray(pixels).save("page.png")
    assert (run("hint", "page.png").code, files()) == (0, ["page.png"])
    entry = f"{EASY.cell_name(FIRST)}={FIRST_DIGIT}"
    (record,) = run("hint", "page.png", "--entry", entry, "--json", "-o", "out/").records
    ((row, col, _),) = record["steps"][-1]["placements"]
    assert (row, col) != FIRST
    changed = (np.array(Image.open("out/page.hint.png")) != pixels).any(2)
    assert changed[36 * row + 42 : 36 * row + 66, 36 * col + 42 : 36 * col + 66].all()
    run("hint", "page.png", "--clean", "-o", "clean.png")
    assert Image.open("clean.png").width > 2 * pixels.shape[1]


def test_a_long_hint_is_drawn_a_step_at_a_time(run):
    puzzle = long_hint()
    steps = puzzlelens.hint(puzzle).steps
    assert f"step 1 of {len(steps)}" in run("hint", typed(puzzle), "-o", "1.svg").err
    run("hint", "game.json", "--step", 2, "-o", "2.svg")
    for number, step in enumerate(steps[:2], 1):
        drawing = ElementTree.parse(f"{number}.svg").getroot()
        assert step.text in " ".join(drawing.itertext())
        assert len(drawing.findall("{*}path[@class='wrong frame']")) == len(step.eliminations)
    assert run("hint", "game.json", "--step", 99, "-o", "x.svg").code == 2


def test_each_typed_puzzle_gets_a_picture_and_a_rerun_replaces_it(run):
    Path("two.txt").write_text(f"{LINE}\n{LINE[::-1]}\n")
    for _ in range(2):
        assert run("hint", "two.txt", LINE, "-o", "out/").code == 0
    assert files() == [
        *(f"out/{stem}.hint.png" for stem in ("puzzle", "two.1", "two.2")),
        "two.txt",
    ]


def test_a_title_stays_text_in_svg(run):
    title = "</title><b>&"
    run("hint", typed(replace(EASY, title=title + "\uffff")), "-o", "hint.svg")
    assert title in ElementTree.parse("hint.svg").getroot().findtext("{*}title")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "game.svg"], "will not be overwritten"),
        (["-o", "hint.html"], "cannot write a picture as .html"),
        (["-o", "hint.png", "--no-picture"], "together"),
        (["--clean"], "need -o"),
        (["--gentle", "--step", "1", "-o", "hint.png"], "together"),
        (["--set", "r1c1=1"], "corrections are for pictures"),
    ],
)
def test_wrong_usage(run, options, cause):
    result = run("hint", typed(EASY, "game.svg"), *options)
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert cause in result.err
    assert files() == ["game.svg"]
    assert json.loads(Path("game.svg").read_text())["kind"] == "sudoku"
