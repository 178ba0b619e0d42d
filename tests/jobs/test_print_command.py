"""Print sheets, as a PDF reader sees them."""

from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from pypdfium2 import raw

import puzzlelens
from puzzlelens import generate, solve
from puzzlelens.drawing.pdf import installed_fonts, text
from puzzlelens.drawing.pdf.right_to_left import directed_runs
from puzzlelens.drawing.typeface import FONT
from puzzlelens.engine import Puzzle, Run, tutor
from puzzlelens.formats import WRITERS

SUGURU = generate("suguru", 5, 6, seed=1)
JIGSAW = generate("jigsaw", 6, 6, seed=1)


@pytest.fixture
def sheets(run):
    def sheets(puzzles, *options, code=0):
        records = "".join(map(WRITERS["json"].write, puzzles)).encode()
        result = run("print", "-", "-o", "out.pdf", *options, stdin=records)
        assert result.code == code, result.err
        return pdfium.PdfDocument(Path("out.pdf").read_bytes()), result.err

    return sheets


def text_of(page):
    return page.get_textpage().get_text_range()


@pytest.mark.parametrize("per_page", [1, 2, 4, 6, 8])
@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("letter", (612, 792))])
def test_pages_fill_in_order_within_their_margins(sheets, per_page, paper, size):
    document, _ = sheets([SUGURU] * (per_page + 1), "--per-page", per_page, "--paper", paper)
    first, last = document
    assert first.get_size() == pytest.approx(size, abs=0.5)
    assert text_of(first).count("No. ") == per_page
    assert text_of(last).startswith(f"No. {per_page + 1} ")
    objects = list(first.get_objects())
    assert {each.type for each in objects} == {raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_TEXT}
    for left, bottom, right, top in (each.get_bounds() for each in objects):
        assert min(left, bottom, size[0] - right, size[1] - top) > 25


def test_puzzles_and_answers_read_back(sheets):
    sheets([SUGURU, JIGSAW], "--answers")
    readings = puzzlelens.read("out.pdf")
    assert [(each.page, each.role, each.puzzle) for each in readings] == [
        *((1, "puzzle", puzzle) for puzzle in (SUGURU, JIGSAW)),
        *((2, "answer", replace(each, givens=solve(each).solution)) for each in (SUGURU, JIGSAW)),
    ]


def test_a_kakuro_too_large_for_its_slot_takes_more_and_overlaps_nothing(sheets):
    runs = [Run("across", ((row, 23),), 9) for row in range(17)]
    runs.append(Run("down", tuple((row, 23) for row in range(17)), None))
    large = Puzzle("kakuro", [[0] * 24] * 17, runs=runs)
    document, _ = sheets([SUGURU, large, *[SUGURU] * 3], "--per-page", 8, code=1)
    assert [text_of(page).count("No. ") for page in document] == [4, 1]
    objects = [(each.type, each.get_bounds()) for each in document[0].get_objects()]
    assert min(box[3] - box[1] for kind, box in objects if kind == raw.FPDF_PAGEOBJ_TEXT) > 3.3
    grids = [box for _, box in objects if box[3] - box[1] > 100 and box[2] - box[0] > 100]
    for a, b in combinations(grids, 2):
        is_apart = a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]
        assert is_apart or abs(a[1] - b[1]) + abs(a[2] - b[2]) < 50


def test_the_caption_gives_the_kind_and_the_grade(sheets):
    assert f"Jigsaw Sudoku · {tutor.grade(JIGSAW).label}" in text_of(sheets([JIGSAW])[0][0])
    assert "·" not in text_of(sheets([JIGSAW], "--no-grades")[0][0])


def test_answers_to_puzzles_of_one_title_can_be_told_apart(sheets):
    document, _ = sheets([replace(each, title="Daily") for each in (SUGURU, JIGSAW)], "--answers")
    for page in document:
        assert (text_of(page).count("Daily"), text_of(page).count("No. 2 · Daily")) == (2, 1)


def test_an_unsound_puzzle_says_so_and_gets_no_answer(sheets):
    (page,), messages = sheets([Puzzle("sudoku", [[0] * 4] * 4)], "--answers", code=1)
    assert "several solutions" in text_of(page)
    assert "several solutions" in messages


@pytest.mark.parametrize(
    "title", ["<b>Été</b> &amp; (2) \\", "Судоку № 3", "数独 第4問", "סודוקו", "पहेली 🙂"]
)
def test_a_title_stays_text_in_any_script(sheets, title):
    document, _ = sheets([replace(SUGURU, title=title)])
    assert title in text_of(document[0])


def test_a_long_title_is_cut_before_the_grade(sheets):
    document, _ = sheets([replace(SUGURU, title="Long words " * 500)], "--per-page", 8)
    title, remark = [each.get_bounds() for each in document[0].get_objects()][:2]
    assert 25 < title[0] < title[2] < remark[0] < remark[2] < 595 / 2
    assert "…" in text_of(document[0])


def test_signs_that_no_font_has_are_named(sheets, monkeypatch):
    monkeypatch.setattr(text, "font_with", lambda signs: None)
    document, messages = sheets([replace(SUGURU, title="Big 数")])
    assert "No installed font has 数," in messages
    assert "Big 数" in text_of(document[0])


def test_outlines_look_like_the_same_words_set_as_text(sheets):
    # A joiner has no glyph in our typeface, and so sends the line through HarfBuzz.
    pictures = [
        sheets([replace(SUGURU, title=title)])[0][0].render(4).to_numpy()[130:185, :900, 0] < 128
        for title in ("Bog 38", "Bog 38\u200d")
    ]
    typeset, outlines = pictures
    assert (typeset & outlines).sum() > 0.75 * (typeset | outlines).sum() > 0


def test_installed_fonts_are_searched_past_a_damaged_one(tmp_path, monkeypatch):
    (tmp_path / "a.ttf").write_text("not a font")
    (tmp_path / "B.TTF").write_bytes(FONT.read_bytes())
    monkeypatch.setattr(installed_fonts, "font_folders", lambda: [tmp_path / "gone", tmp_path])
    monkeypatch.setattr(installed_fonts, "_installed", installed_fonts._installed.__wrapped__)
    assert installed_fonts.font_with.__wrapped__("é") is not None
    assert installed_fonts.font_with.__wrapped__("数") is None


@pytest.mark.parametrize(
    ("line", "runs"),
    [
        ("No. 1.5", [("No. 1.5", False)]),
        ("אב 1.5 ג!", [(" ג!", True), ("1.5", False), ("אב ", True)]),
        ("A אב 12 ג B", [("A ", False), (" ג", True), ("12", False), ("אב ", True), (" B", False)]),
    ],
)
def test_the_order_of_mixed_directions(line, runs):
    assert directed_runs(line) == runs


def test_the_same_puzzles_give_the_same_file(sheets):
    versions = set()
    for _ in range(2):
        sheets([SUGURU])
        versions.add(Path("out.pdf").read_bytes())
    assert len(versions) == 1


@pytest.mark.parametrize(
    ("options", "code", "cause"),
    [
        (["-o", "book.pdf"], 2, "will not be overwritten"),
        (["-o", "out.png"], 2, "a .pdf file"),
        (["-o", "out.pdf", "--per-page", 3], 2, "'3' is not one of"),
        (["-o", "out.pdf"], 3, "only full grids"),
    ],
)
def test_nothing_is_written_without_a_puzzle_or_a_place(run, options, code, cause):
    Path("book.pdf").write_text(
        WRITERS["json"].write(replace(JIGSAW, givens=solve(JIGSAW).solution))
    )
    result = run("print", "book.pdf", *options)
    assert (result.code, [path.name for path in Path().iterdir()]) == (code, ["book.pdf"])
    assert cause in result.err
