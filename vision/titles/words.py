"""The words on a sheet and where they lie, as Tesseract reads them."""

import shutil
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..picture import Word
from .lines import HEIGHT, Line, find_lines, inked
from .sheet import Sheet
from .stars import find_stars

LEAST_CONFIDENCE = 20  # Of 100.
UPRIGHT_SIGNS = range(4, 13)  # Print that runs up or down is read only if it may be one word.
MOST_LINES = 300  # Many times the captions of a page. Of more, the tallest are read.
PATIENCE = 60  # Seconds.


class _Found(NamedTuple):
    text: str
    confidence: float
    box: Sequence[float]
    """Its left, top, right and bottom."""


def has_tesseract() -> bool:
    return bool(shutil.which("tesseract"))


def recognise(sheet: Sheet) -> list[Word]:
    """A row of stars is a word too."""
    (dark, light), found = sheet.inks, []
    for text, left, top, right, bottom in find_stars(inked(dark)):
        found.append(_Found(text, 100, (left, top, right, bottom)))
        dark[top - 2 : bottom + 2, left - 2 : right + 2] = 0
    lines = [*find_lines(dark, sheet.grey), *find_lines(light, 255 - sheet.grey)]
    lines = sorted(lines, key=lambda line: line.box[1] - line.box[3])[:MOST_LINES]
    upright = list(_upright_lines(dark, sheet.grey, lines))
    read = _read([line.pixels for line in (*lines, *upright)])
    for line, words in zip(lines, read, strict=False):
        left, top, right, bottom = line.box
        scale, start = (right - left + 2 * line.margin) / line.pixels.shape[1], left - line.margin
        # Tesseract's box of a word may run on over those that follow.
        starts = [*(word.box[0] for word in words[1:]), line.pixels.shape[1]]
        for (text, confidence, (x, _, end, _)), following in zip(words, starts, strict=False):
            end = max(x + 1, min(end, following))
            box = max(start + x * scale, left), top, min(start + end * scale, right), bottom
            found.append(_Found(text, confidence, box))
    for line, words in zip(upright, read[len(lines) :], strict=True):
        found += [words[0]._replace(box=line.box)] if len(words) == 1 else []
    # Print may be found in both shades, or both ways up.
    kept = (word for word in found if not any(_hides(other, word) for other in found))
    return [Word(text, sheet.in_picture(*box), confidence) for text, confidence, box in kept]


def _upright_lines(ink: np.ndarray, grey: np.ndarray, level: Sequence[Line]) -> Iterator[Line]:
    """Each of them both ways round. They are looked for in what the level lines leave."""
    rest = np.ascontiguousarray(ink.T)
    for left, top, right, bottom in (line.box for line in level if line.signs > 2):
        rest[left:right, top:bottom] = 0
    for line in find_lines(rest, grey.T):
        top, left, bottom, right = line.box
        if line.signs in UPRIGHT_SIGNS:
            for pixels in (line.pixels[::-1], line.pixels[:, ::-1]):
                yield line._replace(pixels=pixels, box=(left, top, right, bottom))


def _hides(one: _Found, other: _Found) -> bool:
    """Whether it is surer, covers the other's middle, and is no mere piece of it."""
    left, top, right, bottom = one.box
    x, y = (other.box[0] + other.box[2]) / 2, (other.box[1] + other.box[3]) / 2
    is_better = one.confidence > other.confidence and 2 * len(one.text) > len(other.text)
    return is_better and left < x < right and top < y < bottom


def _read(lines: Sequence[np.ndarray]) -> list[list[_Found]]:
    """They are read as one picture, since Tesseract is slow to start."""
    found: list[list[_Found]] = [[] for _ in lines]
    if lines:
        tops = np.cumsum([HEIGHT, *(len(line) + HEIGHT for line in lines)])
        page = np.full((tops[-1], max(line.shape[1] for line in lines) + 2 * HEIGHT), 255, np.uint8)
        for line, top in zip(lines, tops, strict=False):
            page[top : top + len(line), HEIGHT : HEIGHT + line.shape[1]] = line
        for word in _tesseract(page):
            left, top, right, bottom = word.box
            box = left - HEIGHT, top, right - HEIGHT, bottom
            found[np.searchsorted(tops[1:-1], (top + bottom) / 2)].append(word._replace(box=box))
    return found


def _tesseract(pixels: np.ndarray) -> Iterator[_Found]:
    import pytesseract  # Slow to import.
    from PIL import Image

    image = Image.fromarray(pixels)
    image.format = "PPM"  # Or it would be compressed for its way to the program.
    try:
        config = "--psm 6 --dpi 200 -c tessedit_do_invert=0"
        table = pytesseract.image_to_data(image, config=config, timeout=PATIENCE)
    except RuntimeError:  # A title is not worth the page's puzzles.
        return
    for row in str(table).splitlines()[1:]:
        *_, left, top, width, height, confidence, text = row.split("\t")
        if text.strip() and float(confidence) >= LEAST_CONFIDENCE:
            x, y = int(left), int(top)
            yield _Found(text.strip(), float(confidence), (x, y, x + int(width), y + int(height)))
