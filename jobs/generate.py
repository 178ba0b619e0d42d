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
    seeds, wish = random.Random(seed), grade if technique is None else technique
    for _ in range(count):
        facts: dict[str, object] = {"role": "puzzle", "status": "unique", "review": False}
        if wish is None:
            puzzle = engine.generate(kind, rows, cols, seeds.getrandbits(48), progress)
        else:
            from ..engine import tutor

            search = tutor.generate_graded if technique is None else tutor.generate_needing
            name = "-".join(wish.lower().split())
            puzzle = search(kind, rows, cols, seeds.getrandbits(48), name, progress)
            facts["grade"] = asdict(tutor.grade(puzzle, math.inf))
        yield puzzle, puzzle_fields(puzzle) | facts
