"""Opening a store to write to it: one of an earlier release is upgraded, and a lost one rebuilt."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import groupby

import cv2
import numpy as np

from ...engine.errors import PuzzleLensError
from ...vision.grid.mesh import Mesh
from ..common.record import Record, stored_reading
from .folder import ID, RECORDS, Folder
from .grids import packed
from .identity import place_of
from .pictures import Pictures
from .sources import free_stem
from .store import VERSION, File, Grid, Part, Store, open_store

# What a record has from the collection, and not from its reading.
ADDED_KEYS = ("id", "corrected", "duplicate_of", "likely_duplicate_of", "answer", "answer_to")


@contextmanager
def writable_store(folder: Folder, patience: float = 0) -> Iterator[Store]:
    """Holds the folder's lock. An upgrade is committed whole or not at all."""
    with folder.locked(patience), open_store(folder) as store:
        if (version := store.version) < VERSION:
            store.begin_upgrade()
            if not version:
                _recover(folder, store)
            _take_stock(folder, store)
            store.commit()
        yield store


def _take_stock(folder: Folder, store: Store) -> None:
    """Notes the places and pictures of the parts, which the first release did not."""
    pictures, settings = Pictures(folder, store), store.settings_by_file()
    for file, part in store.all_parts():
        part.digest, part.settings = file.digest, settings[file.key] or ""
        pictured = [grid for grid in part.grids if grid.nodes]
        # It deleted the picture of a page that was corrected while its source was away.
        part.outdated = bool(pictured) and not part.solved
        for grid in pictured:
            store.put_place(place_of(file, part, grid))
        pictures.adopt(part)
        store.put_part(file, part)


def _recover(folder: Folder, store: Store) -> None:
    """The published records stand in for the readings until their sources are given again."""
    files: dict[str, File] = {}
    taken: set[str] = set()
    for (name, page), lines in groupby(_published(folder), key=lambda line: line[:2]):
        key, number = os.path.realpath(name), page or 1
        file = files.get(key) or File(key, name, free_stem(name, taken), "", "", 1, bool(page))
        file = files[key] = replace(file, parts=max(file.parts, number))
        store.put_file(file)
        part = store.part(file, number) or Part(number)
        part.grids += (grid for _, _, grid in lines)
        if part.grids[0].nodes and folder.solved(file.solved_name(number)).is_file():
            part.solved = file.solved_name(number)
        store.put_part(file, part)


def _published(folder: Folder) -> Iterator[tuple[str, int | None, Grid]]:
    with suppress(FileNotFoundError), (folder.path / RECORDS).open("rb") as lines:
        for line in lines:
            # A failure's line holds no puzzle.
            with suppress(ValueError, LookupError, TypeError, PuzzleLensError):
                record = json.loads(line)
                stored_reading(record)
                name, page = record["source"].pop("file"), record["source"].get("page")
                read = {key: value for key, value in record.items() if key not in ADDED_KEYS}
                if ID.fullmatch(record["id"]):
                    yield name, page, Grid(record["id"], read, _even_mesh(read))


def _even_mesh(read: Record) -> str | None:
    if "corners" not in read["source"]:
        return None
    frame = Mesh(np.zeros((read["rows"] + 1, read["cols"] + 1, 2))).places
    corners = np.array(read["source"]["corners"], np.float32)
    view = cv2.getPerspectiveTransform(Mesh(frame).corners, corners)
    return packed(Mesh(cv2.perspectiveTransform(frame, view).astype(np.float32)))
