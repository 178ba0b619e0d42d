"""What a scene is made of: paths, texts and discs. Lengths are in cells."""

import cmath
import math
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from ..engine.geometry import Cell
from .theme import LOOKS, Role, Tone

Point = tuple[float, float]
"""Across and down from the grid's top left corner."""
Line = tuple[Point, ...]
"""Closed if it ends where it starts."""
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Path(NamedTuple):
    """Where it is filled, a line within another is a hole."""

    lines: tuple[Line, ...]
    role: Role
    tone: Tone


class Disc(NamedTuple):
    at: Point
    radius: float
    role: Role
    tone: Tone


class Text(NamedTuple):
    """`height` is that of a figure, and `at` is level with its middle."""

    at: Point
    text: str
    height: float
    room: float
    """It is narrowed if it would be wider."""
    role: Role
    tone: Tone
    is_centred: bool = True
    """If not, it starts at `at`."""


Shape = Path | Disc | Text


class Scene(NamedTuple):
    shapes: tuple[Shape, ...]
    view: Box
    side: int
    """The grid's longer one."""


def layer(shape: Shape) -> int:
    return LOOKS[shape.role].layer


def in_layers(shapes: Iterable[Shape]) -> list[Shape]:
    """Bottom first. Within a layer they keep their order."""
    return sorted(shapes, key=layer)


def rectangle(left: float, top: float, right: float, bottom: float) -> Line:
    return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)


def square(at: Point, side: float) -> Box:
    return at[0] - side / 2, at[1] - side / 2, at[0] + side / 2, at[1] + side / 2


def rounded(box: Box, radius: float) -> Line:
    left, top, right, bottom = box
    corners = rectangle(left + radius, top + radius, right - radius, bottom - radius)[:4]
    points = [
        complex(*corner) + cmath.rect(radius, (quarter - 2 + step / 8) * math.pi / 2)
        for quarter, corner in enumerate(corners)
        for step in range(9)
    ]
    return tuple((point.real, point.imag) for point in (*points, points[0]))


def outlines(cells: Collection[Cell], inset: float) -> Iterator[Line]:
    """Each closed line around the cells. The first runs clockwise from the first cell's corner."""
    # A side is a cell and the way along it, clockwise. Its inward normal is (-dy, dx).
    inside = {(col, row) for row, col in cells}
    ways = ((1, 0), (0, 1), (-1, 0), (0, -1))
    sides = {(x, y, dx, dy) for x, y in inside for dx, dy in ways if (x + dy, y - dx) not in inside}
    while sides:
        side, corners = min(sides, key=lambda side: (side[1], side[0], side[3])), []
        while side in sides:
            sides.remove(side)
            x, y, dx, dy = side
            if (x + dx, y + dy) not in inside:
                side, along = (x, y, -dy, dx), 0.5 - inset
            elif (x + dx + dy, y + dy - dx) in inside:
                side, along = (x + dx + dy, y + dy - dx, dy, -dx), 0.5 + inset
            else:
                side = x + dx, y + dy, dx, dy
                continue
            out = 0.5 - inset
            corners.append((x + 0.5 + along * dx + out * dy, y + 0.5 + along * dy - out * dx))
        yield (*corners, corners[0])
