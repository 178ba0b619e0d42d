"""Where each option sits in its cell, and how a chain's links run between them."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from ..engine.layout import layout_of
from ..engine.puzzle import Puzzle
from .marks import Curve, Point

# Lengths are in cells.
CLEARANCE = 0.09  # From the cell's sides: room for a wall and the outline of a wash.
LARGEST_SQUARE = 0.34
BOW = 0.16  # Of a link's length: a straight link would run through its row's other options.
MOST_BOW = 0.6


class OptionPlaces:
    """A digit has the same place in every cell of a puzzle, as on a keypad."""

    def __init__(self, puzzle: Puzzle) -> None:
        digits = max(layout_of(puzzle).options).bit_length()
        self.across = math.ceil(math.sqrt(digits))
        self.down = math.ceil(digits / self.across)
        self.size = min(LARGEST_SQUARE, (1 - 2 * CLEARANCE) / self.across)
        self.middle = puzzle.cols / 2, puzzle.rows / 2

    def of(self, row: int, col: int, digit: int) -> Point:
        down, across = divmod(digit - 1, self.across)
        line_height = min(LARGEST_SQUARE, (1 - 2 * CLEARANCE) / self.down)
        return (
            col + 0.5 + (across - (self.across - 1) / 2) * self.size,
            row + 0.5 + (down - (self.down - 1) / 2) * line_height,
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
