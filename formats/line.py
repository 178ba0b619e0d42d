"""A Sudoku on one line: its cells in reading order, then an optional comment."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from ..engine import Puzzle
from ..engine.errors import InvalidPuzzleError
from ..engine.geometry import fold
from .cells import (
    EMPTY_SIGNS,
    FROM_ONE,
    FROM_ZERO,
    SUDOKU,
    Line,
    at_line,
    fault,
    heading_of,
    letter_symbols,
    sudoku_digits,
)
from .registry import Format

_SIZES = {size * size: size for size in SUDOKU.sides}
# White space or a common field separator ends the cells.
_FIELD = re.compile(r"[^\s#,;:|]*")
_GROUP = re.compile(r"[^\s,;:|]+")
_RULE = re.compile(r"-+|=+|_+|\*+")
NUMBER_OR_DATE = re.compile(r"\d{1,4}[.):]?|\d{1,4}([-./])\d{1,2}\1\d{1,4}")
# Signs that suggest cells. Other programs mark an empty cell with the last four.
_CELL_SIGNS = frozenset("0123456789" + EMPTY_SIGNS + "xX*?")
# A 4×4 less a quarter. Fewer signs could be a date in a title.
_FEWEST_SIGNS = 12
# More signs than a date and a time together have.
_MANY_SIGNS = 24


def read_lines(lines: Iterable[Line]) -> Iterator[Puzzle]:
    """The puzzles among these lines. Blank lines, `#` lines, rules and titles are passed over."""
    title_line, heading = 0, None
    for number, text in lines:
        line = plain(text)
        # Sixteen dashes are an empty 4×4, unless they underline a title.
        is_rule = _RULE.fullmatch(line) and (title_line or len(line) not in _SIZES)
        if not line or line.startswith("#") or is_rule:
            continue
        if not resembles_puzzle(line):
            title_line, heading = title_line or number, heading_of(line) or heading
            continue
        with at_line(number):
            puzzle = heading.over(parse_line(line)) if heading else parse_line(line)
        title_line = 0
        yield puzzle
    if title_line:
        raise fault(title_line, "not a puzzle, nor a title above one")


def write_line(puzzle: Puzzle) -> str:
    digits = sudoku_digits(puzzle)
    # Without a 0 among the givens, no reader could tell that the digits count from it.
    signs = "." + (FROM_ZERO if puzzle.symbols == FROM_ZERO and 1 in digits else FROM_ONE)
    return "".join(signs[digit] for digit in digits) + "\n"


def plain(line: str) -> str:
    """Undoes what editors do to typing: three dots made one sign, wide digits, quoted fields."""
    return normalize("NFKC", line).replace('"', "").strip()


def looks_like_line(text: str) -> bool:
    """Whether an argument is a pasted Sudoku, even a damaged one, rather than a file's name."""
    cells = cells_of(plain(text))
    # Cameras name files with long runs of digits, such as 20240131_101500.jpg.
    has_extension = re.search(r"\.[a-z][a-z0-9]+$", cells, re.IGNORECASE) and len(cells) < 9 * 9
    return is_run_of_cells(cells) and not has_extension and not re.search(r"[/\\]", cells)


def resembles_puzzle(line: str) -> bool:
    """Whether the line is meant as a puzzle, whole or damaged, rather than as a title."""
    visible = "".join(line.split())
    signs = _count_cell_signs(visible)
    if not any(sign.isalpha() for sign in visible):
        return signs > 0 and not NUMBER_OR_DATE.fullmatch(visible)
    cells = cells_of(line)
    is_long_code = len(cells) >= _MANY_SIGNS and sum(map(str.isdigit, cells)) >= _FEWEST_SIGNS
    is_mostly_cells = signs >= _MANY_SIGNS and 2 * signs > len(visible)
    return is_run_of_cells(cells) or is_long_code or is_mostly_cells


def is_run_of_cells(word: str) -> bool:
    """Whether a word is long and, but for a few slips, made of the signs of cells."""
    letters = "ABCDEFGabcdefg" if len(word) > 9 * 9 else ""
    signs = _count_cell_signs(word) + sum(sign in letters for sign in word)
    return signs >= _FEWEST_SIGNS and 4 * signs >= 3 * len(word)


def cells_of(line: str) -> str:
    """The part of a line that holds the cells: its first field, or all if they are even groups."""
    groups = _GROUP.findall(line.partition("#")[0])
    cells = "".join(groups)
    # Groups of uneven length could be a short puzzle that a comment fills up.
    if len(set(map(len, groups))) == 1 and len(groups[0]) <= _SIZES.get(len(cells), 0):
        return cells
    return _FIELD.findall(line)[0]


def parse_line(line: str) -> Puzzle:
    cells = cells_of(line)
    if len(cells) not in _SIZES:
        if any(len(field) in _SIZES and is_run_of_cells(field) for field in _FIELD.findall(line)):
            raise InvalidPuzzleError("text stands before the puzzle; a comment goes after it")
        *counts, most = _SIZES
        raise InvalidPuzzleError(
            f"a Sudoku line has {', '.join(map(str, counts))} or {most} cells, "
            f"and this one has {len(cells)}{' before its first gap' * (cells != line)}"
        )
    size = _SIZES[len(cells)]
    symbols = letter_symbols(cells, size)
    digits = dict.fromkeys(EMPTY_SIGNS + "0", 0)
    for digit, sign in enumerate(symbols, 1):
        digits[sign] = digits[sign.lower()] = digit
    for position, sign in enumerate(cells, 1):
        if sign not in digits:
            raise InvalidPuzzleError(
                f"{sign!r} at position {position} is not a digit of this {size}×{size} Sudoku"
            )
    givens = fold([digits[sign] for sign in cells], size)
    return Puzzle(SUDOKU.name, givens, symbols=symbols if size > 9 else None)


def _count_cell_signs(text: str) -> int:
    return sum(sign in _CELL_SIGNS for sign in text)


LINE = Format("Sudoku line", read=read_lines, write=write_line, suffix=".sdm")
