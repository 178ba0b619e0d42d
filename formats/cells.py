"""What formats share: numbered lines, faults, headings, the signs of cells, walls and sums."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from ..engine import Cell, Grid, Puzzle, Run, box_blocks, box_shapes
from ..engine.clues import Direction, white_lines
from ..engine.errors import InvalidPuzzleError, LimitError, UnreadableInputError
from ..engine.geometry import block_cells, flatten, fold, side_neighbours
from ..engine.kinds import Kind, find_kind, kind_named
from ..engine.phrases import counted
from .registry import UnfitError

Line = tuple[int, str]
"""Its number, from 1, and its text without the line end."""
Sums = dict[tuple[Cell, Direction], int]
"""By the black cell that shows each."""

SUDOKU = kind_named("sudoku")
"""What bare cells are. No other kind may be written as them, since it would lose a rule."""
EMPTY_SIGNS = "._-·–"
FROM_ONE = "123456789ABCDEFG"
FROM_ZERO = "0123456789ABCDEF"
# Simple Sudoku and many typists cross out the empty cells of a grid.
_EMPTY_CELLS = frozenset(["", *EMPTY_SIGNS, "x", "X"])
# Letters that all stand apart are a row of blocks, whatever they spell.
_HEADING = re.compile(r"\s*((?:[xX][ -])?[a-zA-Z]{2}[a-zA-Z_ \t-]{0,40}+)\s*(?::(.*)|#.*)?")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Heading(NamedTuple):
    kind: Kind
    title: str | None

    def over(self, sudoku: Puzzle) -> Puzzle:
        """Bare cells under `sudoku-x` are one. Under `suguru` they lack the blocks to be one."""
        if self.kind.name == sudoku.kind or self.kind.blocks == "drawn":
            return sudoku
        return replace(sudoku, kind=self.kind.name, blocks=None, cages=None, runs=None)


def heading_of(text: str) -> Heading | None:
    """A line with any name of a kind, and perhaps `: title`."""
    found = _HEADING.fullmatch(text)
    if found and (kind := find_kind(found[1].strip().lower())):
        return Heading(kind, safe_title(found[2] or "").strip() or None)
    return None


def fault(line: int, cause: str) -> InvalidPuzzleError:
    return InvalidPuzzleError(f"line {line}: {cause}")


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Names the line in a fault that does not know it."""
    try:
        yield
    except (InvalidPuzzleError, LimitError, UnreadableInputError) as error:
        raise type(error)(f"line {line}: {error}") from None


def place(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def quoted(text: str) -> str:
    return repr(text if len(text) <= 20 else text[:20] + "…")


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

    def digit(line: int, number: int, cell: str) -> int:
        if symbols and len(cell) == 1 and cell.upper() in symbols:
            return symbols.index(cell.upper()) + 1
        if cell in _EMPTY_CELLS:
            return 0
        if _is_number(cell):
            return int(cell)
        raise fault(line, f"{quoted(cell)} in cell {number} is neither a digit nor an empty cell")

    return tuple(
        tuple(digit(line, number, cell) for number, cell in enumerate(texts, 1))
        for line, texts in rows
    ), symbols


def joined_blocks(joined: Iterable[tuple[int, int]], rows: int, cols: int) -> Grid:
    """The blocks, given the pairs of neighbours that no wall parts."""
    joins: list[list[int]] = [[] for _ in range(rows * cols)]
    for a, b in joined:
        joins[a].append(b)
        joins[b].append(a)
    owners, count = [-1] * len(joins), 0
    for first in range(len(joins)):
        reached = [first] if owners[first] < 0 else []
        for cell in reached:
            if owners[cell] < 0:
                owners[cell] = count
                reached += joins[cell]
        count += bool(reached)
    return fold(owners, cols)


def lettered_blocks(letters: Sequence[Sequence[str]]) -> Grid:
    """A letter may be used again for a block that shares no side with the first."""
    rows, cols, flat = len(letters), len(letters[0]), [each for row in letters for each in row]
    joined = [
        (cell, other)
        for cell, others in enumerate(side_neighbours(rows, cols))
        for other in others
        if other > cell and flat[other] == flat[cell]
    ]
    return joined_blocks(joined, rows, cols)


def block_members(blocks: Grid) -> list[tuple[Cell, ...]]:
    cols = len(blocks[0])
    return [tuple(divmod(cell, cols) for cell in cells) for cells in block_cells(blocks)]


def runs_after(
    sums: Sums, black: Collection[Cell], shape: tuple[int, int], lines: Sequence[int] = ()
) -> list[Run]:
    """The runs between black cells, given the sums that those show. `lines` are the rows'."""
    runs = [Run(direction, cells, None) for direction, cells in white_lines(set(black), shape)]
    heads = {(run.head, run.dir) for run in runs}
    for (cell, direction), target in sums.items():
        # Where there is no run, many write 0 for no sum.
        if target and (cell, direction) not in heads:
            cause = f"no white cell follows the {target} {direction} at {place(cell)}"
            raise fault(lines[cell[0]], cause) if lines else InvalidPuzzleError(cause)
    return [run._replace(target=sums.get((run.head, run.dir))) for run in runs]


def shown_sums(puzzle: Puzzle) -> Sums:
    """The inverse of `runs_after`."""
    return {(run.head, run.dir): run.target for run in puzzle.runs if run.target is not None}


def has_usual_boxes(puzzle: Puzzle) -> bool:
    shapes = box_shapes(puzzle.rows)
    return bool(shapes) and puzzle.blocks == box_blocks(puzzle.rows, *shapes[0])


def unfit_kind(puzzle: Puzzle) -> UnfitError:
    return UnfitError(f"a {puzzle.definition.title}")


def sudoku_digits(puzzle: Puzzle, sizes: Sequence[int] | None = None) -> list[int]:
    """The givens, for a format that holds nothing else and only these sizes."""
    size, digits = puzzle.rows, flatten(puzzle.givens)
    if puzzle.definition is not SUDOKU:
        raise unfit_kind(puzzle)
    if sizes and size not in sizes:
        raise UnfitError(f"a Sudoku of {size}×{size}")
    if not has_usual_boxes(puzzle):
        raise UnfitError("a Sudoku whose boxes are taller than wide")
    if max(digits) > size:
        raise UnfitError(f"the number {max(digits)} in a Sudoku of {size}×{size}")
    return digits


def _is_number(text: str) -> bool:
    return len(text) <= 2 and text.isdecimal()
