"""`generate`: new puzzles, each with exactly one solution. It loads no image library."""

import math
import random
from collections.abc import Iterator
from dataclasses import asdict

from .. import engine
from ..engine import Puzzle
from ..formats.native import puzzle_fields


def run(
    kind: str, size: tuple[int, int] | None, count: int, seed: int | None, grade: str | None
) -> Iterator[tuple[Puzzle, dict[str, object]]]:
    """Each puzzle with its record."""
    rows, cols = size or engine.kind_named(kind).usual_size
    seeds = random.Random(seed)
    for _ in range(count):
        facts: dict[str, object] = {"role": "puzzle", "status": "unique", "review": False}
        if grade is None:
            puzzle = engine.generate(kind, rows, cols, seeds.getrandbits(48))
        else:
            from ..engine import tutor

            puzzle = tutor.generate_graded(kind, rows, cols, seeds.getrandbits(48), grade.lower())
            facts["grade"] = asdict(tutor.grade(puzzle, math.inf))
        yield puzzle, puzzle_fields(puzzle) | facts
