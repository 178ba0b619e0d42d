"""Lattices that are not number puzzles."""

from dataclasses import replace

import cv2
import numpy as np

from .content import Content
from .grid import draw_grid
from .handwriting import Hand
from .paint import paint_centred, text_cover
from .style import Style

DECOYS = (
    "crossword",
    "table",
    "chessboard",
    "keypad",
    "wordsearch",
    "calendar",
    "squared paper",
    "arrow words",
)
LETTERS = list("ABCDEFGHIJKLMNOPRSTUVWXYZ")


def decoy_content(name: str, rng: np.random.Generator) -> Content:
    shape = {"chessboard": (8, 8), "keypad": (int(rng.integers(3, 5)), 3), "calendar": (5, 7)}.get(
        name, tuple(rng.integers(4, 14, 2))
    )
    signs = np.full(shape, "", "U6")
    blocks = np.zeros(shape, int)
    if name == "table":
        signs[:] = rng.integers(0, rng.choice([10, 100, 1000]), shape).astype(str)
        signs[0] = rng.choice(["Pts", "W", "L", "Sum", "%", "Mon", "kg"], shape[1])
        blocks[0] = rng.integers(2)
    elif name == "keypad":
        signs.flat = list("123456789*0#")[: signs.size]
    elif name == "calendar":
        days = np.arange(signs.size).reshape(shape) - rng.integers(4)
        signs[:] = np.where((days > 0) & (days < 32), days.astype(str), "")
    elif name == "wordsearch" or (name == "crossword" and rng.random() < 0.3):
        signs[:] = rng.choice(LETTERS, shape)
    return Content(blocks, signs, np.full(shape, ""))


def draw_decoy(
    page: np.ndarray,
    origin: tuple[float, float],
    cell: float,
    name: str,
    content: Content,
    style: Style,
    hand: Hand,
    rng: np.random.Generator,
) -> np.ndarray:
    """Draw it, blank the signs that black squares cover, and return the nodes."""
    plain = replace(
        style, notes=0, smudges=0, scribbles=0, tinting="none", hand_drawn=False, lower_case=False
    )
    nodes = draw_grid(page, origin, cell, content, plain, hand, rng)
    for row, col in np.ndindex(content.blocks.shape):
        first, last = nodes[row, col], nodes[row + 1, col + 1]
        if (row + col) % 2 if name == "chessboard" else name == "crossword" and rng.random() < 0.22:
            ink = [float(part) for part in style.heavy_ink]
            cv2.rectangle(page, first.astype(int).tolist(), last.astype(int).tolist(), ink, -1)
            content.givens[row, col] = ""
        elif name == "crossword" and rng.random() < 0.25:
            number = text_cover(style.font, str(rng.integers(1, 40)), 0.2 * cell)
            paint_centred(page, number, *(first + 0.22 * cell), style.digit_ink)
        elif name == "arrow words" and rng.random() < 0.25:
            ground = [float(part) for part in style.tints[0]]
            cv2.rectangle(
                page, (first + 1).astype(int).tolist(), (last - 1).astype(int).tolist(), ground, -1
            )
            for line in (0.25, 0.5, 0.75):
                word = text_cover(
                    style.font, "".join(rng.choice(LETTERS, 6)), 0.13 * cell, 1, 0.9 * cell
                )
                paint_centred(page, word, *(first + (last - first) * (0.5, line)), style.digit_ink)
        if name == "chessboard" and rng.random() < 0.3:
            piece = text_cover(style.font, str(rng.choice(list("KQRN&@"))), 0.6 * cell)
            paint_centred(page, piece, *((first + last) / 2), (128, 128, 128))
            content.givens[row, col] = "?"
    return nodes
