"""Reviewing a digitized collection: its readings, their crops, and a person's verdict on them.

    collection = Collection(Path("book"))
    for entry in collection.entries():      # doubtful ones first
        entry.id, entry.record, entry.doubtful, entry.dismissed, entry.crop_size
    collection.crop(entry.id)               # a JPEG
    collection.correct(entry.id, puzzle)    # None: not a puzzle

Every fault is a `PuzzleLensError` whose message is fit to show. An object holds nothing open and
may be shared by threads. Each call looks at the folder afresh.
"""

import hashlib
import json
import pickle
import re
from functools import lru_cache
from pathlib import Path

from ...engine import Puzzle
from ...engine.errors import UnreadableInputError, UsageError
from ...formats.native import CLUE_KEYS
from ...vision.grid.crops import MARGIN
from ..common.atomic import write_atomically
from ..common.record import Record
from .catalogue import Catalogue, Entry, Failure
from .corrections import NOT_A_PUZZLE, Corrections, correction_text, parse_correction
from .folder import Folder
from .library import Library, library_in
from .matching import as_answer
from .publishing import publish
from .store import Grid, Part, Store, open_store
from .summary import Summary
from .upgrading import writable_store

CROP_MARGIN = MARGIN
"""In cells. A crop is upright, with square cells and this much on each side of the frame.

So under an SVG whose unit is a cell, it is `<image x="-M" y="-M" width="cols + 2M"
height="rows + 2M">`, where `rows, cols = entry.crop_size`.
"""

PATIENCE = 10.0  # Seconds to wait for another save to end.


class UnknownReadingError(UsageError):
    """No reading has this id, or it has no crop."""


class StaleError(UsageError):
    """The reading has changed since the version that a correction was made to."""

    code = "stale"


def version_of(record: Record, dismissed: bool) -> str:
    """Changes with all that a correction or a new reading can change."""
    keys = ("kind", "givens", "blocks", "entries", "symbols", "title", "corrected", *CLUE_KEYS)
    said = json.dumps([dismissed, *map(record.get, keys)])
    return hashlib.sha256(said.encode()).hexdigest()[:16]


@lru_cache(maxsize=1)
def _packed_entries(folder: Folder, _stamp: object) -> dict[str, bytes]:
    """By id. Packed, they take a tenth of the memory, and no caller can change them."""
    entries: dict[str, bytes] = {}
    with open_store(folder) as store:
        for entry in Catalogue(store).entries():
            entries.setdefault(entry.id, pickle.dumps(entry))
    return entries


class Collection:
    def __init__(self, path: Path, timeout: float = 10.0) -> None:
        """Raises `UnreadableInputError` unless `digitize` made this folder.

        `timeout` is the seconds for solving a corrected puzzle, and for grading it.
        """
        self._folder, self._timeout = Folder(path), timeout
        if not self._folder.database.is_file():
            raise UnreadableInputError(
                f"{path} is not a digitized collection: make one with `puzzlelens digitize`"
            )
        with open_store(self._folder) as store:
            store.failures()

    def entries(self) -> list[Entry]:
        """Doubtful readings first, then the rest, each in the order of `puzzles.jsonl`.

        Answer grids are among them, with `record["role"] == "answer"`. A corrected or confirmed
        one has `record["corrected"]`. Exact copies of a page share their ids and corrections,
        and are listed once.
        """
        entries = map(pickle.loads, self._entries().values())
        return sorted(entries, key=lambda entry: not entry.doubtful)

    def contents(self) -> tuple[list[Record], list[str]]:
        """The records of its grids, as in `puzzles.jsonl`, and a line for each failure."""
        with open_store(self._folder) as store:
            items = list(Catalogue(store))
        failures = [item for item in items if isinstance(item, Failure)]
        records = [item.record for item in items if isinstance(item, Entry) and not item.dismissed]
        return records, list(Summary(failures=failures).faults())

    def library(self) -> Library:
        """Its records, to choose from. Only the first call after a change takes time."""
        return library_in(self._folder.path)

    def entry(self, id: str) -> Entry:
        if not (entry := self._entries().get(id)):
            raise UnknownReadingError("the collection has no such reading")
        return pickle.loads(entry)

    def stamp(self) -> object:
        """Changes whenever its entries do."""
        return self._folder.stamp()

    def _entries(self) -> dict[str, bytes]:
        return _packed_entries(self._folder, self.stamp())

    def crop(self, id: str) -> bytes:
        """The straightened grid as a JPEG; see `CROP_MARGIN`. Any text is safe as `id`."""
        if not re.fullmatch(r"[0-9a-f]{1,64}", id) or not self._folder.crop(id).is_file():
            raise UnknownReadingError("the collection has no such crop")
        with self._folder.writing():
            return self._folder.crop(id).read_bytes()

    def correct(self, id: str, puzzle: Puzzle | None, version: str | None = None) -> Entry:
        """Saves what is really printed, and returns the entry as it then stands.

        `puzzle` is the whole puzzle, of any kind and size: the reading itself to confirm it, or
        None for "not a puzzle". A title of None keeps the one that was read, and an empty one
        clears it. A later call replaces an earlier one. This writes `corrections/ID.txt`, as a
        person may by hand, and then `puzzles.jsonl`, the report and the page's solved picture.
        While `digitize` runs in the folder, it raises `OutputError` and saves nothing.
        Given the `version_of` the entry that was seen, it raises `StaleError` if that has changed.
        """
        with writable_store(self._folder, PATIENCE) as store:
            places = ((part, grid) for _, part in store.all_parts() for grid in part.grids)
            if not (place := next((each for each in places if each[1].id == id), None)):
                raise UnknownReadingError("the collection has no such reading")
            part, grid = place
            if version is not None:
                self._check_version(store, part, grid, version)
            text = correction_text(puzzle, grid) if puzzle else f"{NOT_A_PUZZLE}\n"
            parse_correction(text)
            write_atomically(self._folder.correction(id), text.encode())
            publish(self._folder, store, self._timeout)
        return self.entry(id)

    def _check_version(self, store: Store, part: Part, grid: Grid, version: str) -> None:
        # A correction that was typed by hand counts too, though no run has taken it in yet.
        Corrections(self._folder, self._timeout).apply(part)
        shown = grid.record, as_answer(grid.record) or grid.record
        if version not in (version_of(record, grid.dismissed) for record in shown):
            publish(self._folder, store, self._timeout)
            raise StaleError("this reading was changed elsewhere, so nothing was saved")
