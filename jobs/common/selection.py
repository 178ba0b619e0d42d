"""The part of an input that `--pages` and `--grid` ask for, and the order of names."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

from ...engine import Puzzle
from ...engine.errors import UsageError
from ...vision.picture import Picture
from .reading import InputPage
from .record import recorded_page

_RANGE = re.compile(r"\s*(\d{1,9})?\s*(?:([-–])\s*(\d{1,9})?\s*)?")


@dataclass(frozen=True)
class Pages:
    """Each range is its first and last page; None runs to the end."""

    ranges: tuple[tuple[int, int | None], ...] = ((1, None),)

    @classmethod
    def parse(cls, text: str, flag: str = "--pages", noun: str = "page") -> Self:
        ranges = []
        for part in text.split(","):
            match = _RANGE.fullmatch(part)
            if not match or not (match[1] or match[3]):
                raise UsageError(f"{flag} should be like 3, 2-5 or 1,4,7-, not {text!r}")
            first = int(match[1] or 1)
            last = int(match[3]) if match[3] else None if match[2] else first
            if first < 1 or (last is not None and last < first):
                raise UsageError(f"{flag} counts up from 1, so {part.strip()!r} names no {noun}")
            ranges.append((first, last))
        return cls(tuple(ranges))

    def __contains__(self, page: int) -> bool:
        return any(first <= page <= (last or page) for first, last in self.ranges)

    def among(self, count: int) -> list[int]:
        """Those that a document of `count` pages has, in its order."""
        chosen = {
            page
            for first, last in self.ranges
            for page in range(first, min(last or count, count) + 1)
        }
        if count and not chosen:
            raise UsageError(f"--pages names no page of this file, whose last is page {count}")
        return sorted(chosen)


ALL_PAGES = Pages()


@dataclass(frozen=True)
class Selection:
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

    def of_pages(self, pages: Iterable[InputPage]) -> Iterator[InputPage]:
        """Pages that have too few grids are passed over, unless all have."""
        most = 0
        for page in pages:
            if self.grid is None or page.picture is None or page.error:
                yield page
                continue
            most = max(most, len(page.readings))
            for reading in page.readings[self.grid - 1 : self.grid]:
                # A grid that was not read may be the one that was meant.
                yield replace(page, readings=[replace(reading, unread=page.readings[0].unread)])
        if self.grid and 0 < most < self.grid:
            raise self._past_the_last(most)

    def _past_the_last(self, last: int) -> UsageError:
        return UsageError(f"--grid {self.grid} names no grid here: the last is {last}")


def _page_of(content: Picture | Puzzle) -> int | None:
    if isinstance(content, Picture):
        return content.page or 1
    return recorded_page(content.record)


EVERYTHING = Selection()


def natural_order(name: str) -> tuple[list[str | int], str]:
    """Puts `page2` before `page10`, and a folder's files together."""
    pieces = re.split(r"([0-9]{1,30})", name.casefold().replace(os.sep, "\0"))
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], name
