"""A Sudoku on one line: its cells in reading order, then an optional comment."""

import re
from collections.abc import Iterable, Iterator

from ..engine import SUDOKU_SIZES, Puzzle
from ..engine.errors import InvalidPuzzleError
from ..engine.geometry import fold

_EMPTY = "._-"
_FROM_ONE = "123456789ABCDEFG"
_FROM_ZERO = "0123456789ABCDEF"
_SIZES = {size * size: size for size in SUDOKU_SIZES}
# White space or a common field separator ends the cells.
_FIELD = re.compile(r"[^\s#,;:|]*")
_RULE = re.compile(r"-+|=+|_+|\*+")
_NUMBER_OR_DATE = re.compile(r"\d{1,4}[.):]?|\d{1,4}([-./])\d{1,2}\1\d{1,4}")
# Signs that suggest cells. Other programs mark an empty cell with the last four.
_CELL_SIGNS = frozenset("0123456789" + _EMPTY + "xX*?")
# A 4×4 less a quarter. Fewer signs could be a date in a title.
_FEWEST_SIGNS = 12
# More signs than a date and a time together have.
_MANY_SIGNS = 24


def read_lines(lines: Iterable[str]) -> Iterator[Puzzle]:
    """The puzzles among these lines. Blank lines, `#` lines, rules and titles are passed over."""
    title_line = 0
    for number, line in enumerate(map(str.strip, lines), 1):
        # Sixteen dashes are an empty 4×4, unless they underline a title.
        is_rule = _RULE.fullmatch(line) and (title_line or len(line) not in _SIZES)
        if not line or line.startswith("#") or is_rule:
            continue
        if not resembles_puzzle(line):
            title_line = title_line or number
            continue
        try:
            puzzle = parse_line(line)
        except InvalidPuzzleError as error:
            raise InvalidPuzzleError(f"line {number}: {error}") from None
        title_line = 0
        yield puzzle
    if title_line:
        raise InvalidPuzzleError(f"line {title_line}: not a puzzle, nor a title above one")


def resembles_puzzle(line: str) -> bool:
    """Whether the line is meant as a puzzle, whole or damaged, rather than as a title."""
    visible = "".join(line.split())
    signs = _count_cell_signs(visible)
    if not any(sign.isalpha() for sign in visible):
        return signs > 0 and not _NUMBER_OR_DATE.fullmatch(visible)
    cells = first_field(line)
    is_long_code = len(cells) >= _MANY_SIGNS and sum(map(str.isdigit, cells)) >= _FEWEST_SIGNS
    is_mostly_cells = signs >= _MANY_SIGNS and 2 * signs > len(visible)
    return is_run_of_cells(cells) or is_long_code or is_mostly_cells


def is_run_of_cells(word: str) -> bool:
    """Whether a word is long and, but for a few slips, made of the signs of cells."""
    letters = "ABCDEFGabcdefg" if len(word) > 9 * 9 else ""
    signs = _count_cell_signs(word) + sum(sign in letters for sign in word)
    return signs >= _FEWEST_SIGNS and 4 * signs >= 3 * len(word)


def first_field(line: str) -> str:
    """The part of a line that holds the cells."""
    return _FIELD.findall(line.strip())[0]


def parse_line(line: str) -> Puzzle:
    cells = first_field(line)
    if len(cells) not in _SIZES:
        if any(len(field) in _SIZES and is_run_of_cells(field) for field in _FIELD.findall(line)):
            raise InvalidPuzzleError("text stands before the puzzle; a comment goes after it")
        *counts, most = _SIZES
        raise InvalidPuzzleError(
            f"a Sudoku line has {', '.join(map(str, counts))} or {most} cells with no gaps, "
            f"and this one has {len(cells)}"
        )
    size = _SIZES[len(cells)]
    symbols = _symbols(cells, size)
    digits = dict.fromkeys(_EMPTY + "0", 0)
    for digit, sign in enumerate(symbols, 1):
        digits[sign] = digits[sign.lower()] = digit
    for position, sign in enumerate(cells, 1):
        if sign not in digits:
            raise InvalidPuzzleError(
                f"{sign!r} at position {position} is not a digit of this {size}×{size} Sudoku"
            )
    givens = fold([digits[sign] for sign in cells], size)
    return Puzzle("sudoku", givens, symbols=symbols if size > 9 else None)


def _symbols(cells: str, size: int) -> str:
    """In a 16×16, 0 is a digit if other signs mark the empty cells, or if it stands in for G."""
    if size == 16 and "0" in cells:
        stands_in = "G" not in cells.upper() and cells.count("0") <= size
        if stands_in or any(sign in cells for sign in _EMPTY):
            return _FROM_ZERO
    return _FROM_ONE[:size]


def _count_cell_signs(text: str) -> int:
    return sum(sign in _CELL_SIGNS for sign in text)
