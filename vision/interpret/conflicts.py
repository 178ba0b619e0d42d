"""The plain breaches of the rules in a reading, found without solving it.

A conflict is a set of variables of which at least one must be misread, or misprinted.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from ...engine import Kind, Puzzle
from ...engine.geometry import flatten
from ...engine.rules import House
from ..evidence import inner_edges
from .hypotheses import Hypothesis

Conflict = frozenset[int]


@dataclass(frozen=True)
class Blocks:
    """Each cell's block, each block's cells, and the conflicts of the walls alone."""

    ids: tuple[int, ...]
    members: list[list[int]]
    conflicts: list[Conflict]


def blocks_of(hypothesis: Hypothesis, values: list[int]) -> Blocks:
    if hypothesis.boxes:
        return Blocks(tuple(flatten(hypothesis.boxes)), [], [])
    rows, cols = hypothesis.shape
    return enclosed(hypothesis.kind, rows, cols, tuple(values[rows * cols :]))


def find_conflicts(puzzle: Puzzle, blocks: Blocks, values: list[int]) -> list[Conflict]:
    """Those of the walls, then one for each breach of a rule, in reading order."""
    count, sides = len(blocks.ids), _sides(puzzle.rows, puzzle.cols)
    digits, walls = values[:count], values[count:]
    breaches = [
        (cells[-1], len(cells), isinstance(rule, House) and rule.is_block, cells)
        for rule in puzzle.rules()
        for cells in rule.breaches(digits)
    ]
    conflicts = list(blocks.conflicts)
    for last, _, in_block, cells in sorted(breaches, key=lambda breach: breach[:3]):
        edges: Iterable[int] = ()
        if in_block and walls and len(cells) == 1:
            # The digit is too large for its block, or a wall has cut the block short.
            edges = _edges(blocks.members[blocks.ids[last]], blocks.ids, sides, inside=False)
        elif in_block and walls:
            # The two may lie in different blocks, whose wall was missed.
            edges = _open_path(last, cells[0], walls, sides)
        conflicts.append(frozenset((*cells, *edges)))
    return conflicts


@lru_cache(maxsize=64)
def enclosed(kind: Kind, rows: int, cols: int, walls: tuple[int, ...]) -> Blocks:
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
    sizes = kind.block_sizes(rows)
    for block in members:
        if len(block) not in sizes:
            edges = _edges(block, found.ids, sides, inside=len(block) > sizes[-1])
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
