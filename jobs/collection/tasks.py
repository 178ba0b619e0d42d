"""What a worker does: open a file to count its parts, or read one part."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self, cast

from ...engine import Puzzle
from ...engine.errors import NoGridError, PuzzleLensError, UnreadableInputError
from ...formats.native import puzzle_fields
from ...vision.grid.crops import crop
from ...vision.grid.mesh import Mesh
from ...vision.picture import Picture, memory_limit
from ...vision.picture.document import Document, open_document
from ...vision.picture.load import HEAD_BYTES, is_picture
from ...vision.read import read_picture
from ...vision.reading import Reading
from ...vision.settings import Settings
from ...vision.titles.captions import read_captions
from ...vision.titles.words import has_tesseract
from ..common.inputs import open_file, reading_errors
from ..common.reading import Ocr, make_settings, read_pages, read_typed
from .grids import graded_record, packed, solved_picture
from .identity import make_id
from .sources import Source, digest_of, stamp_of
from .store import File, Grid, Part

BATCH = 25  # Typed puzzles to a part.
READING_TIME = 120  # Seconds: many times what the largest page takes, Tesseract included.


@dataclass(frozen=True)
class Options:
    kind: str | None = None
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
        """A page that was read with other options is read again."""
        return json.dumps([self.kind, self.size, self.ocr, self.timeout])

    @classmethod
    def parse(cls, text: str) -> Self:
        kind, size, ocr, timeout = json.loads(text)
        return cls(kind, size and tuple(size), ocr, timeout)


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
    crops: list[bytes] = field(default_factory=list)
    """One for each grid of a picture. Those grids have no ids yet."""
    solved: bytes | None = None
    look: str = ""
    """The hash of the picture's pixels."""
    size: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class Open:
    source: Source
    options: Options

    def __call__(self) -> Opened:
        path = Path(self.source.key)
        with reading_errors(), path.open("rb") as file:
            if not is_picture(file.read(HEAD_BYTES)):
                return _open_typed(path, self.options)
            with closing(open_document(path)) as document:
                return Opened(digest_of(path), document.pages, document.paged)


def _open_typed(path: Path, options: Options) -> Opened:
    puzzles, fault = [], None
    try:
        puzzles.extend(cast(Puzzle, content) for content in open_file(path))
    except PuzzleLensError as error:
        if not puzzles:
            raise
        fault = error
    # A kind or size that does not fit is refused as it is by the other commands.
    for page in read_pages(puzzles, make_settings(options.kind, options.size), solve_typed=False):
        if page.error:
            raise page.error
    batches = [puzzles[start : start + BATCH] for start in range(0, len(puzzles), BATCH)]
    return Opened(digest_of(path), len(batches), False, batches, fault)


@dataclass(frozen=True)
class Read:
    file: File
    number: int
    options: Options
    typed: Sequence[Puzzle] = ()

    def __call__(self) -> Done:
        part = Part(self.number, digest=self.file.digest, settings=str(self.options))
        if self.typed:
            return Done(replace(part, grids=[self._typed_grid(puzzle) for puzzle in self.typed]))
        with reading_errors(), memory_limit():
            picture = _shelf.document(self.file).picture(self.number)
            try:
                readings = read_picture(picture, self.options.settings())
            except NoGridError as refusal:
                return Done(replace(part, note=str(refusal), has_lattice=refusal.has_lattice))
            return self._keep(part, picture, readings)

    def _typed_grid(self, puzzle: Puzzle) -> Grid:
        id = make_id(json.dumps(puzzle_fields(puzzle)))
        timeout = self.options.timeout
        return Grid(id, graded_record(read_typed(puzzle, timeout), timeout))

    def _keep(self, part: Part, picture: Picture, readings: list[Reading]) -> Done:
        meshes = [cast(Mesh, reading.mesh) for reading in readings]
        captions, pixels = read_captions(picture, meshes), picture.pixels()
        look = hashlib.sha256(pixels.tobytes()).hexdigest()
        part.awaits_tesseract = not any(map(any, captions)) and not has_tesseract()
        for reading, mesh, caption in zip(readings, meshes, captions, strict=True):
            printed = {key: text for key, text in caption._asdict().items() if text}
            puzzle = replace(reading.puzzle, title=caption.title, record=printed)
            titled = replace(reading, puzzle=puzzle)
            part.grids.append(Grid("", graded_record(titled, self.options.timeout), packed(mesh)))
        crops, size = [crop(pixels, mesh) for mesh in meshes], (picture.width, picture.height)
        return Done(part, crops, solved_picture(picture, readings), look, size)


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
