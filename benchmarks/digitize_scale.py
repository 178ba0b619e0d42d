"""Digitize books of 100 and of 1,000 pages, each page with one 6×6 Suguru of its own.

python -m benchmarks.digitize_scale PUZZLE_FOLDER
"""

import argparse
import random
import tempfile
from pathlib import Path

from benchmarks.digitize_books import measure, print_book, records_in
from benchmarks.puzzle_sets import puzzle_sets

PAGE_COUNTS = (100, 1000)


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare digitize on a short and a long book.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--keep", type=Path, help="a new folder for the books and collections")
    arguments = parser.parse_args()
    puzzles = [case.puzzle for _, cases in puzzle_sets(arguments.folder) for case in cases]
    small = [each for each in puzzles if (each.kind, each.rows, each.cols) == ("suguru", 6, 6)]
    chosen, costs = random.Random(0).sample(small, max(PAGE_COUNTS)), []
    with tempfile.TemporaryDirectory() as scratch:
        work = arguments.keep or Path(scratch)
        for pages in PAGE_COUNTS:
            book = print_book(chosen[:pages], work / f"{pages}.pdf", "--per-page", "1")
            costs.append(cost := measure("digitize", book, "-o", work / book.stem))
            print(
                f"{pages} pages, {len(records_in(work / book.stem))} records: {cost.wall:.1f} s, "
                f"{cost.cpu:.1f} s of CPU, {cost.megabytes:.0f} MB",
                flush=True,
            )
    short, long = costs
    print(
        f"{long.wall / short.wall:.2f}× the time, {long.cpu / short.cpu:.2f}× the CPU, "
        f"{long.megabytes / short.megabytes:.2f}× the memory"
    )


if __name__ == "__main__":
    main()
