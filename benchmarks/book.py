"""Print published puzzles as a book, digitize it, and count what comes back.

python -m benchmarks.book PUZZLE_FOLDER --count 30 [--scan] [OPTIONS OF PRINT]
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.digitize_books import measure, records_in, scan_book
from benchmarks.sheets import sample
from puzzlelens.formats import WRITERS
from puzzlelens.formats.native import CLUE_KEYS, puzzle_fields


def _printed(record: dict) -> str:
    return str([record.get(key) for key in ("kind", "givens", "blocks", *CLUE_KEYS)])


def main() -> None:
    parser = argparse.ArgumentParser(description="Print a book and digitize it again.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scan", action="store_true", help="Read a simulated scan of it.")
    arguments, options = parser.parse_known_args()
    puzzles = sample(arguments.folder, arguments.count, arguments.seed)
    with tempfile.TemporaryDirectory() as name:
        typed, book, again = (Path(name, each) for each in ("in.jsonl", "book.pdf", "again"))
        typed.write_text("".join(map(WRITERS["json"].write, puzzles)), encoding="utf-8")
        measure("print", typed, "--book", "Round Trip, Volume 2", "-o", book, *options)
        source = scan_book(book, Path(name, "scan.pdf")) if arguments.scan else book
        measure("digitize", source, "-o", again)
        records = records_in(again)
    wanted = {_printed(puzzle_fields(puzzle)) for puzzle in puzzles}
    read = [record for record in records if record.get("role") == "puzzle"]
    times = Counter(map(_printed, read))
    for kind, count in Counter(puzzle.kind for puzzle in puzzles).items():
        once = [r for r in read if r["kind"] == kind and _printed(r) in wanted]
        once = [record for record in once if times[_printed(record)] == 1]
        matched = sum(record.get("answer", {}).get("agrees", False) for record in once)
        doubtful = sum(record["review"] for record in once)
        print(f"{kind}: {len(once)} of {count} once, {matched} answered, {doubtful} to review")
    for record in records:
        is_answer = record.get("role") == "answer"
        if "answer_to" not in record if is_answer else _printed(record) not in wanted:
            grid = "{rows}×{cols} {kind}, as {role}".format_map(record) if "role" in record else ""
            print(f"page {record['source'].get('page')}: stray {grid or record['error']}")
    titles = sum(r.get("title") == f"No. {number}" for number, r in enumerate(read, 1))
    heads = sum("Volume 2" in record.get("running_head", "") for record in read)
    print(f"Of {len(read)} puzzles read, {titles} have their number and {heads} the running head")


if __name__ == "__main__":
    main()
