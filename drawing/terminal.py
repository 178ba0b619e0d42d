"""A puzzle as box-drawing text.

Only block borders are drawn, and empty cells hold a dot. Many terminal fonts barely tell a heavy
line from a thin one, but a line is never mistaken for no line.
"""

from collections.abc import Callable
from unicodedata import east_asian_width

from ..engine import Cell, Grid, Puzzle
from ..engine.geometry import column_letters

EMPTY_CELL = "·"
# By the borders that meet at a corner: 1 up, 2 down, 4 left, 8 right. None ends alone.
_JOINTS = "   │ ┘┐┤ └┌├─┴┬┼"
_STAND_INS = dict.fromkeys("┘┐┤└┌├┴┬┼", "+") | dict(zip("│─·×–“”", '|-.x-""', strict=True))


def plain_signs(error: UnicodeError) -> tuple[str, int]:
    """A codec's error handler, which draws a grid in ASCII where the encoding lacks its lines."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    signs = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(sign, "?") for sign in signs), error.end


def grid_text(
    puzzle: Puzzle,
    digits: Grid | None = None,
    *,
    style: Callable[[Cell, str], str] | None = None,
) -> str:
    """The grid showing `digits`, by default the givens, with no final newline.

    `style` gets each cell and its text, a dot if empty, and returns what to print for it.
    """
    shown = puzzle.givens if digits is None else digits
    texts = [[puzzle.symbol(digit) or EMPTY_CELL for digit in row] for row in shown]
    labels = [
        column_letters(col) if puzzle.kind == "suguru" else str(col + 1)
        for col in range(puzzle.cols)
    ]
    text_width = max(_width(text) for row in texts for text in row)
    borders = _Borders(puzzle, text_width + 2)
    margin = len(str(puzzle.rows))

    def cell_text(row: int, col: int) -> str:
        text = texts[row][col]
        return " " * (1 + text_width - _width(text)) + (style((row, col), text) if style else text)

    header = borders.row_line([label.rjust(1 + text_width) for label in labels], row=-1)
    lines = [f"{'':{margin}} {header}".rstrip()]
    for row in range(puzzle.rows + 1):
        if rule := borders.rule_above(row):
            lines.append(f"{'':{margin}} {rule}")
        if row < puzzle.rows:
            cells = [cell_text(row, col) for col in range(puzzle.cols)]
            lines.append(f"{row + 1:{margin}} {borders.row_line(cells, row)}")
    return "\n".join(lines)


class _Borders:
    """A gap between rows or columns that no border uses takes no room, as within a Sudoku box."""

    def __init__(self, puzzle: Puzzle, cell_width: int) -> None:
        self.puzzle = puzzle
        self.cell_width = cell_width
        self.used_gaps = {
            col
            for row in range(puzzle.rows)
            for col in range(puzzle.cols + 1)
            if self._left_of(row, col)
        }

    def row_line(self, cells: list[str], row: int) -> str:
        walls = ["│" if self._left_of(row, col) else " " for col in range(len(cells) + 1)]
        return self._woven(walls, [f"{cell} " for cell in cells])

    def rule_above(self, row: int) -> str | None:
        cols = self.puzzle.cols
        if not any(self._above(row, col) for col in range(cols)):
            return None
        spans = [("─" if self._above(row, col) else " ") * self.cell_width for col in range(cols)]
        return self._woven([self._joint(row, col) for col in range(cols + 1)], spans)

    def _woven(self, gaps: list[str], cells: list[str]) -> str:
        return "".join(
            (gap if col in self.used_gaps else "") + cell
            for col, (gap, cell) in enumerate(zip(gaps, [*cells, ""], strict=True))
        )

    def _joint(self, row: int, col: int) -> str:
        up, down = self._left_of(row - 1, col), self._left_of(row, col)
        left, right = self._above(row, col - 1), self._above(row, col)
        return _JOINTS[up + 2 * down + 4 * left + 8 * right]

    def _left_of(self, row: int, col: int) -> bool:
        return self._block(row, col - 1) != self._block(row, col)

    def _above(self, row: int, col: int) -> bool:
        return self._block(row - 1, col) != self._block(row, col)

    def _block(self, row: int, col: int) -> int | None:
        inside = 0 <= row < self.puzzle.rows and 0 <= col < self.puzzle.cols
        return self.puzzle.blocks[row][col] if inside else None


def _width(text: str) -> int:
    return sum(2 if east_asian_width(sign) in "WF" else 1 for sign in text)
