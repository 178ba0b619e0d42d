"""Reading an uploaded file a batch at a time, so that a whole book never holds up the page."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from time import monotonic

import numpy as np

from ...engine import Puzzle
from ...engine.errors import NoGridError, PuzzleLensError, UnreadableInputError, UsageError
from ...formats.native import parse_records
from ...formats.saved_game import Game, game_fields, record_game
from ...vision.picture import Picture, memory_limit
from ...vision.picture.load import HEAD_BYTES
from ...vision.read import read_outlined, read_picture
from ..common.inputs import decoded, open_named
from ..common.reading import disagreement, make_settings, read_typed
from ..common.record import Record, error_record, reading_record
from ..common.selection import Pages
from .photos import pages_from, photo_fields

BATCH_RECORDS = 48
BATCH_SECONDS = 3.0
_JSON_START = re.compile(r"\s*[\[{]")
_GAME_KEYS = re.compile(r'"(struck|stored)"\s*:|"notes"\s*:\s*\[\s*\[')


@dataclass(frozen=True)
class Upload:
    name: str
    timeout: float
    first: int = 1
    """The page, or the typed puzzle, to start from."""
    kind: str | None = None
    size: tuple[int, int] | None = None
    corners: tuple[float, ...] | None = None
    """Four x and y, around the one grid to read on the first page."""


class _Onward(Pages):
    """Its refusal speaks of no flag, since there is no command line."""

    def among(self, count: int) -> list[int]:
        return pages_from(self.ranges[0][0], count)


def read_upload(data: bytes, upload: Upload) -> Record:
    """The batch's `records` and, if the file goes on, the `next` page or puzzle."""
    records: list[Record] = []
    deadline = monotonic() + BATCH_SECONDS
    try:
        for number, content in enumerate(_contents(data, upload), upload.first):
            if records and (len(records) >= BATCH_RECORDS or monotonic() > deadline):
                return {"records": records, "next": number}
            records += _records(content, upload)
            if upload.corners:
                break
    except PuzzleLensError as error:
        if not records:
            raise
        records.append(error_record(error, upload.name))
    if not records and upload.first == 1:
        raise UnreadableInputError("the text holds no puzzle")
    return {"records": records}


def _contents(data: bytes, upload: Upload) -> Iterator[Picture | Game]:
    if _JSON_START.match(decoded(data[:HEAD_BYTES])) and _GAME_KEYS.search(text := decoded(data)):
        lines = enumerate(text.split("\n"), 1)
        yield from islice(parse_records(lines, record_game), upload.first - 1, None)
        return
    stream: io.BufferedReader = io.BufferedReader(io.BytesIO(data))
    contents = open_named(upload.name, stream, _Onward(((upload.first, None),)))
    for number, content in enumerate(contents, 1):
        if not isinstance(content, Puzzle):
            yield content
        elif number >= upload.first:
            yield Game(content)


def _records(content: Picture | Game, upload: Upload) -> list[Record]:
    settings = make_settings(upload.kind, upload.size, timeout=upload.timeout)
    if isinstance(content, Game):
        if upload.corners:
            raise UsageError("corners are for pictures, and this file is typed")
        if fault := disagreement(content.puzzle, settings):
            raise UsageError(fault)
        reading = read_typed(content.puzzle, upload.timeout)
        return [reading_record(reading, upload.name) | game_fields(content)]
    try:
        with memory_limit():
            if upload.corners:
                readings = [read_outlined(content, np.reshape(upload.corners, (4, 2)), settings)]
            else:
                readings = read_picture(content, settings)
            return [
                reading_record(reading, upload.name) | photo_fields(content, reading.mesh)
                for reading in readings
                if reading.mesh
            ]
    except PuzzleLensError as error:
        is_about_file = content.page is None and not isinstance(error, NoGridError)
        if is_about_file or isinstance(error, UsageError):
            raise
        return [error_record(error, upload.name, content.page)]
