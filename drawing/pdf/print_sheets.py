"""Print sheets: a vector PDF with several puzzles a page. Lengths are in points."""

from collections.abc import Iterable
from typing import BinaryIO

from ...engine import Grid, Puzzle
from .figures import Figure, Layout
from .pages import LEADING, Area, Pages

HEADING_SIZE, RULES_SIZE = 18, 10
HEAD_HEIGHT = 3.4 * HEADING_SIZE  # Of a worksheet's heading and its line for a name.
NAME_SHARE = 0.66  # Of that line. The rest is for the date.


class PrintSheets:
    """With a `heading` they are worksheets. Nothing is drawn before `close`."""

    def __init__(
        self, file: BinaryIO, per_page: int, paper: str, binding: float = 0, heading: str = ""
    ) -> None:
        self._pages = Pages(file, paper, heading or "Puzzles", binding)
        self._layout, self._heading = Layout(self._pages, per_page), heading
        self._puzzles: list[Figure] = []
        self._answers: list[Figure] = []

    def add(self, puzzle: Puzzle, title: str, remark: str, answer: Grid | None = None) -> None:
        self._puzzles.append(Figure(puzzle, title, remark))
        if answer:
            self._answers.append(Figure(puzzle, title, "answer", answer))

    def close(self) -> set[str]:
        """Returns the signs that no font has."""
        self._draw(self._puzzles, self._layout, bool(self._heading))
        self._draw(self._answers, self._layout.for_answers(), False)
        self._pages.canvas.save()
        return self._pages.typesetter.missing

    def _draw(self, figures: list[Figure], layout: Layout, is_worksheet: bool) -> None:
        pages = self._pages
        # A page's rules depend on its puzzles, so these are dealt as if under the longest.
        longest = sorted(map(len, self._rules(figures)))[-layout.per_page :]
        head = self._head_height(sum(longest)) if is_worksheet else 0
        for page in layout.dealt(figures, pages.body.below(head)):
            body = self._head(figure for figure, _ in page) if is_worksheet else pages.body
            for figure, slots in page:
                layout.draw(figure, slots, body)
            pages.turn()

    def _head(self, figures: Iterable[Figure]) -> Area:
        """Returns what is left for the puzzles."""
        pages, body = self._pages, self._pages.body
        large, size = HEADING_SIZE * pages.scale, RULES_SIZE * pages.scale
        heading = pages.fitted(self._heading, large, body.width)
        pages.write(body.left, body.top - large, *heading, bold=True)
        y, middle = body.top - 2.7 * large, body.left + NAME_SHARE * body.width
        for word, left, right in (("Name", body.left, middle - size), ("Date", middle, body.right)):
            pages.rule(left + pages.write(left, y, word, size) + size / 2, right, y - 1)
        lines = [line for rules in self._rules(figures) for line in rules]
        for count, line in enumerate(lines):
            pages.write(body.left, body.top - self._head_height(count), line, size)
        return body.below(self._head_height(len(lines)))

    def _head_height(self, lines: int) -> float:
        return (HEAD_HEIGHT + (lines + 1) * LEADING * RULES_SIZE) * self._pages.scale

    def _rules(self, figures: Iterable[Figure]) -> list[list[str]]:
        """The lines for each of their kinds."""
        pages, kinds = self._pages, dict.fromkeys(each.puzzle.definition for each in figures)
        texts = (f"{kind.title}: {kind.rules_in_words}" for kind in kinds)
        return [pages.wrapped(text, RULES_SIZE * pages.scale, pages.body.width) for text in texts]
