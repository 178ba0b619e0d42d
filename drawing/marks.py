"""What to draw on a grid, free of pixels. A photo, a clean grid and an SVG all show these marks.

Lengths are in cells.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..engine.clues import Clue
from ..engine.geometry import Cell, Grid, every_cell
from ..engine.puzzle import Puzzle
from .shapes import Point
from .theme import Tone

LABEL_GAP = 0.33  # From the frame.
Sample = Literal["ring", "dashed ring", "wash"]


@dataclass(frozen=True)
class Digit:
    """One or two characters, sized like the print.

    With `corner` it is small and sits in a corner on a backing, clear of a wrong entry.
    """

    cell: Cell
    text: str
    tone: Tone = "solution"
    corner: bool = False


class SmallDigit(NamedTuple):  # A lesson makes thousands, and a tuple is the quickest made.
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
class Sight:
    """A line from a digit to the cells that it is kept from, which lie one behind the other."""

    source: Cell
    cells: tuple[Cell, ...]
    crosses: bool = True
    """Whether they are crossed out. If not, the line stops short of a digit there."""
    tone: Tone = "other"


@dataclass(frozen=True)
class Veil:
    """Fades what a player wrote in a cell of a photo."""

    cell: Cell


@dataclass(frozen=True)
class Badge:
    """A letter on a disc, which tells groups apart where their colours may not."""

    at: Point
    text: str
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
class Highlight:
    """A cage, run or sign that a step rests on, or that is part of a clash."""

    clue: Clue
    tone: Tone = "rests"


@dataclass(frozen=True)
class Label:
    """A row's number or a column's name, just outside the frame."""

    at: Point
    text: str


@dataclass(frozen=True)
class Caption:
    """One short line on a pill. What follows a colon may be left out for want of room."""

    text: str
    tone: Tone

    def shortened(self) -> "Caption":
        return Caption(self.text.partition(":")[0], self.tone)


class KeyLine(NamedTuple):
    sample: Sample
    tone: Tone
    meaning: str


@dataclass(frozen=True)
class Note:
    """A heading and paragraphs on a card."""

    title: str
    paragraphs: tuple[str, ...]
    tone: Tone
    key: tuple[KeyLine, ...] = ()

    def shortened(self) -> Caption:
        return Caption(self.title, self.tone)


Words = Caption | Note
CellMark = Digit | SmallDigit | Strike | Ring | Veil
Mark = CellMark | Curve | Sight | Wash | EdgeMark | Highlight | Badge | Label | Words


def digit_marks(puzzle: Puzzle, written: Grid | None) -> Iterator[Digit]:
    """The givens and, in the other cells, whatever is `written`."""
    for row, col in every_cell(puzzle.rows, puzzle.cols):
        if given := puzzle.givens[row][col]:
            yield Digit((row, col), puzzle.symbol(given), "given")
        elif written and written[row][col]:
            yield Digit((row, col), puzzle.symbol(written[row][col]), "entry")


def label_marks(puzzle: Puzzle) -> list[Label]:
    """So that a player can find the cells that a sentence names."""
    name = puzzle.definition.column_label
    return [
        *(Label((col + 0.5, -LABEL_GAP), name(col)) for col in range(puzzle.cols)),
        *(Label((-LABEL_GAP, row + 0.5), str(row + 1)) for row in range(puzzle.rows)),
    ]
