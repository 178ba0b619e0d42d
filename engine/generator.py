"""New puzzles with exactly one solution: fill a grid, then take away what is not needed.

A kind without givens loses all its digits at once, and then changes its clues wherever a second
solution differs from the one that is meant.

Every search here is bounded by conflicts, never by the clock, so a seed gives the same puzzle on
a slow machine as on a fast one.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from .draft import Draft
from .errors import UsageError
from .geometry import flatten, fold
from .kinds import Kind, kind_named
from .layout import layout_of
from .puzzle import Puzzle
from .rules import Less
from .sat import Formula
from .solver import propagate

# A given stays if it takes longer to prove needless. That also keeps puzzles within human reach.
PROOF_CONFLICTS = 100
# Clues that take longer to tell a second solution from none are too loose for people as well.
RIVAL_CONFLICTS = 2000
# Of this many cells in doubt, one is tightened: few rounds even on a large grid.
DOUBTS_PER_CHANGE = 12


Progress = Callable[[], object]
"""Called for each draft that is tried."""


def generate(
    kind: str | Kind, rows: int, cols: int, seed: int, progress: Progress = lambda: None
) -> Puzzle:
    """The same puzzle for the same arguments."""
    kind = checked_kind(kind, rows, cols)
    # Seeded with text, because as numbers 1 and -1 would give the same sequence.
    rng = Random(f"{kind.name} {rows} {cols} {seed}")
    while True:
        full = kind.full_grid(rows, cols, rng)
        if draft := posed(full, usual_given_count(kind, full, rng), rng, progress):
            return draft.puzzle


def checked_kind(kind: str | Kind, rows: int, cols: int) -> Kind:
    kind = kind if isinstance(kind, Kind) else kind_named(kind)
    if fault := kind.size_fault(rows, cols):
        raise UsageError(fault)
    return kind


def usual_given_count(kind: Kind, full: Puzzle, rng: Random) -> int:
    share = rng.uniform(*kind.given_shares(full.rows))
    return max(share > 0, round(share * full.rows * full.cols))


def posed(full: Puzzle, givens: int, rng: Random, progress: Progress) -> Draft | None:
    """A puzzle with one solution made from a full grid; None if its clues would not settle."""
    solution = flatten(full.givens)
    if givens:
        return Draft(_without_spare_signs(thinned(full, givens, rng), solution, rng), solution)
    empty = fold([0] * len(solution), full.cols)
    return settled(Draft(replace(full, givens=empty), solution), rng, progress)


def settled(draft: Draft, rng: Random, progress: Progress) -> Draft | None:
    """The draft, tightened until it has one solution. One round for each cell is plenty."""
    for _ in draft.solution:
        if not (cells := _some_in_doubt(draft, rng)):
            return draft
        progress()
        draft = draft.puzzle.definition.tightened(draft, cells, rng)
    return None


def harder(draft: Draft, cells: Sequence[int], changes: int, rng: Random) -> Draft:
    """The draft, loosened at so many of these cells, where that lets in no second solution."""
    for cell in rng.sample(cells, len(cells)):
        looser = draft.puzzle.definition.loosened(draft, [cell], rng)
        if looser.puzzle != draft.puzzle and not _some_in_doubt(looser, rng):
            draft, changes = looser, changes - 1
            if not changes:
                break
    return draft


def loosened_all_over(full: Puzzle, cells: Sequence[int], rng: Random) -> Puzzle:
    """A full grid, loosened at half of these cells. Unlike `harder`, it proves nothing."""
    draft = Draft(full, flatten(full.givens))
    for cell in rng.sample(cells, len(cells) // 2):
        draft = full.definition.loosened(draft, [cell], rng)
    return replace(draft.puzzle, givens=fold(draft.solution, full.cols))


def thinned(full: Puzzle, wanted: int, rng: Random) -> Puzzle:
    """A puzzle whose one solution is the full grid: `wanted` givens, or as few as will do."""
    givens = flatten(full.givens)
    order = rng.sample(range(len(givens)), len(givens))
    surplus = len(givens) - wanted
    with Formula.of(layout_of(full)) as formula:
        untried = [formula.variables[cell][givens[cell]] for cell in order]
        while untried and surplus:
            cell, given = order.pop(), untried.pop()
            # The solution is unique with this given, so any other would differ in this cell.
            if formula.search([-given, *untried], conflicts=PROOF_CONFLICTS) is False:
                givens[cell] = 0
                surplus -= 1
            else:
                formula.add_clause([given])
    return replace(full, givens=fold(givens, full.cols))


def _without_spare_signs(puzzle: Puzzle, solution: list[int], rng: Random) -> Puzzle:
    """Signs are the only clues that can simply be left out."""
    if not puzzle.less:
        return puzzle
    signs = [rule for rule in layout_of(puzzle).rules if isinstance(rule, Less)]
    with Formula.of(layout_of(replace(puzzle, less=()))) as formula:
        for cell, given in enumerate(flatten(puzzle.givens)):
            if given:
                formula.add_clause([formula.variables[cell][given]])
        formula.exclude(dict(enumerate(solution)))
        untried = {formula.new_switch(): sign for sign in rng.sample(signs, len(signs))}
        for switch, sign in untried.items():
            sign.encode(formula, switch)
        kept = []
        while untried:
            switch, sign = untried.popitem()
            if formula.search([-switch, *untried], conflicts=PROOF_CONFLICTS) is not False:
                formula.add_clause([switch])
                kept.append(sign.clue)
    return replace(puzzle, less=kept)


def _some_in_doubt(draft: Draft, rng: Random) -> list[int]:
    """A few of the cells in which a second solution differs or, if that is hard to say, might."""
    layout = layout_of(draft.puzzle)
    options = propagate(layout, flatten(draft.puzzle.givens))
    meant = {cell: draft.solution[cell] for cell, mask in enumerate(options) if mask & mask - 1}
    if not meant:
        return []
    with Formula.of(layout, options) as formula:
        formula.exclude(meant)
        found = formula.search(conflicts=RIVAL_CONFLICTS)
        if found is False:
            return []
        rival = formula.digits() if found else {}
    cells = [cell for cell, digit in meant.items() if rival.get(cell) != digit]
    return rng.sample(cells, 1 + len(cells) // DOUBTS_PER_CHANGE)
