"""The colours and proportions that every drawing of the marks shares. Lengths are in cells."""

from .marks import Tone

Colour = tuple[int, int, int]

# Each colour as on light paper and as on dark.
BLUE = ((16, 78, 222), (110, 185, 255))
GREEN = ((0, 128, 62), (105, 230, 140))
MAGENTA = ((178, 20, 150), (255, 140, 230))
COLOURS: dict[Tone, tuple[Colour, Colour]] = {
    "given": ((24, 26, 32), (240, 240, 240)),
    "entry": BLUE,
    "solution": GREEN,
    "wrong": ((222, 24, 36), (255, 110, 105)),
    "doubt": ((214, 112, 0), (255, 195, 70)),
    "group": ((255, 132, 0), (255, 160, 50)),
    "other": ((0, 150, 220), (90, 200, 255)),
    "chain": ((112, 44, 204), (200, 160, 255)),
    "option": ((24, 26, 32), (240, 240, 240)),
    "muted": ((112, 118, 130), (150, 156, 168)),
}

USUAL_HEIGHT = 0.55  # Of a digit, in most newspapers.
PEN = 0.06  # About the stroke of a digit.
RING_RADIUS = 0.41  # Clears a large digit and stays off the lines.
RING_DASHES = 8
DASH_SHARE = 0.62
STRIKE = (0.22, 0.8, 0.68, 0.3)  # From, to: it stops short of a correction in the corner.
EDGE_RADIUS = 0.12  # Wider than the heaviest wall, which must show through.
WASH_INSET = 0.05  # Leaves the grid's own lines, and the next wash, clear.
OUTLINE = 0.035
TINT = 0.2  # The opacity within an outline.

SMALL_HEIGHT = 0.64  # Of a small digit, in sides of its square.
SMALL_WIDTH = 0.8  # The most that two characters may take, likewise.
FRAME_PEN = 0.022
CURVE_PEN = 0.032
CURVE_DASH = 0.09
TIE_PEN, TIE_OPACITY = 0.15, 0.25
LABEL_HEIGHT = 0.24

# A clean grid.
MARGIN = 0.7  # Holds the labels.
THIN_LINE, HEAVY_LINE = 0.016, 0.06
THIN_COLOUR = (176, 180, 188)
