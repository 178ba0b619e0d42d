"""The native format: JSON records, alone, one after another, or in a list."""

import json
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeVar

from ..engine import Cage, Cell, Clue, Grid, Inequality, Puzzle, Run
from ..engine.errors import InvalidPuzzleError, LimitError, UnreadableInputError
from .cells import Line, safe_title
from .registry import Format

FORMAT = 1
CLUE_KEYS = ("cages", "less", "black", "runs")
PUZZLE_KEYS = {
    "format",
    "kind",
    "rows",
    "cols",
    "givens",
    "blocks",
    "title",
    "entries",
    "symbols",
}

Parsed = TypeVar("Parsed")

_DECODER = json.JSONDecoder()
_NOT_SPACE = re.compile(r"\S")
# A bracket alone is not enough: a title may read "[Easy]".
_START = re.compile(r'\s*(\{|\[\s*([\[\]{]|$))|.*"givens"\s*:')


def puzzle_fields(puzzle: Puzzle) -> dict[str, Any]:
    """The part of a record that describes the puzzle."""
    fields: dict[str, Any] = {
        "format": FORMAT,
        "kind": puzzle.kind,
        "rows": puzzle.rows,
        "cols": puzzle.cols,
        "givens": _lists(puzzle.givens),
        "blocks": _lists(puzzle.blocks),
    }
    for key in puzzle.definition.clue_keys:
        fields[key] = [clue_value(clue) for clue in getattr(puzzle, key)]
    if puzzle.title:
        fields["title"] = puzzle.title
    if puzzle.entries:
        fields["entries"] = _lists(puzzle.entries)
    if puzzle.symbols:
        fields["symbols"] = puzzle.symbols
    return fields


def write_record(puzzle: Puzzle) -> str:
    return json.dumps(puzzle_fields(puzzle)) + "\n"


def clue_value(clue: Clue | Cell) -> object:
    """As it stands in a record."""
    if isinstance(clue, Cage | Run):
        return clue._asdict() | {"cells": _lists(clue.cells)}
    return _lists(clue.cells) if isinstance(clue, Inequality) else list(clue)


def read_records(lines: Iterable[Line]) -> Iterator[Puzzle]:
    """The puzzle of each record, passing over those that record an error."""
    return parse_records(lines, record_puzzle)


def parse_records(lines: Iterable[Line], parse: Callable[[Any], Parsed | None]) -> Iterator[Parsed]:
    """Whatever `parse` makes of each record. A fault names its line."""
    for line, value in _json_values(lines):
        place = f"line {line}"
        try:
            listed = _listed_records(value)
            for number, record in enumerate([value] if listed is None else listed, 1):
                if listed is not None:
                    place = f"line {line}, puzzle {number}"
                if parsed := parse(record):
                    yield parsed
        except (InvalidPuzzleError, LimitError, UnreadableInputError) as error:
            raise type(error)(f"{place}: {error}") from None


def _json_values(lines: Iterable[Line]) -> Iterator[tuple[int, Any]]:
    """Each top-level value, with the line on which it starts. Only one is held at a time."""
    held: list[str] = []
    first, enough = 1, 1
    for number, text in lines:
        if not held:
            first = number
        held.append(text)
        if len(held) >= enough:
            rest = yield from _whole_values("\n".join(held), first, more=True)
            held = rest.split("\n") if rest else []
            # Trying again at every line would make a value of many lines quadratic.
            first, enough = number + 1 - len(held), 2 * len(held)
    yield from _whole_values("\n".join(held), first, more=False)


def _whole_values(text: str, first: int, more: bool) -> Generator[tuple[int, Any], None, str]:
    """Yields the values of a text from line `first`, and returns the start of an unfinished one."""
    line, start, end = first, 0, 0
    while found := _NOT_SPACE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            if more and not _NOT_SPACE.search(text, error.pos):
                # Spaces in place of what was read keep the columns right.
                return " " * (start - text.rfind("\n", 0, start) - 1) + text[start:]
            raise UnreadableInputError(_syntax_fault(error, first, line, start)) from None
        except RecursionError:
            raise UnreadableInputError(f"line {line}: the JSON is nested too deeply") from None
        except ValueError:
            raise UnreadableInputError(f"line {line}: a number is too long") from None
        yield line, value
    return ""


def _syntax_fault(error: json.JSONDecodeError, first: int, line: int, start: int) -> str:
    # The parser notices a cut record only at the next one, or at the end of the text.
    at_next_record = error.colno == 1 and error.pos > start and error.doc.startswith("{", error.pos)
    if at_next_record or not _NOT_SPACE.search(error.doc, error.pos):
        return f"line {line}: the JSON record is cut short"
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    place = f"line {first + error.lineno - 1}: bad JSON at column {error.colno}"
    return f"{place}: {cause[0].lower()}{cause[1:]}"


def _listed_records(value: object) -> list[Any] | None:
    """The records of a list or of `{"puzzles": [...]}`; None for a record on its own."""
    if isinstance(value, dict) and "puzzles" in value and "givens" not in value:
        _check_format(value)
        if not isinstance(value["puzzles"], list):
            raise InvalidPuzzleError("puzzles must be a list of records")
        return value["puzzles"]
    return value if isinstance(value, list) else None


def record_puzzle(record: object) -> Puzzle | None:
    if not isinstance(record, dict):
        raise InvalidPuzzleError("a record is a JSON object with kind and givens")
    _check_format(record)
    if "error" in record and "givens" not in record:
        return None
    for key in ("kind", "givens"):
        if key not in record:
            raise InvalidPuzzleError(f"the record has no {key}")
    # Any other value under such a key is the user's own, as an unknown key's is.
    clues = {key: record[key] for key in CLUE_KEYS if isinstance(record.get(key), list)}
    puzzle = Puzzle(
        record["kind"],
        record["givens"],
        record.get("blocks"),
        record.get("entries"),
        record.get("symbols"),
        _title(record.get("title")),
        record=record if record.keys() - PUZZLE_KEYS - clues.keys() else None,
        **clues,
    )
    for key, count in (("rows", puzzle.rows), ("cols", puzzle.cols)):
        stated = record.get(key, count)
        if type(stated) is not int or stated != count:
            raise InvalidPuzzleError(f"{key} should be {count}, to match givens")
    return puzzle


def _check_format(record: dict[str, Any]) -> None:
    version = record.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise InvalidPuzzleError("format must be a whole number from 1")
    if version > FORMAT:
        raise UnreadableInputError(
            f"format {str(version)[:20]} is newer than this PuzzleLens, which reads format {FORMAT}"
        )


def _title(title: object) -> str | None:
    if title is None:
        return None
    if type(title) not in (str, int):
        raise InvalidPuzzleError("title must be text")
    return safe_title(str(title))


def _lists(grid: Grid) -> list[list[int]]:
    return [list(row) for row in grid]


JSON = Format("JSON", _START.match, read_records, write=write_record, suffix=".jsonl")
