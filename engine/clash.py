"""Why a puzzle has no solution: the few givens, clues or blocks that a person should look at."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .arithmetic import Table
from .clues import Clue
from .geometry import Cell, flatten
from .layout import Layout, layout_of
from .phrases import spelled
from .puzzle import Puzzle
from .rules import Distinct, House
from .sat import Formula

# Asking whether one suspect can be dropped may mean filling a large, almost empty grid.
# Past this effort the suspect stays, which costs only the length of the list.
SHRINK_CONFLICTS = 2000
# Enough for the first proof on any grid of a size that gets published.
PROOF_CONFLICTS = 50_000


@dataclass(frozen=True)
class Clash:
    """With the outlines as they are, these givens and clues alone leave no solution.

    `blocks` names the blocks at fault where they clash with no givens at all, or where one is
    too small for its given.
    """

    givens: tuple[Cell, ...] = ()
    blocks: tuple[int, ...] = ()
    clues: tuple[Clue, ...] = ()
    reason: str = ""
    """Where the clues' fault can be put in a sentence: that, with no capital or full stop."""


def find_clash(puzzle: Puzzle, deadline: float, *, minimal: bool) -> Clash:
    """The clash of a puzzle known to have no solution. Less time only makes it larger."""
    if misfits := puzzle.misfit_blocks:
        return Clash(blocks=misfits)
    layout = layout_of(puzzle)
    if clash := _plain_clash(puzzle, layout):
        return clash
    if clash := _clashing_print(puzzle, layout, deadline, minimal):
        return replace(clash, reason=puzzle.definition.imbalance(puzzle))
    return Clash(blocks=tuple(_clashing_blocks(puzzle, layout, deadline, minimal)))


def _plain_clash(puzzle: Puzzle, layout: Layout) -> Clash | None:
    """One that shows without a search."""
    givens, cols = flatten(puzzle.givens), puzzle.cols
    for cell, digit in enumerate(givens):
        if digit > layout.options[cell].bit_length():
            row, col = divmod(cell, cols)
            block = puzzle.blocks[row][col]
            return Clash(((row, col),), (block,) if puzzle.definition.has_block_houses else ())
    for rule in layout.rules:
        is_too_long = len(rule.cells) > layout.largest
        if rule.clue and (is_too_long or (isinstance(rule, Table) and not rule.ways.all)):
            cells = spelled(len(rule.cells), "cell")
            reason = f"{rule.name(puzzle)} cannot be made of {cells}"
            return Clash(clues=(rule.clue,), reason=reason)
    for rule, cells in sorted(layout.breaches(givens), key=lambda breach: breach[1]):
        at_fault = tuple(divmod(cell, cols) for cell in sorted(cells))
        return Clash(at_fault, clues=(rule.clue,) if rule.clue else ())
    return None


def _clashing_print(puzzle: Puzzle, layout: Layout, deadline: float, minimal: bool) -> Clash | None:
    if not puzzle.clues and not any(map(any, puzzle.givens)):
        return None
    with Formula(layout.options) as formula:
        for cell, mask in enumerate(layout.options):
            if mask:
                formula.add_cell(cell, mask)
        clues: dict[int, Clue] = {}
        for rule in layout.rules:
            if rule.clue and not isinstance(rule, Distinct):
                clues[switch := formula.new_switch()] = rule.clue
                rule.encode(formula, switch)
            else:
                rule.encode(formula)
        givens = {
            formula.variables[cell][digit]: divmod(cell, puzzle.cols)
            for cell, digit in enumerate(flatten(puzzle.givens))
            if digit
        }
        core = _core(formula, [*givens, *clues], deadline, minimal)
    if not core:
        return None
    cells = tuple(givens[literal] for literal in core if literal in givens)
    return Clash(cells, clues=tuple(clues[literal] for literal in core if literal in clues))


def _clashing_blocks(puzzle: Puzzle, layout: Layout, deadline: float, minimal: bool) -> list[int]:
    owners = flatten(puzzle.blocks)
    blocks = [house for house in layout.houses if house.is_block]
    with Formula(layout.options) as formula:
        switches = {formula.new_switch(): block for block in blocks}
        for switch, block in switches.items():
            for cell in block.cells:
                formula.add_cell(cell, layout.options[cell], switch)
            block.encode(formula, switch)
        for rule in layout.rules:
            if not (isinstance(rule, House) and rule.is_block):
                rule.encode(formula)
        core = _core(formula, list(switches), deadline, minimal)
    return [owners[switches[switch].cells[0]] for switch in core]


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
