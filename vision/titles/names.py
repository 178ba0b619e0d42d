"""The part of a phrase that can be a title. None is better than a wrong one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from ..picture import Word
from .levels import BARE, levels_in
from .phrases import Phrase
from .vocabulary import KIND_WORDS, LABELS, NUMBERED, VOLUME, is_known, plain

MOST_WORDS, MOST_READ_WORDS = 12, 5  # More is prose, or too much to be read without a fault.
# Tesseract's confidence. Below it, specks and halves of letters pass for words and figures.
SURE = 85
# A size, an app's clock, a credit or an address.
_NO_TITLE = re.compile(r"(?i)\d+ ?[x×] ?\d+|\d+(:\d\d)+|.*(©|www\.|://).*")
_BREAK = re.compile(r"\W+|\d+(:\d\d)+")
_CLEAN = re.compile(r"[^\W\d]+([-'\u2019][^\W\d]+)*[.:]?|\d+\.?|\d+(/\d+)+")


def names_puzzle(phrase: Phrase) -> bool:
    is_kind = any(plain(word.text) in KIND_WORDS for word in phrase.words)
    is_any = phrase.is_typeset and re.search(r"(?i)\bpuzzle\b", phrase.text)
    return bool(is_kind or is_any or NUMBERED.search(phrase.text))


def as_title(phrase: Phrase) -> Phrase | None:
    """Without a level that has a label, and without what was not read well."""
    levels = list(levels_in(phrase))
    stated = {at for level in levels for at in level.words}
    words = phrase.words
    if all(at in stated or plain(w.text) in {*LABELS, "rating", ""} for at, w in enumerate(words)):
        return None
    apart = {at for level in levels if level.rank != BARE for at in level.words}
    kept = [word for at, word in enumerate(words) if at not in apart]
    kept = kept if phrase.is_typeset else _well_read(kept)
    while kept and not plain(kept[-1].text) and apart:
        kept.pop()
    title = replace(phrase, words=tuple(kept))
    if not 0 < len(kept) <= MOST_WORDS or _NO_TITLE.fullmatch(title.text):
        return None
    is_head = VOLUME.search(title.text) and not NUMBERED.search(title.text)
    return title if re.search(r"\d|\w\w", title.text) and not is_head else None


def _well_read(words: Sequence[Word]) -> list[Word]:
    # A heading may be spaced out, letter by letter.
    if (letters := re.sub(r"\W", "", "".join(word.text for word in words))).lower() in KIND_WORDS:
        return [replace(words[0], text=letters)]
    parts = [list(part) for gap, part in groupby(words, _is_break) if not gap]
    for part in parts:
        if NUMBERED.search(" ".join(word.text for word in part)):
            return _numbered(part)
    for part in parts:
        # A heading in capitals may run on into its paragraph.
        capitals = list(takewhile(lambda word: word.text.isupper(), part))
        for each in map(_without_scraps, (part, capitals)):
            if _is_name(each) and any(plain(word.text) in KIND_WORDS for word in each):
                return each
    return list(words) if _is_name(words) else []


def _numbered(words: Sequence[Word]) -> list[Word]:
    """A number with its sign, and with the name before it if that is clear."""
    text = " ".join(word.text for word in words)
    if not (found := NUMBERED.search(text)):
        return []
    start, last = text.count(" ", 0, found.start()), text.count(" ", 0, found.end())
    number = [*words[start:last], replace(words[last], text=words[last].text.rstrip(".,:"))]
    is_whole = number[-1].text.endswith(found[0].split()[-1])
    is_whole &= not any(re.match(r"\d{3}", word.text) for word in words[last + 1 :][:1])
    if not is_whole or (number[-1].confidence or 0) < SURE:
        return []
    before, after = _without_scraps(words[:start]), list(takewhile(_is_clean, words[last + 1 :]))
    before = before if _is_name(before) else []
    return [*before, *number, *(after if found[0][0] == "#" and _is_name(after) else ())]


def _without_scraps(words: Sequence[Word]) -> list[Word]:
    """An ornament or a piece of a frame comes as a lone sign, or as nonsense."""
    sound = [
        at
        for at, word in enumerate(words)
        if _is_clean(word) and (len(word.text) > 1 or (at and word.text in "Xx0123456789"))
    ]
    return list(words[sound[0] : sound[-1] + 1]) if sound else []


def _is_name(words: Sequence[Word]) -> bool:
    """What comes without a capital is mostly a piece of a word, or of a sentence."""
    return (
        0 < len(words) <= MOST_READ_WORDS
        and all(map(_is_clean, words))
        and not words[0].text[0].islower()
        and sum(word.text.islower() for word in words) <= 1
        and plain(words[-1].text) not in ("no", "nr", "n")  # Its number was lost.
    )


def _is_clean(word: Word) -> bool:
    is_sure = (word.confidence or 0) >= SURE or is_known(word.text)
    return is_sure and bool(_CLEAN.fullmatch(word.text))


def _is_break(word: Word) -> bool:
    return word.text not in "#№" and bool(_BREAK.fullmatch(word.text))
