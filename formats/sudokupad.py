"""Links to SudokuPad, which hold the whole puzzle as compressed JSON."""

import json
import zlib
from urllib.parse import quote

from ..engine import Puzzle
from ..engine.errors import UnreadableInputError
from ..engine.geometry import block_cells
from .cells import unfit_kind
from .registry import Format

SITE = "https://sudokupad.app/scl"
RULES = {
    "suguru": "A block of n cells holds 1 to n. Cells that touch, even at a corner, differ.",
    "sudoku": "Each row, column and box holds every digit once.",
    "jigsaw": "Each row, column and outlined block holds every digit once.",
}


def write_link(puzzle: Puzzle) -> str:
    from lzstring import LZString

    if puzzle.kind not in RULES:
        raise unfit_kind(puzzle)
    metadata: dict[str, object] = {
        "title": puzzle.title or puzzle.kind.capitalize(),
        "rules": RULES[puzzle.kind],
    }
    if puzzle.kind == "suguru":
        metadata |= {"norowcol": True, "antiking": True}
    # The site keeps a player's progress under the id, so each puzzle needs its own.
    checksum = zlib.crc32(json.dumps([puzzle.kind, puzzle.givens, puzzle.blocks]).encode())
    content = {
        "id": f"puzzlelens{checksum:08x}",
        "cells": [[{"value": digit} if digit else {} for digit in row] for row in puzzle.givens],
        "regions": [
            [divmod(cell, puzzle.cols) for cell in cells] for cells in block_cells(puzzle.blocks)
        ],
        "metadata": metadata,
    }
    packed = LZString.compressToBase64(json.dumps(content, separators=(",", ":")))
    return f"{SITE}{quote(packed, safe='')}\n"


def _unread(text: str) -> list[Puzzle]:
    if "sudokupad" not in text:
        return []
    raise UnreadableInputError("SudokuPad links are written, but not read")


SUDOKUPAD = Format(
    "SudokuPad",
    lambda text: "sudokupad.app/" in text,
    read_line=_unread,
    pasted=r"sudokupad\.app/",
    write=write_link,
    is_link=True,
)
