"""A collection in figures, and the exit code that they come to."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...engine import all_kinds
from ...engine.errors import PuzzleLensError, UsageError
from ...engine.phrases import counted
from ..common.wording import label, printable
from .catalogue import Blank, Entry, Failure
from .folder import SOLVED


@dataclass
class Summary:
    kinds: Counter[str] = field(default_factory=Counter)
    sections: Counter[str] = field(default_factory=Counter)
    doubtful: int = 0
    unsound: int = 0
    """Puzzles without exactly one solution, even if a person has confirmed them."""
    duplicates: int = 0
    corrected: int = 0
    answers: int = 0
    matched: int = 0
    differing: int = 0
    blanks: int = 0
    turned_down: int = 0
    """Those of the blank pages that hold some other grid, or a puzzle too poor to read."""
    unread: list[str] = field(default_factory=list)
    """A line for each grid that was seen but not read, on a page where others were."""
    failures: list[Failure] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)
    """The solved pictures that could not be drawn again."""

    def add(self, item: Entry | Blank | Failure) -> None:
        if isinstance(item, Failure):
            self.failures.append(item)
        elif isinstance(item, Blank):
            self.blanks += 1
            self.turned_down += item.has_lattice
        else:
            self._add_entry(item)

    def _add_entry(self, entry: Entry) -> None:
        record = entry.record
        self.sections[entry.section] += 1
        self.doubtful += entry.doubtful
        self.corrected += entry.dismissed or "corrected" in record
        place = label(record["source"]["file"], record["source"].get("page"))
        self.unread += (f"{place}: {sentence}" for sentence in record.get("unread", ()))
        if entry.dismissed:
            return
        if record["role"] == "answer":
            self.answers += 1
            self.matched += "answer_to" in record
        else:
            self.kinds[record["kind"]] += 1
            self.unsound += record["status"] != "unique"
            self.duplicates += "duplicate_of" in record
            self.differing += "answer" in record and not record["answer"]["agrees"]

    @property
    def exit_code(self) -> int:
        if {failure.error["code"] for failure in self.failures} == {UsageError.code}:
            return UsageError.exit_code
        if self.failures or not (self.kinds or self.answers):
            return PuzzleLensError.exit_code
        return int(bool(self.doubtful or self.unsound))

    def figures(self) -> Iterator[str]:
        kinds = _nonzero((self.kinds[kind.name], kind.title) for kind in all_kinds())
        yield f"{counted(self.kinds.total(), 'puzzle')}: {kinds}." if kinds else "No puzzle found."
        if states := _nonzero(
            [
                (self.doubtful, "to review"),
                (self.unsound, "without exactly one solution"),
                (self.duplicates, "duplicate" + "s" * (self.duplicates > 1)),
                (self.corrected, "reviewed by hand"),
            ]
        ):
            yield f"{states}."
        if self.answers:
            agreement = f"{self.differing} not" if self.differing else "all"
            checked = f", {agreement} in agreement with our solution" * bool(self.matched)
            yield f"{counted(self.answers, 'answer grid')}: {self.matched} matched{checked}."
        if self.blanks:
            grids = f", {self.turned_down} with a grid that was not read" * bool(self.turned_down)
            yield f"{counted(self.blanks, 'page')} without a puzzle{grids}."
        if self.unread:
            yield f"{counted(len(self.unread), 'other grid')} seen but not read."
        for name in self.outdated:
            yield f"{SOLVED}/{printable(name)} is out of date until its source is back."

    def faults(self) -> Iterator[str]:
        for failure in self.failures:
            place = label(failure.source["file"], failure.source.get("page"))
            yield f"{place}: {printable(failure.error['message'])}"


def _nonzero(counts: Iterable[tuple[int, str]]) -> str:
    return ", ".join(f"{count} {words}" for count, words in counts if count)
