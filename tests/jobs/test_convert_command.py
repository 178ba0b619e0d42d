"""`convert`, typed inputs to the other commands, and `--pages`."""

import os
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from pictures import scan
from PIL import Image

import puzzlelens
from puzzlelens import generate, solve
from puzzlelens.engine import Puzzle
from puzzlelens.engine.errors import UsageError
from puzzlelens.formats import WRITERS, parse_puzzles
from puzzlelens.jobs.common.selection import Pages
from puzzlelens.vision.picture.pdf import PdfPicture

SUGURU = generate("suguru", 5, 4, seed=1)
SUDOKUS = [generate("sudoku", 9, 9, seed=seed) for seed in (1, 2)]
LINK = WRITERS["puzzlink"].write(SUGURU).strip()


def save(name, *puzzles):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("\n".join(map(WRITERS["text"].write, puzzles)), encoding="utf-8")
    return name


def load(name):
    return list(parse_puzzles(Path(name).read_text(encoding="utf-8")))


def files():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize("to", [name for name in WRITERS if name != "sudokupad"])
def test_what_is_converted_can_be_solved_whatever_its_name(run, to):
    converted = run("convert", save("two.txt", *SUDOKUS), "--to", to)
    assert (converted.code, converted.err) == (0, "")
    assert run("convert", "two.txt", "--to", to.upper(), "-o", "COPY.JPG").code == 0
    assert Path("COPY.JPG").read_text() == converted.out
    records = run("solve", "COPY.JPG", "-", "--json", stdin=converted.out.encode()).records
    solutions = [[list(row) for row in solve(puzzle).solution] for puzzle in SUDOKUS]
    assert [record["solution"] for record in records] == solutions * 2


@pytest.mark.parametrize("command", ["solve", "read", "check", "hint", "explain", "analyze"])
def test_a_link_is_an_input_to_every_command(run, command):
    result = run(command, LINK, "--json")
    assert (result.code, result.records[0]["blocks"]) == (0, [*map(list, SUGURU.blocks)])


def test_what_a_format_cannot_hold_is_refused_by_name_and_the_rest_go_on(run):
    result = run("convert", save("mix.txt", SUGURU, SUDOKUS[0], SUGURU), "--to", "sdk")
    assert (result.code, result.out) == (3, WRITERS["sdk"].write(SUDOKUS[0]))
    first, count = result.err.splitlines()
    assert first == "mix.txt: puzzle 1: the sdk format cannot hold a Suguru"
    assert "2 puzzles in all" in count


def test_nothing_to_write_leaves_an_earlier_file_alone(run):
    Path("old.sdk").write_text("kept")
    assert run("convert", LINK, "missing.txt", "--to", "sdk", "-o", "old.sdk").code == 3
    assert (files(), Path("old.sdk").read_text()) == (["old.sdk"], "kept")


def test_an_interrupted_run_leaves_an_earlier_file_alone(run, monkeypatch):
    def interrupted(*_):
        yield SUGURU
        raise KeyboardInterrupt

    Path("old.txt").write_text("kept")
    monkeypatch.setattr("puzzlelens.jobs.common.batch.open_input", interrupted)
    assert run("convert", "any", "--to", "text", "-o", "old.txt").code != 0
    assert (files(), Path("old.txt").read_text()) == (["old.txt"], "kept")


def test_an_unsound_puzzle_is_written_with_a_warning(run):
    save("open.txt", SUDOKUS[0], Puzzle("sudoku", [[1, 0, 0, 0]] + [[0] * 4] * 3))
    result = run("convert", "open.txt", "--to", "line")
    assert (result.code, len(result.out.splitlines())) == (1, 2)
    assert result.err == "open.txt: puzzle 2: 4×4 Sudoku, several solutions\n"
    unchecked = run("convert", "open.txt", "--to", "line", "--no-check")
    assert (unchecked.code, unchecked.out, unchecked.err) == (0, result.out, "")


def test_json_has_a_record_for_an_input_that_fails(run):
    failure, record = run("convert", "missing.txt", LINK, "--to", "json").records
    assert (failure["error"]["code"], record["status"]) == ("unreadable", "unique")


def test_a_folder_gets_a_file_for_each_puzzle_or_input(run):
    inputs = save("a/x.txt", *SUDOKUS), save("b/x.txt", SUDOKUS[1])
    for to in ("sdk", "line", "line"):
        assert run("convert", *inputs, "--to", to, "-o", "out/").code == 0
    assert {Path(name).name: load(name) for name in files()[2:]} == {
        "x.1.converted.sdk": SUDOKUS[:1],
        "x.2.converted.sdk": SUDOKUS[1:],
        "x.converted.sdk": SUDOKUS[1:],
        "x.converted.sdm": SUDOKUS,
        "x-2.converted.sdm": SUDOKUS[1:],
    }


def test_drawings(run):
    assert run("convert", LINK, "--to", "png", "-o", "one.png").code == 0
    assert puzzlelens.read("one.png")[0].puzzle == SUGURU
    assert run("convert", save("two.txt", *SUDOKUS), "--to", "svg", "-o", "grid.svg").code == 0
    (givens,) = ElementTree.parse("grid.2.svg").findall("{*}text[@class='given digit']")
    assert givens.text == "".join(str(digit) for row in SUDOKUS[1].givens for digit in row if digit)
    result = run("convert", "two.txt", "--to", "svg")
    assert (result.code, result.out) == (2, Path("grid.1.svg").read_text())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--to", "text", "-o", "in.txt"], "will not be overwritten"),
        (["--to", "png", "-o", "out.jpg"], "a .png file"),
        (["--to", "text", "--json"], "--to json"),
        (["--to", "text", "--pages", "two"], "--pages should be"),
        (["--to", "text", "--pages", "5-2"], "names no page"),
    ],
)
def test_wrong_usage(run, options, cause):
    result = run("convert", save("in.txt", SUGURU), *options)
    assert (result.code, files(), load("in.txt")) == (2, ["in.txt"], [SUGURU])
    assert cause in result.err


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
def test_a_pipe_is_written_to_and_not_replaced(run):
    os.mkfifo("pipe")
    end = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    run("convert", LINK, "--to", "puzzlink", "-o", "pipe")
    assert os.read(end, 1000).decode() == LINK + "\n"
    os.close(end)


@pytest.mark.parametrize("name", ["game.TECT", "tect_12", "tecx_3.txt"])
def test_tectonic_helper_files_are_not_guessed_at(run, name):
    Path(name).write_text("5 4 1 2 3")
    result = run("solve", name)
    assert result.code == 3
    assert "screenshot" in result.err


def test_a_comment_in_another_encoding_does_no_harm(run):
    Path("x.sdk").write_bytes("#Dgrille d'été\n".encode("cp1252") + b"1" + b"." * 15)
    assert run("read", "x.sdk", "--json").records[0]["givens"][0] == [1, 0, 0, 0]


def test_signs_in_another_encoding_are_named_as_the_cause(run):
    text = "kenken\na3+ a b3÷\nc6× d2- b\nc d e2\n"
    assert run("read", "-", stdin=text.encode()).code == 0
    result = run("read", "-", stdin=text.encode("cp1252"))
    assert (result.code, "not UTF-8" in result.err) == (3, True)
    assert "UTF-8" not in run("read", "-", stdin=text.replace("÷", "$").encode()).err


def test_page_lists():
    assert Pages.parse("9-, 2,-1,4-5,4").among(10) == [1, 2, 4, 5, 9, 10]
    for wrong in ("", "0", "-", "1,,2", "1 2"):
        with pytest.raises(UsageError):
            Pages.parse(wrong)


@pytest.mark.parametrize("name", ["book.pdf", "book.tif"])
def test_other_pages_are_never_opened(run, name, monkeypatch):
    opened, open_page = [], PdfPicture.__init__
    monkeypatch.setattr(
        PdfPicture, "__init__", lambda *args: (opened.append(args[2]), open_page(*args))[1]
    )
    blank, page = (Image.fromarray(each) for each in (np.zeros((9, 9, 3), "u1"), scan(SUGURU)))
    page.save(name, save_all=True, append_images=[blank, page, page], resolution=150)
    (record,) = run("read", name, "--pages", "3", "--json").records
    assert (record["source"]["page"], opened) == (3, [3] * name.endswith("pdf"))
    result = run("read", name, "--pages", "5-")
    assert result.code == 2
    assert "whose last is page 4" in result.err


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
def test_unicode_text_from_excel_or_notepad_is_read(run, encoding):
    Path("grid.csv").write_text(WRITERS["csv"].write(SUDOKUS[0]), encoding=encoding)
    result = run("convert", "grid.csv", "--to", "line")
    assert (result.code, result.out) == (0, WRITERS["line"].write(SUDOKUS[0]))
