"""Puzzles from text of any format, which is told from the content."""

import re
from collections.abc import Iterator

from ..engine import Puzzle
from ..engine.errors import UnreadableInputError
from .line import first_field, is_run_of_cells, read_lines, resembles_puzzle
from .native import read_records

# A bracket alone is not enough: a title may read "[Easy]".
_JSON_START = re.compile(r"\s*(\{|\[\s*([\[\]{]|$))")


def parse_puzzles(text: str) -> Iterator[Puzzle]:
    """Each puzzle in turn. A fault is raised when it is reached, and names its line."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if not text.strip():
        raise UnreadableInputError("the input is empty")
    if _JSON_START.match(text):
        puzzles = read_records(text)
    elif any(map(resembles_puzzle, lines := text.split("\n"))):
        puzzles = read_lines(lines)
    else:
        raise UnreadableInputError("the text is neither JSON records nor Sudoku, one a line")
    first = next(puzzles, None)
    if first is None:
        raise UnreadableInputError("the text holds no puzzle")
    yield first
    yield from puzzles


def looks_like_line(text: str) -> bool:
    """Whether an argument is a pasted Sudoku, even a damaged one, rather than a file's name."""
    cells = first_field(text)
    # Cameras name files with long runs of digits, such as 20240131_101500.jpg.
    has_extension = re.search(r"\.[a-z][a-z0-9]+$", cells, re.IGNORECASE) and len(cells) < 9 * 9
    return is_run_of_cells(cells) and not has_extension and not re.search(r"[/\\]", cells)
