"""`generate`: new puzzles, each with exactly one solution. It loads no image library."""

import math
import random
from collections.abc import Iterator
from dataclasses import asdict

from .. import engine
from ..engine import Puzzle
from ..engine.errors import UsageError
from ..engine.generator import Progress
from ..formats.native import puzzle_fields


def run(
    kind: str,
    size: tuple[int, int] | None,
    count: int,
    seed: int | None,
    grade: str | None,
    technique: str | None,
    progress: Progress,
) -> Iterator[tuple[Puzzle, dict[str, object]]]:
    """Each puzzle with its record."""
    if grade is not None and technique is not None:
        raise UsageError("give --grade or --technique, not both: the technique decides the grade")
    rows, cols = size or engine.kind_named(kind).usual_size
    seeds = random.Random(seed)
    for _ in range(count):
        facts: dict[str, object] = {"role": "puzzle", "status": "unique", "review": False}
        puzzle = made(kind, rows, cols, seeds.getrandbits(48), grade, technique, progress)
        if grade is not None or technique is not None:
            from ..engine import tutor

            facts["grade"] = asdict(tutor.grade(puzzle, math.inf))
        yield puzzle, puzzle_fields(puzzle) | facts


def made(
    kind: str,
    rows: int,
    cols: int,
    seed: int,
    grade: str | None,
    technique: str | None,
    progress: Progress = lambda: None,
) -> Puzzle:
    if (wish := grade if technique is None else technique) is None:
        return engine.generate(kind, rows, cols, seed, progress)
    from ..engine import tutor

    search = tutor.generate_graded if technique is None else tutor.generate_needing
    return search(kind, rows, cols, seed, "-".join(wish.lower().split()), progress)
