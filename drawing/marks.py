"""What to draw on a grid, free of pixels. A photo, a clean grid and an SVG all show these marks.

Lengths are in cells.
"""

from dataclasses import dataclass
from typing import Literal

from ..engine.geometry import Cell

Point = tuple[float, float]
"""Across and down from the grid's top left corner."""

Tone = Literal[
    "given", "entry", "solution", "wrong", "doubt", "group", "other", "chain", "option", "muted"
]
"""`group` is a step's pattern and `other` its second colour. `muted` is not part of the step."""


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
class SmallDigit:
    """An option, in a square of side `size` around `at`. It is boxed when it is struck."""

    at: Point
    size: float
    text: str
    tone: Tone
    frame: Literal["box", "ring"] | None = None

    @property
    def cell(self) -> Cell:
        return int(self.at[1]), int(self.at[0])


@dataclass(frozen=True)
class Curve:
    """A chain's link: a quadratic Bézier curve, solid if strong and dashed if weak.

    A `tie` joins the options that make one node.
    """

    start: Point
    bend: Point
    end: Point
    kind: Literal["strong", "weak", "tie"]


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
    """A translucent tint over some cells, with an outline around them unless it is `other`."""

    cells: tuple[Cell, ...] | frozenset[Cell]
    tone: Tone


@dataclass(frozen=True)
class EdgeMark:
    """A highlight on the edge between two adjacent cells."""

    cell: Cell
    neighbour: Cell
    tone: Tone


@dataclass(frozen=True)
class Label:
    """A row's number or a column's name, just outside the frame."""

    at: Point
    text: str


@dataclass(frozen=True)
class Caption:
    """One short line on a pill: below the grid if there is room, else above it or inside."""

    text: str
    tone: Tone


@dataclass(frozen=True)
class Note:
    """A heading and paragraphs on a card, which goes where it hides least."""

    title: str
    paragraphs: tuple[str, ...]
    tone: Tone


Mark = Digit | SmallDigit | Curve | Strike | Ring | Wash | EdgeMark | Label | Caption | Note

LAYERS = (Wash, EdgeMark, Curve, Ring, Strike, SmallDigit, Digit, Label, Caption, Note)
"""Bottom first."""
