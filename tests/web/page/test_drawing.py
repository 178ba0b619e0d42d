"""The helper page in Chromium: drawing a puzzle."""

import json

from browsing import filled, only_desktop
from page_examples import middle
from playwright.sync_api import expect

import puzzlelens
from puzzlelens import Puzzle, generate
from puzzlelens.formats.native import puzzle_fields

SMALL = Puzzle(
    "suguru",
    [[0, 0, 1, 0], [3, 4, 5, 0], [0, 0, 0, 2]],
    [[0, 0, 1, 1], [0, 0, 2, 2], [0, 2, 2, 2]],
)


def walls(puzzle):
    """The two ends of each side of a cell that parts two blocks."""
    for row, line in enumerate(puzzle.blocks):
        for col, block in enumerate(line):
            if col and line[col - 1] != block:
                yield (col, row), (col, row + 1)
            if row and puzzle.blocks[row - 1][col] != block:
                yield (col, row), (col + 1, row)


def test_a_drawn_suguru_is_solved_by_hints_alone(user):
    puzzle = generate("suguru", 4, 4, seed=3)
    user.go("Draw")
    user.press(*["Remove a row", "Remove a column"] * 2)
    user.is_told("An empty board")
    user.press("Lines")
    user.drag(user.on_screen((0, 2), (1, 2), (3, 2), (4, 2)))
    user.sees("The blocks are valid.")
    user.drag(user.on_screen((4, 2), (2, 2), (0, 2)))
    user.is_told("An empty board")
    user.tap((1, 0.5))
    user.sees("the block at A1 has 16")
    user.press("Undo")
    for number, wall in enumerate(walls(puzzle)):
        user.drag(user.on_screen(*wall)) if number % 2 else user.tap(middle(wall))
    user.is_told("Several solutions")
    user.press("Givens")
    for row, col, digit in filled(puzzle.givens):
        user.enter((row, col), digit)
    user.is_told("One solution")

    user.press("Play this puzzle")
    while len(user.signs("entry") | user.signs("given")) < 16:
        user.keys("Enter")
        user.page.locator(".reason").wait_for()
        user.press("Apply") if user.touches else user.keys("Enter")
    user.is_told("Solved")
    assert user.signs("entry") | user.signs("given") == filled(puzzlelens.solve(puzzle).solution)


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
    assert user.signs("given") == {(1, 2, 1), (1, 4, 2)}  # The others are too large for it.
    user.press("Delete row here", "Clear digits")
    expect(user.page.get_by_role("heading", level=1)).to_have_text("16×17 Suguru")
    assert not user.signs("given")


@only_desktop
def test_lines_come_back_with_a_kind_that_has_them_and_a_new_drawing_keeps_the_old(user):
    user.go("Draw")
    user.tap((1, 0.5))
    for kind in "sudoku", "suguru":
        user.page.get_by_label("Kind").select_option(kind)
    user.press("New drawing")
    user.is_told("An empty board")
    user.page.go_back()
    expect(user.page.locator('.viewport .wall[d="M100 0v100"]')).to_have_count(1)


@only_desktop
def test_drawing_waits_for_no_answer_and_a_failed_request_loses_nothing(user):
    heavy = user.page.locator(".viewport .wall")
    with user.page.route("**/page/*", lambda route: route.abort()):
        user.go("Draw")
        user.tap((1, 0.5))
        user.keys("3")
        user.is_told("Not checked")
        expect(heavy).to_have_attribute("d", "M100 0v100")
        assert user.signs("given") == {(0, 0, 3)}
    user.keys("ArrowRight", "2")
    user.is_told("Blocks not valid yet")
    expect(heavy).to_have_count(2)  # The scene's frame has come.
    assert user.signs("given") == {(0, 0, 3), (0, 1, 2)}
    user.forgive("ERR_FAILED")
