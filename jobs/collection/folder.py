"""What lies where in a collection's folder, and who may write there."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ...engine.errors import OutputError, UsageError
from ..common.inputs import RECORDS

STATE = ".puzzlelens"
REPORT, SOLVED, CROPS = "report.html", "solved", "crops"
CORRECTIONS = "corrections"
WRITTEN = (RECORDS, REPORT, SOLVED, CROPS)
"""What each run may replace."""
REPORT_TITLE = "digitized puzzles"
SQLITE_HEADER = 100  # Bytes.
ID = re.compile("[0-9a-f]{12}")


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / STATE / "readings.sqlite"

    def stamp(self) -> tuple[object, ...]:
        """Changes with the store. SQLite counts its commits in the file's header."""
        with self.writing(), self.database.open("rb") as file:
            status = os.fstat(file.fileno())
            return status.st_ino, status.st_mtime_ns, file.read(SQLITE_HEADER)

    def crop(self, id: str) -> Path:
        return self.path / CROPS / f"{id}.jpg"

    def solved(self, name: str) -> Path:
        return self.path / SOLVED / name

    def correction(self, id: str) -> Path:
        return self.path / CORRECTIONS / f"{id}.txt"

    def create(self) -> None:
        """Refuses a folder in which someone else's files have the names of ours."""
        taken = [name for name in WRITTEN if os.path.lexists(self.path / name)]
        if taken and not os.path.lexists(self.path / STATE) and not self._has_our_report():
            raise UsageError(
                f"{self.path / taken[0]} would be overwritten, and is no part of a digitized "
                "collection: choose another folder"
            )
        with self.writing():
            for name in (STATE, SOLVED, CORRECTIONS):
                (self.path / name).mkdir(parents=True, exist_ok=True)

    def _has_our_report(self) -> bool:
        """A copy of a collection may have lost its hidden folder."""
        with suppress(OSError), (self.path / REPORT).open("rb") as report:
            return f": {REPORT_TITLE}</title>".encode() in report.read(4096)
        return False

    @contextmanager
    def locked(self, patience: float = 0) -> Iterator[None]:
        """SQLite's lock works on every system, and goes with a process that is killed."""
        with self.writing(), closing(sqlite3.connect(self.path / STATE / "lock", patience)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise OutputError(
                    f"{self.path} is in use by another run: try again when that has ended"
                ) from None
            if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise OutputError(
                    f"{self.database} is damaged: delete it, and `digitize` will read the inputs "
                    "again and keep your corrections"
                ) from None
            raise OutputError(f"cannot use {self.database}: {error}") from None
        except OSError as error:
            raise OutputError(f"cannot write to {self.path}: {error.strerror}") from None
