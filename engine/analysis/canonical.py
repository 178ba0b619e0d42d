"""One string for a puzzle and all its disguises. Its title, entries and symbols do not count."""

from collections.abc import Iterator, Sequence

from ..clues import Cage, Clue, Inequality
from ..geometry import Grid, flatten, fold, transpose
from ..kinds.sudoku import is_classic
from ..puzzle import Puzzle
from .sudoku_symmetry import representative

SIGNS = ".123456789ABCDEFG"
BLACK = "#"


def canonical(puzzle: Puzzle) -> str:
    """Equal for two puzzles exactly when one is the other up to symmetry.

    A 9×9 Sudoku has its whole group, with relabelling, and gives a Sudoku line. Other puzzles
    have their turns and reflections, and give `kind:RxC:givens:walls`, then `:clues` if any.
    """
    if is_classic(puzzle):
        return "".join(map(_sign, flatten(representative(puzzle.givens))))
    signs, owners = [*map(_sign, flatten(puzzle.givens))], flatten(puzzle.blocks)
    for cell in puzzle.indices(puzzle.black):
        signs[cell] = BLACK
    forms = []
    for view in _views(_white_part(puzzle)):
        order = flatten(view)
        parts = [
            f"{puzzle.kind}:{len(view)}x{len(view[0])}",
            "".join([signs[cell] for cell in order]),
            _walls(fold([owners[cell] for cell in order], len(view[0]))),
        ]
        if puzzle.clues:
            places = {cell: place for place, cell in enumerate(order)}
            clues = (
                _clue(c, [places[cell] for cell in puzzle.indices(c.cells)]) for c in puzzle.clues
            )
            parts.append(",".join(sorted(clues)))
        forms.append(":".join(parts))
    return min(forms)


def _white_part(puzzle: Puzzle) -> Grid:
    """The cells' indices, less all-black outer lines: a turned Kakuro has its sums elsewhere."""
    grid, black = (
        fold(range(puzzle.rows * puzzle.cols), puzzle.cols),
        {*puzzle.indices(puzzle.black)},
    )
    for _ in range(4 if black else 0):
        while black.issuperset(grid[0]):
            grid = grid[1:]
        grid = transpose(grid)[::-1]
    return grid


def _views(grid: Grid) -> Iterator[Grid]:
    for _ in range(4):
        yield (grid := transpose(grid))
        yield (grid := grid[::-1])


def _sign(given: int) -> str:
    # A misprint may be any number.
    return SIGNS[given] if given < len(SIGNS) else f"({given})"


def _clue(clue: Clue, places: Sequence[int]) -> str:
    if isinstance(clue, Inequality):
        return f"{places[0]}<{places[1]}"
    op = clue.op if isinstance(clue, Cage) else "+"
    return f"{'' if clue.target is None else clue.target}{op}{'.'.join(map(str, sorted(places)))}"


def _walls(blocks: Grid) -> str:
    """For each cell, 1 for a wall on its left plus 2 for one above it, leaving out the frame."""
    return "".join(
        str((block != line[max(col - 1, 0)]) + 2 * (block != blocks[max(row - 1, 0)][col]))
        for row, line in enumerate(blocks)
        for col, block in enumerate(line)
    )
