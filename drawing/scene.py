"""A puzzle and its marks as shapes. Lengths are in cells."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence

from ..engine.geometry import Grid
from ..engine.puzzle import Puzzle
from .grid import grid_shapes, highlighted, pointed_out
from .marks import (
    Badge,
    Caption,
    Curve,
    Digit,
    EdgeMark,
    Highlight,
    Label,
    Mark,
    Ring,
    Sight,
    SmallDigit,
    Strike,
    Wash,
    Words,
    digit_marks,
)
from .places import Places
from .shapes import Disc, Path, Point, Scene, Shape, Text, outlines, rectangle, rounded, square
from .theme import RING_RADIUS, SIGN_WIDTH

MARGIN, FAR_MARGIN = 0.7, 0.25  # The first holds the labels.
DIGIT_ROOM = 0.8  # Keeps a digit off a wall.
CORNER_HEIGHT = 0.3  # Legible, yet it leaves most of the entry in view.
CORNER_MARGIN, CORNER_PADDING = 0.04, 0.06
SMALL_HEIGHT, SMALL_WIDTH = 0.64, 0.8  # Of an option, in sides of its square.
LABEL_HEIGHT, LABEL_ROOM = 0.24, 0.36
STRIKE = (-0.28, 0.3), (0.18, -0.2)  # From the middle. It stops short of a correction.
EDGE_RADIUS = 0.11  # Wider than the heaviest wall, which must show through.
WASH_INSET = 0.07  # Leaves the grid's own lines, and the next wash, clear.
CURVE_STEP = 0.12
CROSS_REACH = 0.15
BADGE_RADIUS = 0.15


def scene(puzzle: Puzzle, marks: Sequence[Mark] = (), written: Grid | None = None) -> Scene:
    """A clean grid with its entries, or what is `written`. Captions and notes go below it."""
    digits = digit_marks(puzzle, written or puzzle.entries)
    around = surroundings(puzzle, [mark for mark in marks if isinstance(mark, Words)])
    shapes = *grid_shapes(puzzle), *mark_shapes(puzzle, [*digits, *marks]), *around.shapes
    _, _, right, bottom = around.view
    return around._replace(shapes=shapes, view=(-MARGIN, -MARGIN, right, bottom))


def surroundings(puzzle: Puzzle, marks: Sequence[Mark]) -> Scene:
    """What lies around a grid: its labels, and a band below it for captions and notes."""
    shapes = list(mark_shapes(puzzle, (mark for mark in marks if isinstance(mark, Label))))
    margin = MARGIN if shapes else FAR_MARGIN
    right, bottom = float(puzzle.cols), float(puzzle.rows)
    for mark in marks:
        if isinstance(mark, Words):
            from . import cards  # Late: it needs the typeface, and most scenes have no words.

            if isinstance(mark, Caption):
                card, em = cards.caption_card(mark, puzzle.cols)
            else:
                card = cards.note_card(mark, cards.USUAL_LINE, is_full_width=True)
                em = cards.note_em(puzzle.rows, puzzle.cols)
            left = max(0.0, (puzzle.cols - card.width * em) / 2)
            shapes += card.placed(left, bottom + FAR_MARGIN, em)
            right, bottom = max(right, card.width * em), bottom + FAR_MARGIN + card.height * em
    view = -margin, -margin, right + FAR_MARGIN, bottom + FAR_MARGIN
    return Scene(tuple(shapes), view, max(puzzle.rows, puzzle.cols))


def mark_shapes(puzzle: Puzzle, marks: Iterable[Mark], on_print: bool = False) -> Iterator[Shape]:
    """To lie on a grid that is there already. Captions and notes have no place on it."""
    places = Places(puzzle)
    for mark in marks:
        match mark:
            case SmallDigit(at, size, text, tone, frame):
                if frame == "ring":
                    yield Disc(at, size / 2, "frame", tone)
                elif frame:
                    yield Path((rectangle(*square(at, size)),), "frame", tone)
                yield Text(at, text, size * SMALL_HEIGHT, size * SMALL_WIDTH, "small", tone)
            case Digit(corner=True):
                yield from _correction(mark, is_low=bool(puzzle.cages))
            case Digit(cell, text, tone):
                at, room = places.of_digit(*cell), DIGIT_ROOM * places.side
                yield Text(at, text, places.digit_height, room, "digit", tone)
            case Label(at, text):
                yield Text(at, text, LABEL_HEIGHT, LABEL_ROOM, "label", "muted")
            case Wash(cells, tone) if cells:
                role = "tint" if tone == "other" else "wash"
                yield Path(tuple(outlines(cells, WASH_INSET)), role, tone)
            case Highlight(clue, tone):
                yield from (pointed_out if on_print else highlighted)(puzzle, clue, tone)
            case Sight():
                yield from _sight(mark, places)
            case Badge(at, text, tone):
                yield Disc(at, BADGE_RADIUS, "backing", tone)
                yield Text(at, text, 1.1 * BADGE_RADIUS, 2 * BADGE_RADIUS, "correction", "paper")
            case Curve():
                yield _bezier(mark)
            case Strike(cell, tone):
                (x, y), size = places.of_digit(*cell), places.ring / RING_RADIUS
                ends = tuple((x + dx * size, y + dy * size) for dx, dy in STRIKE)
                yield Path((ends,), "pen", tone)
            case Ring(cell, tone):
                role = "dashed" if tone == "doubt" else "pen"
                yield Disc(places.of_digit(*cell), places.ring, role, tone)
            case EdgeMark((row, col), (other_row, other_col), tone):
                x, y = (col + other_col + 1) / 2, (row + other_row + 1) / 2
                dx, dy = (0.48, EDGE_RADIUS) if col == other_col else (EDGE_RADIUS, 0.48)
                yield Path((rounded((x - dx, y - dy, x + dx, y + dy), EDGE_RADIUS),), "wash", tone)


def _correction(digit: Digit, is_low: bool) -> Iterator[Shape]:
    """In the top right corner, or the bottom right where the top is for clues."""
    (row, col), tall = digit.cell, CORNER_HEIGHT + 2 * CORNER_PADDING
    room = len(digit.text) * SIGN_WIDTH * CORNER_HEIGHT
    wide, right = max(tall, room + 2 * CORNER_PADDING), col + 1 - CORNER_MARGIN
    top = row + (1 - CORNER_MARGIN - tall if is_low else CORNER_MARGIN)
    yield Path((rounded((right - wide, top, right, top + tall), tall / 2),), "backing", "paper")
    at = right - wide / 2, top + tall / 2
    yield Text(at, digit.text, CORNER_HEIGHT, room, "correction", digit.tone)


def _sight(sight: Sight, places: Places) -> Iterator[Shape]:
    """The digit is ringed. Its line runs from there to the last of the cells."""
    start, *middles = (complex(*places.of_digit(*cell)) for cell in (sight.source, *sight.cells))
    way, reach = (middles[-1] - start) / abs(middles[-1] - start), 0.9 * places.ring
    end = middles[-1] - (1.5 * CROSS_REACH if sight.crosses else reach) * way
    yield Disc(_point(start), reach, "sight", sight.tone)
    yield Path(((_point(start + reach * way), _point(end)),), "sight", sight.tone)
    if sight.crosses:
        arms = [cmath.rect(CROSS_REACH, turn * math.pi / 4) for turn in (1, 3)]
        crosses = ((_point(at - arm), _point(at + arm)) for at in middles for arm in arms)
        yield Path(tuple(crosses), "pen", sight.tone)


def _point(at: complex) -> Point:
    return at.real, at.imag


def _bezier(curve: Curve) -> Path:
    start, bend, end = (complex(*point) for point in (curve.start, curve.bend, curve.end))
    steps = max(8, math.ceil((abs(bend - start) + abs(end - bend)) / CURVE_STEP) // 2)
    shares = (step / steps for step in range(steps + 1))
    points = ((1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end for t in shares)
    return Path((tuple(map(_point, points)),), curve.kind, "chain")
