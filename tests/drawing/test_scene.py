"""The scene of each kind, and what the back ends make of it."""

import io
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import cv2
import numpy as np
import pypdfium2 as pdfium
import pytest

from puzzlelens import Puzzle, Reading, generate, read, solve
from puzzlelens.drawing import marks, svg
from puzzlelens.drawing.marks import Highlight, Note
from puzzlelens.drawing.pdf import PrintSheets
from puzzlelens.drawing.places import Places
from puzzlelens.drawing.raster import raster
from puzzlelens.drawing.scene import mark_shapes, scene
from puzzlelens.drawing.shapes import Text, outlines
from puzzlelens.drawing.theme import LIGHT, LOOKS
from puzzlelens.engine import Cage
from puzzlelens.engine.kinds import KINDS, kind_named
from puzzlelens.vision.overlay.annotate import marks_for

NOTE = Note("Pointing", ("The 4 must be in B2 or B3, and A3 sees both, so A3 is not 4.",), "group")
EVERY_MARK = [
    marks.Digit((2, 2), "16"),
    marks.Digit((1, 3), "4", "wrong", corner=True),
    marks.SmallDigit((1.5, 1.5), 0.2, "12", "option"),
    marks.SmallDigit((1.5, 1.5), 0.2, "<", "wrong", "box"),
    marks.Curve((0, 0), (1, 1), (2, 0), "weak"),
    marks.Strike((1, 3), "wrong"),
    marks.Ring((1, 1), "doubt"),
    marks.Wash(((3, 1), (3, 2)), "wrong"),
    marks.EdgeMark((3, 3), (3, 4), "doubt"),
    marks.Label((-0.3, 0.5), "1"),
    marks.Caption("No solution: <A1> & B2 clash", "wrong"),
    NOTE,
]


@cache
def example(kind):
    side = 6 if 6 in kind_named(kind).sides else 9
    return generate(kind, side, side, seed=1)


def with_role(puzzle, role):
    return [shape for shape in scene(puzzle).shapes if shape.role == role]


def ink(drawn, shapes):
    """Which pixels these shapes take, at the size of the whole scene's picture."""
    anchor = Text((0, 0), " ", 0.01, 1, "small", "paper")  # It asks for the largest cells.
    return raster(drawn._replace(shapes=(anchor, *shapes))).min(axis=2) < 200


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_and_a_print_sheet_show_the_same(kind):
    def grid_of(grey):
        x, y, width, height = cv2.boundingRect((grey < 128).astype(np.uint8))
        return cv2.resize(grey[y : y + height, x : x + width], (90, 90), None, 0, 0, cv2.INTER_AREA)

    file, puzzle = io.BytesIO(), example(kind)
    sheets = PrintSheets(file, 1, "a4")
    sheets.add(puzzle, "", "")
    sheets.close()
    printed = pdfium.PdfDocument(file.getvalue())[0].render(2, grayscale=True).to_numpy()[:1500]
    flat = cv2.cvtColor(raster(scene(puzzle)), cv2.COLOR_RGB2GRAY)
    assert np.corrcoef(grid_of(flat).ravel(), grid_of(printed).ravel())[0, 1] > 0.85


@pytest.mark.parametrize("kind", ["killer", "kenken", "futoshiki", "kakuro"])
def test_digits_and_options_keep_clear_of_the_print(kind):
    puzzle = generate(kind, 9, 9, seed=1)
    drawn, places = scene(puzzle), Places(puzzle)
    cells = [cell for cell in np.ndindex(9, 9) if cell not in puzzle.black]
    written = [marks.Digit(cell, "8") for cell in cells]
    written += [
        marks.SmallDigit(places.of(*cell, digit), places.size, "8", "option")
        for cell in cells
        for digit in range(1, 10)
    ]
    clues = [s for s in drawn.shapes if s.role != "digit" and s.tone != "white"]
    printed, ours = ink(drawn, clues), ink(drawn, mark_shapes(puzzle, written))
    assert printed.any() and ours.any()
    assert not (printed & ours).any()


@pytest.mark.parametrize("side", [4, 6, 8, 9, 12, 16])
def test_options_stay_in_their_cell_and_apart(side):
    places = Places(Puzzle("sudoku", [[0] * side] * side))
    points = np.array([places.of(2, 3, digit) for digit in range(1, side + 1)]) - (3.5, 2.5)
    assert np.abs(points).max() + places.size / 2 < 0.45
    assert min(np.abs(a - b).max() for a, b in combinations(points, 2)) > places.size - 1e-9


def test_a_sign_points_at_the_smaller_cell():
    less = [[(1, 1), other] for other in ((0, 1), (1, 0), (1, 2), (2, 1))]
    signs = with_role(Puzzle("futoshiki", [[0] * 4] * 4, less=less), "sign")
    assert len(signs) == 4
    for ((*points,),) in (sign.lines for sign in signs):
        first, tip, last = np.abs(np.array(points) - 1.5).max(axis=1)
        assert 0.35 < tip < first == pytest.approx(last)


def test_a_sum_lies_in_the_half_of_its_black_cell_that_faces_its_run():
    puzzle = example("kakuro")
    sums = {
        ((int(y), int(x)), "across" if x % 1 > y % 1 else "down"): int(text)
        for (x, y), text, *_ in with_role(puzzle, "clue")
    }
    assert sums == {(run.head, run.dir): run.target for run in puzzle.runs}


@pytest.mark.parametrize("target", [7, 1296, 387420489])
def test_a_long_target_stays_in_its_cage(target):
    cages = [Cage(tuple((row, col) for row in range(3)), target, "*") for col in range(3)]
    puzzle = Puzzle("kenken", [[0] * 3] * 3, cages=cages)
    drawn, targets = scene(puzzle), with_role(puzzle, "clue")
    assert [each.text for each in targets] == [f"{target}×"] * 3
    assert not (ink(drawn, targets) & ink(drawn, with_role(puzzle, "wall"))).any()


@pytest.mark.parametrize("kind", ["sudoku-x", "windoku"])
def test_the_cells_of_an_extra_house_are_tinted(kind):
    puzzle = example(kind)
    drawn = scene(puzzle)
    pixels = raster(drawn)
    cell = pixels.shape[1] / (drawn.view[2] - drawn.view[0])
    corners = ((np.arange(puzzle.rows) + 0.12 - drawn.view[0]) * cell).astype(int)
    tinted = np.argwhere(pixels[np.ix_(corners, corners)].min(axis=2) < 255)
    assert [*map(tuple, tinted)] == [*puzzle.definition.shaded(puzzle.rows, puzzle.cols)]


def test_no_class_of_the_svg_is_both_a_tone_and_a_role():
    assert not LOOKS.keys() & LIGHT.keys()


def test_the_clues_of_a_clash_are_marked():
    first, *others = example("killer").cages
    puzzle = replace(example("killer"), cages=[first._replace(target=99), *others])
    assert Highlight(puzzle.cages[0], "wrong") in marks_for(
        Reading(puzzle, solve(puzzle)), "doubts"
    )


@pytest.mark.parametrize("kind", ["killer", "kenken", "futoshiki", "kakuro"])
def test_each_back_end_draws_every_mark(kind):
    def counts(shown):
        drawn = scene(puzzle, shown)
        return len(ElementTree.fromstring(svg.svg_file(drawn, ""))), raster(drawn).sum(dtype=int)

    puzzle = example(kind)
    plain = counts([])
    for mark in [Highlight(puzzle.clues[0]), *EVERY_MARK * (kind == "futoshiki")]:
        elements, brightness = counts([mark])
        assert elements > plain[0] and brightness != plain[1]


@pytest.mark.parametrize("size", [(2, 2), (2, 14), (14, 2), (7, 6)])
def test_a_clean_grid_has_room_for_its_note(size):
    puzzle = generate("suguru", *size)
    plain, noted = raster(scene(puzzle, [])), raster(scene(puzzle, [NOTE]))
    height, width = plain.shape[:2]
    assert np.array_equal(noted[: height - 20, :width], plain[: height - 20])
    assert noted[height:].min() < 60
    assert noted[-5:].min() == noted[:, -5:].min() == 255


def test_a_clean_grid_reads_back():
    puzzle = generate("suguru", 6, 7, seed=2)
    assert read(raster(scene(puzzle, [])))[0].puzzle == puzzle


def test_an_outline_covers_exactly_its_cells():
    rng = Random(0)
    for _ in range(50):
        chosen = np.array([[rng.random() < 0.6 for _ in range(5)] for _ in range(5)])
        cells = tuple(map(tuple, np.argwhere(chosen).tolist()))
        lines = [(np.array(line) * 100).astype(np.int32) for line in outlines(cells, 0.07)]
        filled = cv2.fillPoly(np.zeros((500, 500), np.uint8), lines, 1)
        assert np.array_equal(filled[50::100, 50::100], chosen)
        assert np.array_equal(filled[50::100, 100::100], chosen[:, 1:] & chosen[:, :-1])
