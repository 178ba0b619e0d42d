"""Every option, with every command and type of input, works or is refused by name."""

import json
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest
from games import EASY, LINE, files
from pictures import page, scan
from PIL import Image
from shelves import work_in_turn

import puzzlelens
from puzzlelens import Outcome, PuzzleLensError, cli, generate
from puzzlelens.formats import WRITERS, puzzle_fields

FIRST, SECOND = PUZZLES = [generate("sudoku", 4, 4, seed=seed) for seed in (1, 2)]
COMMANDS = {
    **dict.fromkeys(("solve", "read", "check", "hint", "explain", "analyze", "list"), ()),
    "convert": ("--to", "text", "-o", "out.txt"),
    "print": ("-o", "out.pdf"),
}
BOTH, REFUSED = PUZZLES, None
# Each input holds both puzzles. The table says which of them the options leave.
INPUTS = "typed.txt", "records.jsonl", "photo.png", "book.pdf"
TABLE = {
    "--pages 1": (REFUSED, [FIRST], BOTH, [FIRST]),
    "--pages 2": (REFUSED, [SECOND], REFUSED, [SECOND]),
    "--pages 3": (REFUSED, REFUSED, REFUSED, REFUSED),
    "--grid 2": ([SECOND], [SECOND], [SECOND], REFUSED),
    "--grid 3": (REFUSED, REFUSED, REFUSED, REFUSED),
    "--pages 2 --grid 1": (REFUSED, [SECOND], REFUSED, [SECOND]),
    "--kind sudoku --size 4x4": (BOTH, BOTH, BOTH, BOTH),
}
# What these do to a picture is tested with the reader.
REFUSED_IF_TYPED = (
    *("--kind suguru", "--size 9x9", "--debug stages", "--ocr both"),
    *("--set A1=1", "--entry A1=1", "--wall A1-A2", "--no-wall A1-A2"),
)


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    (folder / "typed.txt").write_text("\n".join(map(WRITERS["text"].write, PUZZLES)))
    records = (puzzle_fields(p) | {"source": {"page": n}} for n, p in enumerate(PUZZLES, 1))
    (folder / "records.jsonl").write_text("\n".join(map(json.dumps, records)))
    Image.fromarray(page((FIRST, 1, 1), (SECOND, 1, 7), size=(6, 12))).save(folder / "photo.png")
    first, second = (Image.fromarray(scan(puzzle)) for puzzle in PUZZLES)
    first.save(folder / "book.pdf", save_all=True, append_images=[second], resolution=150)
    return folder


@pytest.fixture
def read_once(monkeypatch, readings={}):  # noqa: B006
    """The table asks for the same three pictures hundreds of times."""
    from puzzlelens.jobs.common import reading

    def read(picture, settings, observer, really=reading.read_picture):
        key = picture.page, settings.kind, settings.size
        if key not in readings:
            readings[key] = really(picture, settings, observer)
        return readings[key]

    monkeypatch.setattr(reading, "read_picture", read)


def test_the_tables_leave_out_no_shared_option():
    listed = {word for options in (*TABLE, *REFUSED_IF_TYPED) for word in options.split()}
    flags = ({option.opts[-1] for option in cli.app.commands[name].params} for name in COMMANDS)
    shared = set.intersection(*flags)
    assert shared - listed == {"inputs", "--json", "--timeout"}
    assert set(cli.app.commands) - set(COMMANDS) == {"generate", "digitize", "serve"}


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.usefixtures("read_once")
def test_an_option_chooses_puzzles_or_is_refused(run, inputs, command):
    quick = ["--no-picture"] * (command in ("solve", "check"))
    for options, row in TABLE.items():
        for name, wanted in zip(INPUTS, row, strict=True):
            arguments = *COMMANDS[command], *options.split(), *quick, "--json"
            result = run(command, inputs / name, *arguments)
            found = [record["givens"] for record in result.records if "givens" in record]
            assert found == [puzzle_fields(each)["givens"] for each in wanted or ()], arguments
            assert result.code == (0 if wanted else 2), (name, options)
            assert wanted or options.split()[0] in result.err


@pytest.mark.parametrize("command", COMMANDS)
def test_what_cannot_apply_to_a_typed_puzzle_is_refused(run, inputs, command, monkeypatch):
    monkeypatch.setattr("puzzlelens.vision.evidence.tesseract_reader.require_program", lambda: None)
    for options in REFUSED_IF_TYPED:
        for name in INPUTS[:2]:
            result = run(command, inputs / name, *COMMANDS[command], *options.split())
            assert (result.code, result.out, files()) == (2, "", [])
            assert options.split()[0] in result.err


def test_an_option_for_pictures_lets_typed_puzzles_come_along(run, inputs):
    result = run("read", inputs / "typed.txt", inputs / "photo.png", "--debug", "d", "--json")
    assert (result.code, len(result.records)) == (0, 4)
    assert "d/photo.01-loaded.png" in files()


def test_a_correction_is_for_one_page(run, inputs):
    result = run("read", inputs / "book.pdf", "--entry", "A1=.")
    assert (result.code, result.out) == (2, "")
    assert "--pages" in result.err


def test_no_check_says_that_pictures_are_solved(run, inputs):
    assert "--no-check" in run("convert", inputs / "photo.png", "--to", "line", "--no-check").err


@pytest.mark.parametrize("command", ["solve", "read", "check"])
def test_a_typed_puzzle_is_drawn_only_when_asked(run, command):
    assert (run(command, LINE).code, run(command, LINE, "-o", "").code, files()) == (0, 2, [])
    for output in ("grid.png", "grid.svg"):
        assert run(command, LINE, "-o", output).code == 0
    assert files() == ["grid.png", "grid.svg"]
    puzzle = puzzlelens.read("grid.png")[0].puzzle
    shown = np.add(puzzle.givens, puzzle.entries or 0)
    wanted = puzzlelens.solve(EASY).solution if command == "solve" else EASY.givens
    assert np.array_equal(shown, wanted)


@pytest.mark.parametrize(
    ("command", "search"),
    [
        ("hint", "engine.tutor.hint"),
        ("explain", "jobs.explain.explain"),
        ("analyze", "engine.analysis.grade"),
        ("print", "engine.tutor.grade"),
        ("digitize", "engine.tutor.grade"),
    ],
)
def test_solving_and_teaching_share_one_timeout(run, monkeypatch, command, search):
    def stopped(_, timeout):
        allowed.append(timeout)
        raise PuzzleLensError("stopped")

    allowed = []
    work_in_turn(monkeypatch)
    monkeypatch.setattr("puzzlelens.jobs.common.reading.monotonic", cycle([100, 107]).__next__)
    monkeypatch.setattr(f"puzzlelens.{search}", stopped)
    run(command, LINE, *COMMANDS.get(command, ("-o", "out")), "--timeout", 10)
    assert allowed == [3]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: puzzlelens.read("x.png", size="11x4"), "size must be"),
        (lambda: puzzlelens.read("x.png", size=9), "size must be"),
        (lambda: puzzlelens.read("x.png", size=(9, 9, 9)), "size must be"),
        (lambda: puzzlelens.read("x.png", size=("9", "9")), "size must be"),
        (lambda: puzzlelens.read("x.png", timeout=None), "timeout must be"),
        (lambda: puzzlelens.read(81), "source must be"),
        (lambda: puzzlelens.read(LINE.encode(), kind="suguru"), "does not fit"),
        (lambda: puzzlelens.solve(EASY, timeout="5"), "timeout must be"),
        (lambda: puzzlelens.hint(EASY, timeout=float("nan")), "timeout must be"),
        (lambda: puzzlelens.explain(LINE), "expected a Puzzle"),
        (lambda: puzzlelens.generate("sudoku", "9", "9"), "whole numbers"),
        (lambda: puzzlelens.draw("x.png", Outcome("none")), "takes a Reading"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(PuzzleLensError, match=cause):
        call()


def test_walls_are_drawn_in_an_encoding_without_lines(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "puzzlelens", "generate", "suguru", "--seed", "1"]
    text = subprocess.run(command, capture_output=True, check=True).stdout.decode("cp1252")
    assert set("+-|") <= set(text)
    assert "?" not in text


def test_a_fault_of_the_system_is_not_blamed_on_the_output(run, monkeypatch):
    monkeypatch.setattr("puzzlelens.engine.generate", lambda *_: Path("lost.bin").read_bytes())
    result = run("generate", "sudoku")
    assert (result.code, result.err) == (3, "puzzlelens: lost.bin: No such file or directory\n")
