"""A clean grid with marks on it, as SVG."""

import math
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from ..engine import Puzzle
from . import theme as look
from .marks import LAYERS, Caption, Digit, Label, Mark, Note, SmallDigit
from .scene import digit_marks, walls
from .svg_shapes import DIGIT_HEIGHT, UNIT, circle, element, text, units

FAR_MARGIN = 0.15  # In cells, below and on the right.
NOTE_LINE = 56  # Characters across the grid.
NOTE_SIGN_WIDTH, NOTE_LINE_HEIGHT = 0.48, 1.35  # In ems.
CELL_PIXELS = 56


def _hex(colour: look.Colour) -> str:
    return "#" + bytes(colour).hex()


def _pen(width: float) -> str:
    return f"fill:none;stroke:currentColor;stroke-width:{width * UNIT:g}"


_PERIOD = math.tau * look.RING_RADIUS / look.RING_DASHES
_DASH = _PERIOD * look.DASH_SHARE
STYLE = (
    "text{fill:currentColor;text-anchor:middle;font-family:Roboto,Helvetica,Arial,sans-serif}"
    + "".join(f".{tone}{{color:{_hex(light)}}}" for tone, (light, _) in look.COLOURS.items())
    + "text.given,text.solution,text.wrong,text.chain,text.option{font-weight:600}"
    f".thin{{{_pen(look.THIN_LINE)};color:{_hex(look.THIN_COLOUR)}}}"
    f".wall{{{_pen(look.HEAVY_LINE)};stroke-linecap:square}}"
    f".pen{{{_pen(look.PEN)}}}"
    f".doubt.pen{{stroke-dasharray:{units(_DASH, _PERIOD - _DASH)}}}"
    f".edge{{{_pen(2 * look.EDGE_RADIUS)};opacity:.5}}"
    f".wash{{{_pen(look.OUTLINE)};fill:currentColor;fill-opacity:{look.TINT};stroke-linejoin:round}}"
    ".other.wash{stroke:none}"
    f".frame{{{_pen(look.FRAME_PEN)};fill:#fff}}"
    f".strong,.weak{{{_pen(look.CURVE_PEN)}}}"
    f".weak{{stroke-dasharray:{units(look.CURVE_DASH, 0.7 * look.CURVE_DASH)}}}"
    f".tie{{{_pen(look.TIE_PEN)};opacity:{look.TIE_OPACITY}}}"
    ".note text{text-anchor:start}"
)


def svg_file(puzzle: Puzzle, marks: Sequence[Mark], title: str) -> str:
    """A document of the puzzle, its entries and the marks."""
    body, height = Figures(share=False).body(puzzle, [*digit_marks(puzzle, puzzle.entries), *marks])
    title = "".join(filter(str.isprintable, title))  # XML forbids some characters, even escaped.
    wide, tall = (
        round((n + look.MARGIN + FAR_MARGIN) * CELL_PIXELS) for n in (puzzle.cols, height)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {_view(puzzle, height)} '
        f'width="{wide}" height="{tall}">'
        f"<title>{escape(title)}</title><style>{STYLE}</style>"
        f'<rect x="-{units(look.MARGIN)}" y="-{units(look.MARGIN)}" width="100%" height="100%" '
        f'fill="#fff"/>{body}</svg>\n'
    )


class Figures:
    """The drawings of one HTML page. A step changes few rows, so each row is defined only once."""

    def __init__(self, share: bool = True) -> None:
        self.share = share
        self.ids: dict[str, str] = {}

    def figure(self, puzzle: Puzzle, marks: Sequence[Mark], description: str) -> str:
        body, height = self.body(puzzle, marks)
        label = f'role="img" aria-label="{escape(description)}"'
        return f"<svg {_view(puzzle, height)} {label}>{body}</svg>"

    def definitions(self) -> str:
        """Goes on the page once, with `STYLE`."""
        parts = "".join(f'<g id="{name}">{part}</g>' for part, name in self.ids.items())
        return f'<svg width="0" height="0" aria-hidden="true"><defs>{parts}</defs></svg>'

    def body(self, puzzle: Puzzle, marks: Sequence[Mark]) -> tuple[str, float]:
        """The elements, and how many cells down they reach."""
        parts, height = [self._shared(_lines(puzzle))], float(puzzle.rows)
        fixed: list[Digit | Label] = []
        rows: defaultdict[int, list[Digit | SmallDigit]] = defaultdict(list)
        top: list[str] = []
        for mark in sorted(marks, key=lambda mark: LAYERS.index(type(mark))):
            match mark:
                case Label() | Digit(tone="given"):
                    fixed.append(mark)
                case SmallDigit(frame=None) | Digit(corner=False):
                    rows[mark.cell[0]].append(mark)
                case SmallDigit():
                    top.append(_framed(mark))
                case Caption() | Note():
                    note, height = _note(mark, puzzle.cols, height)
                    top.append(note)
                case _:
                    parts.append(element(mark))
        parts += [self._shared("".join(_texts(signs))) for signs in (fixed, *rows.values())]
        return "".join(parts + top), height

    def _shared(self, part: str) -> str:
        if not self.share:
            return part
        return f'<use href="#{self.ids.setdefault(part, f"p{len(self.ids):x}")}"/>'


def _view(puzzle: Puzzle, height: float) -> str:
    margins = look.MARGIN + FAR_MARGIN
    box = units(-look.MARGIN, -look.MARGIN, puzzle.cols + margins, height + margins)
    return f'viewBox="{box}"'


def _lines(puzzle: Puzzle) -> str:
    width, height = units(puzzle.cols), units(puzzle.rows)
    thin = [f"M0 {units(row)}H{width}" for row in range(1, puzzle.rows)]
    thin += [f"M{units(col)} 0V{height}" for col in range(1, puzzle.cols)]
    heavy = [f"M{units(*a)}{'v' if a[0] == b[0] else 'h'}{UNIT}" for a, b in walls(puzzle)]
    return (
        f'<path class="thin" d="{"".join(thin)}"/>'
        f'<path class="given wall" d="M0 0H{width}V{height}H0Z{"".join(heavy)}"/>'
    )


def _texts(marks: Iterable[Digit | SmallDigit | Label]) -> Iterator[str]:
    """Single signs of one look share an element, which lists a position for each."""
    alike: defaultdict[tuple[str, float], list[tuple[float, float, str]]] = defaultdict(list)
    for mark in marks:
        if len(mark.text) > 1:
            yield _small(mark) if isinstance(mark, SmallDigit) else element(mark)
        elif isinstance(mark, SmallDigit):
            alike[mark.tone, mark.size * look.SMALL_HEIGHT].append((*mark.at, mark.text))
        elif isinstance(mark, Label):
            alike["muted", look.LABEL_HEIGHT].append((*mark.at, mark.text))
        else:
            row, col = mark.cell
            alike[mark.tone, look.USUAL_HEIGHT].append((col + 0.5, row + 0.5, mark.text))
    for (tone, height), signs in alike.items():
        xs, ys, texts = zip(*signs, strict=True)
        yield (
            f'<text class="{tone}" font-size="{units(height / DIGIT_HEIGHT)}" x="{units(*xs)}" '
            f'y="{units(*(y + height / 2 for y in ys))}">{escape("".join(texts))}</text>'
        )


def _small(mark: SmallDigit) -> str:
    height, room = mark.size * look.SMALL_HEIGHT, mark.size * look.SMALL_WIDTH
    return text(mark.at, mark.text, height, room, mark.tone)


def _framed(mark: SmallDigit) -> str:
    (x, y), half, side = mark.at, mark.size / 2, units(mark.size)
    if mark.frame == "ring":
        return circle(mark.at, half, f"{mark.tone} frame") + _small(mark)
    return (
        f'<rect class="{mark.tone} frame" x="{units(x - half)}" y="{units(y - half)}" '
        f'width="{side}" height="{side}" rx="3"/>{_small(mark)}'
    )


def _note(mark: Caption | Note, cols: int, top: float) -> tuple[str, float]:
    """Lines are on the short side, since it is the viewer that picks the typeface."""
    title, paragraphs = (mark.title, mark.paragraphs) if isinstance(mark, Note) else (mark.text, ())
    size = cols / NOTE_LINE / NOTE_SIGN_WIDTH
    y, lines, emphasis = top + size / 2, [], f' class="{mark.tone}" font-weight="600"'
    for words in (title, *paragraphs):
        for line in textwrap.wrap(words, NOTE_LINE):
            y += NOTE_LINE_HEIGHT * size
            lines.append(f'<text{emphasis} y="{units(y)}">{escape(line)}</text>')
        y, emphasis = y + size / 4, ""
    return f'<g class="note given" font-size="{units(size)}">{"".join(lines)}</g>', y
