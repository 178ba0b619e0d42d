"""New puzzles with exactly one solution: fill a grid, then take digits away.

Every search here is bounded by conflicts, never by the clock, so a seed gives the same puzzle on
a slow machine as on a fast one.
"""

from dataclasses import replace
from random import Random

from .errors import UsageError
from .geometry import flatten, fold
from .kinds import Kind, kind_named
from .layout import layout_of
from .puzzle import Puzzle
from .sat import Formula

# A given stays if it takes longer to prove needless. That also keeps puzzles within human reach.
PROOF_CONFLICTS = 100


def generate(kind: str | Kind, rows: int, cols: int, seed: int) -> Puzzle:
    """The same puzzle for the same arguments."""
    kind = checked_kind(kind, rows, cols)
    # Seeded with text, because as numbers 1 and -1 would give the same sequence.
    rng = Random(f"{kind.name} {rows} {cols} {seed}")
    full = kind.full_grid(rows, cols, rng)
    return thinned(full, usual_given_count(kind, full, rng), rng)


def checked_kind(kind: str | Kind, rows: int, cols: int) -> Kind:
    kind = kind if isinstance(kind, Kind) else kind_named(kind)
    if fault := kind.size_fault(rows, cols):
        raise UsageError(fault)
    return kind


def usual_given_count(kind: Kind, full: Puzzle, rng: Random) -> int:
    share = rng.uniform(*kind.given_shares(full.rows))
    return max(1, round(share * full.rows * full.cols))


def thinned(full: Puzzle, wanted: int, rng: Random) -> Puzzle:
    """A puzzle whose one solution is the full grid: `wanted` givens, or as few as will do."""
    givens = flatten(full.givens)
    order = rng.sample(range(len(givens)), len(givens))
    surplus = len(givens) - wanted
    with Formula.of(layout_of(full)) as formula:
        untried = [formula.variables[cell][givens[cell]] for cell in order]
        while untried and surplus:
            cell, given = order.pop(), untried.pop()
            # The solution is unique with this given, so any other would differ in this cell.
            if formula.search([-given, *untried], conflicts=PROOF_CONFLICTS) is False:
                givens[cell] = 0
                surplus -= 1
            else:
                formula.add_clause([given])
    return replace(full, givens=fold(givens, full.cols))
