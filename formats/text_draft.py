"""The lines of a typed puzzle as they are gathered, and the puzzle that they come to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..engine import MAX_SIDE, Grid, Puzzle, kind_named
from ..engine.errors import LimitError
from ..engine.geometry import flatten, side_neighbours
from .cells import (
    Row,
    at_line,
    check_widths,
    counted,
    digit_grid,
    fault,
    is_typed_in,
    joined_blocks,
)
from .typed_rows import TypedRow, grid_rows, usual_width

# Past this size, n blocks of n cells in a square are a jigsaw: no Suguru is made that way.
LARGEST_USUAL_BLOCK = 6
# The tallest grid, with a rule under every row.
MOST_LINES = 2 * MAX_SIDE + 2


@dataclass
class Draft:
    """With a heading it is one puzzle. Without, it may be any number of Sudoku."""

    line: int = 0
    kind: str | None = None
    title: str | None = None
    symbols: str | None = None
    givens: list[TypedRow] = field(default_factory=list)
    letters: list[TypedRow] = field(default_factory=list)
    """Lines of letters under the givens: blocks, or else the title of what follows."""
    entries: list[TypedRow] = field(default_factory=list)

    def early_puzzles(self) -> Iterator[Puzzle]:
        """Gives up the first Sudoku of a long run, so that a large file is never held whole."""
        del self.letters[MOST_LINES:], self.entries[MOST_LINES:]
        if len(self.givens) <= MOST_LINES:
            return
        rows = grid_rows(self.givens, None)
        size = usual_width(rows)
        if self.kind in ("suguru", "jigsaw") or size not in kind_named("sudoku").sides:
            raise LimitError(f"line {rows[0].row.line}: the grid is past {MAX_SIDE} rows")
        if len(rows) > size:
            yield self._puzzle(_first_square(rows, size), [])
            rows = rows[size:]
        self.givens, self.title = rows, None

    def puzzles(self) -> Iterator[Puzzle]:
        width = usual_width(self.givens)
        has_blocks = sum(len(each.row.cells) == width for each in self.letters) > 1
        rows = grid_rows(self.givens, len(self.letters) if has_blocks else None)
        if len(rows) < 2 and not any(each.sure for each in rows):
            return
        if has_blocks:
            yield self._puzzle([each.row for each in rows], self._block_rows(len(rows), width))
        elif self.kind in ("suguru", "jigsaw"):
            raise fault(rows[-1].row.line, f"a {self.kind} needs block letters under its givens")
        else:
            size = usual_width(rows)
            squares = [_first_square(rows[top:], size) for top in range(0, len(rows), size)]
            yield from (self._puzzle(square, []) for square in squares)

    def _block_rows(self, height: int, width: int) -> list[Row]:
        letters = self.letters
        # Words that stand apart, above or below, are not blocks.
        while len(letters) > height and len(letters[0].row.cells) != width:
            letters = letters[1:]
        if len(letters) > height and letters[height].after_gap:
            letters = letters[:height]
        rows = [each.row for each in letters]
        if len(rows) != height:
            raise fault(
                rows[0].line,
                f"there are {counted(len(rows), 'row')} of blocks and {height} of givens",
            )
        return rows

    def _puzzle(self, rows: Sequence[Row], letters: Sequence[Row]) -> Puzzle:
        marked = [each.row for each in grid_rows(self.entries, len(rows))]
        check_widths([*rows, *letters, *marked], usual_width(self.givens))
        cells = (cell for row in rows for cell in row.cells)
        as_printed = is_typed_in(self.symbols, len(rows), cells)
        givens, symbols = digit_grid(rows, self.symbols if as_printed else None)
        entries = None
        if marked:
            if len(marked) != len(rows):
                raise fault(
                    marked[0].line,
                    f"there are {counted(len(marked), 'row')} of entries and {len(rows)} of givens",
                )
            # A saved game repeats the givens among its entries.
            entries = [
                [0 if entry == given else entry for given, entry in zip(*pair, strict=True)]
                for pair in zip(givens, digit_grid(marked, symbols)[0], strict=True)
            ]
        blocks = _lettered_blocks(letters) if letters else None
        kind = self.kind or _kind_of(blocks, rows[0].line)
        with at_line(self.line or rows[0].line):
            return Puzzle(kind, givens, blocks, entries, self.symbols or symbols, self.title)


def _first_square(typed: Sequence[TypedRow], size: int) -> list[Row]:
    rows = [each.row for each in typed[:size]]
    check_widths(rows, size)
    if size not in kind_named("sudoku").sides:
        raise fault(
            rows[0].line,
            f"no Sudoku has rows of {counted(size, 'cell')}, and no block letters follow",
        )
    height = len(rows)
    if len(typed) > size and not typed[size].after_gap:
        # Where gaps part the grids, a lost row must not be made up from the next one.
        gaps = [place for place, each in enumerate(typed) if place and each.after_gap]
        if gaps or len(typed) < 2 * size:
            ends = [*gaps, len(typed)]
            height = min(ends, key=lambda end: abs(end - size))
            height = size if height % size == 0 else height
    if height != size:
        raise fault(
            rows[0].line, f"the Sudoku that starts here has {counted(height, 'row')}, not {size}"
        )
    return rows


def _lettered_blocks(rows: Sequence[Row]) -> Grid:
    """A letter may be used again for a block that shares no side with the first."""
    letters = [cell for row in rows for cell in row.cells]
    cols = len(rows[0].cells)
    joins = tuple(
        tuple(other for other in others if letters[other] == letters[cell])
        for cell, others in enumerate(side_neighbours(len(rows), cols))
    )
    return joined_blocks(joins, cols)


def _kind_of(blocks: Grid | None, line: int) -> str:
    if blocks is None:
        return "sudoku"
    size = len(blocks)
    if size < 4 or len(blocks[0]) != size or set(Counter(flatten(blocks)).values()) != {size}:
        return "suguru"
    if size <= LARGEST_USUAL_BLOCK:
        raise fault(line, "the blocks fit two kinds: put a line `suguru` or `jigsaw` above")
    return "jigsaw"
