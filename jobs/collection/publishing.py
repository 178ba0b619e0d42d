"""Writing a collection's outputs from its store."""

import json
from itertools import chain

from ...formats.atomic import DRAFTS, atomic_file
from .catalogue import Blank, Catalogue, Entry, Failure
from .corrections import apply_corrections
from .folder import CORRECTIONS, CROPS, RECORDS, REPORT, SOLVED, Folder
from .report_page import report_page
from .store import Store
from .summary import Summary


def publish(folder: Folder, store: Store, timeout: float) -> Summary:
    """The caller holds the folder's lock."""
    faults, unused = apply_corrections(folder, store, timeout)
    catalogue = Catalogue(store)
    summary = Summary(unused=[f"{CORRECTIONS}/{name}" for name in unused])
    failures = [Failure({"file": f"{CORRECTIONS}/{name}"}, error) for name, error in faults]
    with atomic_file(folder.path / RECORDS) as file:
        for item in chain(catalogue, failures):
            summary.add(item)
            if not isinstance(item, Blank) and not (isinstance(item, Entry) and item.dismissed):
                file.write(json.dumps(item.record).encode() + b"\n")
    with atomic_file(folder.path / REPORT) as file:
        name = folder.path.resolve().name
        file.writelines(piece.encode() for piece in report_page(name, catalogue, summary))
    _tidy(folder, store)
    return summary


def _tidy(folder: Folder, store: Store) -> None:
    """Removes the pictures of what has left the collection, and a killed run's drafts."""
    crops, solved = folder.path / CROPS, folder.path / SOLVED
    stale_crops = {path.stem for path in crops.glob("[0-9a-f]" * 12 + ".jpg")}
    stale_solved = {path.name for path in solved.glob("*.solved.jpg")}
    for file, part in store.all_parts():
        stale_crops -= {grid.id for grid in part.grids}
        if part.drawn:
            stale_solved.discard(file.solved_name(part.number))
    drafts = (path for each in (folder.path, crops, solved) for path in each.glob(DRAFTS))
    for path in [*map(folder.crop, stale_crops), *map(folder.solved, stale_solved), *drafts]:
        path.unlink()
