"""Links in the form of f-puzzles, which SudokuPad opens too: JSON, packed by lz-string.

The form has a key for each of many rules. Any that is not known here refuses the link.
"""

import re
from collections.abc import Iterable
from math import isqrt
from typing import Any

from ..engine import Cell, Puzzle
from ..engine.geometry import MAX_SIDE, box_blocks, every_cell
from .cells import place
from .packed import PACKED, SITES, refuse_other_keys, sound_link, sudoku_with, unknown, unpacked
from .registry import Format

_LINK = re.compile(rf"(?:{SITES}fpuz(?:zles)?|f-puzzles\.com/?\?load=){PACKED}")
_READ_KEYS = {"size", "grid", "title", "ruleset", "killercage", "extraregion"}
_DIAGONALS = {"diagonal-": False, "diagonal+": True}  # Whether it rises.
_IDLE_KEYS = {"author", "solution", "disabledlogic", "truecandidatesoptions", "highlightConflicts"}
_CELL_KEYS = {"value", "given", "region", "c", "cArray", "highlight", "candidates"}
_CELL_KEYS |= {"centerPencilMarks", "cornerPencilMarks"}


def read_links(text: str) -> list[Puzzle]:
    with sound_link():
        return [_puzzle(unpacked(packed)) for packed in _LINK.findall(text)]


def _puzzle(content: dict[str, Any]) -> Puzzle:
    # A drawn cage also carries notes, such as "msgcorrect: Well done".
    drawn = content.get("cage") or ()
    content["cage"] = [cage for cage in drawn if not re.match(r"\w+: ", str(cage.get("value")))]
    refuse_other_keys(content, {*_READ_KEYS, *_DIAGONALS, *_IDLE_KEYS})
    grid, side = content["grid"], len(content["grid"])
    for row in grid:
        for cell in row:
            refuse_other_keys(cell, _CELL_KEYS)
            if cell.get("region", 0) is None:
                raise unknown("a cell in no region")
    if side > MAX_SIDE:
        raise unknown(f"a grid of {side} rows")
    # A cell names its region only where that is not its box, of the squarest shape that fits.
    height = max(height for height in range(1, isqrt(side) + 1) if side % height == 0)
    usual = box_blocks(side, height, side // height)
    blocks = tuple(
        tuple(int(cell.get("region", usual[r][c])) for c, cell in enumerate(row))
        for r, row in enumerate(grid)
    )
    groups: list[tuple[Iterable[Cell], object]] = [
        (map(_cell, group["cells"]), group.get("value"))
        for key in ("killercage", "extraregion")
        for group in content.get(key) or ()
    ]
    for key, rises in _DIAGONALS.items():
        if content.get(key):
            groups.append(([(r, side - 1 - r if rises else r) for r in range(side)], None))
    if sum(bool(content.get(key)) for key in _DIAGONALS) == 1:
        raise unknown("one diagonal without the other")
    givens = [[int(cell["value"]) if cell.get("given") else 0 for cell in row] for row in grid]
    puzzle = sudoku_with(givens, blocks, groups, content.get("title"), content.get("ruleset"))
    tinted = {
        (r, c) for r, c in every_cell(side, side) if grid[r][c].get("c") or grid[r][c].get("cArray")
    }
    if tinted and tinted != set(puzzle.definition.shaded(side, side)):
        raise unknown(f"shading at {place(min(tinted))}")
    return puzzle


def _cell(name: str) -> Cell:
    row, col = name.upper().removeprefix("R").split("C")
    return int(row) - 1, int(col) - 1


FPUZZLES = Format("f-puzzles", _LINK.search, read_line=read_links)
