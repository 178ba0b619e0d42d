"""What to draw on a grid, in grid coordinates and free of pixels."""

from dataclasses import dataclass
from typing import Literal

Cell = tuple[int, int]
"""(row, col), from 0."""

Tone = Literal["solution", "wrong", "doubt"]


@dataclass(frozen=True)
class Digit:
    """One or two characters, sized like the print.

    With `corner` it is small and sits at the top right on a backing, clear of a wrong entry.
    """

    cell: Cell
    text: str
    tone: Tone = "solution"
    corner: bool = False


@dataclass(frozen=True)
class Strike:
    """A slash through a wrong entry."""

    cell: Cell
    tone: Tone


@dataclass(frozen=True)
class Ring:
    """Dashed for a doubt and otherwise solid, so that colour is never the only signal."""

    cell: Cell
    tone: Tone


@dataclass(frozen=True)
class Wash:
    """A translucent tint over some cells, with an outline around them."""

    cells: tuple[Cell, ...] | frozenset[Cell]
    tone: Tone


@dataclass(frozen=True)
class EdgeMark:
    """A highlight on the edge between two adjacent cells."""

    cell: Cell
    neighbour: Cell
    tone: Tone


@dataclass(frozen=True)
class Caption:
    """One short line on a pill: below the grid if there is room, else above it or inside."""

    text: str
    tone: Tone


Mark = Digit | Strike | Ring | Wash | EdgeMark | Caption
