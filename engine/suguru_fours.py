"""A filled Suguru grid whose blocks have at most four cells.

With four digits every 2×2 square holds all four. That is too rigid for building block by block:
a wrong choice shows only at the far edge. So the digits are laid in stripes, cut into plain
blocks, and the blocks then trade cells that hold the same digit.
"""

from random import Random

from .geometry import Grid, flatten, fold, is_connected, side_neighbours, transpose

# Trades offered for each cell of the grid. Few of them keep both blocks in one piece.
TRADES_PER_CELL = 40


def filled_with_fours(rows: int, cols: int, rng: Random) -> tuple[Grid, Grid]:
    """The blocks and the digits."""
    # An odd last column needs an odd last row to end on; otherwise stripes may run either way.
    if cols % 2 if rows % 2 != cols % 2 else rng.random() < 0.5:
        blocks, digits = _striped(cols, rows, rng)
        return transpose(blocks), transpose(digits)
    return _striped(rows, cols, rng)


def _striped(rows: int, cols: int, rng: Random) -> tuple[Grid, Grid]:
    """Rows of 1s and 2s alternate with rows of 3s and 4s."""
    last_column: list[int] = []
    for _ in range(rows // 4):
        low, high = rng.choice((1, 2)), rng.choice((3, 4))
        last_column += [low, high, _partner(low), _partner(high)]
    last_column += [1, 3, 2]  # Cut to one cell or to three, this is still a block.
    digits = tuple(
        tuple(last if (cols - col) % 2 else _partner(last) for col in range(cols))
        for last in last_column[:rows]
    )
    # Squares, which an odd last row cuts to pairs, and bars down an odd last column.
    owners = [
        (row // 4 * 4 if cols % 2 and col == cols - 1 else row // 2 * 2) * cols + col // 2
        for row in range(rows)
        for col in range(cols)
    ]
    _trade(owners, flatten(digits), rows, cols, rng)
    return fold(owners, cols), digits


def _partner(digit: int) -> int:
    return digit + 1 if digit % 2 else digit - 1


def _trade(owners: list[int], digits: list[int], rows: int, cols: int, rng: Random) -> None:
    sides = side_neighbours(rows, cols)
    places: dict[int, dict[int, int]] = {owner: {} for owner in owners}
    for cell, owner in enumerate(owners):
        places[owner][digits[cell]] = cell
    for _ in range(TRADES_PER_CELL * len(owners)):
        cell = rng.randrange(len(owners))
        a, b = owners[cell], owners[rng.choice(sides[cell])]
        if a == b:
            continue
        ours, theirs = dict(places[a]), dict(places[b])
        for digit in range(1, min(len(ours), len(theirs)) + 1):
            if rng.random() < 0.5:
                ours[digit], theirs[digit] = theirs[digit], ours[digit]
        if is_connected(ours.values(), sides) and is_connected(theirs.values(), sides):
            places[a], places[b] = ours, theirs
            for owner in (a, b):
                for member in places[owner].values():
                    owners[member] = owner
