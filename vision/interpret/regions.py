"""The regions that walls or cage outlines enclose. Edges are places among `inner_edges`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ..evidence import inner_edges

Sides = list[list[tuple[int, int]]]
"""For each cell, its neighbours and the edges between."""


@dataclass(frozen=True)
class Regions:
    ids: list[int]
    members: list[list[int]]
    walls: tuple[int, ...]
    sides: Sides
    loose_walls: dict[int, tuple[int, int]]
    """Those that enclose nothing, with the two cells beside each."""

    def faults(self, sizes: range) -> Iterator[list[int]]:
        """For each loose wall and each region of another size, the edges that could mend it."""
        for edge, cells in self.loose_walls.items():
            # Either this wall is not one, or the way round it crosses one that was missed.
            yield [edge, *self.open_path(*cells)]
        for region, cells in enumerate(self.members):
            if len(cells) not in sizes:
                yield self.edges(region, inside=len(cells) > sizes[-1])

    def edges(self, region: int, inside: bool) -> list[int]:
        """Those between its cells, or those around it."""
        sides, ids = self.sides, self.ids
        cells = self.members[region]
        return [
            edge
            for cell in cells
            for other, edge in sides[cell]
            if (ids[other] == region) == inside
        ]

    def open_path(self, start: int, end: int) -> list[int]:
        """The edges crossed on a shortest way between two cells of one region."""
        paths, queue = {start: []}, [start]
        for cell in queue:
            if cell == end:
                break
            for other, edge in self.sides[cell]:
                if other not in paths and not self.walls[edge]:
                    paths[other] = [*paths[cell], edge]
                    queue.append(other)
        return paths[end]


@lru_cache(maxsize=64)
def enclosed(rows: int, cols: int, walls: tuple[int, ...]) -> Regions:
    sides, ids, members = _sides(rows, cols), [-1] * (rows * cols), []
    for start in range(rows * cols):
        if ids[start] < 0:
            ids[start] = len(members)
            cells = [start]
            for cell in cells:
                for other, edge in sides[cell]:
                    if ids[other] < 0 and not walls[edge]:
                        ids[other] = ids[start]
                        cells.append(other)
            members.append(cells)
    edges = enumerate(inner_edges(rows, cols))
    loose = {edge: (a, b) for edge, (a, b) in edges if walls[edge] and ids[a] == ids[b]}
    return Regions(ids, members, walls, sides, loose)


@lru_cache(maxsize=16)
def _sides(rows: int, cols: int) -> Sides:
    sides: Sides = [[] for _ in range(rows * cols)]
    for edge, (cell, other) in enumerate(inner_edges(rows, cols)):
        sides[cell].append((other, edge))
        sides[other].append((cell, edge))
    return sides
