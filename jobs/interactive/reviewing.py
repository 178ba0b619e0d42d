"""A digitized collection as the page steps through it."""

from dataclasses import replace

from ...engine import Puzzle
from ..collection import CROP_MARGIN, Collection
from ..common.record import Record


def listing(collection: Collection) -> Record:
    entries = collection.entries()
    return {"entries": [{"id": entry.id, "doubtful": entry.doubtful} for entry in entries]}


def shown(collection: Collection, id: str) -> Record:
    """`margin` is that of its crop, if it has one."""
    entry = collection.entry(id)
    margin = CROP_MARGIN if entry.crop_size else None
    return {"id": id, "record": entry.record, "dismissed": entry.dismissed, "margin": margin}


def corrected(collection: Collection, id: str, puzzle: Puzzle | None) -> Record:
    """The listing afterwards, since one correction may settle another reading too."""
    # The page starts from the title that was read, so one that comes back without it was cleared.
    collection.correct(id, puzzle and replace(puzzle, title=puzzle.title or ""))
    return listing(collection)
