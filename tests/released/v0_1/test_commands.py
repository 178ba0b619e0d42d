"""The command line: its commands, flags, record keys, output names and exit codes."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from . import examples
from .doors import (
    FILES,
    assert_graded,
    assert_holds,
    assert_sound,
    empty_cells,
    only,
    pdf_pages,
    printed,
    stored,
)
from .examples import A4, ALL, BOOK, IN_PHOTO, LETTER, NINE, PHOTO, PHOTO_SIZE, SOLVED, SUGURU

READING = "--json --timeout --pages --kind --size --ocr"
CORRECTING = f"{READING} --debug --set --entry --wall --no-wall --grid"
DRAWING = f"{CORRECTING} -o --output --no-picture"
FLAGS = {
    "solve": DRAWING,
    "read": DRAWING,
    "check": DRAWING,
    "hint": f"{DRAWING} --gentle --clean --step --trust",
    "explain": f"{CORRECTING} -o --output --unfold",
    "analyze": CORRECTING,
    "convert": f"{CORRECTING} -o --output --to --no-check",
    "print": f"{CORRECTING} -o --output --per-page --paper --answers --no-grades",
    "digitize": f"{READING} -o --output --jobs",
    "generate": "--size --count --seed --grade --json",
    "serve": "--port --lan --timeout",
}


@pytest.fixture
def ask(run):
    """Gives a command one record on standard input."""
    return lambda command, record, *flags: run(
        command, "-", "--json", *flags, stdin=json.dumps(record).encode()
    )


def picture(name):
    with Image.open(name) as image:
        return image.format, image.size


def without_source(records):
    return [{key: each[key] for key in each.keys() - {"source", "grade"}} for each in records]


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag_is_still_known(run, command):
    # Flags are parsed before help is given, and their values are checked only after it.
    for flag in FLAGS[command].split():
        assert run(command, "--help", flag, "1").code == 0, flag
    assert run(command, "-h").code == 0


def test_the_version(run):
    assert re.match(r"puzzlelens \d+\.\d+", run("--version").out)


def test_solve_gives_the_same_records(run):
    result = run("solve", ALL, "--json", "--timeout", 30)
    assert result.code == 0
    assert_holds(result.records, without_source(SOLVED))
    assert result.records[0]["source"]["file"] == str(ALL)


def test_a_pasted_line_and_link_are_inputs(run):
    link = (FILES / "formats/links.txt").read_text().split()[0]
    line = (FILES / "formats/lines.sdm").read_text().split()[0]
    records = run("solve", link, line, "--json").records
    assert [each["solution"] for each in records] == [SUGURU["solution"], NINE["solution"]]
    assert "".join(map(str, NINE["solution"][0])) in re.sub(r"\D", "", run("solve", line).out)


def test_a_photo_is_solved_and_drawn_on(run):
    shutil.copy(PHOTO, "photo.jpg")
    result = run("solve", "photo.jpg", "--json")
    facts = {"role": "puzzle", "status": "unique", "review": False, "source": {"file": "photo.jpg"}}
    assert result.code == 0
    assert_holds(result.record, only(IN_PHOTO, "kind", "givens", "blocks", "solution") | facts)
    assert np.allclose(result.record["source"]["corners"], IN_PHOTO["source"]["corners"], atol=12)
    assert picture("photo.solved.jpg") == ("JPEG", PHOTO_SIZE)


def test_where_pictures_go(run):
    shutil.copy(PHOTO, "photo.jpg")
    assert run("solve", "photo.jpg", "--no-picture").code == 0
    assert [path.name for path in Path().iterdir()] == ["photo.jpg"]
    for arguments, name, format in (
        (["check"], "photo.checked.jpg", "JPEG"),
        (["solve", "--output", "solved.png"], "solved.png", "PNG"),
        (["read", "-o", "out/", "--debug", "stages"], "out/photo.read.jpg", "JPEG"),
        (["hint", "-o", "out/", "--step", 1], "out/photo.hint.jpg", "JPEG"),
    ):
        assert run(*arguments, "photo.jpg").code == 0
        assert picture(name) == (format, PHOTO_SIZE)
    assert list(Path("stages").rglob("*.*"))
    assert run("hint", "photo.jpg", "--clean", "-o", "clean.png").code == 0
    assert picture("clean.png")[1] != PHOTO_SIZE


def test_a_reading_is_steered_and_corrected(run):
    right = IN_PHOTO["solution"]
    steering = "--kind", "suguru", "--size", "6x6", "--ocr", "builtin"
    changes = "--set", f"A1={right[0][0]}", "--entry", f"r1c3={right[0][2] + 1}"
    result = run("check", PHOTO, "--json", "--no-picture", *steering, *changes)
    assert (result.code, result.record["mistakes"]) == (1, [[0, 2]])
    assert result.record["givens"] == stored("collection/puzzles.jsonl")[-1]["givens"]
    assert run("read", PHOTO, "--json", "--set", "B1=.").record["givens"][0][1] == 0
    walls = "--wall", "A1-B1", "--no-wall", "A1-A2"
    blocks = run("read", PHOTO, "--json", *walls).record["blocks"]
    assert blocks[1][0] == blocks[0][0] != blocks[0][1]


def test_pages_of_a_book(run):
    result = run("solve", BOOK, "--pages", 1, "--json", "-o", "out/")
    assert result.code == 0
    assert_holds(result.records, [printed(each) for each in examples.ON_PAGE_1])
    assert [each["source"]["page"] for each in result.records] == [1, 1]
    assert [picture(path)[0] for path in Path("out").glob("book*.solved.png")] == ["PNG"]
    row, col = empty_cells(result.records[1])[0]
    changes = "--grid", 2, "--entry", f"r{row + 1}c{col + 1}=1"
    second = run("read", BOOK, "--pages", 1, "--json", *changes).records[-1]
    assert (printed(second), second["entries"][row][col]) == (printed(result.records[1]), 1)


@pytest.mark.parametrize(
    ("command", "record", "code", "facts"),
    [
        ("solve", examples.SEVERAL, 1, {"status": "multiple", "differing": examples.DIFFERING}),
        ("solve", examples.CLASHING, 1, {"status": "none", "clash": examples.CLASH}),
        ("solve", examples.DOUBTFUL, 1, only(examples.DOUBTFUL, "review", "doubts")),
        ("read", printed(NINE) | {"unknown": 1}, 0, {"status": "unique", "rows": 9, "cols": 9}),
        ("check", examples.MISTAKEN, 1, {"mistakes": [examples.WRONG_CELL]}),
        ("check", examples.FINISHED, 0, {"mistakes": []}),
        ("hint", examples.MISTAKEN, 1, {"hint": {"status": "mistakes"}}),
        ("hint", examples.MISTAKEN, 1, {"mistakes": [examples.WRONG_CELL]}),
        ("hint", examples.FINISHED, 0, {"hint": {"status": "finished"}}),
        ("hint", examples.SEVERAL, 1, {"hint": {"status": "several-solutions"}}),
        ("hint", examples.CLASHING, 1, {"hint": {"status": "no-solution"}}),
        ("hint", examples.DOUBTFUL, 1, {"hint": {"status": "needs-review"}}),
        ("solve", {"kind": "suguru", "givens": [[1]]}, 3, {"error": {"code": "invalid-puzzle"}}),
        ("solve", {"kind": "sudoku", "givens": [[0] * 999] * 2}, 3, {"error": {"code": "limit"}}),
    ],
)
def test_verdicts_and_their_exit_codes(ask, command, record, code, facts):
    result = ask(command, record)
    assert result.code == code
    assert_holds(result.record, {"format": 1} | facts)


def test_an_input_that_fails_gives_a_record_and_the_others_go_on(run):
    Image.new("L", (300, 200), 255).save("blank.png")
    result = run("read", "gone.jpg", "blank.png", FILES / "formats/nine.sdk", "--json")
    assert result.code == 3
    failures = [
        {"format": 1, "source": {"file": name}, "error": {"code": code}}
        for name, code in (("gone.jpg", "unreadable"), ("blank.png", "no-grid"))
    ]
    assert_holds(result.records, [*failures, printed(NINE)])
    assert result.records[0]["error"]["message"]
    assert run("solve", ALL, "--size", "large").code == 2


def test_hints(ask):
    result = ask("hint", SUGURU)
    assert (result.code, result.record["hint"]["status"]) == (0, "steps")
    assert result.record["hint"]["text"]
    assert_sound(result.record["steps"], SUGURU["solution"])
    assert result.record["steps"][-1]["placements"]
    (gentle,) = ask("hint", SUGURU, "--gentle").record["steps"]
    assert gentle["text"] and gentle["cells"] and not gentle.get("placements")
    trusted = ask("hint", examples.DOUBTFUL, "--trust")
    assert (trusted.code, trusted.record["hint"]["status"]) == (1, "steps")
    assert examples.DOUBTFUL["advice"][0] in trusted.record["advice"]
    assert ask("hint", SUGURU, "-o", "hint.svg").code == 0
    assert b"<svg" in Path("hint.svg").read_bytes()


def test_an_explanation_fills_every_cell(ask):
    (puzzle,) = stored("extreme.json")
    result = ask("explain", puzzle)
    steps = result.record["steps"]
    assert (result.code, result.record["complete"]) == (0, True)
    assert_sound(steps, ask("solve", puzzle).record["solution"])
    assert sorted(each[:2] for step in steps for each in step["placements"]) == empty_cells(puzzle)
    assert {"naked-single", "hidden-single"} & {step["technique"] for step in steps}
    links = [link for step in steps for link in step.get("links", ())]
    trials = [inner for step in steps for inner in step.get("steps", ())]
    assert links or trials
    for link in links:
        assert isinstance(link["strong"], bool)
        assert all(link[end]["cells"] and link[end]["digit"] for end in ("from", "to"))
    assert all(inner["technique"] and inner["text"] for inner in trials)


def test_an_explanation_as_text_and_as_a_page(run):
    shutil.copy(FILES / "browser/Tuesday.json", "game.json")
    assert run("explain", "game.json", "--unfold").out
    for output, name in ("steps.html", "steps.html"), ("out/", "out/game.explained.html"):
        assert run("explain", "game.json", "-o", output).code == 0
        assert b"<svg" in Path(name).read_bytes()


def test_analyze_gives_the_same_canonical_strings_and_bands(run):
    result = run("analyze", ALL, "--json")
    assert result.code == 0
    assert_holds(result.records, without_source(stored("analyzed.jsonl")))
    for record in result.records:
        assert_graded(record["grade"])


def test_a_seed_gives_the_same_puzzles(run):
    records = []
    for kind in "suguru", "sudoku", "jigsaw":
        records += run("generate", kind, "--seed", 7, "--count", 2, "--json").records
    assert_holds(records, stored("seeded_by_command.jsonl"))
    graded = run("generate", "suguru", "--size", "4x5", "--grade", "easy", "--seed", 1, "--json")
    assert_holds(graded.record, {"rows": 4, "cols": 5, "grade": {"label": "easy"}})


def test_convert_into_a_folder(run):
    shutil.copy(FILES / "formats/nine.ss", "nine.ss")
    assert run("convert", "nine.ss", "--to", "json", "--no-check", "-o", "out/").code == 0
    (written,) = Path("out").glob("nine.converted.*")
    assert printed(json.loads(written.read_bytes())) == printed(NINE)


def test_print(run):
    assert run("print", ALL, "-o", "plain.pdf", "--no-grades").code == 0
    pages = pdf_pages(Path("plain.pdf").read_bytes())
    assert ([size for _, size in pages], "Jigsaw" in pages[0][0]) == ([A4] * 2, True)
    design = "--per-page", 2, "--paper", "letter", "--answers"
    assert run("print", ALL, "-o", "other.pdf", *design).code == 0
    sizes = [size for _, size in pdf_pages(Path("other.pdf").read_bytes())]
    assert (set(sizes), len(sizes) > 3) == ({LETTER}, True)
