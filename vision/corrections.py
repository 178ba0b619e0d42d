"""A person's corrections, which take the place of the picture's evidence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..engine import Cell, Puzzle
from ..engine.errors import UsageError
from .evidence import Evidence, Walls
from .signs import EMPTY, SIGN_INDEX, alphabets


@dataclass(frozen=True)
class Corrections:
    """As typed: `C4=3` or `r4c3=3` for a cell, `C4-C5` for an edge.

    `grid` counts a page's grids from 1, and may be left out when there is one puzzle.
    """

    givens: Sequence[str] = ()
    entries: Sequence[str] = ()
    walls: Sequence[str] = ()
    openings: Sequence[str] = ()
    grid: int | None = None

    def __bool__(self) -> bool:
        return any((self.givens, self.entries, self.walls, self.openings))


def corrected(evidence: Evidence, puzzle: Puzzle, corrections: Corrections) -> Evidence:
    """`puzzle` is the reading that the person saw."""
    signs, entry = evidence.cells.signs.copy(), evidence.cells.entry.copy()
    for texts, is_entry in ((corrections.givens, False), (corrections.entries, True)):
        for text in texts:
            name, equals, sign = text.partition("=")
            if not equals:
                raise UsageError(f"{text!r} should be a cell and a digit, such as C4=3 or r4c3=3")
            cell = _cell(name, puzzle)
            signs[cell], entry[cell] = 0, is_entry
            signs[cell][SIGN_INDEX[_sign(sign, puzzle)]] = 1
    walls = Walls(evidence.walls.along_rows.copy(), evidence.walls.along_cols.copy())
    for texts, is_wall in ((corrections.walls, True), (corrections.openings, False)):
        for text in texts:
            names = re.split(r"[-,:/]", text)
            if len(names) != 2:
                raise UsageError(f"{text!r} should be two cells, such as C4-C5 or r4c3-r5c3")
            first, second = sorted(_cell(name, puzzle) for name in names)
            if abs(first[0] - second[0]) + abs(first[1] - second[1]) != 1:
                raise UsageError(f"the cells of {text!r} do not share a side")
            (walls.along_cols if first[0] == second[0] else walls.along_rows)[second] = is_wall
    return Evidence(evidence.mesh, replace(evidence.cells, signs=signs, entry=entry), walls)


def _cell(name: str, puzzle: Puzzle) -> Cell:
    text = name.strip().upper()
    if match := re.fullmatch(r"R(\d{1,3})C(\d{1,3})", text):
        row, col = int(match[1]), int(match[2])
    elif match := re.fullmatch(r"([A-Z]?)([A-Z])(\d{1,3})", text):
        tens, units = (ord(letter or "@") - ord("@") for letter in (match[1], match[2]))
        row, col = int(match[3]), tens * 26 + units
    else:
        raise UsageError(f"{name!r} is not a cell: write it like C4 or r4c3")
    if not (1 <= row <= puzzle.rows and 1 <= col <= puzzle.cols):
        raise UsageError(f"{name} is outside the {puzzle.rows}×{puzzle.cols} grid")
    return row - 1, col - 1


def _sign(text: str, puzzle: Puzzle) -> str:
    sign = text.strip().upper()
    alphabet = tuple(puzzle.symbols or alphabets(9 if puzzle.kind == "suguru" else puzzle.rows)[0])
    if sign in alphabet:
        return sign
    if sign in ("", ".", "0", "-", "_"):
        return EMPTY
    raise UsageError(
        f"{text!r} is not one of this puzzle's digits, {alphabet[0]} to {alphabet[-1]}"
    )
