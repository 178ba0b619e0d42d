"""Finding each grid's title and level, wherever its publisher puts them."""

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
from puzzlelens.vision.titles.captions import choose_captions, read_captions
from puzzlelens.vision.titles.vocabulary import mended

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
    return [caption.title for caption in captions(texts, turns, scanned)]


def captions(texts, turns=0, scanned=False, draw=lambda canvas: None):
    file = io.BytesIO()
    canvas = Canvas(file, (WIDTH, HEIGHT))
    for text, x, y, size in [*texts, *(("5", LEFT + 7, top + 15, 12) for top in TOPS)]:
        canvas.setFont("Helvetica", size)
        canvas.drawString(x, HEIGHT - y, text)
    for top in TOPS:
        canvas.rect(LEFT, HEIGHT - top - SIDE, SIDE, SIDE)
    draw(canvas)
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
    return read_captions(next(open_pictures(picture.pixels())) if scanned else picture, meshes)


@pytest.mark.parametrize("turns", [0, 1, 2])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_titles_come_from_a_pdfs_text_without_tesseract(monkeypatch, layout, turns):
    monkeypatch.setenv("PATH", "")
    texts, wanted = LAYOUTS[layout]
    assert titles(texts, turns) == wanted


@pytest.mark.parametrize(
    ("line", "title", "level"),
    [
        ("Fiendish", None, "Fiendish"),
        ("VERY HARD", None, "VERY HARD"),
        ("Grille 12 - Difficulté : 3/4", "Grille 12", "3/4"),
        ("Level 3", None, "Level 3"),
        ("Killer Tough No 5820", "Killer Tough No 5820", "Tough"),
        ("Hard Times", "Hard Times", None),
        ("Easy Medium Hard", None, None),
    ],
)
def test_a_level_is_kept_apart_from_the_title(monkeypatch, line, title, level):
    monkeypatch.setenv("PATH", "")
    assert captions([(line, LEFT, 82, 10)])[0] == (title, level, None)


def test_a_running_head_is_every_grids_and_may_give_their_level():
    head = "Tough Sudoku, Volume 2, Book 14"
    texts = [
        (head, 100, 30, 10),
        ("#1", LEFT, 82, 12),
        ("#2", LEFT, 342, 12),
        ("Easy", 260, 342, 9),
    ]
    assert captions(texts) == [("#1", "Tough", head), ("#2", "Easy", head)]


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("Monday/95", "Monday"),
        ("Wats/58", None),
        ("“acile/95", None),
        ("No.12/90", "No.12"),
        ("No.12/58", None),
        ("Kakuro/95 No/95 2O46/40", None),
        ("8/80 SUDOKU/95 |/70", "SUDOKU"),
        ("Sudoky/80", "Sudoku"),
        ("403/95 1/95", None),
        ("Answers2/90", None),
        ("Try/95 Free/95 for/95 30/95", None),
        ("xq/30 No/90 224/95 Difficulté:/80 4/4/95", "No 224"),
    ],
)
def test_what_tesseract_reads_is_a_title_only_without_scraps_and_doubt(line, title):
    mesh = Mesh(np.dstack(np.meshgrid(*[np.linspace(100, 280, 10)] * 2)).astype(np.float32))
    box, words = np.array([[100, 80], [125, 80], [125, 92], [100, 92]]), []
    for place, word in enumerate(line.split()):
        text, _, confidence = word.rpartition("/")
        words.append(mended(Word(text, box + np.array([28 * place, 0]), int(confidence))))
    page = next(open_pictures(np.zeros((400, 400), np.uint8)))
    assert choose_captions(words, [mesh], page)[0].title == title


needs_tesseract = pytest.mark.skipif(
    not shutil.which("tesseract") and not os.environ.get("CI"), reason="Tesseract is not installed"
)


@needs_tesseract
@pytest.mark.parametrize(("layout", "turns"), [("below, under a heading", 1), ("amid prose", 0)])
def test_tesseract_reads_the_titles_of_a_scan(monkeypatch, layout, turns):
    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")
    texts, wanted = LAYOUTS[layout]
    assert titles(texts, turns, scanned=True) == wanted


@needs_tesseract
def test_a_banner_a_row_of_stars_and_an_upright_word_are_read(monkeypatch):
    def draw(canvas):
        canvas.rect(LEFT, HEIGHT - 86, SIDE, 18, fill=1)
        angles = np.arange(11) * np.pi / 5
        star = np.stack([np.sin(angles), np.cos(angles)], 1) * np.resize([5, 2.2], 11)[:, None]
        for place in range(5):
            first, *others = star + np.array([230 + 12 * place, HEIGHT - 280])
            path = canvas.beginPath()
            path.moveTo(*first)
            for point in others:
                path.lineTo(*point)
            canvas.setLineWidth(0.6)
            canvas.drawPath(path, fill=place < 3)
        canvas.saveState()
        canvas.rotate(90)
        canvas.drawString(HEIGHT - 520, -LEFT - SIDE - 16, "LEICHT")
        canvas.restoreState()
        canvas.setFillGray(1)
        canvas.drawString(LEFT + 6, HEIGHT - 81, "Kakuro No 2046")

    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")
    found = captions([("Puzzle 13", 110, 342, 12)], scanned=True, draw=draw)
    assert found == [("Kakuro No 2046", "★★★☆☆", None), ("Puzzle 13", "LEICHT", None)]
