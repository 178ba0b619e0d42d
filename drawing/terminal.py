"""A puzzle as box-drawing text.

Only the borders of blocks and cages are drawn, and empty cells hold a dot. Many terminal fonts
barely tell a heavy line from a thin one, but a line is never mistaken for no line.
"""

from collections.abc import Callable, Iterator
from unicodedata import east_asian_width

from ..engine import Cell, Grid, Puzzle
from ..engine.geometry import every_cell

EMPTY_CELL, BLACK = "·", "░"
# By the borders that meet at a corner: 1 up, 2 down, 4 left, 8 right. None ends alone.
_JOINTS = "   │ ┘┐┤ └┌├─┴┬┼"
# Upright and level, by what a side parts: 1 the cages, or else the blocks; 2 boxes among cages.
_SIDES = ("  ", "│─", "┊┈", "┃━")
_SIGNS = {(0, 1): "<", (0, -1): ">", (1, 0): "^", (-1, 0): "v"}
"""By the step from the smaller cell to the larger."""
_STAND_INS = dict.fromkeys("┘┐┤└┌├┴┬┼", "+") | dict(
    zip("│─┊┈┃━░·×÷−–“”", '|-:.#=#.x/--""', strict=True)
)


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

    `style` gets each white cell and its text, a dot if empty, and returns what to print for it.
    """
    shown = puzzle.givens if digits is None else digits
    texts = [[puzzle.symbol(digit) or EMPTY_CELL for digit in row] for row in shown]
    targets = {cage.cells[0]: cage.label(puzzle) for cage in puzzle.cages}
    blacks, shaded = _black_cells(puzzle), set(puzzle.definition.shaded(puzzle.rows, puzzle.cols))
    widest = max(_width(text) for row in texts for text in row)
    width = max([widest + 2, *map(len, [*targets.values(), *blacks.values()])])
    after = (width - widest) // 2
    borders, cols = _Borders(puzzle, width), range(puzzle.cols)

    def cell_text(row: int, col: int) -> str:
        if (row, col) in blacks:
            return blacks[row, col]
        text, (opening, closing) = texts[row][col], "()" if (row, col) in shaded else "  "
        before = width - after - _width(text)
        styled = style((row, col), text) if style else text
        return opening.rjust(before) + styled + closing.ljust(after)

    def lines() -> Iterator[tuple[object, str]]:
        labels = (puzzle.definition.column_label(col).rjust(width - after) for col in cols)
        yield "", borders.row_line([label.ljust(width) for label in labels], row=-1).rstrip()
        for row in range(puzzle.rows):
            yield "", borders.rule_above(row)
            if targets:
                corners = [targets.get((row, col), "").ljust(width) for col in cols]
                yield "", borders.row_line(corners, row)
            yield row + 1, borders.row_line([cell_text(row, col) for col in cols], row)
        yield "", borders.rule_above(puzzle.rows)

    margin = len(str(puzzle.rows))
    return "\n".join(f"{number:>{margin}} {line}" for number, line in lines() if line)


def _black_cells(puzzle: Puzzle) -> dict[Cell, str]:
    """Each shows the sum down, a backslash and the sum across."""
    sums = {(run.head, run.dir): str(run.target) for run in puzzle.runs if run.target is not None}
    half = max([2, *map(len, sums.values())])

    def text(cell: Cell) -> str:
        down, across = sums.get((cell, "down"), ""), sums.get((cell, "across"), "")
        split = "\\" if down or across else BLACK
        return down.rjust(half, BLACK) + split + across.ljust(half, BLACK)

    return {cell: text(cell) for cell in puzzle.black}


class _Borders:
    """A gap between rows or columns that nothing uses takes no room, as within a Sudoku box."""

    def __init__(self, puzzle: Puzzle, cell_width: int) -> None:
        self.cols, self.cell_width = puzzle.cols, cell_width
        self.has_gaps = puzzle.definition.has_gaps
        cells = list(every_cell(puzzle.rows, puzzle.cols))
        blocks = {(row, col): puzzle.blocks[row][col] for row, col in cells}
        cages = {cell: number for number, cage in enumerate(puzzle.cages) for cell in cage.cells}
        self.outlined = cages or blocks
        self.boxes = blocks if cages and puzzle.definition.has_block_houses else {}
        self.signs = {
            (min(a, b), max(a, b)): _SIGNS[b[0] - a[0], b[1] - a[1]] for a, b in puzzle.less
        }
        self.used_gaps = {col for row, col in cells if self._left_of(row, col) != " "} | {self.cols}
        if self.has_gaps or puzzle.black:
            self.used_gaps = set(range(self.cols + 1))

    def row_line(self, cells: list[str], row: int) -> str:
        return self._woven([self._left_of(row, col) for col in range(self.cols + 1)], cells)

    def rule_above(self, row: int) -> str:
        """Empty if it would show nothing."""
        sides = [self._side((row - 1, col), (row, col)) for col in range(self.cols)]
        if set(sides) == {" "} and not self.has_gaps:
            return ""
        width = self.cell_width
        spans = [side.center(width) if side in "^v" else side * width for side in sides]
        return self._woven([self._joint(row, col) for col in range(self.cols + 1)], spans)

    def _woven(self, gaps: list[str], cells: list[str]) -> str:
        return "".join(
            (gap if col in self.used_gaps else "") + cell
            for col, (gap, cell) in enumerate(zip(gaps, [*cells, ""], strict=True))
        )

    def _joint(self, row: int, col: int) -> str:
        around = (row - 1, col - 1), (row - 1, col), (row, col - 1), (row, col)
        a, b, c, d = map(self.outlined.get, around)
        joint = _JOINTS[(a != b) + 2 * (c != d) + 4 * (a != c) + 8 * (b != d)]
        # A straight line runs on as it is, heavy or not.
        return self._side(around[0], around[1 + (joint == "─")]) if joint in "│─" else joint

    def _left_of(self, row: int, col: int) -> str:
        return self._side((row, col - 1), (row, col))

    def _side(self, a: Cell, b: Cell) -> str:
        parts_boxes = self.boxes.get(a) != self.boxes.get(b)
        lines = _SIDES[(self.outlined.get(a) != self.outlined.get(b)) + 2 * parts_boxes]
        return self.signs.get((a, b)) or lines[a[0] != b[0]]


def _width(text: str) -> int:
    return sum(2 if east_asian_width(sign) in "WF" else 1 for sign in text)
