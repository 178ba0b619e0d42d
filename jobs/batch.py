"""Working through the inputs of `solve`, `read` or `check`. One that fails spares the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..engine.errors import PuzzleLensError
from ..formats.atomic import write_atomically
from ..vision.annotate import Show, annotate, marks_for
from ..vision.observer import Observer
from ..vision.picture import Picture, memory_limit
from ..vision.reading import Reading
from ..vision.settings import Settings
from .inputs import open_input
from .outputs import Outputs, stems
from .reading import read_sheets


@dataclass(frozen=True)
class Found:
    """`number` counts the grids of a page from 1, and is None where there is only one."""

    file: str
    reading: Reading
    number: int | None


@dataclass(frozen=True)
class Failed:
    file: str
    error: PuzzleLensError
    page: int | None = None


@dataclass(frozen=True)
class Wrote:
    path: Path


Event = Found | Failed | Wrote


def run_batch(
    inputs: Sequence[str],
    settings: Settings,
    show: Show,
    outputs: Outputs | None,
    debug: Path | None,
) -> Iterator[Event]:
    debug_stems: set[str] = set()
    for name in inputs:
        stem = next(stem for stem in stems(name) if stem not in debug_stems) if debug else ""
        debug_stems.add(stem)
        try:
            yield from _run_one(name, settings, show, outputs, debug and debug / stem)
        except PuzzleLensError as error:
            yield Failed(name, error)


def _run_one(
    name: str, settings: Settings, show: Show, outputs: Outputs | None, debug: Path | None
) -> Iterator[Event]:
    def observe(picture: Picture) -> Observer | None:
        if debug is None:
            return None
        from ..vision.debug import DebugPictures

        prefix = f"{debug}.p{picture.page}" if picture.page else debug
        return DebugPictures(
            picture, lambda stage, png: write_atomically(Path(f"{prefix}.{stage}"), png)
        )

    # The first picture waits, since its name has a page number only if a second one follows.
    waiting: list[tuple[int | None, str, bytes]] = []
    several = False
    failure = None
    try:
        for sheet in read_sheets(open_input(name), settings, observe):
            picture, readings = sheet.picture, sheet.readings
            if sheet.error:
                yield Failed(name, sheet.error, picture.page if picture else None)
            for number, reading in enumerate(readings, 1):
                yield Found(name, reading, number if len(readings) > 1 else None)
            has_puzzle = any(reading.role == "puzzle" for reading in readings)
            if outputs and picture and (has_puzzle or (readings and picture.page is None)):
                with memory_limit():
                    pixels = annotate(picture, [(each, marks_for(each, show)) for each in readings])
                waiting.append((picture.page, *outputs.encode(name, picture, pixels)))
                several = several or len(waiting) > 1
                while several and waiting:
                    yield Wrote(outputs.write(name, *waiting.pop(0)))
    except PuzzleLensError as error:
        failure = error
    if outputs and waiting and not several:
        yield Wrote(outputs.write(name, None, *waiting[0][1:]))
    if failure:
        raise failure
