"""What a worker does: open a file to count its parts, or read one part."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from ...engine import Kind, Puzzle
from ...engine.errors import NoGridError, PuzzleLensError, UnreadableInputError
from ...formats.native import puzzle_fields
from ...vision.captions import read_titles
from ...vision.crops import crop
from ...vision.document import Document, open_document
from ...vision.load import HEAD_BYTES, is_picture
from ...vision.mesh import Mesh
from ...vision.picture import Picture, memory_limit
from ...vision.read import read_picture
from ...vision.reading import Reading
from ...vision.settings import Settings
from ..inputs import open_file, reading_errors
from ..reading import Ocr, make_settings, read_typed
from .grids import graded_record, packed, solved_picture
from .sources import Source, digest_of, stamp_of
from .store import File, Grid, Part

ID_LENGTH = 12
BATCH = 25  # Typed puzzles to a part.
# A grid's place on its page counts towards its id in steps this coarse, which mostly hides the
# difference that other options or a later reader make to its mesh.
PLACE_STEPS = 25
READING_TIME = 120  # Seconds: many times what the largest page takes, Tesseract included.


@dataclass(frozen=True)
class Options:
    kind: Kind | None = None
    size: tuple[int, int] | None = None
    ocr: Ocr = "builtin"
    timeout: float = 10.0

    def settings(self) -> Settings:
        return make_settings(self.kind, self.size, self.ocr, self.timeout)

    @property
    def patience(self) -> float:
        """Seconds after which a part has hung. Each puzzle may be slow to solve and to grade."""
        return READING_TIME + 2 * BATCH * self.timeout

    def __str__(self) -> str:
        """A file that was read with other options is read again."""
        return json.dumps([self.kind, self.size, self.ocr, self.timeout])


@dataclass(frozen=True)
class Opened:
    digest: str
    parts: int
    paged: bool = False
    batches: Sequence[Sequence[Puzzle]] = ()
    fault: PuzzleLensError | None = None
    """What ended a typed file early."""


@dataclass(frozen=True)
class Done:
    part: Part
    crops: dict[str, bytes] = field(default_factory=dict)
    solved: bytes | None = None


@dataclass(frozen=True)
class Open:
    source: Source

    def __call__(self) -> Opened:
        path = Path(self.source.key)
        with reading_errors(), path.open("rb") as file:
            if not is_picture(file.read(HEAD_BYTES)):
                return _open_typed(path)
            with closing(open_document(path)) as document:
                return Opened(digest_of(path), document.pages, document.paged)


def _open_typed(path: Path) -> Opened:
    puzzles, fault = [], None
    try:
        puzzles.extend(cast(Puzzle, content) for content in open_file(path))
    except PuzzleLensError as error:
        if not puzzles:
            raise
        fault = error
    batches = [puzzles[start : start + BATCH] for start in range(0, len(puzzles), BATCH)]
    return Opened(digest_of(path), len(batches), False, batches, fault)


@dataclass(frozen=True)
class Read:
    file: File
    number: int
    options: Options
    typed: Sequence[Puzzle] = ()

    def __call__(self) -> Done:
        if self.typed:
            return Done(Part(self.number, [self._typed_grid(puzzle) for puzzle in self.typed]))
        with reading_errors(), memory_limit():
            picture = _shelf.document(self.file).picture(self.number)
            try:
                readings = read_picture(picture, self.options.settings())
            except NoGridError as refusal:
                return Done(Part(self.number, note=str(refusal), has_lattice=refusal.has_lattice))
            return self._keep(picture, readings)

    def _typed_grid(self, puzzle: Puzzle) -> Grid:
        id = hashlib.sha256(json.dumps(puzzle_fields(puzzle)).encode()).hexdigest()[:ID_LENGTH]
        timeout = self.options.timeout
        return Grid(id, graded_record(read_typed(puzzle, timeout), timeout))

    def _keep(self, picture: Picture, readings: list[Reading]) -> Done:
        meshes = [cast(Mesh, reading.mesh) for reading in readings]
        titles, pixels = read_titles(picture, meshes), picture.pixels()
        look = hashlib.sha256(pixels.tobytes()).hexdigest()
        grids, crops = [], {}
        for reading, mesh, title in zip(readings, meshes, titles, strict=True):
            id = _grid_id(look, mesh, picture)
            titled = replace(reading, puzzle=replace(reading.puzzle, title=title))
            grids.append(Grid(id, graded_record(titled, self.options.timeout), packed(mesh)))
            crops[id] = crop(pixels, mesh)
        solved = solved_picture(picture, readings)
        return Done(Part(self.number, grids, solved is not None), crops, solved)


def _grid_id(look: str, mesh: Mesh, picture: Picture) -> str:
    """From the page's pixels, so that a correction follows its page and never lands on another."""
    x, y = (mesh.corners.mean(0) / (picture.width, picture.height) * PLACE_STEPS).astype(int)
    return hashlib.sha256(f"{look} {x} {y}".encode()).hexdigest()[:ID_LENGTH]


class _Shelf:
    """The document that this worker has open."""

    def __init__(self) -> None:
        self._open: tuple[File, Document] | None = None

    def document(self, file: File) -> Document:
        path = Path(file.key)
        if stamp_of(path) != file.stamp and digest_of(path) != file.digest:
            raise UnreadableInputError("the file changed while it was being read")
        if self._open and self._open[0] != file:
            self._open[1].close()
            self._open = None
        if not self._open:
            self._open = file, open_document(path)
        return self._open[1]


_shelf = _Shelf()
