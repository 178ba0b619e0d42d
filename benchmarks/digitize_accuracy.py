"""Print published puzzles 8 a page, and digitize the PDF and a scan of it.

python -m benchmarks.digitize_accuracy PUZZLE_FOLDER --count 500
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.digitize_books import measure, print_book, records_in, scan_book
from benchmarks.scoring import is_same, labels
from benchmarks.sheets import sample
from puzzlelens.engine import Puzzle
from puzzlelens.jobs.common.record import stored_reading
from puzzlelens.jobs.common.wording import describe

PER_PAGE = 8


def score(records: list[dict], puzzles: list[Puzzle], numbered: bool) -> None:
    """In a `numbered` book a puzzle must also be on its own page, and its title is known."""
    left, flagged, titled, silent = dict(enumerate(puzzles)), 0, 0, 0
    for record in (each for each in records if each.get("role") == "puzzle"):
        found, page = stored_reading(record).puzzle, record["source"].get("page")
        here = (number for number in left if not numbered or number // PER_PAGE + 1 == page)
        number = next((number for number in here if is_same(found, left[number])), None)
        if number is None:
            is_silent = record["status"] == "unique" and not record["review"]
            silent += is_silent
            print(f"  page {page}: {'SILENTLY ' * is_silent}read a {describe(found)} not printed")
            continue
        del left[number]
        flagged += record["review"]
        titled += (found.title or "").replace(" ", "") == f"No.{number + 1}"
    for number, puzzle in left.items():
        print(f"  missed number {number + 1}, a {describe(puzzle)}")
    matched = sum(record.get("answer", {}).get("agrees", False) for record in records)
    extra = f"{titled} titles right" if numbered else f"{matched} answers matched"
    print(
        f"  {len(puzzles) - len(left)} of {len(puzzles)} exact, {flagged} of them for review; "
        f"{silent} silent misreads; {extra}"
    )


def run(book: Path, collection: Path, puzzles: list[Puzzle], numbered: bool) -> None:
    print(book.name)
    cost, plain = measure("digitize", book, "-o", collection), measure("read", book)
    score(records_in(collection), puzzles, numbered)
    again = measure("digitize", book, "-o", collection)
    print(
        f"  {cost.cpu:.1f} s of CPU, {cost.cpu / plain.cpu:.2f}× that of `read`; "
        f"a rerun {again.cpu:.1f} s, {again.cpu / plain.cpu:.2f}×",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Print published puzzles and digitize them.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--booklet", type=Path, help="a real PDF too, with NAME.json beside it")
    parser.add_argument("--keep", type=Path, help="a new folder for the books and collections")
    arguments = parser.parse_args()
    puzzles = sample(arguments.folder, arguments.count, arguments.seed)
    with tempfile.TemporaryDirectory() as scratch:
        work = arguments.keep or Path(scratch)
        if arguments.booklet:
            run(arguments.booklet, work / "booklet", labels(arguments.booklet), numbered=False)
        vector = print_book(puzzles, work / "vector.pdf", "--per-page", str(PER_PAGE))
        for book in (vector, scan_book(vector, work / "scan.pdf", arguments.seed)):
            run(book, work / book.stem, puzzles, numbered=True)


if __name__ == "__main__":
    main()
