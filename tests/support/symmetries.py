"""Solved 9×9 grids, and random disguises of them, written apart from the engine's own moves."""

from puzzlelens import generate, solve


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
