"""Solutions and crops of every kind, on prints that differ from our own."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from placed import CELL, MARGIN, by_cell, in_shadow, placed, small

import puzzlelens
from puzzlelens.drawing.scene import scene
from puzzlelens.drawing.shapes import Path, Text, rectangle, square
from puzzlelens.engine import KINDS
from puzzlelens.vision.grid.mesh import Mesh


def solved(pixels, reading):
    return (puzzlelens.draw(pixels, reading) != pixels).any(axis=2)


@pytest.mark.parametrize("kind", KINDS)
def test_a_solution_fills_the_empty_cells_and_touches_no_print(kind):
    puzzle = small(kind)
    pixels, reading = placed(puzzle)
    changed = solved(pixels, reading)
    is_open = np.array(reading.outcome.solution) > np.array(puzzle.givens)
    assert np.array_equal(by_cell(changed, puzzle).any(axis=(2, 3)), is_open)
    assert not changed[pixels.max(axis=2) < 200].any()


@pytest.mark.parametrize("kind", ["killer", "kenken"])
def test_digits_keep_below_targets_that_are_printed_large(kind):
    puzzle = small(kind)
    printed = scene(puzzle)
    shapes = [
        each._replace(at=(each.at[0], each.at[1] + 0.09), height=0.32)
        if each.role == "clue"
        else each
        for each in printed.shapes
    ]
    pixels, reading = placed(puzzle, printed._replace(shapes=shapes))
    assert not solved(pixels, reading)[pixels.max(axis=2) < 200].any()


@pytest.mark.parametrize("side", [0.5, 0.6, 0.8])
@pytest.mark.parametrize("show", ["solution", "hint"])
def test_digits_and_options_sit_in_separate_boxes_of_any_size(side, show):
    puzzle = small("futoshiki")
    middles = ((col + 0.5, row + 0.5) for row, col in np.ndindex(puzzle.rows, puzzle.cols))
    boxes = Path(tuple(rectangle(*square(at, side)) for at in middles), "box", "given")
    printed = scene(puzzle)
    digits = [s._replace(height=0.55 * side) for s in printed.shapes if isinstance(s, Text)]
    pixels, reading = placed(puzzle, printed._replace(shapes=[boxes, *digits]))
    drawn = puzzlelens.draw(pixels, reading, show=show)
    # Text, in the cells that no wash or ring reaches.
    cells = by_cell((drawn != pixels).any(axis=2), puzzle).reshape(-1, CELL, CELL)
    inked = np.any(
        [cell for cell in cells if not cell[[5, -6]].any() and not cell[:, [5, -6]].any()], 0
    )
    x, y, width, height = np.divide(cv2.boundingRect(inked.view(np.uint8)), CELL)
    assert 0.5 - side / 2 < min(x, y) and max(x + width, y + height) < 0.5 + side / 2
    assert height > 0.5 * side


def test_a_hint_leaves_black_cells_alone():
    puzzle = small("kakuro")
    pixels, reading = placed(puzzle)
    cells = by_cell((puzzlelens.draw(pixels, reading, show="hint") != pixels).any(axis=2), puzzle)
    assert cells.any()
    assert not any(cells[cell].any() for cell in puzzle.black)


@pytest.mark.parametrize("kind", ["windoku", "kakuro"])
def test_a_crop_evens_the_light_and_keeps_tints(kind):
    pixels, reading = placed(small(kind))
    lit, shadowed = (
        puzzlelens.draw(each, reading, show="doubts", crop=True).astype(int)
        for each in (pixels, in_shadow(pixels))
    )
    assert np.abs(in_shadow(pixels).astype(int) - pixels).mean() > 70
    assert np.abs(lit - shadowed).mean() < 6
    # The second cell of the second row is tinted or white, and the very first is not, or black.
    cell = (lit.shape[1]) / (reading.puzzle.cols + 0.5)
    first, second = (shadowed[round(at * cell), round(at * cell)].mean() for at in (0.4, 1.4))
    assert abs(first - second) > 20


@pytest.mark.parametrize("pose", ["upside down", "mirrored", "transposed"])
def test_a_crop_is_upright_however_the_page_lay(pose):
    pixels, reading = placed(small("suguru"))
    nodes, side = reading.mesh.nodes, len(pixels)
    turned, moved = {
        "upside down": (pixels[::-1, ::-1], side - nodes),
        "mirrored": (pixels[:, ::-1], nodes * np.float32([-1, 1]) + np.float32([side, 0])),
        "transposed": (pixels.swapaxes(0, 1), nodes[..., ::-1].copy()),
    }[pose]
    crop = puzzlelens.draw(turned, replace(reading, mesh=Mesh(moved)), crop=True)
    assert np.abs(crop.astype(int) - puzzlelens.draw(pixels, reading, crop=True)).mean() < 0.5


def test_a_crop_has_a_band_for_its_words():
    pixels, reading = placed(small("suguru"))
    tight = pixels[MARGIN - 4 : 4 - MARGIN, MARGIN - 4 : 4 - MARGIN]
    reading = replace(reading, mesh=Mesh(reading.mesh.nodes - (MARGIN - 4)))
    bare, checked = (
        puzzlelens.draw(tight, reading, show=show, crop=True) for show in ("doubts", "mistakes")
    )
    assert np.array_equal(checked[: len(bare) - 2], bare[:-2])
    assert checked[len(bare) :].min() < 150
