"""The text formats that `convert` writes, by the name that `--to` gives them."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from ..engine import Puzzle
from . import opensudoku, puzzlink, sudokupad
from .line import write_line
from .native import puzzle_fields
from .nine_rows import write_sdk, write_ss
from .table import write_table
from .text import write_text


@dataclass(frozen=True)
class Writer:
    """A file is `head`, its puzzles with `between` between them, and `tail`."""

    write: Callable[[Puzzle], str]
    """Raises `UnfitError` for a puzzle that the format cannot hold."""
    suffix: str
    between: str = ""
    head: str = ""
    tail: str = ""
    holds_one: bool = False
    """Whether other programs expect a single puzzle in a file."""


WRITERS = {
    "json": Writer(lambda puzzle: json.dumps(puzzle_fields(puzzle)) + "\n", ".jsonl"),
    "text": Writer(write_text, ".txt", between="\n"),
    "line": Writer(write_line, ".sdm"),
    "sdk": Writer(write_sdk, ".sdk", between="\n", holds_one=True),
    "ss": Writer(write_ss, ".ss", between="\n", holds_one=True),
    "opensudoku": Writer(
        opensudoku.write_game, ".opensudoku", head=opensudoku.HEAD, tail=opensudoku.TAIL
    ),
    "csv": Writer(write_table, ".csv", between="\n", holds_one=True),
    "puzzlink": Writer(puzzlink.write_link, ".txt"),
    "sudokupad": Writer(sudokupad.write_link, ".txt"),
}
