"""Comparing readings with the right answers."""

import json
from dataclasses import dataclass
from pathlib import Path

from puzzlelens.engine import Puzzle
from puzzlelens.vision.reading import Reading


@dataclass(frozen=True)
class Score:
    """For one picture. `silent` counts promises broken, `flagged` right readings under review."""

    exact: bool
    silent: int
    right: int
    flagged: int
    extra: int
    entries: int
    entries_right: int


def labelled_pictures(folder: Path) -> list[tuple[Path, list[Puzzle]]]:
    pictures = [path for path in sorted(folder.iterdir()) if path.suffix not in (".json", ".md")]
    return [(path, labels(path)) for path in pictures if path.with_suffix(".json").exists()]


def labels(picture: Path) -> list[Puzzle]:
    records = json.loads(picture.with_suffix(".json").read_text())["puzzles"]
    return [
        Puzzle(each["kind"], each["givens"], each["blocks"], each.get("entries"))
        for each in records
    ]


def is_same(found: Puzzle, wanted: Puzzle) -> bool:
    return (found.kind, found.givens, found.blocks) == (wanted.kind, wanted.givens, wanted.blocks)


def score(readings: list[Reading], wanted: list[Puzzle]) -> Score:
    """Exact means every puzzle, in order, and no other. Labels do not list answer grids."""
    puzzles = [reading for reading in readings if reading.role == "puzzle"]
    right = [each for each in puzzles if any(is_same(each.puzzle, label) for label in wanted)]
    wrong = [each for each in puzzles if each not in right]
    entries = entries_right = 0
    for label in wanted:
        alike = (each.puzzle for each in puzzles if each.puzzle.blocks == label.blocks)
        found = next((puzzle.entries for puzzle in alike if puzzle.entries), None)
        for row, line in enumerate(label.entries or ()):
            for col, digit in enumerate(line):
                entries += bool(digit)
                entries_right += bool(digit and found and found[row][col] == digit)
    return Score(
        exact=len(puzzles) == len(wanted)
        and all(is_same(each.puzzle, label) for each, label in zip(puzzles, wanted, strict=True)),
        silent=sum(each.outcome.status == "unique" and not each.review for each in wrong),
        right=len(right),
        flagged=sum(each.review for each in right),
        extra=max(len(puzzles) - len(wanted), 0),
        entries=entries,
        entries_right=entries_right,
    )
