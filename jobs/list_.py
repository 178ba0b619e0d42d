"""`list`: a catalogue of the inputs' puzzles, as a table, as CSV or as records."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator, Sequence

from ..engine.errors import UsageError
from .common.batch import Advised, Converted, Event
from .common.choice import Choice, Row, duplicates
from .common.listing import Findings, Listed, listing
from .common.request import Request
from .common.wording import printable

COLUMNS = ("number", "title", "kind", "size", "grade", "level", "source", "page", "state")
HEAD_COLUMN = "running head"
# What a spreadsheet would take for a formula or a date, or strip of its zeros.
_NOT_TEXT = re.compile(r"\s*([=+@-]|\d+\s*([-/.:]\s*\d+\s*)+$|0\d+$|\d{12,}$|\d+[eE]\d+$)")


def run(request: Request, choice: Choice, as_csv: bool) -> Iterator[Event]:
    if as_csv and request.as_json:
        raise UsageError("--csv and --json cannot be used together")
    yield from listing(request, Findings(), puzzles := [])
    rows = [each.row for each in puzzles]
    kept, _ = choice.among(rows)
    if rows and not kept:
        yield Advised(f"None of the puzzles is chosen, out of {len(rows)}.")
    if request.as_json:
        for row in kept:
            yield Converted(_numbered(puzzles[row.number - 1]))
    elif kept or (rows and as_csv):
        repeats = duplicates(rows)
        table = [(*COLUMNS, HEAD_COLUMN), *(_cells(row, repeats.get(row.number)) for row in kept)]
        if not any(row.running_head for row in rows):
            table = [line[:-1] for line in table]
        yield Converted(_csv(table) if as_csv else _aligned(table))


def _numbered(listed: Listed) -> bytes:
    """Its line is extended where it can be: parsing it again would double the time."""
    line = listed.line.encode() if isinstance(listed.line, str) else listed.line
    if b'"number"' in line:
        return json.dumps(listed.record() | {"number": listed.row.number}).encode() + b"\n"
    return b'%s, "number": %d}\n' % (line.rstrip()[:-1], listed.row.number)


def _cells(row: Row, repeat: str | None) -> tuple[str, ...]:
    size, page = f"{row.size[0]}x{row.size[1]}", str(row.page or "")
    cells = (str(row.number), row.title, row.kind, size, row.grade, row.level, row.source, page)
    return tuple(
        cell if cell.isprintable() else printable(cell)
        for cell in (*cells, row.state(repeat), row.running_head)
    )


def _csv(table: Sequence[Sequence[str]]) -> bytes:
    """With a byte-order mark, without which Excel spoils every accent."""
    file = io.StringIO()
    lines = ([f"'{cell}" if _NOT_TEXT.match(cell) else cell for cell in line] for line in table)
    csv.writer(file).writerows(lines)
    return file.getvalue().encode("utf-8-sig")


def _aligned(table: Sequence[Sequence[str]]) -> str:
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    padded = (
        (cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True))
        for line in table
    )
    return "".join("  ".join(line).rstrip() + "\n" for line in padded)


def _width(text: str) -> int:
    """In a terminal, where an accent takes no room and a Chinese sign takes double."""
    if text.isascii():
        return len(text)
    signs = (sign for sign in text if not unicodedata.combining(sign))
    return sum(1 + (unicodedata.east_asian_width(sign) in "WF") for sign in signs)
