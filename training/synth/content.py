"""What a grid says, apart from how it looks."""

from dataclasses import dataclass

import numpy as np

from puzzlelens import Puzzle

LETTERS = list("123456789ABCDEFG")
HEX = list("0123456789ABCDEF")
NUMBERS = [str(number) for number in range(1, 17)]
BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}


@dataclass(frozen=True)
class Content:
    """Arrays of the grid's shape. A sign is a string, empty for none."""

    blocks: np.ndarray
    givens: np.ndarray
    entries: np.ndarray
    boxed: bool = False

    def corner(self, side: int) -> "Content":
        parts = (part[:side, :side] for part in (self.blocks, self.givens, self.entries))
        return Content(*parts, boxed=self.boxed)

    @property
    def walls(self) -> tuple[np.ndarray, np.ndarray]:
        """Walls along the rows, (rows + 1, cols), and along the columns, (rows, cols + 1)."""
        ringed = np.pad(self.blocks, 1, constant_values=-1)
        return ringed[1:, 1:-1] != ringed[:-1, 1:-1], ringed[1:-1, 1:] != ringed[1:-1, :-1]


def content_of(puzzle: Puzzle) -> Content:
    givens = np.array(puzzle.givens)
    entries = np.array(puzzle.entries) if puzzle.entries else np.zeros_like(givens)
    signs = np.array(
        [puzzle.symbol(digit) for digit in range(max(givens.max(), entries.max()) + 1)]
    )
    return Content(
        np.array(puzzle.blocks), signs[givens], signs[entries], puzzle.definition.blocks == "boxes"
    )


def random_content(rng: np.random.Generator, played: float = 0.48) -> Content:
    """A grid that looks like a puzzle but obeys no rules, so a network cannot learn to guess."""
    kind = rng.choice(["sudoku", "suguru", "jigsaw"], p=[0.36, 0.48, 0.16])
    if kind == "sudoku":
        size = int(rng.choice(list(BOXES), p=[0.06, 0.08, 0.04, 0.52, 0.1, 0.2]))
        blocks = boxes(size, rng.random() < 0.2)
    elif kind == "jigsaw":
        size = int(rng.choice([5, 6, 7, 8, 9, 9, 9, 10, 12]))
        blocks = _patches(size, size, size, rng)
    else:
        size = int(rng.choice([5, 6, 7, 9, 9]))
        longest = rng.choice([7, 11, 16, 23], p=[0.35, 0.4, 0.18, 0.07])
        rows = int(rng.integers(3, longest + 1))
        cols = rows if rng.random() < 0.4 else int(rng.integers(3, longest + 1))
        blocks = _patches(rows, cols, min(size, 6), rng)
    alphabet = (LETTERS, HEX, NUMBERS)[rng.integers(3)] if size > 9 else NUMBERS
    signs = rng.choice(alphabet[: max(size, 9 if rng.random() < 0.5 else 0)], blocks.shape)
    printed = rng.random(blocks.shape) < (1 if rng.random() < 0.05 else rng.uniform(0.1, 0.55))
    chances = [1 - played, 0.2 * played, 0.42 * played, 0.38 * played]
    filled = rng.choice([0, rng.uniform(0.02, 0.3), rng.random(), 1], p=chances)
    written = ~printed & (rng.random(blocks.shape) < filled)
    givens, entries = np.where(printed, signs, ""), np.where(written, signs, "")
    return Content(blocks, givens, entries, boxed=kind == "sudoku")


def boxes(size: int, tall: bool = False) -> np.ndarray:
    height, width = BOXES[size][:: -1 if tall else 1]
    rows, cols = np.indices((size, size))
    return rows // height * size + cols // width


def _patches(rows: int, cols: int, largest: int, rng: np.random.Generator) -> np.ndarray:
    blocks = np.full((rows, cols), -1)
    for block, start in enumerate(np.ndindex(rows, cols)):
        frontier = [start]
        room = largest if rng.random() < 0.8 else rng.integers(1, largest + 1)
        while frontier and room:
            row, col = frontier.pop(rng.integers(len(frontier)))
            if 0 <= row < rows and 0 <= col < cols and blocks[row, col] < 0:
                blocks[row, col] = block
                room -= 1
                frontier += [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
    return blocks
