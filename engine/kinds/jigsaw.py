"""Jigsaw Sudoku: the boxes are blocks of any shape."""

from collections.abc import Iterable
from math import isqrt
from random import Random

from ..filling import filled_square
from ..geometry import Grid, are_boxes, block_cells, fold, is_connected, side_neighbours
from ..puzzle import Puzzle
from ..rules import Rule, block_houses, rows_and_columns
from . import sudoku
from .kind import Kind

# Trades offered for each cell of the grid: enough to leave no trace of the start.
TRADES_PER_CELL = 30
# A trade is this many times less likely for each inner edge it costs. At 1, blocks fray into
# threads; at 3 they stay close to rectangles.
COMPACTNESS = 1.8


class Jigsaw(Kind):
    name, title = "jigsaw", "Jigsaw Sudoku"
    rules_in_words = "Each row, column and outlined block holds every digit once."
    sides = range(4, 13)
    blocks = "drawn"
    evidence = ("wall",)

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        return *block_houses(puzzle.blocks), *rows_and_columns(puzzle.rows)

    def with_blocks(self, blocks: Grid | None) -> Kind:
        return sudoku.KIND if blocks and are_boxes(blocks) else self

    def full_grid(self, rows: int, cols: int, rng: Random) -> Puzzle:
        def empty() -> Puzzle:
            puzzle = Puzzle(self.name, [[0] * cols] * rows, jigsaw_blocks(rows, rng))
            return empty() if are_boxes(puzzle.blocks) else puzzle

        return filled_square(empty, rng)

    def given_shares(self, side: int) -> tuple[float, float]:
        return (0.18, 0.32) if side < 9 else super().given_shares(side)


def jigsaw_blocks(size: int, rng: Random) -> Grid:
    """Compact blocks whose neighbours have traded cells at random. They may have no solution."""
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


KIND = Jigsaw()
