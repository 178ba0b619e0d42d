"""The rule of cages and runs: their digits make a target.

A *combination* is the digits in rising order, and a *way* is one order of them over the cells.
A rule's ways are numbered, so that a set of ways is the bits of one integer. Asking which of
300,000 ways fit the cells' options then takes a few dozen operations.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import prod
from typing import TYPE_CHECKING

from .errors import LimitError
from .masks import bit_of, digits_in, digits_up_to, mask_of
from .rules import Cells, Contradiction, Rule

if TYPE_CHECKING:
    from .clues import Clue
    from .sat import Formula

Combination = tuple[int, ...]
Apart = tuple[tuple[int, ...], ...]
"""For each cell, the later ones that must differ from it, by their places in the rule."""

# Room for the 362,880 orders of nine different digits.
MOST_WAYS = 400_000

RESULTS: dict[str, Callable[[Combination], float]] = {
    "+": sum,
    "-": lambda digits: digits[-1] - sum(digits[:-1]),
    "*": prod,
    "/": lambda digits: digits[-1] / prod(digits[:-1]),
    "=": sum,
}


def meanings(op: str) -> str:
    """The operators of `RESULTS` that it may stand for."""
    return "+-*/" if op == "?" else op


class Ways:
    """Every way to fill some cells with one of these combinations."""

    def __init__(self, allowed: Iterable[Combination], apart: Apart, largest: int) -> None:
        self.holding = [[0] * (largest + 1) for _ in apart]
        """By cell and digit: the ways that put it there."""
        self.making: dict[Combination, int] = {}
        total = 0
        for combination in allowed:
            digits = [*dict.fromkeys(combination)]
            count, orders = _orders(tuple(map(combination.count, digits)), apart)
            if total + count > MOST_WAYS:
                raise LimitError(f"can be filled in more than {MOST_WAYS:,} ways, the limit")
            if count:
                self.making[combination] = (1 << count) - 1 << total
                for by_digit, by_rank in zip(self.holding, orders, strict=True):
                    for digit, ways in zip(digits, by_rank, strict=True):
                        by_digit[digit] |= ways << total
                total += count
        self.all = (1 << total) - 1

    def fitting(self, options: Sequence[int]) -> int:
        """The ways that use only these options, which are given cell by cell."""
        ways = self.all
        for by_digit, mask in zip(self.holding, options, strict=True):
            allowed = 0
            for digit in digits_in(mask):
                allowed |= by_digit[digit]
            ways &= allowed
        return ways

    def used_by(self, ways: int, options: Sequence[int]) -> tuple[int, ...]:
        """For each cell, those of its options that one of these ways uses."""
        used = []
        for by_digit, mask in zip(self.holding, options, strict=True):
            for digit in digits_in(mask):
                if not by_digit[digit] & ways:
                    mask ^= 1 << digit - 1
            used.append(mask)
        return tuple(used)

    def combinations(self, ways: int) -> list[Combination]:
        return [combination for combination, its in self.making.items() if its & ways]


# Most rules have the options that they had a round ago.
@lru_cache(maxsize=8192)
def usable_options(ways: Ways, options: tuple[int, ...]) -> tuple[int, ...]:
    return ways.used_by(ways.fitting(options), options)


@lru_cache(maxsize=2048)
def ways_to_make(target: int, op: str, apart: Apart, largest: int) -> Ways:
    size = len(apart)
    may_repeat = apart != all_apart(size)
    results = (_by_result(each, size, may_repeat, largest) for each in meanings(op))
    return Ways(sorted({c for each in results for c in each.get(target, ())}), apart, largest)


@lru_cache(maxsize=128)
def _by_result(
    op: str, size: int, may_repeat: bool, largest: int
) -> dict[float, list[Combination]]:
    choose = combinations_with_replacement if may_repeat else combinations
    found, result = defaultdict(list), RESULTS[op]
    for combination in choose(range(1, largest + 1), size):
        found[result(combination)].append(combination)
    return found


@cache
def all_apart(size: int) -> Apart:
    return tuple(tuple(range(place + 1, size)) for place in range(size))


def apart_if(cells: Cells, differ: Callable[[int, int], object]) -> Apart:
    return tuple(
        tuple(later for later in range(place + 1, len(cells)) if differ(cell, cells[later]))
        for place, cell in enumerate(cells)
    )


@lru_cache(maxsize=1024)
def _orders(counts: tuple[int, ...], apart: Apart) -> tuple[int, list[list[int]]]:
    """In how many orders some digits, each `counts` times, can lie; and by cell and digit, which
    of those orders put it there. Orders that end alike share that work.
    """

    @cache
    def ending(left: tuple[int, ...], barred: tuple[int, ...]) -> tuple[int, list[list[int]]]:
        """`barred` has the digits that each cell still to be filled cannot take."""
        if not barred:
            return 1, []
        place, total = len(apart) - len(barred), 0
        holding = [[0] * len(left) for _ in barred]
        for rank, copies in enumerate(left):
            if barred[0] >> rank & 1:
                continue
            ranks, bit = [*range(len(left))], 1 << rank
            if copies > 1:
                rest = (*left[:rank], copies - 1, *left[rank + 1 :])
                cells = enumerate(barred[1:], place + 1)
                later = [bars | bit if cell in apart[place] else bars for cell, bars in cells]
            else:  # The digits above it move down, so that it does not matter which one is gone.
                rest = left[:rank] + left[rank + 1 :]
                later = [bars & bit - 1 | bars >> 1 & -bit for bars in barred[1:]]
                del ranks[rank]
            count, endings = ending(rest, tuple(later))
            holding[0][rank] = (1 << count) - 1 << total
            for ours, theirs in zip(holding[1:], endings, strict=True):
                for each, orders in zip(ranks, theirs, strict=True):
                    ours[each] |= orders << total
            total += count
        return total, holding

    return ending(counts, (0,) * len(apart))


class Table(Rule):
    """The cells' digits, from 1 to `largest`, make `target` by `op`, or one of its `meanings`.

    `apart` repeats what other rules say of which cells differ; by default, all.
    """

    def __init__(
        self,
        cells: Cells,
        target: int,
        op: str,
        largest: int,
        clue: Clue | None = None,
        apart: Apart | None = None,
    ) -> None:
        self.cells, self.target, self.op, self.clue = cells, target, op, clue
        self.largest, self.mask = largest, mask_of(cells)
        self.ways = ways_to_make(target, op, apart or all_apart(len(cells)), largest)

    def prune(self, options: list[int], narrowed: list[int]) -> bool:
        before = tuple([options[cell] for cell in self.cells])
        after = usable_options(self.ways, before)
        if after != before:
            if not after[0]:
                raise Contradiction
            for cell, mask in zip(self.cells, after, strict=True):
                if options[cell] != mask:
                    options[cell] = mask
                    narrowed.append(cell)
        return any(mask & mask - 1 for mask in after)

    def encode(self, formula: Formula, switch: int = 0) -> None:
        """A variable for each combination: an option needs one, and each needs its digits."""
        variables, ways = formula.variables, self.ways
        open_cells = [cell for cell in self.cells if cell in variables]
        options = [formula.options[cell] for cell in self.cells]
        settled = [formula.options[c].bit_length() for c in self.cells if c not in variables]
        if not open_cells:
            return
        fitting, places = ways.fitting(options), formula.places(open_cells)
        chosen: list[tuple[int, int]] = []
        for combination in ways.combinations(fitting):
            choice = formula.new_switch()
            chosen.append((choice, ways.making[combination] & fitting))
            for digit in set(combination):
                if wanted := combination.count(digit) - settled.count(digit):
                    for some in combinations(places[digit], len(places[digit]) - wanted + 1):
                        formula.add_clause([-choice, *some])
        formula.add_at_most_one([choice for choice, _ in chosen])
        for cell, by_digit in zip(self.cells, ways.holding, strict=True):
            for digit, variable in variables.get(cell, {}).items():
                needs = [choice for choice, its in chosen if its & by_digit[digit]]
                formula.add_clause([-variable, *needs], switch)

    def breaches(self, digits: Sequence[int]) -> Iterator[Cells]:
        """The filled cells, if no digits in the others would make the target."""
        any_digit = digits_up_to(self.largest)
        options = [bit_of(digits[c]) & any_digit if digits[c] else any_digit for c in self.cells]
        filled = tuple(cell for cell in self.cells if digits[cell])
        if filled and not self.ways.fitting(options):
            yield filled
