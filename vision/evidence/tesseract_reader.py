"""The second reader of digits: Tesseract, called once for a grid's signs and once for its clues.

The networks still say where a digit stands, and whose it is; Tesseract says which it is. It reads
words far better than lone characters. So each digit is cut out and set three times over as a word,
and the three copies vote.
"""

import subprocess
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import zip_longest

import cv2
import numpy as np
import pytesseract

from ...engine.errors import MissingProgramError
from .features import BLANK, DOWN_SLOTS, TARGET_SLOTS
from .glyphs import Corner, cell_squares, large_sign, small_digits
from .layers import Evidence
from .signs import SIGNS

COPIES = 3
# In pixels of the sheet that Tesseract is given.
HEIGHT = 28
SLOT = (60, 210)
WORDS_PER_LINE = 6
LETTERED_SIZES = (10, 11, 12, 16)
DIGITS = tuple("0123456789")
# A printed digit is doubtful when the network gives the others more than this together.
DOUBTFUL = 0.005
# Tesseract is often sure and wrong: it may change the odds of two digits by this factor at most.
MOST_SWAY = 10

Weigh = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""From the network's chances and Tesseract's votes, to each digit's odds."""

INSTALL = (
    "Tesseract is not installed: get it with `apt install tesseract-ocr` (Debian, Ubuntu) or "
    "`brew install tesseract` (macOS), or leave out --ocr tesseract"
)


def require_program() -> None:
    try:
        pytesseract.get_tesseract_version()
    except pytesseract.TesseractNotFoundError:
        raise MissingProgramError(INSTALL) from None


def reread(evidence: Evidence) -> Evidence:
    """With every digit as Tesseract reads it."""

    def weigh(_: np.ndarray, votes: np.ndarray) -> np.ndarray:
        # What the copies leave undecided is shared among all that the place may hold.
        return votes**3 + 10 ** (-4.5 * votes.max()) / len(votes)

    numbers = evidence.numbers.slots[..., BLANK] < 0.5
    return _weighed(evidence, evidence.cells.inked > 0.5, numbers, weigh)


def second_opinion(evidence: Evidence) -> Evidence:
    """With Tesseract asked about the print that the networks are unsure of."""

    def doubtful(chances: np.ndarray) -> np.ndarray:
        return (chances.sum(-1) > 0.5) & (chances.max(-1) < (1 - DOUBTFUL) * chances.sum(-1))

    def weigh(chances: np.ndarray, votes: np.ndarray) -> np.ndarray:
        return chances * (1 + (MOST_SWAY - 1) * votes)

    cells = evidence.cells
    signs = doubtful(cells.signs[..., 1:]) & (cells.entry(int(cells.authorship.argmax())) < 0.5)
    return _weighed(evidence, signs, doubtful(evidence.numbers.slots[..., :BLANK]), weigh)


def _weighed(evidence: Evidence, cells: np.ndarray, slots: np.ndarray, weigh: Weigh) -> Evidence:
    """Tesseract is asked about these masks of the large signs and of the small print's slots."""
    if not cells.any() and not slots.any():
        return evidence
    squares, (rows, cols) = cell_squares(evidence.view), cells.shape
    signs, numbers = evidence.cells.signs.copy(), evidence.numbers.slots.copy()
    allowed = SIGNS[1:-1] if rows == cols and rows in LETTERED_SIZES else SIGNS[1:10]
    large = [
        (signs[*cell, 1 : len(allowed) + 1], large_sign(squares[*cell]))
        for cell in np.argwhere(cells)
    ]
    small = [
        (numbers[index, slot, :BLANK], glyph)
        for index in np.flatnonzero(slots.any(1)).tolist()
        for slot, glyph in _slot_glyphs(evidence, index, squares)
        if slots[index, slot]
    ]
    for asked, alphabet in ((large, allowed), (small, DIGITS)):
        words = _recognise([glyph for _, glyph in asked], alphabet) if asked else []
        for (chances, _), word in zip(asked, words, strict=True):
            odds = weigh(chances, _votes(*word, alphabet))
            chances[:] = odds * (chances.sum() / (odds.sum() + 1e-30))
    return replace(
        evidence,
        cells=replace(evidence.cells, signs=signs),
        numbers=replace(evidence.numbers, slots=numbers),
    )


def _slot_glyphs(
    evidence: Evidence, index: int, squares: np.ndarray
) -> Iterator[tuple[int, np.ndarray | None]]:
    """Each slot of a numbered cell that holds a digit, and that digit if it can be cut out."""
    cell, blank = evidence.numbers.cells[index], evidence.numbers.slots[index, :, BLANK]
    corners: dict[Corner, slice] = {"target": TARGET_SLOTS}
    if evidence.layers.odds("black")[*cell] > 0:
        corners = {"across": TARGET_SLOTS, "down": DOWN_SLOTS}
    for corner, own in corners.items():
        if filled := [slot for slot in range(len(blank))[own] if blank[slot] < 0.5]:
            yield from zip_longest(filled, small_digits(squares[*cell], corner, len(filled)))


def _recognise(
    shapes: list[np.ndarray | None], allowed: tuple[str, ...]
) -> list[tuple[str, float]]:
    """The text of each shape's word, and Tesseract's confidence from 0 to 1."""
    lines = -(-len(shapes) // WORDS_PER_LINE)
    sheet = np.full((lines * SLOT[0], WORDS_PER_LINE * SLOT[1]), 255, np.uint8)
    for index, shape in enumerate(shapes):
        if shape is None:
            continue
        width = int(np.clip(shape.shape[1] * HEIGHT / shape.shape[0], 2, 1.6 * HEIGHT))
        ink = cv2.resize(shape.astype(np.float32), (width, HEIGHT), interpolation=cv2.INTER_AREA)
        word = np.tile(np.pad((ink * 1.6 - 0.3).clip(0, 1), ((0, 0), (2, 2))), COPIES)
        line, place = divmod(index, WORDS_PER_LINE)
        top, left = line * SLOT[0] + (SLOT[0] - HEIGHT) // 2, place * SLOT[1] + HEIGHT
        sheet[top : top + HEIGHT, left : left + word.shape[1]] = 255 - 255 * word
    characters = "".join(sorted(set("".join(allowed))))
    table = _run_tesseract(sheet, f"{characters} ")
    words = [("", 0.0)] * len(shapes)
    for row in table.splitlines()[1:]:
        *_, left, top, width, height, confidence, text = row.split("\t")
        line = (int(top) + int(height) // 2) // SLOT[0]
        index = line * WORDS_PER_LINE + (int(left) + int(width) // 2) // SLOT[1]
        if text.strip() and index < len(words):
            words[index] = words[index][0] + text.strip(), float(confidence) / 100
    return words


def _run_tesseract(sheet: np.ndarray, characters: str) -> str:
    """Its table of words. Through pytesseract, no option can hold a space on Windows."""
    command = [pytesseract.pytesseract.tesseract_cmd, "stdin", "stdout", "--psm", "6"]
    for option in (f"char_whitelist={characters}", "do_invert=0", "create_tsv=1"):
        command += ["-c", f"tessedit_{option}"]
    picture = cv2.imencode(".png", sheet)[1].tobytes()
    try:
        result = subprocess.run(command, input=picture, capture_output=True)
    except OSError:
        raise MissingProgramError(INSTALL) from None
    if result.returncode:
        cause = " ".join(result.stderr.decode(errors="replace").split())
        raise MissingProgramError(f"Tesseract failed: {cause}")
    return result.stdout.decode()


def _votes(text: str, confidence: float, allowed: tuple[str, ...]) -> np.ndarray:
    """How fully the word is each sign three times over, from 0 to 1."""
    shares = [text.count(sign) * len(sign) / max(len(text), COPIES * len(sign)) for sign in allowed]
    return np.array(shares) * (0.5 + 0.5 * confidence)
