"""Print sheets: a vector PDF with several puzzles a page. Lengths are in points."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import BinaryIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ...engine import Grid, Puzzle
from ..scene import walls
from .lettering import SEEN, Lettering, register_fonts

PAPERS = {"a4": A4, "letter": LETTER}
# Puzzles a page: how many across and down, and the size of their titles.
LAYOUTS = {1: (1, 1, 16), 2: (1, 2, 13), 4: (2, 2, 11), 6: (2, 3, 10), 8: (2, 4, 9)}
FEWEST_ANSWERS = 6  # On a page: nobody writes in them.

MARGIN = 12 * mm  # Clears what office printers cannot reach.
FOOTER = 4 * mm
GAP_ACROSS, GAP_DOWN = 12 * mm, 6 * mm  # Between puzzles. A caption adds to the second.
LARGEST_CELL = 22 * mm
CAPTION_HEIGHT, CAPTION_RISE = 1.5, 0.6  # Above the grid, in sizes of the title.
SMALL_TEXT = 0.8  # Of a title's size: the grade's, and the least that a long title shrinks to.
LONGEST_TITLE = 300  # Characters: more than any page has room for.
GREY = 0.35

# In cells, then the least and most in points. A thin line survives a copier, and a wall is two
# pixels on a screen that rounds a thin line up to one.
THIN_LINE = (0.014, 0.3, 0.6)
HEAVY_LINE = (0.09, 1.5, 3.0)
WIDEST_LINE = 0.16  # In cells, so that the smallest stay open.
DIGIT_SIZE, DIGIT_ROOM = 0.68, 0.68  # In cells: the type's size, and the most for its width.
DIGIT_HEIGHT = 0.71  # In ems.


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float


class Sheets:
    """Puzzles are drawn as they are added, and their answers at `close`."""

    def __init__(self, file: BinaryIO, typeface: Path, per_page: int, paper: str) -> None:
        self.paper = PAPERS[paper]
        register_fonts(typeface)
        self.canvas = Canvas(
            file,
            self.paper,
            invariant=True,
            initialFontName=SEEN,  # pyright: ignore[reportArgumentType]
        )
        self.canvas.setTitle("Puzzles")
        self.canvas.setCreator("PuzzleLens")
        self.lettering = Lettering(self.canvas, typeface)
        self.per_page = per_page
        self._on_page = 0
        self._answers: list[tuple[Puzzle, Grid, str]] = []

    def add(self, puzzle: Puzzle, title: str, remark: str, answer: Grid | None = None) -> None:
        self._place(puzzle, puzzle.givens, title, remark)
        if answer:
            self._answers.append((puzzle, answer, title))

    def close(self) -> None:
        self._end_page()
        self.per_page = max(self.per_page, FEWEST_ANSWERS)
        for puzzle, answer, title in self._answers:
            self._place(puzzle, answer, title, "answer")
        self._end_page()
        self.canvas.save()

    def _place(self, puzzle: Puzzle, digits: Grid, title: str, remark: str) -> None:
        slot, text_size = self._slot(), LAYOUTS[self.per_page][2]
        caption = CAPTION_HEIGHT * text_size
        cell = min(slot.width / puzzle.cols, (slot.height - caption) / puzzle.rows, LARGEST_CELL)
        width, height = cell * puzzle.cols, cell * puzzle.rows
        grid = Box(slot.left + (slot.width - width) / 2, slot.top - caption, width, height)
        self._caption(grid, slot, title, remark, text_size)
        self._lines(puzzle, grid, cell)
        self._digits(puzzle, digits, grid, cell)
        self._on_page += 1
        if self._on_page == self.per_page:
            self._end_page()

    def _slot(self) -> Box:
        across, down, _ = LAYOUTS[self.per_page]
        row, col = divmod(self._on_page, across)
        step_x = (self.paper[0] - 2 * MARGIN + GAP_ACROSS) / across
        step_y = (self.paper[1] - 2 * MARGIN - FOOTER + GAP_DOWN) / down
        top = self.paper[1] - MARGIN - row * step_y
        return Box(MARGIN + col * step_x, top, step_x - GAP_ACROSS, step_y - GAP_DOWN)

    def _caption(self, grid: Box, slot: Box, title: str, remark: str, size: float) -> None:
        """The title on the left and the remark on the right, wider than the grid if need be."""
        letters, small = self.lettering, SMALL_TEXT * size
        remark_width = letters.width(remark, small)
        beside = remark_width + size
        title, title_size = self._fitted(title, size, slot.width - beside)
        width = max(grid.width, letters.width(title, title_size) + beside)
        left, baseline = grid.left - (width - grid.width) / 2, grid.top + CAPTION_RISE * size
        letters.draw(left, baseline, title, title_size)
        self.canvas.setFillGray(GREY)
        letters.draw(left + width - remark_width, baseline, remark, small)
        self.canvas.setFillGray(0)

    def _fitted(self, title: str, size: float, room: float) -> tuple[str, float]:
        """A long title is first made smaller, then cut."""
        shown, length = title[:LONGEST_TITLE], min(len(title), LONGEST_TITLE)
        while length and (width := self.lettering.width(shown, SMALL_TEXT * size)) > room:
            length = min(length - 1, int(length * room / width) + 1)
            shown = title[:length].rstrip() + "…"
        return shown, size * min(1, room / (self.lettering.width(shown, size) or 1))

    def _lines(self, puzzle: Puzzle, grid: Box, cell: float) -> None:
        """Each weight is one path, so that no seam shows where its pieces meet."""
        rows, cols = puzzle.rows, puzzle.cols
        thin = [((0, row), (cols, row)) for row in range(1, rows)]
        thin += [((col, 0), (col, rows)) for col in range(1, cols)]
        corners = [(0, 0), (cols, 0), (cols, rows), (0, rows)]
        heavy = [*walls(puzzle), *zip(corners, corners[1:] + corners[:1], strict=True)]
        self.canvas.setLineCap(2)  # Square ends fill the corners.
        for lines, (share, least, most) in ((thin, THIN_LINE), (heavy, HEAVY_LINE)):
            path = self.canvas.beginPath()
            for (x, y), (to_x, to_y) in lines:
                path.moveTo(grid.left + x * cell, grid.top - y * cell)
                path.lineTo(grid.left + to_x * cell, grid.top - to_y * cell)
            self.canvas.setLineWidth(min(max(share * cell, least), most, WIDEST_LINE * cell))
            self.canvas.drawPath(path)

    def _digits(self, puzzle: Puzzle, digits: Grid, grid: Box, cell: float) -> None:
        signs = {digit: puzzle.symbol(digit) for row in digits for digit in row if digit}
        widths = {digit: self.lettering.width(sign, 1) for digit, sign in signs.items()}
        # One size for all, which the widest number must fit.
        size = cell * min(DIGIT_SIZE, DIGIT_ROOM / (max(widths.values(), default=0) or 1))
        for row, col in product(range(puzzle.rows), range(puzzle.cols)):
            if digit := digits[row][col]:
                x = grid.left + (col + 0.5) * cell - widths[digit] * size / 2
                y = grid.top - (row + 0.5) * cell - DIGIT_HEIGHT * size / 2
                self.lettering.draw(x, y, signs[digit], size)

    def _end_page(self) -> None:
        if self._on_page:
            self.canvas.setFillGray(GREY)
            self.canvas.setFont(SEEN, 8)
            number = f"page {self.canvas.getPageNumber()}"
            self.canvas.drawCentredString(self.paper[0] / 2, MARGIN - 4, number)
            self.canvas.showPage()
        self._on_page = 0
