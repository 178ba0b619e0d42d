"""The commands, their records, their files and their exit codes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
from pictures import FIXTURES, fixture_puzzle, page, scan, with_givens
from PIL import Image

from puzzlelens import generate, solve

DEMO = FIXTURES / "suguru_newspaper.jpg"
HALF_SOLVED = FIXTURES / "sudoku_half_solved.jpg"
SUGURU = generate("suguru", 6, 5, seed=1)
SUDOKU = generate("sudoku", 9, 9, seed=1)
LINE = "".join(str(digit or ".") for row in SUDOKU.givens for digit in row)


def save(pixels, name, **options):
    Path(name).parent.mkdir(exist_ok=True)
    Image.fromarray(pixels).save(name, **options)
    return name


def lists(grid):
    return [list(row) for row in grid]


def files():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())


def test_solve_prints_the_solution_and_writes_the_picture(run):
    result = run("solve", DEMO)
    assert result.code == 0
    rows = [line.split()[1:] for line in result.out.splitlines() if line[:1].isdigit()]
    digits = [[int(word) for word in row if word.isdigit()] for row in rows]
    assert digits == lists(solve(fixture_puzzle(DEMO.name)).solution)
    assert files() == ["suguru_newspaper.solved.jpg"]
    assert Image.open(files()[0]).size == Image.open(DEMO).size


def test_the_record(run):
    wanted = fixture_puzzle(DEMO.name)
    (record,) = run("solve", DEMO, "--json", "--no-picture").records
    source = record.pop("source")
    assert (source["file"], np.shape(source["corners"])) == (str(DEMO), (4, 2))
    assert 0.95 <= record.pop("confidence") <= 1
    assert record == {
        "format": 1,
        "kind": "suguru",
        "rows": 8,
        "cols": 7,
        "givens": lists(wanted.givens),
        "blocks": lists(wanted.blocks),
        "role": "puzzle",
        "status": "unique",
        "review": False,
        "doubts": [],
        "repairs": [],
        "solution": lists(solve(wanted).solution),
    }
    assert files() == []


def test_read_gives_no_solution_and_its_record_can_be_solved(run):
    result = run("read", DEMO, "--json")
    assert "solution" not in result.records[0]
    assert files() == []
    (record,) = run("solve", "-", "--json", stdin=result.out.encode()).records
    assert record["solution"] == lists(solve(fixture_puzzle(DEMO.name)).solution)


def test_a_pasted_line_and_a_piped_picture(run):
    assert run("solve", LINE, "--json").records[0]["solution"] == lists(solve(SUDOKU).solution)
    assert run("solve", "-", stdin=DEMO.read_bytes()).code == 0
    assert files() == ["stdin.solved.jpg"]


def test_check_rings_only_the_wrong_entries(run):
    puzzle = fixture_puzzle(HALF_SOLVED.name)
    entries = np.array(puzzle.entries)
    wrong = np.argwhere((entries > 0) & (entries != solve(puzzle).solution)).tolist()
    result = run("check", HALF_SOLVED, "--json", "-o", "checked.png")
    (record,) = result.records
    assert (result.code, record["mistakes"]) == (1, wrong)
    assert "solution" not in record
    changed = (np.array(Image.open("checked.png")) != np.array(Image.open(HALF_SOLVED))).any(2)
    grid = cv2.fillPoly(
        np.zeros(changed.shape, np.uint8), [np.int32(record["source"]["corners"])], 1
    )
    assert 0 < changed[grid == 1].mean() < 0.02
    assert changed[grid == 0].any()  # The verdict.
    assert run("solve", HALF_SOLVED).code == 0


def test_a_puzzle_without_one_solution_exits_1_and_is_marked(run):
    sparse = with_givens(SUDOKU, {tuple(cell): 0 for cell in np.argwhere(SUDOKU.givens)[:9]})
    pixels = scan(sparse)
    result = run("solve", save(pixels, "sparse.png"), "--json")
    (record,) = result.records
    assert (result.code, record["status"]) == (1, "multiple")
    assert "solution" not in record
    changed = (np.array(Image.open("sparse.solved.png")) != pixels).any(2)
    assert all(changed[36 * row + 54, 36 * col + 54] for row, col in record["differing"])
    assert "cannot hold together" in run("solve", "11" + LINE[2:]).out


def test_correcting_a_cell(run):
    row, col = np.argwhere(SUDOKU.givens)[0].tolist()
    right = SUDOKU.givens[row][col]
    save(scan(with_givens(SUDOKU, {(row, col): right % 9 + 1})), "misprint.png")
    result = run("solve", "misprint.png", "--json", "--set", f"r{row + 1}c{col + 1}={right}")
    assert (result.code, result.records[0]["givens"]) == (0, lists(SUDOKU.givens))
    assert "misprint.solved.png" in files()


def test_correcting_a_wall(run):
    pixels = scan(SUGURU)
    row, col = np.argwhere(np.diff(SUGURU.blocks, axis=1))[3].tolist()
    x = 36 * (col + 2)
    pixels[36 * (row + 1) + 2 : 36 * (row + 2) - 2, x - 3 : x + 3] = pixels[0, 0]
    save(pixels, "gap.png")
    assert run("read", "gap.png").code == 1
    edge = f"{SUGURU.cell_name((row, col))}-{SUGURU.cell_name((row, col + 1))}"
    result = run("solve", "gap.png", "--json", "--wall", edge.lower())
    assert (result.code, result.records[0]["blocks"]) == (0, lists(SUGURU.blocks))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--set", "Z99=1"], "outside"),
        (["--set", "A1"], "a cell and a digit"),
        (["--set", "A1=x"], "not one of"),
        (["--wall", "A1-C1"], "do not share a side"),
        (["--size", "big"], "rows and columns"),
        (["--kind", "sudoku", "--size", "7x7"], "square with a side"),
        (["--timeout", "0"], "timeout"),
        (["-o", "out.xyz"], ".xyz"),
        (["-o", DEMO], "will not be overwritten"),
        ([DEMO, "-o", "one.jpg"], "must be a folder"),
    ],
)
def test_wrong_usage(run, options, cause):
    result = run("solve", DEMO, *options)
    assert result.code == 2
    assert cause in result.err
    assert files() == []


def test_each_bad_input_gets_one_line_and_the_rest_go_on(run):
    Path("empty.jpg").touch()
    Path("cut.jpg").write_bytes(DEMO.read_bytes()[:20_000])
    Path("film.mp4").write_bytes(bytes(5000))
    Path("folder").mkdir()
    save(np.full((300, 400, 3), 200, np.uint8), "blank.png")
    bad = ["missing.jpg", "empty.jpg", "cut.jpg", "film.mp4", "folder", "blank.png"]
    result = run("read", *bad, DEMO, "--json")
    assert result.code == 3
    assert [line.split(":")[0] for line in result.err.splitlines()] == bad
    *failures, last = result.records
    assert [each["error"]["code"] for each in failures] == ["unreadable"] * 5 + ["no-grid"]
    assert last["status"] == "unique"


def test_an_unwritable_output_still_gives_the_solution(run):
    Path("file").touch()
    result = run("solve", DEMO, "-o", "file/out.jpg")
    assert result.code == 3
    assert "cannot write file/out.jpg" in result.err
    assert "one solution" in result.out


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp", ".tif", ".bmp"])
def test_inputs_of_one_name_keep_their_own_outputs(run, suffix):
    first, second = save(scan(SUGURU), f"a/x{suffix}"), save(scan(SUDOKU), f"b/x{suffix}")
    expected = [first, second, f"x-2.solved{suffix}", f"x.solved{suffix}"]
    for inputs in ([first], [second], [second, first]):
        assert run("solve", *inputs).code == 0
    assert files() == expected
    assert Image.open(expected[3]).size == Image.open(first).size


def test_no_input_is_overwritten(run):
    run("solve", save(scan(SUGURU), "x.png"))
    earlier = Path("x.solved.png").read_bytes()
    save(scan(SUDOKU), "x.png")
    run("solve", "x.png", "x.solved.png")
    assert Path("x.solved.png").read_bytes() == earlier


def test_odd_file_names_stay_text(run):
    name = "grille été 数独 [b]\x1b[31m.jpg"
    shutil.copy(DEMO, name)
    result = run("solve", name)
    assert result.code == 0
    assert "grille été 数独 [b]\\x1b[31m.jpg" in result.out
    assert len(files()) == 2


def test_a_pdf_gives_a_picture_for_each_page_with_a_puzzle(run):
    pages = [np.full((300, 300, 3), 255, np.uint8), scan(SUGURU), scan(SUDOKU)]
    first, *rest = map(Image.fromarray, pages)
    first.save("book.pdf", save_all=True, append_images=rest, resolution=150)
    result = run("solve", "book.pdf", "--json")
    assert [(each["source"]["page"], each["kind"]) for each in result.records] == [
        (2, "suguru"),
        (3, "sudoku"),
    ]
    assert (result.code, files()) == (0, ["book.p2.solved.png", "book.p3.solved.png", "book.pdf"])


def test_wrong_exif_is_shown_as_the_input_is(run):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A camera maker"
    pixels = scan(SUGURU)
    result = run("solve", save(pixels, "turned.jpg", exif=exif), "--json")
    assert result.records[0]["givens"] == lists(SUGURU.givens)
    solved = Image.open("turned.solved.jpg")
    assert (solved.size, dict(solved.getexif())) == (pixels.shape[:2], {})


def test_all_puzzles_of_a_page_are_drawn_on_one_picture(run):
    pixels = page((SUDOKU, 1, 1), (SUGURU, 1, 12), size=(11, 18))
    assert len(run("solve", save(pixels, "two.png"), "--json").records) == 2
    changed = (np.array(Image.open("two.solved.png")) != pixels).any((0, 2))
    assert changed[: 10 * 36].any()
    assert changed[12 * 36 :].any()
    assert "--grid" in run("solve", "two.png", "--set", "A1=1").err


def test_debug_shows_each_stage(run):
    run("read", DEMO, "--debug", "stages")
    stages = {name.split("-")[-1].removesuffix(".png") for name in files()}
    assert stages == {"loaded", "survey", "mesh", "flat", "walls", "cells"}


def test_generate_is_seeded_and_its_puzzles_are_unique(run):
    arguments = "generate", "suguru", "--size", "5x7", "--count", 3, "--seed", 9, "--json"
    result = run(*arguments)
    assert result.out == run(*arguments).out
    assert len(set(result.out.splitlines())) == 3
    solved = run("solve", "-", "--json", stdin=result.out.encode()).records
    assert [(each["rows"], each["cols"], each["status"]) for each in solved] == [
        (5, 7, "unique")
    ] * 3


@pytest.mark.skipif(
    not shutil.which("tesseract") and not os.environ.get("CI"), reason="Tesseract is not installed"
)
@pytest.mark.parametrize(("ocr", "turns"), [("tesseract", 0), ("tesseract", 1), ("both", 0)])
def test_tesseract(run, ocr, turns):
    name = save(np.rot90(np.array(Image.open(DEMO)), turns), "page.png")
    (record,) = run("read", name, "--ocr", ocr, "--json").records
    assert record["givens"] == lists(fixture_puzzle(DEMO.name).givens)


def test_without_tesseract_it_says_how_to_install_it(tmp_path):
    command = [sys.executable, "-m", "puzzlelens", "read", DEMO, "--ocr", "tesseract"]
    result = subprocess.run(command, capture_output=True, text=True, env={"PATH": str(tmp_path)})
    assert result.returncode == 3
    assert "apt install tesseract-ocr" in result.stderr
    assert result.stderr.count("\n") == 1
