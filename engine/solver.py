"""Solve a puzzle and prove that the solution is the only one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Literal

from .clash import Clash, find_clash
from .errors import TimeLimitError
from .geometry import Cell, Grid, flatten, fold
from .layout import Layout, layout_of
from .puzzle import Puzzle
from .rules import Contradiction
from .sat import Formula

Status = Literal["unique", "multiple", "none", "unknown"]


@dataclass(frozen=True)
class Outcome:
    status: Status
    solution: Grid | None = None
    """When unique."""
    differing: tuple[Cell, ...] = ()
    """When multiple: the cells in which two of the solutions differ."""
    clash: Clash | None = None
    """When there is none."""


def solve(puzzle: Puzzle, timeout: float = 10.0, *, minimal_clash: bool = True) -> Outcome:
    """Solve from the givens alone. The status is `unknown` after `timeout` seconds.

    Without `minimal_clash` a clash is what the first proof used, and is not shrunk.
    """
    deadline = monotonic() + timeout
    found = solutions(puzzle, timeout)
    try:
        first, second = next(found, None), next(found, None)
    except TimeLimitError:
        return Outcome("unknown")
    if first is None:
        return Outcome("none", clash=find_clash(puzzle, deadline, minimal=minimal_clash))
    if second is None:
        return Outcome("unique", first)
    pairs = enumerate(zip(flatten(first), flatten(second), strict=True))
    differing = (divmod(cell, puzzle.cols) for cell, (one, other) in pairs if one != other)
    return Outcome("multiple", differing=tuple(differing))


def solutions(puzzle: Puzzle, timeout: float = 10.0) -> Iterator[Grid]:
    """Every solution, each found as it is asked for. Raises `TimeLimitError`."""
    deadline = monotonic() + timeout
    if puzzle.misfit_blocks or puzzle.definition.imbalance(puzzle):
        return
    layout = layout_of(puzzle)
    try:
        options = propagate(layout, flatten(puzzle.givens))
    except Contradiction:
        return
    digits = [mask.bit_length() for mask in options]
    if not any(mask & mask - 1 for mask in options):
        yield fold(digits, puzzle.cols)
        return
    with Formula.of(layout, options) as formula:
        while found := formula.search(deadline=deadline):
            chosen = formula.digits()
            for cell, digit in chosen.items():
                digits[cell] = digit
            yield fold(digits, puzzle.cols)
            formula.exclude(chosen)
    if found is None:
        raise TimeLimitError("the time limit passed before all solutions were found")


def propagate(layout: Layout, givens: Sequence[int]) -> list[int]:
    """Each cell's options once no rule prunes any more: all that most published puzzles need.

    Raises `Contradiction`.
    """
    options = [
        room & 1 << digit - 1 if digit else room
        for room, digit in zip(layout.options, givens, strict=True)
    ]
    if options.count(0) > layout.options.count(0):
        raise Contradiction
    for _ in pruning_rounds(layout, options, range(len(options))):
        pass
    return options


def pruning_rounds(layout: Layout, options: list[int], narrowed: Sequence[int]) -> Iterator[None]:
    """Prunes `options` in place, from the cells just `narrowed`. Raises `Contradiction`."""
    peers_for, rules = layout.peers_for, layout.rules
    while narrowed:
        placed = [cell for cell in narrowed if not options[cell] & options[cell] - 1]
        # The list grows as it is walked: a peer left with one option is placed in its turn.
        for cell in placed:
            bit = options[cell]
            for peer in peers_for[bit.bit_length()][cell]:
                if options[peer] & bit:
                    options[peer] = mask = options[peer] ^ bit
                    if not mask & mask - 1:
                        if not mask:
                            raise Contradiction
                        placed.append(peer)
        narrowed = []
        rules = [rule for rule in rules if rule.prune(options, narrowed)]
        yield
