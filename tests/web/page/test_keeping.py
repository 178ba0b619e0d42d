"""The helper page in Chromium: saving, opening, exporting and printing."""

import json
from dataclasses import replace

import numpy as np
import pypdfium2
from browsing import filled, only_desktop, only_phone
from page_examples import SUGURU, TO_FILL, png, saved_game
from pictures import scan, with_givens
from playwright.sync_api import expect

from puzzlelens import generate
from puzzlelens.engine import all_kinds
from puzzlelens.formats.native import puzzle_fields
from puzzlelens.formats.puzzlink import write_link

MARKUP = '<img src="x" onerror="alert(1)">&amp;'


@only_phone
def test_a_game_is_saved_reopened_and_printed(user):
    user.play(replace(SUGURU, title="Monday"), struck=[[7, 6, 5]])
    user.press("Store")
    user.enter(TO_FILL[0][:2], TO_FILL[0][2])
    name, data = user.download(user.button("Save game"))
    assert (name, json.loads(data)["stored"]) == ("Monday.json", [{"struck": [[7, 6, 5]]}])
    user.press("Clear entries", "Reload")
    user.go("Start")
    user.choose(name, data)
    user.sees("Position 1")
    assert user.signs("entry") == {TO_FILL[0]}
    assert saved_game(user) == json.loads(data)

    user.go("Print")
    user.press("Add the game")
    more = [replace(generate("sudoku", 4, 4, seed=n), title=f"Extra{n}") for n in range(9)]
    listed = json.dumps([puzzle_fields(puzzle) for puzzle in more])
    user.choose("more.json", listed.encode(), "Add from a file")
    user.sees("10 puzzles on 3 pages")
    user.page.get_by_label("Puzzles a page").select_option("8")
    user.press("Move puzzle 1 down", "Remove puzzle 3", "Remove all", "Undo")
    user.page.reload()
    user.sees("9 puzzles on 2 pages")
    order = ["Extra0", "Monday", *(f"Extra{n}" for n in range(2, 9))]
    expect(user.page.locator(".slot b")).to_have_text(order)
    pdf = pypdfium2.PdfDocument(user.download(user.button("Download PDF"))[1])
    words = [sheet.get_textpage().get_text_bounded().split() for sheet in pdf]
    assert [[word for word in each if word in order] for each in words] == [order[:8], order[8:]]


@only_desktop
def test_a_game_outlasts_any_number_that_are_only_looked_at(user):
    user.play(SUGURU)
    user.enter(TO_FILL[0][:2], TO_FILL[0][2])
    for number in range(14):
        user.drop(
            json.dumps(
                puzzle_fields(generate("sudoku", 4, 4, seed=number)) | {"title": f"#{number}#"}
            )
        )
        user.sees(f"#{number}#")
    user.drop(write_link(SUGURU), name=None)
    user.is_told(f"{len(TO_FILL) - 1} to go")
    user.keys("Control+z")
    assert not user.signs("entry")


@only_desktop
def test_the_photo_that_the_first_release_kept_opens_with_its_corrections(user, server):
    data = png(scan(SUGURU))
    (record,) = server.http.post("/api/read", content=data).json()["records"]
    script = """async ([bytes, record, givens]) => {
        const {draftOf} = await import("./js/editor/drafts.js");
        const draft = {...draftOf(record), givens, id: 7};
        const found = {id: 7, name: "old.png", records: [{...record, draft}, record]};
        const {keepBulk} = await import("./js/keep/bulk.js");
        await keepBulk({file: new File([new Uint8Array(bytes)], "old.png"), found});
        const checked = {now: {...draft, index: 1}, past: [{givens: record.givens}], future: []};
        localStorage.clear();
        localStorage.setItem("puzzlelens.1.checked", JSON.stringify(checked));
    }"""
    corrected = with_givens(SUGURU, {TO_FILL[0][:2]: TO_FILL[0][2]})
    user.page.evaluate(script, [list(data), record, puzzle_fields(corrected)["givens"]])
    user.page.reload()
    user.go("Photo")
    assert user.signs("printed") == filled(corrected.givens)
    user.press("Undo")
    assert user.signs("printed") == filled(SUGURU.givens)
    user.press("Other puzzles")
    user.hit(user.page.get_by_role("button", name="No. 1").first)
    user.press("Solution on photo")
    user.page.get_by_role("img", name="The solution").wait_for()
    assert user.signs("printed") == filled(corrected.givens)


def test_a_browser_that_keeps_nothing_can_still_play(users, server):
    blocked = """for (const name of ["localStorage", "indexedDB"]) {
        Object.defineProperty(window, name, {get() { throw new Error("blocked"); }});
    }"""
    user = users["desktop"]
    with user.page.add_init_script(blocked), user.visiting(server.link):
        user.choose("two.json", json.dumps([puzzle_fields(SUGURU)] * 2).encode())
        user.sees("storage is full or switched off")
        user.hit(user.page.get_by_role("button", name="No. 2").first)
        user.enter(TO_FILL[0][:2], TO_FILL[0][2])
        assert user.signs("entry") == {TO_FILL[0]}


@only_desktop
def test_pasted_and_dropped_things_open_and_their_names_stay_text(user):
    user.drop(write_link(SUGURU), name=None)
    user.press("Export")
    expect(user.page.get_by_role("textbox", name="puzz.link link")).to_have_value(
        write_link(SUGURU).strip()
    )
    user.sees("These cannot hold this puzzle: Sudoku line")
    assert user.download(user.page.get_by_role("button", name="SVG"))[0] == "8x7-suguru.svg"
    user.press("Close")

    titled = json.dumps([puzzle_fields(replace(SUGURU, title=MARKUP))] * 2)
    user.drop(titled, MARKUP)
    user.sees(f"2 puzzles in {MARKUP}")
    user.hit(user.page.get_by_role("button", name=MARKUP).first)
    expect(user.page.get_by_role("heading", level=1)).to_have_text(MARKUP)

    user.drop("Dear diary", MARKUP)
    user.sees(f"{MARKUP}: the text is neither a puzzle file nor a link")
    assert "422" in user.faults.pop()
    user.go("Start")
    user.choose("blank.png", png(np.full((200, 300, 3), 255, np.uint8)))
    user.sees("No puzzle was found")
    readable = [kind.title for kind in all_kinds() if kind.evidence]
    expect(user.page.get_by_label("Kind").locator("option")).to_have_text(["Automatic", *readable])
    user.press("Read this grid")
    user.sees("give the rows and columns")
