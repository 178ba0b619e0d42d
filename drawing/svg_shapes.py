"""The larger marks as SVG elements. A mark's tone is a class, which `svg.STYLE` colours."""

from collections.abc import Collection, Iterator
from html import escape

from ..engine import Cell
from . import theme as look
from .marks import Curve, Digit, EdgeMark, Label, Point, Ring, Strike, Wash

UNIT = 100  # To a cell: whole numbers are then fine enough, and short.
DIGIT_HEIGHT = 0.72  # In ems, in the usual sans-serif typefaces.
SIGN_WIDTH = 0.56  # Likewise.
CORNER_HEIGHT = 0.3


def units(*lengths: float) -> str:
    return " ".join(str(round(length * UNIT)) for length in lengths)


def element(mark: Digit | Curve | Strike | Ring | Wash | EdgeMark | Label) -> str:
    match mark:
        case Digit((row, col), sign, tone, corner=True):
            return text((col + 0.8, row + 0.25), sign, CORNER_HEIGHT, 0.35, tone)
        case Digit((row, col), sign, tone):
            return text((col + 0.5, row + 0.5), sign, look.USUAL_HEIGHT, 0.8, tone)
        case Label(at, name):
            return text(at, name, look.LABEL_HEIGHT, 1, "muted")
        case Curve(start, bend, end, kind):
            return f'<path class="chain {kind}" d="M{units(*start)}Q{units(*bend, *end)}"/>'
        case Strike((row, col), tone):
            x, y, to_x, to_y = look.STRIKE
            ends = units(col + x, row + y, col + to_x, row + to_y)
            return f'<path class="{tone} pen" d="M{ends}"/>'
        case Ring((row, col), tone):
            return circle((col + 0.5, row + 0.5), look.RING_RADIUS, f"{tone} pen")
        case EdgeMark((row, col), (other_row, other_col), tone):
            x, y = max(col, other_col), max(row, other_row)
            ends = units(x, y, x + (row != other_row), y + (col != other_col))
            return f'<path class="{tone} edge" d="M{ends}"/>'
        case Wash(cells, tone):
            return f'<path class="{tone} wash" d="{"".join(_outlines(cells))}"/>' if cells else ""


def text(at: Point, words: str, height: float, room: float, tone: str) -> str:
    """Centred on `at`, and squeezed if it would be wider than `room`."""
    size = height / DIGIT_HEIGHT
    squeeze = f' textLength="{units(room)}" lengthAdjust="spacingAndGlyphs"'
    return (
        f'<text class="{tone}" font-size="{units(size)}" x="{units(at[0])}" '
        f'y="{units(at[1] + height / 2)}"{squeeze * (len(words) * SIGN_WIDTH * size > room)}>'
        f"{escape(words)}</text>"
    )


def circle(at: Point, radius: float, classes: str) -> str:
    return (
        f'<circle class="{classes}" cx="{units(at[0])}" cy="{units(at[1])}" r="{units(radius)}"/>'
    )


def _outlines(cells: Collection[Cell]) -> Iterator[str]:
    """Each closed path around the cells, drawn a little inside them."""
    # A side is a cell and the way along it, clockwise. Its inward normal is (-dy, dx).
    inside = {(col, row) for row, col in cells}
    ways = ((1, 0), (0, 1), (-1, 0), (0, -1))
    sides = {(x, y, dx, dy) for x, y in inside for dx, dy in ways if (x + dy, y - dx) not in inside}
    inset = look.WASH_INSET + look.OUTLINE / 2
    while sides:
        side, corners = min(sides), []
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
            corners.append(units(x + 0.5 + along * dx + out * dy, y + 0.5 + along * dy - out * dx))
        yield f"M{' '.join(corners)}Z"
