"""Disguises of puzzles and of solved 9×9 grids, written apart from the engine's own moves."""

from dataclasses import replace

from puzzlelens import generate, solve
from puzzlelens.engine import Run


def solved_grids(count):
    return [solve(generate("sudoku", 9, 9, seed=seed)).solution for seed in range(count)]


def line_order(rng):
    return [3 * band + line for band in rng.sample(range(3), 3) for line in rng.sample(range(3), 3)]


def disguised(grid, rng):
    labels = dict(enumerate(rng.sample(range(1, 10), 9), 1))
    rows, cols = line_order(rng), line_order(rng)
    if rng.random() < 0.5:
        grid = tuple(zip(*grid, strict=True))
    return tuple(tuple(labels.get(grid[row][col], grid[row][col]) for col in cols) for row in rows)


def transposed(puzzle):
    runs = [Run("down" if run.dir == "across" else "across", *run[1:]) for run in puzzle.runs]
    turned = _moved(puzzle, lambda r, c: (c, r), puzzle.cols, puzzle.rows, runs)
    return replace(puzzle, **turned)


def mirrored(puzzle):
    """A column of sums stays on the left."""
    edge = int(all((row, 0) in puzzle.black for row in range(puzzle.rows)))

    def move(row, col):
        return row, col if col < edge else puzzle.cols - 1 - col + edge

    return replace(puzzle, **_moved(puzzle, move, puzzle.rows, puzzle.cols, puzzle.runs))


def _moved(puzzle, move, rows, cols, runs):
    """`move` is its own inverse."""

    def grid(old):
        return [[old[r][c] for r, c in map(move, [row] * cols, range(cols))] for row in range(rows)]

    def cells(old):
        return [move(*cell) for cell in old]

    return {
        "givens": grid(puzzle.givens),
        "blocks": grid(puzzle.blocks),
        "cages": [cage._replace(cells=cells(cage.cells)) for cage in puzzle.cages],
        "less": [cells(sign) for sign in puzzle.less],
        "black": cells(puzzle.black),
        "runs": [run._replace(cells=cells(run.cells)) for run in runs],
    }
