"""Digitize one book confined to one core, then to two. It needs an idle machine.

python -m benchmarks.digitize_cores PUZZLE_FOLDER
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks.digitize_books import measure, print_book, records_in
from benchmarks.sheets import sample


def main() -> None:
    parser = argparse.ArgumentParser(description="Time digitize on one core and on two.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=36, help="of 8 puzzles each")
    arguments = parser.parse_args()
    cores, costs = sorted(os.sched_getaffinity(0)), []
    with tempfile.TemporaryDirectory() as scratch:
        puzzles = sample(arguments.folder, 8 * arguments.pages, seed=1)
        book = print_book(puzzles, Path(scratch, "book.pdf"), "--per-page", "8", "--no-grades")
        for count in (1, 2):
            os.sched_setaffinity(0, cores[:count])
            costs.append(cost := measure("digitize", book, "-o", Path(scratch, str(count))))
            print(f"{count} of {len(cores)} cores: {cost.wall:.1f} s, {cost.cpu:.1f} s of CPU")
        same = records_in(Path(scratch, "1")) == records_in(Path(scratch, "2"))
    print(f"{costs[0].wall / costs[1].wall:.2f}× as fast; the same records: {same}")


if __name__ == "__main__":
    main()
