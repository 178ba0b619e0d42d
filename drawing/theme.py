"""How shapes look: a role gives the layer and the pen, and a tone the colour.

Lengths are in cells.
"""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

Colour = tuple[int, int, int]
Tone = Literal[
    "given", "entry", "solution", "wrong", "doubt", "option", "muted",
    "group", "other", "chain", "rests",
    "paper", "line", "shade", "black", "white",
]  # fmt: skip
"""`group` is a step's pattern, `other` its second colour, and `rests` the clues that it rests on.
`muted` is not part of the step. `white` is the print on a black cell."""
Role = Literal[
    "area", "thin", "wall", "box", "split", "cage", "sign", "clue",
    "veil", "wash", "tint", "traced", "tag", "tagged", "pen", "dashed", "strong", "weak", "tie",
    "frame", "small", "backing", "digit", "correction", "label", "plate", "heading", "prose",
    "sight", "swatch",
]  # fmt: skip
Theme = Mapping[Tone, Colour]


class Look(NamedTuple):
    layer: int
    width: float = 0
    """Of the line around or along it."""
    fill: float = 0
    """The opacity of its tone within the line."""
    on_paper: bool = False
    """Whether it hides what lies under it."""
    dashes: tuple[float, ...] = ()
    """A dash and a gap."""
    cap: Literal["butt", "square", "round"] = "butt"
    opacity: float = 1
    """Of the line."""


DIGIT_HEIGHT = 0.72  # In ems, in ours and the usual sans-serif typefaces.
SIGN_WIDTH = 0.78  # Of a figure, in its heights.
USUAL_HEIGHT = 0.53  # Of a digit, in most newspapers.
RING_RADIUS = 0.41  # Clears a large digit and stays off the lines.
_RING_DASH = math.tau * RING_RADIUS / 8

GROUND, LINES, WASHES, CLUES, PEN_MARKS, OPTIONS, DIGITS, CARDS = range(8)
LOOKS: dict[Role, Look] = {
    "area": Look(GROUND, fill=1),
    "veil": Look(GROUND, fill=0.8),  # A player's pencil marks show faintly, and ours stay legible.
    "thin": Look(LINES, 0.016),
    "split": Look(LINES, 0.025),
    "box": Look(LINES, 0.03),
    "wall": Look(LINES, 0.07, cap="square"),
    "wash": Look(WASHES, 0.035, fill=0.2),
    "tint": Look(WASHES, fill=0.2),
    "cage": Look(CLUES, 0.018, dashes=(0.07, 0.055)),
    "sign": Look(CLUES, 0.035, cap="round"),
    "clue": Look(CLUES),
    "traced": Look(PEN_MARKS, 0.035, cap="round"),
    "tag": Look(PEN_MARKS, fill=1),
    "tagged": Look(PEN_MARKS),
    "sight": Look(PEN_MARKS, 0.036, cap="round", opacity=0.85),
    "tie": Look(PEN_MARKS, 0.15, cap="round", opacity=0.25),
    "strong": Look(PEN_MARKS, 0.032),
    "weak": Look(PEN_MARKS, 0.032, dashes=(0.09, 0.07)),
    "pen": Look(PEN_MARKS, 0.06, cap="round"),  # About the stroke of a digit.
    "dashed": Look(PEN_MARKS, 0.06, dashes=(0.62 * _RING_DASH, 0.38 * _RING_DASH)),
    "frame": Look(OPTIONS, 0.022, on_paper=True),
    "small": Look(OPTIONS),
    "label": Look(OPTIONS),
    "digit": Look(DIGITS),
    "backing": Look(DIGITS, fill=1),
    "correction": Look(DIGITS),
    "plate": Look(CARDS, fill=1),
    "swatch": Look(CARDS, fill=0.3),
    "heading": Look(CARDS),
    "prose": Look(CARDS),
}

# Each colour as on light paper and as on dark.
BLUE = ((16, 78, 222), (110, 185, 255))
GREEN = ((0, 128, 62), (105, 230, 140))
MAGENTA = ((178, 20, 150), (255, 140, 230))
_COLOURS: dict[Tone, tuple[Colour, Colour]] = {
    "given": ((24, 26, 32), (240, 240, 240)),
    "entry": BLUE,
    "solution": GREEN,
    "wrong": ((222, 24, 36), (255, 110, 105)),
    "doubt": ((214, 112, 0), (255, 195, 70)),
    "option": ((24, 26, 32), (240, 240, 240)),
    "muted": ((112, 118, 130), (150, 156, 168)),
    "group": ((255, 132, 0), (255, 160, 50)),
    "other": ((0, 150, 220), (90, 200, 255)),
    "chain": ((112, 44, 204), (200, 160, 255)),
    "rests": MAGENTA,
    "paper": ((255, 255, 255), (20, 20, 24)),
    "line": ((160, 165, 175), (98, 104, 118)),
    "shade": ((222, 225, 232), (60, 65, 80)),
    "black": ((52, 56, 66), (74, 80, 96)),
    "white": ((255, 255, 255), (255, 255, 255)),
}
LIGHT: Theme = {tone: light for tone, (light, _) in _COLOURS.items()}
DARK: Theme = {tone: dark for tone, (_, dark) in _COLOURS.items()}
# Pure black needs no screen of dots, so fine lines and small figures stay whole.
PRINT: Theme = {
    **LIGHT,
    **dict.fromkeys(("given", "entry", "line"), (0, 0, 0)),
    "shade": (214, 214, 214),
    "black": (72, 72, 72),
}
