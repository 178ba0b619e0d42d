"""The slowest hints of published puzzles: at the start, and with a few right digits entered.

For sets that are too hard to be explained whole, as `benchmarks.tutor` does.

python -m benchmarks.hints FOLDER [SET...] [--sample N]
"""

import argparse
import gc
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median

from benchmarks.puzzle_sets import parsed_with_sets
from benchmarks.timing import timed_afresh
from benchmarks.tutor import TIMEOUT
from puzzlelens.engine import Grid, Puzzle, solve
from puzzlelens.engine.tutor import hint

MOST_ENTERED = 3


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the slowest hints of published puzzles.")
    parser.add_argument("--sample", type=int, help="puzzles a set; default all")
    arguments, sets = parsed_with_sets(parser)
    gc.freeze()
    print("| set | when | hints | median ms | worst ms | its line |\n|---|---|--:|--:|--:|--:|")
    for name, cases in sets.items():
        lines = range(1, len(cases) + 1)
        times: dict[str, dict[int, float]] = {"at the start": {}, "part-way": {}}
        for line in Random(0).sample(lines, min(arguments.sample or len(lines), len(lines))):
            puzzle = cases[line - 1].puzzle
            if solution := solve(puzzle).solution:
                played = _part_way(puzzle, solution, Random(line))
                for by_line, each in zip(times.values(), (puzzle, played), strict=True):
                    by_line[line] = timed_afresh(partial(hint, each, TIMEOUT))[1]
        for when, by_line in times.items():
            worst = max(by_line, key=by_line.__getitem__)
            figures = f"{median(by_line.values()):.1f} | {by_line[worst]:.0f} | {worst}"
            print(f"| {name} | {when} | {len(by_line)} | {figures} |", flush=True)


def _part_way(puzzle: Puzzle, solution: Grid, rng: Random) -> Puzzle:
    rows, cols = range(puzzle.rows), range(puzzle.cols)
    empty = [(r, c) for r in rows for c in cols if solution[r][c] != puzzle.givens[r][c]]
    entered = rng.sample(empty, min(len(empty), rng.randint(1, MOST_ENTERED)))
    return replace(
        puzzle, entries=[[solution[r][c] * ((r, c) in entered) for c in cols] for r in rows]
    )


if __name__ == "__main__":
    main()
