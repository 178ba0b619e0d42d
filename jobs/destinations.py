"""Where converted puzzles go: one file, a file for each input, or a file for each puzzle."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, Protocol

from ..engine.errors import UsageError
from ..formats.atomic import atomic_file, write_atomically
from ..formats.writers import WRITERS, Writer
from .batch import Advised, Event, Wrote
from .outputs import Outputs


class Destination(Protocol):
    def add(self, file: str, data: bytes) -> Iterator[Event]: ...
    def close(self) -> Iterator[Event]: ...


def destination_for(to: str, outputs: Outputs | None, stack: ExitStack) -> Destination:
    """A file that is still open when `stack` unwinds is given up."""
    writer = WRITERS.get(to)
    if outputs is None:
        if to == "png" and sys.stdout.isatty():
            raise UsageError("a PNG cannot go to the terminal: give -o FILE.png")
        return OneFile(writer, None, stack)
    if writer is None:
        if outputs.file and outputs.suffix != f".{to}":
            raise UsageError(f"-o must be a .{to} file or a folder, such as drawings/")
        return FileEach(outputs, f".{to}")
    if outputs.file:
        return OneFile(writer, outputs.file, stack)
    return (
        FileEach(outputs, writer.suffix)
        if writer.holds_one
        else FilePerInput(writer, outputs, stack)
    )


@dataclass
class OneFile:
    """A file, opened for the first puzzle, or standard output. No `writer` means a drawing."""

    writer: Writer | None
    path: Path | None
    stack: ExitStack
    stream: BinaryIO | None = None
    count: int = 0
    files: ExitStack = field(default_factory=ExitStack)

    def add(self, file: str, data: bytes) -> Iterator[Event]:
        writer = self.writer
        if self.stream and not writer:
            raise UsageError("standard output holds one drawing: for all, give -o FOLDER/")
        lead = (writer.between if self.stream else writer.head) if writer else ""
        stream = self.stream = self.stream or self._open()
        stream.write(lead.encode() + data)
        if not self.path:
            stream.flush()
        self.count += 1
        if self.count == 2 and self.path and writer and writer.holds_one:
            yield Advised("Other programs expect one puzzle in such a file: -o FOLDER/ does that.")

    def close(self) -> Iterator[Event]:
        if self.stream:
            self.stream.write(self.writer.tail.encode() if self.writer else b"")
            self.stream.flush()
            self.files.close()
            if self.path:
                yield Wrote(self.path)

    def _open(self) -> BinaryIO:
        if not self.path:
            return sys.stdout.buffer
        self.stack.push(self.files)
        return self.files.enter_context(atomic_file(self.path))


@dataclass
class FilePerInput:
    writer: Writer
    outputs: Outputs
    stack: ExitStack
    current: tuple[str, OneFile] | None = None

    def add(self, file: str, data: bytes) -> Iterator[Event]:
        if self.current is None or self.current[0] != file:
            yield from self.close()
            path = self.outputs.claim(file, "", self.writer.suffix)
            self.current = file, OneFile(self.writer, path, self.stack)
        yield from self.current[1].add(file, data)

    def close(self) -> Iterator[Event]:
        if self.current:
            yield from self.current[1].close()


@dataclass
class FileEach:
    """The first puzzle waits, since its name has a number only if a second one follows."""

    outputs: Outputs
    suffix: str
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

    def _write(self, file: str, data: bytes, numbered: str) -> Wrote:
        path = self.outputs.claim(file, numbered, self.suffix)
        write_atomically(path, data)
        return Wrote(path)
