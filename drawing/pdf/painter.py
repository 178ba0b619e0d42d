"""Shapes on a PDF page, as vectors. Lengths on the page are in points."""

from collections.abc import Iterable
from functools import cache

from reportlab.pdfgen.canvas import Canvas

from ..shapes import Disc, Path, Point, Shape, Text, in_layers
from ..theme import DIGIT_HEIGHT, LOOKS, PRINT, Role, Theme, Tone
from .text import Typesetter

CAPS = {"butt": 0, "round": 1, "square": 2}
# The least and the most for a line. A thin one survives a copier, and a wall is two pixels on a
# screen that rounds a thin line up to one.
WIDTHS: dict[Role, tuple[float, float]] = {"thin": (0.3, 0.6), "wall": (1.5, 3.0)}
ANY_WIDTH = (0.3, 3.0)
WIDEST_LINE = 0.16  # In cells, so that the smallest stay open.


class Painter:
    """Draws with the grid's top left corner at `origin`, and cells whose side is `cell`."""

    def __init__(
        self,
        canvas: Canvas,
        typesetter: Typesetter,
        origin: Point,
        cell: float,
        theme: Theme = PRINT,
    ) -> None:
        self.canvas, self.typesetter, self.origin, self.cell = canvas, typesetter, origin, cell
        self.theme = theme
        self.length = cache(lambda text: typesetter.width(text, 1) or 1)
        self.has_bold_givens = False
        self.fill: tuple[Tone, float] | None = None

    def paint(self, shapes: Iterable[Shape]) -> None:
        self.canvas.saveState()
        for shape in in_layers(shapes):
            if isinstance(shape, Text):
                self._write(shape)
            else:
                self._draw(shape)
        self.canvas.restoreState()

    def _draw(self, shape: Path | Disc) -> None:
        """A path is drawn whole, so that no seam shows where its lines meet."""
        canvas, look, path = self.canvas, LOOKS[shape.role], self.canvas.beginPath()
        if isinstance(shape, Disc):
            path.circle(*self._placed(shape.at), shape.radius * self.cell)
        for line in shape.lines if isinstance(shape, Path) else ():
            path.moveTo(*self._placed(line[0]))
            for point in line[1:]:
                path.lineTo(*self._placed(point))
            if line[0] == line[-1]:
                path.close()
        if is_filled := bool(look.fill or look.on_paper):
            self._fill_with("paper" if look.on_paper else shape.tone, look.fill or 1)
        if look.width:
            least, most = WIDTHS.get(shape.role, ANY_WIDTH)
            width = max(look.width * self.cell, least)
            canvas.setLineWidth(min(width, most, WIDEST_LINE * self.cell))
            canvas.setLineCap(CAPS[look.cap])
            canvas.setDash([length * self.cell for length in look.dashes])
            canvas.setStrokeColor(self._colour(shape.tone), look.opacity)
        canvas.drawPath(path, stroke=bool(look.width), fill=is_filled)

    def _write(self, text: Text) -> None:
        length = self.length(text.text)
        size = self.cell * min(text.height / DIGIT_HEIGHT, text.room / length)
        x, y = self._placed(text.at)
        self._fill_with(text.tone, 1)
        x -= length * size / 2 * text.is_centred
        bold = self.has_bold_givens and (text.role, text.tone) == ("digit", "given")
        self.typesetter.draw(x, y - DIGIT_HEIGHT * size / 2, text.text, size, bold)

    def _fill_with(self, tone: Tone, opacity: float) -> None:
        if self.fill != (tone, opacity):
            self.fill = tone, opacity
            self.canvas.setFillColor(self._colour(tone), opacity)

    def _placed(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.cell, self.origin[1] - point[1] * self.cell

    def _colour(self, tone: Tone) -> tuple[float, float, float]:
        red, green, blue = self.theme[tone]
        return red / 255, green / 255, blue / 255
