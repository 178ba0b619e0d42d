"""`list`, and the flags that choose and order puzzles alike in `list`, `convert` and `print`."""

import csv
import io
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from shelves import work_in_turn

from puzzlelens import Puzzle, generate
from puzzlelens.engine.tutor import generate_graded
from puzzlelens.formats import puzzle_fields
from puzzlelens.jobs import digitize

SUDOKU, OTHER = (generate("sudoku", 4, 4, seed=seed) for seed in (1, 2))
PUZZLES = [
    (replace(SUDOKU, title="No. 10"), {"level": "Très dur"}),
    (replace(generate_graded("suguru", 5, 5, 1, "hard"), title="No. 9"), {"level": "3/4"}),
    (Puzzle("sudoku", [[0] * 4] * 4, title="Cover"), {}),
    (replace(SUDOKU, givens=SUDOKU.givens[::-1], title="=1+1"), {}),
    (OTHER, {"review": True}),
    (replace(generate("kenken", 3, 3, seed=1), title='Été, "chaud"'), {"running_head": "Vol. 2"}),
]


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelf")
    records = (json.dumps(puzzle_fields(puzzle) | more) for puzzle, more in PUZZLES)
    (folder / "typed.jsonl").write_text("\n".join(records))
    with pytest.MonkeyPatch.context() as patch:
        work_in_turn(patch)
        patch.chdir(folder)
        digitize.run(["typed.jsonl"], Path("box"), digitize.Options())
    return folder


@pytest.mark.parametrize("name", ["typed.jsonl", "box"])
@pytest.mark.parametrize(
    ("flags", "numbers"),
    [
        ("--select 2,4-", [2, 4, 5, 6]),
        ("--only Tectonic,calcudoku", [2, 6]),
        ("--grade hard,expert", [2]),
        ("--search TRES", [1]),
        ("--search vol.", [6]),
        ("--distinct", [1, 2, 3, 5, 6]),
        ("--distinct --select 3-4", [3, 4]),
        ("--sound", [1, 2, 4, 6]),
        ("--sort title", [4, 3, 6, 2, 1, 5]),
        ("--sort -size,-number --sound", [2, 4, 1, 6]),
        ("--sort -grade --select 1-3", [2, 1, 3]),
    ],
)
def test_three_commands_choose_alike(run, shelf, name, flags, numbers):
    listed = run("list", shelf / name, "--json", *flags.split())
    assert (listed.code, [record["number"] for record in listed.records]) == (0, numbers)
    wanted = [puzzle_fields(PUZZLES[number - 1][0])["givens"] for number in numbers]
    for command in ("convert --to json", "print -o out.pdf --json"):
        result = run(*command.split(), shelf / name, *flags.split())
        assert [record["givens"] for record in result.records] == wanted


def test_the_table_names_each_state(run, shelf):
    head, *lines = run("list", shelf / "box").out.splitlines()
    assert head.split()[:9] == "number title kind size grade level source page state".split()  # noqa: SIM905
    states = [line[head.index("state") : head.index("running")].strip() for line in lines]
    assert states[1:5] == ["sound", "several solutions", "duplicate of 1", "needs review"]


def test_a_spreadsheet_takes_titles_and_levels_as_text(run, shelf):
    text = run("list", shelf / "box", "--csv").out
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert text.startswith("\ufeffnumber,")
    assert [row["title"] for row in rows[3:]] == ["'=1+1", "", 'Été, "chaud"']
    assert [row["level"] for row in rows[:2]] == ["Très dur", "'3/4"]


def test_a_collection_is_listed_without_solving(run, shelf, monkeypatch):
    for search in ("jobs.common.reading.solve", "engine.tutor.grade"):
        monkeypatch.setattr(f"puzzlelens.{search}", None)
    for flags in ((), ("--grid", 1)):
        assert run("list", shelf / "box", "--sound", "--distinct", *flags).code == 0


def test_a_status_that_is_not_true_gives_no_grade(run):
    record = puzzle_fields(PUZZLES[2][0]) | {"status": "unique", "grade": "mine", "source": 7}
    assert "several solutions" in run("list", "-", stdin=json.dumps(record).encode()).out


def test_messages_use_the_numbers_of_the_list(run, shelf):
    assert "puzzle 3:" in run("convert", shelf / "box", "--to", "text", "--select", 3).err


def test_a_folder_stands_for_its_records_and_they_are_not_overwritten(run, shelf):
    shutil.copytree(shelf / "box", "box")
    assert len(run("solve", "box", "--json").records) == len(PUZZLES)
    assert run("convert", "box", "--to", "json", "-o", "box/puzzles.jsonl").code == 2
    assert "`digitize` it first" in run("list", "box/solved").err


def test_another_choice_is_another_file(run, shelf):
    for kind in ("sudoku", "suguru"):
        run("convert", shelf / "box", "--to", "text", "-o", "out/", "--only", kind)
    assert len(list(Path("out").iterdir())) == 2


@pytest.mark.parametrize(
    ("flags", "code", "cause"),
    [
        ("--select 2,7", 2, "the last is 6"),
        ("--select x", 2, "--select should be"),
        ("--only chess", 2, "not 'chess'"),
        ("--grade fiendish", 2, "not 'fiendish'"),
        ("--sort colour", 2, "not 'colour'"),
        ("--sound --no-check", 2, "--no-check"),
        ("--only kakuro", 3, "none of the puzzles"),
    ],
)
def test_a_choice_that_makes_no_sense_writes_nothing(run, shelf, flags, code, cause):
    result = run("convert", shelf / "box", "--to", "text", "-o", "out.txt", *flags.split())
    assert (result.code, list(Path().iterdir())) == (code, [])
    assert cause in result.err
