"""Words beside a grid: a note on a card, or a caption on a pill."""

import cmath
import re
from collections.abc import Iterator
from typing import NamedTuple

from .marks import Caption, Note, Sample
from .shapes import Path, Point, Shape, Text, rectangle, rounded, square
from .theme import DIGIT_HEIGHT, Tone
from .typeface import text_width

# In ems.
LINE_HEIGHT, PARAGRAPH_GAP, PADDING, BAR, RADIUS, RIM = 1.3, 0.3, 0.7, 0.3, 0.3, 0.04
PILL_HEIGHT = 1.65
SAMPLE_SIDE, SAMPLE_PEN, SAMPLE_ROOM = 1.1, 0.15, 1.6  # Of a mark in a key.
USUAL_LINE = 30  # It spans the grid.
# In cells.
GAP = 0.2  # From the frame.
CAPTION_HEIGHT = 0.56
CAPTION_GRID_SHARE = 0.06  # Of the grid's width: many small cells must not mean tiny text.


class Card(NamedTuple):
    """Its shapes and its size are in ems, from its top left corner."""

    shapes: tuple[Shape, ...]
    width: float
    height: float

    def placed(self, left: float, top: float, em: float) -> Iterator[Shape]:
        for shape in self.shapes:
            if isinstance(shape, Path):
                lines = (((left + x * em, top + y * em) for x, y in line) for line in shape.lines)
                yield shape._replace(lines=tuple(map(tuple, lines)))
            elif isinstance(shape, Text):
                at = left + shape.at[0] * em, top + shape.at[1] * em
                yield shape._replace(at=at, height=shape.height * em, room=shape.room * em)


def note_em(rows: int, cols: int) -> float:
    """The usual size of a note's type, in cells."""
    return max(cols, 0.7 * rows) / USUAL_LINE


def note_card(note: Note, longest: float, is_full_width: bool = False) -> Card:
    """At most `longest` ems wide, but for its title."""
    left, y = BAR + PADDING, 0.7 * PADDING + LINE_HEIGHT / 2
    tone = _legible(note.tone)
    texts = [Text((left, y), note.title, DIGIT_HEIGHT, text_width(note.title), "heading", tone)]
    samples: list[Path] = []
    for each in (*note.paragraphs, *note.key):
        y += PARAGRAPH_GAP
        x, paragraph = (left, each) if isinstance(each, str) else (left + SAMPLE_ROOM, each.meaning)
        if not isinstance(each, str):
            samples += _sample(each.sample, (left + SAMPLE_SIDE / 2, y + LINE_HEIGHT), each.tone)
        for line in _wrapped(paragraph, longest - x - PADDING):
            y += LINE_HEIGHT
            texts.append(Text((x, y), line, DIGIT_HEIGHT, text_width(line), "prose", "given"))
    width = max(longest * is_full_width, *(text.at[0] + text.room + PADDING for text in texts))
    height = y + LINE_HEIGHT / 2 + 0.7 * PADDING
    shapes = (
        Path((rounded((0, 0, width, height), RADIUS),), "plate", note.tone),
        Path((rounded((BAR, RIM, width - RIM, height - RIM), RADIUS - RIM),), "plate", "paper"),
        *samples,
        *(text._replace(is_centred=False) for text in texts),
    )
    return Card(shapes, width, height)


def _legible(tone: Tone) -> Tone:
    """Orange and white are too faint on each other to read."""
    return "doubt" if tone == "group" else tone


def _sample(sample: Sample, at: Point, tone: Tone) -> Iterator[Path]:
    """Filled, since a pen's width goes by the cell and not by the type."""
    inner = SAMPLE_SIDE - 2 * SAMPLE_PEN
    if sample == "wash":
        yield Path((rectangle(*square(at, SAMPLE_SIDE)),), "plate", tone)
        yield Path((rectangle(*square(at, inner)),), "plate", "paper")
        yield Path((rectangle(*square(at, SAMPLE_SIDE)),), "swatch", tone)
        return
    yield Path((rounded(square(at, SAMPLE_SIDE), SAMPLE_SIDE / 2),), "plate", tone)
    yield Path((rounded(square(at, inner), inner / 2),), "plate", "paper")
    for eighth in range(8) if sample == "dashed ring" else ():
        tips = (cmath.rect(0.6 * SAMPLE_SIDE, (eighth + by) * cmath.tau / 8) for by in (0, 0.38))
        gap = at, *((at[0] + tip.real, at[1] + tip.imag) for tip in tips), at
        yield Path((gap,), "plate", "paper")


def caption_card(caption: Caption, room: float) -> tuple[Card, float]:
    """With its em in cells, under a grid that is `room` cells wide."""
    length = text_width(caption.text)
    width, middle = length + PILL_HEIGHT, PILL_HEIGHT / 2
    shapes = (
        Path((rounded((0, 0, width, PILL_HEIGHT), middle),), "plate", _legible(caption.tone)),
        Text((width / 2, middle), caption.text, DIGIT_HEIGHT, length, "heading", "paper"),
    )
    height = max(CAPTION_HEIGHT, CAPTION_GRID_SHARE * room)
    return Card(shapes, width, PILL_HEIGHT), min(height / PILL_HEIGHT, room / width)


def _wrapped(text: str, room: float) -> Iterator[str]:
    # The digit that ends a sentence is not left on a line of its own.
    line, *words = re.split(r" (?!\S{1,3}$)", text)
    for word in words:
        if text_width(f"{line} {word}") > room:
            yield line
            line = word
        else:
            line += f" {word}"
    yield line
