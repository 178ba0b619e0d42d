"""The work of `convert`: each puzzle is written as it is read."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack

from ..drawing.scene import label_marks
from ..drawing.svg import svg_file
from ..engine import Puzzle
from ..engine.errors import NoGridError, OutputError
from ..formats.cells import UnfitError
from ..formats.writers import WRITERS
from ..vision.overlay.clean_grid import draw_clean
from ..vision.picture.load import open_pictures
from ..vision.picture.save import encode
from .common.answer import Answer
from .common.batch import Advised, Event, Failed, Found
from .common.outputs import Outputs
from .common.passing_on import is_printed_answer, notices
from .common.record import error_record
from .common.record_reading import whole_record
from .common.wording import describe
from .destinations import destination_for

DRAWINGS = ("svg", "png")


class Unchecked(Answer):
    """A puzzle that was not solved, so that its status is no cause for alarm."""

    @property
    def is_from_picture(self) -> bool:
        return self.reading.mesh is not None

    def needs_attention(self) -> bool:
        return self.reading.review or (super().needs_attention() and self.is_from_picture)


def converted(
    events: Iterable[Event], to: str, outputs: Outputs | None, as_json: bool
) -> Iterator[Event]:
    """Writes the events' puzzles in the format `to`, by default to standard output."""
    numbers, refusals = Counter[str](), Counter[tuple[str, str]]()
    solved_anyway = False
    failed: set[str] = set()
    with ExitStack() as stack:
        destination = destination_for(to, outputs, failed, stack)
        for event in events:
            if not isinstance(event, Found):
                yield event
                if isinstance(event, Failed) and event.is_loss:
                    failed.add(event.file)
                if isinstance(event, Failed) and to == "json" and not outputs:
                    record = error_record(event.error, event.file, event.page)
                    yield from destination.add(event.file, json.dumps(record).encode() + b"\n")
            elif to == "json" or not is_printed_answer(event):
                numbers[event.file] += 1
                solved_anyway |= (
                    isinstance(event.answer, Unchecked) and event.answer.is_from_picture
                )
                try:
                    data = _encoded(event, to)
                except UnfitError as unfit:
                    failed.add(event.file)
                    cause = f"the {to} format cannot hold {unfit}"
                    refusals[event.file, cause] += 1
                    if refusals[event.file, cause] == 1:
                        refusal = OutputError(f"puzzle {numbers[event.file]}: {cause}")
                        yield Failed(event.file, refusal, event.answer.reading.page)
                    continue
                yield from destination.add(event.file, data)
                yield from notices(event, numbers[event.file], as_json)
            else:
                numbers[event.file] += 0
        for file in (file for file, count in numbers.items() if not count):
            failed.add(file)
            yield Failed(
                file, NoGridError("it holds only answer grids, which --to json would keep")
            )
        yield from destination.close()
    if solved_anyway:
        yield Advised("--no-check is for typed puzzles: a picture is read by solving it.")
    for (file, cause), count in refusals.items():
        if count > 1:
            yield Advised(f"{file}: {count} puzzles in all were left out, since {cause}")


def _encoded(found: Found, to: str) -> bytes:
    if to in DRAWINGS:
        return drawing_file(found.answer.reading.puzzle, to)
    if to == "json":
        return json.dumps(whole_record(found.answer.reading, found.file)).encode() + b"\n"
    return WRITERS[to].write(found.answer.reading.puzzle).encode()


def drawing_file(puzzle: Puzzle, to: str) -> bytes:
    """The puzzle alone on a clean grid, in one of the `DRAWINGS`."""
    if to == "svg":
        return svg_file(puzzle, list(label_marks(puzzle)), describe(puzzle)).encode()
    pixels = draw_clean(puzzle, list(label_marks(puzzle)))
    return encode(pixels, ".png", next(open_pictures(pixels)), "PuzzleLens")
