"""The rules stated afresh, so that the solver is not judged by its own model of them."""

from collections import defaultdict

from puzzlelens.engine import Cell, Grid, Puzzle


def block_groups(puzzle: Puzzle) -> list[list[Cell]]:
    blocks: dict[int, list[Cell]] = defaultdict(list)
    for row, ids in enumerate(puzzle.blocks):
        for col, block in enumerate(ids):
            blocks[block].append((row, col))
    return list(blocks.values())


def other_groups(puzzle: Puzzle) -> list[list[Cell]]:
    """The sets of cells, other than blocks, in which no digit repeats."""
    rows, cols = range(puzzle.rows), range(puzzle.cols)
    if puzzle.kind == "suguru":
        # Cells touch exactly when they share a 2×2 square.
        return [
            [(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r in rows[:-1] for c in cols[:-1]
        ]
    return [[(r, c) for c in cols] for r in rows] + [[(r, c) for r in rows] for c in cols]


def obeys_rules(puzzle: Puzzle, digits: Grid) -> bool:
    for block in block_groups(puzzle):
        if sorted(digits[r][c] for r, c in block) != list(range(1, len(block) + 1)):
            return False
        if any(puzzle.givens[r][c] not in (0, digits[r][c]) for r, c in block):
            return False
    return all(
        len({digits[r][c] for r, c in group}) == len(group) for group in other_groups(puzzle)
    )
