"""Count the full-matched bands in a file of 9×9 Sudoku, and time the canonical form.

python -m benchmarks.bands FILE
"""

import argparse
import gc
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import permutations, product
from operator import itemgetter
from pathlib import Path
from statistics import median
from time import process_time

from puzzlelens.engine import Grid, Puzzle, all_kinds, generate, solve
from puzzlelens.engine.analysis.bands import bands_of, stacks_of
from puzzlelens.engine.analysis.canonical import canonical
from puzzlelens.engine.geometry import fold, transpose
from puzzlelens.formats import parse_puzzles

SAMPLE = 40
SHAPES: dict[str, Callable[[int, int], bool]] = {
    "full grids": lambda row, col: True,
    "three full boxes": lambda row, col: row // 3 == col // 3,
    "one full row": lambda row, col: row == 0,
    "the diagonal": lambda row, col: row == col,
    "two givens": lambda row, col: row == col < 2,
    "empty": lambda row, col: False,
}
# No solved grid has more symmetries than the 648 of this one.
MOST_SYMMETRIC = [
    [(row + col // 3) % 3 * 3 + (col + row // 3) % 3 + 1 for col in range(9)] for row in range(9)
]


def main() -> int:
    parser = argparse.ArgumentParser(description="Count band types and time the canonical form.")
    parser.add_argument("file", type=Path, help="9×9 Sudoku with one solution, one a line")
    puzzles = list(parse_puzzles(parser.parse_args().file.read_text(encoding="utf-8")))
    solutions = [solution for puzzle in puzzles if (solution := solve(puzzle).solution)]

    start = process_time()
    analyses = [bands_of(solution) + stacks_of(solution) for solution in solutions]
    milliseconds = 1000 * (process_time() - start) / len(solutions)
    full = sum(any(band.type == "full" for band in bands) for bands in analyses)
    types = Counter(band.type for bands in analyses for band in bands)
    forms = {band.minlex for bands in analyses for band in bands}
    print(f"{full} of {len(solutions)} solutions have a full-matched band or stack.")
    print(f"{types['full']} full, {types['half']} half, {len(forms)} minlex forms.")
    print(f"Six bands take {milliseconds:.1f} ms.\n")

    gc.freeze()  # No timing pays for a walk over all these puzzles.
    baseline = _milliseconds(_least_by_trying_all, puzzles[0])
    print(f"Trying every arrangement takes {baseline:.0f} ms.\n")
    print("| set | puzzles | median ms | worst ms | baseline ÷ median |\n|---|--:|--:|--:|--:|")
    for name, cases in _sets(puzzles, solutions[:SAMPLE]):
        times = [_milliseconds(canonical, puzzle) for puzzle in cases]
        middle = median(times)
        ratio = f"{baseline / middle:,.0f}×" if cases[0].kind == "sudoku" else ""
        print(f"| {name} | {len(cases)} | {middle:.2f} | {max(times):.1f} | {ratio} |")
    return 0


def _sets(puzzles: list[Puzzle], solutions: list[Grid]) -> Iterator[tuple[str, list[Puzzle]]]:
    yield "the file", puzzles
    for name, shape in SHAPES.items():
        cut = ([[s[r][c] * shape(r, c) for c in range(9)] for r in range(9)] for s in solutions)
        yield name, [Puzzle("sudoku", givens) for givens in cut]
    yield "the most symmetric full grid", [Puzzle("sudoku", MOST_SYMMETRIC)]
    yield "10×15 Suguru", [generate("suguru", 10, 15, seed) for seed in range(5)]
    for kind in all_kinds():
        rows, cols = kind.usual_size
        puzzles = [generate(kind, rows, cols, seed) for seed in range(5)]
        yield f"generated {rows}×{cols} {kind.title}", puzzles


def _least_by_trying_all(puzzle: Puzzle) -> bytes:
    """The baseline: all 2 × 1,296² moves, each relabelled, with the inner work done in C."""
    orders = [
        itemgetter(*sum(order, ()))
        for bands in permutations(fold(range(9), 3))
        for order in product(*map(permutations, bands))
    ]
    least, labels = b"\xff", bytes(range(10))
    for grid, cols in product((puzzle.givens, transpose(puzzle.givens)), orders):
        lines = [bytes(cols(line)) for line in grid]
        for rows in orders:
            cells = b"".join(rows(lines))
            met = bytes(dict.fromkeys(b"\0" + cells))
            least = min(least, cells.translate(bytes.maketrans(met, labels[: len(met)])))
    return least


def _milliseconds(function: Callable[[Puzzle], object], puzzle: Puzzle) -> float:
    start = process_time()
    function(puzzle)
    return 1000 * (process_time() - start)


if __name__ == "__main__":
    sys.exit(main())
