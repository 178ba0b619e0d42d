"""Turning an argument into pictures or typed puzzles."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ..engine import Puzzle
from ..engine.errors import UnreadableInputError
from ..formats.text_input import looks_like_line, parse_puzzles
from ..vision.load import HEAD_BYTES, is_picture, open_pictures
from ..vision.picture import Picture, memory_limit

STANDARD_INPUT = "-"


def open_input(name: str) -> Iterator[Picture] | Iterator[Puzzle]:
    """`name` is a file, `-` or a pasted puzzle line."""
    if name == STANDARD_INPUT:
        return open_stream(sys.stdin.buffer)
    if is_pasted(name):
        return parse_puzzles(name)
    return open_file(Path(name))


def is_pasted(name: str) -> bool:
    return looks_like_line(name) and not os.path.lexists(name)


def open_file(path: Path) -> Iterator[Picture] | Iterator[Puzzle]:
    try:
        with path.open("rb") as stream:
            return open_stream(stream)
    except OSError as error:
        raise UnreadableInputError(str(error.strerror).lower()) from None


def open_stream(stream: BinaryIO) -> Iterator[Picture] | Iterator[Puzzle]:
    head = stream.read(HEAD_BYTES)
    if not head:
        raise UnreadableInputError("the file is empty")
    unknown = UnreadableInputError("the file is not a picture, a PDF or UTF-8 text")
    with memory_limit():
        if is_picture(head):
            return open_pictures(head + stream.read())
        # A film, say, is turned away before it is read.
        if b"\0" in head:
            raise unknown
        try:
            return parse_puzzles((head + stream.read()).decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise unknown from None
