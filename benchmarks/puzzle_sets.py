"""Sets of published puzzles, with what is known about their solutions."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from puzzlelens.engine import Grid, Puzzle
from puzzlelens.formats import parse_puzzles


@dataclass(frozen=True)
class Case:
    puzzle: Puzzle
    status: str = "unique"
    solution: Grid | None = None


def puzzle_sets(folder: Path) -> Iterator[tuple[str, list[Case]]]:
    """Records with `solutions` and `solution` in `*.jsonl`; unique puzzles in `sudoku*.txt`."""
    for path in sorted([*folder.glob("*.jsonl"), *folder.glob("sudoku*.txt")]):
        text = path.read_text(encoding="utf-8")
        if path.suffix == ".jsonl":
            yield path.stem, [_case(line) for line in text.splitlines() if line.strip()]
        else:
            yield path.stem, [Case(puzzle) for puzzle in parse_puzzles(text)]


def _case(line: str) -> Case:
    record = json.loads(line)
    status = ("none", "unique", "multiple")[min(record.get("solutions", 1), 2)]
    published = record.get("solution") if status == "unique" else None
    return Case(next(parse_puzzles(line)), status, published and tuple(map(tuple, published)))
