"""The helper page in Chromium: entries, options, hints and stored positions."""

import json

from browsing import filled, only_desktop, only_phone
from page_examples import SUGURU, TO_FILL, saved_game
from playwright.sync_api import expect
from technique_examples import EXAMPLES

import puzzlelens
from puzzlelens import Puzzle, generate
from puzzlelens.drawing.places import Places
from puzzlelens.engine.tutor import Position


@only_phone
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
    assert (user.signs("entry"), stack.count()) == (set(TO_FILL[:3]), 3)
    user.hit(user.page.get_by_role("button", name="Position 1 1 entry"))
    assert (user.signs("entry"), stack.count()) == (set(TO_FILL[:1]), 3)
    user.page.reload()
    user.press("Undo", "Undo")
    assert (user.signs("entry"), stack.count()) == (before, 3)
    user.press("Redo", "Clear entries")
    assert (user.signs("entry"), stack.count()) == (set(), 3)


def test_options_are_placed_struck_and_reset_and_errors_shown(user):
    user.play(SUGURU)
    assert not user.signs("pencil")
    user.press("Options")
    position, places = Position.of(SUGURU), Places(SUGURU)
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
    user.tap_again(places.of(*right))
    assert user.signs("entry") == {right}

    user.press("Undo")
    user.enter((0, 1), SUGURU.givens[0][0])
    user.settle()
    expect(user.page.locator(".status")).to_be_empty()
    user.press("Errors")
    user.sees("The 3 clashes in A1, B1 and E1.")
    user.press("Hint", "Take back")
    assert not user.signs("entry")


@only_phone
def test_the_tap_that_chooses_a_cell_places_no_option(user):
    puzzle = generate("sudoku", 9, 9, seed=1)
    row, col, digit = max(filled(puzzlelens.solve(puzzle).solution) - filled(puzzle.givens))
    user.play(puzzle)
    user.press("Options")
    place = Places(puzzle).of(row, col, digit)
    user.tap(place)
    assert not user.signs("entry")
    user.tap_again(place)
    assert user.signs("entry") == {(row, col, digit)}


@only_desktop
def test_shift_strikes_the_sign_on_the_key(user):
    user.play(Puzzle("sudoku", [[0] * 16] * 16, symbols="0123456789ABCDEF"))
    user.keys("Shift+Digit0", "Shift+Digit4", "Shift+KeyB")
    user.page.keyboard.press("Control+Shift+Digit7")
    assert saved_game(user)["struck"] == [[0, 0, 1], [0, 0, 5], [0, 0, 12]]
    user.drop(json.dumps({"kind": "sudoku", "givens": [[0] * 16] * 15 + [[1] + [0] * 15]}))
    user.page.locator(".keypad").get_by_text("16").wait_for()
    user.types_at_once("13", shift=True)
    assert saved_game(user)["struck"] == [[0, 0, 13]]


@only_desktop
def test_a_hint_is_drawn_rejected_applied_and_explained(user):
    position = EXAMPLES["option-killer"]
    first, second, *_ = puzzlelens.hint(position.puzzle).steps
    user.play(position.puzzle)
    user.keys("Enter")
    user.sees(first.text)
    expect(user.page.locator(".viewport .group.wash")).to_have_css("color", "rgb(255, 132, 0)")
    assert user.signs("wrong") == set(first.eliminations)
    assert user.page.locator(".viewport .wrong.frame").count() == len(first.eliminations)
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
    user.tap_again(Places(puzzle).of(row, col, digit))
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
    assert cell_width() > 30
    user.press("Reject")
    expect(board).to_be_in_viewport(ratio=1)


@only_phone
def test_a_new_puzzle_is_played_with_pencil_marks_a_timer_and_a_check(user):
    user.press("New puzzle")
    for label, choice in ("Kind", "sudoku"), ("Size", "4"), ("Grade", "easy"):
        user.page.get_by_label(label).select_option(choice)
    user.press("Start")
    expect(user.page.locator(".grade")).to_have_text("easy")
    puzzle = Puzzle("sudoku", saved_game(user)["givens"])
    solution = filled(puzzlelens.solve(puzzle).solution)
    (*first, right), (*second, digit), *_ = sorted(solution - filled(puzzle.givens))
    user.settle()
    user.enter(second, digit)
    equals = user.page.locator(".viewport .equal").get_attribute("d").count("M")
    assert equals == 1 + sum(given == digit for *_, given in filled(puzzle.givens))
    user.press("Pencil marks")
    user.enter(first, 1)
    user.press("3", "Store", "Pencil marks")
    assert (user.signs("noted"), user.signs("pencil")) == ({(*first, 1), (*first, 3)}, set())
    saved = saved_game(user)
    assert saved["notes"] == saved["stored"][0]["notes"] == [[*first, 1], [*first, 3]]

    user.press("Check against the solution")
    user.sees("Right so far")
    user.enter(first, right % 4 + 1)
    user.press("Check against the solution")
    user.sees("1 digit wrong")
    timer = user.page.get_by_title("Timer")
    expect(timer).not_to_have_text("0:00")
    user.hit(timer)
    expect(timer).to_have_text("")


@only_phone
def test_a_hint_fits_any_phone_takes_the_cursor_and_outlasts_a_double_tap(user):
    puzzle = generate("sudoku", 9, 9, seed=1)
    (placed,) = puzzlelens.hint(puzzle).steps[0].placements
    user.play(puzzle)
    user.button("Hint").dblclick(delay=50)
    user.button("Apply").wait_for()
    upright = user.page.viewport_size
    for size in {"width": 640, "height": 320}, upright:
        user.page.set_viewport_size(size)
        for part in ".viewport", ".reason", ".toolbar", ".keypad":
            expect(user.page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert not user.signs("entry")
    user.press(str(placed[2]))
    assert user.signs("entry") == {placed}


@only_desktop
def test_a_failed_request_leaves_no_stale_status_and_can_be_tried_again(user):
    user.play(SUGURU)
    user.press("Show solution")
    user.is_told("Solved")
    with user.page.route("**/page/position", lambda route: route.abort()):
        user.enter(TO_FILL[0][:2], TO_FILL[0][2] % 5 + 1)
        user.sees("Not checked")
        user.is_told("0 to go")
    user.press("Try again")
    user.sees("The grid is full, but not right")
    user.forgive("ERR_FAILED")
