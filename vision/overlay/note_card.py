"""A note set in lines. Lengths are in ems."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from ...drawing.marks import Note
from .shapes import Stencil, font_of

LINE_HEIGHT, PARAGRAPH_GAP, PADDING, BAR = 1.3, 0.3, 0.7, 0.3
FINEST_EM = 96  # Pixels: a larger stencil would look no better.


@dataclass(frozen=True)
class Card:
    title: str
    paragraphs: tuple[tuple[str, ...], ...]
    width: float

    @classmethod
    def of(cls, note: Note, width: float) -> "Card":
        room = width - 2 * PADDING - BAR
        paragraphs = tuple(tuple(_wrapped(text, room)) for text in note.paragraphs)
        longest = max(map(_length, (note.title, *(line for p in paragraphs for line in p))))
        return cls(note.title, paragraphs, longest + 2 * PADDING + BAR)

    @property
    def height(self) -> float:
        lines = 1 + sum(map(len, self.paragraphs))
        return lines * LINE_HEIGHT + len(self.paragraphs) * PARAGRAPH_GAP + 1.4 * PADDING


def lettering(card: Card, detail: float) -> tuple[Stencil, Stencil]:
    """The title and the body, at `detail` pixels to the em.

    They are set at the size at which they were measured: hinting makes small print wider.
    """
    fine, size = ((round(card.width * em), round(card.height * em)) for em in (FINEST_EM, detail))
    title, body = Image.new("L", fine), Image.new("L", fine)
    y = 0.7 * PADDING + LINE_HEIGHT / 2
    for image, lines in ((title, (card.title,)), *((body, lines) for lines in card.paragraphs)):
        for line in lines:
            at = (BAR + PADDING) * FINEST_EM, y * FINEST_EM
            ImageDraw.Draw(image).text(at, line, 255, font_of(FINEST_EM), "lm")
            y += LINE_HEIGHT
        y += PARAGRAPH_GAP

    def stencil(image: Image.Image) -> Stencil:
        coverage = np.asarray(image.resize(size, Image.Resampling.BOX), np.float32)
        return Stencil(coverage / np.float32(255), (0, 0, card.width, card.height))

    return stencil(title), stencil(body)


def _length(text: str) -> float:
    return font_of(FINEST_EM).getlength(text) / FINEST_EM


def _wrapped(text: str, room: float) -> Iterator[str]:
    # The digit that ends a sentence is not left on a line of its own.
    line, *words = re.split(r" (?!\S{1,3}$)", text)
    for word in words:
        if _length(f"{line} {word}") > room:
            yield line
            line = word
        else:
            line += f" {word}"
    yield line
