"""Where a digit and each option sit in a cell, and how a chain's links run between options."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from ..engine.puzzle import Puzzle
from .grid import BOX_SIDE, CAGE_INSET, TARGET_CORNER, TARGET_HEIGHT
from .marks import Curve
from .shapes import Point
from .theme import RING_RADIUS, USUAL_HEIGHT

# Lengths are in cells.
CLEARANCE = 0.09  # From the cell's sides: room for a wall and the outline of a wash.
BOX_CLEARANCE = 0.035  # From the sides of a separate box, which has neither.
LARGEST_SQUARE = 0.34
SMALLER_DIGIT = 0.45  # Its height under a target, or where a number has two figures.
BOW = 0.16  # Of a link's length: a straight link would run through its row's other options.
MOST_BOW = 0.6


class Places:
    """They are the same in every cell of a puzzle, and clear of its clues.

    Options lie as on a keypad.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        digits, has_gaps = puzzle.largest_digit, puzzle.definition.has_gaps
        self.side = BOX_SIDE if has_gaps else 1.0
        """Of the square that is printed for a cell."""
        is_crowded = puzzle.cages or len(puzzle.symbol(digits)) > 1
        self.digit_height = SMALLER_DIGIT if is_crowded else USUAL_HEIGHT * self.side**0.8
        self.digit_at = 0.5, 0.58 if puzzle.cages else 0.5
        self.ring = RING_RADIUS * (0.75 if puzzle.cages else self.side)
        """The radius of one around the digit."""

        edge = (1 - BOX_SIDE) / 2 + BOX_CLEARANCE if has_gaps else CLEARANCE
        top = edge
        if puzzle.cages:
            edge, top = CAGE_INSET + 0.01, TARGET_CORNER + TARGET_HEIGHT + 0.01
        self.across = math.ceil(math.sqrt(digits))
        self._down = math.ceil(digits / self.across)
        self._step_x = min(LARGEST_SQUARE, (1 - 2 * edge) / self.across)
        self._step_y = min(LARGEST_SQUARE, (1 - edge - top) / self._down)
        self._level = (top + 1 - edge) / 2
        self.size = min(self._step_x, self._step_y)
        """Of an option's square."""
        self.middle = puzzle.cols / 2, puzzle.rows / 2

    def of_digit(self, row: int, col: int) -> Point:
        return col + self.digit_at[0], row + self.digit_at[1]

    def of(self, row: int, col: int, digit: int) -> Point:
        down, across = divmod(digit - 1, self.across)
        return (
            col + 0.5 + (across - (self.across - 1) / 2) * self._step_x,
            row + self._level + (down - (self._down - 1) / 2) * self._step_y,
        )

    def link(self, starts: Sequence[Point], ends: Sequence[Point], strong: bool) -> Curve:
        """From ring to ring, between the nearest options of two nodes, bowed toward the middle."""
        start, end = min(product(starts, ends), key=lambda pair: math.dist(*pair))
        (x, y), length = _towards(start, end, math.dist(start, end) / 2), math.dist(start, end)
        # Neighbours in one cell have no gap between their rings, so their link loops around.
        bow = max(min(BOW * length, MOST_BOW), 2.8 * self.size - length) / (length or 1)
        dx, dy = (end[1] - start[1]) * bow, (start[0] - end[0]) * bow
        cell_middles = {(int(tip[0]) + 0.5, int(tip[1]) + 0.5) for tip in (start, end)}
        middle = cell_middles.pop() if len(cell_middles) == 1 else self.middle
        bend = min((x + dx, y + dy), (x - dx, y - dy), key=lambda at: math.dist(at, middle))
        start, end = (_towards(tip, bend, self.size / 2) for tip in (start, end))
        return Curve(start, bend, end, "strong" if strong else "weak")


def ties(points: Sequence[Point]) -> Iterator[Curve]:
    """Each option of a node, joined to the nearest of those before it."""
    for index, end in enumerate(points[1:], 1):
        start = min(points[:index], key=lambda point: math.dist(point, end))
        yield Curve(start, _towards(start, end, math.dist(start, end) / 2), end, "tie")


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
