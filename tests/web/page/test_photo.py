"""The helper page in Chromium: correcting the reading of a photo, or of a collection."""

import io
import json

import numpy as np
from browsing import filled, only_desktop, only_phone
from page_examples import SUGURU, TO_FILL, middle, png, read_as, saved_game
from pictures import page, scan, with_givens
from PIL import Image
from playwright.sync_api import expect
from serving import serving

import puzzlelens
from puzzlelens import generate


def test_a_photo_is_corrected_and_gets_a_hint_and_its_solution(user):
    wall = ((6, 0), (6, 1))
    pixels = scan(with_givens(SUGURU, {(1, 1): 3}))
    user.choose("misprint.png", png(pixels))
    user.is_told("No solution")
    assert user.signs("printed") == filled(with_givens(SUGURU, {(1, 1): 3}).givens)

    user.enter((1, 1), SUGURU.givens[1][1])
    user.is_told("One solution")
    user.press("Lines")
    user.tap(middle(wall))
    expect(user.button("Play this puzzle")).to_be_disabled()
    user.tap(middle(wall))
    user.page.reload()
    user.is_told("One solution")
    assert user.signs("printed") == filled(SUGURU.givens)
    assert not user.signs("written") | user.signs("entry")

    def drawn_cells(button, name):
        user.press(button)
        found, data = user.download(user.page.get_by_role("link", name="Download"))
        user.press("Close")
        assert found == name
        changed = (np.array(Image.open(io.BytesIO(data))) != pixels).any(axis=2)
        cores = changed.reshape(10, 36, 9, 36)[1:-1, 10:-10, 1:-1, 10:-10]
        return set(map(tuple, np.argwhere(cores.any(axis=(1, 3))).tolist()))

    ((*hinted, _),) = puzzlelens.hint(SUGURU).steps[-1].placements
    assert tuple(hinted) in drawn_cells("Hint on photo", "misprint.hint.png")
    solved = drawn_cells("Solution on photo", "misprint.solved.png")
    assert solved == {(row, col) for row, col, _ in TO_FILL} | {(1, 1)}  # The corrected given.
    user.press("Play this puzzle")
    user.is_told(f"{len(TO_FILL)} to go")

    row, col, digit = TO_FILL[0]
    user.press("Strike options")
    user.enter((row, col), digit)
    user.go("Photo")
    user.press("Hint on photo")
    user.sees(f"The right digit has been struck from {SUGURU.cell_name((row, col))}")


@only_phone
def test_a_page_of_several_puzzles_is_solved_pruned_and_read_again(user):
    sudoku = generate("sudoku", 6, 6, seed=1)
    pixels = page((SUGURU, 1, 1), (sudoku, 2, 10), size=(10, 17))
    user.choose("page.png", png(pixels))
    user.sees("2 puzzles in page.png")
    user.press("Solve all on the photo")
    name, data = user.download(user.page.get_by_role("link", name="Download"))
    changed = (np.array(Image.open(io.BytesIO(data))) != pixels).any(axis=(0, 2))
    assert (name, changed[: 8 * 36].any(), changed[10 * 36 :].any()) == ("page.solved.png", 1, 1)
    user.page.go_back()
    user.sees("Start from a photo")
    expect(user.page.locator("dialog")).to_have_count(0)
    user.page.go_forward()

    user.press("Remove 8×7 Suguru, No. 1")
    user.sees("1 puzzle in page.png")
    user.hit(user.page.get_by_role("button", name="6×6 Sudoku").first)
    row, col, digit = min(filled(puzzlelens.solve(sudoku).solution) - filled(sudoku.givens))
    user.enter((row, col), digit)
    user.press("Adjust corners")
    user.page.get_by_label("Rows").fill("6")
    user.press("Read this grid")
    user.sees("Give both rows and columns")
    user.page.get_by_label("Columns").fill("6")
    user.press("Read this grid")
    user.sees("One solution")
    assert user.signs("printed") == filled(sudoku.givens) | {(row, col, digit)}
    user.press("Play this puzzle")
    assert user.download(user.button("Save game"))[0] == "page-2.json"

    user.go("Start")
    user.hit(user.page.get_by_role("button", name="page.png").first)
    user.press("Mark a missed grid")
    handles = user.page.locator(".handle")
    expect(handles).to_have_count(4)
    photo = user.page.get_by_alt_text("The photo").bounding_box()
    for handle, corner in zip(handles.all(), [(1, 1), (8, 1), (8, 9), (1, 9)], strict=True):
        box = handle.bounding_box()
        start = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        end = np.add((photo["x"], photo["y"]), np.multiply(corner, photo["width"] / 17)).tolist()
        user.drag([start, middle([start, end]), end])
    for leave_and_return in user.page.reload, user.page.go_back:
        leave_and_return()
        user.press("Read this grid")
        user.sees("The corners were marked by hand.")
        assert user.signs("printed") == filled(SUGURU.givens)
    user.press("Add to print", "It matches the photo", "Add to print", "Other puzzles")
    user.sees("2 puzzles in page.png")
    user.go("Print")
    expect(user.page.locator("figcaption")).to_have_text(
        ["No. 1Suguru · needs review", "No. 2Suguru"]
    )


@only_desktop
def test_unclear_handwriting_stays_out_of_a_game_which_goes_on_after_a_correction(user):
    sure, unclear, own = TO_FILL[:3]
    entries = np.zeros((SUGURU.rows, SUGURU.cols), int)
    entries[sure[:2]], entries[unclear[:2]] = sure[2], unclear[2]
    doubt = {"what": "entry", "cell": unclear[:2], "read": unclear[2], "or": None}
    unread = ["another grid was not read"]
    read_as(
        user, scan(SUGURU), entries=entries.tolist(), doubts=[doubt], unread=unread, confidence=1
    )
    user.sees("Not everything was read")
    user.sees("read exactly is 99%")
    user.press("Play this puzzle")
    user.sees("Left out 1 unclear written digit")
    user.enter(own[:2], own[2])
    assert user.signs("entry") == {sure, own}
    user.go("Photo")
    user.press(f"{SUGURU.cell_name(unclear[:2])}, written: {unclear[2]}")
    user.press("Play this puzzle", "Keep my digits")
    assert filled(saved_game(user)["entries"]) == {sure, unclear, own}


@only_phone
def test_doubts_are_marked_and_settled_with_a_tap(user):
    doubts = [
        {"what": "given", "cell": [1, 1], "read": 4, "or": 1},
        {"what": "given", "cell": [0, 0], "read": 3, "or": 0},
        {"what": "wall", "edge": [[0, 5], [0, 6]], "read": 1, "or": 0},
    ]
    read_as(user, scan(SUGURU), review=True, doubts=doubts)
    user.is_told("Check the reading")
    expect(user.button("B2: Empty")).to_be_in_viewport(ratio=1)
    user.button("B2: Empty").dblclick()  # The next doubt's Empty comes to lie under it.
    user.sees("2 doubts:")
    user.press("Undo")
    expect(user.page.locator(".viewport .edge-doubt")).to_have_attribute("d", "M600 0v100")
    user.press("B2: 1")
    assert (1, 1, 1) in user.signs("printed")
    user.press("Undo", "B2: 4")
    user.press("A1: Written 3")
    assert user.signs("written") == {(0, 0, 3)}
    user.enter((0, 0), 2)  # A fix keeps the kind of the digit.
    assert user.signs("written") == {(0, 0, 2)}
    user.press("Undo", "Undo", "A1: Given 3")
    user.sees("1 doubt:")
    user.tap((6, 0.5))
    expect(user.page.locator(".doubts")).to_have_count(0)
    user.is_told("Blocks not valid yet")
    user.press("Undo", "F1–G1: Line")
    user.is_told("One solution")


def test_a_collection_is_reviewed_from_a_phone_with_the_token(users, run, tmp_path):
    (tmp_path / "in").mkdir()
    for name, cell in (("a.png", (1, 1)), ("b.png", (2, 3))):
        (tmp_path / "in" / name).write_bytes(png(scan(with_givens(SUGURU, {cell: 3}))))
    run("digitize", "in", "-o", "book")
    with serving("book", "--lan") as server, users["phone"].visiting(server.link) as user:
        assert server.token not in user.page.url
        user.go("Review")
        user.sees("1 of 2 · 2 in doubt")
        user.enter((1, 1), SUGURU.givens[1][1])
        user.press("Next reading")
        user.sees("b.png")
        user.press("Previous reading")
        user.sees("a.png")
        user.sees("One solution")
        user.press("Save and go on")
        user.sees("1 of 1 · 1 in doubt")
        user.press("Not a puzzle")
        user.sees("Nothing is left to review")
    lines = (tmp_path / "book" / "puzzles.jsonl").read_text().splitlines()
    (mended,) = [record for record in map(json.loads, lines) if record.get("corrected")]
    assert len(lines) == 1
    assert (filled(mended["givens"]), mended["review"]) == (filled(SUGURU.givens), False)
