"""Finding each grid's title, wherever its publisher puts it."""

import io
import os
import shutil

import numpy as np
import pypdfium2 as pdfium
import pytest
from reportlab.pdfgen.canvas import Canvas

from puzzlelens.vision.grid.mesh import Mesh
from puzzlelens.vision.picture import Word
from puzzlelens.vision.picture.load import open_pictures
from puzzlelens.vision.titles.captions import choose_titles, read_titles

# In points from the top left: two grids, one above the other.
WIDTH, HEIGHT, LEFT, SIDE, TOPS = 400, 600, 110, 180, (90, 350)
PROSE = [("Rain fell over the hills today", 110, top, 10) for top in (288, 300)]
PROSE += [("The match ends at 18.30 sharp", 110, top, 10) for top in (58, 70, 82)]
LAYOUTS = {
    "above": (
        [("Puzzle 12", 110, 82, 12), ("Hard", 265, 82, 9), ("Puzzle 13", 110, 342, 12)],
        ["Puzzle 12", "Puzzle 13"],
    ),
    "below, under a heading": (
        [("Winter Book", 140, 70, 20), ("Monday", 180, 286, 11), ("Tuesday", 180, 546, 11)],
        ["Monday", "Tuesday"],
    ),
    "beside": ([("40", 80, 110, 14), ("41", 300, 370, 14)], ["40", "41"]),
    "a page number alone": ([("27", 195, 565, 10)], [None, None]),
    "with a size and a credit": (
        [("9x9", 110, 82, 16), ("93", 200, 82, 10), ("www.example.org", 110, 342, 10)],
        ["93", None],
    ),
    "amid prose": (PROSE, [None, None]),
    "named amid prose": ([*PROSE[:-1], ("Sudoku", 110, 84, 10)], ["Sudoku", None]),
    "a heading amid prose": ([*PROSE[:-1], ("Monday", 110, 85, 15)], ["Monday", None]),
    "column labels": ([(str(n + 1), 116 + 20 * n, 85, 9) for n in range(9)], [None, None]),
}


def titles(texts, turns=0, scanned=False):
    file = io.BytesIO()
    canvas = Canvas(file, (WIDTH, HEIGHT))
    for text, x, y, size in [*texts, *(("5", LEFT + 7, top + 15, 12) for top in TOPS)]:
        canvas.setFont("Helvetica", size)
        canvas.drawString(x, HEIGHT - y, text)
    for top in TOPS:
        canvas.rect(LEFT, HEIGHT - top - SIDE, SIDE, SIDE)
    canvas.save()
    document, turned = pdfium.PdfDocument(file.getvalue()), io.BytesIO()
    document[0].set_rotation(90 * turns)
    document.save(turned)
    picture = next(open_pictures(turned.getvalue()))
    steps, meshes = np.linspace(0, SIDE, 10), []
    for top in TOPS:
        x, y = np.meshgrid((LEFT + steps) / WIDTH, (top + steps) / HEIGHT)
        for _ in range(turns):
            x, y = 1 - y, x
        meshes.append(Mesh(np.dstack([x * picture.width, y * picture.height]).astype(np.float32)))
    return read_titles(next(open_pictures(picture.pixels())) if scanned else picture, meshes)


@pytest.mark.parametrize("turns", [0, 1, 2])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_titles_come_from_a_pdfs_text_without_tesseract(monkeypatch, layout, turns):
    monkeypatch.setenv("PATH", "")
    texts, wanted = LAYOUTS[layout]
    assert titles(texts, turns) == wanted


@pytest.mark.parametrize(
    ("text", "confidence", "is_title"),
    [("Monday", 95, True), ("Wats", 58, False), ("No.12", 58, True), ("“acile", 95, False)],
)
def test_what_tesseract_is_unsure_of_must_name_a_puzzle(text, confidence, is_title):
    mesh = Mesh(np.dstack(np.meshgrid(*[np.linspace(100, 280, 10)] * 2)).astype(np.float32))
    word = Word(text, np.array([[100, 80], [150, 80], [150, 92], [100, 92]]), confidence)
    page = next(open_pictures(np.zeros((400, 400), np.uint8)))
    assert choose_titles([word], [mesh], page) == [text if is_title else None]


@pytest.mark.skipif(
    not shutil.which("tesseract") and not os.environ.get("CI"), reason="Tesseract is not installed"
)
@pytest.mark.parametrize(
    ("layout", "turns"), [("above", 0), ("below, under a heading", 1), ("amid prose", 0)]
)
def test_tesseract_reads_the_titles_of_a_scan(monkeypatch, layout, turns):
    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")
    texts, wanted = LAYOUTS[layout]
    assert titles(texts, turns, scanned=True) == wanted
