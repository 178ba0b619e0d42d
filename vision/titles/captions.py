"""What is printed with each grid of a page. Lengths are in cells.

Each phrase belongs to the nearest grid, and a page keeps its titles on one side.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..grid.mesh import Floats, Mesh
from ..picture import Picture, Word
from .levels import level_of, levels_in
from .names import MOST_WORDS, SURE, as_title, names_puzzle
from .phrases import MARGIN, SIDES, Phrase, page_box, phrases_around, reach
from .sheet import Sheet
from .vocabulary import NUMBERED, SOLUTION, VOLUME, is_known, mended
from .words import has_tesseract, recognise

ZONE_DOWN, ZONE_ACROSS = 1.4, 1.4  # In reaches: the surroundings that are looked at.
CLOSE = 0.4  # In reaches. Farther below a grid, a heading is that of whatever follows.
# In heights of the text.
NEAR_MARGIN = 0.6  # A bare number farther than this from a grid may be the page's.
ALIGNED = 1.0  # A heading starts or ends with its grid, or is centred on it, within this.
ALIKE = 0.72  # Phrases of at least this share of the tallest's height rank with it.
MOST_LONE_SIGNS = 3
STANDS_OUT = 1.15  # A heading is this much taller than the prose around it.
_NUMBER = re.compile(r"\D{0,12}\d+\W?")
_PAGE_NUMBER = re.compile(r"(?i)\W*(p[aá]g[a-z]*|p|seite)?\W*\d+(\s*(/|of)\s*\d+)?\W*")

_Near = list[tuple[float, Phrase]]
"""Phrases with their distances from a grid."""


class Caption(NamedTuple):
    title: str | None = None
    level: str | None = None
    running_head: str | None = None


def read_captions(picture: Picture, meshes: Sequence[Mesh]) -> list[Caption]:
    """From the PDF's text, or else from Tesseract if it is installed."""
    typeset = choose_captions(picture.words(), meshes, picture)
    if any(each.title or each.level for each in typeset) or not has_tesseract():
        return typeset
    zones = [*map(_zone, meshes), *(_margins(picture, meshes[0]) if picture.page else ())]
    words = [mended(word) for word in recognise(Sheet(picture, meshes, zones))]
    head = typeset[0].running_head
    read = choose_captions(words, meshes, picture)
    return [each._replace(running_head=head or each.running_head) for each in read]


def choose_captions(
    words: Sequence[Word], meshes: Sequence[Mesh], picture: Picture
) -> list[Caption]:
    if not words:
        return [Caption()] * len(meshes)
    nearest, page = phrases_around(words, meshes, picture)
    found = [_by_side(own, mesh) for own, mesh in zip(nearest, meshes, strict=True)]
    votes = Counter(
        side for sides in found for side, near in sides.items() if not all(map(_is_folio, near))
    )
    sides = sorted(SIDES, key=lambda side: -votes[side])
    # Text on a side where few grids have any is something else, such as the page's heading.
    most = votes[sides[0]]
    sides = [side for side in sides if 2 * votes[side] > most]
    titles = [
        _title([each[side] for side in sides if side in each], own, mesh, most > 1)
        for each, own, mesh in zip(found, nearest, meshes, strict=True)
    ]
    head = _running_head(page, [title for title in titles if title], bool(picture.page))
    general = next((level.text for level in levels_in(head)), None) if head else None
    return [
        Caption(title and title.text, level_of(own, mesh) or general, head and head.text)
        for title, own, mesh in zip(titles, nearest, meshes, strict=True)
    ]


def _zone(mesh: Mesh) -> Floats:
    """Room for a caption that starts within reach, and for one wider than its grid."""
    down, across = ZONE_DOWN * reach(mesh), ZONE_ACROSS * reach(mesh)
    return Mesh(mesh.locate([-down, mesh.rows + down], [-across, mesh.cols + across])).corners


def _margins(picture: Picture, mesh: Mesh) -> list[Floats]:
    left, top, right, bottom = page_box(picture, mesh)
    depth = MARGIN * (bottom - top)
    bands = [top, top + depth], [bottom - depth, bottom]
    return [Mesh(mesh.locate(band, [left, right])).corners for band in bands]


def _running_head(
    page: Sequence[Phrase], titles: Sequence[Phrase], is_paged: bool
) -> Phrase | None:
    """What names a volume, or else the longest phrase of the top line of a document's page."""
    taken = {word.corners.tobytes() for title in titles for word in title.words}
    clear = [
        phrase
        for phrase in page
        if len(phrase.words) <= MOST_WORDS
        and taken.isdisjoint(word.corners.tobytes() for word in phrase.words)
        and all((word.confidence or 100) >= SURE for word in phrase.words if word.text.isalnum())
    ]
    if volumes := [phrase for phrase in clear if VOLUME.search(phrase.text)]:
        return min(volumes, key=lambda phrase: (not phrase.margin, phrase.top))
    top = min((phrase.bottom for phrase in page), default=0)
    line = [
        phrase
        for phrase in clear
        if is_paged and phrase.margin == "head" and phrase.top < top
        if phrase.text[:1].isupper() and not _PAGE_NUMBER.fullmatch(phrase.text)
        if not SOLUTION.match(phrase.text) and not NUMBERED.match(phrase.text)
        if not all(is_known(word.text) or len(word.text) < 2 for word in phrase.words)
    ]
    return max(line, key=lambda phrase: len(phrase.text), default=None)


def _by_side(phrases: Sequence[Phrase], mesh: Mesh) -> dict[str, _Near]:
    """The phrases that could be a title."""
    sides: dict[str, _Near] = {}
    for phrase in phrases:
        side, gap = phrase.place(mesh)
        if gap <= reach(mesh) and (phrase.is_typeset or phrase.is_beside(mesh)):
            sides.setdefault(side, []).append((gap, phrase))
    kept = {side: _titles(near, side) for side, near in sides.items()}
    return {side: near for side, near in kept.items() if near}


def _titles(near: _Near, side: str) -> _Near:
    written = [each for each in near if re.search(r"\d|\w\w", each[1].text)]
    longer = [each for each in written if max(len(word.text) for word in each[1].words) > 2]
    # Several lone signs along a side name the rows or columns, or lie in another grid.
    is_ruled = sum(len(each[1].words) for each in written if each not in longer) > MOST_LONE_SIGNS
    titles = [(gap, as_title(phrase)) for gap, phrase in (longer if is_ruled else written)]
    titles = [(gap, title) for gap, title in titles if title]
    if side in ("left", "right"):
        # Text at the side is a column of prose or another grid, unless it is a lone number.
        return [each for each in titles if len(written) == 1 and _NUMBER.fullmatch(each[1].text)]
    return titles


def _is_folio(near: tuple[float, Phrase]) -> bool:
    """Whether it may be the page's number. It counts only on the side of the other captions."""
    gap, phrase = near
    is_apart = phrase.margin and gap > NEAR_MARGIN * phrase.height
    return bool(is_apart and _PAGE_NUMBER.fullmatch(phrase.text))


def _title(
    sides: Sequence[_Near], around: Sequence[Phrase], mesh: Mesh, is_habit: bool
) -> Phrase | None:
    """From the first side that has one, unless only another has a number.

    `is_habit` says that several grids of the page have their titles there.
    """
    found = []
    for near in sides:
        # Where the best phrase is not credible, a runner-up must at least name a puzzle.
        named = [each for each in near if names_puzzle(each[1])]
        best = map(_best, filter(None, (near, named)))
        found += [each for each in best if _is_credible(each, around, mesh, is_habit)][:1]
    if found and not found[0].is_typeset and not re.search(r"\d", found[0].text):
        numbered = (each for each in found if NUMBERED.search(each.text))
        return next((each for each in numbered if not SOLUTION.match(each.text)), found[0])
    return found[0] if found else None


def _is_credible(phrase: Phrase, around: Sequence[Phrase], mesh: Mesh, is_habit: bool) -> bool:
    """Amid other text, to be near a grid shows nothing."""
    others = [
        other
        for other in around
        if other.place(mesh)[1] <= ZONE_DOWN * reach(mesh)
        for word in other.words
        if re.search(r"[^\W\d]{3}", word.text) and (word.confidence or 100) >= SURE
    ]
    is_amid_prose = len(others) > MOST_WORDS
    if phrase.is_typeset:
        usual = np.median([other.height for other in others]) if is_amid_prose else 0
        return names_puzzle(phrase) or bool(phrase.height > STANDS_OUT * usual)
    side, gap = phrase.place(mesh)
    if side == "below" and gap > CLOSE * reach(mesh) and not is_habit:
        return False
    if names_puzzle(phrase):
        return True
    if side in ("left", "right"):
        return is_habit or len(phrase.text) > 1
    edges = phrase.left, phrase.right - mesh.cols, (phrase.left + phrase.right - mesh.cols) / 2
    is_aligned = min(map(abs, edges)) < ALIGNED * phrase.height
    is_heading = side == "above" and gap <= CLOSE * reach(mesh) and len(phrase.words) == 2
    is_heading &= phrase.text[0].isalpha()
    if phrase.words[-1].text.rstrip(".").isdigit():
        return is_habit or (is_aligned if len(phrase.words) == 1 else is_heading)
    is_alone = len(others) <= len(phrase.words) + 1 and is_aligned and side == "above"
    return len(phrase.text) > 2 and ((is_habit and not is_amid_prose) or is_alone)


def _best(near: _Near) -> Phrase:
    """Among the tallest, one with a number; then the nearest line, and the first on it."""
    near = [each for each in near if not _is_folio(each)] or near
    tallest = max(phrase.height for _, phrase in near)
    tall = [(gap, phrase) for gap, phrase in near if phrase.height >= ALIKE * tallest]
    numbered = [each for each in tall if re.search(r"\d", each[1].text)] or tall
    nearest = min(gap for gap, _ in numbered)
    line = [phrase for gap, phrase in numbered if gap < nearest + tallest / 2]
    return min(line, key=lambda phrase: phrase.left)
