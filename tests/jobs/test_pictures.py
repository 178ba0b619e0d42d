"""What the commands draw: crops, clean grids, verdicts, bands and lessons."""

from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from games import EASY, EMPTY_CELLS, LINE, SOLUTION, files, typed, with_entries, wrong_digit
from pictures import page, scan, with_givens
from PIL import Image, ImageSequence
from shelves import work_in_turn

import puzzlelens
from puzzlelens.drawing.bands import band_marks
from puzzlelens.drawing.marks import Badge, Ring

TINY = puzzlelens.generate("sudoku", 4, seed=1)
ANSWER = np.array(puzzlelens.solve(TINY).solution)
OPEN = [tuple(cell) for cell in np.argwhere(np.equal(TINY.givens, 0)).tolist()]
NEARLY = with_entries(TINY, {cell: ANSWER[cell] for cell in OPEN[2:]})


def saved(pixels, name="page.png"):
    Image.fromarray(pixels).save(name)
    return name


def words(name):
    return " ".join(ElementTree.parse(name).getroot().itertext())


def test_each_view_has_its_own_files_and_a_crop_is_one_puzzle(run):
    saved(page((TINY, 1, 1), (TINY, 1, 6), size=(6, 11)))
    for view in [], ["--crop"], ["--crop"]:
        assert run("solve", "page.png", *view).code == 0
    assert files() == ["page.1.solved.png", "page.2.solved.png", "page.png", "page.solved.png"]
    (reading,) = puzzlelens.read("page.2.solved.png")
    assert np.array_equal(np.add(reading.puzzle.givens, reading.puzzle.entries or 0), ANSWER)


def test_words_without_room_are_left_out_and_crop_is_suggested(run):
    pixels = scan(TINY)[30:-30, 30:-30]
    assert "--crop" in run("check", saved(pixels)).err
    assert np.array_equal(Image.open("page.checked.png"), pixels)
    assert "--crop" not in run("check", "page.png", "--crop").err


def test_a_given_that_was_typed_in_is_drawn_even_over_a_blot(run):
    row, col = cell = tuple(np.argwhere(EASY.givens)[0].tolist())
    pixels = scan(with_givens(EASY, {cell: 0}))
    middle = np.s_[36 * row + 44 : 36 * row + 64, 36 * col + 44 : 36 * col + 64]
    pixels[middle][8:11] = 150
    run("solve", saved(pixels), "--set", f"{EASY.cell_name(cell)}={EASY.givens[row][col]}")
    assert (np.array(Image.open("page.solved.png"))[middle].max(axis=2) < 80).mean() > 0.1


def test_a_given_that_a_collections_correction_adds_is_drawn(run, monkeypatch):
    work_in_turn(monkeypatch)
    monkeypatch.setenv("PATH", "")  # Without Tesseract, no title is looked for.
    row, col = cell = OPEN[0]
    run("digitize", saved(scan(TINY)), "-o", "out")
    (reading,) = puzzlelens.open_collection("out").readings
    corrected = puzzlelens.write(with_givens(TINY, {cell: ANSWER[cell]}))
    Path(f"out/corrections/{reading.puzzle.record['id']}.txt").write_text(corrected)
    run("digitize", "page.png", "-o", "out")
    drawn = np.array(Image.open("out/solved/page.solved.jpg"))
    middle = drawn[36 * row + 44 : 36 * row + 64, 36 * col + 44 : 36 * col + 64]
    assert (middle.max(axis=2) < 80).mean() > 0.1


@pytest.mark.parametrize(
    ("written", "verdict"),
    [
        ({}, "Nothing to check yet"),
        ({OPEN[0]: ANSWER[OPEN[0]]}, f"All correct so far: {len(OPEN) - 1} to go"),
        ({cell: ANSWER[cell] for cell in OPEN}, "All correct"),
        ({OPEN[0]: ANSWER[OPEN[0]] % 4 + 1}, "1 mistake in 1 entry wrong"),
    ],
)
def test_a_checked_picture_has_its_verdict_and_key(run, written, verdict):
    run("check", typed(with_entries(TINY, written)), "-o", "checked.svg")
    assert words("checked.svg").endswith(verdict)


def test_why_is_told_recorded_and_drawn(run):
    name = typed(with_entries(EASY, {cell: wrong_digit(cell) for cell in EMPTY_CELLS[:2]}))
    (record,) = run("check", name, "--why", "--json", "-o", "why.svg").records
    assert [each["cell"] for each in record["why"]] == record["mistakes"]
    told, plain = run("check", name, "--why").out, run("check", name).out
    for each in record["why"]:
        assert each["text"] in told and each["text"] in words("why.svg")
        assert each["text"] not in plain


def test_minirows_of_one_letter_share_their_digits_but_for_the_ringed():
    for puzzle in EASY, puzzlelens.generate("sudoku", seed=2):
        solution, shared = np.array(puzzlelens.solve(puzzle).solution), {}
        marks = list(band_marks(solution, puzzlelens.analyze(puzzle).bands))
        for badge in (mark for mark in marks if isinstance(mark, Badge)):
            col, row = map(int, badge.at)
            cells = [(row, col + n) for n in range(3)]
            digits = {solution[cell] for cell in cells if Ring(cell, "muted") not in marks}
            assert len(digits) >= 2
            assert shared.setdefault((row // 3, badge.text), digits) == digits
        assert len(shared) == 9


def test_analyze_draws_on_a_photographed_answer(run):
    pixels = scan(replace(EASY, givens=SOLUTION))
    assert run("analyze", saved(pixels), "-o", "bands.png").code == 0
    assert (np.array(Image.open("bands.png")) != pixels).any(axis=2).mean() > 0.5
    assert "only a 9×9 Sudoku" in run("analyze", typed(TINY), "-o", "grade.svg").err


def test_frames_keep_their_framing_and_a_rerun_leaves_none_stale(run):
    run("explain", typed(TINY), "--frames", "svg", "--from-entries", "-o", "out/")
    frames = [ElementTree.parse(name).getroot() for name in sorted(Path("out").iterdir())]
    assert len(frames) == len(OPEN) + 2
    assert len({frame.get("viewBox") for frame in frames}) == 1
    run("explain", typed(NEARLY), "--frames", "svg", "--from-entries", "-o", "out/")
    assert files()[1:] == [f"out/game.step-00{number}.svg" for number in range(4)]
    assert "Step 2 of 2" in words("out/game.step-002.svg")


@pytest.mark.parametrize("view", [[], ["--crop"]])
def test_an_animation_on_the_photo_shows_the_frames(run, view):
    saved(scan(replace(TINY, givens=np.add(TINY.givens, NEARLY.entries))))
    run("explain", "page.png", *view, "--frames", "png", "-o", "out/")
    run("explain", "page.png", *view, "-o", "lesson.gif")
    frames = [np.array(Image.open(name)) for name in sorted(Path("out").iterdir())]
    shown = [
        np.array(each.convert("RGB")) for each in ImageSequence.Iterator(Image.open("lesson.gif"))
    ]
    assert len(frames) == len(shown) == 4
    assert np.abs(np.subtract(frames, shown, dtype=np.int16)).mean() < 1
    assert all((frame != frames[0]).any() for frame in frames[1:])


def test_a_lesson_to_print_has_every_reason(run):
    run("explain", typed(TINY), "-o", "lesson.pdf", "--paper", "letter")
    document = pypdfium2.PdfDocument("lesson.pdf")
    text = " ".join(" ".join(page.get_textpage().get_text_range() for page in document).split())
    assert all(step.text in text for step in puzzlelens.explain(TINY).steps)
    assert document[0].get_size() == (612, 792)


def test_no_path_leads_on_from_a_mistake(run):
    name = typed(with_entries(NEARLY, {OPEN[0]: ANSWER[OPEN[0]] % 4 + 1}))
    result = run("explain", name, "--from-entries", "--json")
    assert (result.code, result.records[0]["mistakes"]) == (1, [list(OPEN[0])])
    assert run("explain", name).code == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve --crop", "--crop is for pictures"),
        ("solve --crop --clean", "together"),
        ("check --clean --no-picture", "together"),
        ("analyze --clean", "need -o"),
        ("explain --frames png", "need -o"),
        ("explain --frames png -o x.png", "folder"),
        ("explain --crop -o x.gif", "--crop is for pictures"),
        ("explain --crop --frames svg -o x/", "SVG"),
        ("explain --paper a5 -o x.html", "--paper"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(run, arguments, cause):
    result = run(*arguments.split(), LINE)
    assert (result.code, cause in result.err, files()) == (2, True, [])
