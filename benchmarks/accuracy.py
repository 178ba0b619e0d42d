"""How often the reader is exactly right, silently wrong, or right but unsure.

Each folder holds pictures with `NAME.json` labels. If `validation.txt` stands in the folder
above, a folder with photos named in it is also scored on those and on the rest apart.
"""

import argparse
import os
import resource
import statistics
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import cv2

import puzzlelens
from puzzlelens import Puzzle, PuzzleLensError, Reading
from training.photos import is_same

from .scoring import Score, labelled_pictures, score

# The upper ends of the bands of confidence in the table of reliability.
BANDS = (0.05, 0.5, 0.8, 0.95, 0.99, 0.999, 1.0)


@dataclass(frozen=True)
class Result:
    name: str
    score: Score
    seconds: float
    redrawn: bool | None
    verdicts: list[tuple[float, bool]]
    """The confidence of each reading of a puzzle, and whether it was right."""


def cpu_seconds() -> float:
    """Ours and that of programs that we ran, since the machine may be busy with other work."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measure(path: Path, wanted: list[Puzzle], options: argparse.Namespace) -> Result:
    start, refusal = cpu_seconds(), None
    try:
        readings = puzzlelens.read(path, ocr=options.ocr)
    except PuzzleLensError as error:
        readings, refusal = [], error
    seconds, marks = cpu_seconds() - start, score(readings, wanted)
    if options.failures and (not marks["exact"] or marks["flagged"]):
        verdict = "SILENT" if marks["silent"] else "flagged" if marks["exact"] else "wrong"
        print(verdict, refusal or path.name, *(_difference(each, wanted) for each in readings))
    redrawn = overlay_reads_back(path, readings) if options.overlay else None
    verdicts = [
        (each.confidence or 0, any(is_same(each.puzzle, label) for label in wanted))
        for each in readings
        if each.role == "puzzle"
    ]
    return Result(path.name, marks, seconds, redrawn, verdicts)


def overlay_reads_back(path: Path, readings: list[Reading]) -> bool | None:
    """Whether every solved puzzle, drawn and read again, shows its solution in every cell.

    None if nothing was solved, or if a player's wrong or doubtful entry stays in view.
    """
    solved = [each for each in readings if each.role == "puzzle" and each.outcome.solution]
    unsure = (doubt.subject == "entry" for each in solved for doubt in each.doubts)
    if not solved or any(each.mistakes for each in solved) or any(unsure):
        return None
    shown = []
    for page in {each.page for each in solved}:
        pixels = puzzlelens.draw(path, [each for each in solved if each.page == page])
        try:
            shown += [_all_digits(each.puzzle) for each in puzzlelens.read(pixels)]
        except PuzzleLensError:
            return False
    return all(each.outcome.solution in shown for each in solved)


def _all_digits(puzzle: Puzzle) -> tuple[tuple[int, ...], ...]:
    rows = zip(puzzle.givens, puzzle.entries or puzzle.givens, strict=True)
    return tuple(tuple(map(max, givens, entries)) for givens, entries in rows)


def _difference(reading: Reading, wanted: list[Puzzle]) -> str:
    found = reading.puzzle
    text = f"[{reading.role} {found.kind} {found.rows}×{found.cols}"
    text += f" {reading.outcome.status} {reading.confidence}"
    doubts = [
        (d.subject, d.cells, d.read, d.alternative) for d in reading.doubts if d.subject != "entry"
    ]
    text += f" review {doubts[:3]}" * reading.review
    alike = [label for label in wanted if (label.rows, label.cols) == (found.rows, found.cols)]
    if alike and reading.role == "puzzle" and not any(is_same(found, label) for label in alike):
        label = alike[0]
        cells = [
            f"{label.cell_name((row, col))}:{digit}>{found.givens[row][col]}"
            for row, line in enumerate(label.givens)
            for col, digit in enumerate(line)
            if digit != found.givens[row][col]
        ]
        text += f" {len(cells)} givens {cells[:4]}" + " blocks" * (label.blocks != found.blocks)
        text += f" {len({*label.clues} - {*found.clues})} clues" * bool(label.clues)
    return text + "]"


def table_row(name: str, results: list[Result]) -> str:
    total = sum((result.score for result in results), Score())
    redrawn = [result.redrawn for result in results if result.redrawn is not None]
    return _row(
        name,
        f"{total['exact']} of {len(results)}",
        f"{total['right']} of {total['puzzles']}",
        total["silent"],
        total["flagged"],
        f"{sum(redrawn)} of {len(redrawn)}" if redrawn else "",
        f"{1000 * statistics.median(result.seconds for result in results):.0f}",
    )


def entries_row(name: str, results: list[Result]) -> str:
    total = sum((result.score for result in results), Score())
    entries, wrong = total["entries"], total["wrong entries"]
    shares = (f"{total[mark] / entries:.2%}" for mark in ("entries right", "doubted"))
    return _row(
        name,
        entries,
        *shares,
        f"{total['blamed']} of {entries - wrong}",
        f"{total['ringed']} of {wrong}",
    )


def reliability_rows(results: list[Result]) -> Iterator[str]:
    verdicts = [verdict for result in results for verdict in result.verdicts]
    for low, high in pairwise((-1, *BANDS)):
        if band := [verdict for verdict in verdicts if low < verdict[0] <= high]:
            claimed, right = (statistics.mean(side) for side in zip(*band, strict=True))
            yield _row(f"to {high:g}", len(band), f"{claimed:.1%}", f"{right:.1%}")


def _row(*columns: object) -> str:
    return f"| {' | '.join(map(str, columns))} |"


def _print_table(titles: str, rows: Iterable[str]) -> None:
    print("", _row(*titles.split(", ")), "|---|" + "--:|" * titles.count(","), *rows, sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--ocr", default="builtin", choices=("builtin", "tesseract", "both"))
    parser.add_argument("--overlay", action="store_true", help="also read solved pictures again")
    parser.add_argument("--failures", action="store_true", help="list what went wrong")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    os.environ["OMP_THREAD_LIMIT"] = "1"
    sets: dict[str, list[Result]] = defaultdict(list)
    for folder in options.folders:
        listing = folder.resolve().parent / "validation.txt"
        held_out = set(listing.read_text().split()) if listing.exists() else set()
        for path, wanted in labelled_pictures(folder):
            name = folder.name + ", validation" * (path.name in held_out)
            sets[name].append(measure(path, wanted, options))
    _print_table(
        "set, pictures exact, puzzles right, silent, right but flagged, overlay, median ms",
        (table_row(*each) for each in sets.items()),
    )
    played = {
        name: some for name, some in sets.items() if any(each.score["entries"] for each in some)
    }
    _print_table(
        "set, entries, read rightly, doubted, right ones blamed, wrong ones ringed",
        (entries_row(*each) for each in played.items()),
    )
    everything = [result for results in sets.values() for result in results]
    _print_table("confidence, readings, mean, right", reliability_rows(everything))


if __name__ == "__main__":
    main()
