"""One string for a puzzle and all its disguises. Only the kind, givens and blocks count."""

from collections.abc import Iterator

from .geometry import Grid, flatten, transpose
from .puzzle import Puzzle
from .sudoku_symmetry import representative

SIGNS = ".123456789ABCDEFG"


def canonical(puzzle: Puzzle) -> str:
    """Equal for two puzzles exactly when one is the other up to symmetry.

    A 9×9 Sudoku has its whole group, with relabelling, and gives a Sudoku line. Other puzzles
    have their turns and reflections, and give `kind:RxC:givens:walls`.
    """
    if is_classic(puzzle):
        return _signs(representative(puzzle.givens))
    return min(
        f"{puzzle.kind}:{len(givens)}x{len(givens[0])}:{_signs(givens)}:{_walls(blocks)}"
        for givens, blocks in zip(_views(puzzle.givens), _views(puzzle.blocks), strict=True)
    )


def is_classic(puzzle: Puzzle) -> bool:
    return puzzle.kind == "sudoku" and puzzle.rows == 9


def _views(grid: Grid) -> Iterator[Grid]:
    for _ in range(4):
        yield (grid := transpose(grid))
        yield (grid := grid[::-1])


def _signs(givens: Grid) -> str:
    # A misprint may be any number.
    return "".join(SIGNS[n] if n < len(SIGNS) else f"({n})" for n in flatten(givens))


def _walls(blocks: Grid) -> str:
    """For each cell, 1 for a wall on its left plus 2 for one above it, leaving out the frame."""
    return "".join(
        str((block != line[max(col - 1, 0)]) + 2 * (block != blocks[max(row - 1, 0)][col]))
        for row, line in enumerate(blocks)
        for col, block in enumerate(line)
    )
