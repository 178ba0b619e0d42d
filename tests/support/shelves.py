"""Tiny books and a quick stand-in for the reader, for tests of how a collection keeps things."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

from puzzlelens import Reading, generate, solve
from puzzlelens.engine.errors import NoGridError
from puzzlelens.jobs.collection import tasks
from puzzlelens.jobs.common import workers
from puzzlelens.vision.grid.mesh import Mesh

PRINTED = [generate("sudoku", 4, 4, seed=seed) for seed in range(28)]
MENDED = [generate("suguru", 4, 4, seed=seed) for seed in range(3)]
SHADE = 16  # Grey levels from one page to the next.
CELL = 12


def save_book(name, *pages):
    """A page is a number below 14, told by its shade. Page n holds puzzles 2n and 2n + 1."""
    first, *rest = (Image.new("L", (160, 80), SHADE * (page + 1)) for page in pages)
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    first.save(name, save_all=True, append_images=rest)


def work_in_turn(patch):
    """Has the tasks done in this process, which spares starting workers."""

    def in_turn(_, jobs, at_once):
        return ((task, workers.attempt(task)) for task in jobs)

    patch.setattr(workers.Workers, "results", in_turn)


@dataclass
class Reader:
    """Change its fields to stand for a later release, or for other libraries."""

    shift: float = 0
    backwards: bool = False
    missed: set = field(default_factory=set)
    """The sides of a page, 0 and 1, on which it finds nothing."""
    tint: int = 0
    """What the decoder adds to each pixel."""

    def install(self, patch):
        work_in_turn(patch)
        patch.setattr(tasks, "read_picture", self.read)
        patch.setattr(tasks, "read_titles", lambda _, meshes: [None] * len(meshes))
        return self

    def read(self, picture, _):
        page = int(picture.pixels()[0, 0, 0]) // SHADE - 1
        picture.pixels()[...] += self.tint
        readings = []
        for side in sorted({0, 1} - self.missed, reverse=self.backwards):
            nodes = np.dstack(tuple(np.indices((5, 5), np.float32)[::-1])) * CELL
            nodes += (16 + 80 * side + self.shift, 16 + self.shift)
            puzzle = PRINTED[2 * page + side]
            readings.append(Reading(puzzle, solve(puzzle), page=picture.page, mesh=Mesh(nodes)))
        if not readings:
            raise NoGridError("no puzzle grid found")
        return readings


def records(folder="out"):
    return [json.loads(line) for line in Path(folder, "puzzles.jsonl").read_text().splitlines()]


def givens(record):
    return tuple(map(tuple, record["givens"]))
