"""Puzzles as text: a file a format, listed in `registry`. Each is loaded on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

from .registry import WRITERS, Format, UnfitError

if TYPE_CHECKING:
    from .native import puzzle_fields
    from .recognise import is_pasted_puzzle, parse_puzzles

__all__ = ["WRITERS", "Format", "UnfitError", "is_pasted_puzzle", "parse_puzzles", "puzzle_fields"]

_HOMES = {"is_pasted_puzzle": "recognise", "parse_puzzles": "recognise", "puzzle_fields": "native"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
