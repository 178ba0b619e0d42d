"""The helper page in Chromium. Every test also fails on an error in the console."""

import io
import json
from dataclasses import replace

import numpy as np
import pypdfium2
from browsing import filled, only_desktop, only_phone
from pictures import fixture_puzzle, page, scan, with_givens
from PIL import Image
from playwright.sync_api import expect
from serving import serving
from technique_examples import EXAMPLES

import puzzlelens
from puzzlelens import Puzzle, generate
from puzzlelens.engine.grid_marks import walls
from puzzlelens.engine.option_places import OptionPlaces
from puzzlelens.engine.tutor import Position
from puzzlelens.formats.native import puzzle_fields
from puzzlelens.formats.puzzlink import write_link

SUGURU = fixture_puzzle("suguru_newspaper.jpg")
SOLUTION = puzzlelens.solve(SUGURU).solution
TO_FILL = sorted(filled(SOLUTION) - filled(SUGURU.givens))
SMALL = Puzzle(
    "suguru",
    [[0, 0, 1, 0], [3, 4, 5, 0], [0, 0, 0, 2]],
    [[0, 0, 1, 1], [0, 0, 2, 2], [0, 2, 2, 2]],
)
MARKUP = '<img src="x" onerror="alert(1)">&amp;'


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    return file.getvalue()


def middle(ends):
    return np.mean(ends, axis=0).tolist()


def saved_game(user):
    return json.loads(user.download(user.button("Save game"))[1])


def test_a_photo_is_corrected_and_gets_a_hint_and_its_solution(user):
    wall = ((6, 0), (6, 1))
    pixels = scan(with_givens(SUGURU, {(1, 1): 3}))
    user.choose("misprint.png", png(pixels))
    expect(user.chip).to_have_text("No solution")
    assert user.signs("printed") == filled(with_givens(SUGURU, {(1, 1): 3}).givens)

    user.enter((1, 1), SUGURU.givens[1][1])
    expect(user.chip).to_have_text("One solution")
    user.press("Lines")
    user.tap(middle(wall))
    expect(user.button("Play this puzzle")).to_be_disabled()
    user.tap(middle(wall))
    user.page.reload()
    expect(user.chip).to_have_text("One solution")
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
    assert solved == {(row, col) for row, col, _ in TO_FILL}
    user.press("Play this puzzle")
    expect(user.chip).to_have_text(f"{len(TO_FILL)} to go")

    row, col, digit = TO_FILL[0]
    user.press("Strike options")
    user.enter((row, col), digit)
    user.go("Photo")
    user.press("Hint on photo")
    user.sees(f"The right digit has been struck from {SUGURU.cell_name((row, col))}")


def test_a_drawn_suguru_is_solved_by_hints_alone(user):
    puzzle = generate("suguru", 4, 4, seed=3)
    user.go("Draw")
    user.press(*["Remove a row", "Remove a column"] * 2)
    expect(user.chip).to_have_text("Blocks not valid yet")
    user.drag(user.on_screen((0, 2), (1, 2), (3, 2), (4, 2)))
    user.sees("The blocks are valid.")
    user.drag(user.on_screen((4, 2), (2, 2), (0, 2)))
    user.sees("the block at A1 has 16")
    for number, wall in enumerate(walls(puzzle)):
        user.drag(user.on_screen(*wall)) if number % 2 else user.tap(middle(wall))
    expect(user.chip).to_have_text("Several solutions")
    user.press("Givens")
    for row, col, digit in filled(puzzle.givens):
        user.enter((row, col), digit)
    expect(user.chip).to_have_text("One solution")

    user.press("Play this puzzle")
    while len(user.signs("entry") | user.signs("given")) < 16:
        user.press("Hint") if user.touches else user.keys("Enter")
        expect(user.page.locator(".reason")).to_be_visible()
        user.press("Apply") if user.touches else user.keys("Enter")
    expect(user.chip).to_have_text("Solved")
    assert user.signs("entry") | user.signs("given") == filled(puzzlelens.solve(puzzle).solution)


def test_positions_are_stored_and_reloaded_and_survive_a_reload(user):
    user.play(SUGURU)
    for row, col, digit in TO_FILL[:3]:
        user.enter((row, col), digit)
        user.press("Store")
    user.enter(TO_FILL[3][:2], 5)
    before = user.signs("entry")
    user.page.reload()
    stack = user.page.get_by_role("list", name="Stored positions").get_by_role("listitem")
    expect(stack).to_have_count(3)
    assert user.signs("entry") == before
    user.press("Reload")
    assert (user.signs("entry"), stack.count()) == (set(TO_FILL[:3]), 2)
    user.hit(user.page.get_by_role("button", name="Position 1 1 entry"))
    assert (user.signs("entry"), stack.count()) == (set(TO_FILL[:1]), 0)
    user.page.reload()
    user.press("Undo", "Undo")
    assert (user.signs("entry"), stack.count()) == (before, 3)
    user.press("Redo", "Clear entries")
    assert (user.signs("entry"), stack.count()) == (set(), 2)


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
    user.press("Move puzzle 1 down", "Remove puzzle 3")
    user.page.reload()
    user.sees("9 puzzles on 2 pages")
    order = ["Extra0", "Monday", *(f"Extra{n}" for n in range(2, 9))]
    expect(user.page.locator(".slot b")).to_have_text(order)
    pdf = pypdfium2.PdfDocument(user.download(user.button("Download PDF"))[1])
    words = [sheet.get_textpage().get_text_bounded().split() for sheet in pdf]
    assert [[word for word in each if word in order] for each in words] == [order[:8], order[8:]]


def test_options_are_placed_struck_and_reset_and_errors_shown(user):
    user.play(SUGURU)
    assert not user.signs("pencil")
    user.press("Options")
    position, places = Position.of(SUGURU), OptionPlaces(SUGURU)
    options = {(r, c, digit) for r, c, _ in TO_FILL for digit in position.options((r, c))}
    assert user.signs("pencil") == options
    right = next(each for each in TO_FILL if len(position.options(each[:2])) > 1)
    user.hold(places.of(*right), until=user.page.locator("text.struck"))
    user.settle()
    assert (user.signs("pencil"), user.signs("entry")) == (options - {right}, set())
    user.press("Hint")
    user.sees(f"The right digit has been struck from {SUGURU.cell_name(right[:2])}")
    user.press("Reset options")
    user.settle()
    user.tap(places.of(*right))
    assert user.signs("entry") == {right}

    user.press("Undo")
    user.enter((0, 1), SUGURU.givens[0][0])
    user.settle()
    expect(user.page.locator(".status")).to_be_empty()
    user.press("Errors")
    user.sees("The 3 clashes in A1, B1 and E1.")
    user.press("Hint", "Take back")
    assert not user.signs("entry")


def test_a_click_or_a_second_tap_places_an_option_of_a_9x9(user):
    puzzle = generate("sudoku", 9, 9, seed=1)
    row, col, digit = max(filled(puzzlelens.solve(puzzle).solution) - filled(puzzle.givens))
    user.play(puzzle)
    user.press("Options")
    place = OptionPlaces(puzzle).of(row, col, digit)
    if user.touches:
        user.tap(place)
        assert not user.signs("entry")
    user.tap(place)
    assert user.signs("entry") == {(row, col, digit)}


@only_desktop
def test_shift_strikes_the_sign_on_the_key(user):
    user.play(Puzzle("sudoku", [[0] * 16] * 16, symbols="0123456789ABCDEF"))
    user.keys("Shift+Digit0", "Shift+Digit4", "Shift+KeyB")
    user.page.keyboard.press("Control+Shift+Digit7")
    assert saved_game(user)["struck"] == [[0, 0, 1], [0, 0, 5], [0, 0, 12]]


def test_a_browser_that_keeps_nothing_can_still_play(users, server):
    blocked = """for (const name of ["localStorage", "indexedDB"]) {
        Object.defineProperty(window, name, {get() { throw new Error("blocked"); }});
    }"""
    user = users["desktop"]
    with user.page.add_init_script(blocked), user.visiting(server.link):
        user.choose("two.json", json.dumps([puzzle_fields(SUGURU)] * 2).encode())
        user.hit(user.page.get_by_role("button", name="No. 2"))
        user.sees("storage is full or switched off")
        user.enter(TO_FILL[0][:2], TO_FILL[0][2])
        assert user.signs("entry") == {TO_FILL[0]}


@only_desktop
def test_a_hint_is_drawn_rejected_applied_and_explained(user):
    position = EXAMPLES["option-killer"]
    first, second, *_ = puzzlelens.hint(position.puzzle).steps
    user.play(position.puzzle)
    user.keys("Enter")
    user.sees(first.text)
    expect(user.page.locator(".viewport .group.wash")).to_have_css("color", "rgb(255, 132, 0)")
    assert user.signs("wrong") == set(first.eliminations)
    assert user.page.locator(".viewport rect.wrong").count() == len(first.eliminations)
    with user.page.expect_popup() as opening:
        user.page.get_by_role("link", name="How it works").click()
    expect(opening.value.locator(":target h2")).to_have_text("Option killer")
    expect(opening.value.locator(":target svg")).to_be_in_viewport()
    opening.value.close()
    user.keys("Escape")
    assert "struck" not in saved_game(user)
    user.keys("Enter")
    user.sees(first.text)
    user.keys("Enter")
    user.page.reload()
    assert saved_game(user)["struck"] == [list(option) for option in first.eliminations]
    user.keys("Enter")
    user.sees(second.text)


@only_desktop
def test_the_keyboard_alone_draws_and_plays(user):
    def tab_to(name):
        script = "document.activeElement.ariaLabel ?? document.activeElement.textContent"
        for _ in range(80):
            if user.page.evaluate(script) == name:
                return user.keys("Enter")
            user.keys("Tab")
        raise AssertionError(f"Tab does not reach {name}")

    tab_to("Open the drawing board")
    tab_to("Remove a row")
    user.keys("Enter", "Enter")
    tab_to("Remove a column")
    user.keys("Enter")
    lines = set(walls(SMALL))
    for row in range(3):
        user.keys(*["ArrowLeft"] * 3)
        for col in range(4):
            user.keys(str(SMALL.givens[row][col]))
            user.keys(*["Shift+ArrowLeft"] * (((col, row), (col, row + 1)) in lines))
            user.keys(*["Shift+ArrowUp"] * (((col, row), (col + 1, row)) in lines), "ArrowRight")
        user.keys("ArrowDown")
    user.sees("The blocks are valid.")
    tab_to("Play this puzzle")
    user.keys(
        "s", "1", "ArrowRight", "2", "Delete", "Shift+Digit5", "x", "2", "x", "ArrowDown", "1"
    )
    expect(user.page.locator(".unseen")).to_have_text("B2, given 4")
    user.keys("r", "Control+z")
    with user.page.expect_download() as saving:
        tab_to("Save game")
    entries = [[1, 0, 0, 0], [0] * 4, [0] * 4]
    played = {"entries": entries, "struck": [[0, 1, 2], [0, 1, 5]], "stored": [{}]}
    assert json.loads(saving.value.path().read_text()) == puzzle_fields(SMALL) | played


@only_desktop
def test_digits_past_nine_are_typed_as_two_figures_or_a_letter(user):
    user.go("Draw")
    user.page.get_by_label("Kind").select_option("sudoku")
    user.page.get_by_label("Size").select_option("4,4")
    user.tap((0.5, 0.5))
    user.types_at_once("12")
    user.keys("ArrowRight", "g", "ArrowRight", "1", "ArrowRight", "2")
    assert user.signs("given") == {(0, 0, 12), (0, 1, 16), (0, 2, 1), (0, 3, 2)}
    user.page.get_by_label("Kind").select_option("suguru")
    user.press("Insert column here", "Insert row here")
    assert user.signs("given") == {(1, 0, 12), (1, 1, 16), (1, 2, 1), (1, 4, 2)}
    user.press("Delete row here", "Clear digits")
    expect(user.page.get_by_role("heading", level=1)).to_have_text("16×17 Suguru")
    assert not user.signs("given")


@only_phone
def test_a_20x20_is_played_on_a_phone(user):
    puzzle = generate("suguru", 20, 20, seed=1)
    row, col, digit = max(filled(puzzlelens.solve(puzzle).solution) - filled(puzzle.givens))
    user.play(puzzle)
    board = user.page.locator(".viewport .board")
    expect(board).to_be_in_viewport(ratio=1)
    user.enter((row, col), digit)
    assert user.signs("entry") == {(row, col, digit)}

    def cell_width():
        (left, _), (right, _) = user.on_screen((0, 0), (1, 0))
        return right - left

    user.press("Undo", "Options")
    user.settle()
    user.tap(OptionPlaces(puzzle).of(row, col, digit))
    assert (user.signs("entry"), cell_width() > 44) == (set(), True)
    user.keys(*"---------")
    user.press("Options")

    ((x, y),) = user.on_screen((10, 10))
    user.touch("Start", (x - 30, y), (x + 30, y))
    for reach in (50, 70, 90):
        user.touch("Move", (x - reach, y), (x + reach, y))
    user.touch("End")
    assert cell_width() > 44
    user.press(*["Zoom out"] * 3, "Hint")
    expect(user.page.locator(".reason p")).to_be_in_viewport()
    expect(board.locator(".group.wash").first).to_be_in_viewport()
    assert cell_width() > 36


def test_one_of_several_puzzles_is_picked_and_its_corners_dragged(user):
    sudoku = generate("sudoku", 6, 6, seed=1)
    user.choose("page.png", png(page((SUGURU, 1, 1), (sudoku, 2, 10), size=(10, 17))))
    user.sees("2 puzzles in page.png")
    user.hit(user.page.get_by_role("button", name="6×6 Sudoku"))
    expect(user.chip).to_have_text("One solution")
    assert user.signs("printed") == filled(sudoku.givens)

    user.press("Adjust corners")
    handles = user.page.locator(".handle")
    expect(handles).to_have_count(4)
    photo = user.page.get_by_alt_text("The photo").bounding_box()
    for handle, corner in zip(handles.all(), [(1, 1), (8, 1), (8, 9), (1, 9)], strict=True):
        box = handle.bounding_box()
        start = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        end = np.add((photo["x"], photo["y"]), np.multiply(corner, photo["width"] / 17)).tolist()
        user.drag([start, middle([start, end]), end])
    user.press("Read this grid")
    user.sees("The corners were marked by hand.")
    assert user.signs("printed") == filled(SUGURU.givens)


@only_phone
def test_doubts_are_marked_and_settled_with_a_tap(user):
    def with_doubts(route):
        batch = route.fetch(post_data=data).json()
        doubts = [
            {"what": "given", "cell": [1, 1], "read": 4, "or": 1},
            {"what": "given", "cell": [0, 0], "read": 3, "or": 0},
            {"what": "wall", "edge": [[0, 5], [0, 6]], "read": 1, "or": 0},
        ]
        route.fulfill(json={"records": [batch["records"][0] | {"review": True, "doubts": doubts}]})

    # Which cells a poor photo leaves in doubt would change with each training of the networks.
    data = png(scan(SUGURU))
    with user.page.route("**/api/read*", with_doubts):
        user.choose("clear.png", data)
        expect(user.chip).to_have_text("Check the reading")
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
    expect(user.chip).to_have_text("Blocks not valid yet")
    user.press("Undo", "F1–G1: Line")
    expect(user.chip).to_have_text("One solution")


@only_desktop
def test_pasted_and_dropped_things_open_and_their_names_stay_text(user):
    script = """([type, text, name]) => {
        const data = new DataTransfer();
        if (name) data.items.add(new File([text], name));
        else data.setData("text/plain", text);
        const options = {bubbles: true, clipboardData: data, dataTransfer: data};
        document.body.dispatchEvent(new (name ? DragEvent : ClipboardEvent)(type, options));
    }"""
    user.page.evaluate(script, ["paste", write_link(SUGURU), None])
    user.press("Export")
    expect(user.page.get_by_role("textbox", name="puzz.link link")).to_have_value(
        write_link(SUGURU).strip()
    )
    user.sees("These cannot hold this puzzle: Sudoku line")
    assert user.download(user.page.get_by_role("button", name="SVG"))[0] == "8x7-suguru.svg"
    user.press("Close")

    titled = json.dumps([puzzle_fields(replace(SUGURU, title=MARKUP))] * 2)
    user.page.evaluate(script, ["drop", titled, MARKUP])
    user.sees(f"2 puzzles in {MARKUP}")
    user.hit(user.page.get_by_role("button", name=MARKUP).first)
    expect(user.page.get_by_role("heading", level=1)).to_have_text(MARKUP)

    user.page.evaluate(script, ["drop", "Dear diary", MARKUP])
    user.sees(f"{MARKUP}: the text is neither a puzzle file nor a link")
    assert "422" in user.faults.pop()
    user.go("Start")
    user.choose("blank.png", png(np.full((200, 300, 3), 255, np.uint8)))
    user.sees("No puzzle was found")
    user.press("Read this grid")
    user.sees("give the rows and columns")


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
        user.sees("2 of 2 · 1 in doubt")
        user.press("Not a puzzle")
        user.sees("Nothing is left to review")
    lines = (tmp_path / "book" / "puzzles.jsonl").read_text().splitlines()
    (mended,) = [record for record in map(json.loads, lines) if record.get("corrected")]
    assert len(lines) == 1
    assert (filled(mended["givens"]), mended["review"]) == (filled(SUGURU.givens), False)
