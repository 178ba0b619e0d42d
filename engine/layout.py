"""The rules of a puzzle as houses and peers. Only this file knows what each kind means.

A house is a set of n cells that hold 1..n once each. Peers are cells that must differ.
Options are the digits a cell may still hold, as a mask with bit 0 for the digit 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from .geometry import Grid, Neighbours, block_cells, flatten, touching_neighbours
from .puzzle import MAX_BLOCK, Kind, Puzzle

House = tuple[int, ...]
Pair = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Layout:
    """All that a puzzle's rules say before any digit is given. Cells are indices."""

    blocks: tuple[House, ...]
    """The houses drawn as blocks, by block id."""
    lines: tuple[House, ...]
    """The other houses."""
    pairs: tuple[Pair, ...]
    """The peers that share no house."""
    peers: Neighbours
    """For each cell, every cell that must differ from it."""
    options: tuple[int, ...]
    """For each cell, the digits that its block has room for."""
    misfits: tuple[int, ...]
    """Blocks of a size that the rules forbid. With any of these there is no solution."""

    @property
    def houses(self) -> tuple[House, ...]:
        return self.blocks + self.lines


def layout_of(puzzle: Puzzle) -> Layout:
    return _layout(puzzle.kind, puzzle.blocks)


def misfit_blocks(kind: Kind, blocks: Grid) -> tuple[int, ...]:
    """Those of a size that the rules forbid. Far cheaper than the layout of a huge block."""
    sizes = range(1, MAX_BLOCK + 1) if kind == "suguru" else (len(blocks),)
    members = enumerate(block_cells(blocks))
    return tuple(block for block, cells in members if len(cells) not in sizes)


def forget_layouts() -> None:
    """Empty the cache, so that a benchmark can count the cost of building a layout."""
    _layout.cache_clear()


@lru_cache(maxsize=4096)
def digits_in(options: int) -> tuple[int, ...]:
    return tuple(bit + 1 for bit in range(options.bit_length()) if options >> bit & 1)


def _rows_and_columns(size: int) -> tuple[House, ...]:
    rows = (range(row * size, (row + 1) * size) for row in range(size))
    columns = (range(col, size * size, size) for col in range(size))
    return tuple(map(tuple, (*rows, *columns)))


@lru_cache(maxsize=64)
def _layout(kind: Kind, blocks: Grid) -> Layout:
    rows, cols = len(blocks), len(blocks[0])
    owners = flatten(blocks)
    members = tuple(map(tuple, block_cells(blocks)))
    if kind == "suguru":
        lines = ()
        pairs = tuple((a, b) for a, b in _touching_pairs(rows, cols) if owners[a] != owners[b])
    else:
        lines, pairs = _rows_and_columns(rows), ()
    return Layout(
        blocks=members,
        lines=lines,
        pairs=pairs,
        peers=_peers(rows * cols, members + lines, pairs),
        options=tuple((1 << len(members[block])) - 1 for block in owners),
        misfits=misfit_blocks(kind, blocks),
    )


@lru_cache(maxsize=64)
def _touching_pairs(rows: int, cols: int) -> tuple[Pair, ...]:
    touching = enumerate(touching_neighbours(rows, cols))
    return tuple((cell, other) for cell, others in touching for other in others if cell < other)


def _peers(cell_count: int, houses: Sequence[House], pairs: Sequence[Pair]) -> Neighbours:
    peers: list[set[int]] = [set() for _ in range(cell_count)]
    for house in houses:
        for cell in house:
            peers[cell].update(house)
    for a, b in pairs:
        peers[a].add(b)
        peers[b].add(a)
    for cell, others in enumerate(peers):
        others.remove(cell)
    return tuple(map(tuple, peers))
