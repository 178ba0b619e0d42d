"""The helper page in Chromium: doubts about clues, as a reader may raise them."""

from dataclasses import replace

import numpy as np
from browsing import only_desktop
from page_examples import saved_game

from puzzlelens import Puzzle
from puzzlelens.formats.native import puzzle_fields

EMPTY = [[0] * 4] * 4
PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs="


def doubt(what, place, read, rival=None):
    return {
        "what": what,
        "edge" if np.ndim(place) == 2 else "cell": place,
        "read": read,
        "or": rival,
    }


def read_with(user, puzzle, *doubts):
    mesh = [[[40 * col, 40 * row] for col in range(5)] for row in range(5)]
    facts = {"role": "puzzle", "review": True, "source": {}, "mesh": mesh, "crop": PIXEL}
    record = puzzle_fields(puzzle) | facts | {"doubts": doubts}
    with user.page.route("**/api/read*", lambda route: route.fulfill(json={"records": [record]})):
        user.drop("a photo", "photo.png")
        user.sees("what does the photo show?")


def answer(user, *names):
    """With the keyboard, which need not wait between doubts."""
    for name in names:
        user.button(name).press("Enter")


def assert_plays(user, puzzle):
    """With no call for review left."""
    user.press("Play this puzzle")
    assert saved_game(user) == puzzle_fields(puzzle)


def kenken(*cages):
    rest = [{"cells": [[row, col] for col in range(4)], "target": 10, "op": "+"} for row in (2, 3)]
    listed = [{"cells": cells, "target": target, "op": op} for cells, target, op in cages]
    return Puzzle("kenken", EMPTY, cages=listed + rest)


@only_desktop
def test_targets_operators_and_outlines_are_settled(user):
    left, right, below = [[0, 0], [0, 1]], [[0, 2], [0, 3]], [[1, col] for col in range(4)]
    read_with(
        user,
        kenken((left, 8, "+"), (right, 7, "+"), (below, 10, "+")),
        doubt("target", [0, 0], 8, 3),
        doubt("operator", [0, 0], "+", "-"),
        doubt("wall", [[0, 1], [0, 2]], 1, 0),
        doubt("wall", [[1, 2], [1, 3]], 0, 1),
    )
    answer(user, "r1c1, target: 3", "r1c1, operator: −", "r1c2–r1c3: No line", "r2c3–r2c4: Line")
    answer(user, "r2c4, target: Other")
    user.keys("4", "Enter")
    assert_plays(user, kenken((left + right, 3, "-"), (below[:3], 10, "+"), (below[3:], 4, "=")))


@only_desktop
def test_signs_and_unexplained_marks_are_settled(user):
    across, down = [[0, 0], [0, 1]], [[1, 0], [2, 0]]
    marks = [doubt("ink", [3, col], 1) for col in range(4)]
    read = Puzzle("futoshiki", EMPTY, less=[across])
    read_with(user, read, doubt("sign", across, "<", ""), doubt("sign", down, "", ">"), *marks)
    user.sees("3 doubts")
    answer(
        user, "r1c1–r1c2: None", "r2c1–r3c1: \N{LOGICAL OR}", "r4c1: The ringed marks are no clues"
    )
    assert_plays(user, replace(read, less=[down[::-1]]))


def kakuro(width, top):
    across = [[[row, col] for col in range(1, 1 + n)] for row, n in ((1, width), (2, 2))]
    down = [[[1, col], [2, col]] for col in (1, 2)]
    runs = zip(["across"] * 2 + ["down"] * 2, across + down, (top, 4, 3, 4), strict=True)
    return Puzzle("kakuro", EMPTY, runs=[{"dir": d, "cells": c, "target": t} for d, c, t in runs])


@only_desktop
def test_black_cells_and_sums_are_settled(user):
    read_with(user, kakuro(3, 8), doubt("black", [1, 3], 0, 1), doubt("across", [1, 0], 8, 3))
    answer(user, "r2c4: Black", "r2c1, sum across: 3")
    assert_plays(user, kakuro(2, 3))
