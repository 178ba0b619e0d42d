"""The puzzles of all inputs as one numbered list, and those of them that a `Choice` keeps.

What a record says is believed, so a collection is listed without solving anything again.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

from ...engine import KINDS
from ...engine.errors import NoGridError, PuzzleLensError, TimeLimitError
from ...formats.native import FORMAT, record_puzzle
from ...vision.reading import Reading
from .answer import Answer
from .batch import Advised, Event, Failed, Found
from .choice import Choice, Row
from .inputs import input_path
from .reading import read_typed
from .record import Record, whole_record
from .request import Request
from .wording import label

# Only `digitize` writes all of these.
_COLLECTED = {"id", "kind", "rows", "cols", "role", "status", "review", "source"}


@dataclass(frozen=True, slots=True)
class Listed:
    row: Row
    file: str
    """The input that it came from."""
    line: str | bytes
    """Its record as JSON, which takes a tenth of the memory."""
    read: Reading | None = None
    """Unless it comes straight from a collection."""

    def record(self) -> Record:
        return json.loads(self.line)

    def reading(self, timeout: float | None) -> Reading:
        """Solved, given a `timeout`: whatever is passed on is checked, in case it was edited."""
        if self.read and (self.read.mesh or self.read.outcome.status != "unknown"):
            return self.read
        puzzle = self.read.puzzle if self.read else record_puzzle(self.record())
        assert puzzle
        return read_typed(puzzle, timeout)


@dataclass(frozen=True)
class Chosen(Found):
    listed: Listed


def number_of(found: Found, count: int) -> int:
    """What messages call a puzzle: its number in the list if there is one, or else `count`."""
    return found.listed.row.number if isinstance(found, Chosen) else count


@dataclass(frozen=True)
class Findings:
    """What is worked out for a puzzle whose record does not say."""

    status: bool = True
    grade: bool = True
    canonical: bool = True

    @classmethod
    def for_(cls, choice: Choice) -> Self:
        return cls(choice.needs_solving, choice.needs_grades, choice.distinct)


def listing(request: Request, findings: Findings, found: list[Listed]) -> Iterator[Event]:
    """Yields what fails, and adds the puzzles to `found`. Answer grids are not among them."""
    for name in request.inputs:
        if request.is_plain and (collected := _collected(name, len(found) + 1)):
            found += collected
            continue
        count, has_grids = len(found), False
        for event in request.events(Answer, solve_typed=False, only=name):
            if not isinstance(event, Found):
                yield event
            elif (reading := event.answer.reading).role == "puzzle":
                found.append(_worked_out(len(found) + 1, name, reading, findings, request.timeout))
            else:
                has_grids = True
        if has_grids and count == len(found):
            yield Failed(name, NoGridError("it holds only full grids, and no puzzle"))


def chosen(puzzles: Sequence[Listed], choice: Choice) -> tuple[list[Listed], dict[int, str]]:
    """As `Choice.among`, for a command that has nothing to make if none is kept."""
    kept, left_out = choice.among([each.row for each in puzzles])
    if puzzles and not kept:
        reasons = f", and left out: {_counted_reasons(left_out)}" if left_out else ""
        raise NoGridError(f"none of the puzzles is chosen, out of {len(puzzles)}{reasons}")
    return [puzzles[row.number - 1] for row in kept], left_out


def events_of(puzzles: Iterable[Listed], task: Callable[[Listed], Answer]) -> Iterator[Event]:
    for listed in puzzles:
        try:
            yield Chosen(listed.file, task(listed), None, listed)
        except PuzzleLensError as error:
            yield Failed(listed.file, type(error)(f"puzzle {listed.row.number}: {error}"))


def left_out_lines(
    puzzles: Sequence[Listed], left_out: Mapping[int, str], each: bool
) -> Iterator[Event]:
    """How many were left out and why, and with `each`, a line for every one."""
    if left_out:
        yield Advised(f"Left out {len(left_out)} of {len(puzzles)}: {_counted_reasons(left_out)}.")
    for number in sorted(left_out) if each else ():
        row = puzzles[number - 1].row
        title = f' "{row.title}"' if row.title else ""
        place = label(row.source or puzzles[number - 1].file, row.page)
        yield Advised(f"  {number}{title} ({place}): {left_out[number]}")


def _counted_reasons(left_out: Mapping[int, str]) -> str:
    counts = Counter(reason.partition(" of ")[0] for reason in left_out.values())
    return ", ".join(f"{reason} ({count})" for reason, count in counts.most_common())


def _collected(name: str, first: int) -> list[Listed] | None:
    """The puzzles of a collection's records, none of which is built. None for any other input."""
    found: list[Listed] = []
    with suppress(OSError, ValueError, RecursionError, PuzzleLensError):
        if not (path := input_path(Path(name))).is_file():
            return None
        with path.open("rb") as file:
            if file.read(1) != b"{":
                return None
            file.seek(0)
            for line in file:
                if not isinstance(record := json.loads(line), dict):
                    return None
                if "error" in record and "givens" not in record:
                    continue
                if not is_collected(record):
                    return None
                if record["role"] == "puzzle":
                    found.append(Listed(Row.of(first + len(found), record), name, line))
        return found
    return None


def is_collected(record: Record) -> bool:
    return (
        record.keys() >= _COLLECTED
        and record.get("format") == FORMAT
        and record["kind"] in KINDS
        and record["role"] in ("puzzle", "answer")
        and isinstance(record["source"], dict)
        and type(record["rows"]) is type(record["cols"]) is int
    )


def _worked_out(
    number: int, file: str, reading: Reading, findings: Findings, timeout: float
) -> Listed:
    record = whole_record(reading, file)
    row = Row.of(number, record)
    if findings.status and row.status == "unknown" and not reading.mesh:
        reading = read_typed(reading.puzzle, timeout)
        record = whole_record(reading, file)
        row = Row.of(number, record)
    if findings.grade and row.status == "unique" and row.score is None:
        from ...engine import tutor  # Late, like the next: a plain choice needs neither.

        with suppress(TimeLimitError):
            try:
                record["grade"] = asdict(tutor.grade(reading.puzzle, reading.time_left(timeout)))
            except (tutor.NoSolutionError, tutor.SeveralSolutionsError):
                # The record's status was not true.
                unstated = {key: value for key, value in record.items() if key != "status"}
                fresh = read_typed(replace(reading.puzzle, record=unstated), timeout)
                return _worked_out(number, file, fresh, findings, timeout)
    if findings.canonical and not row.canonical:
        from ...engine.analysis.canonical import canonical

        record["canonical"] = canonical(reading.puzzle)
    return Listed(Row.of(number, record), file, json.dumps(record), reading)
