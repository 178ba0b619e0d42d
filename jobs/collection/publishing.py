"""Writing a collection's outputs from its store."""

import json
from itertools import chain

from ..common.atomic import atomic_file
from .catalogue import Blank, Catalogue, Entry, Failure
from .corrections import Corrections
from .folder import CORRECTIONS, RECORDS, REPORT, Folder
from .pictures import Pictures
from .report_page import report_page
from .store import Store
from .summary import Summary


def publish(folder: Folder, store: Store, timeout: float) -> Summary:
    """The caller holds the folder's lock."""
    corrections, pictures = Corrections(folder, timeout), Pictures(folder, store)
    summary = Summary()
    for source, part in store.all_parts():
        if corrections.apply(part) | pictures.refresh(source, part):
            store.put_part(source, part)
            store.commit()
        if part.outdated and part.solved:
            summary.outdated.append(part.solved)
    catalogue, faults = Catalogue(store), corrections.faults()
    failures = [Failure({"file": f"{CORRECTIONS}/{name}"}, error) for name, error in faults]
    with atomic_file(folder.path / RECORDS) as file:
        for item in chain(catalogue, failures):
            summary.add(item)
            if not isinstance(item, Blank) and not (isinstance(item, Entry) and item.dismissed):
                file.write(json.dumps(item.record).encode() + b"\n")
    with atomic_file(folder.path / REPORT) as file:
        name = folder.path.resolve().name
        file.writelines(piece.encode() for piece in report_page(name, catalogue, summary))
    pictures.tidy()
    return summary
