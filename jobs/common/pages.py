"""The pages of a document that the user asked for."""

import re
from dataclasses import dataclass
from typing import Self

from ...engine.errors import UsageError

_RANGE = re.compile(r"\s*(\d{1,9})?\s*(?:([-–])\s*(\d{1,9})?\s*)?")


@dataclass(frozen=True)
class Pages:
    """Each range is its first and last page; None runs to the end."""

    ranges: tuple[tuple[int, int | None], ...] = ((1, None),)

    @classmethod
    def parse(cls, text: str) -> Self:
        ranges = []
        for part in text.split(","):
            match = _RANGE.fullmatch(part)
            if not match or not (match[1] or match[3]):
                raise UsageError(f"--pages should be like 3, 2-5 or 1,4,7-, not {text!r}")
            first = int(match[1] or 1)
            last = int(match[3]) if match[3] else None if match[2] else first
            if first < 1 or (last is not None and last < first):
                raise UsageError(f"--pages counts up from 1, so {part.strip()!r} names no page")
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
