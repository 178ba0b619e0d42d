"""Ripple Effect: blocks as in Suguru, and equal digits keep their distance along a line."""

from collections.abc import Iterable
from random import Random

from ..filling import BlockSizes, grown_blocks
from ..geometry import neighbours_in_line
from ..puzzle import Puzzle
from ..rules import Differ, Rule, block_houses
from .suguru import Suguru

# A digit d fits in one of d + 1 cells at most, so large blocks need many small ones around them.
NEW_BLOCKS = BlockSizes(largest=6, least_wanted=1, shorten_chances=(0.72, 0.85))


class Ripple(Suguru):
    name, title, other_names = "ripple", "Ripple Effect", ("hakyuu",)
    rules_in_words = (
        "A block of n cells holds 1 to n. "
        "Two digits d in a row or column have at least d cells between them."
    )
    has_lettered_columns = False
    techniques = ("distance",)
    rarity = 5.0
    most_cells = 16

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        distances = _distances(puzzle.rows, puzzle.cols, puzzle.largest_digit)
        return *block_houses(puzzle.blocks), *distances

    def full_grid(self, rows: int, cols: int, rng: Random) -> Puzzle:
        blocks, digits = grown_blocks(rows, cols, NEW_BLOCKS, _distances, rng)
        return Puzzle(self.name, digits, blocks)

    def given_shares(self, side: int) -> tuple[float, float]:
        return 0.10, 0.28


def _distances(rows: int, cols: int, largest: int = NEW_BLOCKS.largest) -> list[Differ]:
    return [Differ(neighbours_in_line(rows, cols, digit), digit) for digit in range(1, largest + 1)]


KIND = Ripple()
