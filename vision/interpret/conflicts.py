"""The plain breaches of the rules in a reading, found without solving it.

A conflict is a set of variables of which at least one must be misread, or misprinted.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ...engine import kind_named
from ...engine.geometry import flatten, touching_neighbours
from ..evidence import inner_edges
from .hypotheses import Hypothesis

Conflict = frozenset[int]


@dataclass(frozen=True)
class Blocks:
    """Each cell's block, each block's cells, and the conflicts of the walls alone."""

    ids: tuple[int, ...]
    members: list[list[int]]
    conflicts: list[Conflict]


def find_conflicts(hypothesis: Hypothesis, values: list[int]) -> tuple[Blocks, list[Conflict]]:
    rows, cols = hypothesis.shape
    count = rows * cols
    if hypothesis.boxes:
        ids = tuple(flatten(hypothesis.boxes))
        blocks = Blocks(ids, [], [])
    else:
        blocks = enclosed(hypothesis.kind, rows, cols, tuple(values[count:]))
    conflicts = list(blocks.conflicts)
    sides, touching = _sides(rows, cols), touching_neighbours(rows, cols)
    holders: dict[tuple[str, int, int], int] = {}
    for cell in (cell for cell in range(count) if values[cell]):
        digit, block = values[cell], blocks.ids[cell]
        rivals = []
        if hypothesis.kind == "suguru":
            rivals = [other for other in touching[cell] if other < cell and values[other] == digit]
            if digit > len(blocks.members[block]):
                border = _edges(blocks.members[block], blocks.ids, sides, inside=False)
                conflicts.append(frozenset((cell, *border)))
        else:
            lines = ("row", cell // cols, digit), ("col", cell % cols, digit)
            rivals = [holders.setdefault(line, cell) for line in lines]
        conflicts += [frozenset((cell, other)) for other in rivals if other != cell]
        if (other := holders.setdefault(("block", block, digit), cell)) != cell:
            path = [] if hypothesis.boxes else _open_path(cell, other, values[count:], sides)
            conflicts.append(frozenset((cell, other, *path)))
    return blocks, conflicts


@lru_cache(maxsize=64)
def enclosed(kind: str, rows: int, cols: int, walls: tuple[int, ...]) -> Blocks:
    count, sides = rows * cols, _sides(rows, cols)
    ids, members = [-1] * count, []
    for start in range(count):
        if ids[start] < 0:
            ids[start] = len(members)
            block = [start]
            for cell in block:
                for other, edge in sides[cell]:
                    if ids[other] < 0 and not walls[edge - count]:
                        ids[other] = ids[start]
                        block.append(other)
            members.append(block)
    found = Blocks(tuple(ids), members, [])
    for edge, (cell, other) in enumerate(inner_edges(rows, cols)):
        if walls[edge] and ids[cell] == ids[other]:
            # Either this wall is not one, or the way round it crosses one that was missed.
            found.conflicts.append(
                frozenset((count + edge, *_open_path(cell, other, walls, sides)))
            )
    smallest, largest = (
        (1, kind_named("suguru").block_sizes(0)[-1]) if kind == "suguru" else (rows, rows)
    )
    for block in members:
        if not smallest <= len(block) <= largest:
            edges = _edges(block, found.ids, sides, inside=len(block) > largest)
            found.conflicts.append(frozenset(edges))
    return found


Sides = list[list[tuple[int, int]]]


@lru_cache(maxsize=16)
def _sides(rows: int, cols: int) -> Sides:
    """For each cell, its neighbours and the variables of the edges between."""
    sides: Sides = [[] for _ in range(rows * cols)]
    for edge, (cell, other) in enumerate(inner_edges(rows, cols), rows * cols):
        sides[cell].append((other, edge))
        sides[other].append((cell, edge))
    return sides


def _edges(block: list[int], ids: tuple[int, ...], sides: Sides, inside: bool) -> Iterator[int]:
    for cell in block:
        yield from (edge for other, edge in sides[cell] if (ids[other] == ids[cell]) == inside)


def _open_path(start: int, end: int, walls: list[int] | tuple[int, ...], sides: Sides) -> list[int]:
    """The edges crossed on a shortest way between two cells of one block."""
    paths, queue = {start: []}, [start]
    for cell in queue:
        if cell == end:
            break
        for other, edge in sides[cell]:
            if other not in paths and not walls[edge - len(sides)]:
                paths[other] = [*paths[cell], edge]
                queue.append(other)
    return paths[end]
