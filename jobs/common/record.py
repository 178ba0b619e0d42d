"""The JSON record of a reading, or of an input that failed."""

from typing import Any

from ...engine import Cell
from ...engine.errors import PuzzleLensError
from ...formats.native import FORMAT, puzzle_fields
from ...vision.reading import Reading

Record = dict[str, Any]


def reading_record(
    reading: Reading, file: str | None, *, solution: bool = False, mistakes: bool = False
) -> Record:
    outcome = reading.outcome
    record = puzzle_fields(reading.puzzle)
    if source := _source(file, reading.page):
        record["source"] = source
    if reading.corners:
        record["source"] = source | {"corners": [list(point) for point in reading.corners]}
    record |= {"role": reading.role, "status": outcome.status, "review": reading.review}
    record["doubts"] = [
        _place(doubt.subject, doubt.cells) | {"read": doubt.read, "or": doubt.alternative}
        for doubt in reading.doubts
    ]
    record["repairs"] = [
        _place(repair.subject, repair.cells) | {"from": repair.before, "to": repair.after}
        for repair in reading.repairs
    ]
    if reading.advice:
        record["advice"] = list(reading.advice)
    if outcome.differing:
        record["differing"] = _lists(outcome.differing)
    if outcome.clash:
        record["clash"] = {
            "givens": _lists(outcome.clash.givens),
            "blocks": [*outcome.clash.blocks],
        }
    if solution and outcome.solution:
        record["solution"] = _lists(outcome.solution)
    if mistakes:
        record["mistakes"] = _lists(reading.mistakes)
        record |= suspect_fields(reading)
    return record


def suspect_fields(reading: Reading) -> Record:
    return {"suspects": _lists(reading.suspects)} if reading.suspects else {}


def error_record(error: PuzzleLensError, file: str, page: int | None = None) -> Record:
    return {"format": FORMAT, "source": _source(file, page), "error": error_fields(error)}


def error_fields(error: PuzzleLensError) -> Record:
    return {"code": error.code, "message": str(error)}


def _source(file: str | None, page: int | None) -> Record:
    return {key: value for key, value in (("file", file), ("page", page)) if value is not None}


def _place(subject: str, cells: tuple[Cell, ...]) -> Record:
    return {"what": subject} | ({"edge": _lists(cells)} if cells[1:] else {"cell": list(cells[0])})


def _lists(rows: tuple[tuple[int, ...], ...]) -> list[list[int]]:
    return [list(row) for row in rows]
