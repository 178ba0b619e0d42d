"""Synthetic pictures for tests, set in the bundled typeface so that no system font is needed."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

import puzzlelens
from puzzlelens.formats.native import record_puzzle
from training.synth.camera import Pose
from training.synth.content import content_of
from training.synth.damage import Damage
from training.synth.fonts import bundled_fonts
from training.synth.grid import draw_grid
from training.synth.handwriting import Hand
from training.synth.paint import flat
from training.synth.scene import Setup, render
from training.synth.style import Style

FIXTURES = Path(__file__).parents[2] / "fixtures" / "images"
FONTS = bundled_fonts()
PLAIN = Style(FONTS.printed[0][0])
PHOTO = Damage(shadow=0.4, blur=0.015, noise=3, exposure=0.9, cast=0.3, jpeg=85)


def fixture_puzzles(name):
    records = json.loads((FIXTURES / name).with_suffix(".json").read_text())["puzzles"]
    return [record_puzzle(record) for record in records]


def fixture_puzzle(name):
    (puzzle,) = fixture_puzzles(name)
    return puzzle


def photo(puzzle, *, seed=0, cell=40, pose=None, damage=PHOTO, clutter=1, **style):
    setup = Setup(
        replace(PLAIN, **style), cell, pose=pose or Pose(12, 4), damage=damage, clutter=clutter
    )
    return render(content_of(puzzle), setup, FONTS, np.random.default_rng(seed)).pixels


def page(*placed, size, cell=36, **style):
    """A clean page, `size` (rows, cols) cells large, with each (puzzle, row, col) drawn on it."""
    rng, look = np.random.default_rng(0), replace(PLAIN, **style)
    pixels = flat(round(size[0] * cell), round(size[1] * cell), look.paper)
    for puzzle, row, col in placed:
        hand = Hand.random(rng, FONTS, None)
        draw_grid(pixels, (col * cell, row * cell), cell, content_of(puzzle), look, hand, rng)
    return pixels


def scan(puzzle, **options):
    return page((puzzle, 1, 1), size=(puzzle.rows + 2, puzzle.cols + 2), **options)


def with_givens(puzzle, changes):
    givens = np.array(puzzle.givens)
    for cell, digit in changes.items():
        givens[cell] = digit
    return replace(puzzle, givens=givens)


def printed(puzzle):
    return puzzle.kind, puzzle.givens, puzzle.blocks, puzzle.clues, puzzle.black


def read_one(source, **options):
    (reading,) = puzzlelens.read(source, **options)
    return reading


def assert_reads(source, puzzle, **options):
    reading = read_one(source, **options)
    assert printed(reading.puzzle) == printed(puzzle)
    assert reading.outcome.status == "unique"
    assert not reading.review, (reading.doubts, reading.advice)
    return reading
