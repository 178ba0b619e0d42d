"""Reading pictures and files, writing formats, and digitized collections."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ..engine import Puzzle, kind_named
from ..engine.errors import OutputError
from ..vision.reading import Reading
from .arguments import (
    ArgumentError,
    PageNumbers,
    checked_size,
    naming,
    one_of,
    opened,
    pages_text,
    puzzle_of,
    seconds,
)

if TYPE_CHECKING:
    from .arguments import Source

Ocr = Literal["builtin", "tesseract", "both"]
Name = str | PathLike[str]


def read(
    source: Source,
    *,
    kind: str | None = None,
    size: tuple[int, int] | None = None,
    pages: PageNumbers = None,
    ocr: Ocr = "builtin",
    timeout: float = 10.0,
) -> list[Reading]:
    """Every grid in a picture, file, link or text, solved, in reading order.

    Raises `PuzzleLensError` if the source cannot be read or holds no puzzle.
    """
    from ..jobs.common.reading import make_settings, read_pages
    from ..jobs.common.selection import Pages, Selection

    settings, readings = make_settings(kind, checked_size(size), ocr, seconds(timeout)), []
    chosen = pages_text(pages)
    selection = Selection(None if chosen is None else Pages.parse(chosen, "pages"))
    with naming(source):
        contents = selection.of_contents(opened(source, selection.opened_pages))
        for page in read_pages(contents, settings):
            if page.error:
                raise page.error
            readings += page.readings
    return readings


def write(puzzles: Puzzle | Reading | Iterable[Puzzle | Reading], to: str = "text") -> str:
    """The text of a file or link in one of the formats of `convert`, which `read` takes again.

    Raises `PuzzleLensError` if the format cannot hold a puzzle with all its rules.
    """
    from ..formats import WRITERS, UnfitError

    one_of("to", to, [*WRITERS])
    is_many = isinstance(puzzles, Iterable) and not isinstance(puzzles, str | bytes)
    writer, parts = WRITERS[to], []
    for number, each in enumerate(puzzles if is_many else [puzzles], 1):  # pyright: ignore[reportArgumentType]
        try:
            parts.append(_record(each) if to == "json" else writer.write(puzzle_of(each)))
        except UnfitError as unfit:
            which = f"puzzle {number}: " * is_many
            raise OutputError(f"{which}the {to} format cannot hold {unfit}") from None
    return writer.head + writer.between.join(parts) + writer.tail


def _record(subject: object) -> str:
    """That of a reading keeps its doubts, so that it is never taken for a sure one."""
    from ..jobs.common.reading import read_typed
    from ..jobs.common.record import whole_record

    reading = subject if isinstance(subject, Reading) else read_typed(puzzle_of(subject), None)
    return json.dumps(whole_record(reading, None)) + "\n"


@dataclass(frozen=True)
class Collection:
    """A digitized folder, as it stood when it was opened."""

    path: Path
    readings: tuple[Reading, ...]
    """Puzzles and printed answers. Each `puzzle.record` has its `id`, `source` and `grade`."""
    failures: tuple[str, ...]
    """A line for each file or page that could not be read."""


def digitize(
    inputs: Name | Iterable[Name],
    folder: Name,
    *,
    kind: str | None = None,
    size: tuple[int, int] | None = None,
    pages: PageNumbers = None,
    ocr: Ocr = "builtin",
    timeout: float = 10.0,
    jobs: int | None = None,
) -> Collection:
    """Read files and folders into a collection, or bring it up to date, as the command does.

    It starts processes, so a script must call it under `if __name__ == "__main__":`.
    """
    from ..jobs.digitize import Options, run

    is_many = isinstance(inputs, Iterable) and not isinstance(inputs, str | bytes)
    names = [fspath(_path(name)) for name in (inputs if is_many else [inputs])]  # pyright: ignore[reportGeneralTypeIssues]
    if not names:
        raise ArgumentError("digitize() needs at least one input")
    if jobs is not None and not (isinstance(jobs, Integral) and jobs > 0):
        raise ArgumentError(f"jobs must be a whole number from 1, not {jobs!r}")
    kind = None if kind is None else kind_named(kind).name
    options = Options(kind, checked_size(size), ocr, seconds(timeout))
    with naming(None):
        run(names, Path(_path(folder)), options, pages_text(pages), jobs)
    return open_collection(folder)


def open_collection(folder: Name) -> Collection:
    """What `digitize` left in a folder, with its corrections. Nothing is solved again."""
    from ..jobs import collection
    from ..jobs.common.record import stored_reading

    path = Path(_path(folder))
    records, failures = collection.Collection(path).contents()
    readings = (replace(stored_reading(each), page=each["source"].get("page")) for each in records)
    return Collection(path, tuple(readings), tuple(failures))


def _path(name: object) -> Name:
    if not isinstance(name, str | PathLike):
        raise ArgumentError(f"expected a path, not {type(name).__name__}")
    return name
