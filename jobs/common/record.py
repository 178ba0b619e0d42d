"""The JSON record of a reading or of an input that failed, and the way back to the reading."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, get_args

from ...engine import Cell, Clash, Grid, Outcome, Puzzle
from ...engine.clues import OPERATOR_SIGNS
from ...engine.errors import PuzzleLensError
from ...engine.geometry import flatten
from ...engine.layout import layout_of
from ...formats.cells import safe_title
from ...formats.native import CLUE_KEYS, FORMAT, PUZZLE_KEYS, clue_value, puzzle_fields
from ...vision.reading import EDGE_SUBJECTS, Doubt, Reading, Repair, Subject

Record = dict[str, Any]

STILL_IN_DOUBT = "its record is marked for review: compare it with the print"
# What a record says of its puzzle, and so holds only until the puzzle is edited.
VERDICT_KEYS = {"status", "differing", "clash"}
FINDINGS = VERDICT_KEYS | {
    *("solution", "more_solutions", "mistakes", "suspects", "repairs", "confidence"),
    *("grade", "canonical", "bands", "stacks", "hint", "steps", "complete"),
    *("duplicate_of", "likely_duplicate_of", "answer", "answer_to"),
}
# The values of the doubts that are not about a number.
TEXT_VALUES = {"operator": ("", *OPERATOR_SIGNS), "sign": ("", "<", ">")}


def reading_record(
    reading: Reading, file: str | None, *, solution: bool = False, mistakes: bool = False
) -> Record:
    outcome = reading.outcome
    record = puzzle_fields(reading.puzzle)
    record |= printed_fields(reading.puzzle.record)
    if source := _source(file, reading.page):
        record["source"] = source
    if reading.corners:
        record["source"] = source | {"corners": [list(point) for point in reading.corners]}
    record |= {"role": reading.role, "status": outcome.status, "review": reading.review}
    if reading.confidence is not None:
        record["confidence"] = reading.confidence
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
    if reading.unread:
        record["unread"] = list(reading.unread)
    if outcome.differing:
        record["differing"] = _lists(outcome.differing)
    if outcome.clash:
        record["clash"] = _clash_fields(outcome.clash)
    if solution and outcome.solution:
        record["solution"] = _lists(outcome.solution)
    if mistakes:
        record["mistakes"] = _lists(reading.mistakes)
        record |= suspect_fields(reading)
    return record


def printed_fields(record: Mapping[str, Any]) -> Record:
    """What the publisher printed with a puzzle besides its title, which stays with it."""
    return {key: record[key] for key in ("level", "running_head") if key in record}


def solutions_fields(solutions: Sequence[Grid], has_more: bool | None) -> Record:
    return {"solutions": [_lists(each) for each in solutions], "more_solutions": has_more}


def suspect_fields(reading: Reading) -> Record:
    return {"suspects": _lists(reading.suspects)} if reading.suspects else {}


def error_record(error: PuzzleLensError, file: str, page: int | None = None) -> Record:
    return {"format": FORMAT, "source": _source(file, page), "error": error_fields(error)}


def error_fields(error: PuzzleLensError) -> Record:
    return {"code": error.code, "message": str(error)}


def _clash_fields(clash: Clash) -> Record:
    fields: Record = {"givens": _lists(clash.givens), "blocks": [*clash.blocks]}
    if clash.clues:
        fields["clues"] = [clue_value(clue) for clue in clash.clues]
    return fields | ({"reason": clash.reason} if clash.reason else {})


def _stored_clash(fields: Record, puzzle: Puzzle) -> Clash:
    clues = tuple(clue for clue in puzzle.clues if clue_value(clue) in fields.get("clues", ()))
    givens, blocks = _tuples(fields["givens"]), tuple(fields["blocks"])
    return Clash(givens, blocks, clues, fields.get("reason", ""))


def _source(file: str | None, page: int | None) -> Record:
    return {key: value for key, value in (("file", file), ("page", page)) if value is not None}


def _place(subject: str, cells: tuple[Cell, ...]) -> Record:
    return {"what": subject} | ({"edge": _lists(cells)} if cells[1:] else {"cell": list(cells[0])})


def _lists(rows: tuple[tuple[int, ...], ...]) -> list[list[int]]:
    return [list(row) for row in rows]


def is_printed(reading: Reading) -> bool:
    """Whether it was read from a picture, now or by an earlier command."""
    if (record := reading.puzzle.record) and (reading.review or recorded_page(record)):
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
    puzzle = Puzzle(**{key: record[key] for key in keys if key in record}, record=record)
    clash = record.get("clash")
    outcome = Outcome(
        record["status"],
        _tuples(record.get("solution", ())) or None,
        _tuples(record.get("differing", ())),
        _stored_clash(clash, puzzle) if clash else None,
    )
    repairs = tuple(
        Repair(each["what"], _cells(each), each["from"], each["to"]) for each in record["repairs"]
    )
    doubts, advice = _doubts(record, puzzle), tuple(record.get("advice", ()))
    role, review = record["role"], record["review"]
    reading = Reading(puzzle, outcome, role, review, doubts, repairs, advice)
    return replace(reading, confidence=record.get("confidence"), unread=_texts(record, "unread"))


def with_recorded_doubts(fresh: Reading) -> Reading:
    """For anyone's record: `fresh` is its puzzle solved anew, and gains what was in doubt."""
    puzzle, record = fresh.puzzle, fresh.puzzle.record
    review, confidence = record.get("review") is True, record.get("confidence")
    is_chance = type(confidence) in (int, float) and 0 <= record["confidence"] <= 1
    return replace(
        fresh,
        review=review,
        doubts=tuple(each for each in _doubts(record, puzzle) if _is_open(each, puzzle, review)),
        advice=tuple(dict.fromkeys([*_texts(record, "advice"), STILL_IN_DOUBT])) if review else (),
        confidence=confidence if is_chance and not _is_edited(fresh) else None,
        unread=_texts(record, "unread"),
    )


def _texts(record: Mapping[str, Any], key: str) -> tuple[str, ...]:
    listed = record[key] if isinstance(record.get(key), list) else ()
    return tuple(safe_title(each) for each in listed if isinstance(each, str) and each)


def whole_record(reading: Reading, file: str | None) -> Record:
    """The reading's record, with all that its earlier record holds and that is still true."""
    earlier = reading.puzzle.record
    fresh = reading_record(
        reading, file, solution="solution" in earlier, mistakes="mistakes" in earlier
    )
    outdated = {*PUZZLE_KEYS, *reading.puzzle.definition.clue_keys, "role", "review", "doubts"}
    if _is_edited(reading):
        # A number under `solutions` is someone else's count, and not our list.
        outdated |= FINDINGS | ({"solutions"} if "more_solutions" in earlier else set())
    elif reading.outcome.status != "unknown":
        outdated |= VERDICT_KEYS | {"solution", "mistakes", "suspects"}
    return fresh | {key: value for key, value in earlier.items() if key not in outdated}


def _is_edited(reading: Reading) -> bool:
    """Whether the record's findings are visibly those of another puzzle."""
    record, puzzle, outcome = reading.puzzle.record, reading.puzzle, reading.outcome
    if "unknown" not in (outcome.status, record.get("status", "unknown")) and (
        outcome.status != record["status"]
    ):
        return True
    stated = [record["solution"]] if "solution" in record else []
    if "more_solutions" in record and isinstance(record.get("solutions"), list):
        stated += record["solutions"]
    if not all(_fits_puzzle(each, puzzle, outcome.solution or puzzle.givens) for each in stated):
        return True
    if "canonical" not in record:
        return False
    from ...engine.analysis.canonical import canonical  # Late, since it brings the tutor along.

    return record["canonical"] != canonical(puzzle)


def _fits_puzzle(solution: Any, puzzle: Puzzle, known: Grid) -> bool:  # noqa: ANN401
    """Whether it has the `known` digits and, where clues may have been edited, obeys those."""
    with suppress(TypeError, ValueError):
        rows = (zip(*pair, strict=True) for pair in zip(solution, known, strict=True))
        if all(digit in (0, stated) for row in rows for stated, digit in row):
            if not puzzle.clues:
                return True
            digits = flatten(solution)
            in_range = all(digit in range(puzzle.largest_digit + 1) for digit in digits)
            return in_range and not any(layout_of(puzzle).breaches(digits))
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
    values = [doubt.read] if doubt.alternative is None else [doubt.read, doubt.alternative]
    texts = TEXT_VALUES.get(doubt.subject)
    numbers = [*(() if texts else values), *(n for cell in doubt.cells for n in cell)]
    return (
        doubt.subject in get_args(Subject)
        and len(doubt.cells) == 1 + (doubt.subject in EDGE_SUBJECTS)
        and (not texts or all(value in texts for value in values))
        and all(type(number) is int and number >= 0 for number in numbers)
        and all(row < puzzle.rows and col < puzzle.cols for row, col in doubt.cells)
    )


def _cells(place: Record) -> tuple[Cell, ...]:
    return _tuples(place["edge"] if "edge" in place else [place["cell"]])


def _tuples(rows: list[list[int]]) -> tuple[Any, ...]:
    return tuple(map(tuple, rows))
