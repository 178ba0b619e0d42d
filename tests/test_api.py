"""The public functions: what they take, and what they give."""

import io
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from games import EASY, LINE
from pictures import scan
from PIL import Image
from placed import small

import puzzlelens
from puzzlelens import PuzzleLensError, read, render, write
from puzzlelens.engine import KINDS

TINY = puzzlelens.generate("sudoku", 4, seed=1)


def test_text_links_and_open_files_are_read():
    texts = [LINE, *(write(EASY, to) for to in ("text", "json", "puzzlink"))]
    sources = [*texts, texts[3].strip(), io.StringIO(texts[1]), io.BytesIO(LINE.encode())]
    assert {reading.puzzle for source in sources for reading in read(source)} == {EASY}


def test_an_image_is_read_as_it_is_displayed_and_a_file_can_be_drawn_on():
    pixels, tags = scan(TINY), Image.Exif()
    tags[274] = 6
    Image.fromarray(np.rot90(pixels)).convert("P").save(file := io.BytesIO(), "PNG", exif=tags)
    (from_image,) = read(Image.open(io.BytesIO(file.getvalue())))
    file.seek(0)
    (from_file,) = read(file)
    assert (from_image.puzzle, from_image.corners) == (TINY, from_file.corners)
    assert puzzlelens.draw(file, from_file).shape == pixels.shape


def test_pages_are_chosen():
    first, *others = [Image.fromarray(scan(TINY))] * 3
    first.save(file := io.BytesIO(), "TIFF", save_all=True, append_images=others)
    for pages, wanted in (2, [2]), ("3-", [3]), ([1, 3], [1, 3]):
        assert [each.page for each in read(file.getvalue(), pages=pages)] == wanted


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: read(3), "the source must be"),
        (lambda: read(LINE, pages=[0]), "pages must be"),
        (lambda: read(LINE, pages=2), "^pages is for documents and their records$"),
        (lambda: read(io.TextIOWrapper(io.BytesIO(b"\xff\xd8\xff"), "utf-8")), '"rb"'),
        (lambda: write(small("killer"), "line"), "cannot hold"),
        (lambda: write(LINE), "expected a Puzzle"),
        (lambda: render(EASY, "jpg"), "to must be"),
        (lambda: render(EASY, step=1), "step is for"),
        (lambda: render(EASY, "gif"), "whole explanation"),
        (lambda: render(puzzlelens.explain(TINY)), "say which step"),
        (lambda: render(puzzlelens.hint(TINY), step=9), "no step 9"),
        (lambda: puzzlelens.generate("sudoku", grade="hard", technique="fish"), "not both"),
        (lambda: puzzlelens.open_collection("."), "not a digitized collection"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(PuzzleLensError, match=cause):
        call()


def test_whatever_takes_a_puzzle_takes_a_reading():
    (reading,) = read(write(TINY))
    for name in "solve", "check", "hint", "explain", "analyze", "render", "write":
        function = getattr(puzzlelens, name)
        assert function(reading) == function(TINY), name


def test_a_reading_in_doubt_is_never_passed_off_as_sure():
    doubtful = replace(read(write(TINY))[0], review=True)
    for function in puzzlelens.check, puzzlelens.explain:
        with pytest.raises(PuzzleLensError, match="needs review"):
            function(doubtful)
    assert read(write(doubtful, "json"))[0].review
    assert "needs review" in str(doubtful)
    assert "Unsure" in doubtful._repr_svg_()


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_shown_and_written(kind):
    puzzle = small(kind)
    hint = puzzlelens.hint(puzzle)
    assert read(write(puzzle))[0].puzzle == puzzle
    assert str(puzzle).count("\n") > puzzle.rows
    assert 'class="solution digit"' in render(puzzle, show="solution")
    assert 'class="solution digit"' not in puzzle._repr_svg_()
    assert hint.steps[0].name in hint._repr_svg_()
    assert str(hint) == hint.text


def test_pixels_png_and_pdf_show_one_picture():
    explanation = puzzlelens.explain(TINY)
    pixels = render(explanation, "pixels", step=2)
    assert np.array_equal(Image.open(io.BytesIO(render(explanation, "png", step=2))), pixels)
    (page,) = pypdfium2.PdfDocument(render(explanation, "pdf", step=2))
    printed = page.render(4).to_pil().convert("RGB").resize(pixels.shape[1::-1])
    assert np.abs(np.subtract(printed, pixels, dtype=int)).mean() < 8
