"""Every shape that a Suguru group can take, with what follows from it.

The cells of a group all see each other, so any two that do not touch share a block. A *layout* is
one way to draw such blocks, each no larger than it must be. What holds in every layout is certain.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from puzzlelens.engine import Puzzle, kind_named
from puzzlelens.engine.geometry import Cell
from puzzlelens.engine.rules import Differ

Cells = frozenset[Cell]
Layout = tuple[Cells, ...]

LARGEST_BLOCK = 5  # As in most books. It is the largest digit too.
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


class GroupShape(NamedTuple):
    cells: Cells
    shared: tuple[Cells, ...]
    """Each must lie in one block. They include any other cells that the block must pass through."""
    seen_by: dict[Cell, int]
    """For each cell around it, how many of the group's cells it is sure to see."""


@cache
def group_shapes() -> list[GroupShape]:
    """One of each, however it is turned or mirrored: the smallest and most compact first."""
    found, shapes = [], [frozenset({(0, 0)})]
    for _ in range(LARGEST_BLOCK - 1):
        # Any part of a group is a group's shape too, so each grows from a smaller one.
        grown = {canonical(cells | {new}) for cells in shapes for new in _within_reach(cells)}
        shapes = sorted(filter(_layouts, grown), key=lambda cells: (_spread(cells), sorted(cells)))
        found += map(_described, shapes)
    return found


def turns(cells: Iterable[Cell]) -> Iterator[list[Cell]]:
    """The cells, in their order, in each of the eight ways round, moved to the corner."""
    for down, across, way in product((1, -1), (1, -1), (1, -1)):
        turned = [(row * down, col * across)[::way] for row, col in cells]
        top, left = map(min, zip(*turned, strict=True))
        yield [(row - top, col - left) for row, col in turned]


def canonical(cells: Cells) -> Cells:
    """Lying down, rather than standing."""
    return frozenset(min(map(sorted, turns(cells)), key=lambda each: (each[-1][0], each)))


def _described(cells: Cells) -> GroupShape:
    layouts = _layouts(cells)
    mates = {
        cell: frozenset.intersection(*(_block_of(cell, layout) for layout in layouts))
        for cell in sorted(cells)
    }
    shared = tuple(dict.fromkeys(each for each in mates.values() if len(each) > 1))
    seen_by = {
        other: sum(_touch(other, cell) or other in mates[cell] for cell in cells)
        for other in sorted(_box(cells, margin=1) - cells)
    }
    return GroupShape(cells, shared, seen_by)


@cache
def _layouts(cells: Cells) -> list[Layout]:
    return [layout for layout in _covers(cells, frozenset()) if _has_digits_enough(cells, layout)]


def _covers(cells: Cells, taken: Cells) -> Iterator[Layout]:
    if not cells:
        yield ()
        return
    first, *others = sorted(cells)
    for count in range(len(cells)):
        for mates in combinations(others, count):
            part = frozenset({first, *mates})
            rest = cells - part
            if all(_touch(*pair) for pair in product(part, rest)):
                for block in _least_blocks(part):
                    if not block & (rest | taken):
                        yield from ((block, *more) for more in _covers(rest, taken | block))


@cache
def _least_blocks(cells: Cells) -> list[Cells]:
    """Those that hold these cells, and none that they could do without."""
    row, col = min(cells)
    wanted = {(r - row, c - col) for r, c in cells}
    least: list[Cells] = []
    for block in _blocks_at_origin():
        if wanted <= block and not any(smaller < block for smaller in least):
            least.append(block)
    return [frozenset((r + row, c + col) for r, c in block) for block in least]


@cache
def _blocks_at_origin() -> list[Cells]:
    """The smallest first."""
    blocks = [latest := {frozenset({(0, 0)})}]
    for _ in range(LARGEST_BLOCK - 1):
        latest = {block | {new} for block in latest for new in _beside(block, SIDES)}
        blocks.append(latest)
    return [block for same in blocks for block in same if _has_digits_enough(block, (block,))]


def _has_digits_enough(cells: Cells, layout: Layout) -> bool:
    """Not if the cells that see all of it make a group with more cells than there are digits."""

    def sees(one: Cell, other: Cell) -> bool:
        return _touch(one, other) or other in _block_of(one, layout)

    # Cells farther out may lie beyond the grid's edge.
    near = _box(cells.union(*layout), margin=0) - cells
    seers = [other for other in near if all(sees(other, cell) for cell in cells)]
    too_many = combinations(seers, LARGEST_BLOCK + 1 - len(cells))
    return not any(all(sees(*pair) for pair in combinations(each, 2)) for each in too_many)


@cache
def _touching_steps() -> frozenset[Cell]:
    """From the kind's own rule, for the middle of a small grid."""
    grid = [[0] * 5] * 5
    rules = kind_named("suguru").rules(Puzzle("suguru", grid, [[row] * 5 for row in range(5)]))
    [rule] = (rule for rule in rules if isinstance(rule, Differ))
    return frozenset((cell // 5 - 2, cell % 5 - 2) for cell in rule.neighbours[12])


def _touch(one: Cell, other: Cell) -> bool:
    return (other[0] - one[0], other[1] - one[1]) in _touching_steps()


def _block_of(cell: Cell, layout: Layout) -> Cells:
    return next((block for block in layout if cell in block), frozenset())


def _beside(cells: Cells, steps: Iterable[Cell]) -> set[Cell]:
    return {(row + down, col + across) for down, across in steps for row, col in cells} - cells


def _within_reach(cells: Cells) -> set[Cell]:
    """Those that could see all of these."""
    steps = _touching_steps().union(*_blocks_at_origin())
    return set.intersection(*(_beside(frozenset({cell}), steps) for cell in cells)) - cells


def _box(cells: Cells, margin: int) -> Cells:
    spans = (range(min(at) - margin, max(at) + margin + 1) for at in zip(*cells, strict=True))
    return frozenset(product(*spans))


def _spread(cells: Cells) -> int:
    return sum((a - c) ** 2 + (b - d) ** 2 for (a, b), (c, d) in combinations(cells, 2))
