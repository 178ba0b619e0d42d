"""The ways in which kinds make a random full grid: fill a square or some lines, or grow blocks.

Every search here is bounded by conflicts, never by the clock, so a seed gives the same grid on a
slow machine as on a fast one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from .geometry import Grid, fold, side_neighbours, touching_neighbours, transpose
from .layout import layout_of
from .masks import digits_up_to
from .puzzle import Puzzle
from .rules import Cells, Differ, Distinct, House, rows_and_columns
from .sat import Formula

# A square that takes longer to fill is dropped for a new one; most of them have no solution.
FILL_CONFLICTS = 3000
# A block that is hard to make room for is not worth it: another shape is cheaper.
FIT_CONFLICTS = 100
# Shapes tried for a block of the size wanted, and for each other size.
WANTED_TRIES = 12
OTHER_TRIES = 2
# How strongly a block grows into nooks, and how often a shape that walls in a lone cell is
# passed over. Together they keep blocks of one as rare as in print.
NOOK_WEIGHT = 2.0
LONE_CELL_REFUSAL = 0.5
# Dead ends allowed for each cell of the grid before starting over.
DEAD_ENDS_PER_CELL = 0.5


class BlockSizes(NamedTuple):
    largest: int
    least_wanted: int
    """Smaller blocks come only where nothing else fits."""
    shorten_chances: tuple[float, float]
    """That a block aims one cell smaller, and again. Publishers differ, so each grid draws its
    own chance from this range."""


def filled_square(empty: Callable[[], Puzzle], rng: Random) -> Puzzle:
    """One of the puzzles that `empty` makes, with every cell given. Its digits must be
    interchangeable, so that fixing the first row loses no layout.
    """
    while True:
        puzzle = empty()
        size, cells = puzzle.rows, range(puzzle.rows**2)
        with Formula.of(layout_of(puzzle)) as formula:
            formula.prefer({cell: rng.randint(1, size) for cell in cells})
            first_row = enumerate(rng.sample(range(1, size + 1), size))
            fixed = [formula.variables[cell][digit] for cell, digit in first_row]
            if formula.search(fixed, conflicts=FILL_CONFLICTS):
                digits = formula.digits()
                return replace(puzzle, givens=fold([digits[cell] for cell in cells], size))


def distinct_digits(groups: Sequence[Cells], largest: int, rng: Random) -> dict[int, int]:
    """A random digit for each cell of these rows, columns or runs. None repeats within one."""
    with Formula() as formula:
        for cell in sorted({cell for group in groups for cell in group}):
            formula.add_cell(cell, digits_up_to(largest))
        for group in groups:
            rule = House(group, "line") if len(group) == largest else Distinct(group)
            rule.encode(formula)
        formula.prefer({cell: rng.randint(1, largest) for cell in formula.variables})
        formula.search()
        return formula.digits()


def latin_square(side: int, rng: Random) -> list[int]:
    lines = [line.cells for line in rows_and_columns(side)]
    # The solver leans to some digits in some cells, which a renaming hides.
    names = [0, *rng.sample(range(1, side + 1), side)]
    return [names[digit] for digit in distinct_digits(lines, side, rng).values()]


def grown_blocks(
    rows: int,
    cols: int,
    sizes: BlockSizes,
    rules: Callable[[int, int], Sequence[Differ]],
    rng: Random,
) -> tuple[Grid, Grid]:
    """Blocks that are houses, and digits for them that also obey the `rules` of such a grid.

    A large grid cut into blocks at random almost never has a solution. So each block is kept only
    if digits still exist for it and for all the blocks before it. The digits stay free to change
    until the end. Where no block fits, the blocks around the spot are taken up again.
    """
    # The builder goes down the rows, and short rows keep its unfinished edge short.
    if cols > rows:
        blocks, digits = grown_blocks(cols, rows, sizes, rules, rng)
        return transpose(blocks), transpose(digits)
    while True:
        with Formula() as formula:
            builder = _Builder(formula, rows, cols, sizes, rules(rows, cols), rng)
            if builder.cover():
                owners, found = builder.owners, formula.digits()
                return (
                    fold([owners[cell] for cell in range(rows * cols)], cols),
                    fold([found[cell] for cell in range(rows * cols)], cols),
                )


class _Builder:
    """Covers a grid with blocks in reading order."""

    def __init__(
        self,
        formula: Formula,
        rows: int,
        cols: int,
        sizes: BlockSizes,
        rules: Sequence[Differ],
        rng: Random,
    ) -> None:
        self.formula = formula
        self.largest_block, self.least_wanted = sizes.largest, sizes.least_wanted
        self.rules = rules
        self.rng = rng
        self.shorten_chance = rng.uniform(*sizes.shorten_chances)
        self.sides = side_neighbours(rows, cols)
        self.touching = touching_neighbours(rows, cols)
        # A block is known by the switch that turns its rules on.
        self.blocks: dict[int, Cells] = {}
        self.owners: dict[int, int] = {}

    def cover(self) -> bool:
        cells = range(len(self.sides))
        dead_ends = 0
        while (start := next((c for c in cells if c not in self.owners), None)) is not None:
            if not any(map(self._try_block, self._shapes(start))):
                dead_ends += 1
                if dead_ends > DEAD_ENDS_PER_CELL * len(cells):
                    return False
                self._clear_around(start)
        return True

    def _shapes(self, start: int) -> Iterator[Cells]:
        """Random blocks on free cells that include `start`, the most welcome first."""
        wanted = self.largest_block
        while wanted > self.least_wanted and self.rng.random() < self.shorten_chance:
            wanted -= 1
        sizes = [wanted] * WANTED_TRIES
        sizes += [size for size in range(self.largest_block, 0, -1) for _ in range(OTHER_TRIES)]
        seen: set[Cells] = set()
        for size in sizes:
            shape = self._grow(start, size)
            if shape not in seen:
                seen.add(shape)
                if self._is_welcome(shape):
                    yield shape

    def _grow(self, start: int, size: int) -> Cells:
        shape = (start,)
        while len(shape) < size and (edge := self._edge(shape)):
            weights = [NOOK_WEIGHT ** -len(self._free_sides(cell, shape)) for cell in edge]
            shape += tuple(self.rng.choices(edge, weights))
        return tuple(sorted(shape))

    def _is_welcome(self, shape: Cells) -> bool:
        walls_in = any(not self._free_sides(cell, shape) for cell in self._edge(shape))
        return not walls_in or self.rng.random() > LONE_CELL_REFUSAL

    def _edge(self, shape: Cells) -> list[int]:
        return sorted({other for cell in shape for other in self._free_sides(cell, shape)})

    def _free_sides(self, cell: int, shape: Cells) -> list[int]:
        return [c for c in self.sides[cell] if c not in self.owners and c not in shape]

    def _try_block(self, shape: Cells) -> bool:
        formula = self.formula
        # Digits for the free cells alongside too, so that the next block has a chance.
        for cell in shape:
            for other in (cell, *self.touching[cell]):
                if other not in formula.variables:
                    self._add_cell(other)
        switch = formula.new_switch()
        for digit in range(1, self.largest_block + 1):
            places = [formula.variables[cell][digit] for cell in shape]
            if digit <= len(shape):
                formula.add_exactly_one(places, switch)
            else:
                for place in places:
                    formula.add_clause([-switch, -place])
        if not formula.search([*self.blocks, switch], conflicts=FIT_CONFLICTS):
            formula.add_clause([-switch])
            return False
        self.blocks[switch] = shape
        self.owners.update(dict.fromkeys(shape, switch))
        return True

    def _add_cell(self, cell: int) -> None:
        formula = self.formula
        formula.add_cell(cell, (1 << self.largest_block) - 1)
        for rule in self.rules:
            formula.add_pairs(((cell, other) for other in rule.neighbours[cell]), rule.digit)
        formula.prefer({cell: self.rng.randint(1, self.largest_block)})

    def _clear_around(self, cell: int) -> None:
        for other in self.touching[cell]:
            if switch := self.owners.get(other):
                self.formula.add_clause([-switch])
                for member in self.blocks.pop(switch):
                    del self.owners[member]
