"""The helper page in Chromium: drawing and correcting cages, signs, black cells and sums."""

from dataclasses import replace

from browsing import filled, only_desktop, only_phone
from page_examples import middle, saved_game
from playwright.sync_api import expect

from puzzlelens import Puzzle, generate
from puzzlelens.engine.clues import OPERATOR_SIGNS
from puzzlelens.formats.native import puzzle_fields


def centre(cell):
    return cell[1] + 0.5, cell[0] + 0.5


def blank_board(user, kind, *presses):
    user.go("Draw")
    user.page.get_by_label("Kind").select_option(kind)
    user.press(*presses)
    user.is_told("An empty board")


def tour(cells, start):
    """From neighbour to neighbour through all of them, coming back where it must."""
    yield start
    cells.remove(start)
    for cell in sorted(cells):
        if cell in cells and abs(cell[0] - start[0]) + abs(cell[1] - start[1]) == 1:
            yield from tour(cells, cell)
            yield start


def assert_drawn(user, puzzle):
    user.is_told("One solution")
    user.press("Play this puzzle")
    assert saved_game(user) == puzzle_fields(replace(puzzle, title=None))


@only_phone
def test_a_kenken_is_drawn_by_finger(user):
    puzzle = generate("kenken", 4, 4, seed=2)
    blank_board(user, "kenken", *["Remove a row and a column"] * 2, "Cages")
    for cells, target, op in puzzle.cages:
        if len(cells) > 1:
            user.drag(user.on_screen(*map(centre, tour(set(cells), cells[0]))))
        else:
            user.tap(centre(cells[0]))
            user.press("Make this cell a cage")
        user.is_told("Targets missing")
        user.press(*str(target), *OPERATOR_SIGNS[op])
    assert_drawn(user, puzzle)


@only_phone
def test_a_kakuro_is_drawn_by_finger(user):
    puzzle = generate("kakuro", 5, 5, seed=1)
    blank_board(user, "kakuro", "Remove a row", "Remove a column", "Black")
    for _ in range(2):
        user.drag(user.on_screen((1.5, 2.5), (4.5, 2.5)))
    for cell in puzzle.black:
        if all(cell):
            user.tap(centre(cell))
    user.press("Sums")
    for run in puzzle.runs:
        (row, col), (x, y) = run.head, (0.75, 0.25) if run.dir == "across" else (0.25, 0.75)
        user.tap((col + x, row + y))
        user.press(*str(run.target))
    assert_drawn(user, puzzle)


@only_phone
def test_a_futoshiki_is_drawn_by_finger(user):
    puzzle = generate("futoshiki", 4, 4, seed=1)
    blank_board(user, "futoshiki", *["Remove a row and a column"] * 2)
    for row, col, digit in filled(puzzle.givens):
        user.enter((row, col), digit)
    user.press("Signs")
    for smaller, larger in puzzle.less:
        for _ in range(1 if smaller < larger else 2):
            user.tap(middle([centre(smaller), centre(larger)]))
    assert_drawn(user, puzzle)


@only_desktop
def test_cages_are_drawn_by_keys_and_outlast_another_kind_and_size(user):
    resizing = "Add a row and a column", *["Remove a row and a column"] * 3
    blank_board(user, "kenken", *resizing, "Cages")
    for _ in range(4):
        user.keys(*["Shift+ArrowRight"] * 3, "2", "4", "x", *["ArrowLeft"] * 3, "ArrowDown")
    expect(user.page.locator(".stage .unseen")).to_contain_text("cage 24× at r4c1")
    user.is_told("Several solutions")
    user.keys("1", "0", "Control+z")
    user.page.get_by_label("Kind").select_option("killer")
    user.page.get_by_label("Kind").select_option("kenken")
    user.press("Add a row and a column")
    user.sees("1 cage has a ? for a target")
    expect(user.button("Play this puzzle")).to_be_disabled()
    user.press("Remove a row and a column", "Play this puzzle")
    cages = [{"cells": [[r, c] for c in range(4)], "target": 24, "op": "*"} for r in range(4)]
    assert saved_game(user) == puzzle_fields(Puzzle("kenken", [[0] * 4] * 4, cages=cages))
