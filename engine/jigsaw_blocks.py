"""Random jigsaw blocks: start from compact ones, then let neighbours trade cells."""

from math import isqrt
from random import Random

from .geometry import Grid, block_cells, fold, is_connected, side_neighbours

# Trades offered for each cell of the grid: enough to leave no trace of the start.
TRADES_PER_CELL = 30
# A trade is this many times less likely for each inner edge it costs. At 1, blocks fray into
# threads; at 3 they stay close to rectangles.
COMPACTNESS = 1.8


def jigsaw_blocks(size: int, rng: Random) -> Grid:
    """`size` connected blocks of `size` cells. They may have no solution."""
    sides = side_neighbours(size, size)
    owners = _banded(size)
    members = [set(cells) for cells in block_cells(fold(owners, size))]

    def contacts(cell: int, cells: set[int]) -> int:
        return len(cells.intersection(sides[cell]))

    for _ in range(TRADES_PER_CELL * size * size):
        given = rng.randrange(size * size)
        ours, theirs = owners[given], owners[rng.choice(sides[given])]
        if ours == theirs:
            continue
        taken = rng.choice([c for c in sorted(members[theirs]) if contacts(c, members[ours])])
        our_cells = members[ours] ^ {given, taken}
        their_cells = members[theirs] ^ {given, taken}
        gain = contacts(taken, our_cells) + contacts(given, their_cells)
        gain -= contacts(given, members[ours]) + contacts(taken, members[theirs])
        if (
            rng.random() < COMPACTNESS**gain
            and is_connected(our_cells, sides)
            and is_connected(their_cells, sides)
        ):
            members[ours], members[theirs] = our_cells, their_cells
            owners[given], owners[taken] = theirs, ours
    return fold(owners, size)


def _banded(size: int) -> list[int]:
    """Blocks cut from a walk to and fro along bands of rows, a column at a time."""
    height = isqrt(size)
    walk = [
        row * size + col
        for band, top in enumerate(range(0, size, height))
        for col in (reversed(range(size)) if band % 2 else range(size))
        for row in range(top, min(top + height, size))
    ]
    owners = [0] * len(walk)
    for step, cell in enumerate(walk):
        owners[cell] = step // size
    return owners
