"""Games as files, links and print sheets."""

import io
import json
from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

from ...engine import Puzzle
from ...engine.errors import LimitError, OutputError, UsageError
from ...formats import WRITERS, UnfitError
from ...formats.saved_game import Game, game_fields
from ..common.printing import Design
from ..common.reading import read_typed
from ..common.record import Record, whole_record
from ..convert import DRAWINGS, drawing_file
from ..print_ import Graded

FORMATS = (*WRITERS, *DRAWINGS)
MOST_PRINTED = 200
# In timeouts, for all of a request's puzzles. Those that are left then go without a grade.
GRADING_TIME = 3


def exported(game: Game, to: str) -> tuple[str, bytes]:
    """The suffix and the file."""
    if to not in FORMATS:
        raise UsageError(f"the format must be one of {', '.join(FORMATS)}")
    if to == "json":
        return ".json", json.dumps(_saved(game)).encode() + b"\n"
    if to in DRAWINGS:
        return f".{to}", drawing_file(game.puzzle, to)
    writer = WRITERS[to]
    try:
        return writer.suffix, (writer.head + writer.write(game.puzzle) + writer.tail).encode()
    except UnfitError as unfit:
        raise OutputError(f"the {to} format cannot hold {unfit}") from None


def _saved(game: Game) -> Record:
    """The game, with whatever else its record holds."""
    record = game.puzzle.record
    # The game's own keys, which it leaves out when they are empty.
    given = record.keys() - {key for key in ("struck", "notes", "stored") if not record.get(key)}
    whole = whole_record(read_typed(game.puzzle, None), None)
    fields = game_fields(game)
    return fields | {key: whole[key] for key in whole if key in given and key not in fields}


def format_choices(puzzle: Puzzle) -> list[Record]:
    """Each format, with its `link`, or with what about the puzzle is `unfit` for it."""
    choices: list[Record] = []
    for name, writer in WRITERS.items():
        choice = {"name": name, "title": writer.title, "suffix": writer.suffix}
        try:
            text = writer.write(puzzle)
            choices.append(choice | ({"link": text.strip()} if writer.is_link else {}))
        except UnfitError as unfit:
            choices.append(choice | {"unfit": str(unfit)})
    return choices + [{"name": to, "title": to.upper(), "suffix": f".{to}"} for to in DRAWINGS]


def check_printing(count: int) -> None:
    if count > MOST_PRINTED:
        raise LimitError(f"this is past the limit of {MOST_PRINTED} puzzles in one PDF")


def sheets_pdf(puzzles: Sequence[Puzzle], design: Design, timeout: float) -> bytes:
    file, deadline = io.BytesIO(), monotonic() + GRADING_TIME * timeout
    sheets = design.sheets(file)
    for number, puzzle in enumerate(puzzles, 1):
        reading = replace(read_typed(puzzle, timeout), role="puzzle")
        time_left = min(timeout, max(0, deadline - monotonic()))
        remark = Graded(reading, time_left if design.grades else None).remark()
        title = (puzzle.title or "").strip() or f"No. {number}"
        sheets.add(puzzle, title, remark, reading.outcome.solution if design.answers else None)
    sheets.close()
    return file.getvalue()
