"""All that has been read, in SQLite. A part is committed whole, so a run may stop anywhere.

A *part* is what a worker does at one go: a page, a picture, or a batch of typed puzzles.
"""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass, field, replace
from typing import NamedTuple

from ...engine.errors import UnreadableInputError
from ..common.record import Record
from ..common.selection import natural_order
from .folder import Folder

VERSION = 2
PATIENCE = 30.0  # Seconds to wait while another process reads or commits.

# What each version added. Names are blobs, since a file's name need not be valid text.
SCHEMAS = (
    """
    CREATE TABLE files (
        key BLOB PRIMARY KEY, name BLOB, stem BLOB, stamp TEXT, digest TEXT, settings TEXT,
        parts INTEGER, paged INTEGER);
    CREATE TABLE parts (
        file BLOB REFERENCES files ON DELETE CASCADE, number INTEGER, content TEXT,
        PRIMARY KEY (file, number));
    CREATE TABLE failures (name BLOB PRIMARY KEY, error TEXT);
    """,
    """
    CREATE TABLE places (
        id TEXT, digest TEXT, page INTEGER, look TEXT, file BLOB, content TEXT, outline TEXT,
        PRIMARY KEY (id, digest, page, look));
    CREATE INDEX places_by_page ON places (digest, page);
    CREATE INDEX places_by_look ON places (look);
    CREATE INDEX places_by_content ON places (file, content);
    CREATE TABLE pictures (name BLOB, digest TEXT, PRIMARY KEY (name, digest));
    """,
)
FILE_COLUMNS = "key, name, stem, stamp, digest, parts, paged"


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
    parts: int
    paged: bool

    def page(self, part: int) -> int | None:
        return part if self.paged else None

    def solved_name(self, part: int, choice: int = 1) -> str:
        """Later choices are for when someone else's file has the name."""
        return f"{self.stem}{f'.p{part}' * self.paged}{f'.{choice}' * (choice > 1)}.solved.jpg"


class Place(NamedTuple):
    """Where an id was seen. This is kept for good, so that a source may leave and come back."""

    id: str
    digest: str
    page: int
    look: str
    """The hash of the page's pixels, which finds it again in another file."""
    file: str
    content: str
    """The hash of what was read there."""
    outline: Record
    """The `corners`, and the page's `size` if that is known."""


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
    timeout: float = 0
    """The seconds that solving its correction was allowed."""
    missed: bool = False
    """The latest reading of its page did not find it, and it stays for its correction."""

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
    digest: str = ""
    """Of its file when it was read. Empty for a part that was recovered from its records."""
    settings: str = ""
    """The options that it was read with."""
    solved: str | None = None
    """The name of its solved picture."""
    outdated: bool = False
    """Whether that picture is still to be drawn again."""
    note: str | None = None
    """Why the reader found no grid."""
    has_lattice: bool = False
    awaits_tesseract: bool = False
    """Its titles were skipped for want of it."""
    error: Record | None = None


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @property
    def version(self) -> int:
        return self._connection.execute("PRAGMA user_version").fetchall()[0][0]

    def begin_upgrade(self) -> None:
        added = "".join(SCHEMAS[self.version :])
        self._connection.executescript(f"BEGIN; {added} PRAGMA user_version = {VERSION};")

    def settings_by_file(self) -> dict[str, str | None]:
        """Version 1 kept them for a whole file."""
        rows = self._connection.execute("SELECT key, settings FROM files")
        return {os.fsdecode(key): settings for key, settings in rows}

    def files(self) -> list[File]:
        """In the collection's order."""
        rows = self._connection.execute(f"SELECT {FILE_COLUMNS} FROM files")
        files = [
            File(os.fsdecode(key), os.fsdecode(name), os.fsdecode(stem), *rest)
            for key, name, stem, *rest in rows
        ]
        return sorted(files, key=lambda file: (natural_order(file.name), file.key))

    def put_file(self, file: File) -> None:
        """Its parts stay."""
        values = (*map(os.fsencode, astuple(file)[:3]), *astuple(file)[3:])
        self._connection.execute("INSERT OR IGNORE INTO files (key) VALUES (?)", values[:1])
        self._connection.execute(
            "UPDATE files SET name = ?, stem = ?, stamp = ?, digest = ?, parts = ?, paged = ? "
            "WHERE key = ?",
            (*values[1:], values[0]),
        )

    def set_aside(self, file: File) -> File:
        """Moves it and its parts to a key that no path has, so that two files can change places."""
        aside = replace(file, key=f"aside {file.key}")
        self.put_file(aside)
        keys = os.fsencode(aside.key), os.fsencode(file.key)
        self._connection.execute("UPDATE parts SET file = ? WHERE file = ?", keys)
        self.drop_file(file)
        return aside

    def drop_file(self, file: File) -> None:
        self._connection.execute("DELETE FROM files WHERE key = ?", [os.fsencode(file.key)])

    def part(self, file: File, number: int) -> Part | None:
        query = "SELECT content FROM parts WHERE file = ? AND number = ?"
        rows = self._connection.execute(query, (os.fsencode(file.key), number)).fetchall()
        return _part(file, rows[0][0]) if rows else None

    def parts(self, file: File) -> Iterator[Part]:
        """In order, and one at a time, so that they may be put back meanwhile."""
        query = "SELECT content FROM parts WHERE file = ? AND number > ? ORDER BY number LIMIT 1"
        number = 0
        while rows := self._connection.execute(query, (os.fsencode(file.key), number)).fetchall():
            part = _part(file, rows[0][0])
            number = part.number
            yield part

    def all_parts(self) -> Iterator[tuple[File, Part]]:
        return ((file, part) for file in self.files() for part in self.parts(file))

    def parts_failed_with(self, code: str) -> list[tuple[File, Part]]:
        query = "SELECT file, content FROM parts WHERE json_extract(content, '$.error.code') = ?"
        rows = self._connection.execute(query, [code]).fetchall()
        files = {os.fsencode(file.key): file for file in self.files()} if rows else {}
        return [(files[key], _part(files[key], content)) for key, content in rows]

    def put_part(self, file: File, part: Part) -> None:
        content = json.dumps(part, default=vars, separators=(",", ":"))
        self._connection.execute(
            "REPLACE INTO parts VALUES (?, ?, ?)", (os.fsencode(file.key), part.number, content)
        )

    def drop_part(self, file: File, part: Part) -> None:
        query = "DELETE FROM parts WHERE file = ? AND number = ?"
        self._connection.execute(query, (os.fsencode(file.key), part.number))

    def places_like(self, place: Place, ids: Sequence[str]) -> list[Place]:
        """Those on the same page, read the same in another version of its file, or of these ids."""
        key, marks = os.fsencode(place.file), ", ".join("?" * len(ids))
        rows = self._connection.execute(
            "SELECT * FROM places WHERE (digest = ? AND page = ?) OR look = ? "
            f"OR (file = ? AND content = ? AND content != '' AND digest != ?) OR id IN ({marks})",
            (place.digest, place.page, place.look, key, place.content, place.digest, *ids),
        )
        return [
            Place(id, digest, page, look, os.fsdecode(file), content, json.loads(outline))
            for id, digest, page, look, file, content, outline in rows
        ]

    def has_place(self, id: str) -> bool:
        return bool(self._connection.execute("SELECT 1 FROM places WHERE id = ?", [id]).fetchall())

    def put_place(self, place: Place) -> None:
        values = (*place[:4], os.fsencode(place.file), place.content, json.dumps(place.outline))
        self._connection.execute("REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?, ?)", values)

    def move_places(self, file: File, heir: File) -> None:
        keys = os.fsencode(heir.key), os.fsencode(file.key)
        query = "UPDATE places SET file = ? WHERE file = ? AND digest = ?"
        self._connection.execute(query, (*keys, file.digest))

    def picture_names(self) -> set[str]:
        """Of the pictures that we wrote, from the top of the collection."""
        rows = self._connection.execute("SELECT name FROM pictures")
        return {os.fsdecode(name) for (name,) in rows}

    def has_picture(self, name: str, digest: str) -> bool:
        query = "SELECT 1 FROM pictures WHERE name = ? AND digest = ?"
        return bool(self._connection.execute(query, (os.fsencode(name), digest)).fetchall())

    def put_picture(self, name: str, digest: str) -> None:
        self._connection.execute("REPLACE INTO pictures VALUES (?, ?)", (os.fsencode(name), digest))

    def drop_picture(self, name: str) -> None:
        self._connection.execute("DELETE FROM pictures WHERE name = ?", [os.fsencode(name)])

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


def _part(file: File, content: str) -> Part:
    fields = json.loads(content)
    if fields.pop("drawn", False):  # As version 1 has it.
        fields["solved"] = file.solved_name(fields["number"])
    return Part(**fields | {"grids": [Grid(**grid) for grid in fields["grids"]]})


@contextmanager
def open_store(folder: Folder) -> Iterator[Store]:
    """To read it, which changes nothing. Writers use `writable_store`."""
    with folder.writing(), closing(sqlite3.connect(folder.database, PATIENCE)) as connection:
        store = Store(connection)
        if store.version > VERSION:
            raise UnreadableInputError(f"{folder.path} was digitized by a newer PuzzleLens")
        connection.execute("PRAGMA foreign_keys = ON")
        yield store
