"""An output replaces only what was named or the same request made, and drops nothing."""

import json
import os
import stat
from dataclasses import replace
from pathlib import Path

import pytest
from games import files
from pictures import scan, with_givens
from PIL import Image

from puzzlelens import generate, solve
from puzzlelens.engine.analysis.canonical import canonical
from puzzlelens.formats import WRITERS, puzzle_fields
from puzzlelens.formats.saved_game import record_game
from puzzlelens.jobs.interactive.exporting import exported

FIRST, SECOND = (generate("sudoku", 4, 4, seed=seed) for seed in (1, 2))
RECORD = puzzle_fields(FIRST) | {
    "source": {"file": "book.pdf", "page": 3},
    "role": "puzzle",
    "status": "unique",
    "review": False,
    "doubts": [],
    "repairs": [{"what": "given", "cell": [0, 0], "from": 1, "to": 2}],
    "solution": [list(row) for row in solve(FIRST).solution],
    "grade": {"score": 1.0, "label": "easy", "techniques": []},
    "canonical": canonical(FIRST),
    "id": "abc",
    "answer": {"source": {"page": 9}, "agrees": True},
    "struck": [[0, 0, 1]],
    "stored": [{"struck": [[0, 1, 2]]}],
    "my note": "from the train",
}


def save(name, *puzzles, tail=""):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(map(WRITERS["json"].write, puzzles)) + tail)
    return name


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_each_page_keeps_its_picture(run):
    first, second = (Image.fromarray(scan(puzzle)) for puzzle in (FIRST, SECOND))
    first.save("x.pdf", save_all=True, append_images=[second], resolution=150)
    for options in (["--pages", 2], ["--pages", 1], []):
        assert run("solve", "x.pdf", "-o", "s/", *options).code == 0
    assert files() == ["s/x.p1.solved.png", "s/x.p2.solved.png", "x.pdf"]


@pytest.mark.parametrize(
    "command",
    ["convert --to line", "convert --to csv", "convert --to png", "solve", "hint", "explain"],
)
@pytest.mark.parametrize(
    ("one", "other"),
    [("a/book.json", "b/book.json"), ("two.json --grid 1", "two.json --grid 2"), ("-", "-")],
)
def test_another_request_gets_another_file(run, command, one, other):
    save("a/book.json", FIRST), save("b/book.json", SECOND), save("two.json", FIRST, SECOND)
    states = []
    for request, piped in [(one, "a/book.json"), (other, "b/book.json")] * 2:
        arguments = *command.split(), *request.split(), "-o", "out/"
        assert run(*arguments, stdin=Path(piped).read_bytes()).code == 0
        states.append(contents("out"))
    assert len(states[1]) == 2
    assert states[0].items() <= states[1].items()
    assert states[1] == states[3]


def test_formats_with_one_suffix_keep_their_own_files(run):
    for to in ("text", "puzzlink"):
        run("convert", save("x.json", FIRST), "--to", to, "-o", "out/")
    assert len(contents("out")) == 2


def test_a_rerun_replaces_its_file_until_someone_works_on_it(run):
    try:
        os.setxattr(".", "user.test", b"")
    except (AttributeError, OSError):
        pytest.skip("files have no extended attributes here")
    for puzzle in (FIRST, SECOND):
        run("convert", save("x.json", puzzle), "--to", "line", "-o", "out/")
    assert contents("out") == {"x.converted.sdm": WRITERS["line"].write(SECOND).encode()}
    Path("out/x.converted.sdm").write_text("mine")
    run("convert", "x.json", "--to", "line", "-o", "out/")
    assert (len(contents("out")), contents("out")["x.converted.sdm"]) == (2, b"mine")


def test_a_numbered_name_spares_a_strangers_file(run):
    Path("grid.1.svg").write_text("mine")
    run("solve", save("two.json", FIRST, SECOND), "-o", "grid.svg")
    assert Path("grid.1.svg").read_text() == "mine"
    assert len(files()) == 4


@pytest.mark.parametrize(
    "command",
    [
        *("convert --to line -o out/all.sdm", "convert --to svg -o out/all.svg"),
        *("print -o out/all.pdf", "explain -o out/all.html", "solve -o out/all.png"),
    ],
)
def test_an_input_that_fails_midway_leaves_the_earlier_file(run, command):
    assert run(*command.split(), save("x.json", SECOND)).code == 0
    earlier = contents("out")
    result = run(*command.split(), save("x.json", FIRST, tail="{oops"))
    assert (result.code, contents("out")) == (3, earlier)
    assert "line 2" in result.err
    assert "left as it was" in result.err


@pytest.mark.parametrize("command", ["convert --to line", "explain"])
def test_nor_does_it_spoil_its_file_in_a_folder(run, command):
    run(*command.split(), save("x.json", FIRST, SECOND), "-o", "out/")
    earlier = contents("out")
    assert run(*command.split(), save("x.json", FIRST, tail="{oops"), "-o", "out/").code == 3
    assert earlier.items() <= contents("out").items()


@pytest.mark.skipif(os.name == "nt", reason="links and modes are those of POSIX")
def test_a_link_stays_a_link_and_a_private_file_private(run):
    Path("private").touch(0o600)
    Path("link").symlink_to("private")
    assert run("convert", save("x.json", FIRST), "--to", "line", "-o", "link").code == 0
    assert Path("link").is_symlink()
    assert Path("private").read_text() == WRITERS["line"].write(FIRST)
    assert stat.S_IMODE(Path("private").stat().st_mode) == 0o600


@pytest.mark.parametrize("options", [[], ["--no-check"]])
def test_json_keeps_all_that_a_record_holds(run, options):
    result = run("convert", "-", "--to", "json", *options, stdin=json.dumps(RECORD).encode())
    assert result.records == [RECORD]


def test_the_page_saves_all_that_a_record_holds():
    assert json.loads(exported(record_game(RECORD), "json")[1]) == RECORD


@pytest.mark.parametrize(
    "edited", [SECOND, with_givens(replace(FIRST, givens=RECORD["solution"]), {(0, 0): 0})]
)
def test_json_drops_what_an_edit_made_untrue(run, edited):
    given = json.dumps(RECORD | puzzle_fields(edited)).encode()
    (record,) = run("convert", "-", "--to", "json", stdin=given).records
    assert set(RECORD) - set(record) == {"grade", "canonical", "answer"}
    assert record["solution"] == [list(row) for row in solve(edited).solution]
