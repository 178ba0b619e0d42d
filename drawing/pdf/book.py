"""A book: cover, contents, a chapter for each kind, and the answers. Lengths are in points.

All pages are dealt before any is drawn, so that each can name the others.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import BinaryIO, NamedTuple

from reportlab.lib.units import mm

from ...engine import Grid, Puzzle
from ...engine.kinds import Kind
from ...engine.phrases import capitalized, counted, listed
from ..examples import examples
from .cover import draw_cover
from .figures import LAYOUTS, Figure, Layout, Page
from .pages import GREY, Area, Pages
from .painter import Painter

ANSWERS, CONTENTS = "Answers", "Contents"
LEAST_CELL, LEAST_ANSWER_CELL = 5.5 * mm, 3.5 * mm  # To write in, and to read.
# These shrink on small paper.
RUNNING_HEAD, RUNNING_SIZE = 9 * mm, 8
CHAPTER_SIZE, TEXT_SIZE = 24, 11
CONTENTS_HEAD, TIGHTEST_LINE, WIDEST_LINE = 56, 15, 22
OPENING = 64 * mm  # For a chapter's name, rules and examples.
EXAMPLE_CELL, EXAMPLE_GAP = 11 * mm, 1.5  # The gap is in cells: no two share a lattice.


class BookPuzzle(NamedTuple):
    puzzle: Puzzle
    answer: Grid
    grade: str
    """Its section within its kind's chapter. Empty in a book without grades."""
    credit: str
    """What its publisher printed with it."""


class _Leaf(NamedTuple):
    """One page, with the number of each puzzle on it."""

    chapter: str
    layout: Layout
    figures: Page
    numbers: range
    opens: Kind | None = None


class _Entry(NamedTuple):
    """A line of the contents, and a bookmark."""

    name: str
    depth: int
    numbers: range
    leaf: int


def draw_book(
    file: BinaryIO,
    title: str,
    puzzles: Sequence[BookPuzzle],
    per_page: int,
    paper: str,
    binding: float,
) -> set[str]:
    """The puzzles come by kind and then by grade. Returns the signs that no font has."""
    pages = Pages(file, paper, title, binding)
    _Book(pages, title, puzzles, per_page).draw()
    pages.canvas.showOutline()
    pages.canvas.save()
    return pages.typesetter.missing


class _Book:
    def __init__(
        self, pages: Pages, title: str, puzzles: Sequence[BookPuzzle], per_page: int
    ) -> None:
        self.pages, self.title, self.puzzles = pages, title, puzzles
        self.kinds = list(dict.fromkeys(each.puzzle.definition for each in puzzles))
        self.leaves: list[_Leaf] = []
        self.entries: list[_Entry] = []
        self._deal_puzzles(layout := Layout(pages, per_page, True, LEAST_CELL))
        count = len(self.entries) + 1
        self._deal_answers(layout.for_answers(LEAST_ANSWER_CELL))
        self.contents = self.entries[:count]
        """The sections of the answers have only bookmarks."""
        height = pages.body.height / pages.scale - CONTENTS_HEAD
        self.lines_a_page = int(height // TIGHTEST_LINE)
        self.line_height = min(WIDEST_LINE, height / min(count, self.lines_a_page)) * pages.scale
        self.first_page = 2 + math.ceil(len(self.contents) / self.lines_a_page)
        self.pages_of: dict[int, list[int]] = {}
        """By a puzzle's number: its page, and that of its answer."""
        for page, leaf in enumerate(self.leaves, self.first_page):
            for number in leaf.numbers:
                self.pages_of.setdefault(number, []).append(page)

    @property
    def body(self) -> Area:
        return self.pages.body.below(RUNNING_HEAD * self.pages.scale)

    def _sections(self, by_grade: bool) -> Iterator[tuple[Kind, str, range]]:
        start = 1
        keys = ((each.puzzle.definition, each.grade * by_grade) for each in self.puzzles)
        for (kind, grade), members in groupby(keys):
            yield kind, grade, (numbers := range(start, start + len([*members])))
            start = numbers.stop

    def _deal_puzzles(self, layout: Layout) -> None:
        graded = [(grade, numbers) for _, grade, numbers in self._sections(True) if grade]
        headings = {numbers.start: capitalized(grade) for grade, numbers in graded}
        for kind, _, numbers in self._sections(False):
            figures = []
            for number in numbers:
                puzzle, _, grade, credit = self.puzzles[number - 1]
                remark = " · ".join(filter(None, (kind.title, grade)))
                heading = headings.get(number, "")
                figures.append(Figure(puzzle, f"No. {number}", remark, None, (credit, ""), heading))
            start = len(self.leaves)
            self._deal(kind.title, layout, figures, numbers.start, OPENING * self.pages.scale)
            self.leaves[start] = self.leaves[start]._replace(opens=kind)
            self.entries.append(_Entry(kind.title, 0, numbers, start))
            for _, section in graded:
                if section.start in numbers:
                    self._enter(headings[section.start], section, start)

    def _deal_answers(self, layout: Layout) -> None:
        start, sections = len(self.leaves), list(self._sections(False))
        headings = {numbers.start: f"{ANSWERS}: {kind.title}" for kind, _, numbers in sections}
        figures = [
            Figure(each.puzzle, f"No. {number}", "", each.answer, heading=headings.get(number, ""))
            for number, each in enumerate(self.puzzles, 1)
        ]
        self._deal(ANSWERS, layout, figures, 1)
        self.entries.append(_Entry(ANSWERS, 0, range(1, len(figures) + 1), start))
        for kind, _, numbers in sections if len(sections) > 1 else ():
            self._enter(kind.title, numbers, start)

    def _deal(
        self, chapter: str, layout: Layout, figures: list[Figure], number: int, opening: float = 0
    ) -> None:
        for page in layout.dealt(figures, self.body, opening):
            self.leaves.append(_Leaf(chapter, layout, page, range(number, number + len(page))))
            number += len(page)

    def _enter(self, name: str, numbers: range, start: int) -> None:
        """A section of the chapter that starts on that leaf."""
        leaves = range(start, len(self.leaves))
        leaf = next(leaf for leaf in leaves if numbers.start in self.leaves[leaf].numbers)
        self.entries.append(_Entry(name, 1, numbers, leaf))

    def draw(self) -> None:
        canvas, count = self.pages.canvas, counted(len(self.puzzles), "puzzle")
        draw_cover(self.pages, self.title, f"{count}: {listed([k.title for k in self.kinds])}")
        canvas.addOutlineEntry(CONTENTS, CONTENTS)
        canvas.bookmarkPage(CONTENTS)
        for start in range(0, len(self.contents), self.lines_a_page):
            self._draw_contents(self.contents[start : start + self.lines_a_page])
        for leaf in self.leaves:
            self._draw_leaf(leaf)
        for index, entry in enumerate(self.entries):
            # ReportLab keeps one name for each key, and a page may start several sections.
            canvas.addOutlineEntry(entry.name, f"entry {index}", entry.depth)

    def _draw_contents(self, entries: Sequence[_Entry]) -> None:
        pages, body = self.pages, self.pages.body
        size, large = TEXT_SIZE * pages.scale, CHAPTER_SIZE * pages.scale
        pages.write(body.left, body.top - large, CONTENTS, large, bold=True)
        line = replace(body.below(CONTENTS_HEAD * pages.scale), height=self.line_height)
        for name, depth, numbers, leaf in entries:
            y, left, page = line.top - size, line.left + 1.5 * size * depth, self.first_page + leaf
            span = f"No. {numbers[0]}" + f" to {numbers[-1]}" * (len(numbers) > 1)
            pages.write(left, y, name, size, grey=GREY * depth)
            pages.write(line.left + line.width / 2, y, span, size, grey=GREY)
            pages.write(line.right, y, str(page), size, align=1, grey=GREY * depth)
            if not depth:
                pages.rule(line.left, line.right, line.top + size / 4, 0.7)
            self._link(line, page)
            line = replace(line, top=line.bottom)
        pages.turn()

    def _draw_leaf(self, leaf: _Leaf) -> None:
        pages, body = self.pages, self.body
        pages.canvas.bookmarkPage(f"page {pages.number}")
        for index, entry in enumerate(self.entries):
            if self.first_page + entry.leaf == pages.number:
                pages.canvas.bookmarkPage(f"entry {index}")
        size = RUNNING_SIZE * pages.scale
        y = pages.body.top - size
        width = pages.write(body.right, y, leaf.chapter, size, align=1, grey=GREY)
        head = pages.fitted(self.title, size, body.width - width - 4 * size)
        pages.write(body.left, y, *head, grey=GREY)
        if leaf.opens:
            share = leaf.figures[0][1].row / LAYOUTS[leaf.layout.per_page][1] if leaf.figures else 1
            self._draw_opening(leaf.opens, replace(body, height=share * body.height))
        for (figure, slots), number in zip(leaf.figures, leaf.numbers, strict=True):
            posed, answered = self.pages_of[number]
            if figure.answer:
                figure = replace(figure, remark=f"puzzle on page {posed}")
                self._link(leaf.layout.draw(figure, slots, body)[0], posed)
            else:
                figure = replace(figure, notes=(figure.notes[0], f"answer on page {answered}"))
                self._link(leaf.layout.draw(figure, slots, body)[1], answered)
        pages.turn()

    def _draw_opening(self, kind: Kind, area: Area) -> None:
        pages = self.pages
        size, large = TEXT_SIZE * pages.scale, CHAPTER_SIZE * pages.scale
        pages.write(area.left, area.top - large, kind.title, large, bold=True)
        area = pages.paragraph(area.below(1.5 * large), kind.rules_in_words, size).below(1.5 * size)
        shown = examples(kind)
        widths = [right - left for _, (left, _, right, _), _ in shown]
        tallest = max(bottom - top for _, (_, top, _, bottom), _ in shown)
        cell = min(
            EXAMPLE_CELL * pages.scale,
            area.width / (sum(widths) + EXAMPLE_GAP * len(shown)),
            (area.height - 4 * size) / tallest,
        )
        spare = min(area.height - 4 * size - tallest * cell, 6 * cell)
        x, floor = area.left, area.top - spare / 3 - tallest * cell
        for (shapes, (left, _, _, bottom), caption), width in zip(shown, widths, strict=True):
            origin = x - left * cell, floor + bottom * cell
            Painter(pages.canvas, pages.typesetter, origin, cell).paint(shapes)
            room = (width + EXAMPLE_GAP) * cell
            words = pages.fitted(caption, 0.85 * size, room - size / 2)
            pages.write(x, floor - 1.4 * size, *words, grey=GREY)
            x += room

    def _link(self, area: Area, page: int) -> None:
        box = area.left, area.bottom, area.right, area.top
        self.pages.canvas.linkRect("", f"page {page}", box, thickness=0)
