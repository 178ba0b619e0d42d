"""The helper page in Chromium: every registered kind, and what clues ask of the page."""

from dataclasses import replace
from functools import cache

import pypdfium2
from browsing import filled, only_desktop
from page_examples import saved_game
from playwright.sync_api import expect

import puzzlelens
from puzzlelens import Puzzle
from puzzlelens.engine import all_kinds, kind_named
from puzzlelens.engine.geometry import every_cell
from puzzlelens.engine.tutor import Position
from puzzlelens.formats import WRITERS, puzzle_fields

# Its middle cell is black too.
RING = Puzzle(
    "kakuro",
    [[0] * 4] * 4,
    runs=[
        {"dir": "across", "cells": [[1, 1], [1, 2], [1, 3]], "target": 6},
        {"dir": "across", "cells": [[3, 1], [3, 2], [3, 3]], "target": 24},
        {"dir": "down", "cells": [[1, 1], [2, 1], [3, 1]], "target": 10},
        {"dir": "down", "cells": [[1, 3], [2, 3], [3, 3]], "target": 20},
    ],
)
RISING = Puzzle("futoshiki", [[0] * 4] * 4, less=[[[0, 0], [0, 1]]])


@cache
def small(name):
    side = next(side for side in kind_named(name).sides if side >= 5)
    return puzzlelens.generate(name, side, side, seed=1)


def offered(user):
    return user.page.get_by_label("Kind").locator("option").all_inner_texts()


@only_desktop
def test_every_kind_is_played_to_the_end_and_printed(user):
    """In one visit, so that whatever a game leaves behind would show in the next."""
    for kind in all_kinds():
        play_through(user, small(kind.name))
    user.go("Print")
    pdf = pypdfium2.PdfDocument(user.download(user.button("Download PDF"))[1])
    words = "".join(sheet.get_textpage().get_text_bounded() for sheet in pdf)
    assert [kind.title for kind in all_kinds() if kind.title not in words] == []


def play_through(user, puzzle):
    solution, position = puzzlelens.solve(puzzle).solution, Position.of(puzzle)
    user.drop(WRITERS["text"].write(puzzle), name=None)
    user.sees(puzzle.definition.rules_in_words)
    user.is_told(f"{len(filled(solution) - filled(puzzle.givens))} to go")
    user.settle()
    user.keys("o")
    cells = every_cell(puzzle.rows, puzzle.cols)
    options = {(*cell, digit) for cell in cells for digit in position.options(cell)}
    assert options >= user.signs("pencil") >= filled(solution) - filled(puzzle.givens)
    assert (user.signs("pencil") < options) == bool(puzzle.clues)

    step = puzzlelens.hint(puzzle).steps[0]
    user.keys("o", "Enter")
    user.sees(step.text)
    assert user.page.locator(".viewport .wash").count()
    assert bool(user.page.locator(".viewport .rests").count()) == bool(step.clues)
    user.keys("Enter")
    assert user.signs("entry") == set(step.placements)
    user.keys("Control+z")
    assert not user.signs("entry")

    user.press("Add to print", "Show solution")
    user.is_told("Solved")
    assert user.signs("entry") | user.signs("given") == filled(solution)
    assert saved_game(user).items() >= puzzle_fields(puzzle).items()


def test_the_cursor_keeps_off_black_cells(user):
    user.play(RING)
    user.is_told("8 to go")
    user.keys("1", "ArrowUp", "ArrowLeft", "ArrowDown", "2", "ArrowRight", "9")
    user.tap((2.5, 2.5))
    user.keys("8")
    assert user.signs("entry") == {(1, 1, 1), (2, 1, 2), (2, 3, 8)}
    user.enter((3, 1), 9)
    user.press("Errors")
    user.sees("cannot fit the 10 down at r2c2")


@only_desktop
def test_the_editor_keeps_clues_and_they_tell_games_apart(user):
    user.play(RISING)
    user.keys("1")
    user.press("Edit puzzle")
    user.is_told("Several solutions")
    expect(user.button("Lines")).to_be_hidden()
    user.enter((0, 0), 4)
    user.is_told("No solution")
    expect(user.page.locator(".viewport .wrong.tag")).to_have_count(1)
    user.page.reload()
    user.is_told("No solution")
    user.keys("3")
    user.press("Play this puzzle", "Start afresh")
    edited = replace(RISING, givens=[[3, 0, 0, 0], *RISING.givens[1:]])
    assert saved_game(user) == puzzle_fields(edited)

    falling = replace(edited, less=[[[0, 1], [0, 0]]])
    user.go("Start")
    user.play(falling)
    user.go("Draw")
    user.press("Play this puzzle")
    assert saved_game(user) == puzzle_fields(edited)


@only_desktop
def test_every_kind_is_drawn(user):
    user.go("Draw")
    assert offered(user) == [kind.title for kind in all_kinds()]
    user.keys("ArrowRight", "ArrowDown", "1")
    for kind in reversed(all_kinds()):
        user.page.get_by_label("Kind").select_option(kind.name)
        user.sees(kind.rules_in_words)
        user.page.locator(".verdict[aria-busy=false]").wait_for()
        assert "Not checked" not in user.chip.inner_text()
        tint = user.page.locator(".viewport .shade")
        expect(tint).to_have_count(1 if kind.shaded(*kind.usual_size) else 0)
        assert user.signs("given") == {(1, 1, 1)}
