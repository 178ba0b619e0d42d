"""Cells and digits as a SAT problem, with a search that stops when told to."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from time import monotonic
from typing import Any, Self

from .layout import Layout
from .masks import digits_in

# Search runs in slices of this many conflicts, some tens of milliseconds on the largest grids.
# Reading the clock between slices needs no timer thread and keeps results repeatable.
SLICE_CONFLICTS = 2000


class Formula:
    """One variable for each option of each cell added. Use it in a `with` block.

    A `switch` is a spare variable. A rule added with one holds only while it is assumed.
    """

    def __init__(self, options: Sequence[int] = ()) -> None:
        # Slow to import, and most puzzles never get this far.
        from pysat.solvers import Minicard

        # Minicard takes "at most one" as a single constraint. Handing over a clause for each
        # pair would take longer than the search.
        self._solver: Any = Minicard()
        self._count = 0
        self._houses: list[Sequence[int]] = []
        self.variables: dict[int, dict[int, int]] = {}
        """By cell, then by digit."""
        self.options = options
        """Of every cell, with or without variables."""

    @classmethod
    def of(cls, layout: Layout, options: Sequence[int] | None = None) -> Self:
        """The whole of a layout's rules or, after propagation, those of the open cells."""
        formula = cls(options or layout.options)
        for cell, mask in enumerate(formula.options):
            if mask if options is None else mask & mask - 1:
                formula.add_cell(cell, mask)
        for rule in layout.rules:
            rule.encode(formula)
        return formula

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._solver.delete()

    def new_switch(self) -> int:
        self._count += 1
        return self._count

    def places(self, cells: Iterable[int]) -> dict[int, list[int]]:
        """For each digit, its variables in these cells."""
        places: dict[int, list[int]] = defaultdict(list)
        for by_digit in filter(None, map(self.variables.get, cells)):
            for digit, variable in by_digit.items():
                places[digit].append(variable)
        return places

    def add_clause(self, literals: Sequence[int], switch: int = 0) -> None:
        self._solver.add_clause([-switch, *literals] if switch else literals)

    def add_cell(self, cell: int, options: int, switch: int = 0) -> None:
        """The cell holds one of its options."""
        by_digit = {digit: n for n, digit in enumerate(digits_in(options), self._count + 1)}
        self.variables[cell], variables = by_digit, [*by_digit.values()]
        self._count += len(variables)
        self._solver.add_clause([-switch, *variables] if switch else variables)
        self._solver.add_atmost(variables, 1)

    def add_house(self, cells: Sequence[int], switch: int = 0) -> None:
        """Each digit that these cells may hold is in exactly one of them."""
        self._houses.append(cells)
        for variables in self.places(cells).values():
            self.add_exactly_one(variables, switch)

    def add_exactly_one(self, variables: Sequence[int], switch: int = 0) -> None:
        if switch:
            self.add_clause(variables, switch)
            self.add_at_most_one(variables, switch)
        else:
            self._solver.add_clause(variables)
            self._solver.add_atmost(variables, 1)

    def add_at_most_one(self, variables: Sequence[int], switch: int = 0) -> None:
        if switch:
            for a, b in combinations(variables, 2):
                self._solver.add_clause([-switch, -a, -b])
        elif len(variables) > 1:
            self._solver.add_atmost(variables, 1)

    def add_pairs(self, pairs: Iterable[tuple[int, int]], only_digit: int = 0) -> None:
        """The two cells of each pair differ. Those of one house need no more clauses for that."""
        variables, add_clause = self.variables, self._solver.add_clause
        house_of = {cell: house for house in self._houses for cell in house}
        for a, b in pairs:
            if b in variables and house_of.get(a, a) is not house_of.get(b, b):
                ours, theirs = variables[a], variables[b]
                for digit in ours.keys() & (only_digit,) if only_digit else ours:
                    if digit in theirs:
                        add_clause((-ours[digit], -theirs[digit]))

    def add_relation(
        self, a: int, b: int, holds: Callable[[int, int], object], switch: int = 0
    ) -> None:
        """Each digit of either cell needs one in the other with which `holds(a's, b's)`."""
        if a in self.variables and b in self.variables:
            ours, theirs = self.variables[a].items(), self.variables[b].items()
            for digit, variable in ours:
                self.add_clause([-variable, *[v for d, v in theirs if holds(digit, d)]], switch)
            for digit, variable in theirs:
                self.add_clause([-variable, *[v for d, v in ours if holds(d, digit)]], switch)

    def exclude(self, digits: dict[int, int]) -> None:
        """At least one of these cells holds another digit."""
        self.add_clause([-self.variables[cell][digit] for cell, digit in digits.items()])

    def prefer(self, digits: dict[int, int]) -> None:
        """Try these digits first."""
        self._solver.set_phases([self.variables[cell][digit] for cell, digit in digits.items()])

    def search(
        self,
        assumptions: Sequence[int] = (),
        *,
        deadline: float = math.inf,
        conflicts: float = math.inf,
    ) -> bool | None:
        """Whether a solution exists; None once the `monotonic` deadline or the conflicts pass."""
        while conflicts > 0 and monotonic() < deadline:
            self._solver.conf_budget(int(min(conflicts, SLICE_CONFLICTS)))
            # The flag frees the GIL and leaves Ctrl-C to Python's own handler.
            found = self._solver.solve_limited(assumptions, expect_interrupt=True)
            if found is not None:
                return found
            conflicts -= SLICE_CONFLICTS
        return None

    def digits(self) -> dict[int, int]:
        """After a search that succeeded: the digit of each cell."""
        model = self._solver.get_model()
        return {
            cell: digit
            for cell, variables in self.variables.items()
            for digit, variable in variables.items()
            if model[variable - 1] > 0
        }

    def core(self) -> set[int]:
        """After a search that failed: the assumptions that its proof used."""
        return set(self._solver.get_core() or ())
