"""The collection as it is shown: each stored reading, with what the others say about it."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...formats.native import FORMAT
from ..common.record import Record
from ..common.selection import natural_order
from .matching import Digits, as_answer, match
from .store import File, Grid, Part, Store
from .twins import Print, twins


@dataclass(frozen=True)
class Entry:
    """One grid that was read."""

    id: str
    """Lower-case letters and digits. The grid keeps it when its page is read again."""
    record: Record
    """Its line of `puzzles.jsonl`, with any correction applied."""
    doubtful: bool
    """Whether it waits for a person's look."""
    dismissed: bool
    """A person said that it is not a puzzle, so `puzzles.jsonl` leaves it out."""
    crop_size: tuple[int, int] | None
    """The rows and columns in its crop; None for a typed puzzle, which has no crop."""
    solved: str | None
    """The name in `solved/` of its page's picture, if that is up to date."""

    @property
    def section(self) -> str:
        """Of the report."""
        if self.doubtful or self.dismissed:
            return "review" if self.doubtful else "dismissed"
        return "answers" if self.record["role"] == "answer" else "puzzles"


@dataclass(frozen=True)
class Blank:
    """A page or picture without a puzzle."""

    source: Record
    note: str
    has_lattice: bool
    """Whether the reader saw a grid and turned it down."""


@dataclass(frozen=True)
class Failure:
    source: Record
    error: Record

    @property
    def record(self) -> Record:
        return {"format": FORMAT, "source": self.source, "error": self.error}


@dataclass(slots=True)
class _Summary:
    source: Record
    digits: Digits
    trusted: bool
    corrected: bool
    is_answer: bool
    canonical: str | None
    is_blank: bool
    finished: Digits | None
    """Its digits as an answer, if entries fill it with its solution."""
    links: Record = field(default_factory=dict)
    complaint: str | None = None


class Catalogue:
    """Only a summary of each grid is held. Iterating reads the store again, in order."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._summaries: dict[tuple[str, int, int], _Summary] = {}
        solved: list[tuple[_Summary, str, Print]] = []
        for file, part in store.all_parts():
            for number, grid in enumerate(part.grids):
                if grid.dismissed:
                    continue
                record = grid.record
                summary = self._summaries[file.key, part.number, number] = _summary(file, record)
                if "solution" in record:
                    solved.append((summary, grid.id, Print.of(record, is_typed=not grid.nodes)))
        _find_marked_answers(list(self._summaries.values()))
        puzzles, answers, firsts = [], [], {}
        for summary in self._summaries.values():
            (answers if summary.is_answer else puzzles).append(summary)
        for summary in (each for each in puzzles if each.canonical):
            if (first := firsts.setdefault(summary.canonical, summary)) is not summary:
                summary.links["duplicate_of"] = first.source
        solved = [each for each in solved if not each[0].is_answer]
        for weaker, stronger in twins([each for *_, each in solved]):
            _link_twin(solved[weaker][0], *solved[stronger][:2])
        pairs = match([each.digits for each in puzzles], [each.digits for each in answers])
        for answer, puzzle in sorted(pairs.items()):
            _link(puzzles[puzzle], answers[answer])

    def __iter__(self) -> Iterator[Entry | Blank | Failure]:
        failures = (Failure({"file": name}, error) for name, error in self._store.failures())
        return heapq.merge(self._read(), failures, key=_file_order)

    def entries(self) -> Iterator[Entry]:
        return (item for item in self._read() if isinstance(item, Entry))

    def _read(self) -> Iterator[Entry | Blank | Failure]:
        for file, part in self._store.all_parts():
            source = {"file": file.name} | ({"page": part.number} if file.paged else {})
            if part.error:
                yield Failure(source, part.error)
            elif part.note:
                yield Blank(source, part.note, part.has_lattice)
            for number, grid in enumerate(part.grids):
                summary = self._summaries.get((file.key, part.number, number))
                yield _entry(file, part, grid, summary)


def _summary(file: File, record: Record) -> _Summary:
    answer = as_answer(record)
    return _Summary(
        _source(file, record),
        Digits.of(file.key, record),
        not record["review"],
        "corrected" in record,
        record["role"] == "answer",
        record.get("canonical"),
        "entries" not in record,
        Digits.of(file.key, answer) if answer else None,
    )


def _find_marked_answers(grids: list[_Summary]) -> None:
    """An answer with its givens marked looks like a finished game. The blank puzzle tells which."""
    blank = {(each.canonical, each.digits.solution) for each in grids if each.is_blank}
    for each in grids:
        if each.finished and (each.canonical, each.digits.solution) in blank:
            each.digits, each.is_answer = each.finished, True


def _link_twin(weaker: _Summary, stronger: _Summary, id: str) -> None:
    weaker.links["likely_duplicate_of"] = {"source": stronger.source, "id": id}
    weaker.complaint = "another reading has this solution but differs a little: one may be misread"


def _link(puzzle: _Summary, answer: _Summary) -> None:
    agrees = puzzle.digits.solution == answer.digits.givens
    puzzle.links.setdefault("answer", {"source": answer.source, "agrees": agrees})
    answer.links["answer_to"] = puzzle.source
    if not agrees and any(puzzle.digits.solution):
        answer.complaint = "this answer differs from the solution of its puzzle"
    # An answer that is itself in doubt is no evidence against the puzzle.
    if answer.trusted and not agrees:
        puzzle.complaint = "the printed answer is not the solution of this reading"
    elif answer.trusted and puzzle.digits.has_other_blocks(answer.digits):
        puzzle.complaint = "the printed answer has other blocks than this reading"
    elif answer.trusted and puzzle.digits.has_other_clues(answer.digits):
        puzzle.complaint = "the printed answer has other clues than this reading"


def _entry(file: File, part: Part, grid: Grid, summary: _Summary | None) -> Entry:
    record = grid.record | {"source": _source(file, grid.record), "id": grid.id}
    # That is news of the page: it outlives a correction, but not a later reading.
    if (unread := grid.read.get("unread")) and not grid.missed:
        record["unread"] = unread
    doubtful = False
    if summary:
        record = (summary.is_answer and as_answer(record)) or record
        record |= summary.links
        if summary.complaint and not summary.corrected:
            record |= {"review": True, "advice": [*record.get("advice", ()), summary.complaint]}
        if record["role"] == "answer":
            doubtful = bool(summary.complaint)
        else:
            doubtful = record["review"] or record["status"] != "unique"
        doubtful &= not summary.corrected
    crop_size = (grid.read["rows"], grid.read["cols"]) if grid.nodes else None
    solved = None if part.outdated else part.solved
    return Entry(grid.id, record, doubtful, grid.dismissed, crop_size, solved)


def _source(file: File, record: Record) -> Record:
    return {"file": file.name} | record.get("source", {})


def _file_order(item: Entry | Blank | Failure) -> tuple[list[str | int], str]:
    source = item.record["source"] if isinstance(item, Entry) else item.source
    return natural_order(source["file"])
