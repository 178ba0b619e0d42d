"""What is asked of a PDF, and which puzzles make a book, in which order."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import BinaryIO

from ...drawing.pdf import LAYOUTS, PAPERS, WIDEST_BINDING, BookPuzzle, PrintSheets, draw_book
from ...engine import KINDS, tutor
from ...engine.errors import NoGridError, PuzzleLensError, UsageError
from ...formats.cells import safe_title
from ...vision.reading import Reading
from .choice import Choice
from .listing import Listed
from .record import whole_record
from .wording import STATUSES

LONGEST_TITLE = 200  # Characters, of a book or a worksheet.
NOT_GRADED = "not graded"


@dataclass(frozen=True)
class Design:
    per_page: int | None = None
    paper: str = "a4"
    answers: bool = False
    grades: bool = True
    binding: float = 0
    """In millimetres."""
    book: str | None = None
    """Its title."""
    worksheet: str | None = None
    """Its heading."""

    def __post_init__(self) -> None:
        if self.per_page not in (None, *LAYOUTS):
            raise UsageError(f"per_page must be one of {', '.join(map(str, LAYOUTS))}")
        if self.paper not in PAPERS:
            raise UsageError(f"paper must be one of {', '.join(PAPERS)}")
        if not 0 <= self.binding <= WIDEST_BINDING:
            raise UsageError(f"the room for binding must be 0 to {WIDEST_BINDING} millimetres")
        if None not in (self.book, self.worksheet):
            raise UsageError("a PDF is a book or a worksheet, not both")
        for name, text in (("book's title", self.book), ("worksheet's heading", self.worksheet)):
            if text is not None and not 0 < len(_line(text)) <= LONGEST_TITLE:
                raise UsageError(f"the {name} must have 1 to {LONGEST_TITLE} characters")

    @property
    def puzzles_a_page(self) -> int:
        return self.per_page or (2 if self.paper == "a5" else 4)

    def sheets(self, file: BinaryIO) -> PrintSheets:
        heading = _line(self.worksheet or "")
        return PrintSheets(file, self.puzzles_a_page, self.paper, self.binding, heading)


def for_a_book(choice: Choice, design: Design) -> Choice:
    """Within a section, the easiest come first unless another order is asked for."""
    order = choice.order or ("grade",) * design.grades
    return replace(choice, distinct=True, sound=True, order=order)


def grade_of(reading: Reading, timeout: float) -> tutor.Grade | None:
    """That of its record, unless the puzzle has been edited since. None if time runs out."""
    if "grade" in reading.puzzle.record:
        with suppress(KeyError, TypeError, AttributeError):
            grade = tutor.Grade(**whole_record(reading, None)["grade"])
            if grade.label in tutor.LABELS:
                return grade
    with suppress(tutor.TimeLimitError):
        return tutor.grade(reading.puzzle, reading.time_left(timeout))
    return None


@dataclass(frozen=True)
class Book:
    printed: list[tuple[Listed, Reading, tutor.Grade | None]]
    """In the order of their numbers in the book."""
    left_out: dict[int, str]
    """Why, by their numbers in the list."""
    missing: set[str]
    """The signs that no font has."""


def write_book(
    file: BinaryIO, kept: Sequence[Listed], order: Sequence[str], design: Design, timeout: float
) -> Book:
    """Each puzzle is solved again, so that no edited record brings a wrong answer."""
    printed, left_out = [], {}
    for listed in kept:
        try:
            reading = listed.reading(timeout)
        except PuzzleLensError as error:
            left_out[listed.row.number] = str(error)
            continue
        if reading.outcome.status == "unique":
            printed.append((listed, reading, grade_of(reading, timeout) if design.grades else None))
        else:
            left_out[listed.row.number] = STATUSES[reading.outcome.status]
    if not printed:
        raise NoGridError(f"none of the chosen puzzles is fit for a book, out of {len(kept)}")
    kinds = KINDS[:: -1 if "-kind" in order else 1]
    grades = *tutor.LABELS[:: -1 if "-grade" in order else 1], NOT_GRADED
    printed.sort(key=lambda each: (kinds.index(each[0].row.kind), grades.index(_section(each[2]))))
    layout = design.puzzles_a_page, design.paper, design.binding
    contents = [_book_puzzle(design.grades, *each) for each in printed]
    return Book(printed, left_out, draw_book(file, _line(design.book or ""), contents, *layout))


def _section(grade: tutor.Grade | None) -> str:
    return grade.label if grade else NOT_GRADED


def _book_puzzle(
    grades: bool, listed: Listed, reading: Reading, grade: tutor.Grade | None
) -> BookPuzzle:
    row, solution = listed.row, reading.outcome.solution
    assert solution
    level = f"printed as {row.level}" if row.level and grades else ""
    credit = " · ".join(filter(None, (row.title, level, row.running_head)))
    return BookPuzzle(reading.puzzle, solution, _section(grade) * grades, _line(credit))


def _line(text: str) -> str:
    return " ".join(safe_title(text).split())
