"""The work of `print`: puzzles in, a PDF of sheets out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryFile

from ..drawing.pdf import PrintSheets
from ..engine import tutor
from ..engine.errors import NoGridError
from ..vision.reading import Reading
from .common.answer import Answer
from .common.batch import Advised, Event, Failed, Found, Wrote, notices
from .common.choice import Choice
from .common.listing import Findings, chosen, events_of, left_out_lines, listing, number_of
from .common.outputs import write_file
from .common.record import Record
from .common.request import Request
from .common.wording import STATUSES, listed


@dataclass(frozen=True)
class Design:
    per_page: int = 4
    paper: str = "a4"
    answers: bool = False


class Graded(Answer):
    """`timeout` is the time for grading, or None for no grade."""

    def __init__(self, reading: Reading, timeout: float | None) -> None:
        super().__init__(reading)
        self.grade = None
        if timeout and reading.outcome.solution and reading.role == "puzzle":
            with suppress(tutor.TimeLimitError):
                self.grade = tutor.grade(reading.puzzle, reading.time_left(timeout))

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


def run(
    request: Request,
    choice: Choice,
    output: str,
    per_page: int,
    paper: str,
    answers: bool,
    no_grades: bool,
) -> Iterator[Event]:
    path = request.outputs(output, "sheets").sheets_path()
    timeout = None if no_grades else request.timeout
    if choice:
        events = _chosen(request, choice, timeout)
    else:
        events = request.events(lambda reading: Graded(reading, timeout))
    return printed(events, path, Design(per_page, paper, answers), request.as_json)


def _chosen(request: Request, choice: Choice, timeout: float | None) -> Iterator[Event]:
    puzzles = yield from listing(request, Findings.for_(choice))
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
                sheets = PrintSheets(spool, design.per_page, design.paper)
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
            sheets.close()
            write_file(path, spool, whole)
    if sheets:
        if missing := sheets.typesetter.missing:
            yield Advised(
                f"No installed font has {listed(sorted(missing))}, which show as boxes. "
                "Install one that does, such as Noto Sans, and print again."
            )
        yield Wrote(path)
