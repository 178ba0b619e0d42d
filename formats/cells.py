"""What the readers of typed grids share: numbered lines, the signs of cells, and faults."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..engine import Grid, Puzzle, box_blocks, box_shapes
from ..engine.errors import InvalidPuzzleError, LimitError, OutputError, UnreadableInputError
from ..engine.geometry import Neighbours, flatten, fold

Line = tuple[int, str]
"""Its number, from 1, and its text without the line end."""

EMPTY_SIGNS = "._-·–"
FROM_ONE = "123456789ABCDEFG"
FROM_ZERO = "0123456789ABCDEF"
# Simple Sudoku and many typists cross out the empty cells of a grid.
_EMPTY_CELLS = frozenset(["", *EMPTY_SIGNS, "x", "X"])


class Row(NamedTuple):
    line: int
    cells: list[str]


class UnfitError(OutputError):
    """The format cannot hold this puzzle. The message says what about it, as a noun phrase."""


def fault(line: int, cause: str) -> InvalidPuzzleError:
    return InvalidPuzzleError(f"line {line}: {cause}")


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Names the line in a fault that does not know it."""
    try:
        yield
    except (InvalidPuzzleError, LimitError, UnreadableInputError) as error:
        raise type(error)(f"line {line}: {error}") from None


def quoted(text: str) -> str:
    return repr(text if len(text) <= 20 else text[:20] + "…")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def safe_title(title: str) -> str:
    """Titles get printed, and a control code or half a surrogate pair would upset the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", title)


def is_cell(text: str) -> bool:
    return text in _EMPTY_CELLS or _is_number(text) or (len(text) == 1 and text.upper() in FROM_ONE)


def has_letter(cells: Iterable[str]) -> bool:
    """Whether a letter stands for a digit past 9."""
    return not set(FROM_ONE[9:]).isdisjoint(map(str.upper, cells))


def is_typed_in(symbols: str | None, size: int, cells: Iterable[str]) -> bool:
    """Whether cells are these symbols, not numbers. Only a letter among them can show that."""
    return size > 9 and symbols in (FROM_ZERO, FROM_ONE[:size]) and has_letter(cells)


def letter_symbols(cells: Sequence[str], size: int) -> str:
    """In a 16×16, 0 is a digit if other signs mark the empty cells, or if it stands in for G."""
    if size == 16 and "0" in cells:
        stands_in = "G" not in cells and "g" not in cells and cells.count("0") <= size
        if stands_in or not _EMPTY_CELLS.isdisjoint(cells):
            return FROM_ZERO
    return FROM_ONE[:size]


def check_widths(rows: Iterable[Row], width: int) -> None:
    for line, cells in rows:
        if len(cells) != width:
            raise fault(line, f"this row has {counted(len(cells), 'cell')}, not {width}")


def digit_grid(rows: Sequence[Row], symbols: str | None = None) -> tuple[Grid, str | None]:
    """The digits, and the symbols if letters stand for some, as they may past 9×9."""
    size, cells = len(rows[0].cells), [cell for row in rows for cell in row.cells]
    if not symbols and size > 9 and has_letter(cells):
        symbols = letter_symbols(cells, size)

    def digit(line: int, place: int, cell: str) -> int:
        if symbols and len(cell) == 1 and cell.upper() in symbols:
            return symbols.index(cell.upper()) + 1
        if cell in _EMPTY_CELLS:
            return 0
        if _is_number(cell):
            return int(cell)
        raise fault(line, f"{quoted(cell)} in cell {place} is neither a digit nor an empty cell")

    return tuple(
        tuple(digit(line, place, cell) for place, cell in enumerate(texts, 1))
        for line, texts in rows
    ), symbols


def joined_blocks(joins: Neighbours, cols: int) -> Grid:
    """The blocks, given for each cell the neighbours from which no wall parts it."""
    owners = [-1] * len(joins)
    for first in range(len(joins)):
        reached = [first]
        for cell in reached:
            if owners[cell] < 0:
                owners[cell] = first
                reached += joins[cell]
    return fold(owners, cols)


def sudoku_digits(puzzle: Puzzle, sizes: Sequence[int] | None = None) -> list[int]:
    """The givens, for a format that holds nothing else and only these sizes."""
    size, digits = puzzle.rows, flatten(puzzle.givens)
    if puzzle.kind != "sudoku":
        raise UnfitError("a Suguru" if puzzle.kind == "suguru" else "a Jigsaw Sudoku")
    if sizes and size not in sizes:
        raise UnfitError(f"a Sudoku of {size}×{size}")
    if puzzle.blocks != box_blocks(size, *box_shapes(size)[0]):
        raise UnfitError("a Sudoku whose boxes are taller than wide")
    if max(digits) > size:
        raise UnfitError(f"the number {max(digits)} in a Sudoku of {size}×{size}")
    return digits


def _is_number(text: str) -> bool:
    return len(text) <= 2 and text.isdecimal()
