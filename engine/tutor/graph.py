"""A layout's houses and peers as bitmasks, the form in which every technique reads them.

Three kinds of set are integers here. `cells` has bit i for cell i. `digits` has bit 0 for the
digit 1. A set of options has one run of bits for each digit, with a bit for each cell.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import itemgetter
from struct import Struct

from ..arithmetic import Table
from ..kinds import Kind
from ..layout import Layout, layout_of
from ..masks import digits_in, digits_up_to, first, mask_of, members
from ..puzzle import Puzzle
from ..rules import Cells, Distinct, House, Less

# A 16×16 Sudoku has millions of sets of places, and its graph lives as long as the process.
MOST_REMEMBERED_SETS = 50_000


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


class HouseCounter:
    """Counts the places of every digit in every house at once, which is most of a trial's work.

    The options are laid out in one integer: the first cell of each house, then the second of each,
    and so on. A result has `FIELD` bits for each house, one for each digit.
    """

    FIELD = 16

    def __init__(self, houses: Sequence[Cells], size: int) -> None:
        # Short houses are padded with a cell past the last, which has no options.
        cells = [cell for layer in zip_longest(*houses, fillvalue=size) for cell in layer]
        self._gather = itemgetter(*cells, size, size)
        self._pack = Struct(f"<{len(cells) + 2}H").pack
        self._width = self.FIELD * len(houses)

    def count(self, options: list[int]) -> tuple[int, int]:
        """The digits with a place, and those with just one."""
        layers = int.from_bytes(self._pack(*self._gather([*options, 0])), "little")
        width, once, twice = self._width, 0, 0
        one_layer = (1 << width) - 1
        while layers:
            layer = layers & one_layer
            twice |= once & layer
            once |= layer
            layers >>= width
        return once, once & ~twice


class PeerGraph:
    """A house is known by its set of cells."""

    def __init__(self, layout: Layout, kind: Kind) -> None:
        self.layout, self.kind = layout, kind
        self.size = len(layout.options)
        self.all_cells = (1 << self.size) - 1
        self.white_cells = mask_of(cell for cell, room in enumerate(layout.options) if room)
        self.all_digits = digits_up_to(layout.largest)
        self.digits = digits_in(self.all_digits)
        self.sees = tuple(map(mask_of, layout.peers))
        self.seen_by_all = _SeenByAll(self.sees)
        self.sees_for = [
            self.sees if peers is layout.peers else tuple(map(mask_of, peers))
            for peers in layout.peers_for
        ]
        """By digit, as `Layout.peers_for`."""
        self.seen_by_all_for = [
            self.seen_by_all if sees is self.sees else _SeenByAll(sees) for sees in self.sees_for
        ]
        named = [(mask_of(rule.cells), rule) for rule in layout.rules if isinstance(rule, Distinct)]
        houses = [(cells, rule) for cells, rule in named if isinstance(rule, House)]
        self.rule_of = dict(named) | dict(houses)
        """Each house, cage or run whose cells differ. A block that is a row too goes as the row."""
        self.blocks = tuple(cells for cells, house in houses if house.is_block)
        self.rows = tuple(cells for cells, house in houses if house.shape == "row")
        self.columns = tuple(cells for cells, house in houses if house.shape == "column")
        self.areas = self.blocks or self.rows or tuple(self.rule_of)
        """Where a nudge may send the player."""
        self.houses = {cells: house.cells for cells, house in houses}
        """Blocks first, each with its cells as indices."""
        self.house_list = tuple(self.houses)
        self.counter = HouseCounter(tuple(self.houses.values()), self.size)
        self.houses_of: list[list[int]] = [[] for _ in range(self.size)]
        for house, cells in self.houses.items():
            for cell in cells:
                self.houses_of[cell].append(house)
        self.tables = tuple(rule for rule in layout.rules if isinstance(rule, Table))
        self.table_cells = tuple(table.mask for table in self.tables)
        self.signs = tuple(rule for rule in layout.rules if isinstance(rule, Less))
        self.has_clues = bool(self.tables or self.signs)
        self._digit_bits: dict[int, int] = {}
        self._one_cell = self.options(1, self.all_digits)

    def options(self, cells: int, digits: int) -> int:
        """Each of these digits in each of these cells. `digits` may be a complement."""
        if digits not in self._digit_bits:
            present = digits_in(digits & self.all_digits)
            self._digit_bits[digits] = mask_of((digit - 1) * self.size for digit in present)
        return cells * self._digit_bits[digits]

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
        return (self._one_cell ^ 1 << shift) << cell | self.sees_for[digit][cell] << shift

    def ruled_out_by(self, cells: int, digit: int) -> int:
        """The options that cannot be true if one of these cells holds the digit."""
        if cells & cells - 1:
            return self.options_of(self.seen_by_all_for[digit][cells], digit)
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
    return _graph(layout_of(puzzle), puzzle.definition)


@lru_cache(maxsize=8)
def _graph(layout: Layout, kind: Kind) -> PeerGraph:
    return PeerGraph(layout, kind)
