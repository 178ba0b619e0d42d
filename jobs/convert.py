"""`convert`: each puzzle is written as it is read, to standard output or to files."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from io import BytesIO
from tempfile import TemporaryFile
from typing import BinaryIO, Protocol

from ..drawing.marks import label_marks
from ..drawing.raster import raster
from ..drawing.scene import scene
from ..drawing.svg import svg_file
from ..engine import Puzzle
from ..engine.errors import NoGridError, OutputError, UsageError
from ..formats import WRITERS, Format, UnfitError
from ..vision.picture.load import open_pictures
from ..vision.picture.save import encode
from .common.answer import Answer
from .common.batch import (
    Advised,
    Converted,
    Event,
    Failed,
    Found,
    is_printed_answer,
    notices,
    written,
)
from .common.choice import Choice
from .common.listing import Findings, chosen, events_of, left_out_lines, listing, number_of
from .common.outputs import Outputs
from .common.record import error_record, whole_record
from .common.request import Request
from .common.wording import describe

DRAWINGS = ("svg", "png")


def run(
    request: Request, choice: Choice, to: str, output: str | None, no_check: bool
) -> Iterator[Event]:
    variant = f"{to} {choice}" if choice else to
    outputs = request.outputs(output, "converted", variant) if output and output != "-" else None
    if request.as_json and not outputs:
        raise UsageError("--json needs -o here; for records alone, use --to json")
    if no_check and choice.needs_solving:
        raise UsageError("--no-check solves nothing, so it cannot choose or sort by grade or state")
    task = Unchecked if no_check else Answer
    if choice:
        events = _chosen(request, choice, task, by_input=bool(outputs and not outputs.file))
    else:
        events = request.events(task, solve_typed=not no_check)
    return converted(events, to, outputs, request.as_json)


def _chosen(
    request: Request, choice: Choice, task: type[Answer], by_input: bool
) -> Iterator[Event]:
    """In a folder each input has its own files, so its puzzles are kept together."""
    timeout = None if task is Unchecked else request.timeout
    yield from listing(request, Findings.for_(choice), puzzles := [])
    kept, left_out = chosen(puzzles, choice)
    if by_input:
        kept.sort(key=lambda each: request.inputs.index(each.file))
    yield from events_of(kept, lambda each: task(each.reading(timeout)))
    yield from left_out_lines(puzzles, left_out, each=False)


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
                number = number_of(event, numbers[event.file])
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
                        refusal = OutputError(f"puzzle {number}: {cause}")
                        yield Failed(event.file, refusal, event.answer.reading.page)
                    continue
                yield from destination.add(event.file, data)
                yield from notices(event, number, as_json)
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
    drawn = scene(puzzle, label_marks(puzzle))
    if to == "svg":
        return svg_file(drawn, describe(puzzle)).encode()
    pixels = raster(drawn)
    return encode(pixels, ".png", next(open_pictures(pixels)), "PuzzleLens")


class Destination(Protocol):
    def add(self, file: str, data: bytes) -> Iterator[Event]: ...
    def close(self) -> Iterator[Event]: ...


def destination_for(
    to: str, outputs: Outputs | None, failed: set[str], stack: ExitStack
) -> Destination:
    """`failed` gains each input that fails. What is unwritten when `stack` unwinds is given up."""
    writer = WRITERS.get(to)
    if outputs is None:
        if to == "png" and sys.stdout.isatty():
            raise UsageError("a PNG cannot go to the terminal: give -o FILE.png")
        return StandardOutput(writer)
    if writer is None:
        if outputs.file and outputs.suffix != f".{to}":
            raise UsageError(f"-o must be a .{to} file or a folder, such as drawings/")
        return FileEach(outputs, f".{to}", failed)
    if writer.holds_one and not outputs.file:
        return FileEach(outputs, writer.suffix, failed)
    return Gathered(writer, outputs, failed, stack.enter_context(TemporaryFile()))


@dataclass
class StandardOutput:
    """No `writer` means a drawing."""

    writer: Format | None
    count: int = 0

    def add(self, file: str, data: bytes) -> Iterator[Event]:
        writer = self.writer
        if self.count and not writer:
            raise UsageError("standard output holds one drawing: for all, give -o FOLDER/")
        lead = (writer.between if self.count else writer.head) if writer else ""
        self.count += 1
        yield Converted(lead.encode() + data)

    def close(self) -> Iterator[Event]:
        if self.count and self.writer:
            yield Converted(self.writer.tail.encode())


@dataclass
class Gathered:
    """One file for all inputs or, in a folder, for each. What it may replace shows at its end."""

    writer: Format
    outputs: Outputs
    failed: set[str]
    spool: BinaryIO
    file: str = field(default="", init=False)
    count: int = 0

    def add(self, file: str, data: bytes) -> Iterator[Event]:
        if file != self.file and not self.outputs.file:
            yield from self.close()
        self.spool.write((self.writer.between if self.count else self.writer.head).encode() + data)
        self.file = file
        self.count += 1
        if self.count == 2 and self.writer.holds_one:
            yield Advised("Other programs expect one puzzle in such a file: -o FOLDER/ does that.")

    def close(self) -> Iterator[Event]:
        if self.count:
            self.spool.write(self.writer.tail.encode())
            whole = not self.failed if self.outputs.file else self.file not in self.failed
            yield written(self.outputs, self.file, "", self.writer.suffix, self.spool, whole)
            self.spool.seek(0)
            self.spool.truncate()
            self.count = 0


@dataclass
class FileEach:
    """The first puzzle waits, since its name has a number only if a second one follows."""

    outputs: Outputs
    suffix: str
    failed: set[str]
    waiting: tuple[str, bytes] | None = None
    count: int = 0

    def add(self, file: str, data: bytes) -> Iterator[Event]:
        # In a folder each input has its own names, and so its own count.
        if self.waiting and self.waiting[0] != file and not self.outputs.file:
            yield from self.close()
        elif self.waiting:
            yield self._write(*self.waiting, f".{self.count}")
        self.waiting = file, data
        self.count += 1

    def close(self) -> Iterator[Event]:
        if self.waiting:
            yield self._write(*self.waiting, f".{self.count}" if self.count > 1 else "")
        self.waiting, self.count = None, 0

    def _write(self, file: str, data: bytes, numbered: str) -> Event:
        whole = bool(numbered) or file not in self.failed
        return written(self.outputs, file, numbered, self.suffix, BytesIO(data), whole)
