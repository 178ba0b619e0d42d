"""The part of an input that `--pages` and `--grid` ask for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ...engine import Puzzle
from ...engine.errors import UsageError
from ...formats.native import Recorded
from ...vision.picture import Picture
from .pages import ALL_PAGES, Pages
from .reading import Sheet
from .record_reading import recorded_page


@dataclass(frozen=True)
class Choice:
    pages: Pages | None = None
    grid: int | None = None
    """From 1: of each page or, without `pages`, of all the puzzles that are typed."""

    @property
    def opened_pages(self) -> Pages:
        return self.pages or ALL_PAGES

    def of_contents(self, contents: Iterable[Picture | Puzzle]) -> Iterator[Picture | Puzzle]:
        """What there is to read. A document has left out its other pages already."""
        counts, has_pages, found = Counter[int | None](), False, False
        for content in contents:
            page = _page_of(content) if self.pages else None
            has_pages = has_pages or page is not None
            if self.pages and (page is None or page not in self.pages):
                continue
            counts[page] += 1
            if isinstance(content, Picture) or self.grid in (None, counts[page]):
                found = True
                yield content
        if counts and not found:
            raise self._past_the_last(max(counts.values()))
        if self.pages and not found:
            raise UsageError(
                "--pages names no page that this input holds"
                if has_pages
                else "--pages is for documents and their records: --grid N picks a typed puzzle"
            )

    def of_sheets(self, sheets: Iterable[Sheet]) -> Iterator[Sheet]:
        """Pages that have too few grids are passed over, unless all have."""
        most = 0
        for sheet in sheets:
            if self.grid is None or sheet.picture is None or sheet.error:
                yield sheet
                continue
            most = max(most, len(sheet.readings))
            if readings := sheet.readings[self.grid - 1 : self.grid]:
                yield replace(sheet, readings=readings)
        if self.grid and 0 < most < self.grid:
            raise self._past_the_last(most)

    def _past_the_last(self, last: int) -> UsageError:
        return UsageError(f"--grid {self.grid} names no grid here: the last is {last}")


def _page_of(content: Picture | Puzzle) -> int | None:
    if isinstance(content, Picture):
        return content.page or 1
    return recorded_page(content.record) if isinstance(content, Recorded) else None


EVERYTHING = Choice()
