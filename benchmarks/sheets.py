"""Print published puzzles, and read the PDF back.

python -m benchmarks.sheets PUZZLE_FOLDER --count 48 --per-page 8
"""

import argparse
import random
import tempfile
from pathlib import Path

import puzzlelens
from benchmarks.puzzle_sets import puzzle_sets
from puzzlelens.engine import Puzzle
from puzzlelens.formats import WRITERS
from puzzlelens.jobs.common.batch import run_batch
from puzzlelens.jobs.common.printing import Design
from puzzlelens.jobs.common.reading import make_settings
from puzzlelens.jobs.common.wording import describe
from puzzlelens.jobs.print_ import Graded, printed


def sample(folder: Path, count: int, seed: int) -> list[Puzzle]:
    """Equally many from each set, the Sudoku lines as one set. Shuffled."""
    chance, pools = random.Random(seed), {}
    for name, cases in puzzle_sets(folder):
        pool = name if (folder / f"{name}.jsonl").exists() else "lines"
        pools.setdefault(pool, []).extend(case.puzzle for case in cases if case.status == "unique")
    share = -(-count // len(pools))
    chosen = [puzzle for pool in pools.values() for puzzle in chance.sample(pool, share)]
    return chance.sample(chosen, count)


def _printed(puzzle: Puzzle) -> object:
    return puzzle.kind, puzzle.givens, puzzle.blocks, puzzle.clues, puzzle.black


def main() -> None:
    parser = argparse.ArgumentParser(description="Print published puzzles and read them back.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=48)
    parser.add_argument("--per-page", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    puzzles = sample(arguments.folder, arguments.count, arguments.seed)
    with tempfile.TemporaryDirectory() as folder:
        records, sheets = Path(folder, "puzzles.jsonl"), Path(folder, "sheets.pdf")
        records.write_text("".join(map(WRITERS["json"].write, puzzles)), encoding="utf-8")
        events = run_batch(
            [str(records)], make_settings(), lambda reading: Graded(reading, 1.0), None, None
        )
        list(printed(events, sheets, Design(arguments.per_page), as_json=False))
        readings = puzzlelens.read(sheets)
    read = {_printed(each.puzzle): each for each in readings}
    missed = [puzzle for puzzle in puzzles if not read.pop(_printed(puzzle), None)]
    silent = [each for each in read.values() if each.outcome.status == "unique" and not each.review]
    for puzzle in missed:
        page = puzzles.index(puzzle) // arguments.per_page + 1
        print(f"page {page}: missed a {describe(puzzle)}")
    for reading in read.values():
        print(f"page {reading.page}: misread as a {describe(reading.puzzle)}")
    print(f"{len(puzzles) - len(missed)} of {len(puzzles)} exact, {len(silent)} silent misreads")


if __name__ == "__main__":
    main()
