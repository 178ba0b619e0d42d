"""Links to SudokuPad, which hold the whole puzzle as JSON, packed by lz-string.

The JSON is mostly a drawing, in which a point is `[down, right]` in cells. A drawing may mean any
rule, so only ours is read: the link's id is a checksum of the kind and the clues.
"""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from ..engine import Cage, Cell, Grid, Puzzle
from ..engine.clues import OPERATOR_SPELLINGS, Direction
from ..engine.errors import InvalidPuzzleError
from ..engine.geometry import touching_neighbours
from ..engine.kinds import Kind, all_kinds
from ..engine.rules import Differ, Distinct, House
from .cells import Sums, block_members, quoted, runs_after, safe_title, shown_sums
from .packed import (
    PACKED,
    SITES,
    extra_houses,
    refuse_other_keys,
    sound_link,
    sudoku_with,
    unknown,
    unpacked,
)
from .registry import Format

SITE = "https://sudokupad.app/scl"
INK, PAPER, TINT, DARK = "#000000", "#FFFFFF", "#CFCFCF", "#303030"

_LINK = re.compile(rf"{SITES}(?:scl|ctc){PACKED}")
_ID_START = "puzzlelens"
_DRAWN = ("cages", "lines", "underlays", "overlays")
_PLAIN_KEYS = (
    "id",
    "cellSize",
    "cells",
    "regions",
    "cages",
    "metadata",
    "title",
    "author",
    "rules",
)
_NOTES = ("title", "author", "rules", "solution", "source", "msgcorrect")
# By the step from the smaller cell to the larger.
_SIGNS = {(0, 1): "<", (0, -1): ">", (1, 0): "∧", (-1, 0): "∨"}  # noqa: RUF001
_SUM_PLACES: dict[Direction, tuple[float, float]] = {"across": (0.28, 0.72), "down": (0.72, 0.28)}

Content = dict[str, Any]


def write_link(puzzle: Puzzle) -> str:
    # Imported here: it is slow to load, and every reading of a link loads this module.
    from lzstring import LZString

    packed = LZString.compressToBase64(json.dumps(_content(puzzle), separators=(",", ":")))
    return f"{SITE}{quote(packed, safe='')}\n"


def read_links(text: str) -> list[Puzzle]:
    with sound_link():
        return [_puzzle(unpacked(packed)) for packed in _LINK.findall(text)]


def _content(puzzle: Puzzle) -> Content:
    kind = puzzle.definition
    content: Content = defaultdict(list)
    content["id"] = _id(puzzle)
    content["cells"] = [[{"value": n} if n else {} for n in row] for row in puzzle.givens]
    if kind.has_block_houses:
        content["regions"] = block_members(puzzle.blocks)
    for key, part in _drawing(puzzle):
        content[key].append(part)
    metadata = {"title": puzzle.title or kind.name.capitalize(), "rules": kind.rules_in_words}
    content["metadata"] = metadata | _checks(puzzle)
    return content


def _id(puzzle: Puzzle) -> str:
    """The site keeps a player's progress under it, so each puzzle needs its own."""
    parts = [puzzle.kind, puzzle.givens, puzzle.blocks, *puzzle.clues, *puzzle.black]
    return f"{_ID_START}{zlib.crc32(json.dumps(parts).encode()):08x}"


def _checks(puzzle: Puzzle) -> Content:
    """Where the site's check for clashes must differ from a Sudoku's."""
    rules, checks = list(puzzle.rules()), {}
    if not any(isinstance(rule, House) and rule.shape == "row" for rule in rules):
        checks["norowcol"] = True
    touching = touching_neighbours(puzzle.rows, puzzle.cols)
    if any(isinstance(rule, Differ) and rule.neighbours == touching for rule in rules):
        checks["antiking"] = True
    return checks


def _drawing(puzzle: Puzzle) -> Iterator[tuple[str, Content]]:
    distinct = {rule.clue for rule in puzzle.rules() if isinstance(rule, Distinct)}
    for cage in puzzle.cages:
        yield (
            "cages",
            {"cells": cage.cells, "value": cage.label(puzzle), "unique": cage in distinct},
        )
    for cells, shape in extra_houses(puzzle).items():
        yield "cages", {"cells": cells, "unique": True, "hidden": True}
        if shape == "diagonal":
            left = puzzle.cols * bool(cells[0][1])
            yield _line((0, left), (puzzle.rows, puzzle.cols - left), "#34BBE6")
    for cell in puzzle.definition.shaded(puzzle.rows, puzzle.cols):
        yield _square(cell, TINT)
    for (row, col), (other_row, other_col) in puzzle.less:
        middle = (row + other_row + 1) / 2, (col + other_col + 1) / 2
        yield _text(middle, _SIGNS[other_row - row, other_col - col], INK, PAPER)
    for run in puzzle.runs:
        yield "cages", {"cells": run.cells, "unique": True, "hidden": True}
    for cell in puzzle.black:
        yield _square(cell, DARK)
    sums = shown_sums(puzzle)
    for row, col in sorted({cell for cell, _ in sums}):
        yield _line((row, col), (row + 1, col + 1), PAPER)
    for ((row, col), direction), target in sums.items():
        down, right = _SUM_PLACES[direction]
        yield _text((round(row + down, 2), round(col + right, 2)), str(target), PAPER)


def _line(start: Cell, end: Cell, colour: str) -> tuple[str, Content]:
    return "lines", {"wayPoints": [start, end], "color": colour, "thickness": 2}


def _square(cell: Cell, colour: str) -> tuple[str, Content]:
    center = cell[0] + 0.5, cell[1] + 0.5
    return "underlays", {"center": center, "width": 1, "height": 1, "backgroundColor": colour}


def _text(
    center: tuple[float, float], text: str, colour: str, ground: str | None = None
) -> tuple[str, Content]:
    part = {"center": center, "width": 0.25, "height": 0.25, "text": text, "fontSize": 20}
    return "overlays", part | {"color": colour} | ({"backgroundColor": ground} if ground else {})


def _puzzle(content: Content) -> Puzzle:
    givens = [[int(cell.get("value") or 0) for cell in row] for row in content["cells"]]
    owners = {(r, c): n for n, cells in enumerate(content.get("regions", ())) for r, c in cells}
    blocks = None
    if len(owners) == sum(map(len, givens)):
        blocks = tuple(tuple(owners[r, c] for c in range(len(row))) for r, row in enumerate(givens))
    for kind in all_kinds() if str(content.get("id")).startswith(_ID_START) else ():
        try:
            puzzle = Puzzle(kind.name, givens, blocks, **_clues(content, kind))
        except InvalidPuzzleError:
            continue
        if _id(puzzle) == content["id"]:
            return _ours(content, puzzle)
    return _foreign(content, givens, blocks)


def _clues(content: Content, kind: Kind) -> Content:
    """The inverse of `_drawing`."""
    clues: Content = {}
    texts = [(part["center"], str(part.get("text"))) for part in content.get("overlays", ())]
    if "cages" in kind.clue_keys:
        labels = [(part["cells"], str(part.get("value"))) for part in content.get("cages", ())]
        clues["cages"] = [
            Cage(cells, int(found[1]), OPERATOR_SPELLINGS.get(found[2], kind.operators[0]))
            for cells, label in labels
            if (found := re.fullmatch(r"(\d+)(\D?)", label))
        ]
    if "less" in kind.clue_keys:
        clues["less"] = [
            [(int(y + side * down), int(x + side * right)) for side in (-0.5, 0.5)]
            for (y, x), text in texts
            for (down, right), sign in _SIGNS.items()
            if text == sign
        ]
    if "runs" in kind.clue_keys:
        dark = [
            part for part in content.get("underlays", ()) if part.get("backgroundColor") == DARK
        ]
        black = [(int(part["center"][0]), int(part["center"][1])) for part in dark]
        sums: Sums = {
            ((int(y), int(x)), "across" if y % 1 < x % 1 else "down"): int(text)
            for (y, x), text in texts
            if text.isdecimal()
        }
        shape = len(content["cells"]), len(content["cells"][0])
        clues |= {"black": black, "runs": runs_after(sums, black, shape)}
    return clues


def _ours(content: Content, puzzle: Puzzle) -> Puzzle:
    """Another program may have added to our link, and kept its id."""
    ours, metadata = _content(puzzle), content.get("metadata", {})
    refuse_other_keys(content, ours)
    refuse_other_keys(metadata, {*ours["metadata"], *_NOTES})
    for key in _DRAWN:
        if len(content.get(key, ())) > len(ours[key]):
            raise unknown(f"further {quoted(key)}")
    title = safe_title(str(metadata.get("title", "")))
    return replace(puzzle, title=None if title in ("", ours["metadata"]["title"]) else title)


def _foreign(content: Content, givens: list[list[int]], blocks: Grid | None) -> Puzzle:
    refuse_other_keys(content, _PLAIN_KEYS)
    notes = {key: content.get(key) for key in _NOTES} | content.get("metadata", {})
    groups = []
    for cage in content.get("cages", ()):
        if not cage.get("cells"):
            # Older links keep their notes in cages without cells.
            key, _, note = str(cage.get("value", "")).partition(": ")
            notes[key] = note
        elif cage.get("unique") is False:
            raise unknown("a cage whose digits may repeat")
        else:
            groups.append(([(row, col) for row, col in cage["cells"]], cage.get("value")))
    refuse_other_keys(notes, _NOTES)
    if blocks is None:
        raise unknown("a cell in no region")
    return sudoku_with(givens, blocks, groups, notes["title"], notes["rules"])


SUDOKUPAD = Format(
    "SudokuPad",
    re.compile(rf"{_LINK.pattern}|sudokupad\.app/scl").search,
    read_line=read_links,
    pasted=r"(\w+\.)?(sudokupad\.app|crackingthecryptic\.com)/",
    write=write_link,
    is_link=True,
)
