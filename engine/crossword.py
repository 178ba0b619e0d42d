"""The black cells and the digits of a new Kakuro.

Random digits almost never give sums with one solution. So digits are changed one at a time, and a
change is kept if the new sums leave a solver fewer options.
"""

from collections.abc import Iterable, Sequence
from itertools import count, product
from math import prod
from random import Random

from .arithmetic import Table
from .geometry import Cell, every_cell, is_connected, side_neighbours
from .masks import digits_up_to
from .rules import Cells

DIGITS = range(1, 10)
ANY_DIGIT = digits_up_to(len(DIGITS))
# Of the cells inside the clue row and column.
BLACK_SHARES = (0.24, 0.31)
# No white rectangle is this large. The first would be too long a run, and in the others digits
# can nearly always change places and keep their sums.
LARGE_PATCHES = ((1, 10), (2, 7), (3, 4))
# How strongly black cells go to where long runs cross.
OPENNESS_POWER = 2
# The most white cells that may go black at once so that no run of one is left.
MOST_BLACKENED = 4
# Digits tried for each cell that is to become easier.
TRIES_PER_CELL = 24
# Above 0, a change for the worse is kept now and then, which leads out of dead ends.
LENIENCE = 0.4
# That a digit nearby is first changed whatever comes of it, for the same reason.
JOLT_CHANCE = 0.7


def black_pattern(rows: int, cols: int, rng: Random) -> set[Cell]:
    """The same after a half turn. The white cells hang together, in runs of two to nine, and
    reach every row and column but the first.
    """
    inner = {(row, col) for row, col in every_cell(rows, cols) if row and col}
    wanted = len(inner) * (1 - rng.uniform(*BLACK_SHARES))
    # Where a patch cannot be broken up, it starts again.
    white, untried = inner, set(inner)
    while (crowded := _crowded(white)) or (len(white) > wanted and untried & white):
        choices = sorted(untried & (crowded or white))
        weights = [_openness(cell, white) ** OPENNESS_POWER for cell in choices]
        while choices:
            [pick] = rng.choices(range(len(choices)), weights)
            untried.remove(cell := choices.pop(pick))
            del weights[pick]
            if left := _without(white, cell, rows, cols):
                white = left
                break
        else:
            if crowded:
                white, untried = inner, set(inner)
    return set(every_cell(rows, cols)) - white


def _crowded(white: set[Cell]) -> set[Cell]:
    """The cells of every white patch that is too large."""
    found: set[Cell] = set()
    for shape in LARGE_PATCHES:
        for height, width in (shape, shape[::-1]):
            for top, left in white:
                sides = range(top, top + height), range(left, left + width)
                if all(map(white.__contains__, product(*sides))):
                    found.update(product(*sides))
    return found


def _openness(cell: Cell, white: set[Cell]) -> int:
    """The lengths of its two runs, multiplied."""

    def reach(down: int, right: int) -> int:
        return next(n for n in count(1) if (cell[0] + n * down, cell[1] + n * right) not in white)

    return (reach(0, -1) + reach(0, 1) - 1) * (reach(-1, 0) + reach(1, 0) - 1)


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


def spare_digits(digits: Sequence[int], runs: Iterable[Cells]) -> list[int]:
    taken = {digits[cell] for run in runs for cell in run}
    return [digit for digit in DIGITS if digit not in taken]


class Setter:
    """Digits in runs, and the options that their sums leave to a solver."""

    def __init__(self, digits: Sequence[int], runs: Sequence[Cells]) -> None:
        self.digits, self.runs = list(digits), runs
        self.runs_of: dict[int, list[int]] = {}
        for number, run in enumerate(runs):
            for cell in run:
                self.runs_of.setdefault(cell, []).append(number)
        self.tables = [self._table(run) for run in runs]
        self.options = [ANY_DIGIT] * len(digits)
        self._prune(self.options, range(len(runs)))

    def improve(self, cell: int, rng: Random) -> None:
        """Try other digits in and around a cell, and keep those that leave fewer options."""
        near = self._around([cell])
        if rng.random() < JOLT_CHANCE:
            self._try(rng.choice(near), 0, rng)
        for _ in range(TRIES_PER_CELL):
            if not (undecided := [c for c in near if self.options[c].bit_count() > 1]):
                return
            self._try(rng.choice(undecided), rng.random() ** LENIENCE, rng)

    def _try(self, cell: int, least_odds: float, rng: Random) -> None:
        """Another digit stays if it divides the ways to pick options by more than `least_odds`."""
        if not (spare := spare_digits(self.digits, (self.runs[n] for n in self.runs_of[cell]))):
            return
        old_digit, old_tables = self.digits[cell], self.tables[:]
        self.digits[cell] = rng.choice(spare)
        for number in self.runs_of[cell]:
            self.tables[number] = self._table(self.runs[number])
        # Only the options nearby are worked out anew. Those further off seldom rest on these sums.
        options, area = self.options[:], self._around(self._around([cell]))
        for other in area:
            options[other] = ANY_DIGIT
        changed = self._prune(options, sorted({n for other in area for n in self.runs_of[other]}))
        odds = prod(self.options[c].bit_count() / options[c].bit_count() for c in changed | {*area})
        if odds > least_odds:
            self.options = options
        else:
            self.digits[cell], self.tables = old_digit, old_tables

    def _around(self, cells: Iterable[int]) -> list[int]:
        return sorted({o for cell in cells for n in self.runs_of[cell] for o in self.runs[n]})

    def _table(self, run: Cells) -> Table:
        return Table(run, sum(self.digits[cell] for cell in run), "+", len(DIGITS))

    def _prune(self, options: list[int], numbers: Iterable[int]) -> set[int]:
        """Starting with these runs. Gives the cells that lost options."""
        waiting, changed = dict.fromkeys(numbers), set[int]()
        while waiting:
            number, narrowed = next(iter(waiting)), list[int]()
            self.tables[number].prune(options, narrowed)
            for cell in narrowed:
                waiting.update(dict.fromkeys(self.runs_of[cell]))
            changed.update(narrowed)
            del waiting[number]
        return changed
