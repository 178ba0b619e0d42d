"""The work of `print`: puzzles in, a PDF of sheets or a book out."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryFile

from ..engine import tutor
from ..engine.errors import NoGridError
from ..vision.reading import Reading
from .common.answer import Answer
from .common.batch import Advised, Event, Failed, Found, Wrote, notices
from .common.choice import Choice
from .common.listing import Findings, chosen, events_of, left_out_lines, listing, number_of
from .common.outputs import write_file
from .common.printing import Design, for_a_book, grade_of, write_book
from .common.record import Record
from .common.request import Request
from .common.wording import STATUSES, listed


class Graded(Answer):
    """`timeout` is the time for grading, or None for no grade."""

    def __init__(self, reading: Reading, timeout: float | None) -> None:
        super().__init__(reading)
        self.grade: tutor.Grade | None = None
        if timeout and reading.outcome.solution and reading.role == "puzzle":
            self.grade = grade_of(reading, timeout)

    def record(self, file: str) -> Record:
        return super().record(file) | ({"grade": asdict(self.grade)} if self.grade else {})

    def remark(self) -> str:
        """The kind, since a Suguru and a jigsaw look alike, and what else a player should know."""
        reading, words = self.reading, [self.reading.puzzle.definition.title]
        if reading.review:
            words.append("needs review")
        elif reading.outcome.status in ("none", "multiple"):
            words.append(STATUSES[reading.outcome.status])
        elif self.grade:
            words.append(self.grade.label)
        return " · ".join(words)


def run(request: Request, choice: Choice, output: str, design: Design) -> Iterator[Event]:
    path = request.outputs(output, "sheets").sheets_path()
    if design.book:
        return _book(request, choice, path, design)
    timeout = request.timeout if design.grades else None
    if choice:
        events = _chosen(request, choice, timeout)
    else:
        events = request.events(lambda reading: Graded(reading, timeout))
    return printed(events, path, design, request.as_json)


def _book(request: Request, choice: Choice, path: Path, design: Design) -> Iterator[Event]:
    puzzles, whole, choice = [], True, for_a_book(choice, design)
    for event in listing(request, Findings.for_(choice), puzzles):
        whole = whole and not (isinstance(event, Failed) and event.is_loss)
        yield event
    if not puzzles:
        return
    kept, left_out = chosen(puzzles, choice)
    with TemporaryFile() as spool:
        book = write_book(spool, kept, choice.order, design, request.timeout)
        write_file(path, spool, whole)
    for each, reading, grade in book.printed if request.as_json else ():
        answer = Graded(reading, None)
        answer.grade = grade
        yield Found(each.file, answer, None)
    yield from left_out_lines(puzzles, left_out | book.left_out, each=True)
    yield from _ending(path, book.missing)


def _chosen(request: Request, choice: Choice, timeout: float | None) -> Iterator[Event]:
    yield from listing(request, Findings.for_(choice), puzzles := [])
    kept, left_out = chosen(puzzles, choice)
    yield from events_of(kept, lambda each: Graded(each.reading(request.timeout), timeout))
    yield from left_out_lines(puzzles, left_out, each=False)


def printed(events: Iterable[Event], path: Path, design: Design, as_json: bool) -> Iterator[Event]:
    """Draws the events' puzzles. The file is written unless there are none."""
    sheets, counts, full = None, Counter[str](), Counter[str]()
    titles: set[str] = set()
    whole = True
    with TemporaryFile() as spool:
        for event in events:
            if not isinstance(event, Found) or not isinstance(event.answer, Graded):
                whole = whole and not (isinstance(event, Failed) and event.is_loss)
                yield event
                continue
            reading = event.answer.reading
            if reading.role == "answer":
                full[event.file] += 1
                continue
            counts[event.file] += 1
            yield from notices(event, number_of(event, counts[event.file]), as_json)
            if sheets is None:
                sheets = design.sheets(spool)
            title, number = (reading.puzzle.title or "").strip(), f"No. {counts.total()}"
            answer = reading.outcome.solution if design.answers else None
            # An answer is found by its title, and a box of clippings may all be called "Sudoku".
            title = f"{number} · {title}" if answer and title in titles else title or number
            titles.add(title)
            sheets.add(reading.puzzle, title, event.answer.remark(), answer)
        for file in (file for file in full if not counts[file]):
            whole = False
            yield Failed(file, NoGridError("it holds only full grids, and no puzzle to print"))
        if sheets:
            missing = sheets.close()
            write_file(path, spool, whole)
            yield from _ending(path, missing)


def _ending(path: Path, missing: Collection[str]) -> Iterator[Event]:
    if missing:
        yield Advised(
            f"No installed font has {listed(sorted(missing))}, which show as boxes. "
            "Install one that does, such as Noto Sans, and print again."
        )
    yield Wrote(path)
