"""How long a large collection takes to list, and to browse and review in the page.

python -m benchmarks.library PUZZLE_FOLDER --count 10000

Some published puzzles of each set are digitized, and then stored again and again under other ids.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from benchmarks.digitize_books import measure
from puzzlelens.jobs.collection import Collection
from puzzlelens.jobs.collection.folder import RECORDS, Folder
from puzzlelens.jobs.collection.publishing import publish
from puzzlelens.jobs.collection.store import Part
from puzzlelens.jobs.collection.upgrading import writable_store
from puzzlelens.jobs.common.choice import Choice
from puzzlelens.jobs.common.record import stored_reading
from puzzlelens.jobs.interactive import browsing, reviewing

EACH_SET = 5
LISTS = (
    "",
    "--csv",
    "--json",
    "--search no. --only killer,sudoku --grade easy,hard --sound --sort -grade,title",
)


def fill(sets: Path, path: Path, count: int) -> None:
    typed = path.with_suffix(".jsonl")
    with typed.open("wb") as file:
        for each in sorted(sets.glob("*.jsonl")):
            file.writelines(islice(each.read_bytes().splitlines(keepends=True), EACH_SET))
    measure("digitize", typed, "-o", path, "--jobs", 1)
    with writable_store(folder := Folder(path)) as store:
        (source,) = store.files()
        grids = [grid for part in store.parts(source) for grid in part.grids]
        for page in range(count // 4):
            part = Part(page + 1)
            for number in range(4 * page, 4 * page + 4):
                grid = grids[number % len(grids)]
                read = grid.read | {"title": f"No. {number + 1}"}
                part.grids.append(replace(grid, id=f"{number:012x}", read=read))
            store.put_part(source, part)
        store.commit()
        publish(folder, store, 10)


def show(name: str, job: Callable[[], object], baseline: float) -> None:
    start = time.process_time()
    job()
    seconds = time.process_time() - start
    print(f"{seconds:6.2f} s {seconds / baseline:5.1f}×  {name}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="List and browse a large collection.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--keep", type=Path, help="Make the collection here, or use the one there.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        path = arguments.keep or Path(name, "collection")
        if not path.exists():
            fill(arguments.folder, path, arguments.count)
        start = time.process_time()
        count = sum(bool(json.loads(line)) for line in (path / RECORDS).read_bytes().splitlines())
        baseline = time.process_time() - start
        print(f"{baseline:6.2f} s of CPU to parse the {count} records, which is the baseline")
        for options in LISTS:
            cost = measure("list", path, *options.split())
            print(f"{cost.cpu:6.2f} s {cost.cpu / baseline:5.1f}×  list {options}", flush=True)
        collection, choice = Collection(path), Choice.parse(search="no. 1", sort="title")
        id = f"{count - 1:012x}"
        jobs = {
            "the library, first page": lambda: browsing.shelf(
                collection, Choice(), "puzzles", 0, 48
            ),
            "the library, a search": lambda: browsing.shelf(collection, choice, "puzzles", 96, 48),
            "a puzzle to play": lambda: browsing.item(collection, id),
            "the list to review": lambda: reviewing.listing(collection),
            "a reading to review": lambda: reviewing.shown(collection, id),
            "saving it": lambda: collection.correct(
                id, stored_reading(browsing.item(collection, id)["record"]).puzzle
            ),
        }
        for name, job in jobs.items():
            show(name, job, baseline)


if __name__ == "__main__":
    main()
