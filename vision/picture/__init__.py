"""A picture whose pixels are decoded only when, and only as finely as, they are needed."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ...engine.errors import LimitError

if TYPE_CHECKING:
    from ...drawing.raster.painter import Canvas

Pixels = NDArray[np.uint8]

MAX_PIXELS = 210_000_000  # Phones take 200 megapixels.
MAX_PAGES = 2_000


@dataclass(frozen=True, eq=False)
class Word:
    text: str
    corners: NDArray[np.floating]
    """The four (x, y) of its box in the full-size picture."""
    confidence: float | None = None
    """Tesseract's, out of 100. A PDF's own text has none."""


class Picture(ABC):
    """One picture, or one page of a document.

    `width` and `height` are the full size as displayed. `page` counts from 1, and is None
    where the file has no pages. `format` is None for an array.
    """

    profile: bytes | None = None
    """The ICC profile that describes the RGB pixels, if the file has one."""

    lossy: bool = False
    """Whether the file's compression gave up detail."""

    def __init__(self, width: int, height: int, format: str | None, page: int | None) -> None:
        if width * height > MAX_PIXELS:
            raise LimitError(
                f"the picture is {width}×{height} pixels, "
                f"past the limit of {MAX_PIXELS // 10**6} megapixels"
            )
        self.width = width
        self.height = height
        self.format = format
        self.page = page
        self._copies: list[Pixels] = []  # Coarsest first.

    def pixels(self, scale: float = 1.0) -> Pixels:
        """The cheapest RGB copy that is at least `scale` times the full size, at most full size.

        The array is kept and returned again, so a change to it shows in later calls.
        """
        scale = min(scale, 1.0)
        height, width = math.ceil(self.height * scale), math.ceil(self.width * scale)
        for copy in self._copies:
            if copy.shape[0] >= height and copy.shape[1] >= width:
                return copy
        with memory_limit():
            self._copies.append(self._decode(scale))
        return self._copies[-1]

    def canvas(self) -> "Canvas":
        """The full-size pixels, handed over to be drawn on: the picture forgets this copy."""
        pixels = self.pixels()
        self._copies = [copy for copy in self._copies if copy is not pixels]
        return pixels

    def rgba(self) -> Pixels | None:
        """A new full-size copy with its alpha channel, or None if the picture has none."""
        return None

    def as_printed(self) -> "Picture | None":
        """The page without what was typed or drawn onto it, if the file keeps any such apart."""
        return None

    def words(self) -> list[Word]:
        """The page's own text, in the order that it was set, if the file holds any as text."""
        return []

    @abstractmethod
    def _decode(self, scale: float) -> Pixels:
        """A new RGB array of at least this scale, which is at most 1."""


def check_page_count(pages: int) -> None:
    if pages > MAX_PAGES:
        raise LimitError(f"the file is past the limit of {MAX_PAGES:,} pages")


@contextmanager
def memory_limit() -> Iterator[None]:
    """Report running out of memory as the limit that it is."""
    try:
        yield
    except MemoryError:
        raise LimitError("the picture is too large for the memory available") from None
