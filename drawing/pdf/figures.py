"""Grids with their captions, dealt into the slots of pages. Lengths are in points."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from reportlab.lib.units import mm

from ...engine import Grid, Puzzle
from ..grid import grid_shapes
from ..scene import scene
from ..shapes import Text
from .pages import GREY, Area, Pages
from .painter import Painter

# Puzzles a page: how many across and down, and the size of their titles.
LAYOUTS = {1: (1, 1, 16), 2: (1, 2, 13), 4: (2, 2, 11), 6: (2, 3, 10), 8: (2, 4, 9)}
FEWEST_ANSWERS, FEWEST_ON_SMALL_PAPER = 6, 4  # On a page: nobody writes in them.
SMALL_PAPER = 180 * mm

GAP_ACROSS, GAP_DOWN = 12 * mm, 6 * mm  # Between slots. A caption adds to the second.
LARGEST_CELL = 22 * mm
# In sizes of the title.
CAPTION_HEIGHT, CAPTION_RISE = 1.5, 0.6
HEADING_HEIGHT, NOTE_HEIGHT = 2.4, 1.3
HEADING_SIZE, REMARK_SIZE, NOTE_SIZE = 1.2, 0.8, 0.7
SMALLEST_CLUE = 3.3  # The height of its figures: about the finest print of a newspaper.
WORTHWHILE = 1.2  # A puzzle that takes more room prints its clues at least this much larger.


@dataclass(frozen=True)
class Figure:
    """The title and the remark go above the grid, and the notes under it, on the left and right."""

    puzzle: Puzzle
    title: str
    remark: str
    answer: Grid | None = None
    notes: tuple[str, str] = ("", "")
    heading: str = ""
    """With one, it starts a row."""


class Slots(NamedTuple):
    """Those that one figure takes."""

    row: int
    col: int
    tall: int
    wide: int


Page = list[tuple[Figure, Slots]]


@dataclass(frozen=True)
class Layout:
    pages: Pages
    per_page: int
    is_bookish: bool = False
    """Whether it has room for headings and notes, and sets an answer's givens in bold."""
    least_cell: float = 0

    @property
    def size(self) -> float:
        """Of a title."""
        return LAYOUTS[self.per_page][2] * self.pages.scale

    def for_answers(self, least_cell: float = 0) -> "Layout":
        fewest = FEWEST_ON_SMALL_PAPER if self.pages.size[0] < SMALL_PAPER else FEWEST_ANSWERS
        return replace(self, per_page=max(self.per_page, fewest), least_cell=least_cell)

    def dealt(self, figures: Iterable[Figure], body: Area, opening: float = 0) -> Iterator[Page]:
        """In reading order. So much of the first page stays free, which may leave it empty."""
        across, down, _ = LAYOUTS[self.per_page]
        passed = across * math.ceil(opening / (body.height + GAP_DOWN) * down)
        page: Page = []
        taken = set(range(passed))
        for figure in figures:
            tall, wide = self._span(figure.puzzle, body)
            if figure.heading and taken:
                taken = set(range(across * (max(taken) // across + 1)))
            while not (free := _free(taken, tall, wide, across, down)):
                yield page
                page, taken = [], set()
            taken.update(free, range(free[0]))
            page.append((figure, Slots(*divmod(free[0], across), tall, wide)))
        if page:
            yield page

    def draw(self, figure: Figure, slots: Slots, body: Area) -> tuple[Area, Area]:
        """Returns where its remark and its right-hand note are."""
        pages, puzzle, size = self.pages, figure.puzzle, self.size
        slot = self._area(slots, body)
        if figure.heading:
            y = slot.top - HEADING_SIZE * size
            width = pages.write(body.left, y, figure.heading, HEADING_SIZE * size)
            pages.rule(body.left + width + size / 2, body.right, y + size / 3, GREY)
        cell, top = self._cell(puzzle, slot), slot.top - self._above
        width, height = cell * puzzle.cols, cell * puzzle.rows
        grid = Area(slot.left + (slot.width - width) / 2, top, width, height)
        texts = (figure.title, size, 0), (figure.remark, REMARK_SIZE * size)
        remark = self._line(grid, slot, grid.top + CAPTION_RISE * size, *texts)
        texts = (figure.notes[0], NOTE_SIZE * size, GREY), (figure.notes[1], NOTE_SIZE * size)
        note = self._line(grid, slot, grid.bottom - (NOTE_HEIGHT - 0.1) * size, *texts)
        painter = Painter(pages.canvas, pages.typesetter, (grid.left, grid.top), cell)
        painter.has_bold_givens = self.is_bookish and figure.answer is not None
        painter.paint(scene(puzzle, written=figure.answer or puzzle.givens).shapes)
        return remark, note

    def _line(
        self,
        grid: Area,
        slot: Area,
        baseline: float,
        left: tuple[str, float, float],
        right: tuple[str, float],
    ) -> Area:
        """Words at both ends, wider than the grid if need be. Returns the right ones' place."""
        pages, (text, size, grey) = self.pages, left
        right = pages.fitted(*right, slot.width * (0.6 if text else 1))
        beside = pages.typesetter.width(*right) + size
        text, size = pages.fitted(text, size, slot.width - beside)
        width = max(grid.width, pages.typesetter.width(text, size) + beside)
        line = replace(grid, left=grid.left - (width - grid.width) / 2, width=width)
        pages.write(line.left, baseline, text, size, grey=grey)
        width = pages.write(line.right, baseline, *right, align=1, grey=GREY)
        return Area(line.right - width, baseline + right[1], width, 1.3 * right[1])

    @property
    def _above(self) -> float:
        return (CAPTION_HEIGHT + HEADING_HEIGHT * self.is_bookish) * self.size

    def _cell(self, puzzle: Puzzle, slot: Area) -> float:
        height = slot.height - self._above - NOTE_HEIGHT * self.size * self.is_bookish
        return min(slot.width / puzzle.cols, height / puzzle.rows, LARGEST_CELL)

    def _span(self, puzzle: Puzzle, body: Area) -> tuple[int, int]:
        """A puzzle takes several slots where it would be too small to read in one."""
        across, down, _ = LAYOUTS[self.per_page]
        clues = sorted(shape.height for shape in grid_shapes(puzzle) if isinstance(shape, Text))
        least = max(self.least_cell, SMALLEST_CLUE / clues[len(clues) // 2] if clues else 0)
        spans = sorted(product(range(1, down + 1), range(1, across + 1)), key=math.prod)
        cells = {span: self._cell(puzzle, self._area(Slots(0, 0, *span), body)) for span in spans}
        wanted = least * WORTHWHILE if cells[1, 1] < least else 0
        return next((span for span in spans if cells[span] >= wanted), spans[-1])

    def _area(self, slots: Slots, body: Area) -> Area:
        across, down, _ = LAYOUTS[self.per_page]
        gap = GAP_ACROSS * self.pages.scale**2
        step_x, step_y = (body.width + gap) / across, (body.height + GAP_DOWN) / down
        left, top = body.left + slots.col * step_x, body.top - slots.row * step_y
        return Area(left, top, slots.wide * step_x - gap, slots.tall * step_y - GAP_DOWN)


def _free(taken: set[int], tall: int, wide: int, across: int, down: int) -> list[int]:
    """The first such block of slots, which are numbered in reading order."""
    for top, left in product(range(down - tall + 1), range(across - wide + 1)):
        places = product(range(top, top + tall), range(left, left + wide))
        if taken.isdisjoint(block := [row * across + col for row, col in places]):
            return block
    return []
