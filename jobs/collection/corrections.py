"""A person's corrections: one text file for each reading, named by its id."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

from ...engine import Puzzle
from ...engine.errors import InvalidPuzzleError, PuzzleLensError, UnreadableInputError
from ...formats import parse_puzzles
from ...formats.cells import heading_of
from ...formats.text import write_text
from ..common.inputs import decoded
from ..common.reading import read_typed
from ..common.record import Record, error_fields, printed_fields
from .folder import CORRECTIONS, ID, Folder
from .grids import graded_record
from .store import Grid, Part

NOT_A_PUZZLE = "not a puzzle"
LONGEST_FILE = 100_000  # Bytes: many times the largest puzzle.
# What a correction may be saved as by mistake.
OTHER_SUFFIXES = ("", "json", "rtf", "txt.rtf", "doc", "docx", "odt")
UNUSED = (
    "this correction is not used, since no reading has its id: give its source again, or move it "
    "out of corrections/ and give it as an input, or delete it"
)


class Corrections:
    """The files of `corrections/`. It contains the ids that have one."""

    def __init__(self, folder: Folder, timeout: float) -> None:
        self._timeout = timeout
        self._paths: dict[str, Path] = {}
        self._faults: dict[str, Record] = {}
        self._used: set[str] = set()
        # An editor may have added a second `.txt`. Its backups and hidden files are passed over.
        for path in sorted((folder.path / CORRECTIONS).glob("[!.]*")):
            id, _, suffixes = path.name.lower().partition(".")
            if path.suffix.lower() == ".txt":
                if (first := self._paths.setdefault(id, path)) != path:
                    self._refuse(path, f"{first.name} is used for this reading: keep only one")
            elif ID.fullmatch(id) and suffixes in OTHER_SUFFIXES:
                self._refuse(path, f"a correction is plain text, named {id}.txt")

    def __contains__(self, id: object) -> bool:
        return id in self._paths

    def apply(self, part: Part) -> bool:
        """Brings its grids in line with the files. Returns whether that changed anything."""
        changed = False
        for grid in part.grids:
            self._used.add(grid.id)
            path, fault = self._paths.get(grid.id), None
            try:
                changed |= _apply(grid, path and _text(path), self._timeout)
            except PuzzleLensError as error:
                fault = self._faults[self._paths[grid.id].name] = error_fields(error)
                changed |= _apply(grid, None, self._timeout)
            changed |= fault != grid.fault
            grid.fault = fault
        part.outdated |= changed and any(grid.nodes for grid in part.grids)
        return changed

    def faults(self) -> list[tuple[str, Record]]:
        """The name and error of each file that is faulty, or fits none of the parts so far."""
        for id in self._paths.keys() - self._used:
            self._refuse(self._paths[id], UNUSED)
        return sorted(self._faults.items())

    def _refuse(self, path: Path, cause: str) -> None:
        self._faults[path.name] = error_fields(UnreadableInputError(cause))


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decoded(file.read(LONGEST_FILE))
    except OSError as error:
        raise UnreadableInputError(str(error.strerror).lower()) from None


def _apply(grid: Grid, text: str | None, timeout: float) -> bool:
    """Whether that changed anything."""
    record = grid.corrected or {}
    lacks_grade = "solution" in record and "grade" not in record
    needs_time = timeout > grid.timeout and (lacks_grade or record.get("status") == "unknown")
    if text == grid.correction and not needs_time:
        return False
    puzzle = None if text is None else parse_correction(text)
    grid.correction, grid.corrected, grid.timeout = text, None, timeout
    if puzzle:
        # The doubts of a record that was saved as a correction are settled by that.
        printed = printed_fields(grid.read) | printed_fields(puzzle.record)
        title = grid.read.get("title") if puzzle.title is None else puzzle.title
        titled = replace(puzzle, title=title, record={k: v for k, v in printed.items() if v})
        grid.corrected = graded_record(read_typed(titled, timeout), timeout)
        grid.corrected |= {"source": grid.read.get("source", {}), "corrected": True}
    return True


def correction_text(puzzle: Puzzle, grid: Grid) -> str:
    """What the puzzle does not say of its level and running head stays as it is."""
    printed = dict.fromkeys(printed_fields(grid.read), "") | printed_fields(grid.record)
    text = write_text(puzzle, printed | printed_fields(puzzle.record))
    is_cleared = "title" in grid.read and puzzle.title is not None and not puzzle.title.strip()
    return text.replace("\n", ":\n", 1) if is_cleared else text


def parse_correction(text: str) -> Puzzle | None:
    """A heading that ends in its colon gives an empty title."""
    if text.strip().rstrip(".").casefold() == NOT_A_PUZZLE:
        return None
    if "\0" in text:
        raise UnreadableInputError("a correction is plain text, and this file is not")
    first, *more = islice(parse_puzzles(text), 2)
    if more:
        raise InvalidPuzzleError("a correction is one puzzle, and this file holds more")
    headings = (line for line in text.splitlines() if heading_of(line))
    is_cleared = not first.title and next(headings, "").rstrip().endswith(":")
    return replace(first, title="") if is_cleared else first
