"""The formats. Each is a `Format` in its module, under its name in capitals."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from ..engine.errors import OutputError

if TYPE_CHECKING:
    from ..engine import Puzzle
    from .cells import Line

    Reader = Callable[[Iterable[Line]], Iterator[Puzzle]]


class _Entry(NamedTuple):
    module: str
    telltale: str | None = None
    """A pattern in every line that it recognises. Without a match it is not even loaded."""
    is_written: bool = True


# By the name that `--to` takes.
_FORMATS = {
    "json": _Entry("native", r'[\[{"]'),
    "text": _Entry("text"),
    "line": _Entry("line"),
    "sdk": _Entry("nine_rows"),
    "ss": _Entry("nine_rows"),
    "opensudoku": _Entry("opensudoku", "<"),
    "csv": _Entry("table"),
    "puzzlink": _Entry("puzzlink", "/"),
    "sudokupad": _Entry("sudokupad", "/"),
    "tatham": _Entry("tatham", r"/|\d\w{0,12}:\w"),
    "janko": _Entry("janko", "(?i:begin)", is_written=False),
    "fpuzzles": _Entry("fpuzzles", "/", is_written=False),
    "query": _Entry("query", "=", is_written=False),
}
_WRITTEN = tuple(name for name, entry in _FORMATS.items() if entry.is_written)


class UnfitError(OutputError):
    """The format cannot hold this puzzle. The message says what about it, as a noun phrase."""


def _unwritten(_: Puzzle) -> str:
    raise UnfitError("any puzzle: it is only read")


class Format(NamedTuple):
    title: str

    recognises: Callable[[str], object] | None = None
    """Whether a line shows the format, even if damaged. Bare cells show none."""
    read: Reader | None = None
    """A whole file, from the line that was recognised."""
    read_line: Callable[[str], list[Puzzle]] | None = None
    """In place of `read`, for links and ids, which may stand among those of other formats."""
    pasted: str | None = None
    """The pattern of an argument that is such a link or id, rather than a file's name."""

    write: Callable[[Puzzle], str] = _unwritten
    """Raises `UnfitError` rather than leave out a clue or a rule."""
    suffix: str = ".txt"
    head: str = ""
    between: str = ""
    tail: str = ""
    """A file is `head`, its puzzles with `between` between them, and `tail`."""
    holds_one: bool = False
    """Whether other programs expect a single puzzle in a file."""
    is_link: bool = False
    """Whether what it writes is an address that a browser opens."""


class _Writers(Mapping[str, Format]):
    """Its names can be listed without loading any format."""

    def __getitem__(self, name: str) -> Format:
        if name not in _WRITTEN:
            raise KeyError(name)
        return _loaded(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_WRITTEN)

    def __len__(self) -> int:
        return len(_WRITTEN)


WRITERS = _Writers()


def formats_for(text: str) -> list[Format]:
    """Those that may recognise this line."""
    return [_loaded(name) for name, telltale in _telltales() if telltale.search(text)]


@cache
def _telltales() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (name, re.compile(entry.telltale)) for name, entry in _FORMATS.items() if entry.telltale
    ]


@cache
def _loaded(name: str) -> Format:
    return getattr(import_module(f".{_FORMATS[name].module}", __package__), name.upper())
