"""Working through the inputs of a command. One that fails spares the others."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..engine.errors import PuzzleLensError
from ..formats.atomic import write_atomically
from ..vision.observer import Observer
from ..vision.picture import Picture
from ..vision.reading import Reading
from ..vision.settings import Settings
from .answers import Answer
from .drawings import drawings
from .inputs import open_input
from .outputs import Outputs, stems
from .pages import ALL_PAGES, Pages
from .reading import Sheet, read_sheets


@dataclass(frozen=True)
class Found:
    """`number` counts the grids of a page from 1, and is None where there is only one."""

    file: str
    answer: Answer
    number: int | None


@dataclass(frozen=True)
class Failed:
    file: str
    error: PuzzleLensError
    page: int | None = None


@dataclass(frozen=True)
class Wrote:
    path: Path


@dataclass(frozen=True)
class Advised:
    text: str


Event = Found | Failed | Wrote | Advised
Task = Callable[[Reading], Answer]


def run_batch(
    inputs: Sequence[str],
    settings: Settings,
    task: Task,
    outputs: Outputs | None,
    debug: Path | None,
    pages: Pages = ALL_PAGES,
    solve_typed: bool = True,
) -> Iterator[Event]:
    debug_stems: set[str] = set()
    for name in inputs:
        stem = next(stem for stem in stems(name) if stem not in debug_stems) if debug else ""
        debug_stems.add(stem)
        try:
            observe = partial(_observer, debug and debug / stem)
            sheets = read_sheets(open_input(name, pages), settings, observe, solve_typed)
            yield from _run_one(name, sheets, task, outputs)
        except PuzzleLensError as error:
            yield Failed(name, error)


def _observer(debug: Path | None, picture: Picture) -> Observer | None:
    if debug is None:
        return None
    from ..vision.debug import DebugPictures

    prefix = f"{debug}.p{picture.page}" if picture.page else debug
    return DebugPictures(
        picture, lambda stage, png: write_atomically(Path(f"{prefix}.{stage}"), png)
    )


def _run_one(
    name: str, sheets: Iterable[Sheet], task: Task, outputs: Outputs | None
) -> Iterator[Event]:
    # The first picture waits, since its name has a number only if a second one follows.
    waiting: list[tuple[str, str, bytes]] = []
    count = 0
    failure = None
    try:
        for sheet in sheets:
            picture = sheet.picture
            if sheet.error:
                yield Failed(name, sheet.error, picture.page if picture else None)
            answers = [task(reading) for reading in sheet.readings]
            for number, answer in enumerate(answers, 1):
                yield Found(name, answer, number if len(answers) > 1 else None)
            if outputs:
                on_photo = picture is not None and outputs.clean != "always"
                for answer in answers:
                    yield from map(Advised, answer.drawing_advice(on_photo))
                for page, suffix, data in drawings(name, picture, answers, outputs):
                    count += 1
                    waiting.append((f".p{page}" if page else f".{count}", suffix, data))
                    while count > 1 and waiting:
                        yield Wrote(outputs.write(name, *waiting.pop(0)))
    except PuzzleLensError as error:
        failure = error
    if outputs and waiting and count == 1:
        yield Wrote(outputs.write(name, "", *waiting[0][1:]))
    if failure:
        raise failure
