r"""How the text format shows each sort of clue: where it is printed.

    cages           signs             sums, as down\across
    a3+ a   b3      . < .   3           x  4\  3\
    c6* d1- b       -   v   -          \3   .   .
    c   d   b       .   . > .          \4   .   .

Reading takes the clues out of each line, and leaves a row of givens like any other.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase
from typing import Any
from unicodedata import normalize

from ...engine import MAX_SIDE, Cage, Cell, Inequality, Puzzle
from ...engine.clues import OPERATOR_SPELLINGS
from ...engine.errors import LimitError
from ...engine.kinds import Kind, all_kinds
from ...engine.phrases import counted, listed
from ..cells import (
    Row,
    Sums,
    block_members,
    check_widths,
    fault,
    is_cell,
    lettered_blocks,
    place,
    quoted,
    runs_after,
    shown_sums,
)
from .rows import MOST_LINES, TypedRow, digit_row, is_rule

BLACK = "x"
NO_SIGN = "-"
# In a cage's cell, an x would look like the sign for times.
CAGE_LETTERS = ascii_lowercase.replace("x", "")

_SEPARATORS = str.maketrans('|!,;"', "     ")

_OPERATORS = re.escape("".join(sign for sign in OPERATOR_SPELLINGS if not sign.isalpha()))
# An x is an operator only where it touches its number; set apart, it is the next cell's letter.
_CAGE_CELL = re.compile(rf"([^\W\d_])(?:\s*[:=]?\s*(\d{{1,12}})([xX]|\s*[{_OPERATORS}])?)?|\S")
_SIDE_SIGNS = {"<": True, "‹": True, ">": False, "›": False}  # noqa: RUF001
_UPRIGHT_SIGNS = dict.fromkeys("^∧Λ⌃", True) | dict.fromkeys("vV∨⌄", False)  # noqa: RUF001
"""Both say whether the cell before the sign is the smaller."""
_NO_SIGNS = frozenset("-._–·")
_SIDE_SIGN_ASTRAY = "a sign between rows is ^ or v, not < or >"
_BLACKS = frozenset("xX*#■█")
_SUMS = re.compile(r"(?:(\d{1,12})|[-.?xX])?[\\/](?:(\d{1,12})|[-.?xX])?")
_PIECE = re.compile(r"\d*[\\/]\d*|\S")

# Lines that can be nothing else, by the key of the clue that they show.
_SHOWN = {
    "cages": rf"(?=.*[a-z]\d)(?=.*\b[a-z](?!\S))([a-z](\d+[x{_OPERATORS}]?)?(\s+|$)){{3,}}",
    "less": r"[\d._\s-]*[\d._]\s*([<>][\d._\s-]+)+|[-.v\s]*\^[-.v^\s]*",
    "runs": r"(?=.*(\d\\|\\\d))[-.x*\d\\\s]+",
}
_CLUE_SIGN = re.compile(r"[<>^\\]|[a-z]\d")
_LONGEST_ROW = 400
_NOUNS = {"cages": "cages", "less": "signs", "runs": "sums"}


def shown_clue(text: str) -> str | None:
    """The key of the clues that this line plainly shows."""
    if len(text) > _LONGEST_ROW or not _CLUE_SIGN.search(text := text.lower()):
        return None
    return next((key for key, pattern in _SHOWN.items() if re.fullmatch(pattern, text)), None)


class TypedClues:
    """Those of one puzzle, by the lines on which they were typed."""

    def __init__(self, kind: Kind | None) -> None:
        self.kind = kind
        self.keys = kind.clue_keys if kind else ()
        self.cage_rows: list[Row] = []
        self._signed: dict[int, str] = {}
        """Rows with their signs, and the lines of signs between them, spaced as typed."""
        self._summed: dict[int, list[str]] = {}

    def take(self, line: int, raw: str, text: str, part: str) -> str:
        """What is left of a line without its clues. `text` is `raw` without its comment."""
        if part != "blocks" and (key := shown_clue(text)) and key not in self.keys:
            names = [f"`{kind.name}`" for kind in all_kinds() if key in kind.clue_keys]
            raise fault(line, f"{_NOUNS[key]} need the heading {listed(names, 'or')} above them")
        if not self.keys or part == "blocks":
            return text
        if len(self._signed) + len(self._summed) > 2 * MOST_LINES:
            raise LimitError(f"line {line}: the grid is past {MAX_SIDE} rows")
        is_kept = part != "entries"
        if "runs" in self.keys and (cells := _summed_cells(line, raw)):
            if is_kept:
                self._summed[line] = cells
            return " ".join(BLACK if _is_black(cell) else cell for cell in cells)
        text = text.translate(_SEPARATORS).strip()
        if "less" in self.keys and text:
            if is_kept:
                spaced = normalize("NFKC", raw.partition("#")[0]).expandtabs()
                self._signed[line] = spaced.translate(_SEPARATORS)
            if _is_sign_line(text):
                return ""
            text = "".join(" " if sign in _SIDE_SIGNS else sign for sign in text)
        if "cages" in self.keys and part != "entries" and not is_rule(text):
            return self._without_cages(line, text, part)
        return text

    def empty_givens(self) -> list[TypedRow]:
        """For cages that were typed with no givens above them."""
        rows = self._cage_grid(None)
        return [TypedRow(Row(line, ["."] * len(cells)), True, False) for line, cells in rows]

    def check_is_one(self, rows: Sequence[TypedRow]) -> None:
        """Two grids of sums, one under the other, would pass for a tall one."""
        for above, (row, _, after_gap) in pairwise(rows[1:]):
            if after_gap and not above.after_gap and self._summed and set(row.cells) == {BLACK}:
                raise fault(row.line, "another puzzle needs its own heading")

    def among(self, givens: Sequence[Row]) -> dict[str, Any]:
        """The arguments of `Puzzle`."""
        clues: dict[str, Any] = {}
        if self.cage_rows:
            rows = self._cage_grid(len(givens))
            check_widths(rows, len(givens[0].cells))
            clues["cages"] = self._cages(rows)
        elif "cages" in self.keys:
            raise fault(givens[-1].line, "rows of cages must follow, such as `a12 a b7 b`")
        if "less" in self.keys:
            clues["less"] = _inequalities(self._signed, givens)
        if "runs" in self.keys:
            rows = [Row(line, self._summed.get(line, cells)) for line, cells in givens]
            clues |= _black_and_runs(rows)
        return clues

    def _without_cages(self, line: int, text: str, part: str) -> str:
        # Until the cages begin, an x crosses out an empty cell.
        crosses = "" if self.cage_rows or part == "cages" else "xX"
        if any(sign.isalpha() and sign not in crosses for sign in text):
            if len(self.cage_rows) <= MOST_LINES:
                cells = [found[0] for found in _CAGE_CELL.finditer(text)]
                self.cage_rows.append(Row(line, cells))
            return ""
        row = digit_row(line, text)
        if row and row.sure and any(map(_is_cage_row, self.cage_rows)):
            raise fault(line, "givens go above the cages, and another puzzle needs its own heading")
        return text

    def _cage_grid(self, height: int | None) -> list[Row]:
        """Without the words above and below it."""
        rows = self.cage_rows
        widths = Counter(len(row.cells) for row in [*filter(_is_cage_row, rows)] or rows)
        height = height or widths.most_common(1)[0][0]
        while len(rows) > height and not _is_cage_row(rows[0]):
            rows = rows[1:]
        while len(rows) > height and not _is_cage_row(rows[-1]) and _is_words(rows[-1], height):
            rows = rows[:-1]
        if len(rows) != height:
            found = counted(len(rows), "row")
            raise fault(rows[0].line, f"the cages that start here have {found}, not {height}")
        for line, cells in rows:
            for number, cell in enumerate(cells, 1):
                if not cell[0].isalpha():
                    raise fault(
                        line,
                        f"{quoted(cell)} in cell {number} is no cage's letter; "
                        "a target follows its letter, as in a12",
                    )
        return rows

    def _cages(self, rows: Sequence[Row]) -> list[Cage]:
        allowed, cages = self.kind.operators if self.kind else "", []
        letters = [[cell[0] for cell in row.cells] for row in rows]
        # A capital is another letter only where the small ones have run out.
        if len({each for row in letters for each in row if each.islower()}) < len(CAGE_LETTERS):
            letters = [[letter.lower() for letter in row] for row in letters]
        for cells in block_members(lettered_blocks(letters)):
            targets: dict[tuple[int, str], Cell] = {}
            for row, col in cells:
                _, target, sign = _CAGE_CELL.findall(rows[row].cells[col])[0]
                if target:
                    op = OPERATOR_SPELLINGS.get(sign.strip(), allowed[0])
                    targets.setdefault((int(target), op), (row, col))
            row, col = cells[0]
            name = f"the cage `{rows[row].cells[col][0]}` at {place(cells[0])}"
            if not targets:
                raise fault(rows[row].line, f"{name} has no target")
            ((target, op), (row, _)), *others = targets.items()
            if others:
                other = others[0][1]
                raise fault(
                    rows[other[0]].line,
                    f"{name} has a second target at {place(other)}: "
                    "cages that share a side need different letters",
                )
            if len(cells) > 1 and (op not in allowed or op == "="):
                raise fault(rows[row].line, f"{name} cannot have the operator {op}")
            cages.append(Cage(cells, target, op))
        return cages


def cage_rows(puzzle: Puzzle, letters: list[list[str]]) -> list[list[str]]:
    unprinted = puzzle.definition.operators[0], "="
    for cage in puzzle.cages:
        row, col = cage.cells[0]
        letters[row][col] += f"{cage.target}{cage.op * (cage.op not in unprinted)}"
    return letters


def signed_rows(puzzle: Puzzle, cells: Sequence[Sequence[str]]) -> list[list[str]]:
    """A line of signs marks every column, so that it means the same however it is spaced."""
    rows = [[" "] * (2 * puzzle.cols - 1) for _ in range(2 * puzzle.rows - 1)]
    for number, row in enumerate(rows):
        row[::2] = [NO_SIGN] * puzzle.cols if number % 2 else cells[number // 2]
    for smaller, larger in puzzle.less:
        signs = "<>" if smaller[0] == larger[0] else "^v"
        rows[smaller[0] + larger[0]][smaller[1] + larger[1]] = signs[smaller > larger]
    return [row if set(row) - {" ", NO_SIGN} else [] for row in rows]


def show_sums(puzzle: Puzzle, cells: list[list[str]]) -> None:
    sums = shown_sums(puzzle)
    for cell, _ in sums:
        down, across = sums.get((cell, "down"), ""), sums.get((cell, "across"), "")
        cells[cell[0]][cell[1]] = f"{down}\\{across}"


def _is_cage_row(row: Row) -> bool:
    """Whether it has a target and more, where a title has at most a number at its end."""
    cells = row.cells
    has_target = any(len(cell) > 1 and not cell[1].isspace() for cell in cells[:-1])
    return has_target and len(cells) > 2


def _is_words(row: Row, width: int) -> bool:
    return len(row.cells) != width or any(map(str.isupper, row.cells))


def _is_sign_line(text: str) -> bool:
    """With < or > among dots, it is a row of empty cells."""
    signs = set("".join(text.split()))
    if signs.isdisjoint(_UPRIGHT_SIGNS):
        return bool(signs) and signs <= _SIDE_SIGNS.keys()
    return signs <= {*_UPRIGHT_SIGNS, *_SIDE_SIGNS, *_NO_SIGNS}


def _inequalities(typed: dict[int, str], givens: Sequence[Row]) -> list[Inequality]:
    found: list[Inequality] = []

    def add(first: Cell, second: Cell, is_rising: bool) -> None:
        found.append(Inequality(first, second) if is_rising else Inequality(second, first))

    width, columns = len(givens[0].cells), []
    for row, (line, cells) in enumerate(givens):
        text, starts = typed[line], [-1]
        for cell in cells:
            starts.append(text.index(cell, starts[-1] + 1) + len(cell) - 1)
        columns.append(starts[1:])
        for at, sign in enumerate(text):
            if sign in _SIDE_SIGNS:
                col = sum(start < at for start in columns[row])
                if not 0 < col < width:
                    raise fault(line, f"the sign {sign} has no cell on one side")
                add((row, col - 1), (row, col), _SIDE_SIGNS[sign])
    for line, text in typed.items():
        row = sum(each.line < line for each in givens)
        if not _is_sign_line(text):
            is_stray = 0 < row < len(givens) and givens[row].line != line
            if is_stray and not _SIDE_SIGNS.keys().isdisjoint(text):
                raise fault(line, _SIDE_SIGN_ASTRAY)
            continue
        if not 0 < row < len(givens):
            raise fault(line, "these signs have no row on one side")
        marks = [(at, sign) for at, sign in enumerate(text) if not sign.isspace()]
        for number, (at, sign) in enumerate(marks):
            if sign in _SIDE_SIGNS:
                raise fault(line, _SIDE_SIGN_ASTRAY)
            if sign not in _UPRIGHT_SIGNS:
                continue
            pairs = list(zip(columns[row - 1], columns[row], strict=True))
            if len(marks) != width and (at, at) not in pairs:
                raise fault(
                    line,
                    f"the sign {sign} is not in line with a cell above and below: "
                    f"align it, or type {NO_SIGN} for each column that has no sign",
                )
            col = number if len(marks) == width else pairs.index((at, at))
            add((row - 1, col), (row, col), _UPRIGHT_SIGNS[sign])
    return found


def _is_black(cell: str) -> bool:
    return cell in _BLACKS or bool(_SUMS.fullmatch(cell))


def _summed_cells(line: int, raw: str) -> list[str]:
    """The cells of a row, and nothing for a title or a comment."""
    words = _before_comment(normalize("NFKC", raw).translate(_SEPARATORS).split())
    has_sums = "\\" in "".join(words)
    if not has_sums and (words == ["#"] or 2 * sum(map(_is_summed_cell, words)) <= len(words)):
        return []
    cells = [
        cell
        for word in words
        for cell in ([word] if _is_summed_cell(word) else _PIECE.findall(word))
    ]
    strays = [(number, cell) for number, cell in enumerate(cells, 1) if not _is_summed_cell(cell)]
    if strays:
        number, cell = strays[0]
        raise fault(
            line, f"{quoted(cell)} in cell {number} is no digit, black cell or down\\across"
        )
    return cells


def _before_comment(words: list[str]) -> list[str]:
    """A `#` is a black cell, unless it is the last before something that is no cell."""
    stray = next((at for at, word in enumerate(words) if not _is_summed_cell(word)), None)
    marks = [at for at, word in enumerate(words[: (stray or 0) + 1]) if word.startswith("#")]
    if stray is None or not marks:
        return words
    # A sum between the two shows a slip in a row.
    return words if "\\" in "".join(words[marks[-1] : stray]) else words[: marks[-1]]


def _is_summed_cell(word: str) -> bool:
    return _is_black(word) or (is_cell(word) and not word.isalpha())


def _black_and_runs(rows: Sequence[Row]) -> dict[str, Any]:
    black: list[Cell] = []
    sums: Sums = {}
    for row, (_, cells) in enumerate(rows):
        for col, cell in enumerate(cells):
            if _is_black(cell):
                black.append((row, col))
            if found := _SUMS.fullmatch(cell):
                if found[1]:
                    sums[(row, col), "down"] = int(found[1])
                if found[2]:
                    sums[(row, col), "across"] = int(found[2])
    shape = len(rows), len(rows[0].cells)
    return {"black": black, "runs": runs_after(sums, black, shape, [row.line for row in rows])}
