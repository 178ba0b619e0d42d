"""Turning an argument into pictures or typed puzzles."""

import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, cast

from ... import formats
from ...engine import Puzzle
from ...engine.errors import InvalidPuzzleError, LimitError, PuzzleLensError, UnreadableInputError
from ...vision.picture import Picture, memory_limit
from ...vision.picture.load import HEAD_BYTES, is_picture, open_pictures
from ...vision.picture.wrong_files import ANY_INPUT, is_stranger, refusal
from .selection import ALL_PAGES, Pages

Contents = Iterator[Picture] | Iterator[Puzzle]

STANDARD_INPUT = "-"
RECORDS = "puzzles.jsonl"
_TECTONIC_HELPER = r"(?i)tec[tx]_.*|.*\.tect"
_OUR_SUFFIXES = (".json", ".jsonl", ".txt")


def open_input(name: str, pages: Pages = ALL_PAGES) -> Contents:
    """`name` is a file, a collection's folder, `-`, a link or a pasted puzzle line."""
    if name == STANDARD_INPUT:
        return open_stream(sys.stdin.buffer, pages)
    if is_pasted(name):
        return _typed([name])
    return open_file(Path(name), pages)


def is_pasted(name: str) -> bool:
    return not os.path.lexists(name) and formats.is_pasted_puzzle(name)


def input_path(path: Path) -> Path:
    """A collection's folder stands for its records."""
    return path / RECORDS if os.path.isdir(path) else path  # noqa: PTH112 (Path's own may raise.)


def open_file(path: Path, pages: Pages = ALL_PAGES) -> Contents:
    # A generator's type cannot say that its items are all of one kind.
    return cast(Contents, _file_contents(path, pages))


def _file_contents(path: Path, pages: Pages) -> Iterator[Picture | Puzzle]:
    file = input_path(path)
    if file != path and not os.path.lexists(file):
        raise UnreadableInputError(
            "is a directory, and no collection: name its files, or `digitize` it first"
        )
    with reading_errors(), file.open("rb") as stream:
        yield from open_named(file.name, stream, pages)


def open_named(name: str, stream: io.BufferedReader, pages: Pages = ALL_PAGES) -> Contents:
    """Like `open_stream`, with advice where the file's name is one of Tectonic Helper's."""
    if re.fullmatch(_TECTONIC_HELPER, name) and not is_picture(stream.peek(HEAD_BYTES)):
        return cast(Contents, _tectonic_helper(Path(name), stream))
    return open_stream(stream, pages, name)


def open_stream(stream: BinaryIO, pages: Pages = ALL_PAGES, name: str = "") -> Contents:
    """Text is read as its puzzles are asked for, so that a file of any length fits."""
    with reading_errors():
        head = stream.read(HEAD_BYTES)
        if not head:
            raise UnreadableInputError("the file is empty")
        if is_picture(head):
            with memory_limit():
                return open_pictures(head + stream.read(), pages.among)
    # A film, say, is turned away before it is read.
    if is_stranger(head) or re.search(r"[\0-\x06]", decoded(head)):
        raise refusal(head, name, ANY_INPUT)
    whole = io.BufferedReader(_Rewound(head, stream))
    return _typed(io.TextIOWrapper(whole, json.detect_encoding(head), "replace"))


def decoded(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    return data.decode(json.detect_encoding(data), "replace")


class _Rewound(io.RawIOBase):
    """A stream with its head put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:  # noqa: ANN401
        # By lines, so that a pipe's puzzle does not wait for the next.
        data = self._head.read(len(buffer)) or self._rest.readline(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _typed(pieces: Iterable[str]) -> Iterator[Puzzle]:
    is_garbled = False

    def watched(piece: str) -> str:
        nonlocal is_garbled
        is_garbled |= "\N{REPLACEMENT CHARACTER}" in piece
        return piece

    try:
        with reading_errors():
            yield from formats.parse_puzzles(map(watched, pieces))
    except InvalidPuzzleError as error:
        if not is_garbled:
            raise
        raise InvalidPuzzleError(f"{error} (some signs are not UTF-8: save it as that)") from None


def _tectonic_helper(path: Path, stream: BinaryIO) -> Iterator[Picture | Puzzle]:
    """That program's format is undescribed, so only what may be our own file is tried."""
    advice = "Tectonic Helper's own files cannot be read, but a screenshot of the puzzle can"
    if path.suffix.lower() not in _OUR_SUFFIXES:
        raise UnreadableInputError(advice)
    try:
        yield from open_stream(stream)
    except PuzzleLensError as error:
        raise type(error)(f"{error} ({advice})") from None


@contextmanager
def reading_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnreadableInputError(str(error.strerror).lower()) from None
    except MemoryError:
        raise LimitError("the file is too large for the memory available") from None
