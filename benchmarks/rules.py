"""The rules stated afresh, so that the engine is not judged by its own model of them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod

from puzzlelens.engine import Cell, Grid, Puzzle

Groups = list[list[Cell]]


def block_groups(puzzle: Puzzle) -> Groups:
    blocks: dict[int, list[Cell]] = defaultdict(list)
    for row, ids in enumerate(puzzle.blocks):
        for col, block in enumerate(ids):
            blocks[block].append((row, col))
    return list(blocks.values())


def _lines(puzzle: Puzzle) -> Groups:
    side = range(puzzle.rows)
    return [[(r, c) for c in side] for r in side] + [[(r, c) for r in side] for c in side]


def _squares(puzzle: Puzzle) -> Groups:
    """Cells touch exactly when they share a 2×2 square."""
    corners = product(range(puzzle.rows - 1), range(puzzle.cols - 1))
    return [[*product((r, r + 1), (c, c + 1))] for r, c in corners]


def _diagonals(puzzle: Puzzle) -> Groups:
    side = range(puzzle.rows)
    return [[(n, n) for n in side], [(n, side[-1] - n) for n in side]]


def _windows(puzzle: Puzzle) -> Groups:
    spans = range(1, 4), range(5, 8)
    return [[*product(rows, cols)] for rows in spans for cols in spans]


def _cages_and_runs(puzzle: Puzzle) -> Groups:
    return [[*clue.cells] for clue in (*puzzle.cages, *puzzle.runs)]


_GROUPS: dict[str, tuple[Callable[[Puzzle], Groups], ...]] = {
    "suguru": (block_groups, _squares),
    "sudoku": (block_groups, _lines),
    "jigsaw": (block_groups, _lines),
    "sudoku-x": (block_groups, _lines, _diagonals),
    "windoku": (block_groups, _lines, _windows),
    "killer": (block_groups, _lines, _cages_and_runs),
    "kenken": (_lines,),
    "futoshiki": (_lines,),
    "kakuro": (_cages_and_runs,),
    "ripple": (block_groups,),
}


def groups(puzzle: Puzzle) -> Groups:
    """The sets of cells in which no digit repeats."""
    return [group for sort in _GROUPS[puzzle.kind] for group in sort(puzzle)]


def largest_digits(puzzle: Puzzle) -> dict[Cell, int]:
    """For each cell that takes a digit."""
    if block_groups in _GROUPS[puzzle.kind]:
        return {cell: len(block) for block in block_groups(puzzle) for cell in block}
    cells = product(range(puzzle.rows), range(puzzle.cols))
    largest = 9 if puzzle.kind == "kakuro" else puzzle.rows
    return {cell: largest for cell in cells if cell not in puzzle.black}


def stretches(puzzle: Puzzle, digit: int) -> Iterator[list[Cell]]:
    """Further sets of cells that hold this digit once at most."""
    rows, cols = range(puzzle.rows), range(puzzle.cols)
    if puzzle.kind == "ripple":
        for start in range(max(1, puzzle.cols - digit)):
            yield from ([(r, c) for c in cols[start : start + digit + 1]] for r in rows)
        for start in range(max(1, puzzle.rows - digit)):
            yield from ([(r, c) for r in rows[start : start + digit + 1]] for c in cols)


def targets(puzzle: Puzzle) -> list[tuple[Sequence[Cell], int, str]]:
    """The cells, target and operator of each cage, and of each run that has a sum."""
    sums = [(run.cells, run.target, "+") for run in puzzle.runs if run.target is not None]
    return [*puzzle.cages, *sums]


def makes(digits: Sequence[int], target: int, op: str) -> bool:
    total, times, most = sum(digits), prod(digits), max(digits)
    by_op = {
        "+": total == target,
        "=": total == target,
        "*": times == target,
        "-": 2 * most - total == target,
        "/": most * most == times * target,
    }
    return any(by_op.values()) if op == "?" else by_op[op]


def obeys_rules(puzzle: Puzzle, digits: Grid) -> bool:
    def held(cells: Sequence[Cell]) -> list[int]:
        return [digits[row][col] for row, col in cells]

    largest = largest_digits(puzzle)
    every_digit = range(1, max(largest.values()) + 1)
    return (
        all(1 <= digits[r][c] <= most for (r, c), most in largest.items())
        and all(puzzle.givens[r][c] in (0, digits[r][c]) for r, c in largest)
        and not any(held(puzzle.black))
        and all(len({*held(group)}) == len(group) for group in groups(puzzle))
        and all(held(cells).count(d) < 2 for d in every_digit for cells in stretches(puzzle, d))
        and all(makes(held(cells), target, op) for cells, target, op in targets(puzzle))
        and all(digits[a[0]][a[1]] < digits[b[0]][b[1]] for a, b in puzzle.less)
    )
