"""Printing a batch's results for people or as JSON, and the exit code that they come to."""

import json
import re
import sys
from collections.abc import Iterable
from typing import Literal

import typer

from ..engine import Cell
from ..formats.terminal import grid_text
from ..vision.reading import Reading
from .batch import Event, Failed, Found, Wrote
from .record import error_record, reading_record
from .remarks import remarks, summary, verdict_on_entries

Command = Literal["solve", "read", "check"]


def report(events: Iterable[Event], command: Command, as_json: bool) -> int:
    code = 0
    for event in events:
        match event:
            case Wrote(path):
                say(f"Wrote {path}")
            case Failed(file, error, page):
                code = max(code, error.exit_code)
                say(f"{_label(file, page)}: {error}")
                if as_json:
                    typer.echo(json.dumps(error_record(error, file, page)))
            case Found(file, reading):
                code = max(code, _needs_attention(reading, command))
                wanted = {"solution": command == "solve", "mistakes": command == "check"}
                record = json.dumps(reading_record(reading, file, **wanted)) if as_json else None
                typer.echo(record or _text(event, command))
    return code


def say(message: str) -> None:
    print(_printable(message), file=sys.stderr)


def _needs_attention(reading: Reading, command: Command) -> bool:
    if reading.role == "answer" and reading.mesh:
        # Yesterday's answer in small print is not what the user asked about.
        return False
    wrong = command == "check" and bool(reading.mistakes)
    return reading.review or reading.outcome.status != "unique" or wrong


def _text(found: Found, command: Command) -> str:
    reading, puzzle = found.reading, found.reading.puzzle
    lines = [_printable(f"{_label(found.file, reading.page, found.number)}: {summary(reading)}")]
    if reading.role == "answer" and reading.mesh and found.number and command != "read":
        return lines[0] + "\n"
    digits = reading.outcome.solution if command == "solve" else None
    if command == "check" and puzzle.entries:
        pairs = zip(puzzle.givens, puzzle.entries, strict=True)
        digits = tuple(tuple(a or b for a, b in zip(*pair, strict=True)) for pair in pairs)
    doubted = {doubt.cells[0] for doubt in reading.doubts if doubt.subject == "given"}
    wrong = set(reading.mistakes if command == "check" else ())
    wrong.update(reading.outcome.clash.givens if reading.outcome.clash else ())

    def style(cell: Cell, text: str) -> str:
        if cell in wrong or cell in doubted:
            return typer.style(text, fg="red" if cell in wrong else "yellow", reverse=True)
        given = puzzle.givens[cell[0]][cell[1]]
        return typer.style(text, bold=True) if given else typer.style(text, fg="cyan")

    lines += [grid_text(puzzle, digits, style=style), *remarks(reading)]
    if command == "check" or (command == "solve" and reading.mistakes):
        lines += verdict_on_entries(reading)
    return "\n".join(lines) + "\n"


def _label(file: str, page: int | None, number: int | None = None) -> str:
    return file + (f", page {page}" if page else "") + (f", grid {number}" if number else "")


def _printable(text: str) -> str:
    """A file's name may hold control codes, or bytes that are not text."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: ascii(found[0])[1:-1], text)
