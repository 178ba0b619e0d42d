"""Choosing and ordering puzzles, by what their records say. Nothing here solves one.

rows = [Row.of(number, record) for number, record in enumerate(records, 1)]
kept, left_out = Choice.parse(only="killer", sound=True, sort="grade").among(rows)
"""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from ...engine import KINDS, kind_named
from ...engine.errors import UsageError
from ...engine.phrases import listed
from .selection import Pages, natural_order
from .wording import STATUSES


class Row(NamedTuple):
    """One puzzle of a list. Text that its record lacks is empty."""

    number: int
    title: str
    kind: str
    size: tuple[int, int]
    grade: str
    score: float | None
    level: str
    running_head: str
    source: str
    page: int | None
    status: str
    review: bool
    canonical: str
    id: str
    likely_copy_of: str
    """The id of a better reading of what seems the same puzzle."""

    @classmethod
    def of(cls, number: int, record: Mapping[str, Any]) -> Self:
        """Only the kind and the size are taken on trust: any other key may be someone's own."""
        grade, source = _mapping(record, "grade"), _mapping(record, "source")
        score, page, status = grade.get("score"), source.get("page"), _text(record, "status")
        return cls(
            number,
            _text(record, "title"),
            record["kind"],
            (record["rows"], record["cols"]),
            _text(grade, "label"),
            score if type(score) in (int, float) else None,
            _text(record, "level"),
            _text(record, "running_head"),
            _text(source, "file"),
            page if type(page) is int else None,
            status if status in STATUSES else "unknown",
            record.get("review") is True,
            _text(record, "canonical"),
            _text(record, "id"),
            _text(_mapping(record, "likely_duplicate_of"), "id"),
        )

    @property
    def fault(self) -> str | None:
        """Why it is not sound."""
        if self.status != "unique":
            return STATUSES[self.status]
        return "needs review" if self.review else None

    def state(self, repeat: str | None) -> str:
        """`repeat` is what `duplicates` says of it."""
        return ", ".join(filter(None, (self.fault, repeat))) or "sound"


def _mapping(record: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    return value if isinstance(value := record.get(key), dict) else {}


def _text(record: Mapping[str, Any], key: str) -> str:
    return str(value).strip() if type(value := record.get(key)) in (str, int, float) else ""


# What each sorts by. A row for which that is None comes last.
SORT_KEYS: dict[str, Callable[[Row], Any]] = {
    "number": lambda row: row.number,
    "title": lambda row: natural_order(_plain(row.title)) if row.title else None,
    "kind": lambda row: KINDS.index(row.kind),
    "size": lambda row: (row.size[0] * row.size[1], row.size),
    "grade": lambda row: row.score,
    "level": lambda row: natural_order(_plain(row.level).rstrip("☆○")) if row.level else None,
    "source": lambda row: (natural_order(row.source), row.page or 0),
    "page": lambda row: row.page,
    "state": lambda row: row.fault,
}


@dataclass(frozen=True)
class Choice:
    """A puzzle must meet every part. The default keeps all, in their order, and is false."""

    numbers: Pages | None = None
    kinds: tuple[str, ...] = ()
    grades: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    distinct: bool = False
    sound: bool = False
    order: tuple[str, ...] = ()
    """Of `SORT_KEYS`, the main one first. A leading `-` reverses one."""
    ids: frozenset[str] | None = field(default=None, repr=False)
    """Of a collection's readings."""

    @classmethod
    def parse(
        cls,
        select: str | None = None,
        only: str | None = None,
        grade: str | None = None,
        search: str | None = None,
        distinct: bool = False,
        sound: bool = False,
        sort: str | None = None,
    ) -> Self:
        """From the flags of these names. `only`, `grade` and `sort` are lists with commas."""
        if search is not None and not search.strip():
            raise UsageError("--search is empty: it should be words to look for")
        return cls(
            None if select is None else Pages.parse(select, "--select", "puzzle"),
            () if only is None else tuple(_kind(name) for name in _items(only)),
            () if grade is None else _grades(grade),
            tuple(_plain(search or "").split()),
            distinct,
            sound,
            () if sort is None else tuple(_sort_key(key) for key in _items(sort)),
        )

    def __bool__(self) -> bool:
        return self != Choice()

    @property
    def needs_grades(self) -> bool:
        return bool(self.grades or {"grade", "-grade"} & {*self.order})

    @property
    def needs_solving(self) -> bool:
        return self.sound or self.needs_grades or bool({"state", "-state"} & {*self.order})

    def among(self, rows: Sequence[Row]) -> tuple[list[Row], dict[int, str]]:
        """Those chosen, in order; and by number, why `sound` or `distinct` left others out."""
        if self.numbers and rows and (first := max(self.numbers.ranges, key=_start)[0]) > len(rows):
            raise UsageError(f"--select {first} names no puzzle: the last is {len(rows)}")
        kept = [row for row in rows if self._asks_for(row)]
        left_out = {row.number: fault for row in kept if self.sound and (fault := row.fault)}
        if self.distinct:
            left_out |= duplicates([row for row in kept if row.number not in left_out])
        kept = [row for row in kept if row.number not in left_out]
        for name in reversed(self.order):
            key = SORT_KEYS[name.lstrip("-")]
            values = {row.number: key(row) for row in kept}
            known = [row for row in kept if values[row.number] is not None]
            known.sort(key=lambda row, of=values: of[row.number], reverse=name.startswith("-"))
            kept = known + [row for row in kept if values[row.number] is None]
        return kept, left_out

    def _asks_for(self, row: Row) -> bool:
        return (
            (not self.numbers or row.number in self.numbers)
            and (self.ids is None or row.id in self.ids)
            and (not self.kinds or row.kind in self.kinds)
            and (not self.grades or row.grade in self.grades)
            and (not self.words or _holds(row, self.words))
        )


def duplicates(rows: Sequence[Row]) -> dict[int, str]:
    """By number, the rows that repeat another, in words. The first sound copy repeats none."""
    firsts: dict[str, int] = {}
    numbers = {row.id: row.number for row in reversed(rows) if row.id}
    found = {}
    for row in sorted(rows, key=lambda row: bool(row.fault)):
        if row.canonical and (first := firsts.setdefault(row.canonical, row.number)) != row.number:
            found[row.number] = f"duplicate of {first}"
        elif row.likely_copy_of in numbers:
            found[row.number] = f"likely duplicate of {numbers[row.likely_copy_of]}"
    return found


def _holds(row: Row, words: Sequence[str]) -> bool:
    text = _plain(f"{row.title} {row.level} {row.running_head} {row.source}")
    return all(word in text for word in words)


def _plain(text: str) -> str:
    """Without capitals or accents, which few type when they search."""
    if text.isascii():
        return text.lower()
    signs = unicodedata.normalize("NFKD", text.casefold())
    return "".join(sign for sign in signs if not unicodedata.combining(sign))


def _start(span: tuple[int, int | None]) -> int:
    return span[0]


def _items(text: str) -> list[str]:
    return [item.strip().lower() for item in text.split(",")]


def _kind(name: str) -> str:
    try:
        return kind_named(name).name
    except UsageError:
        raise _not_among("--only", KINDS, name) from None


def _grades(text: str) -> tuple[str, ...]:
    from ...engine.tutor import LABELS  # Late: the tutor is slow to load.

    if wrong := [label for label in _items(text) if label not in LABELS]:
        raise _not_among("--grade", LABELS, wrong[0])
    return tuple(_items(text))


def _sort_key(key: str) -> str:
    if key.removeprefix("-") not in SORT_KEYS:
        raise _not_among("--sort", [*SORT_KEYS], key)
    return key


def _not_among(flag: str, allowed: Sequence[str], given: str) -> UsageError:
    return UsageError(f"{flag} takes {listed(allowed, 'or')}, not {given!r}")
