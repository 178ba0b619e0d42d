"""The black cells and the digits of a new Kakuro.

Random digits almost never give sums with one solution. So digits are drawn again and again, in
favour of those that leave few options where two runs cross, as a setter would choose them.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from math import prod
from random import Random

from .clues import white_lines
from .geometry import Cell, every_cell, is_connected, side_neighbours
from .masks import mask_of
from .rules import Cells

DIGITS = range(1, 10)
# Of the cells inside the clue row and column. Small grids need fewer black cells.
BLACK_SHARES = (0.24, 0.31)
# How strongly black cells go to where long runs cross.
OPENNESS_POWER = 2
# The most white cells that may go black at once so that no run of one is left.
MOST_BLACKENED = 6
# How strongly a digit is favoured for leaving few options.
STRICTNESS = 2.0


def black_pattern(rows: int, cols: int, rng: Random) -> set[Cell]:
    """The same after a half turn. The white cells hang together, in runs of two to nine, and
    reach every row and column but the first.
    """
    inner = {(row, col) for row, col in every_cell(rows, cols) if row and col}
    wanted = len(inner) * (1 - rng.uniform(*BLACK_SHARES))
    while True:
        white, untried = inner, sorted(inner)
        while True:
            spans = _spans(white, rows, cols)
            overlong = {cell for cell in white if max(spans[cell]) > len(DIGITS)}
            choices = [cell for cell in untried if cell in (overlong or white)]
            if not choices or (len(white) <= wanted and not overlong):
                break
            weights = [prod(spans[cell]) ** OPENNESS_POWER for cell in choices]
            [cell] = rng.choices(choices, weights)
            untried.remove(cell)
            if left := _without(white, cell, rows, cols):
                white = left
        if not overlong:
            return set(every_cell(rows, cols)) - white


def _spans(white: set[Cell], rows: int, cols: int) -> dict[Cell, list[int]]:
    """The lengths of each white cell's two runs."""
    spans: dict[Cell, list[int]] = {cell: [] for cell in white}
    for _, cells in white_lines(set(every_cell(rows, cols)) - white, (rows, cols)):
        for cell in cells:
            spans[cell].append(len(cells))
    return spans


def _without(white: set[Cell], cell: Cell, rows: int, cols: int) -> set[Cell] | None:
    """The white cells less this one, its twin and any then in a run of one, if that will do."""
    left, doomed = set(white), [cell]
    for row, col in doomed:
        if (row, col) in left:
            left -= {(row, col), (rows - row, cols - col)}
            for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                if (row + 2 * down, col + 2 * right) not in left:
                    doomed.append((row + down, col + right))
    will_do = (
        len(white) - len(left) <= MOST_BLACKENED
        and len({row for row, _ in left}) == rows - 1
        and len({col for _, col in left}) == cols - 1
        and is_connected([row * cols + col for row, col in left], side_neighbours(rows, cols))
    )
    return left if will_do else None


def redrawn(
    digits: Sequence[int], runs: Sequence[Cells], cells: Iterable[int], rng: Random
) -> list[int]:
    """The digits, with another in each of these cells in turn if its runs have one to spare."""
    digits = list(digits)
    runs_of: dict[int, list[Cells]] = {}
    for run in runs:
        for cell in run:
            runs_of.setdefault(cell, []).append(run)
    sums = {run: sum(digits[cell] for cell in run) for run in runs}

    def options_left(run: Cells, cell: int, changes: Sequence[int]) -> list[int]:
        """For each change of the sum: the ways to pick an option in each other cell of the run."""
        crossing = [o for c in run if c != cell for o in runs_of[c] if o is not run]
        theirs = [_usable(len(other), sums[other]) for other in crossing]
        ours = (_usable(len(run), sums[run] + change) for change in changes)
        return [prod((mask & other).bit_count() for other in theirs) for mask in ours]

    for cell in cells:
        across, down = runs_of[cell]
        taken = {digits[other] for other in across + down}
        if changes := [digit - digits[cell] for digit in DIGITS if digit not in taken]:
            own = (
                _usable(len(across), sums[across] + change)
                & _usable(len(down), sums[down] + change)
                for change in changes
            )
            counts = zip(
                own,
                options_left(across, cell, changes),
                options_left(down, cell, changes),
                strict=True,
            )
            weights = [(mask.bit_count() * a * b) ** -STRICTNESS for mask, a, b in counts]
            [change] = rng.choices(changes, weights)
            digits[cell] += change
            sums[across] += change
            sums[down] += change
    return digits


@cache
def _usable(length: int, total: int) -> int:
    """The digits that occur in a run of this length and sum."""
    return mask_of(d for some in combinations(DIGITS, length) if sum(some) == total for d in some)
