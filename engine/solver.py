"""Solve a puzzle and prove that the solution is the only one."""

from dataclasses import dataclass
from time import monotonic
from typing import Literal

from .clash import Clash, find_clash
from .geometry import Cell, Grid, flatten, fold
from .layout import Layout, layout_of
from .propagation import propagate
from .puzzle import Puzzle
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
    layout = layout_of(puzzle)
    options = None if layout.misfits else propagate(layout, flatten(puzzle.givens))
    outcome = None if options is None else _search(layout, options, puzzle.cols, deadline)
    return outcome or Outcome(
        "none", clash=find_clash(puzzle, layout, deadline, minimal=minimal_clash)
    )


def _search(layout: Layout, options: list[int], cols: int, deadline: float) -> Outcome | None:
    """Settle the cells that propagation left open; None if that cannot be done."""
    digits = [mask.bit_length() for mask in options]
    if not any(mask & mask - 1 for mask in options):
        return Outcome("unique", fold(digits, cols))
    with Formula.of(layout, options) as formula:
        found = formula.search(deadline=deadline)
        if not found:
            return Outcome("unknown") if found is None else None
        first = formula.digits()
        formula.exclude(first)
        found = formula.search(deadline=deadline)
        if found is None:
            return Outcome("unknown")
        if found:
            second = formula.digits()
            differing = (divmod(cell, cols) for cell in first if first[cell] != second[cell])
            return Outcome("multiple", differing=tuple(differing))
    for cell, digit in first.items():
        digits[cell] = digit
    return Outcome("unique", fold(digits, cols))
