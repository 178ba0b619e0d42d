"""Readings that are likely the same puzzle, one of them misread."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ...formats.native import CLUE_KEYS
from ..common.record import Record

# Of the givens that either has, and so too of the walls and the clues. Puzzles that share a
# solution by chance, or are made from one, differ in well over half.
MOST_DIFFERING = 0.2


@dataclass(frozen=True, slots=True)
class Print:
    """What a reading with one solution shows, small enough to hold for a whole library."""

    solution: tuple[int, bytes]
    """The number of its columns, and its digits."""
    canonical: str
    givens: bytes
    blocks: bytes
    clues: bytes
    """A hash of each."""
    is_vouched_for: bool
    """A person typed or confirmed it."""
    is_trusted: bool
    merit: tuple[float, int]

    @classmethod
    def of(cls, record: Record, is_typed: bool) -> Self:
        clues = [hash(str(clue)) for key in CLUE_KEYS for clue in record.get(key, ())]
        return cls(
            (record["cols"], b"".join(map(bytes, record["solution"]))),
            record.get("canonical", ""),
            b"".join(map(bytes, record["givens"])),
            np.array(record["blocks"], np.uint16).tobytes(),
            np.array(clues, np.int64).tobytes(),
            is_typed or "corrected" in record,
            not record["review"],
            (record.get("confidence", 1), -len(record["doubts"]) - len(record["repairs"])),
        )

    def features(self) -> tuple[set[int], set[int], set[int]]:
        """Its givens, walls and clues."""
        blocks = np.frombuffer(self.blocks, np.uint16).reshape(-1, self.solution[0])
        walls = np.concatenate([np.diff(blocks, axis=axis).ravel() for axis in (0, 1)])
        return (
            {cell for cell, digit in enumerate(self.givens) if digit},
            set(np.flatnonzero(walls).tolist()),
            set(np.frombuffer(self.clues, np.int64).tolist()),
        )


def twins(prints: Sequence[Print]) -> Iterator[tuple[int, int]]:
    """The index of each weaker reading, and that of the stronger one that it nearly repeats."""
    by_solution: defaultdict[object, list[int]] = defaultdict(list)
    for index, each in enumerate(prints):
        by_solution[each.solution].append(index)
    for indexes in by_solution.values():
        copies = Counter(prints[index].canonical for index in indexes)
        if len(copies) > 1 and not all(prints[index].is_vouched_for for index in indexes):
            indexes.sort(key=lambda index: _strength(prints[index], copies), reverse=True)
            yield from _among(prints, indexes)


def _strength(each: Print, copies: Counter[str]) -> tuple[object, ...]:
    """Two photos are seldom misread alike."""
    return each.is_vouched_for, each.is_trusted, copies[each.canonical], each.merit


def _among(prints: Sequence[Print], strongest_first: list[int]) -> Iterator[tuple[int, int]]:
    originals: dict[str, tuple[int, tuple[set[int], ...]]] = {}
    for index in strongest_first:
        if (each := prints[index]).canonical in originals:
            continue
        features = each.features()
        alike = (first for first, other in originals.values() if all(map(_agree, features, other)))
        if not each.is_vouched_for and (original := next(alike, None)) is not None:
            yield index, original
        else:
            originals[each.canonical] = index, features


def _agree(one: set[int], other: set[int]) -> bool:
    return len(one ^ other) <= max(1, MOST_DIFFERING * len(one | other))
