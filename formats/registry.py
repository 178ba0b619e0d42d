"""The formats. Each is a `Format` in its module, under its name in capitals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from ..engine.errors import OutputError

if TYPE_CHECKING:
    from ..engine import Puzzle
    from .cells import Line

    Reader = Callable[[Iterable[Line]], Iterator[Puzzle]]

# The name that `--to` takes, and the module.
_WRITTEN = {
    "json": "native",
    "text": "text",
    "line": "line",
    "sdk": "nine_rows",
    "ss": "nine_rows",
    "opensudoku": "opensudoku",
    "csv": "table",
    "puzzlink": "puzzlink",
    "sudokupad": "sudokupad",
    "tatham": "tatham",
}
_ONLY_READ = {
    "janko": "janko",
    "fpuzzles": "fpuzzles",
    "query": "query",
}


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
        return _loaded(name, _WRITTEN[name])

    def __iter__(self) -> Iterator[str]:
        return iter(_WRITTEN)

    def __len__(self) -> int:
        return len(_WRITTEN)


WRITERS = _Writers()


@cache
def all_formats() -> tuple[Format, ...]:
    return tuple(_loaded(name, module) for name, module in (_WRITTEN | _ONLY_READ).items())


@cache
def _loaded(name: str, module: str) -> Format:
    return getattr(import_module(f".{module}", __package__), name.upper())
