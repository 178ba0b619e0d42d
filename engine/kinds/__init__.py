"""The kinds of puzzle. Each is the `KIND` of the module of its name, loaded on first use."""

from functools import cache
from importlib import import_module

from ..errors import PuzzleLensError, UsageError
from ..phrases import listed
from .kind import Kind

KINDS = (
    "suguru",
    "sudoku",
    "jigsaw",
    "sudoku-x",
    "windoku",
    "killer",
    "kenken",
    "futoshiki",
    "kakuro",
    "ripple",
)


def kind_named(name: object, error: type[PuzzleLensError] = UsageError) -> Kind:
    if kind := find_kind(name):
        return kind
    raise error(f"kind must be {listed(KINDS, 'or')}")


def find_kind(name: object) -> Kind | None:
    """By any of its names or its title, in any letter case, with or without spaces and hyphens."""
    if not isinstance(name, str):
        return None
    return _loaded(name) if name in KINDS else _by_plain_name().get(_plain(name))


def all_kinds() -> tuple[Kind, ...]:
    return tuple(map(_loaded, KINDS))


@cache
def _loaded(name: str) -> Kind:
    return import_module(f".{name.replace('-', '_')}", __name__).KIND


@cache
def _by_plain_name() -> dict[str, Kind]:
    return {
        _plain(name): kind
        for kind in all_kinds()
        for name in (kind.name, kind.title, *kind.other_names)
    }


def _plain(name: str) -> str:
    return "".join(name.lower().replace("-", " ").replace("_", " ").split())
