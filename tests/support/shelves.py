"""Tiny books and a quick stand-in for the reader, for tests of how a collection keeps things.

Those tests use the command and `Collection`. All that they must swap inside is swapped here.
"""

import json
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import numpy as np
from click.testing import CliRunner
from PIL import Image

from puzzlelens import Reading, generate, solve
from puzzlelens.cli import app
from puzzlelens.engine.errors import NoGridError
from puzzlelens.jobs.collection import pictures, store, tasks
from puzzlelens.jobs.common import workers
from puzzlelens.vision.grid.mesh import Mesh
from puzzlelens.vision.picture.pdf import PdfPicture
from puzzlelens.vision.titles.captions import Caption

PRINTED = [generate("sudoku", 4, 4, seed=seed) for seed in range(28)]
MENDED = [generate("suguru", 4, 4, seed=seed) for seed in range(3)]
SHADE = 16  # Grey levels from one page to the next.
CELL = 12


def save_book(name, *pages):
    """A page is a number below 14, told by its shade. Page n holds puzzles 2n and 2n + 1."""
    first, *rest = (Image.new("L", (160, 80), SHADE * (page + 1)) for page in pages)
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    first.save(name, save_all=True, append_images=rest)


def digitize(*arguments):
    """The command, into `out`, where the fixture `run` cannot be had."""
    command = ["digitize", *map(str, arguments), "-o", "out"]
    return CliRunner().invoke(app, command, catch_exceptions=False)


def work_in_turn(patch, order=iter):
    """Has the tasks done in this process, which spares starting workers."""

    def in_turn(_, jobs, at_once):
        return ((task, workers.attempt(task)) for task in order(jobs))

    patch.setattr(workers.Workers, "results", in_turn)


def read_with(patch, read):
    patch.setattr(tasks, "read_picture", read)


def read_titles_with(patch, title=lambda picture: None):
    def read(picture, meshes):
        return [Caption(title(picture))] * len(meshes)

    patch.setattr(tasks, "read_captions", read)


def render_pdfs_otherwise(patch):
    really = PdfPicture._decode
    patch.setattr(PdfPicture, "_decode", lambda *arguments: really(*arguments) & 0xFE)


def interrupt(patch, stop):
    """Ctrl-C just before the write of this number, be it to the store or of a picture."""
    writes = count()

    def stopping(write):
        def stopped(*arguments):
            if next(writes) == stop:
                raise KeyboardInterrupt
            return write(*arguments)

        return stopped

    patch.setattr(store.Store, "commit", stopping(store.Store.commit))
    patch.setattr(pictures, "write_atomically", stopping(pictures.write_atomically))


def mesh_at(left, top, rows=4, cols=4, cell=CELL):
    nodes = np.dstack(tuple(np.indices((rows + 1, cols + 1), np.float32)[::-1])) * cell
    return Mesh(nodes + np.float32([left, top]))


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
        read_with(patch, self.read)
        read_titles_with(patch)
        return self

    def read(self, picture, _):
        page = int(picture.pixels()[0, 0, 0]) // SHADE - 1
        picture.pixels()[...] += self.tint
        readings = []
        for side in sorted({0, 1} - self.missed, reverse=self.backwards):
            mesh = mesh_at(16 + 80 * side + self.shift, 16 + self.shift)
            puzzle = PRINTED[2 * page + side]
            readings.append(Reading(puzzle, solve(puzzle), page=picture.page, mesh=mesh))
        if not readings:
            raise NoGridError("no puzzle grid found")
        return readings


def records(folder="out"):
    return [json.loads(line) for line in Path(folder, "puzzles.jsonl").read_text().splitlines()]


def givens(record):
    return tuple(map(tuple, record["givens"]))
