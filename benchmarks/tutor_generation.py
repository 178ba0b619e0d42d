"""Which grades each size reaches, and how long that takes beside a puzzle of no chosen grade.

python -m benchmarks.tutor_generation [--seeds N]
"""

import argparse
import sys
from contextlib import suppress
from statistics import median
from time import process_time

from puzzlelens.engine import generate
from puzzlelens.engine.errors import UsageError
from puzzlelens.engine.tutor import LABELS, generate_graded, grade

Shape = tuple[str, int, int]

SHAPES: tuple[Shape, ...] = (
    ("suguru", 4, 5),
    ("suguru", 6, 6),
    ("suguru", 10, 15),
    ("sudoku", 4, 4),
    ("sudoku", 6, 6),
    ("sudoku", 9, 9),
    ("jigsaw", 9, 9),
)


def main() -> int:
    parser = argparse.ArgumentParser(description="Generate each grade in several sizes.")
    parser.add_argument("--seeds", type=int, default=3, help="puzzles for each size and grade")
    seeds = range(parser.parse_args().seeds)
    if not seeds:
        parser.error("--seeds is at least 1")
    generate("sudoku", 4, 4, 0)  # The first puzzle pays for imports.

    print(f"| puzzle | any grade, s | {' | '.join(LABELS)} |\n|---|{'--:|' * (len(LABELS) + 1)}")
    for shape in SHAPES:
        start = process_time()
        for seed in seeds:
            generate(*shape, seed)
        base = (process_time() - start) / len(seeds)
        cells = " | ".join(_cell(shape, label, seeds, base) for label in LABELS)
        print(f"| {shape[0]} {shape[1]}×{shape[2]} | {base:.3f} | {cells} |", flush=True)
    return 0


def _cell(shape: Shape, label: str, seeds: range, base: float) -> str:
    """How many seeds gave a puzzle, and the median CPU time to that or to the refusal."""
    made, times = [], []
    for seed in seeds:
        start = process_time()
        with suppress(UsageError):
            made.append(generate_graded(*shape, seed, label))
        times.append(process_time() - start)
    right = sum(grade(puzzle, timeout=300).label == label for puzzle in made)
    return f"{right}/{len(seeds)}, {median(times):.2f} s ({median(times) / base:.0f}×)"


if __name__ == "__main__":
    sys.exit(main())
