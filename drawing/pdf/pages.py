"""The pages of a PDF: their margins and numbers, and words on them. Lengths are in points."""

from dataclasses import dataclass, replace
from typing import BinaryIO

from reportlab.lib.pagesizes import A4, A5, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from .text import SEEN, Typesetter, register_fonts

PAPERS = {"a4": A4, "letter": LETTER, "a5": A5}
MARGIN = 12 * mm  # Clears what office printers cannot reach.
FOOTER = 4 * mm
WIDEST_BINDING = 30  # Millimetres: more than a ring binder takes.
GREY = 0.35
SMALL_TEXT = 0.8  # Of its size: the least that a long line shrinks to.
LONGEST_LINE = 300  # Characters: more than any page has room for.
LEADING = 1.35  # From one line to the next, in sizes of the text.


@dataclass(frozen=True)
class Area:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top - self.height

    def below(self, height: float) -> "Area":
        """What is left under so much."""
        return replace(self, top=self.top - height, height=self.height - height)


class Pages:
    """`binding` is in millimetres: on the left of odd pages, and on the right of even ones."""

    def __init__(self, file: BinaryIO, paper: str, title: str, binding: float = 0) -> None:
        self.size, self._binding = PAPERS[paper], binding * mm
        register_fonts()
        self.canvas = Canvas(
            file,
            self.size,
            invariant=True,
            initialFontName=SEEN,  # pyright: ignore[reportArgumentType]
        )
        self.canvas.setTitle(title)
        self.canvas.setCreator("PuzzleLens")
        self.typesetter = Typesetter(self.canvas)
        self.scale = min(1.0, self.size[0] / A4[0]) ** 0.5
        """For text, which shrinks less than its paper."""

    @property
    def number(self) -> int:
        return self.canvas.getPageNumber()

    @property
    def body(self) -> Area:
        """Of this page. That of every page is as large."""
        width, height = self.size
        left = MARGIN + self._binding * (self.number % 2)
        return Area(
            left, height - MARGIN, width - 2 * MARGIN - self._binding, height - 2 * MARGIN - FOOTER
        )

    def write(
        self,
        x: float,
        baseline: float,
        text: str,
        size: float,
        align: float = 0,
        grey: float = 0,
        bold: bool = False,
    ) -> float:
        """`align` is the share of it that lies left of `x`. Returns its width."""
        width = self.typesetter.width(text, size)
        if text:
            self.canvas.setFillGray(grey)
            self.canvas.setStrokeGray(grey)
            self.typesetter.draw(x - align * width, baseline, text, size, bold)
        return width

    def fitted(self, text: str, size: float, room: float) -> tuple[str, float]:
        """A long line is first made smaller, then cut."""
        shown, length = text[:LONGEST_LINE], min(len(text), LONGEST_LINE)
        while length and (width := self.typesetter.width(shown, SMALL_TEXT * size)) > room:
            length = max(0, min(length - 1, int(length * room / width) + 1))
            shown = text[:length].rstrip() + "…"
        return shown, size * min(1, max(room, 1) / (self.typesetter.width(shown, size) or 1))

    def wrapped(self, text: str, size: float, room: float) -> list[str]:
        """It breaks at spaces, and within a word only if that is longer than a line."""
        lines, width = [""], self.typesetter.width
        for word in text.split():
            pieces = list(word) if width(word, size) > room else [word]
            for piece in (f" {pieces[0]}", *pieces[1:]):
                if lines[-1] and width(lines[-1] + piece, size) > room:
                    lines.append("")
                lines[-1] = (lines[-1] + piece).lstrip()
        return lines

    def paragraph(self, area: Area, text: str, size: float) -> Area:
        """Returns what is left under it."""
        for line in self.wrapped(text, size, area.width):
            self.write(area.left, area.top - size, line, size)
            area = area.below(LEADING * size)
        return area

    def rule(self, left: float, right: float, y: float, grey: float = 0) -> None:
        self.canvas.setLineWidth(0.4)
        self.canvas.setStrokeGray(grey)
        self.canvas.line(left, y, right, y)

    def turn(self, is_numbered: bool = True) -> None:
        if is_numbered:
            middle = self.body.left + self.body.width / 2
            self.write(middle, MARGIN - 4, f"page {self.number}", 8, align=0.5, grey=GREY)
        self.canvas.showPage()
