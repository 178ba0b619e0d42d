"""Puzzles in links: those of puzz.link, and any that has a Sudoku's 81 cells in its query."""

import re
from collections.abc import Iterable, Iterator

from ..engine import Puzzle
from ..engine.errors import InvalidPuzzleError, UnreadableInputError
from . import puzzlink
from .cells import Line, at_line, fault, quoted
from .line import cells_of, is_run_of_cells, parse_line, plain

CELLS = 81
# From half a Sudoku on, so that a link that was cut short is told so.
_VALUE = re.compile(r"[?&#;][\w-]{1,30}=([\d._]{40,})(?![\w%.])")
# Sites pass these puzzles' givens in the same way, and their further rules by the page's name.
_VARIANT = re.compile(r"(?i)jigsaw|killer|kendoku|kenken|windoku|str8ts|sudoku-?x\b|colou?rsudoku")
# A damaged link, or one that cannot be read, must not pass for a title.
_LINK_PART = re.compile(r"(suguru|sudoku)/\d+/\d+/|sudokupad\.app/scl")


def holds_link(text: str) -> bool:
    """Whether the line is meant as a puzzle's link, rather than as cells or a comment."""
    found = any(pattern.search(text) for pattern in (puzzlink.LINK, _LINK_PART, _VALUE))
    return found and not text.lstrip().startswith("#") and not _leading_cells(text)


def read_links(lines: Iterable[Line]) -> Iterator[Puzzle]:
    """Other lines are titles, unless they look like a link, the rest of one, or a puzzle."""
    for number, text in lines:
        if text.lstrip().startswith("#"):
            continue
        with at_line(number):
            puzzles = [*map(puzzlink.read_query, puzzlink.LINK.findall(text))]
            puzzles += [_sudoku(word) for word in text.split() if _VALUE.search(word)]
        if not puzzles and re.search(r"://|puzz\.link|/\d+/\d+/", text):
            raise _foreign(number, text)
        if not puzzles and len(_leading_cells(text)) == CELLS:
            raise fault(number, "a Sudoku's cells stand among links: give them a file of their own")
        yield from puzzles


def _leading_cells(text: str) -> str:
    cells = cells_of(plain(text))
    return cells if is_run_of_cells(cells) and "=" not in cells else ""


def _sudoku(link: str) -> Puzzle:
    if variant := _VARIANT.search(link):
        raise InvalidPuzzleError(
            f"the link is to a {quoted(variant[0])} puzzle, and only a plain Sudoku's can be read"
        )
    # A full stop after the cells ends a sentence.
    values = [value[:CELLS] + value[CELLS:].rstrip(".") for value in _VALUE.findall(link)]
    whole = [value for value in values if len(value) == CELLS]
    if not whole:
        raise InvalidPuzzleError(f"the link has {len(values[0])} cells, and a Sudoku has {CELLS}")
    # A fuller grid beside the puzzle is its solution, or a game of it.
    return parse_line(min(whole, key=lambda cells: len(re.findall("[1-9]", cells))))


def _foreign(line: int, text: str) -> Exception:
    if "sudokupad" in text.lower():
        return UnreadableInputError(f"line {line}: SudokuPad links are written, but not read")
    return fault(
        line,
        f"the link is not to a puzzle on puzz.link, nor does it show a Sudoku's {CELLS} digits, "
        "and nothing is downloaded: give a screenshot of the puzzle instead",
    )
