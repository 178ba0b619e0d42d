"""A layout's houses and peers as bitmasks, the form in which every technique reads them.

Three kinds of set are integers here. `cells` has bit i for cell i. `digits` has bit 0 for the
digit 1. A set of options has one run of bits for each digit, with a bit for each cell.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..layout import Layout, digits_in, layout_of
from ..puzzle import Puzzle

# A 16×16 Sudoku has millions of sets of places, and its graph lives as long as the process.
MOST_REMEMBERED_SETS = 50_000


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def first(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def mask_of(indices: Iterable[int]) -> int:
    mask = 0
    for index in indices:
        mask |= 1 << index
    return mask


def bit_of(digit: int) -> int:
    return 1 << digit - 1


class _SeenByAll(dict[int, int]):
    """For a set of cells, the cells that see all of them. Computed on first use."""

    def __init__(self, sees: tuple[int, ...]) -> None:
        self._sees = sees

    def __missing__(self, cells: int) -> int:
        if len(self) > MOST_REMEMBERED_SETS:
            self.clear()
        common = (1 << len(self._sees)) - 1
        for cell in members(cells):
            common &= self._sees[cell]
        self[cells] = common
        return common


class PeerGraph:
    """A house is known by its set of cells."""

    def __init__(self, layout: Layout, cols: int) -> None:
        self.layout = layout
        self.size = len(layout.peers)
        self.all_cells = (1 << self.size) - 1
        self.all_digits = max(layout.options)
        self.digits = digits_in(self.all_digits)
        self.sees = tuple(map(mask_of, layout.peers))
        self.seen_by_all = _SeenByAll(self.sees)
        self.blocks = tuple(map(mask_of, layout.blocks))
        lines = [(mask_of(line), line[0] // cols == line[-1] // cols) for line in layout.lines]
        self.rows = tuple(line for line, is_level in lines if is_level)
        self.columns = tuple(line for line, is_level in lines if not is_level)
        self.houses = {mask_of(house): house for house in layout.houses}
        """Blocks first, each with its cells as indices."""
        self.houses_of: list[list[int]] = [[] for _ in range(self.size)]
        for house, cells in self.houses.items():
            for cell in cells:
                self.houses_of[cell].append(house)
        self._runs: dict[int, int] = {}
        self._one_cell = self.options(1, self.all_digits)

    def options(self, cells: int, digits: int) -> int:
        """Each of these digits in each of these cells. `digits` may be a complement."""
        if digits not in self._runs:
            present = digits_in(digits & self.all_digits)
            self._runs[digits] = mask_of((digit - 1) * self.size for digit in present)
        return cells * self._runs[digits]

    def options_of(self, cells: int, digit: int) -> int:
        return cells << (digit - 1) * self.size

    def cells_with(self, options: int, digit: int) -> int:
        return options >> (digit - 1) * self.size & self.all_cells

    def each_option(self, options: int) -> Iterator[tuple[int, int]]:
        """As cell and digit."""
        for index in members(options):
            yield index % self.size, index // self.size + 1

    def rivals(self, cell: int, digit: int) -> int:
        """The options that cannot be true if this one is."""
        shift = (digit - 1) * self.size
        return (self._one_cell ^ 1 << shift) << cell | self.sees[cell] << shift

    def ruled_out_by(self, cells: int, digit: int) -> int:
        """The options that cannot be true if one of these cells holds the digit."""
        if cells & cells - 1:
            return self.options_of(self.seen_by_all[cells], digit)
        return self.rivals(first(cells), digit)

    def seen_by_any(self, cells: int) -> int:
        seen = 0
        for cell in members(cells):
            seen |= self.sees[cell]
        return seen

    def house_around(self, cells: int) -> int:
        """A house that holds all these cells, or 0."""
        return next((house for house in self.houses_of[first(cells)] if not cells & ~house), 0)


def graph_of(puzzle: Puzzle) -> PeerGraph:
    return _graph(layout_of(puzzle), puzzle.cols)


@lru_cache(maxsize=8)
def _graph(layout: Layout, cols: int) -> PeerGraph:
    return PeerGraph(layout, cols)
