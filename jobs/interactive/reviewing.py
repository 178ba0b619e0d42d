"""A digitized collection as the page steps through it."""

from dataclasses import replace
from functools import lru_cache

from ...engine import Puzzle
from ..collection import CROP_MARGIN, Collection, Entry, version_of
from ..common.record import Record


def listing(collection: Collection) -> Record:
    return _listing(collection, collection.stamp())


@lru_cache(maxsize=1)  # Each step of a review asks for it.
def _listing(collection: Collection, _stamp: object) -> Record:
    entries = [
        {"id": entry.id, "doubtful": entry.doubtful, "unsolved": _is_unsolved(entry)}
        for entry in collection.entries()
    ]
    return {"entries": entries}


def shown(collection: Collection, id: str) -> Record:
    """`margin` is that of its crop, if it has one."""
    entry = collection.entry(id)
    return {
        "id": id,
        "record": entry.record,
        "dismissed": entry.dismissed,
        "version": version_of(entry.record, entry.dismissed),
        "margin": CROP_MARGIN if entry.crop_size else None,
    }


def corrected(
    collection: Collection, id: str, puzzle: Puzzle | None, version: str | None
) -> Record:
    """Its new `version`, and the listing, since one correction may settle another reading too."""
    # The page starts from the title that was read, so one that comes back without it was cleared.
    entry = collection.correct(id, puzzle and replace(puzzle, title=puzzle.title or ""), version)
    return listing(collection) | {"version": version_of(entry.record, entry.dismissed)}


def _is_unsolved(entry: Entry) -> bool:
    record = entry.record
    return not entry.dismissed and record["role"] == "puzzle" and record["status"] != "unique"
