"""The title or number printed with each grid of a page.

Words near a grid are taken into its own frame, so the page may lie any way up. Lengths are then
in cells. Each phrase belongs to the nearest grid, and a page keeps its captions on one side.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..grid.mesh import Floats, Mesh
from ..picture import Picture, Word
from .words import recognise

SIDES = ("above", "below", "left", "right")  # The likeliest first.
REACH = 0.25  # Of a grid's shorter side: how far from it a caption may lie.
ZONE_DOWN, ZONE_ACROSS = 1.6, 2.4  # In reaches: the surroundings that are looked at.
# In heights of the text.
PHRASE_GAP = 0.95  # A wider space than this parts two phrases.
NEAR_MARGIN = 0.6  # A bare number farther than this from a grid may be the page's.
MARGIN = 0.09  # Of the page, at its head and foot: where its number is printed.
ALIKE = 0.72  # Phrases of at least this share of the tallest's height rank with it.
MOST_LONE_SIGNS = 3
MOST_WORDS = 12  # More is prose, whether in a phrase or all around a grid.
FEW_WORDS = 4
STANDS_OUT = 1.15  # A heading is this much taller than the prose around it.
SURE = 80  # Tesseract's confidence. Below it, specks and halves of letters pass for words.
_NAMES_PUZZLE = re.compile(
    r"(?i)\b(sudoku|suguru|tectonic|kemaru|jigsaw|puzzle)\b|(\bn[or°ºe]|№|#)\W*\d"
)
_NUMBER = re.compile(r"\D{0,12}\d+\W?")
# A size, an app's clock, a credit or an address.
_NO_TITLE = re.compile(r"(?i)\d+ ?[x×] ?\d+|\d+(:\d\d)+|.*(©|www\.|://).*")
_PAGE_NUMBER = re.compile(r"(?i)\W*(p[aá]g[a-z]*|p|seite)?\W*\d+(\s*(/|of)\s*\d+)?\W*")


@dataclass(frozen=True)
class _Phrase:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    at_edge: bool
    """Whether it is at the head or foot of the page."""
    confidences: tuple[float, ...]
    """Of its words, if Tesseract read them."""

    @property
    def height(self) -> float:
        return self.bottom - self.top


def read_titles(picture: Picture, meshes: Sequence[Mesh]) -> list[str | None]:
    """From the PDF's text, or else from Tesseract if it is installed."""
    if (words := picture.words()) and any(titles := choose_titles(words, meshes, picture)):
        return titles
    words = recognise(picture, meshes, [_zone(mesh) for mesh in meshes])
    return choose_titles(words, meshes, picture)


def choose_titles(
    words: Sequence[Word], meshes: Sequence[Mesh], picture: Picture
) -> list[str | None]:
    if not words:
        return [None] * len(meshes)
    corners = np.array([word.corners for word in words], np.float32)
    page = np.array([[0, 0], [picture.width, 0], [picture.width, picture.height]], np.float32)
    boxes = [_in_frame(corners, mesh) for mesh in meshes]
    gaps = np.array([_gaps(box, mesh) for box, mesh in zip(boxes, meshes, strict=True)])
    sizes = np.array([[mesh.cell_size] for mesh in meshes])
    owners, outside = (gaps * sizes).argmin(0), gaps.min(0) > 0
    found, prose = [], []
    for number, (mesh, box) in enumerate(zip(meshes, boxes, strict=True)):
        head, foot = _head_and_foot(page, mesh)
        own = []
        for index in np.flatnonzero((owners == number) & outside).tolist():
            left, top, right, bottom = box[index].tolist()
            at_edge = not head < (top + bottom) / 2 < foot
            word = words[index]
            confidences = () if word.confidence is None else (word.confidence,)
            own.append(_Phrase(word.text, left, top, right, bottom, at_edge, confidences))
        found.append(_by_side(list(_phrases(own)), mesh))
        prose.append(_prose_height(own, mesh))
    votes = Counter(
        side for sides in found for side, near in sides.items() if not all(map(_is_folio, near))
    )
    sides = sorted(SIDES, key=lambda side: -votes[side])
    # Text on a side where few grids have any is something else, such as the page's heading.
    sides = [side for side in sides if 2 * votes[side] > votes[sides[0]]]
    return [
        next((_title(each[side], height) for side in sides if side in each), None)
        for each, height in zip(found, prose, strict=True)
    ]


def _reach(mesh: Mesh) -> float:
    return REACH * min(mesh.rows, mesh.cols)


def _zone(mesh: Mesh) -> Floats:
    """Room for a caption that starts within reach, and for one wider than its grid."""
    down, across = ZONE_DOWN * _reach(mesh), ZONE_ACROSS * _reach(mesh)
    return Mesh(mesh.locate([-down, mesh.rows + down], [-across, mesh.cols + across])).corners


def _in_frame(corners: np.ndarray, mesh: Mesh) -> np.ndarray:
    """The left, top, right and bottom of each box."""
    inverse = np.linalg.pinv(mesh.perspective())
    points = cv2.perspectiveTransform(corners, inverse)
    return np.hstack([points.min(1), points.max(1)])


def _head_and_foot(page: np.ndarray, mesh: Mesh) -> tuple[float, float]:
    _, top, _, bottom = _in_frame(page[None], mesh)[0]
    return top + MARGIN * (bottom - top), bottom - MARGIN * (bottom - top)


def _gaps(boxes: np.ndarray, mesh: Mesh) -> np.ndarray:
    """From the middle of each box to the grid; 0 inside it."""
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    return np.linalg.norm(middles - middles.clip(0, (mesh.cols, mesh.rows)), axis=1)


def _phrases(words: Sequence[_Phrase]) -> Iterator[_Phrase]:
    """Words that follow each other closely on a line, in the order in which they came."""
    phrase = None
    for word in words:
        if phrase and _continues(phrase, word):
            phrase = replace(
                phrase,
                text=f"{phrase.text} {word.text}",
                left=min(phrase.left, word.left),
                top=min(phrase.top, word.top),
                right=max(phrase.right, word.right),
                bottom=max(phrase.bottom, word.bottom),
                confidences=phrase.confidences + word.confidences,
            )
            continue
        if phrase:
            yield phrase
        phrase = word
    if phrase:
        yield phrase


def _continues(phrase: _Phrase, word: _Phrase) -> bool:
    shared = min(phrase.bottom, word.bottom) - max(phrase.top, word.top)
    gap = max(word.left - phrase.right, phrase.left - word.right)
    on_line = shared > min(phrase.height, word.height) / 2
    return on_line and gap < PHRASE_GAP * max(phrase.height, word.height)


def _side_gaps(phrase: _Phrase, mesh: Mesh) -> list[float]:
    """How far it lies beyond each of `SIDES`."""
    return [-phrase.bottom, phrase.top - mesh.rows, -phrase.right, phrase.left - mesh.cols]


def _prose_height(words: Sequence[_Phrase], mesh: Mesh) -> float | None:
    """That of the words around a grid, if they are more than captions would have."""
    heights = [
        word.height
        for word in words
        if max(_side_gaps(word, mesh)) <= ZONE_DOWN * _reach(mesh)
        and re.search(r"[^\W\d]{2}", word.text)
    ]
    return float(np.median(heights)) if len(heights) > MOST_WORDS else None


def _by_side(phrases: Sequence[_Phrase], mesh: Mesh) -> dict[str, list[tuple[float, _Phrase]]]:
    """The phrases that could be a caption, each with its distance."""
    sides: dict[str, list[tuple[float, _Phrase]]] = {}
    for phrase in phrases:
        gaps = _side_gaps(phrase, mesh)
        side = int(np.argmax(gaps))
        if gaps[side] <= _reach(mesh) and re.search(r"\d|\w\w", phrase.text):
            sides.setdefault(SIDES[side], []).append((gaps[side], phrase))
    kept = {side: _captions(near, side) for side, near in sides.items()}
    return {side: near for side, near in kept.items() if near}


def _captions(near: list[tuple[float, _Phrase]], side: str) -> list[tuple[float, _Phrase]]:
    if side in ("left", "right"):
        # Text at the side is a column of prose or another grid, unless it is a lone number.
        return near if len(near) == 1 and _NUMBER.fullmatch(near[0][1].text) else []
    return [
        (gap, phrase)
        for gap, phrase in _without_labels(near)
        if len(phrase.text.split()) <= MOST_WORDS and not _NO_TITLE.fullmatch(phrase.text)
    ]


def _is_folio(near: tuple[float, _Phrase]) -> bool:
    """Whether it may be the page's number. It counts only on the side of the other captions."""
    gap, phrase = near
    is_apart = phrase.at_edge and gap > NEAR_MARGIN * phrase.height
    return is_apart and bool(_PAGE_NUMBER.fullmatch(phrase.text))


def _without_labels(near: list[tuple[float, _Phrase]]) -> list[tuple[float, _Phrase]]:
    """Several lone signs along a side name the rows or columns."""
    longer = [each for each in near if max(map(len, each[1].text.split())) > 2]
    signs = sum(len(each[1].text.split()) for each in near if each not in longer)
    return longer if signs > MOST_LONE_SIGNS else near


def _title(near: Sequence[tuple[float, _Phrase]], prose_height: float | None) -> str | None:
    """Where the best phrase is not credible, a runner-up must at least name a puzzle."""
    named = [each for each in near if _NAMES_PUZZLE.search(each[1].text)]
    for phrase in map(_best, filter(None, (near, named))):
        if _is_credible(phrase, prose_height):
            return "".join(filter(str.isprintable, phrase.text))
    return None


def _is_credible(phrase: _Phrase, prose_height: float | None) -> bool:
    """Amid prose, to be near a grid shows nothing."""
    names_puzzle, first = bool(_NAMES_PUZZLE.search(phrase.text)), phrase.text[0]
    if not phrase.confidences:
        return names_puzzle or not prose_height or phrase.height > STANDS_OUT * prose_height
    # What Tesseract gives without a capital is mostly a piece of a word, or of a sentence.
    if first.islower() or not (first.isalnum() or first in "#№"):
        return False
    # Its boxes hug the letters, so their heights cannot tell a heading from prose.
    if prose_height:
        return names_puzzle and len(phrase.confidences) <= FEW_WORDS
    is_short = len(phrase.confidences) <= MOST_WORDS // 2
    return names_puzzle or (is_short and bool(np.mean(phrase.confidences) >= SURE))


def _best(near: Sequence[tuple[float, _Phrase]]) -> _Phrase:
    """Among the tallest, one with a number; then the nearest line, and the first on it."""
    near = [each for each in near if not _is_folio(each)] or near
    tallest = max(phrase.height for _, phrase in near)
    tall = [(gap, phrase) for gap, phrase in near if phrase.height >= ALIKE * tallest]
    numbered = [each for each in tall if re.search(r"\d", each[1].text)] or tall
    nearest = min(gap for gap, _ in numbered)
    line = [phrase for gap, phrase in numbered if gap < nearest + tallest / 2]
    return min(line, key=lambda phrase: phrase.left)
