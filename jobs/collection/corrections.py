"""A person's corrections: one text file for each reading, named by its id."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from ...engine import Puzzle
from ...engine.errors import InvalidPuzzleError, PuzzleLensError, UnreadableInputError
from ...formats.atomic import write_atomically
from ...formats.native import Recorded
from ...formats.text_input import parse_puzzles
from ...vision.document import open_document
from ...vision.mesh import Mesh
from ...vision.reading import Reading
from ..inputs import RESAVE
from ..reading import read_typed
from ..recall import recall
from ..record import Record, error_fields
from .folder import CORRECTIONS, Folder
from .grids import graded_record, solved_picture, unpacked
from .sources import digest_of, stamp_of
from .store import File, Grid, Part, Store

NOT_A_PUZZLE = "not a puzzle"
LONGEST_FILE = 100_000  # Bytes: many times the largest puzzle.


def apply_corrections(
    folder: Folder, store: Store, timeout: float
) -> tuple[list[tuple[str, Record]], list[str]]:
    """Brings the store and the solved pictures in line with the files of `corrections/`.

    Returns the name and error of each file that is faulty, and the names that fit no reading.
    """
    paths = {path.name.partition(".")[0].lower(): path for path in _files(folder)}
    unused, faults = set(paths), {}
    for file, part in store.all_parts():
        changed = False
        for grid in part.grids:
            unused.discard(grid.id)
            path, fault = paths.get(grid.id), None
            try:
                changed |= _apply(grid, path and _text(path), timeout)
            except PuzzleLensError as error:
                fault = faults[paths[grid.id].name] = error_fields(error)
                changed |= _apply(grid, None, timeout)
            changed |= fault != grid.fault
            grid.fault = fault
        if changed:
            _redraw(folder, file, part)
            store.put_part(file, part)
    return sorted(faults.items()), sorted(paths[id].name for id in unused)


def _files(folder: Folder) -> Iterator[Path]:
    """An editor may have added a second `.txt`. Its backups and hidden files are passed over."""
    paths = sorted((folder.path / CORRECTIONS).glob("[!.]*"), reverse=True)
    return (path for path in paths if path.suffix.lower() == ".txt")


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return file.read(LONGEST_FILE).decode("utf-8-sig", "replace")
    except OSError as error:
        raise UnreadableInputError(str(error.strerror).lower()) from None


def _apply(grid: Grid, text: str | None, timeout: float) -> bool:
    """Whether that changed anything."""
    if text == grid.correction:
        return False
    puzzle = None if text is None else parse_correction(text)
    grid.correction, grid.corrected = text, None
    if puzzle:
        titled = replace(puzzle, title=puzzle.title or grid.read.get("title"))
        grid.corrected = graded_record(read_typed(titled, timeout), timeout)
        grid.corrected |= {"source": grid.read.get("source", {}), "corrected": True}
    return True


def parse_correction(text: str) -> Puzzle | None:
    if text.strip().rstrip(".").casefold() == NOT_A_PUZZLE:
        return None
    if "\0" in text:
        raise UnreadableInputError(f"the file is not UTF-8 text: {RESAVE}")
    first, *more = islice(parse_puzzles(text), 2)
    if more:
        raise InvalidPuzzleError("a correction is one puzzle, and this file holds more")
    return first.plain() if isinstance(first, Recorded) else first


def _redraw(folder: Folder, file: File, part: Part) -> None:
    """Without its source the picture is removed, since it would show the old reading."""
    source, data = Path(file.key), None
    readings = [_placed(grid) for grid in part.grids if grid.nodes and not grid.dismissed]
    with suppress(OSError, PuzzleLensError):
        if readings and (stamp_of(source) == file.stamp or digest_of(source) == file.digest):
            with closing(open_document(source)) as document:
                data = solved_picture(document.picture(part.number), readings)
    part.drawn = data is not None
    if data:
        write_atomically(folder.solved(file.solved_name(part.number)), data)


def _placed(grid: Grid) -> Reading:
    """A correction of another size is spread over the same outline."""
    reading, mesh = recall(grid.record), unpacked(grid.nodes or "", grid.read["rows"])
    rows = np.linspace(0, mesh.rows, reading.puzzle.rows + 1)
    cols = np.linspace(0, mesh.cols, reading.puzzle.cols + 1)
    return replace(reading, mesh=Mesh(mesh.locate(rows, cols)))
