"""Comparing readings with the right answers."""

import json
from collections import Counter
from pathlib import Path

import numpy as np

from puzzlelens import Puzzle, Reading, solve
from puzzlelens.formats.native import record_puzzle
from training.photos import is_same

Score = Counter[str]
"""Counts that add up over pictures. `silent` counts promises broken, and `flagged` right readings
under review. Of the `entries` in puzzles that were read rightly, some are `wrong entries`."""


def labelled_pictures(folder: Path) -> list[tuple[Path, list[Puzzle]]]:
    pictures = [path for path in sorted(folder.iterdir()) if path.suffix not in (".json", ".md")]
    return [(path, labels(path)) for path in pictures if path.with_suffix(".json").exists()]


def labels(picture: Path) -> list[Puzzle]:
    records = json.loads(picture.with_suffix(".json").read_text())["puzzles"]
    return [puzzle for puzzle in map(record_puzzle, records) if puzzle]


def score(readings: list[Reading], wanted: list[Puzzle]) -> Score:
    """Exact means every puzzle, in order, and no other. Labels do not list answer grids."""
    puzzles, marks = [each for each in readings if each.role == "puzzle"], Score()
    pairs = zip(puzzles, wanted, strict=False)
    in_order = len(puzzles) == len(wanted) and all(
        is_same(each.puzzle, label) for each, label in pairs
    )
    marks.update(pictures=1, exact=int(in_order), puzzles=len(wanted))
    for reading in puzzles:
        if label := next((label for label in wanted if is_same(reading.puzzle, label)), None):
            marks.update(_entry_marks(reading, label), right=1, flagged=int(reading.review))
        else:
            marks["silent"] += not reading.review
    if len(readings) == len(wanted) == 1 and not puzzles:
        # The puzzle itself was vouched for as an answer grid.
        marks["silent"] += not readings[0].review and readings[0].puzzle.rows == wanted[0].rows
    return marks


def _entry_marks(reading: Reading, label: Puzzle) -> Score:
    marks, solution = Score(), label.entries and solve(label).solution
    doubted = {doubt.cells[0] for doubt in reading.doubts if doubt.subject == "entry"}
    found, mistakes = reading.puzzle.entries, reading.mistakes
    for row, col in np.argwhere(label.entries).tolist() if label.entries and solution else ():
        digit, cell = label.entries[row][col], (row, col)
        marks.update(entries=1, doubted=int(cell in doubted))
        marks["entries right"] += bool(found) and found[row][col] == digit
        if digit == solution[row][col]:
            marks["blamed"] += cell in mistakes
        else:
            marks.update({"wrong entries": 1, "ringed": int(cell in mistakes)})
    return marks
