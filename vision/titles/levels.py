"""How hard the publisher says that a puzzle is."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..grid.mesh import Mesh
from .phrases import Phrase, reach
from .stars import FULL, HOLLOW
from .vocabulary import DEGREES, KIND_WORDS, LABELS, LEVELS, NUMBERED, plain

MOST_WORDS = 10  # Of a caption with a level in it. More is prose.
AS_NEAR = 0.25  # In reaches: two levels whose distances differ by less are both the nearest.
SURE = 60  # Tesseract's confidence, for a figure or a word so short that specks may spell it.
LONGEST_BY_CHANCE = 6  # Letters of such a word.
LABELLED, BARE, STARS = range(3)  # The first counts most.
_AS = ["printed", "as"]  # A label, as our own books have it.
_FIGURE = re.compile(r"\d{1,2}(/\d{1,2})?")
_ROW = re.compile(f"[{FULL}{HOLLOW}]+")


class Level(NamedTuple):
    rank: int
    text: str
    words: range
    """Those of its phrase that state it, with any label."""


def level_of(phrases: Sequence[Phrase], mesh: Mesh) -> str | None:
    """The nearest. Several that are as near are a menu, or another grid's."""
    near = [phrase for phrase in phrases if phrase.is_beside(mesh)]
    has_label = any(plain(word.text) in LABELS for phrase in near for word in phrase.words)
    found = [
        (level, phrase.place(mesh)[1] / reach(mesh))
        for phrase in near
        for level in levels_in(phrase)
        # A lone star may be a bullet, and a word in a column of prose may be alone on its line.
        if (has_label or level.text != FULL)
        and (phrase.place(mesh)[0] in ("above", "below") or _stands_alone(level, phrase))
    ]
    if not found:
        return None
    best, nearest = min(found, key=lambda each: (each[0].rank, each[1]))
    line = [level for level, gap in found if abs(gap - nearest) < AS_NEAR]
    rivals = {plain(level.text) for level in line if level.rank != STARS} - {plain(best.text)}
    is_menu = len(rivals) > 1 or (rivals and best.rank == BARE)
    return None if is_menu else best.text


def _stands_alone(level: Level, phrase: Phrase) -> bool:
    return len(level.words) == len(phrase.words) and not phrase.text.endswith((".", ","))


def levels_in(phrase: Phrase) -> Iterator[Level]:
    texts = [word.text.strip(".,:;()[]|-–—") for word in phrase.words]
    words = ["", "", *map(plain, texts)]
    if stars := [at for at, text in enumerate(texts) if _ROW.fullmatch(text)]:
        yield Level(STARS, "".join(texts[at] for at in stars), range(stars[0], stars[-1] + 1))
    for at, text in enumerate(texts):
        is_sure = (phrase.words[at].confidence or 100) >= SURE
        start = at - (words[at + 1] in DEGREES)
        before = words[start : start + 2]
        is_two_words = before == _AS or (before[0] in LABELS and before[1] in ("", "rating"))
        label = 2 if is_two_words else int(before[1] in LABELS)
        span = range(start - label, at + 1)
        if label and is_sure and _FIGURE.fullmatch(text):
            # A bare number says nothing without its label.
            yield Level(LABELLED, text if "/" in text else f"{texts[span.start]} {text}", span)
        elif (
            words[at + 2] in LEVELS
            and (is_sure or len(text) > LONGEST_BY_CHANCE)
            and (label or _may_hold_level(phrase, span))
        ):
            yield Level(LABELLED if label else BARE, " ".join(texts[start : at + 1]), span)


def _may_hold_level(phrase: Phrase, span: range) -> bool:
    """None is in "Hard Times", but one is in "Hard Sudoku" and in "Hard. Fill in the grid"."""
    if span.start == 0 and phrase.words[span[-1]].text.endswith("."):
        return phrase.text[0].isupper()
    others = [plain(word.text) for at, word in enumerate(phrase.words) if at not in span]
    if all(word in LEVELS | LABELS or len(word) < 2 or word[0].isdigit() for word in others):
        return True
    is_caption = KIND_WORDS.intersection(others) or NUMBERED.search(phrase.text)
    return bool(is_caption) and len(others) < MOST_WORDS
