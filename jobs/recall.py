"""From a record back to its reading."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_args

from ..engine import Cell, Clash, Outcome, Puzzle
from ..formats.cells import safe_title
from ..formats.native import Recorded
from ..vision.reading import Doubt, Reading, Repair, Subject
from .record import Record

STILL_IN_DOUBT = "its record is marked for review: compare it with the print"


@dataclass(frozen=True)
class Recalled(Reading):
    """Read from a picture by an earlier command, or played on the helper page."""

    struck: object = None
    """As a saved game has it. Only a hint needs it, and checks it."""


def recall(record: Record) -> Reading:
    """For a record that we stored ourselves, so that nothing in it needs checking."""
    keys = ("kind", "givens", "blocks", "entries", "symbols", "title")
    puzzle = Puzzle(**{key: record[key] for key in keys if key in record})
    clash = record.get("clash")
    outcome = Outcome(
        record["status"],
        _tuples(record.get("solution", ())) or None,
        _tuples(record.get("differing", ())),
        clash and Clash(_tuples(clash["givens"]), tuple(clash["blocks"])),
    )
    repairs = tuple(
        Repair(each["what"], _cells(each), each["from"], each["to"]) for each in record["repairs"]
    )
    doubts, advice = _doubts(record, puzzle), tuple(record.get("advice", ()))
    return Recalled(puzzle, outcome, record["role"], record["review"], doubts, repairs, advice)


def recall_doubts(recorded: Recorded, fresh: Reading) -> Reading:
    """For anyone's record: `fresh` is its puzzle solved anew, and gains what was in doubt."""
    record = recorded.record
    review, advice = record.get("review") is True, record.get("advice")
    sentences = [
        safe_title(each)
        for each in (advice if isinstance(advice, list) else ())
        if isinstance(each, str) and each
    ]
    return Recalled(
        fresh.puzzle,
        fresh.outcome,
        fresh.role,
        review,
        _doubts(record, fresh.puzzle),
        advice=tuple(dict.fromkeys([*sentences, STILL_IN_DOUBT])) if review else (),
        struck=record.get("struck"),
    )


def _doubts(record: Record, puzzle: Puzzle) -> tuple[Doubt, ...]:
    """Those that make sense for the puzzle, which may have been edited since."""
    doubts, listed = [], record.get("doubts")
    for each in listed if isinstance(listed, list) else ():
        with suppress(KeyError, TypeError, ValueError):
            doubt = Doubt(each["what"], _cells(each), each["read"], each["or"])
            if _fits(doubt, puzzle):
                doubts.append(doubt)
    return tuple(doubts)


def _fits(doubt: Doubt, puzzle: Puzzle) -> bool:
    numbers = [doubt.read, doubt.alternative or 0, *(n for cell in doubt.cells for n in cell)]
    return (
        doubt.subject in get_args(Subject)
        and len(doubt.cells) == 1 + (doubt.subject == "wall")
        and all(type(number) is int and number >= 0 for number in numbers)
        and all(row < puzzle.rows and col < puzzle.cols for row, col in doubt.cells)
    )


def _cells(place: Record) -> tuple[Cell, ...]:
    return _tuples(place["edge"] if "edge" in place else [place["cell"]])


def _tuples(rows: list[list[int]]) -> tuple[Any, ...]:
    return tuple(map(tuple, rows))
