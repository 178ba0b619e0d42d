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

import puzzlelens

FILES = Path(__file__).resolve().parent / "files"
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


if __name__ == "__main__":
    assert puzzlelens.__version__ == "0.1.0"
    for part in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            globals()[f"make_{part}"]()
