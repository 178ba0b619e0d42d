"""The marks of a step, and their drawings on a page, on a clean grid and as SVG."""

import math
import re
from itertools import combinations, pairwise
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest
from games import EASY, graded, replay
from technique_examples import NAMED_EXAMPLES
from test_overlay import EVERY_MARK, GIVENS, change, curled, draw_marks, drawn, ink_box, page
from test_techniques import SUDOKU, sketch

from docs.make_techniques import documents
from puzzlelens import Puzzle, generate, read
from puzzlelens.drawing.marks import Curve, Digit, Label, Note, SmallDigit, Wash, label_marks
from puzzlelens.drawing.places import Places
from puzzlelens.drawing.raster import raster
from puzzlelens.drawing.scene import scene
from puzzlelens.drawing.shapes import outlines
from puzzlelens.drawing.steps import step_marks
from puzzlelens.drawing.svg import svg_file
from puzzlelens.engine.tutor import TECHNIQUES, instances, next_step
from puzzlelens.vision.grid.mesh import Mesh

NOTE = Note("Pointing", ("The 4 must be in B2 or B3, and A3 sees both, so A3 is not 4.",), "group")
POSITIONS = NAMED_EXAMPLES | {
    "W-Wing through a group": sketch(SUDOKU, "r1c9=58 r4c5=58 r7c2=37 r7c5=378 r7c9=378")
}


def of_type(marks, kind):
    return [mark for mark in marks if isinstance(mark, kind)]


def pieces(difference):
    return cv2.connectedComponents((difference > 60).astype(np.uint8))[0] - 1


@pytest.mark.parametrize("kind", ["suguru", "jigsaw"])
def test_the_marks_of_every_step_on_a_path(kind):
    curves = 0
    for position, step in replay(graded(kind, 6, "expert")):
        marks = step_marks(position, [step])
        options = of_type(marks, SmallDigit)
        assert Wash(step.cells, "group") in marks
        assert all(int(option.text) in position.options(option.cell) for option in options)
        boxed = {(*option.cell, int(option.text)) for option in options if option.frame == "box"}
        assert boxed == set(step.eliminations)
        assert of_type(marks, Digit) == [Digit((r, c), str(d)) for r, c, d in step.placements]
        links = [curve for curve in of_type(marks, Curve) if curve.kind != "tie"]
        for link, curve in zip(step.links, links, strict=True):
            curves += 1
            assert (curve.kind == "strong") == link.strong
            for node, tip in ((link.start, curve.start), (link.end, curve.end)):
                ends = [o for o in options if o.cell in node.cells and int(o.text) == node.digit]
                assert min(math.dist(o.at, tip) - o.size / 2 for o in ends) == pytest.approx(0)
    assert curves


@pytest.mark.parametrize("name", POSITIONS)
def test_every_cell_that_a_sentence_names_is_marked(name):
    position = POSITIONS[name]
    steps = [
        step for technique in [*TECHNIQUES][:-1] for step in instances(position, technique)[:8]
    ]
    for step in steps or instances(position, "trial")[:8]:
        marks = step_marks(position, [step])
        marked = {cell for wash in of_type(marks, Wash) for cell in wash.cells}
        marked |= {option.cell for option in of_type(marks, SmallDigit) if option.frame}
        named = re.findall(r"(?<!at )\b(?:[A-Z]\d|r\dc\d)", step.text)
        assert named
        assert set(named) <= set(map(position.puzzle.cell_name, marked)), step.text


def test_a_trial_marks_where_the_rule_breaks():
    step = next_step(NAMED_EXAMPLES["Trial"])
    assert Wash(step.steps[-1].cells, "wrong") in step_marks(NAMED_EXAMPLES["Trial"], [step])


def test_a_placement_after_eliminations_is_ringed_among_its_options():
    pairs = pairwise(replay(graded("suguru", 5, "medium")))
    (position, strike), (_, single) = next(
        pair for pair in pairs if pair[0][1].eliminations and pair[1][1].placements
    )
    marks = step_marks(position, [strike, single])
    (placed,) = [mark for mark in of_type(marks, SmallDigit) if mark.tone == "solution"]
    assert ((*placed.cell, int(placed.text)),) == single.placements
    assert not of_type(marks, Digit)


@pytest.mark.parametrize("side", [4, 6, 8, 9, 12, 16])
def test_options_stay_in_their_cell_and_apart(side):
    places = Places(Puzzle("sudoku", [[0] * side] * side))
    points = np.array([places.of(2, 3, digit) for digit in range(1, side + 1)]) - (3.5, 2.5)
    assert np.abs(points).max() + places.size / 2 < 0.45
    assert min(np.abs(a - b).max() for a, b in combinations(points, 2)) > places.size - 1e-9


def test_a_link_follows_a_curl_and_is_dashed_when_weak():
    pixels, mesh = curled(*page())
    pixels[:] = 240
    strong, weak = (
        change(pixels, mesh, [Curve((0.5, 2.5), (2.5, 2.5), (4.5, 2.5), kind)], {})
        for kind in ("strong", "weak")
    )
    x, y = mesh.locate(2.5, np.linspace(0.6, 4.4, 30))[0].astype(int).T
    assert strong[y, x].min() > 60
    assert (pieces(strong), pieces(weak) > 10) == (1, True)


def test_a_struck_option_is_boxed_in_red_at_its_place():
    pixels, mesh = page((100, 100))
    after = drawn(pixels, mesh, [SmallDigit((2.25, 2.75), 0.3, "4", "wrong", "box")]).astype(int)
    redness = (after[..., 0] - after[..., 2]).clip(0)
    assert ink_box(redness) == pytest.approx((269, 319, 32, 32), abs=1)
    assert pieces(redness) == 2


def test_options_that_play_no_part_are_left_out_where_illegible():
    for side, shown in ((20, False), (60, True)):
        pixels, mesh = page((side, side), digit=side // 2)
        muted, involved = (SmallDigit((2.5, 2.5), 0.27, "4", t) for t in ("muted", "option"))
        assert change(pixels, mesh, [muted]).any() == shown
        assert change(pixels, mesh, [involved]).any()


def test_labels_change_sides_where_the_picture_is_cut():
    pixels, mesh = page()
    labels = [Label((-0.33, row + 0.5), str(row + 1)) for row in range(5)]
    assert ink_box(change(pixels, mesh, labels))[0] < 60
    assert ink_box(change(pixels[:, 55:], Mesh(mesh.nodes - np.float32([55, 0])), labels))[0] > 305


def test_a_note_spares_labels_that_changed_sides():
    pixels, mesh = page(margin=150)
    pixels, mesh = pixels[145:, 145:], Mesh(mesh.nodes - np.float32(145))
    labels = list(label_marks(generate("suguru", 5, 5)))
    alone = drawn(pixels, mesh, labels)
    inked = (alone != pixels).any(2)
    assert inked.any()
    assert np.array_equal(drawn(pixels, mesh, [*labels, NOTE])[inked], alone[inked])


def test_a_note_keeps_off_the_grid_and_its_neighbours():
    pixels, mesh = curled(*page(margin=150))
    grid = cv2.fillPoly(np.zeros(pixels.shape[:2], np.uint8), [mesh.outline.astype(np.int32)], 1)
    alone = change(pixels, mesh, [NOTE])
    assert not alone[grid == 1].any()
    assert ink_box(alone)[1] > 450
    after = pixels.copy()
    draw_marks(after, mesh, [NOTE], GIVENS, (), [Mesh(mesh.nodes + np.float32([0, 320]))])
    assert ink_box(np.abs(after.astype(int) - pixels).max(2))[1] < 150


@pytest.mark.parametrize("row", [0, 4])
def test_in_a_tight_crop_a_note_spares_the_marked_cells(row):
    pixels, mesh = page(margin=2)
    wash = Wash(tuple((row, col) for col in range(5)), "group")
    note = (drawn(pixels, mesh, [wash, NOTE]) != drawn(pixels, mesh, [wash])).any(2)
    assert note.mean() > 0.05
    assert not note[2 + 60 * row : 60 + 60 * row].any()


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


def test_an_svg_wash_covers_exactly_its_cells():
    rng = Random(0)
    for _ in range(50):
        chosen = np.array([[rng.random() < 0.6 for _ in range(5)] for _ in range(5)])
        cells = tuple(map(tuple, np.argwhere(chosen).tolist()))
        lines = [(np.array(line) * 100).astype(np.int32) for line in outlines(cells, 0.07)]
        filled = cv2.fillPoly(np.zeros((500, 500), np.uint8), lines, 1)
        assert np.array_equal(filled[50::100, 50::100], chosen)
        assert np.array_equal(filled[50::100, 100::100], chosen[:, 1:] & chosen[:, :-1])


def test_svg_draws_every_kind_of_mark():
    def elements(marks):
        return len(list(ElementTree.fromstring(svg_file(scene(EASY, marks), "")).iter()))

    fine = [SmallDigit((1.5, 1.5), 0.2, "12", "option"), Curve((0, 0), (1, 1), (2, 0), "weak")]
    assert all(elements([mark]) > elements([]) for mark in [*EVERY_MARK, *fine, NOTE])


def test_the_page_of_techniques_has_a_picture_of_each():
    made = dict(documents())
    for technique in TECHNIQUES:
        picture = f"techniques/{technique}.svg"
        assert f"({picture})" in made["techniques.md"]
        assert re.search("wrong frame|class=.solution", made[picture])


def test_the_page_of_techniques_is_current():
    docs = Path(__file__).parents[2] / "docs"
    stale = [name for name, text in documents() if (docs / name).read_text("utf-8") != text]
    assert not stale, "run python -m docs.make_techniques"
