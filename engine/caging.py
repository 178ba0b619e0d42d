"""Cages for a filled square, as Killer and KenKen cut them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from .clues import Cage
from .draft import Draft
from .geometry import Grid, flatten, side_neighbours
from .puzzle import Puzzle
from .rules import Cells

# Of this many cuts, the one that leaves the fewest cells alone is kept.
CUTS_TRIED = 4
# As `Caging.size_weights`, where a puzzle is to become easier or harder.
SMALL_CAGES = (0, 80, 20)
LARGE_CAGES = (0, 2, 33, 45, 20)


class Caging(NamedTuple):
    """How a kind cuts and labels its cages."""

    size_weights: tuple[float, ...]
    """How often a cage aims at 1, 2, 3… cells. Many find less room than that."""
    may_repeat: bool
    label: Callable[[list[int], Random], tuple[int, str]]
    """A target and an operator for these digits."""

    def caged(self, kind: str, square: Grid, rng: Random) -> Puzzle:
        digits = flatten(square)
        cages = self._cages(range(len(digits)), digits, len(square), self.size_weights, rng)
        return Puzzle(kind, square, cages=cages)

    def recut(
        self, draft: Draft, cells: Iterable[int], weights: Sequence[float], rng: Random
    ) -> Draft:
        """The cage of each cell and one beside it are cut anew, unless that leaves a cell alone."""
        puzzle, side = draft.puzzle, draft.puzzle.rows
        sides = side_neighbours(side, side)
        owners = {cell: cage for cage in puzzle.cages for cell in puzzle.indices(cage.cells)}
        for cell in cells:
            own = puzzle.indices(owners[cell].cells)
            beside = rng.choice([other for c in own for other in sides[c] if other not in own])
            area = own + puzzle.indices(owners[beside].cells)
            cages = self._cages(area, draft.solution, side, weights, rng)
            if all(len(cage.cells) > 1 for cage in cages):
                owners.update({c: cage for cage in cages for c in puzzle.indices(cage.cells)})
        return Draft(replace(puzzle, blocks=None, cages=set(owners.values())), draft.solution)

    def _cages(
        self,
        area: Sequence[int],
        digits: Sequence[int],
        side: int,
        weights: Sequence[float],
        rng: Random,
    ) -> list[Cage]:
        cuts = (self._cut(area, digits, side, weights, rng) for _ in range(CUTS_TRIED))
        return [
            Cage(tuple(divmod(c, side) for c in part), *self.label([digits[c] for c in part], rng))
            for part in min(cuts, key=lambda cut: sum(len(part) == 1 for part in cut))
        ]

    def _cut(
        self,
        area: Sequence[int],
        digits: Sequence[int],
        side: int,
        weights: Sequence[float],
        rng: Random,
    ) -> list[Cells]:
        """Parts start in the tightest nook and take in any cell that they would wall in."""
        sides, free, parts = side_neighbours(side, side), rng.sample(area, len(area)), []
        room = {cell: sum(other in area for other in sides[cell]) for cell in area}

        def take(cell: int) -> int:
            free.remove(cell)
            del room[cell]
            for other in sides[cell]:
                if other in room:
                    room[other] -= 1
            return cell

        while free:
            part = [take(min(free, key=room.__getitem__))]
            [size] = rng.choices(range(1, len(weights) + 1), weights)
            while len(part) < len(weights):
                barred = () if self.may_repeat else [digits[cell] for cell in part]
                edge = [o for c in part for o in sides[c] if o in room and digits[o] not in barred]
                choices = [cell for cell in edge if not room[cell]] or edge * (len(part) < size)
                if not choices:
                    break
                part.append(take(rng.choice(choices)))
            parts.append(tuple(sorted(part)))
        return parts
