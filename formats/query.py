"""A link to any site that has a Sudoku's 81 cells as a value in its query."""

import re

from ..engine import Puzzle
from ..engine.errors import InvalidPuzzleError
from .cells import quoted
from .line import parse_line
from .registry import Format

CELLS = 81
# From half a Sudoku on, so that a link that was cut short is told so.
_VALUE = re.compile(r"[?&#;][\w-]{1,30}=([\d._]{40,})(?![\w%.])")
# Sites pass these puzzles' givens in the same way, and their further rules by the page's name.
_VARIANT = re.compile(r"(?i)jigsaw|killer|kendoku|kenken|windoku|str8ts|sudoku-?x\b|colou?rsudoku")


def read_links(text: str) -> list[Puzzle]:
    return [_sudoku(word) for word in text.split() if _VALUE.search(word)]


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


QUERY = Format(
    "Sudoku in a link", _VALUE.search, read_line=read_links, pasted=r"[\w.-]+\.[a-z]+/\S*\?\w+="
)
