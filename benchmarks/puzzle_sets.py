"""Sets of published puzzles, with what is known about their solutions."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from puzzlelens.engine import Grid, Puzzle
from puzzlelens.formats import parse_puzzles

# The words that the sets' makers use, in an order that agrees with each of them.
LEVELS = (
    "trivial",
    "easy",
    "medium",
    "normal",
    "tricky",
    "challenging",
    "hard",
    "fiendish",
    "extreme",
)


@dataclass(frozen=True)
class Case:
    puzzle: Puzzle
    status: str = "unique"
    solution: Grid | None = None
    rating: float | None = None
    """The publisher's, higher for harder."""
    level: str = ""


def puzzle_sets(folder: Path) -> Iterator[tuple[str, list[Case]]]:
    """Records with `solutions` and `solution` in `*.jsonl`, and puzzles with one solution, each
    perhaps followed by its rating, in `sudoku*.txt`.
    """
    for name, path in _paths(folder).items():
        yield name, _cases(path)


def parsed_with_sets(parser: ArgumentParser) -> tuple[Namespace, dict[str, list[Case]]]:
    """The command's arguments, which have a `sample`, and the sets that they name."""
    parser.add_argument("folder", type=Path, help="holds *.jsonl and sudoku*.txt puzzle sets")
    parser.add_argument("sets", nargs="*", help="file names without their endings; default all")
    arguments = parser.parse_args()
    if arguments.sample is not None and arguments.sample < 1:
        parser.error("--sample is at least 1")
    folder, paths = arguments.folder, _paths(arguments.folder)
    if not paths or not set(arguments.sets) <= set(paths):
        parser.error(f"the puzzle sets in {folder} are: {', '.join(paths) or 'none'}")
    return arguments, {name: _cases(paths[name]) for name in arguments.sets or paths}


def _paths(folder: Path) -> dict[str, Path]:
    paths = sorted([*folder.glob("*.jsonl"), *folder.glob("sudoku*.txt")])
    return {path.stem: path for path in paths}


def _cases(path: Path) -> list[Case]:
    lines = path.read_text(encoding="utf-8").splitlines()
    read = _record if path.suffix == ".jsonl" else _line
    return [read(line) for line in lines if line.strip() and not line.startswith("#")]


def _line(line: str) -> Case:
    digits, *rest = line.split()
    return Case(next(parse_puzzles(digits)), rating=float(rest[0]) if rest else None)


def _record(line: str) -> Case:
    record = json.loads(line)
    status = ("none", "unique", "multiple")[min(record.get("solutions", 1), 2)]
    published = record.get("solution") if status == "unique" else None
    solution = published and tuple(map(tuple, published))
    rating, level = record.get("diff"), record.get("level") or ""
    if rating is None and level in LEVELS:
        rating = LEVELS.index(level)
    rating = None if rating is None else float(rating)
    return Case(next(parse_puzzles(line)), status, solution, rating, level)
