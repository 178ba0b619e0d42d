"""New puzzles with exactly one solution: fill a grid, then take digits away.

Every search here is bounded by conflicts, never by the clock, so a seed gives the same puzzle on
a slow machine as on a fast one.
"""

from random import Random

from .errors import UsageError
from .geometry import flatten, fold
from .jigsaw_blocks import jigsaw_blocks
from .layout import layout_of
from .puzzle import KINDS, MAX_BLOCK, Kind, Puzzle, size_fault
from .sat import Formula
from .suguru_blocks import filled_suguru
from .suguru_fours import filled_with_fours

# Blocks that take longer to fill are dropped for new ones; most of them have no solution.
FILL_CONFLICTS = 3000
# A given stays if it takes longer to prove needless. That also keeps puzzles within human reach.
PROOF_CONFLICTS = 100

# The least and the most of the cells that are given, after published puzzles: by the largest
# block in Suguru, and by the side otherwise.
SUGURU_GIVEN_SHARES = {
    4: (0.10, 0.25),
    5: (0.12, 0.32),
    6: (0.27, 0.42),
    7: (0.40, 0.50),
    8: (0.45, 0.55),
    9: (0.45, 0.55),
}
SMALL_JIGSAW_GIVEN_SHARES = (0.18, 0.32)
GIVEN_SHARES = (0.30, 0.42)
LARGE_GIVEN_SHARES = (0.40, 0.50)


def generate(kind: Kind, rows: int, cols: int, seed: int, *, largest_block: int = 5) -> Puzzle:
    """The same puzzle for the same arguments. `largest_block` applies to Suguru."""
    check_request(kind, rows, cols, largest_block)
    # Seeded with text, because as numbers 1 and -1 would give the same sequence.
    rng = Random(f"{kind} {rows} {cols} {seed}")
    full = filled_grid(kind, rows, cols, largest_block, rng)
    return thinned(full, usual_given_count(full, largest_block, rng), rng)


def check_request(kind: Kind, rows: int, cols: int, largest_block: int) -> None:
    if kind not in KINDS:
        raise UsageError("kind must be suguru, sudoku or jigsaw")
    if fault := size_fault(kind, rows, cols):
        raise UsageError(fault)
    if largest_block not in SUGURU_GIVEN_SHARES:
        raise UsageError(f"the largest block has {min(SUGURU_GIVEN_SHARES)} to {MAX_BLOCK} cells")


def filled_grid(kind: Kind, rows: int, cols: int, largest_block: int, rng: Random) -> Puzzle:
    """Blocks, with every cell given."""
    if kind != "suguru":
        return _filled_square(kind, rows, rng)
    if largest_block == 4:
        blocks, digits = filled_with_fours(rows, cols, rng)
    else:
        blocks, digits = filled_suguru(rows, cols, largest_block, rng)
    return Puzzle(kind, digits, blocks)


def usual_given_count(full: Puzzle, largest_block: int, rng: Random) -> int:
    share = rng.uniform(*_given_shares(full.kind, full.rows, largest_block))
    return max(1, round(share * full.rows * full.cols))


def _given_shares(kind: Kind, side: int, largest_block: int) -> tuple[float, float]:
    if kind == "suguru":
        return SUGURU_GIVEN_SHARES[largest_block]
    if kind == "jigsaw" and side < 9:
        return SMALL_JIGSAW_GIVEN_SHARES
    return GIVEN_SHARES if side < 12 else LARGE_GIVEN_SHARES


def _filled_square(kind: Kind, size: int, rng: Random) -> Puzzle:
    cells = range(size * size)
    while True:
        blocks = jigsaw_blocks(size, rng) if kind == "jigsaw" else None
        empty = Puzzle(kind, [[0] * size] * size, blocks)
        if empty.kind != kind:  # The blocks came out as regular boxes.
            continue
        with Formula.of(layout_of(empty)) as formula:
            formula.prefer({cell: rng.randint(1, size) for cell in cells})
            # Digits are interchangeable, so fixing the first row loses no layout.
            first_row = enumerate(rng.sample(range(1, size + 1), size))
            fixed = [formula.variables[cell][digit] for cell, digit in first_row]
            if formula.search(fixed, conflicts=FILL_CONFLICTS):
                digits = formula.digits()
                return Puzzle(kind, fold([digits[cell] for cell in cells], size), empty.blocks)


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
    return Puzzle(full.kind, fold(givens, full.cols), full.blocks)
