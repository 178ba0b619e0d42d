"""`explain`: every step to the solution, in words, as a page, as pictures or as a PDF."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import groupby
from pathlib import Path

from ..drawing.marks import Mark, Ring
from ..drawing.svg import svg_file
from ..engine.errors import LimitError, MistakeError, PuzzleLensError, UsageError
from ..engine.tutor import Explanation, Position, explain
from ..formats.saved_game import struck_options
from ..formats.steps import step_record, steps_text
from ..vision.picture import Picture
from ..vision.picture.save import encode
from ..vision.reading import Reading
from .common.answer import Answer
from .common.batch import NO_PHOTO, Advised, Event, Failed, Found, written
from .common.drawings import as_picture
from .common.inputs import STANDARD_INPUT, is_pasted
from .common.outputs import Outputs, View
from .common.record import Record, reading_record
from .common.request import Drawing, Request
from .common.wording import caveats, describe, label, printable, where_to_look
from .lesson.files import lesson_gif, lessons_pdf
from .lesson.frames import Lesson
from .lesson.page import lesson_page

MOST_PUZZLES = 100  # In one file.
FORMS = {".html": "html", ".htm": "html", ".pdf": "pdf", ".gif": "gif"}


@dataclass(frozen=True)
class Form:
    """What a lesson is made into: `html`, `pdf`, `gif`, or frames as `png` or `svg`."""

    name: str
    view: View = "photo"
    unfold: bool = False
    paper: str = "a4"

    def __post_init__(self) -> None:
        if self.name == "svg" and self.view == "crop":
            raise UsageError("--crop draws on the photo, which an SVG cannot hold: use png")

    @property
    def is_on_photo(self) -> bool:
        """A page is lighter and sharper on a clean grid, so it takes the photo only on request."""
        return self.view == "crop" or (self.view == "photo" and self.name not in ("html", "svg"))

    def file(self, lessons: list[Lesson], comment: str = "") -> bytes:
        if self.name == "gif":
            return lesson_gif(lessons[0], comment)
        if self.name == "pdf":
            return lessons_pdf(lessons, self.paper)
        page = lesson_page(lessons[0].heading, lessons, self.unfold)
        return (page + f"<!-- {comment} -->\n" * bool(comment)).encode()


def run(
    request: Request,
    output: str | None,
    unfold: bool,
    from_entries: bool,
    frames: str | None,
    crop: bool,
    clean: bool,
    paper: str | None,
) -> Iterator[Event]:
    view = Drawing(crop=crop, clean=clean).view
    if not output and (frames or paper or view != "photo"):
        raise UsageError("--frames, --crop, --clean and --paper say what to draw, so they need -o")
    events = request.events(lambda r: ExplainAnswer(r, request.timeout, not unfold, from_entries))
    if not output:
        return events
    variant = "entries" * from_entries + view * (view != "photo")
    outputs = request.outputs(output, "explained", variant)
    if frames and outputs.file:
        raise UsageError(f"--frames makes many files: -o must be a folder, such as {output}/")
    if not (name := frames or FORMS.get((outputs.suffix or "") if outputs.file else ".html")):
        raise UsageError("-o must be an .html, .pdf or .gif file, or a folder, such as steps/")
    if paper and name != "pdf":
        raise UsageError("--paper is for -o FILE.pdf")
    if name == "gif" and outputs.is_several:
        raise UsageError("an animation shows one puzzle: give one input")
    return with_lessons(events, outputs, Form(name, view, unfold, paper or "a4"))


class ExplainAnswer(Answer):
    lists_answer_grids = False

    def __init__(
        self, reading: Reading, timeout: float, fold: bool = True, from_entries: bool = False
    ) -> None:
        super().__init__(reading)
        self.fold, self.from_entries = fold, from_entries
        self.explanation: Explanation | None = None
        self.fault: str | None = None
        """What is wrong in the player's position."""
        if reading.outcome.solution:
            try:
                self.explanation = explanation_of(reading, timeout, from_entries)
            except MistakeError as error:
                self.fault = str(error)
        self.steps = self.explanation.steps if self.explanation else ()
        self.complete = bool(self.explanation and self.explanation.complete)

    def needs_attention(self) -> bool:
        return super().needs_attention() or not self.complete

    def record(self, file: str) -> Record:
        record = reading_record(self.reading, file, mistakes=self.from_entries)
        steps = [step_record(step) for step in self.steps]
        return record | {"steps": steps, "complete": self.complete}

    def lines(self) -> Iterator[str]:
        puzzle = self.reading.puzzle
        yield from (
            self.grid(puzzle.entries, self.reading.mistakes) if self.from_entries else self.grid()
        )
        yield from steps_text(puzzle, self.steps, self.fold)
        yield from self.warnings()

    def marks(self) -> list[Mark]:
        wrong = [Ring(cell, "wrong") for cell in self.reading.mistakes if self.fault]
        return [*super().marks(), *wrong]

    def lesson(self, source: str, form: Form, picture: Picture | None = None) -> Lesson:
        reading, puzzle = self.reading, self.reading.puzzle
        # Without `review`, whose advice is about flags of the command line.
        warnings = [*caveats(replace(reading, review=False)), *self.warnings()]
        heading = describe(puzzle) + f" ({source})" * bool(source)
        start = self.explanation.start if self.explanation else None
        start = start or Position.of(puzzle, entries=self.from_entries)
        lesson = Lesson(heading, start, self.steps, warnings, self.marks())
        if picture and form.is_on_photo:
            return lesson.on_photo(picture, reading, straighten=form.view == "crop")
        if form.view == "crop":
            raise UsageError(NO_PHOTO)
        return lesson

    def warnings(self) -> Iterator[str]:
        if self.reading.outcome.status in ("none", "multiple"):
            yield "There is no path to explain without exactly one solution."
        elif self.fault:
            yield f"{self.fault} No path leads on from there."
        elif not self.complete:
            yield f"The time ran out after {len(self.steps)} steps. For the rest, raise --timeout."
        elif not self.steps:
            yield "The grid is full already."
        if self.steps and self.reading.review:
            yield "These steps hold only if the puzzle was read right."


def explanation_of(reading: Reading, timeout: float, from_entries: bool) -> Explanation:
    """A saved game's struck options are part of the player's position."""
    puzzle = reading.puzzle
    if not from_entries:
        return explain(puzzle, reading.time_left(timeout))
    if reading.suspects:
        wrong = ", ".join(map(puzzle.cell_name, reading.mistakes))
        raise MistakeError(f"Wrong: {wrong}. " * bool(wrong) + where_to_look(reading))
    struck = struck_options(puzzle.record, puzzle) if puzzle.record.get("struck") else ()
    return explain(Position.of(puzzle, struck), reading.time_left(timeout))


def with_lessons(events: Iterable[Event], outputs: Outputs, form: Form) -> Iterator[Event]:
    """The events, and the files for all inputs if the output is a file, else for each."""
    for _, batch in groupby(events, lambda event: outputs.file or getattr(event, "file", None)):
        lessons: list[Lesson] = []
        whole, file = True, ""
        for event in batch:
            yield event
            whole = whole and not (isinstance(event, Failed) and event.is_loss)
            if isinstance(event, Found) and len(lessons) <= MOST_PUZZLES:
                file = file if lessons else event.file
                try:
                    lessons += _lessons(event, form)
                except PuzzleLensError as error:
                    whole = False
                    yield Failed(event.file, error)
        try:
            yield from _write(file, lessons[:MOST_PUZZLES], outputs, form, whole)
        except PuzzleLensError as error:
            yield Failed(file, error)
        if len(lessons) > MOST_PUZZLES:
            yield Failed(file, LimitError(f"only the first {MOST_PUZZLES} puzzles are drawn"))


def _lessons(found: Found, form: Form) -> list[Lesson]:
    answer, file = found.answer, found.file
    if not isinstance(answer, ExplainAnswer) or (answer.is_aside and found.number):
        return []
    name = "" if is_pasted(file) or file == STANDARD_INPUT else Path(file).name
    source = label(name, answer.reading.page, found.number).lstrip(", ")
    return [answer.lesson(source, form, found.picture)]


def _write(
    file: str, lessons: list[Lesson], outputs: Outputs, form: Form, whole: bool
) -> Iterator[Event]:
    suffix, signature = f".{form.name}", outputs.signature(file)
    if lessons and form.name in ("html", "pdf"):
        yield written(outputs, file, "", suffix, BytesIO(form.file(lessons, signature)), whole)
        return
    for number, lesson in enumerate(lessons, 1):
        numbered = f".{number}" * (len(lessons) > 1)
        if form.name == "gif":
            content = BytesIO(form.file([lesson], signature))
            yield written(outputs, file, numbered, suffix, content, whole)
        else:
            first, *rest = outputs.write_series(
                file, numbered, suffix, _frames(file, lesson, outputs, form)
            )
            yield Advised(printable(f"Wrote {first}" + (f" to {rest[-1].name}" if rest else "")))


def _frames(file: str, lesson: Lesson, outputs: Outputs, form: Form) -> Iterator[bytes]:
    if form.name == "svg":
        view = lesson.view()
        for frame in lesson.frames():
            yield outputs.signed(file, svg_file(lesson.scene(frame, view), frame.text))
    else:
        for _, pixels in lesson.pictures():
            yield encode(pixels, ".png", as_picture(pixels), outputs.signature(file))
