"""The second reader of cells: Tesseract, called once for a whole grid.

Tesseract reads words far better than lone characters. So each sign is cut out and set three times
over as a word, and the three copies vote.
"""

import subprocess
from dataclasses import replace

import cv2
import numpy as np
import pytesseract

from ...engine.errors import MissingProgramError
from . import network_reader
from .glyphs import Glyph, cut_glyphs
from .layers import Cells, GridView
from .signs import EMPTY, OTHER, SIGN_INDEX, SIGNS

COPIES = 3
# In pixels of the sheet that Tesseract is given.
HEIGHT = 28
SLOT = (60, 210)
WORDS_PER_LINE = 6
# This many signs are also set the three other ways up.
TURN_SAMPLE = 8
# Ink this far from the print's, as a share of the print's contrast, is a player's.
OTHER_INK = 0.42
LETTERED_SIZES = (10, 11, 12, 16)
# A printed sign is doubtful when the network gives the others more than this together.
DOUBTFUL = 0.005
# Tesseract is often sure and wrong: it may change the odds of two signs by this factor at most.
MOST_SWAY = 10

INSTALL = (
    "Tesseract is not installed: get it with `apt install tesseract-ocr` (Debian, Ubuntu) or "
    "`brew install tesseract` (macOS), or leave out --ocr tesseract"
)


def require_program() -> None:
    try:
        pytesseract.get_tesseract_version()
    except pytesseract.TesseractNotFoundError:
        raise MissingProgramError(INSTALL) from None


def read_cells(view: GridView, only: np.ndarray | None = None) -> Cells:
    """With `only`, a mask of cells, the others are left empty."""
    shape = rows, cols = view.mesh.rows, view.mesh.cols
    signs = np.zeros((*shape, len(SIGNS)), np.float32)
    signs[..., SIGN_INDEX[EMPTY]] = 1
    entry, turns = np.zeros(shape, np.float32), np.zeros(4, np.float32)
    glyphs = [glyph for glyph in cut_glyphs(view) if only is None or only[glyph.cell]]
    if not glyphs:
        return Cells(signs, entry, turns)
    allowed = SIGNS[1:-1] if rows == cols and rows in LETTERED_SIZES else SIGNS[1:10]
    written = _written(glyphs)
    sample = np.argsort(written, kind="stable")[:TURN_SAMPLE]
    shapes = [glyph.shape for glyph in glyphs]
    shapes += [np.rot90(shapes[index], turn) for turn in (1, 2, 3) for index in sample]
    votes = np.array([_votes(*word, allowed) for word in _recognise(shapes, allowed)])
    sure = votes.max(1)
    turns[:] = 5 * np.vstack([sure[sample], sure[len(glyphs) :].reshape(3, -1)]).sum(1)
    for glyph, vote, chance in zip(glyphs, votes, written, strict=False):
        # What the copies leave undecided is shared among all that the cell may hold.
        rest = 10 ** (-4.5 * vote.max())
        signs[glyph.cell] = 0
        signs[glyph.cell][[SIGN_INDEX[sign] for sign in allowed]] = vote**3 + rest / len(allowed)
        signs[glyph.cell][[SIGN_INDEX[EMPTY], SIGN_INDEX[OTHER]]] = rest / 3
        signs[glyph.cell] /= signs[glyph.cell].sum()
        entry[glyph.cell] = chance
    return Cells(signs, entry, turns)


def second_opinion(view: GridView) -> Cells:
    """The default reader's cells, with Tesseract asked about the print that it is unsure of."""
    cells = network_reader.read_cells(view)
    inked = cells.signs[..., 1:]
    doubtful = (cells.printed > 0.5) & (inked.max(-1) < (1 - DOUBTFUL) * cells.inked)
    if not doubtful.any():
        return cells
    # It chooses between signs, but has no say on whether there is one, or whose it is.
    opinion = read_cells(view, only=doubtful).signs[..., 1:]
    weighed = inked * (1 + (MOST_SWAY - 1) * opinion)
    weighed *= (inked.sum(-1) / (weighed.sum(-1) + 1e-30))[..., None]
    return replace(cells, signs=np.dstack([cells.signs[..., :1], weighed]))


def _written(glyphs: list[Glyph]) -> np.ndarray:
    """The chance that each is an entry, from how its ink differs from the strongest."""
    inks = np.array([glyph.ink for glyph in glyphs])
    strongest = np.argsort(-inks.min(1))[: max(len(inks) // 6, 1)]
    printed = np.median(inks[strongest], axis=0)
    apart = np.abs(inks - printed).max(1) / max(float(printed.max()), 0.05)
    return 1 / (1 + np.exp(25 * (OTHER_INK - apart)))


def _recognise(shapes: list[np.ndarray], allowed: tuple[str, ...]) -> list[tuple[str, float]]:
    """The text of each shape's word, and Tesseract's confidence from 0 to 1."""
    lines = -(-len(shapes) // WORDS_PER_LINE)
    sheet = np.full((lines * SLOT[0], WORDS_PER_LINE * SLOT[1]), 255, np.uint8)
    for index, shape in enumerate(shapes):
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
