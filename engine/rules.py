"""The few sorts of rule that every kind of puzzle is made of. Cells are indices.

A rule prunes in two ways: it names *peers*, cells that cannot hold the same digit, and `prune`
strikes whatever else it rules out. *Options* are the digits that a cell may still hold, as a mask.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import lt
from typing import TYPE_CHECKING

from .geometry import Grid, Neighbours, block_cells
from .masks import digits_up_to

if TYPE_CHECKING:
    from .clues import Clue
    from .puzzle import Puzzle
    from .sat import Formula

Cells = tuple[int, ...]


class Contradiction(Exception):
    """A rule cannot hold with the options that are left."""


class Rule:
    cells: Cells
    clue: Clue | None = None
    """The printed clue that it comes from, if any."""

    def add_peers(self, peers: Sequence[set[int]]) -> None:
        """Add to each cell's peers. A cell may be added to its own."""

    def prune(self, options: list[int], narrowed: list[int]) -> bool:
        """Strike options and list the cells that lost some. False if it will never strike more.

        Raises `Contradiction`.
        """
        return False

    def encode(self, formula: Formula, switch: int = 0) -> None:
        """Cells that the formula lacks are settled, and the others are pruned accordingly."""
        raise NotImplementedError

    def breaches(self, digits: Sequence[int]) -> Iterator[Cells]:
        """Each set of filled cells that breaks it. An empty cell is 0."""
        raise NotImplementedError

    def name(self, puzzle: Puzzle) -> str:
        """As in "row 4" or "the 23 cage at r4c1"."""
        return self.clue.name(puzzle) if self.clue else "the rules"


class Distinct(Rule):
    """The cells all differ."""

    def __init__(self, cells: Cells, clue: Clue | None = None) -> None:
        self.cells, self.clue = cells, clue

    def add_peers(self, peers: Sequence[set[int]]) -> None:
        for cell in self.cells:
            peers[cell].update(self.cells)

    def prune(self, options: list[int], narrowed: list[int]) -> bool:
        """A search would take ages to find that there are more cells than digits."""
        digits = 0
        for cell in self.cells:
            digits |= options[cell]
        if digits.bit_count() < len(self.cells):
            raise Contradiction
        return False

    def encode(self, formula: Formula, switch: int = 0) -> None:
        for places in formula.places(self.cells).values():
            formula.add_at_most_one(places, switch)

    def breaches(self, digits: Sequence[int]) -> Iterator[Cells]:
        """A repeated digit, each time with its first holder."""
        holders: dict[int, int] = {}
        for cell in self.cells:
            if digits[cell] and (holder := holders.setdefault(digits[cell], cell)) != cell:
                yield holder, cell


class House(Distinct):
    """The n cells hold 1..n.

    `shape` is "row", "column", "block" or "box", or a kind's own word such as "diagonal". Without
    a `label` a house is named by its shape and its first cell.
    """

    def __init__(self, cells: Cells, shape: str, label: str = "") -> None:
        self.cells, self.shape, self.label = cells, shape, label

    @property
    def is_block(self) -> bool:
        return self.shape in ("block", "box")

    def prune(self, options: list[int], narrowed: list[int]) -> bool:
        once = twice = settled = 0
        for cell in self.cells:
            mask = options[cell]
            if mask & mask - 1:
                twice |= once & mask
                once |= mask
            else:
                settled |= mask
        if (once | settled).bit_count() < len(self.cells):
            raise Contradiction
        if hidden := once & ~twice & ~settled:
            for cell in self.cells:
                if bit := options[cell] & hidden:
                    if bit & bit - 1:
                        raise Contradiction
                    options[cell] = bit
                    narrowed.append(cell)
        return once != 0

    def encode(self, formula: Formula, switch: int = 0) -> None:
        formula.add_house(self.cells, switch)

    def breaches(self, digits: Sequence[int]) -> Iterator[Cells]:
        """A digit that is too large breaks it alone."""
        size = len(self.cells)
        yield from [(cell,) for cell in self.cells if digits[cell] > size]
        yield from super().breaches(digits)

    def name(self, puzzle: Puzzle) -> str:
        corner = divmod(self.cells[0], puzzle.cols)
        return self.label or f"the {self.shape} at {puzzle.cell_name(corner)}"


class Differ(Rule):
    """No cell holds the same digit as one of its `neighbours`. With a `digit`, only that counts."""

    def __init__(self, neighbours: Neighbours, digit: int = 0) -> None:
        self.cells = tuple(range(len(neighbours)))
        self.neighbours, self.digit = neighbours, digit

    def add_peers(self, peers: Sequence[set[int]]) -> None:
        for known, others in zip(peers, self.neighbours, strict=True):
            known.update(others)

    def encode(self, formula: Formula, switch: int = 0) -> None:
        cells, near = formula.variables, self.neighbours
        pairs = [(a, b) for a in sorted(cells) for b in near[a] if a < b and b in cells]
        formula.add_pairs(pairs, self.digit)

    def breaches(self, digits: Sequence[int]) -> Iterator[Cells]:
        for cell, digit in enumerate(digits):
            if digit and self.digit in (0, digit):
                for other in self.neighbours[cell]:
                    if other < cell and digits[other] == digit:
                        yield other, cell


class Less(Rule):
    """The first of two cells holds the smaller digit."""

    def __init__(self, smaller: int, larger: int, clue: Clue) -> None:
        self.cells, self.clue = (smaller, larger), clue

    def add_peers(self, peers: Sequence[set[int]]) -> None:
        for cell in self.cells:
            peers[cell].update(self.cells)

    def prune(self, options: list[int], narrowed: list[int]) -> bool:
        smaller, larger = self.cells
        low = options[smaller] & digits_up_to(options[larger].bit_length() - 1)
        if not low:
            raise Contradiction
        high = options[larger] & -2 * (low & -low)
        for cell, mask in ((smaller, low), (larger, high)):
            if options[cell] != mask:
                options[cell] = mask
                narrowed.append(cell)
        return low >= high & -high

    def encode(self, formula: Formula, switch: int = 0) -> None:
        smaller, larger = self.cells
        formula.add_relation(smaller, larger, lt, switch)

    def breaches(self, digits: Sequence[int]) -> Iterator[Cells]:
        smaller, larger = self.cells
        if digits[smaller] >= digits[larger] > 0:
            yield self.cells


def block_houses(blocks: Grid) -> list[House]:
    return [House(tuple(cells), "block") for cells in block_cells(blocks)]


@lru_cache(maxsize=16)
def rows_and_columns(size: int) -> tuple[House, ...]:
    cells = range(size * size)
    return (
        *(House(tuple(cells[n * size :][:size]), "row", f"row {n + 1}") for n in range(size)),
        *(House(tuple(cells[n::size]), "column", f"column {n + 1}") for n in range(size)),
    )
