"""The names of `puzzlelens.__all__`, with their arguments and their results' fields."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import puzzlelens
from puzzlelens import Doubt, Outcome, Puzzle, PuzzleLensError, Reading, Repair

from . import examples
from .doors import assert_graded, assert_holds, assert_sound, empty_cells, plain, printed, stored
from .examples import BOOK, IN_PHOTO, NINE, PHOTO, SUGURU

CLASSES = "Doubt", "Outcome", "Puzzle", "PuzzleLensError", "Reading", "Repair"
FUNCTIONS = "analyze", "draw", "explain", "generate", "hint", "read", "solve"
PUZZLE = "kind", "givens", "blocks", "entries", "symbols", "title"


def puzzle_of(record):
    return Puzzle(**{name: record[name] for name in PUZZLE if name in record})


def fields(result, *names):
    return plain({name: getattr(result, name) for name in names})


def shown(puzzle):
    return fields(puzzle, "kind", "givens", "blocks")


def steps_of(result):
    names = "technique", "name", "text", "cells", "other_cells", "placements", "eliminations"
    return [fields(step, *names) for step in result.steps]


def code_of(function, *arguments, **options):
    with pytest.raises(PuzzleLensError) as raised:
        function(*arguments, **options)
    return raised.value.code


def test_the_public_names():
    assert {*CLASSES, *FUNCTIONS} <= set(puzzlelens.__all__)
    assert isinstance(puzzlelens.__version__, str)


@pytest.mark.parametrize("record", examples.SOLVED, ids=lambda record: record["kind"])
def test_a_puzzle_is_built_by_place_or_by_name_and_solved(record):
    puzzle = Puzzle(*(record.get(name) for name in PUZZLE))
    names = *PUZZLE, "rows", "cols"
    assert fields(puzzle, *names) == {name: record.get(name) for name in names}
    assert {puzzle} == {puzzle_of(record | {"givens": np.array(record["givens"])})}
    outcome = puzzlelens.solve(puzzle=puzzle, timeout=30)
    assert isinstance(outcome, Outcome)
    assert (outcome.status, outcome.solution) == ("unique", tuple(map(tuple, record["solution"])))


def test_a_puzzle_is_a_frozen_value():
    puzzle = Puzzle("sudoku", NINE["givens"])
    assert shown(puzzle) == printed(NINE)
    assert replace(puzzle, title="Other").title == "Other"
    with pytest.raises(AttributeError):
        puzzle.title = "Other"
    assert (puzzle.cell_name((3, 2)), puzzle_of(SUGURU).cell_name((3, 2))) == ("r4c3", "C4")
    assert (puzzle.symbol(1), puzzle_of(examples.HEXADECIMAL).symbol(1)) == ("1", "0")
    assert code_of(Puzzle, "suguru", [[0, 0], [0]]) == "invalid-puzzle"


def test_outcomes_without_one_solution():
    several = puzzlelens.solve(puzzle_of(examples.SEVERAL))
    assert (several.status, several.solution) == ("multiple", None)
    assert plain(several.differing) == examples.DIFFERING
    none = puzzlelens.solve(puzzle_of(examples.CLASHING))
    assert (none.status, fields(none.clash, "givens", "blocks")) == ("none", examples.CLASH)


def test_results_can_be_built():
    doubt, repair = Doubt("given", ((0, 1),), 3, 5), Repair("wall", ((0, 0), (0, 1)), 0, 1)
    assert doubt == Doubt(subject="given", cells=((0, 1),), read=3, alternative=5)
    assert repair == Repair(subject="wall", cells=((0, 0), (0, 1)), before=0, after=1)
    assert (doubt.subject, doubt.cells, doubt.read, doubt.alternative) == ("given", ((0, 1),), 3, 5)
    assert (repair.subject, len(repair.cells), repair.before, repair.after) == ("wall", 2, 0, 1)
    outcome = Outcome("unique", tuple(map(tuple, NINE["solution"])))
    reading = Reading(puzzle_of(examples.MISTAKEN), outcome, doubts=(), repairs=(repair,))
    assert plain(reading.mistakes) == [examples.WRONG_CELL]
    assert code_of(puzzlelens.hint, replace(reading, review=True)) == "needs-review"


def test_a_photo_is_read_and_drawn_on():
    array = np.array(Image.open(PHOTO))
    for source in str(PHOTO), PHOTO.read_bytes(), array:
        assert [shown(each.puzzle) for each in puzzlelens.read(source)] == [printed(IN_PHOTO)]
    (reading,) = puzzlelens.read(source=PHOTO, kind="suguru", size=(6, 6), ocr="builtin", timeout=9)
    assert isinstance(reading, Reading)
    assert (reading.role, reading.review, reading.page) == ("puzzle", False, None)
    assert all(
        isinstance(each, tuple) for each in (reading.doubts, reading.repairs, reading.advice)
    )
    assert reading.mistakes == ()
    assert plain(reading.outcome.solution) == IN_PHOTO["solution"]
    assert np.allclose(reading.corners, IN_PHOTO["source"]["corners"], atol=12)
    assert_sound(steps_of(puzzlelens.hint(reading)), IN_PHOTO["solution"])
    assert (puzzlelens.draw(array, reading) != array).any()
    for show in "solution", "mistakes", "doubts":
        drawn = puzzlelens.draw(source=PHOTO, readings=[reading], show=show)
        assert (drawn.shape, drawn.dtype) == (array.shape, np.uint8)


def test_a_book_and_a_puzzle_file_are_read():
    readings = puzzlelens.read(BOOK)
    places = [(1, "puzzle")] * 2 + [(2, "puzzle")] * 2 + [(3, "answer")] * 4
    assert [(each.page, each.role) for each in readings] == places
    assert [shown(each.puzzle) for each in readings[:2]] == list(map(printed, examples.ON_PAGE_1))
    typed = [fields(each.puzzle, *PUZZLE) for each in puzzlelens.read(examples.ALL)]
    assert typed == [fields(puzzle_of(record), *PUZZLE) for record in examples.SOLVED]


def test_bad_sources_have_codes(tmp_path):
    assert code_of(puzzlelens.read, tmp_path / "gone.jpg") == "unreadable"
    assert code_of(puzzlelens.read, np.full((200, 300), 255, np.uint8)) == "no-grid"


def test_a_seed_gives_the_same_puzzle():
    records = stored("seeded_by_function.jsonl")
    for record in records:
        puzzle = puzzlelens.generate(
            record["kind"], *np.shape(record["givens"]), seed=record["seed"]
        )
        assert shown(puzzle) == printed(record)
    assert shown(puzzlelens.generate(kind="suguru", rows=2, cols=2)) == printed(records[0])


def test_hint():
    hint = puzzlelens.hint(puzzle=puzzle_of(SUGURU), timeout=30)
    assert (hint.status, bool(hint.text), bool(hint.nudge)) == ("steps", True, True)
    assert_sound(steps_of(hint), SUGURU["solution"])
    mistaken = puzzlelens.hint(puzzle_of(examples.MISTAKEN))
    assert (mistaken.status, plain(mistaken.mistakes)) == ("mistakes", [examples.WRONG_CELL])
    assert puzzlelens.hint(puzzle_of(examples.FINISHED)).status == "finished"
    for function in puzzlelens.hint, puzzlelens.explain:
        assert code_of(function, puzzle_of(examples.SEVERAL)) == "several-solutions"
        assert code_of(function, puzzle_of(examples.CLASHING)) == "no-solution"


def test_explain():
    (record,) = stored("extreme.json")
    explanation = puzzlelens.explain(puzzle=puzzle_of(record), timeout=60)
    assert explanation.complete is True
    assert_sound(steps_of(explanation), puzzlelens.solve(puzzle_of(record)).solution)
    assert sum(len(step.placements) for step in explanation.steps) == len(empty_cells(record))
    assert any(step.links or step.steps for step in explanation.steps)
    for step in explanation.steps:
        assert all(inner.text for inner in step.steps)
        for link in step.links:
            assert isinstance(link.strong, bool)
            assert all(end.cells and end.digit for end in (link.start, link.end))


def test_analyze():
    record = stored("analyzed.jsonl")[1]
    analysis = puzzlelens.analyze(puzzle=puzzle_of(record), timeout=30)
    assert analysis.canonical == record["canonical"]
    assert_graded(fields(analysis.grade, "score", "label", "techniques"))
    names = "type", "orientation", "matrices", "pairs", "singles", "minlex"
    for part in "bands", "stacks":
        assert_holds([fields(band, *names) for band in getattr(analysis, part)], record[part])
    assert puzzlelens.analyze(puzzle_of(examples.SEVERAL)).grade is None
