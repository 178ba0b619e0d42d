"""A digitized collection. `jobs/digitize.py` brings one up to date, and `Collection` reviews it.

Reading: `sources` finds the files, `tasks` reads their parts in the workers, and `grids` is what is
kept of each reading. `identity` and `moves` follow grids and files from one run to the next.
Keeping: `folder`, `store` with its `upgrading`, `pictures`, and a person's `corrections`.
Showing: `catalogue` relates the grids, with `matching` for answers and `twins` for misread copies;
`publishing` writes the records and `report_page`, with their `summary`; `library` searches them.
"""

from .review import CROP_MARGIN, Collection, Entry, UnknownReadingError, version_of

__all__ = ["CROP_MARGIN", "Collection", "Entry", "UnknownReadingError", "version_of"]
