"""All that has been read, in SQLite. A part is committed whole, so a run may stop anywhere.

A *part* is what a worker does at one go: a page, a picture, or a batch of typed puzzles.
"""

import json
import os
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass, field

from ...engine.errors import UnreadableInputError
from ..record import Record
from .folder import Folder

VERSION = 1
PATIENCE = 30.0  # Seconds to wait while another process reads or commits.

# Names are blobs, since a file's name need not be valid text.
SCHEMA = f"""
BEGIN;
CREATE TABLE files (
    key BLOB PRIMARY KEY, name BLOB, stem BLOB, stamp TEXT, digest TEXT, settings TEXT,
    parts INTEGER, paged INTEGER);
CREATE TABLE parts (
    file BLOB REFERENCES files ON DELETE CASCADE, number INTEGER, content TEXT,
    PRIMARY KEY (file, number));
CREATE TABLE failures (name BLOB PRIMARY KEY, error TEXT);
PRAGMA user_version = {VERSION};
COMMIT;
"""


@dataclass(frozen=True)
class File:
    key: str
    """The same for every way to name the file."""
    name: str
    """As it was last given."""
    stem: str
    """Of its solved pictures."""
    stamp: str
    """While this stays the same, the content is not looked at."""
    digest: str
    settings: str
    parts: int
    paged: bool

    def page(self, part: int) -> int | None:
        return part if self.paged else None

    def solved_name(self, part: int) -> str:
        return f"{self.stem}{f'.p{part}' * self.paged}.solved.jpg"


@dataclass
class Grid:
    id: str
    read: Record
    """As the reader had it. Its `source` lacks the file, whose name may change."""
    nodes: str | None = None
    """Its packed mesh, unless it was typed."""
    correction: str | None = None
    """The text of the correction that has been applied."""
    corrected: Record | None = None
    """What that gave. None with a correction means that this is not a puzzle."""
    fault: Record | None = None
    """The error in its correction's file."""

    @property
    def record(self) -> Record:
        if self.fault:
            # Someone thought the reading wrong, so it cannot pass as sound.
            advice = [*self.read.get("advice", ()), "its correction cannot be read"]
            return self.read | {"review": True, "advice": advice}
        return self.corrected or self.read

    @property
    def dismissed(self) -> bool:
        return self.correction is not None and self.corrected is None


@dataclass
class Part:
    number: int
    grids: list[Grid] = field(default_factory=list)
    drawn: bool = False
    """Whether it has a solved picture."""
    note: str | None = None
    """Why the reader found no grid."""
    has_lattice: bool = False
    error: Record | None = None


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def files(self) -> list[File]:
        """In the collection's order."""
        files = [
            File(os.fsdecode(key), os.fsdecode(name), os.fsdecode(stem), *rest)
            for key, name, stem, *rest in self._connection.execute("SELECT * FROM files")
        ]
        return sorted(files, key=lambda file: (natural_order(file.name), file.key))

    def put_file(self, file: File) -> None:
        """Its parts stay."""
        values = astuple(file)
        self._connection.execute(
            "INSERT INTO files VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) "
            "ON CONFLICT DO UPDATE SET name = ?2, stamp = ?4",
            (*map(os.fsencode, values[:3]), *values[3:]),
        )

    def move_parts(self, file: File, heir: File) -> None:
        self.put_file(heir)
        keys = os.fsencode(heir.key), os.fsencode(file.key)
        self._connection.execute("UPDATE parts SET file = ? WHERE file = ?", keys)

    def drop_file(self, file: File) -> None:
        self._connection.execute("DELETE FROM files WHERE key = ?", [os.fsencode(file.key)])

    def parts(self, file: File) -> Iterator[Part]:
        """In order, and one at a time, so that they may be put back meanwhile."""
        query = "SELECT content FROM parts WHERE file = ? AND number > ? ORDER BY number LIMIT 1"
        number = 0
        while rows := self._connection.execute(query, (os.fsencode(file.key), number)).fetchall():
            fields = json.loads(rows[0][0])
            number = fields["number"]
            yield Part(**fields | {"grids": [Grid(**grid) for grid in fields["grids"]]})

    def all_parts(self) -> Iterator[tuple[File, Part]]:
        return ((file, part) for file in self.files() for part in self.parts(file))

    def put_part(self, file: File, part: Part) -> None:
        content = json.dumps(part, default=vars, separators=(",", ":"))
        self._connection.execute(
            "REPLACE INTO parts VALUES (?, ?, ?)", (os.fsencode(file.key), part.number, content)
        )
        self.commit()

    def failures(self) -> list[tuple[str, Record]]:
        """The name and the error of each input that the last run could not open."""
        rows = self._connection.execute("SELECT * FROM failures")
        failures = [(os.fsdecode(name), json.loads(error)) for name, error in rows]
        return sorted(failures, key=lambda failure: natural_order(failure[0]))

    def set_failures(self, failures: Iterable[tuple[str, Record]]) -> None:
        rows = [(os.fsencode(name), json.dumps(error)) for name, error in failures]
        self._connection.execute("DELETE FROM failures")
        self._connection.executemany("REPLACE INTO failures VALUES (?, ?)", rows)

    def commit(self) -> None:
        self._connection.commit()


@contextmanager
def open_store(folder: Folder, create: bool = False) -> Iterator[Store]:
    with folder.writing(), closing(sqlite3.connect(folder.database, PATIENCE)) as connection:
        ((version,),) = connection.execute("PRAGMA user_version")
        if version > VERSION:
            raise UnreadableInputError(f"{folder.path} was digitized by a newer PuzzleLens")
        if create and not version:
            connection.executescript(SCHEMA)
        connection.execute("PRAGMA foreign_keys = ON")
        yield Store(connection)


def natural_order(name: str) -> tuple[list[str | int], str]:
    """Puts `page2` before `page10`, and a folder's files together."""
    pieces = re.split(r"([0-9]{1,30})", name.casefold().replace(os.sep, "\0"))
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], name
