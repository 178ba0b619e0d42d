"""The JSON record of a reading, or of an input that failed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, get_args

from ...engine import Cell, Clash, Grid, Outcome, Puzzle
from ...engine.errors import PuzzleLensError
from ...formats.cells import safe_title
from ...formats.native import CLUE_KEYS, FORMAT, PUZZLE_KEYS, Recorded, puzzle_fields
from ...vision.reading import Doubt, Reading, Repair, Subject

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


def solutions_fields(solutions: Sequence[Grid], has_more: bool | None) -> Record:
    return {"solutions": [_lists(each) for each in solutions], "more_solutions": has_more}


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


STILL_IN_DOUBT = "its record is marked for review: compare it with the print"
# What a record says of its puzzle, and so holds only until the puzzle is edited.
VERDICT_KEYS = {"status", "differing", "clash"}
FINDINGS = VERDICT_KEYS | {
    *("solution", "mistakes", "suspects", "repairs", "grade", "canonical", "bands", "stacks"),
    *("hint", "steps", "complete", "duplicate_of", "answer", "answer_to"),
}


@dataclass(frozen=True)
class RecordedReading(Reading):
    """Read from a picture by an earlier command, or played on the helper page."""

    record: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)
    """As it was given, unchecked."""


def is_printed(reading: Reading) -> bool:
    """Whether it was read from a picture, now or by an earlier command."""
    if isinstance(reading, RecordedReading) and (reading.review or recorded_page(reading.record)):
        return True
    return reading.mesh is not None


def recorded_page(record: Mapping[str, Any]) -> int | None:
    """The page that a record was read from. A photo is page 1."""
    source = record.get("source")
    if not isinstance(source, dict):
        return None
    page = source.get("page", 1 if "corners" in source else None)
    return page if type(page) is int else None


def stored_reading(record: Record) -> Reading:
    """For a record that we stored ourselves, so that nothing in it needs checking."""
    keys = ("kind", "givens", "blocks", "entries", "symbols", "title", *CLUE_KEYS)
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
    role, review = record["role"], record["review"]
    return RecordedReading(puzzle, outcome, role, review, doubts, repairs, advice, record=record)


def with_record(recorded: Recorded, fresh: Reading) -> Reading:
    """For anyone's record: `fresh` is its puzzle solved anew, and gains what was in doubt."""
    record = recorded.record
    review, advice = record.get("review") is True, record.get("advice")
    sentences = [
        safe_title(each)
        for each in (advice if isinstance(advice, list) else ())
        if isinstance(each, str) and each
    ]
    doubts = _doubts(record, fresh.puzzle)
    return RecordedReading(
        fresh.puzzle,
        fresh.outcome,
        fresh.role,
        review,
        tuple(doubt for doubt in doubts if _is_open(doubt, fresh.puzzle, review)),
        advice=tuple(dict.fromkeys([*sentences, STILL_IN_DOUBT])) if review else (),
        search_time=fresh.search_time,
        record=record,
    )


def whole_record(reading: Reading, file: str | None) -> Record:
    """The reading's record, with all that its earlier record holds and that is still true."""
    if not isinstance(reading, RecordedReading):
        return reading_record(reading, file)
    earlier = reading.record
    fresh = reading_record(
        reading, file, solution="solution" in earlier, mistakes="mistakes" in earlier
    )
    outdated = PUZZLE_KEYS | {"role", "review", "doubts"}
    if _is_edited(reading):
        outdated |= FINDINGS
    elif reading.outcome.status != "unknown":
        outdated |= VERDICT_KEYS | {"solution", "mistakes", "suspects"}
    return fresh | {key: value for key, value in earlier.items() if key not in outdated}


def _is_edited(reading: RecordedReading) -> bool:
    """Whether the record's findings are visibly those of another puzzle."""
    record, puzzle, outcome = reading.record, reading.puzzle, reading.outcome
    if "unknown" not in (outcome.status, record.get("status", "unknown")) and (
        outcome.status != record["status"]
    ):
        return True
    if "solution" in record and not _agrees(record["solution"], outcome.solution or puzzle.givens):
        return True
    if "canonical" not in record:
        return False
    from ...engine.analysis.canonical import canonical  # Late, since it brings the tutor along.

    return record["canonical"] != canonical(puzzle)


def _agrees(solution: Any, digits: Grid) -> bool:  # noqa: ANN401
    with suppress(TypeError, ValueError):
        rows = (zip(*pair, strict=True) for pair in zip(solution, digits, strict=True))
        return all(digit in (0, stated) for row in rows for stated, digit in row)
    return False


def _is_open(doubt: Doubt, puzzle: Puzzle, review: bool) -> bool:
    """Editing an entry settles its doubt, and ending the review settles the others."""
    if doubt.subject != "entry":
        return review
    row, col = doubt.cells[0]
    return doubt.read == (puzzle.entries[row][col] if puzzle.entries else 0)


def _doubts(record: Mapping[str, Any], puzzle: Puzzle) -> tuple[Doubt, ...]:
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
