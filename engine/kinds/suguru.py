"""Suguru: blocks of any shape and size, and no two equal digits touch."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from ..errors import UsageError
from ..filling import BlockSizes, grown_blocks
from ..geometry import (
    MAX_SIDE,
    MIN_SIDE,
    Grid,
    flatten,
    fold,
    is_connected,
    side_neighbours,
    touching_neighbours,
    transpose,
)
from ..puzzle import Puzzle
from ..rules import Differ, Rule, block_houses
from .kind import Kind

# By the largest block.
GIVEN_SHARES = {
    4: (0.10, 0.25),
    5: (0.12, 0.32),
    6: (0.27, 0.42),
    7: (0.40, 0.50),
    8: (0.45, 0.55),
    9: (0.45, 0.55),
}
# Trades offered for each cell of the grid. Few of them keep both blocks in one piece.
TRADES_PER_CELL = 40


class Suguru(Kind):
    name, title, other_names = "suguru", "Suguru", ("tectonic", "kemaru")
    rules_in_words = "A block of n cells holds 1 to n. Cells that touch, even at a corner, differ."
    sides, is_square, usual_size = range(MIN_SIDE, MAX_SIDE + 1), False, (8, 8)
    blocks = "drawn"
    has_lettered_columns = True
    evidence = ("wall",)
    most_cells = 9

    def __init__(self, largest_block: int = 5) -> None:
        """`largest_block` is that of the puzzles that it generates."""
        if largest_block not in GIVEN_SHARES:
            raise UsageError(
                f"the largest block has {min(GIVEN_SHARES)} to {max(GIVEN_SHARES)} cells"
            )
        self.largest_block = largest_block

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        return *block_houses(puzzle.blocks), *_touching(puzzle.rows, puzzle.cols)

    def block_sizes(self, side: int) -> range:
        return range(1, self.most_cells + 1)

    def largest_digit(self, blocks: Grid) -> int:
        return min(self.most_cells, max(Counter(flatten(blocks)).values()))

    def full_grid(self, rows: int, cols: int, rng: Random) -> Puzzle:
        if self.largest_block == 4:
            blocks, digits = _filled_with_fours(rows, cols, rng)
        else:
            sizes = BlockSizes(self.largest_block, least_wanted=3, shorten_chances=(0.03, 0.25))
            blocks, digits = grown_blocks(rows, cols, sizes, _touching, rng)
        return Puzzle(self.name, digits, blocks)

    def given_shares(self, side: int) -> tuple[float, float]:
        return GIVEN_SHARES[self.largest_block]


def _touching(rows: int, cols: int) -> list[Differ]:
    return [Differ(touching_neighbours(rows, cols))]


def _filled_with_fours(rows: int, cols: int, rng: Random) -> tuple[Grid, Grid]:
    """The blocks and the digits, where no block has more than four cells.

    Then every 2×2 square holds all four digits. That is too rigid for building block by block: a
    wrong choice shows only at the far edge. So the digits are laid in stripes, cut into plain
    blocks, and the blocks then trade cells that hold the same digit.
    """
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


KIND = Suguru()
