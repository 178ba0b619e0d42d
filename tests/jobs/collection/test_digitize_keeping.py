"""What a collection keeps as options, sources, libraries and the reader change."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from shelves import (
    MENDED,
    PRINTED,
    Reader,
    givens,
    read_titles_with,
    read_with,
    records,
    render_pdfs_otherwise,
    save_book,
    work_in_turn,
)

from puzzlelens import Puzzle
from puzzlelens.engine.errors import MissingProgramError
from puzzlelens.formats.text import write_text
from puzzlelens.jobs.collection import Collection

RELEASED = Path(__file__).parents[2] / "released/v0_1/files"
PICTURE = Path("out/solved/book.p1.solved.jpg")


@pytest.fixture
def digitize(run):
    return lambda *arguments: run("digitize", *arguments, "-o", "out", "--jobs", 1)


@pytest.fixture
def reader(digitize, monkeypatch):
    """With `in/book.tif` digitized, and the first of its six grids corrected."""
    reader = Reader().install(monkeypatch)
    save_book("in/book.tif", 0, 1, 2)
    digitize("in")
    correct(0, MENDED[0])
    return reader


def correct(line, puzzle):
    Collection(Path("out")).correct(records()[line]["id"], puzzle)


def by_id(folder="out"):
    return {each["id"]: givens(each) for each in records(folder) if "id" in each}


def pictures():
    return {path: path.read_bytes() for path in Path("out").glob("*/*.jpg")}


def test_other_options_for_one_page_leave_the_rest(reader, digitize):
    before = records(), pictures()
    assert "1 read now" in digitize("in/book.tif", "--pages", 3, "--timeout", 20).out
    assert (records(), pictures()) == before
    assert "2 read now, 1 unchanged" in digitize("in/book.tif", "--timeout", 20).out


def test_a_failure_of_the_installation_is_forgotten_once_it_is_mended(
    reader, digitize, monkeypatch
):
    def spoiled(*_):
        raise MissingProgramError("install PuzzleLens again")

    before = by_id()
    save_book("in/more.tif", 3, 4)
    with monkeypatch.context() as patch:
        read_with(patch, spoiled)
        assert "5 failed" in digitize("in", "--timeout", 20).out
    assert digitize("in/more.tif", "--pages", 1).code == 0
    assert not any("error" in record for record in records())
    assert (len(by_id()), before.items() <= by_id().items()) == (8, True)


def test_a_renamed_or_changed_book_keeps_the_pages_that_were_not_asked_for(reader, digitize):
    before = by_id()
    Path("in/book.tif").rename("novel.tif")
    assert "0 read now" in digitize("novel.tif", "--pages", 3).out
    assert by_id() == before
    assert {path.name[:6] for path in Path("out/solved").iterdir()} == {"novel."}
    reader.tint = 1
    save_book("novel.tif", 3, 0, 1, 2)
    assert digitize("novel.tif", "--pages", 1).code == 0
    assert (by_id().items() >= before.items(), len(by_id())) == (True, 8)


def test_a_failure_costs_no_earlier_reading(reader, digitize, monkeypatch):
    before = by_id(), pictures()
    read_with(monkeypatch, None)
    assert digitize("in", "--timeout", 20).code == 3
    Path("in/book.tif").write_bytes(b"")
    assert digitize("in").code == 3
    assert (by_id(), pictures()) == before


def test_a_grid_that_a_later_reader_misses_stays_for_its_correction(reader, digitize):
    before = by_id()
    reader.missed = {0, 1}
    assert digitize("in", "--timeout", 20).code == 0
    assert list(by_id().values()) == [MENDED[0].givens]
    assert PICTURE.exists()
    reader.missed, reader.backwards, reader.shift, reader.tint = set(), True, 3, 1
    digitize("in")
    assert by_id() == before


def test_a_dismissed_frame_does_not_hide_a_grid_that_is_found_inside_it(
    reader, digitize, monkeypatch
):
    def smaller(mesh):
        centre = mesh.corners.mean(0)
        return replace(mesh, nodes=centre + (mesh.nodes - centre) * 0.7)

    def read(*arguments):
        return [replace(each, mesh=smaller(each.mesh)) for each in reader.read(*arguments)]

    correct(1, None)
    read_with(monkeypatch, read)
    digitize("in", "--timeout", 20)
    assert PRINTED[1].givens in by_id().values()


def test_a_correction_is_drawn_the_same_way_up_by_a_reader_that_turns_the_grid(
    reader, digitize, monkeypatch
):
    def read(*arguments):
        first, second = reader.read(*arguments)
        turned = Puzzle("sudoku", np.rot90(first.puzzle.givens))
        mesh = replace(first.mesh, nodes=np.rot90(first.mesh.nodes).copy())
        return [replace(first, puzzle=turned, mesh=mesh), second]

    correct(0, PRINTED[0])
    before = PICTURE.read_bytes()
    read_with(monkeypatch, read)
    digitize("in", "--timeout", 20)
    assert PICTURE.read_bytes() == before


def test_corrections_alone_find_their_grids_in_a_new_collection(reader, digitize):
    Path("out").rename("old")
    shutil.copytree("old/corrections", "out/corrections")
    reader.shift, reader.tint = -3, 1
    assert digitize("in").code == 0
    assert givens(records()[0]) == MENDED[0].givens


def test_a_correction_without_its_page_fails_until_that_is_back(reader, digitize):
    before = by_id()
    save_book("in/book.tif", 3, 1, 2)
    result = digitize("in")
    assert (result.code, "this correction is not used" in result.err) == (3, True)
    save_book("in/book.tif", 0, 1, 2)
    assert (digitize("in").code, by_id()) == (0, before)


def test_a_corrected_page_outlives_its_source(reader, digitize):
    Path("in/book.tif").unlink()
    assert digitize("in").code == 0
    assert list(by_id().values()) == [MENDED[0].givens, PRINTED[1].givens]


@pytest.mark.parametrize("suffix", [".txt.txt", " (1).txt", ".rtf"])
def test_a_misnamed_correction_is_not_passed_over(reader, digitize, suffix):
    name = records()[0]["id"] + suffix
    Path("out/corrections", name).write_text(write_text(MENDED[1]))
    result = digitize("in")
    assert (result.code, name in result.err) == (3, True)


def test_a_picture_stays_while_its_source_is_away_and_is_drawn_when_it_is_back(reader, digitize):
    save_book("other.tif", 3, 4)
    before = PICTURE.read_bytes()
    Path("in").rename("away")
    correct(0, MENDED[1])
    assert "book.p1.solved.jpg is out of date" in digitize("other.tif").out
    assert PICTURE.read_bytes() == before
    Path("away").rename("in")
    assert "out of date" not in digitize("other.tif").out
    assert PICTURE.read_bytes() != before


def test_files_that_we_did_not_write_are_neither_deleted_nor_replaced(reader, digitize):
    mine = [PICTURE, Path("out/solved/mine.solved.jpg"), Path("out/crops/0123456789ab.jpg")]
    for path in mine:
        path.write_bytes(b"mine")
    digitize("in", "--timeout", 20)
    assert Path("out/solved/book.p1.2.solved.jpg").exists()
    shutil.rmtree("out/corrections")
    Path("in/book.tif").unlink()
    digitize("in")
    assert pictures() == dict.fromkeys(mine, b"mine")


@pytest.mark.parametrize(
    ("option", "value"),
    [("--pages", 1), ("--kind", "suguru"), ("--size", "9x9"), ("--ocr", "both")],
)
def test_an_option_that_a_typed_file_cannot_take_is_refused(
    reader, digitize, monkeypatch, option, value
):
    monkeypatch.setattr("puzzlelens.vision.evidence.tesseract_reader.require_program", lambda: None)
    Path("typed.txt").write_text(write_text(PRINTED[9]))
    assert digitize("typed.txt", "--kind", "sudoku", "--size", "4x4").code == 0
    before = by_id()
    result = digitize("typed.txt", option, value)
    assert (result.code, option in result.err, by_id()) == (2, True, before)


def test_pages_are_chosen_in_the_files_that_have_them(reader, digitize):
    Image.new("L", (160, 80), 160).save("in/photo.png")
    assert digitize("in/photo.png", "--pages", 2).code == 2
    result = digitize("in", "--pages", 2)
    assert (result.code, len(records())) == (0, 8)
    assert "--pages left whole the files without pages: 1" in result.out


@pytest.mark.parametrize("lost", [None, ".puzzlelens/readings.sqlite", ".puzzlelens"])
def test_the_first_release_s_ids_outlive_another_renderer(digitize, monkeypatch, lost):
    work_in_turn(monkeypatch)
    render_pdfs_otherwise(monkeypatch)
    read_titles_with(monkeypatch)
    shutil.copytree(RELEASED / "sources", "sources")
    shutil.copytree(RELEASED / "collection", "out")
    before = by_id()
    if lost:
        Path("out", lost).rename("lost")
        # Only the store knows where a grid lay that was dismissed.
        for path in Path("out/corrections").iterdir():
            if path.stem not in before:
                path.unlink()
    digitize("sources/book.pdf", "--pages", 1, "--timeout", 20)
    assert before.items() <= by_id().items()
    assert digitize("sources", "--timeout", 20).code == 0
    assert before.items() <= by_id().items()
    assert len(records()) <= len(before) + bool(lost)
    assert {p.name for p in PICTURE.parent.iterdir()} == {
        p.name for p in RELEASED.glob("collection/solved/*")
    }


def test_looking_at_the_first_release_s_collection_does_not_upgrade_it(tmp_path):
    folder = shutil.copytree(RELEASED / "collection", tmp_path / "old")
    assert any(entry.solved for entry in Collection(folder).entries())
    with closing(sqlite3.connect(folder / ".puzzlelens/readings.sqlite")) as store:
        assert store.execute("PRAGMA user_version").fetchall() == [(1,)]


def test_copies_of_a_page_share_their_ids_whichever_is_read_first(run, monkeypatch):
    Reader().install(monkeypatch)
    save_book("book.tif", 0, 1, 0)
    run("digitize", "book.tif", "-o", "out")
    work_in_turn(monkeypatch, reversed)
    run("digitize", "book.tif", "-o", "again")
    assert (len(by_id()), by_id("again")) == (4, by_id())


def test_a_correction_may_be_saved_as_utf_16(reader, digitize):
    Path(f"out/corrections/{records()[0]['id']}.txt").write_text(write_text(MENDED[1]), "utf-16")
    assert (digitize("in").code, givens(records()[0])) == (0, MENDED[1].givens)


@pytest.mark.parametrize(
    ("head", "printed"),
    [
        ("sudoku", ["Scrap", "Hard", "Book 2"]),
        ("Sudoku: \r\nlevel: Très dur", [None, "Très dur", "Book 2"]),
        ("sudoku: No. 4\nLevel:\nrunning head:", ["No. 4", None, None]),
    ],
)
def test_a_correction_keeps_changes_or_clears_what_was_printed(
    digitize, monkeypatch, head, printed
):
    work_in_turn(monkeypatch)
    grid = write_text(PRINTED[0]).removeprefix("sudoku")
    Path("a.txt").write_text(f"sudoku: Scrap\nlevel: Hard\nrunning head: Book 2{grid}")
    digitize("a.txt")
    Path(f"out/corrections/{records()[0]['id']}.txt").write_bytes((head + grid).encode())
    digitize("a.txt")
    assert [records()[0].get(key) for key in ("title", "level", "running_head")] == printed
    correct(0, replace(PRINTED[0], title=""))
    assert [records()[0].get(key) for key in ("title", "level", "running_head")] == [
        None,
        *printed[1:],
    ]


def test_titles_skipped_without_tesseract_are_said_once_and_read_later(digitize, monkeypatch):
    Reader().install(monkeypatch)
    save_book("book.tif", 0, 1)
    for is_there, said, read in ((False, 1, 2), (False, 0, 0), (True, 0, 2), (True, 0, 0)):
        monkeypatch.setattr(shutil, "which", lambda _, found=is_there: found)
        result = digitize("book.tif")
        assert result.out.count("Tesseract is not installed") == said
        assert f"{read} read now" in result.out
