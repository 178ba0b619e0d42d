"""Print sheets: a vector PDF with several puzzles a page. Lengths are in points."""

import math
from dataclasses import dataclass
from itertools import product
from typing import BinaryIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ...engine import Grid, Puzzle
from ..scene import scene
from ..shapes import Text
from .painter import Painter
from .text import SEEN, Typesetter, register_fonts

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
SMALLEST_CLUE = 3.3  # The height of its figures: about the finest print of a newspaper.
WORTHWHILE = 1.2  # A puzzle that takes more room prints its clues at least this much larger.


@dataclass(frozen=True)
class _Area:
    left: float
    top: float
    width: float
    height: float


class PrintSheets:
    """Puzzles are drawn as they are added, and their answers at `close`."""

    def __init__(self, file: BinaryIO, per_page: int, paper: str) -> None:
        self.paper = PAPERS[paper]
        register_fonts()
        self.canvas = Canvas(
            file,
            self.paper,
            invariant=True,
            initialFontName=SEEN,  # pyright: ignore[reportArgumentType]
        )
        self.canvas.setTitle("Puzzles")
        self.canvas.setCreator("PuzzleLens")
        self.typesetter = Typesetter(self.canvas)
        self.per_page = per_page
        self._taken: set[tuple[int, int]] = set()
        """The row and column of each slot of this page that is filled or passed."""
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
        across, down, text_size = LAYOUTS[self.per_page]
        shapes, caption = scene(puzzle, written=digits).shapes, CAPTION_HEIGHT * text_size
        clues = sorted(s.height for s in shapes if isinstance(s, Text) and s.role == "clue")

        def cell_in(slot: _Area) -> float:
            width, height = slot.width / puzzle.cols, (slot.height - caption) / puzzle.rows
            return min(width, height, LARGEST_CELL)

        # A puzzle takes several slots where its clues would be too small to read in one.
        least = SMALLEST_CLUE / clues[len(clues) // 2] if clues else 0
        spans = sorted(product(range(1, down + 1), range(1, across + 1)), key=math.prod)
        cells = {span: cell_in(self._area(0, 0, *span)) for span in spans}
        wanted = least * WORTHWHILE if cells[1, 1] < least else 0
        slot = self._take(*next((span for span in spans if cells[span] >= wanted), spans[-1]))
        cell = cell_in(slot)
        width, height = cell * puzzle.cols, cell * puzzle.rows
        grid = _Area(slot.left + (slot.width - width) / 2, slot.top - caption, width, height)
        self._caption(grid, slot, title, remark, text_size)
        Painter(self.canvas, self.typesetter, (grid.left, grid.top), cell).paint(shapes)

    def _take(self, tall: int, wide: int) -> _Area:
        """The next free place for so many slots, in reading order."""
        across, down, _ = LAYOUTS[self.per_page]
        for row, col in product(range(down - tall + 1), range(across - wide + 1)):
            slots = set(product(range(row, row + tall), range(col, col + wide)))
            if not slots & self._taken:
                passed = (divmod(slot, across) for slot in range(row * across + col))
                self._taken.update(slots, passed)
                return self._area(row, col, tall, wide)
        self._end_page()
        return self._take(tall, wide)

    def _area(self, row: int, col: int, tall: int, wide: int) -> _Area:
        across, down, _ = LAYOUTS[self.per_page]
        step_x = (self.paper[0] - 2 * MARGIN + GAP_ACROSS) / across
        step_y = (self.paper[1] - 2 * MARGIN - FOOTER + GAP_DOWN) / down
        left, top = MARGIN + col * step_x, self.paper[1] - MARGIN - row * step_y
        return _Area(left, top, wide * step_x - GAP_ACROSS, tall * step_y - GAP_DOWN)

    def _caption(self, grid: _Area, slot: _Area, title: str, remark: str, size: float) -> None:
        """The title on the left and the remark on the right, wider than the grid if need be."""
        letters, small = self.typesetter, SMALL_TEXT * size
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
        while length and (width := self.typesetter.width(shown, SMALL_TEXT * size)) > room:
            length = min(length - 1, int(length * room / width) + 1)
            shown = title[:length].rstrip() + "…"
        return shown, size * min(1, room / (self.typesetter.width(shown, size) or 1))

    def _end_page(self) -> None:
        if self._taken:
            self.canvas.setFillGray(GREY)
            self.canvas.setFont(SEEN, 8)
            number = f"page {self.canvas.getPageNumber()}"
            self.canvas.drawCentredString(self.paper[0] / 2, MARGIN - 4, number)
            self.canvas.showPage()
        self._taken = set()
