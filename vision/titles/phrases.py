"""Words taken into a grid's own frame, so that the page may lie any way up, and joined up.

Lengths are in cells.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..grid.mesh import Mesh
from ..picture import Picture, Word
from .sheet import moved

SIDES = ("above", "below", "left", "right")  # The likeliest first.
REACH = 0.25  # Of a grid's shorter side: how far from it a caption may lie.
PHRASE_GAP = 0.95  # In heights of the text: a wider space than this parts two phrases.
UNLIKE = 2.0  # What was read so much taller than its neighbour is of another line, or no print.
MARGIN = 0.09  # Of the page, at its head and foot: where its number is printed.


@dataclass(frozen=True)
class Phrase:
    words: tuple[Word, ...]
    left: float
    top: float
    right: float
    bottom: float
    margin: str | None
    """`head` or `foot`, if it lies in that margin of the page."""

    @property
    def text(self) -> str:
        return "".join(filter(str.isprintable, " ".join(word.text for word in self.words)))

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def is_typeset(self) -> bool:
        """Whether it is a PDF's own text, and so cannot be misread."""
        return self.words[0].confidence is None

    def place(self, mesh: Mesh) -> tuple[str, float]:
        """Which of the `SIDES` it lies on, and how far out."""
        gaps = [-self.bottom, self.top - mesh.rows, -self.right, self.left - mesh.cols]
        return SIDES[int(np.argmax(gaps))], max(gaps)

    def is_beside(self, mesh: Mesh) -> bool:
        """Within reach of a side, and not off a corner."""
        is_abreast = self.right > 0 and self.left < mesh.cols
        is_abreast |= self.bottom > 0 and self.top < mesh.rows
        return is_abreast and self.place(mesh)[1] <= reach(mesh)


def reach(mesh: Mesh) -> float:
    return REACH * min(mesh.rows, mesh.cols)


def phrases_around(
    words: Sequence[Word], meshes: Sequence[Mesh], picture: Picture
) -> tuple[list[list[Phrase]], list[Phrase]]:
    """For each grid those nearest to it; and all of the page's, in the first grid's frame."""
    corners = np.array([word.corners for word in words], np.float32)
    boxes = [_in_frame(corners, mesh) for mesh in meshes]
    gaps = np.array([_gaps(box, mesh) for box, mesh in zip(boxes, meshes, strict=True)])
    sizes = np.array([[mesh.cell_size] for mesh in meshes])
    owners, outside = (gaps * sizes).argmin(0), gaps.min(0) > 0

    def phrases(number: int, chosen: np.ndarray) -> list[Phrase]:
        _, head, _, foot = page_box(picture, meshes[number])
        margin, single = MARGIN * (foot - head), []
        for index in np.flatnonzero(chosen).tolist():
            left, top, right, bottom = boxes[number][index].tolist()
            y = (top + bottom) / 2
            place = "head" if y < head + margin else "foot" if y > foot - margin else None
            single.append(Phrase((words[index],), left, top, right, bottom, place))
        return _joined(single)

    nearest = [phrases(number, outside & (owners == number)) for number in range(len(meshes))]
    return nearest, phrases(0, outside)


def page_box(picture: Picture, mesh: Mesh) -> np.ndarray:
    page = np.array([[[0, 0], [1, 0], [1, 1], [0, 1]]]) * (picture.width, picture.height)
    return _in_frame(page, mesh)[0]


def _in_frame(corners: np.ndarray, mesh: Mesh) -> np.ndarray:
    """The left, top, right and bottom of each box."""
    points = moved(corners, np.linalg.pinv(mesh.perspective()))
    return np.hstack([points.min(1), points.max(1)])


def _gaps(boxes: np.ndarray, mesh: Mesh) -> np.ndarray:
    """From the middle of each box to the grid; 0 inside it."""
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    return np.linalg.norm(middles - middles.clip(0, (mesh.cols, mesh.rows)), axis=1)


def _joined(words: Sequence[Phrase]) -> list[Phrase]:
    """Words that follow each other closely on a line. A PDF's come in order, in any script."""
    is_in_order = all(word.is_typeset for word in words)
    phrases: list[Phrase] = []
    for word in words if is_in_order else sorted(words, key=lambda word: word.left):
        open_ones = range(len(phrases))[-1 if is_in_order else 0 :]
        if (at := next((at for at in open_ones if _continues(phrases[at], word)), None)) is None:
            phrases.append(word)
            continue
        phrases[at] = Phrase(
            phrases[at].words + word.words,
            min(phrases[at].left, word.left),
            min(phrases[at].top, word.top),
            max(phrases[at].right, word.right),
            max(phrases[at].bottom, word.bottom),
            phrases[at].margin,
        )
    return phrases


def _continues(phrase: Phrase, word: Phrase) -> bool:
    shared = min(phrase.bottom, word.bottom) - max(phrase.top, word.top)
    gap = max(word.left - phrase.right, phrase.left - word.right)
    on_line = shared > min(phrase.height, word.height) / 2
    lower, taller = sorted((phrase.height, word.height))
    return on_line and gap < PHRASE_GAP * taller and (word.is_typeset or taller < UNLIKE * lower)
