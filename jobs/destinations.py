"""Where converted puzzles go: standard output, one file, or a file for each input or puzzle."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from io import BytesIO
from tempfile import TemporaryFile
from typing import BinaryIO, Protocol

from ..engine.errors import UsageError
from ..formats.writers import WRITERS, Writer
from .common.batch import Advised, Event, written
from .common.outputs import Outputs
from .report import printing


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

    writer: Writer | None
    count: int = 0

    def add(self, file: str, data: bytes) -> Iterator[Event]:
        writer = self.writer
        if self.count and not writer:
            raise UsageError("standard output holds one drawing: for all, give -o FOLDER/")
        lead = (writer.between if self.count else writer.head) if writer else ""
        self._print(lead.encode() + data)
        self.count += 1
        return iter(())

    def close(self) -> Iterator[Event]:
        if self.count and self.writer:
            self._print(self.writer.tail.encode())
        return iter(())

    def _print(self, data: bytes) -> None:
        with printing():
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()


@dataclass
class Gathered:
    """One file for all inputs or, in a folder, for each. What it may replace shows at its end."""

    writer: Writer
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
