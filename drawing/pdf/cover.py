"""A book's cover. Its tiles lie askew, so that no reader takes them for a grid."""

import math

from ..theme import DIGIT_HEIGHT, LIGHT, Tone
from .pages import GREY, LEADING, Pages

TITLE_SIZES = (44, 36, 28, 22, 16)  # The first in which it fits.
MOST_LINES = 4
SUBTITLE_SIZE = 14
TONES: tuple[Tone, ...] = ("entry", "group", "solution", "rests", "other")
# The digit of each tile, its middle and its side in widths of the page, and its turn in degrees.
TILES = (
    (1, 0.13, -0.05, 0.13, 14),
    (2, 0.31, 0.04, 0.16, -9),
    (3, 0.51, -0.04, 0.19, 7),
    (4, 0.71, 0.06, 0.15, -16),
    (5, 0.87, -0.03, 0.12, 21),
)


def draw_cover(pages: Pages, title: str, subtitle: str) -> None:
    body, canvas = pages.body, pages.canvas
    middle, room, y = body.left + body.width / 2, 0.9 * body.width, body.top - 0.2 * body.height
    sizes = [size * pages.scale**2 for size in TITLE_SIZES]
    fitting = (size for size in sizes if _fits(pages, title, size, room))
    size = next(fitting, sizes[-1])
    for line in pages.wrapped(title, size, room):
        y -= 1.2 * size
        pages.write(middle, y, line, size, align=0.5, bold=True)
    y, size = y - size / 2, SUBTITLE_SIZE * pages.scale
    for line in pages.wrapped(subtitle, size, room):
        y -= LEADING * size
        pages.write(middle, y, line, size, align=0.5, grey=GREY)
    for (digit, across, up, share, turn), tone in zip(TILES, TONES, strict=True):
        side = share * body.width
        canvas.saveState()
        canvas.translate(body.left + across * body.width, body.bottom + (0.3 + up) * body.height)
        canvas.rotate(turn)
        canvas.setFillColorRGB(*(part / 255 for part in LIGHT[tone]))
        canvas.roundRect(-side / 2, -side / 2, side, side, side / math.tau, stroke=0, fill=1)
        size = 0.7 * side
        pages.write(0, -DIGIT_HEIGHT * size / 2, str(digit), size, align=0.5, grey=1, bold=True)
        canvas.restoreState()
    pages.turn(is_numbered=False)


def _fits(pages: Pages, title: str, size: float, room: float) -> bool:
    """In few lines, and with no word broken."""
    lines = pages.wrapped(title, size, room)
    return len(lines) <= MOST_LINES and " ".join(lines).split() == title.split()
