"""A line of text in any script on a PDF page, where it can be searched and copied.

ReportLab embeds only TrueType fonts, and neither joins nor reorders letters by itself. So what our
own typeface lacks is shaped by HarfBuzz in an installed one and drawn as outlines, under the same
words as unseen text.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, cast

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from ..shapes import Point
from ..typeface import FONT, font_file
from .installed_fonts import Font, font_with, harfbuzz, has_signs, open_font
from .right_to_left import directed_runs

SEEN, UNSEEN = "PuzzleLens", "PuzzleLens-unseen"
NON_ZERO = 1  # The rule for filling outlines that overlap.
FILLED_AND_STROKED, INVISIBLE = 2, 3  # Text rendering modes of PDF.
BOLD_STROKE = 0.05  # In ems.
MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
UNSEEN_WIDTH = 500  # Of every unseen sign, in thousandths of an em.
MISSING_WIDTH = 0.7  # Of the box that stands for a sign that no typeface has, in ems.


@dataclass(frozen=True)
class _Run:
    """Signs of one font and direction. Lengths are in ems."""

    shown: str
    font: Font | None
    glyphs: list[tuple[int, float, float]]
    width: float


def register_fonts() -> None:
    file = font_file()
    for name in {SEEN, UNSEEN} - set(pdfmetrics.getRegisteredFontNames()):
        file.seek(0)
        font = TTFont(name, file, shapable=False)
        font.face.name = name.encode()  # ReportLab takes two faces of one name for one font.
        pdfmetrics.registerFont(font)


class Typesetter:
    """Needs `register_fonts` to have been called."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.missing: set[str] = set()
        """The signs that had to be drawn as boxes."""
        self._own = open_font(FONT)

    def width(self, text: str, size: float) -> float:
        if has_signs(self._own, text):
            return pdfmetrics.stringWidth(text, SEEN, size)
        return size * sum(run.width for run in self._runs(text))

    def draw(self, x: float, y: float, text: str, size: float, bold: bool = False) -> None:
        """From the left end of the baseline, in the fill colour. `bold` adds a stroke around it."""
        if has_signs(self._own, text):
            self.canvas.setFont(SEEN, size)
            if bold:
                self.canvas.saveState()
                self.canvas.setLineWidth(BOLD_STROKE * size)
                self.canvas.setDash([])
                self.canvas.drawString(x, y, text, mode=FILLED_AND_STROKED)
                self.canvas.restoreState()
            else:
                self.canvas.drawString(x, y, text)
            return
        self.canvas.saveState()
        self.canvas.transform(size, 0, 0, size, x, y)
        runs = list(self._runs(text))
        self._unseen_text("".join(run.shown for run in runs), sum(run.width for run in runs))
        for run in runs:
            self._outline(run)
            self.canvas.translate(run.width, 0)
        self.canvas.restoreState()

    def _runs(self, text: str) -> Iterator[_Run]:
        for signs, backward in directed_runs(text):
            pairs = zip(self._fonts(signs), signs, strict=True)
            parts = [
                (font, "".join(sign for _, sign in part))
                for font, part in groupby(pairs, lambda pair: pair[0])
            ]
            for font, part in reversed(parts) if backward else parts:
                shown = part[::-1].translate(MIRRORED) if backward else part
                if font is None:
                    yield _Run(shown, None, [], MISSING_WIDTH * len(part))
                else:
                    yield _Run(shown, font, *_shaped(part, font, backward))

    def _fonts(self, text: str) -> Iterator[Font | None]:
        """One for each sign. A word keeps to one font where any has it whole."""
        for _, signs in groupby(text, lambda sign: unicodedata.category(sign)[0] in "LMC"):
            word = "".join(signs)
            whole = self._font_with(word)
            for sign in word:
                yield whole or self._font_with(sign)

    def _font_with(self, signs: str) -> Font | None:
        # Joiners and variation selectors steer the shaping, and need no glyph.
        visible = "".join(
            sign
            for sign in signs
            if unicodedata.category(sign) != "Cf" and not "\ufe00" <= sign <= "\ufe0f"
        )
        return self._own if has_signs(self._own, visible) else font_with(visible)

    def _outline(self, run: _Run) -> None:
        path = self.canvas.beginPath()
        if run.font is None:
            self.missing.update(run.shown)
            for place in range(len(run.shown)):
                path.rect(place * MISSING_WIDTH + 0.1, 0, MISSING_WIDTH - 0.2, 0.7)
            self.canvas.setLineWidth(0.05)
            self.canvas.drawPath(path)
            return
        for glyph, x, y in run.glyphs:
            run.font.draw_glyph_with_pen(glyph, _Pen(path, x, y, run.font.face.upem))
        if path.getCode():
            self.canvas.drawPath(path, stroke=0, fill=1, fillMode=NON_ZERO)

    def _unseen_text(self, shown: str, width: float) -> None:
        """In the order shown, as readers of PDF expect, and in UTF-16, as its fonts count."""
        data = shown.encode("utf-16-be", "surrogatepass")
        codes = [int.from_bytes(data[at : at + 2]) for at in range(0, len(data), 2)]
        face = cast(Any, pdfmetrics.getFont(UNSEEN)).face
        for code in codes:
            face.charToGlyph.setdefault(code, face.charToGlyph[ord("x")])
            face.charWidths[code] = UNSEEN_WIDTH
        words = self.canvas.beginText()
        words.setFont(UNSEEN, 1)
        words.setTextRenderMode(INVISIBLE)
        words.setHorizScale(100 * max(width, 0.01) / (len(codes) * UNSEEN_WIDTH / 1000))
        words.textOut("".join(map(chr, codes)))
        self.canvas.drawText(words)


def _shaped(text: str, font: Font, backward: bool) -> tuple[list[tuple[int, float, float]], float]:
    buffer = harfbuzz.Buffer()
    buffer.add_codepoints([ord(sign) for sign in text])
    buffer.direction = "rtl" if backward else "ltr"
    buffer.guess_segment_properties()
    harfbuzz.shape(font, buffer)
    glyphs, x, em = [], 0, font.face.upem
    for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyphs.append((glyph.codepoint, (x + place.x_offset) / em, place.y_offset / em))
        x += place.x_advance
    return glyphs, x / em


class _Pen:
    """Adds a glyph to a path. HarfBuzz calls it by these names."""

    def __init__(self, path: PDFPathObject, x: float, y: float, em: int) -> None:
        self.path, self.x, self.y, self.em = path, x, y, em
        self.at: Point = (0, 0)

    def moveTo(self, point: Point) -> None:
        self.path.moveTo(*self._placed(point))

    def lineTo(self, point: Point) -> None:
        self.path.lineTo(*self._placed(point))

    def curveTo(self, *points: Point) -> None:
        self.path.curveTo(*self._placed(*points))

    def qCurveTo(self, bend: Point, end: Point) -> None:
        """PDF has only cubic curves, whose handles reach two thirds of the way to the bend."""
        handles = [((x + 2 * bend[0]) / 3, (y + 2 * bend[1]) / 3) for x, y in (self.at, end)]
        self.curveTo(*handles, end)

    def closePath(self) -> None:
        self.path.close()

    def _placed(self, *points: Point) -> list[float]:
        self.at = points[-1]
        return [at for x, y in points for at in (self.x + x / self.em, self.y + y / self.em)]
