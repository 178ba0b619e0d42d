"""Why a puzzle has no solution: the few givens or blocks that a person should look at."""

from collections.abc import Sequence
from dataclasses import dataclass

from .geometry import Cell, flatten
from .layout import Layout
from .puzzle import Puzzle
from .sat import Formula

# Asking whether one suspect can be dropped may mean filling a large, almost empty grid.
# Past this effort the suspect stays, which costs only the length of the list.
SHRINK_CONFLICTS = 2000
# Enough for the first proof on any grid of a size that gets published.
PROOF_CONFLICTS = 50_000


@dataclass(frozen=True)
class Clash:
    """With the blocks as they are, these givens alone leave no solution.

    `blocks` names the blocks at fault where they clash with no givens at all, or where one is
    too small for its given.
    """

    givens: tuple[Cell, ...] = ()
    blocks: tuple[int, ...] = ()


def find_clash(puzzle: Puzzle, layout: Layout, deadline: float, *, minimal: bool) -> Clash:
    """The clash of a puzzle known to have no solution. Less time only makes it larger."""
    if layout.misfits:
        return Clash(blocks=layout.misfits)
    givens = {cell: digit for cell, digit in enumerate(flatten(puzzle.givens)) if digit}
    for cell, digit in givens.items():
        if digit > layout.options[cell].bit_length():
            row, col = divmod(cell, puzzle.cols)
            return Clash(((row, col),), (puzzle.blocks[row][col],))
    cells = _equal_peers(layout, givens) or _clashing_givens(layout, givens, deadline, minimal)
    if cells:
        return Clash(givens=tuple(divmod(cell, puzzle.cols) for cell in sorted(cells)))
    return Clash(blocks=tuple(_clashing_blocks(layout, deadline, minimal)))


def _equal_peers(layout: Layout, givens: dict[int, int]) -> list[int]:
    for cell, digit in givens.items():
        for peer in layout.peers[cell]:
            if givens.get(peer) == digit:
                return [cell, peer]
    return []


def _clashing_givens(
    layout: Layout, givens: dict[int, int], deadline: float, minimal: bool
) -> list[int]:
    if not givens:
        return []
    with Formula.of(layout) as formula:
        cells = {formula.variables[cell][digit]: cell for cell, digit in givens.items()}
        return [cells[literal] for literal in _core(formula, list(cells), deadline, minimal)]


def _clashing_blocks(layout: Layout, deadline: float, minimal: bool) -> list[int]:
    with Formula() as formula:
        switches = [formula.new_switch() for _ in layout.blocks]
        for block, switch in zip(layout.blocks, switches, strict=True):
            for cell in block:
                formula.add_cell(cell, layout.options[cell], switch)
            formula.add_house(block, switch)
        for line in layout.lines:
            formula.add_house(line)
        formula.add_pairs(layout.pairs)
        return [switches.index(switch) for switch in _core(formula, switches, deadline, minimal)]


def _core(formula: Formula, suspects: Sequence[int], deadline: float, minimal: bool) -> list[int]:
    """Those of the suspects, assumptions known not to hold together, that a proof needs."""
    core = list(suspects)
    if formula.search(core, deadline=deadline, conflicts=PROOF_CONFLICTS) is False:
        core = sorted(formula.core())
    if minimal:
        for suspect in tuple(core):
            if suspect in core:
                rest = [other for other in core if other != suspect]
                if formula.search(rest, deadline=deadline, conflicts=SHRINK_CONFLICTS) is False:
                    core = sorted(formula.core())
    return core
