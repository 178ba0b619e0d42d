"""A Sudoku as CSV: a grid of cells, as a spreadsheet saves it.

A row of nothing but separators is either a row without givens or a spacer. Counting tells which,
and where it cannot, the file is refused.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase
from unicodedata import normalize

from ..engine import Puzzle
from ..engine.phrases import counted
from .cells import (
    SUDOKU,
    Heading,
    Line,
    Row,
    at_line,
    check_widths,
    digit_grid,
    fault,
    heading_of,
    is_cell,
    sudoku_digits,
)
from .registry import Format

SEPARATORS = ",;\t"
LARGEST = max(SUDOKU.sides)
# Programs that take an empty cell for a missing number write the others as 5.0.
_DECIMALS = re.compile(r"(?<=\d)[.,]0+$")


def read_table(lines: Iterable[Line], separator: str) -> Iterator[Puzzle]:
    rows: list[Row] = []
    heading = None
    for number, text in lines:
        if text.lstrip().startswith("#"):
            continue
        cells = split_fields(number, text, separator)
        is_blank = len(cells) < 2 and not any(cells)
        filled = _filled(rows)
        size = max(
            (size for size in SUDOKU.sides if rows and size <= _width(rows)),
            default=-1,
        )
        # Words amid a grid are a damaged row, and are kept so that the fault can name them.
        is_amid = filled and len(rows) < size <= len(cells)
        if not is_blank and not is_cell_row(cells) and not is_amid:
            yield from _last_puzzle(rows, heading)
            rows, heading = [], heading_of(" ".join(cells)) or heading
            continue
        if not any(cells) and (len(filled) == size or (is_blank and filled and len(rows) == size)):
            yield from _last_puzzle(rows, heading)
            rows = []
        elif len(filled) > LARGEST + 1:
            raise fault(filled[0].line, "too many rows for a Sudoku: put a blank row between two")
        # More empty rows than a grid has would only cost memory.
        elif any(cells) or (not is_blank and len(rows) <= 4 * LARGEST):
            rows.append(Row(number, cells))
    yield from _last_puzzle(rows, heading)


def write_table(puzzle: Puzzle) -> str:
    sudoku_digits(puzzle)
    # A spreadsheet would drop an empty row or column at the edge, so those are written as 0.
    used = [any(column) for column in zip(*puzzle.givens, strict=True)]
    return "".join(
        ",".join(
            str(digit) if digit or not any(row) or not used[col] else ""
            for col, digit in enumerate(row)
        )
        + "\n"
        for row in puzzle.givens
    )


def split_fields(line: int, text: str, separator: str) -> list[str]:
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise fault(line, f"bad CSV: {error}") from None
    return [_DECIMALS.sub("", normalize("NFKC", field).strip()) for field in fields]


def is_cell_row(cells: Sequence[str]) -> bool:
    """Whether these are cells, but for a slip, rather than a title or the columns' letters."""
    filled = [cell for cell in cells if cell]
    is_heading = len(filled) >= 4 and ascii_uppercase.startswith("".join(filled).upper())
    are_cells = not filled or 2 * sum(map(is_cell, filled)) > len(filled)
    return len(cells) > 1 and are_cells and not is_heading


def _last_puzzle(rows: Sequence[Row], heading: Heading | None) -> Iterator[Puzzle]:
    if filled := _filled(rows):
        puzzle = _puzzle(rows)
        with at_line(filled[0].line):
            puzzle = heading.over(puzzle) if heading else puzzle
        yield puzzle


def _puzzle(rows: Sequence[Row]) -> Puzzle:
    filled, width = _filled(rows), _width(rows)
    check_widths(filled, width)
    used = [col for col in range(width) if any(row.cells[col] for row in filled)]
    inner = [row for row in rows if filled[0].line <= row.line <= filled[-1].line]
    choices = [filled, rows, inner]
    if filled[0].cells in ([str(first + col) for col in range(width)] for first in (0, 1)):
        # The columns' numbers, or a solution's first row if only spacers would be left over.
        below = [row for row in rows if row.line > filled[0].line]
        choices.insert(0 if rows[-1] is filled[-1] else len(choices), below)
    # The full width first: a grid is padded less often than its last column is empty.
    for grid in sorted(choices, key=lambda grid: len(grid) != width):
        size = len(grid)
        lefts = [left for left in range(width - size + 1) if used[-1] - size < left <= used[0]]
        if size in SUDOKU.sides and len(lefts) == 1:
            cut = [Row(line, (cells + [""] * width)[lefts[0] :][:size]) for line, cells in grid]
            givens, symbols = digit_grid(cut)
            if max(map(max, givens)) <= size or size == width:
                return Puzzle(SUDOKU.name, givens, symbols=symbols)
    advice = "; put a 0 in any row that has no givens" * (len(filled) < width)
    raise fault(
        filled[0].line,
        f"a Sudoku cannot have {counted(len(inner), 'row')} of {counted(width, 'cell')}{advice}",
    )


def _filled(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if any(row.cells)]


def _width(rows: Sequence[Row]) -> int:
    widths = [len(row.cells) for row in _filled(rows) or rows]
    return max(widths, key=widths.count)


CSV = Format("CSV", write=write_table, suffix=".csv", between="\n", holds_one=True)
