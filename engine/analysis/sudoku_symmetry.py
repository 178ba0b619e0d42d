"""Choosing one arrangement of a 9×9 Sudoku among the 2 × 6⁸ × 9! that are the same puzzle.

An arrangement grows from the top left corner, by a row and a column in turn. Each new line gets a
score that depends only on what the finished arrangement shows, so keeping just the best at every
turn leads all disguises of a puzzle to the same grid.

Reading row by row, as minlex does, would leave all 23,328 layouts of a full first row tied. Here
the first box names the digits after 648, and a fourth line already tells those apart.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..geometry import Grid, flatten, fold, transpose

Order = tuple[int, ...]
Score = list[int]

# Comparing more corners than this costs more than carrying them on.
MOST_COMPARED = 100


class _Lines:
    """The rows of a grid, or its columns."""

    def __init__(self, lines: Grid) -> None:
        self.lines = lines
        self.weights = [sum(map(bool, line)) for line in lines]
        self.bands = [sorted(lines[top : top + 3]) for top in (0, 3, 6)]
        self._choices: dict[Order, list[int]] = {}

    def choices(self, placed: Order) -> list[int]:
        """The lines that may come next. Of identical lines or bands, such as empty ones, one."""
        if placed not in self._choices:
            free = [line for line in range(9) if line not in placed]
            if len(placed) % 3:
                free = [line for line in free if line // 3 == placed[-1] // 3]
            distinct = {(self.lines[line], *self.bands[line // 3]): line for line in free}
            self._choices[placed] = list(distinct.values())
        return self._choices[placed]


class _Corner(NamedTuple):
    """An arrangement begun. It is transposed at each turn, so that the next line is a row."""

    rows: _Lines
    cols: _Lines
    row_order: Order
    col_order: Order
    met: tuple[int, ...]
    """The numbers in the order of their first appearance, which is their label."""


def representative(givens: Grid) -> Grid:
    """The same grid for all disguises of these givens, which need not make a sound puzzle."""
    rows, cols = _Lines(givens), _Lines(transpose(givens))
    # Relabelling leaves empty cells alone, and misprints past 9.
    fixed = (0, *sorted({number for number in flatten(givens) if number > 9}))
    corners = [_Corner(rows, cols, (), (), fixed), _Corner(cols, rows, (), (), fixed)]
    for _ in range(18):
        corners = _best_extensions(corners)
        if 1 < len(corners) <= MOST_COMPARED:
            # Corners that lead to one grid are related by a symmetry of the puzzle: one will do.
            corners = list({_completed(corner): corner for corner in corners}.values())
    return _completed(corners[0])


def _completed(corner: _Corner) -> Grid:
    """The whole grid, relabelled in reading order, with the lines not placed yet as they come."""
    cols = _whole(corner.col_order)
    cells = [corner.rows.lines[row][col] for row in _whole(corner.row_order) for col in cols]
    digits = (number for number in dict.fromkeys(cells) if 1 <= number <= 9)
    labels = {digit: label for label, digit in enumerate(digits, 1)}
    return fold([labels.get(number, number) for number in cells], 9)


def _whole(placed: Order) -> Order:
    begun = {line // 3 for line in placed}
    return tuple(dict.fromkeys((*placed, *sorted(range(9), key=lambda n: n // 3 not in begun))))


def _best_extensions(corners: list[_Corner]) -> list[_Corner]:
    best: Score = []
    kept: list[_Corner] = []
    for corner in corners:
        for score, row, met in _extensions(corner):
            if score > best:
                best, kept = score, []
            if score == best:
                rows, cols, row_order, col_order, _ = corner
                kept.append(_Corner(cols, rows, col_order, (*row_order, row), met))
    return kept


def _extensions(corner: _Corner) -> Iterator[tuple[Score, int, tuple[int, ...]]]:
    """Full lines and early givens score highest, since it is givens that break ties."""
    rows, _, row_order, col_order, met_before = corner
    for row in rows.choices(row_order):
        line, met, score = rows.lines[row], met_before, [rows.weights[row]]
        for col in col_order:
            if line[col] not in met:
                met += (line[col],)
            score.append(met.index(line[col]))
        yield score, row, met
