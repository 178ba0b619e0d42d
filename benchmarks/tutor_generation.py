"""How long each grade of each kind takes to generate, beside a puzzle of no chosen grade.

python -m benchmarks.tutor_generation [--seeds N] [KIND[:SIDE] ...]

By default every kind at its usual size, and the 16×16 Sudoku. A cell of the table has the median
CPU time and its ratio to the first column. A search that is given up counts as endless.
"""

import argparse
import sys
from math import inf
from statistics import median
from time import process_time

from puzzlelens.engine import KINDS, generate, kind_named
from puzzlelens.engine.errors import UsageError
from puzzlelens.engine.tutor import LABELS, generate_graded, grade

Shape = tuple[str, int, int]

USUAL_TARGET, LARGE_TARGET = 2, 15
"""In seconds: for a usual size, and for any other."""
# A search is given up at this many times its target.
PATIENCE = 4


def main() -> int:
    parser = argparse.ArgumentParser(description="Generate each grade of each kind.")
    parser.add_argument("kinds", nargs="*", default=[*KINDS, "sudoku:16"], metavar="KIND[:SIDE]")
    parser.add_argument("--seeds", type=int, default=9, help="puzzles for each size and grade")
    options = parser.parse_args()
    if not (seeds := range(options.seeds)):
        parser.error("--seeds is at least 1")
    generate("sudoku", 4, 4, 0)  # The first puzzle pays for imports.

    misses = []
    print(f"| puzzle | any grade, s | {' | '.join(LABELS)} |\n|---|{'--:|' * (len(LABELS) + 1)}")
    for name, _, side in (each.partition(":") for each in options.kinds):
        usual = kind_named(name).usual_size
        rows, cols = (int(side), int(side)) if side else usual
        target = USUAL_TARGET if (rows, cols) == usual else LARGE_TARGET
        shape, title = (name, rows, cols), f"{name} {rows}×{cols}"
        base = median(_seconds(shape, seed, None, inf) for seed in seeds)
        cells = []
        for label in LABELS:
            times = [_seconds(shape, seed, label, PATIENCE * target) for seed in seeds]
            cells.append(_cell(times, base))
            if median(times) > target:
                misses.append(f"{label} {title}")
        print(f"| {title} | {base:.3f} | {' | '.join(cells)} |", flush=True)
    print(f"\nOver the target: {', '.join(misses) or 'none'}.")
    return bool(misses)


def _seconds(shape: Shape, seed: int, label: str | None, patience: float) -> float:
    start = process_time()

    def check_patience() -> None:
        if process_time() - start > patience:
            raise TimeoutError

    if label is None:
        generate(*shape, seed)
        return process_time() - start
    try:
        puzzle = generate_graded(*shape, seed, label, check_patience)
    except (TimeoutError, UsageError):
        return inf
    seconds = process_time() - start
    if (its := grade(puzzle, timeout=300).label) != label:
        sys.exit(f"{shape} with seed {seed} is {its}, not {label}")
    return seconds


def _cell(times: list[float], base: float) -> str:
    middle, lost = median(times), times.count(inf)
    figures = [f"{middle:.2f} ({middle / base:.0f}×)"] if middle < inf else []
    return ", ".join(figures + [f"{lost} of {len(times)} given up"] * bool(lost))


if __name__ == "__main__":
    sys.exit(main())
