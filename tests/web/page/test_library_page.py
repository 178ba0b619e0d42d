"""The helper page in Chromium: the library of a served collection, downloads, and the guide."""

import io
import json
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from browsing import filled, only_desktop
from PIL import Image
from playwright.sync_api import expect
from serving import serving
from shelves import PRINTED, work_in_turn

import puzzlelens
from puzzlelens import Puzzle
from puzzlelens.formats import puzzle_fields
from puzzlelens.jobs import digitize
from puzzlelens.jobs.collection import Collection

SUDOKU = PRINTED[0]
SOLUTION = puzzlelens.solve(SUDOKU).solution
FUTOSHIKI = puzzlelens.generate("futoshiki", 4, 4, seed=1)
GRIDS = [
    replace(SUDOKU, title="Été <b>1", entries=SOLUTION),
    replace(SUDOKU, title="Its answer", givens=SOLUTION),
    Puzzle("sudoku", [[0] * 4] * 4, title="Cover"),
    *(replace(FUTOSHIKI, title=f"Winter {number}") for number in range(50)),
]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        work_in_turn(patch)
        patch.chdir(tmp_path_factory.mktemp("library"))
        Path("typed.json").write_text(json.dumps([puzzle_fields(each) for each in GRIDS]))
        box = digitize.run(["typed.json"], Path("box"), digitize.Options()).path.resolve()
    with serving(box) as server:
        yield server, Collection(box)


@pytest.fixture
def reader(users, served):
    with users["phone"].visiting(served[0].link) as user:
        user.press("Open the library")
        user.sees("1–48 of 52 puzzles")
        yield user


def lists(user, *titles):
    expect(user.page.locator(".tile strong")).to_have_text([*titles])


def open_tile(user, title):
    user.hit(user.page.locator(".tile", has_text=title))


def test_a_puzzle_is_found_and_played_and_an_answer_grid_is_not_offered(reader):
    user, page = reader, reader.page
    user.press("Next page")
    lists(user, *(f"Winter {number}" for number in range(46, 50)))
    page.get_by_label("Search").fill("ete")
    lists(user, "Été <b>1")
    open_tile(user, "Été")
    user.press("Play")
    user.sees(" to go")
    assert (user.signs("given"), user.signs("entry")) == (filled(SUDOKU.givens), set())
    page.go_back()
    lists(user, "Été <b>1")

    user.press("Answers 1")
    user.press("Clear filters")
    lists(user, "Its answer")
    expect(page.locator(".results input, .chosen-bar:visible")).to_have_count(0)
    open_tile(user, "Its answer")
    expect(page.locator("dialog .actions button")).to_have_text(["Review"])
    user.press("Review")
    user.sees("Answer grid, typed.json")
    expect(user.button("Play")).to_have_count(0)


def test_a_selection_outlasts_filters_and_becomes_a_book(reader, served):
    user, page = reader, reader.page
    page.get_by_label("Select Winter 0").check()
    page.get_by_label("Select Winter 8").check()
    user.hit(page.get_by_text("Filters and order"))
    page.get_by_label("Sudoku (2)").check()
    lists(user, "Été <b>1", "Cover")
    user.press("Select page")
    gone = page.request.get(f"{served[0].link}page/library?search=Winter 8").json()["items"][0]
    served[1].correct(gone["id"], None)
    page.reload()
    user.press("Book of 4 selected")
    for words in ("2 puzzles, with answers", "1 left out", "no longer has 1"):
        user.sees(words)
    page.get_by_label("Title").fill("Holiday")
    name, data = user.download(user.button("Download PDF"))
    words = "".join(each.get_textpage().get_text_bounded() for each in pypdfium2.PdfDocument(data))
    titles = [each.title for each in GRIDS if each.title in words]
    assert (name, titles) == ("Holiday.pdf", ["Été <b>1", "Winter 0"])
    served[1].correct(gone["id"], GRIDS[3 + 8])


@only_desktop
def test_a_game_gives_a_lesson_from_its_digits_and_a_picture(user):
    (row, col, digit), *_ = sorted(filled(SOLUTION) - filled(SUDOKU.givens))
    user.play(replace(SUDOKU, title="Mine"))
    user.enter((row, col), digit % 4 + 1)
    user.press("Lesson or picture")
    name, lesson = user.download(user.button("Make it"))
    assert name == "Mine.lesson.html"
    assert puzzlelens.explain(SUDOKU).steps[-1].text in lesson.decode()

    user.press("Lesson or picture")
    user.page.get_by_label("Go on from my digits").check()
    user.download(user.button("Make it"))
    expect(user.page.locator(".notice")).to_contain_text(SUDOKU.cell_name((row, col)))

    user.press("Lesson or picture")
    user.page.get_by_label("What").select_option("why")
    user.press("Make it")
    name, picture = user.download(user.page.get_by_role("link", name="Download"))
    assert (name, Image.open(io.BytesIO(picture)).format) == ("Mine.why.clean.png", "PNG")


@only_desktop
def test_a_game_leads_to_its_kinds_first_steps_and_they_lead_back(user):
    user.play(FUTOSHIKI)
    with user.page.context.expect_page() as opening:
        user.hit(user.page.get_by_role("link", name="How to begin"))
    guide = opening.value
    expect(guide.locator(":target h2")).to_have_text("Futoshiki")
    with guide.expect_event("close"):
        guide.get_by_role("link", name="Back to the game").evaluate(
            "(a) => setTimeout(() => a.click())"
        )
