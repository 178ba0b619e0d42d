"""How `files/` was made. It runs only with release 0.1.0 importable, and needs Chromium."""

import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import chdir, closing
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
from doors import FILES, serving
from playwright.sync_api import sync_playwright

import puzzlelens

HOME = "@HOME@"
"""Stands in the store for the folder that held the collection and its sources."""


def command(*arguments):
    line = [sys.executable, "-m", "puzzlelens", *map(str, arguments)]
    done = subprocess.run(line, stdout=subprocess.PIPE, check=False)
    assert done.returncode in (0, 1)
    return done.stdout


def fields(puzzle):
    names = "kind", "givens", "blocks", "entries", "symbols", "title"
    return {name: value for name in names if (value := getattr(puzzle, name))}


def written(name, *puzzles):
    Path(name).write_text("".join(json.dumps(fields(each)) + "\n" for each in puzzles))
    return name


def photograph(puzzle, path):
    """Its clean drawing on tinted paper, at a slant."""
    command("convert", written("drawn.json", puzzle), "--to", "png", "-o", "drawn.png")
    drawing = cv2.resize(cv2.imread("drawn.png"), (400, 400), interpolation=cv2.INTER_AREA)
    square = np.float32([[0, 0], [400, 0], [400, 400], [0, 400]])
    slanted = np.float32([[60, 40], [450, 55], [465, 440], [40, 425]])
    slant = cv2.getPerspectiveTransform(square, slanted)
    photo = cv2.warpPerspective(drawing, slant, (520, 480), borderValue=(255, 255, 255))
    cv2.imwrite(path, np.uint8(photo * (0.8, 0.86, 0.88) + 15), [cv2.IMWRITE_JPEG_QUALITY, 75])


def booklet(puzzles, path):
    """Two puzzles a page and then their answers, shrunk to keep the solved pages small."""
    written("book.jsonl", *puzzles)
    command("print", "book.jsonl", "-o", "a4.pdf", "--per-page", 2, "--answers", "--no-grades")
    large, small = pypdfium2.PdfDocument("a4.pdf"), pypdfium2.PdfDocument.new()
    for number, sheet in enumerate(large):
        content = large.page_as_xobject(number, small).as_pageobject()
        content.transform(pypdfium2.PdfMatrix().scale(0.3, 0.3))
        page = small.new_page(0.3 * sheet.get_width(), 0.3 * sheet.get_height())
        page.insert_obj(content)
        page.gen_content()
    small.save(path)


def with_another_given(puzzle):
    givens, solution = np.array(puzzle.givens), np.array(puzzlelens.solve(puzzle).solution)
    cell = tuple(np.argwhere(givens == 0)[0])
    givens[cell] = solution[cell]
    return replace(puzzle, givens=givens)


def make_collection():
    Path("sources").mkdir()
    clipping = puzzlelens.generate("suguru", 6, 6, seed=1)
    photograph(clipping, "sources/photo.jpg")
    shapes = ("sudoku", 4, 4), ("suguru", 4, 5), ("jigsaw", 5, 5), ("suguru", 4, 4)
    book = [
        replace(puzzlelens.generate(*shape, seed=number), title=f"Puzzle {number}")
        for number, shape in enumerate(shapes, 1)
    ]
    booklet(book, "sources/book.pdf")
    records = command("digitize", "sources", "-o", "collection", "--json").splitlines()
    ids = [record["id"] for record in map(json.loads, records) if record["role"] == "puzzle"]
    _, confirmed, changed, dismissed, photo = (f"collection/corrections/{id}.txt" for id in ids)
    for path, puzzle in (
        (confirmed, book[1]),
        (changed, replace(with_another_given(book[2]), title=None)),
        (photo, replace(with_another_given(clipping), title="From Tuesday's paper")),
    ):
        Path(path).write_bytes(command("convert", written("one.json", puzzle), "--to", "text"))
    Path(dismissed).write_text("not a puzzle\n")
    command("digitize", "sources", "-o", "collection")
    with closing(sqlite3.connect("collection/.puzzlelens/readings.sqlite")) as store:
        for table, column in ("files", "key"), ("parts", "file"):
            change = f"UPDATE {table} SET {column} = CAST(replace({column}, ?, ?) AS BLOB)"
            store.execute(change, (str(Path.cwd()), HOME))
        store.commit()
        store.execute("VACUUM")
    for name in "sources", "collection":
        shutil.copytree(name, FILES / name)


def begun(puzzle, count):
    """With right entries in its first empty cells."""
    entries, solution = np.zeros_like(puzzle.givens), np.array(puzzlelens.solve(puzzle).solution)
    cells = tuple(np.argwhere(np.equal(puzzle.givens, 0))[:count].T)
    entries[cells] = solution[cells]
    return replace(puzzle, entries=entries)


def make_formats():
    generate, folder = puzzlelens.generate, FILES / "formats"
    folder.mkdir()
    wide = generate("sudoku", 6, 6, seed=5)
    full = np.array(puzzlelens.solve(generate("sudoku", 16, 16, seed=1)).solution)
    suguru = replace(begun(generate("suguru", 5, 7, seed=2), 3), title="Café № 7: <b> & co")
    nine = generate("sudoku", 9, 9, seed=3)
    hexadecimal = puzzlelens.Puzzle("sudoku", full * (1 - np.eye(16, dtype=int)))
    puzzles = (
        suguru,
        nine,
        replace(generate("jigsaw", 7, 7, seed=4), title="Jigsaw"),
        puzzlelens.Puzzle("sudoku", np.transpose(wide.givens), np.transpose(wide.blocks)),
        replace(hexadecimal, symbols="0123456789ABCDEF"),
    )
    for name, to, chosen in (
        ("all.jsonl", "json", puzzles),
        ("all.txt", "text", puzzles),
        ("links.txt", "puzzlink", [suguru, nine, hexadecimal]),
        ("lines.sdm", "line", [nine, hexadecimal]),
        *((f"nine.{to}", to, [nine]) for to in ("sdk", "ss", "opensudoku", "csv")),
        ("suguru.png", "png", [replace(suguru, entries=None, title=None)]),
    ):
        command("convert", written("chosen.json", *chosen), "--to", to, "-o", folder / name)
    written("all.json", *puzzles)
    (FILES / "solved.jsonl").write_bytes(command("solve", "all.json", "--json"))
    extreme = command("generate", "sudoku", "--grade", "extreme", "--seed", 1, "--json")
    (FILES / "analyzed.jsonl").write_bytes(command("analyze", "all.json", "--json"))
    (FILES / "extreme.json").write_bytes(extreme)


def make_seeded():
    shapes = [("suguru", *size) for size in ((2, 2), (4, 7), (8, 8), (10, 10))]
    shapes += [("sudoku", side, side) for side in (4, 6, 8, 9, 12)]
    shapes += [("jigsaw", side, side) for side in (4, 7, 9)]
    lines = [
        json.dumps({"seed": seed} | fields(puzzlelens.generate(*shape, seed=seed))) + "\n"
        for seed, shape in enumerate(shapes)
    ]
    (FILES / "seeded_by_function.jsonl").write_text("".join(lines))
    (FILES / "seeded_by_command.jsonl").write_bytes(
        b"".join(
            command("generate", kind, "--seed", 7, "--count", 2, "--json")
            for kind in ("suguru", "sudoku", "jigsaw")
        )
    )


def play(page, puzzle):
    """Opens it, and leaves two stored positions, struck options, and a move to redo."""
    solution = puzzlelens.solve(puzzle).solution
    page.goto(page.url.partition("#")[0])
    page.get_by_role("textbox").fill(json.dumps(fields(puzzle)))
    page.get_by_role("button", name="Open", exact=True).click()
    page.get_by_role("button", name="Save game").wait_for()
    for turn, (row, col) in enumerate(np.argwhere(np.equal(puzzle.givens, 0))[:6]):
        keys = ["ArrowUp"] * puzzle.rows + ["ArrowLeft"] * puzzle.cols
        keys += ["ArrowDown"] * row + ["ArrowRight"] * col
        right = solution[row][col]
        keys += [f"Shift+Digit{right % 2 + 1}", "s"] if turn in (1, 3) else [str(right)]
        for key in keys:
            page.keyboard.press(key)
    page.keyboard.press("Control+z")


def make_browser():
    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    def save(name):
        with page.expect_download() as saving:
            press("Save game")
        saving.value.save_as(FILES / "browser" / name)

    with serving() as http, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(str(http.base_url))
        for title, kind in ("Monday", "jigsaw"), ("Tuesday", "sudoku"), ("Wednesday", "suguru"):
            play(page, replace(puzzlelens.generate(kind, 6, 6, seed=8), title=title))
            save(f"{title}.json")
            press("Add to print")
            if title == "Tuesday":
                press("Edit puzzle")
        page.get_by_role("link", name="Print").click()
        press("Move puzzle 1 down")
        page.get_by_label("Puzzles a page").select_option("2")
        page.get_by_label("Paper").select_option("letter")
        page.get_by_label("Answer pages").check()
        kept = page.evaluate("JSON.stringify({...localStorage}, null, 1)")
        (FILES / "browser" / "localStorage.json").write_text(kept + "\n")


if __name__ == "__main__":
    assert puzzlelens.__version__ == "0.1.0"
    for part in sys.argv[1:] or ("collection", "formats", "seeded", "browser"):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            globals()[f"make_{part}"]()
