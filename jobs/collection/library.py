"""A collection's records, ready to be searched again and again."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Lock

from ...engine.errors import UnreadableInputError
from ..common.choice import Row, duplicates
from ..common.listing import Listed, is_collected
from .folder import RECORDS

_loading = Lock()  # Requests that come together would each read the whole file.


@dataclass(frozen=True)
class Library:
    puzzles: list[Listed]
    """Numbered as by `list`."""
    answers: list[Listed]
    """Numbered among themselves."""
    repeats: dict[int, str]
    """By number, which puzzle a duplicate repeats."""
    by_id: dict[str, Listed]
    """Of exact copies of a page, the first."""


def library_in(folder: Path) -> Library:
    """It is read again only when its file has changed."""
    try:
        status = (path := folder / RECORDS).stat()
        with _loading:
            return _loaded(path, status.st_ino, status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise UnreadableInputError(
            f"{folder / RECORDS}: {str(error.strerror).lower()}; `digitize` writes it again"
        ) from None


@lru_cache(maxsize=1)
def _loaded(path: Path, *_stamp: int) -> Library:
    grids: dict[str, list[Listed]] = {"puzzle": [], "answer": []}
    with path.open("rb") as file:
        for line in file:
            with suppress(ValueError, RecursionError):
                if isinstance(record := json.loads(line), dict) and is_collected(record):
                    same = grids[record["role"]]
                    same.append(Listed(Row.of(len(same) + 1, record), str(path), line))
                    continue
                if isinstance(record, dict) and "error" in record:
                    continue
            if line.strip():
                raise UnreadableInputError(f"{path} has been edited: `digitize` writes it again")
    puzzles, answers = grids.values()
    by_id = {each.row.id: each for each in reversed(puzzles + answers)}
    return Library(puzzles, answers, duplicates([each.row for each in puzzles]), by_id)
