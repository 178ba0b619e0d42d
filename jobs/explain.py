"""`explain`: every step to the solution, in words or as an HTML page."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import groupby
from pathlib import Path

from ..engine.errors import LimitError
from ..engine.tutor import Explanation, explain
from ..formats.steps import step_record, steps_text
from ..vision.reading import Reading
from .common.answer import Answer
from .common.batch import Event, Failed, Found, written
from .common.inputs import STANDARD_INPUT, is_pasted
from .common.outputs import Outputs
from .common.record import Record
from .common.request import Request
from .common.wording import caveats, describe, label
from .lesson_page import Lesson, lesson_page

MOST_PUZZLES = 100  # On a page.


def run(request: Request, output: str | None, unfold: bool) -> Iterator[Event]:
    events = request.events(lambda reading: ExplainAnswer(reading, request.timeout, not unfold))
    if not output:
        return events
    return with_pages(events, request.outputs(output, "explained").for_pages())


class ExplainAnswer(Answer):
    lists_answer_grids = False

    def __init__(self, reading: Reading, timeout: float, fold: bool = True) -> None:
        super().__init__(reading)
        self.fold = fold
        self.explanation: Explanation | None = None
        if reading.outcome.solution:
            self.explanation = explain(reading.puzzle, reading.time_left(timeout))
        self.steps = self.explanation.steps if self.explanation else ()
        self.complete = bool(self.explanation and self.explanation.complete)

    def needs_attention(self) -> bool:
        return super().needs_attention() or not self.complete

    def record(self, file: str) -> Record:
        steps = [step_record(step) for step in self.steps]
        return super().record(file) | {"steps": steps, "complete": self.complete}

    def lines(self) -> Iterator[str]:
        yield from self.grid()
        yield from steps_text(self.reading.puzzle, self.steps, self.fold)
        yield from self._warnings()

    def lesson(self, source: str) -> Lesson:
        puzzle = self.reading.puzzle
        warnings = [*caveats(self.reading), *self._warnings()]
        heading = describe(puzzle) + f" ({source})" * bool(source)
        return Lesson(heading, puzzle, self.explanation, warnings, self.marks())

    def _warnings(self) -> Iterator[str]:
        if self.reading.outcome.status in ("none", "multiple"):
            yield "There is no path to explain without exactly one solution."
        elif not self.complete:
            yield f"The time ran out after {len(self.steps)} steps. For the rest, raise --timeout."
        elif not self.steps:
            yield "The grid is full already."
        if self.steps and self.reading.review:
            yield "These steps hold only if the puzzle was read right."


def with_pages(events: Iterable[Event], outputs: Outputs) -> Iterator[Event]:
    """The events, and a page for all inputs if the output is a file, else for each."""
    first_file = ""
    for _, batch in groupby(events, lambda event: outputs.file or getattr(event, "file", None)):
        lessons: list[Lesson] = []
        whole = True
        for event in batch:
            yield event
            whole = whole and not (isinstance(event, Failed) and event.is_loss)
            if isinstance(event, Found) and isinstance(event.answer, ExplainAnswer):
                first_file = first_file if lessons else event.file
                if len(lessons) <= MOST_PUZZLES and not (event.answer.is_aside and event.number):
                    name = (
                        ""
                        if is_pasted(event.file) or event.file == STANDARD_INPUT
                        else Path(event.file).name
                    )
                    source = label(name, event.answer.reading.page, event.number).lstrip(", ")
                    lessons.append(event.answer.lesson(source))
        if lessons:
            yield from _write(first_file, lessons, outputs, whole)


def _write(file: str, lessons: list[Lesson], outputs: Outputs, whole: bool) -> Iterator[Event]:
    page = lesson_page(lessons[0].heading, lessons[:MOST_PUZZLES])
    yield written(outputs, file, "", ".html", BytesIO(outputs.signed(file, page)), whole)
    if len(lessons) > MOST_PUZZLES:
        yield Failed(file, LimitError(f"a page holds only the first {MOST_PUZZLES} puzzles"))
