"""How often the reader is exactly right, silently wrong, or right but unsure.

Each folder holds pictures with `NAME.json` labels. If `validation.txt` stands in the folder
above, a folder with photos named in it is also scored on those and on the rest apart.
"""

import argparse
import os
import resource
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

import cv2

import puzzlelens
from puzzlelens import Puzzle, PuzzleLensError, Reading

from .scoring import Score, is_same, labelled_pictures, score


@dataclass(frozen=True)
class Result:
    name: str
    score: Score
    seconds: float
    redrawn: bool | None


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
    if options.failures and (not marks.exact or marks.flagged):
        verdict = "SILENT" if marks.silent else "flagged" if marks.exact else "wrong"
        print(verdict, refusal or path.name, *(_difference(each, wanted) for each in readings))
    redrawn = overlay_reads_back(path, readings) if options.overlay else None
    return Result(path.name, marks, seconds, redrawn)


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
    text = f"[{reading.role} {found.kind} {found.rows}×{found.cols} {reading.outcome.status}"
    doubts = [(d.cells, d.read, d.alternative) for d in reading.doubts if d.subject != "entry"]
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
    return text + "]"


def table_row(name: str, results: list[Result]) -> str:
    def total(field: str) -> int:
        return sum(getattr(result.score, field) for result in results)

    redrawn = [result.redrawn for result in results if result.redrawn is not None]
    columns = (
        name,
        f"{total('exact')} of {len(results)}",
        total("silent"),
        f"{total('flagged')} of {total('right')}",
        f"{total('entries_right') / total('entries'):.1%}" if total("entries") else "",
        f"{sum(redrawn)} of {len(redrawn)}" if redrawn else "",
        f"{1000 * statistics.median(result.seconds for result in results):.0f}",
    )
    return f"| {' | '.join(map(str, columns))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--ocr", default="builtin", choices=("builtin", "tesseract", "both"))
    parser.add_argument("--overlay", action="store_true", help="also read solved pictures again")
    parser.add_argument("--failures", action="store_true", help="list what went wrong")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    os.environ["OMP_THREAD_LIMIT"] = "1"
    rows = []
    for folder in options.folders:
        results = [measure(path, wanted, options) for path, wanted in labelled_pictures(folder)]
        listing = folder.resolve().parent / "validation.txt"
        held_out = set(listing.read_text().split()) if listing.exists() else set()
        validation = [result for result in results if result.name in held_out]
        rest = [result for result in results if result.name not in held_out]
        if validation:
            rows.append(table_row(f"{folder.name}, validation", validation))
        if rest:
            rows.append(table_row(folder.name + ", the rest" * bool(validation), rest))
    print("| set | exact | silent | right but flagged | entries right | overlay | median ms |")
    print("|---|--:|--:|--:|--:|--:|--:|", *rows, sep="\n")


if __name__ == "__main__":
    main()
