"""Working through the inputs of a command. One that fails spares the others."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from ...engine import Puzzle
from ...engine.errors import PuzzleLensError, UsageError
from ...vision.debug import Observer
from ...vision.picture import Picture
from ...vision.picture.load import HEAD_BYTES, is_picture
from ...vision.reading import Reading
from ...vision.settings import Settings
from .answer import Answer
from .drawings import CRAMPED, Drawn, drawings
from .inputs import open_input
from .outputs import Outputs
from .reading import InputPage, read_pages
from .selection import EVERYTHING, Selection
from .wording import label, printable, summary


@dataclass(frozen=True)
class Found:
    """`number` counts the grids of a page from 1, and is None where there is only one."""

    file: str
    answer: Answer
    number: int | None
    picture: Picture | None = field(default=None, kw_only=True)
    """It serves until the next event is asked for."""

    def text(self) -> str:
        answer, reading = self.answer, self.answer.reading
        lines = [printable(f"{label(self.file, reading.page, self.number)}: {summary(reading)}")]
        if answer.lists_answer_grids or not (answer.is_aside and self.number):
            lines += answer.lines()
        return "\n".join(lines) + "\n"


@dataclass(frozen=True)
class Failed:
    file: str
    error: PuzzleLensError
    page: int | None = None

    @property
    def is_loss(self) -> bool:
        """Whether puzzles are missing for it, which a warning does not mean."""
        return self.error.exit_code > 1


@dataclass(frozen=True)
class Wrote:
    path: Path


@dataclass(frozen=True)
class Advised:
    text: str
    file: str | None = None
    """The input that it is about, if it comes among that input's grids."""


@dataclass(frozen=True)
class Converted:
    """A piece of a file that goes to standard output as it is."""

    data: bytes | str


Event = Found | Failed | Wrote | Advised | Converted
NO_PHOTO = "--crop is for pictures, and this input is typed: use --clean"
Task = Callable[[Reading], Answer]


def run_batch(
    inputs: Sequence[str],
    settings: Settings,
    task: Task,
    outputs: Outputs | None,
    debug: Path | None,
    selection: Selection = EVERYTHING,
    solve_typed: bool = True,
    only: str | None = None,
) -> Iterator[Event]:
    """Works through all the `inputs`, or `only` one of them."""
    stages = Outputs(inputs, f"{debug}/", "") if debug else None
    # An option for pictures has its use if any input is one.
    idle = "--debug" if debug else "--ocr" if settings.rereader else None
    idle = None if idle and any(map(_is_picture_file, inputs)) else idle
    for name in inputs if only is None else [only]:
        try:
            contents = selection.of_contents(open_input(name, selection.opened_pages))
            contents = _pictures_only(contents, idle) if idle else contents
            pages = read_pages(contents, settings, partial(_observer, stages, name), solve_typed)
            pages = _only_one(pages) if settings.corrections else selection.of_pages(pages)
            yield from _run_one(name, pages, task, outputs)
        except PuzzleLensError as error:
            yield Failed(name, error)


def written(
    outputs: Outputs, name: str, numbered: str, suffix: str, content: BinaryIO, whole: bool = True
) -> Event:
    try:
        return Wrote(outputs.write(name, numbered, suffix, content, whole))
    except PuzzleLensError as error:
        return Failed(name, error)


def _is_picture_file(name: str) -> bool:
    with suppress(OSError, ValueError):
        if Path(name).is_file():  # To look into a pipe would use it up.
            with Path(name).open("rb") as file:
                return is_picture(file.read(HEAD_BYTES))
    return False


def _pictures_only(contents: Iterable[Picture | Puzzle], option: str) -> Iterator[Picture]:
    for content in contents:
        if isinstance(content, Puzzle):
            raise UsageError(f"{option} is for pictures, and this input is typed")
        yield content


def _only_one(pages: Iterable[InputPage]) -> list[InputPage]:
    """A correction is meant for one page, and would spoil the others."""
    first_two = list(islice(pages, 2))
    if len(first_two) > 1:
        raise UsageError("say which page to correct with --pages")
    return first_two


def _observer(stages: Outputs | None, name: str, picture: Picture) -> Observer | None:
    if stages is None:
        return None
    from ...vision.debug import DebugPictures

    def keep(stage: str, png: bytes) -> None:
        stages.write(name, f".p{picture.page}" if picture.page else "", f".{stage}", BytesIO(png))

    return DebugPictures(picture, keep)


def _run_one(
    name: str, pages: Iterable[InputPage], task: Task, outputs: Outputs | None
) -> Iterator[Event]:
    # The first picture waits, since its name has a number only if a second one follows.
    waiting: list[Drawn] = []
    count, whole, failure = 0, True, None
    try:
        for page in pages:
            picture = page.picture
            if outputs and outputs.view == "crop" and not picture:
                raise UsageError(NO_PHOTO)
            if page.error:
                whole = False
                yield Failed(name, page.error, picture.page if picture else None)
            answers = [task(reading) for reading in page.readings]
            for number, answer in enumerate(answers, 1):
                yield Found(name, answer, number if len(answers) > 1 else None, picture=picture)
            for reading in page.readings:
                for sentence in reading.unread:
                    yield Advised(f"{label(name, reading.page)}: {sentence}", name)
            if outputs:
                view = outputs.view if picture else "clean"
                for answer in answers:
                    yield from map(Advised, answer.drawing_advice(view))
                for drawing in drawings(name, page, answers, outputs):
                    count += 1
                    waiting.append(drawing)
                    yield from [Advised(CRAMPED)] * drawing.is_cramped
                    while count > 1 and waiting:
                        place, suffix, data, _ = waiting.pop(0)
                        numbered = f".p{place}" if place else f".{count - len(waiting)}"
                        yield Wrote(outputs.write(name, numbered, suffix, BytesIO(data)))
    except PuzzleLensError as error:
        whole, failure = False, error
    if failure:
        yield Failed(name, failure)
    if outputs and count == 1:
        place, suffix, data, _ = waiting[0]
        # Other runs may ask for the document's other pages.
        numbered = f".p{place}" if place and outputs.selection.pages and not outputs.file else ""
        yield written(outputs, name, numbered, suffix, BytesIO(data), whole)
    elif outputs and outputs.draws_typed and whole and not count:
        yield Advised(f"{name}: no picture is written, since it holds only answer grids")


class UnsoundPuzzleError(PuzzleLensError):
    """The puzzle was passed on, but it is not unique or needs review."""

    code = "unsound"
    exit_code = 1


def is_printed_answer(found: Found) -> bool:
    """Whether this is an answer grid from a page or a book, not a picture taken for its sake."""
    reading = found.answer.reading
    is_in_company = found.number or reading.page or reading.puzzle.record
    return found.answer.is_aside and bool(is_in_company)


def notices(found: Found, number: int, as_json: bool) -> Iterator[Event]:
    """The record if records are printed, or else a line on a puzzle that needs a look."""
    answer = found.answer
    if as_json:
        yield found
    elif answer.needs_attention() and not answer.is_aside:
        warning = UnsoundPuzzleError(f"puzzle {number}: {summary(answer.reading)}")
        yield Failed(found.file, warning, answer.reading.page)
