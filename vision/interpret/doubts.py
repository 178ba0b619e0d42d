"""Where a person should look: what the likeliest reading leaves open, and what it changed."""

import numpy as np

from ...engine import Cell
from ..evidence import inner_edges
from ..reading import Doubt, Repair, Subject
from .search import Candidate, Ranking

# A cell is unreadable when all that the puzzle allows there has less than this chance.
UNREADABLE = 0.15
# A cell is not passed as free of a given if print that the puzzle cannot hold has this chance.
FOREIGN_PRINT = 0.2
# When this share of the signs are toss-ups before the rules, none of them is vouched for.
MOST_UNSURE = 0.12
FAVOURITE = 0.75


def find_doubts(ranking: Ranking, chances: np.ndarray) -> list[Doubt]:
    best = ranking.best
    alternatives: dict[int, int | None] = {}
    for rival in ranking.rivals:
        for variable, (ours, theirs) in enumerate(zip(best.values, rival.values, strict=False)):
            if ours != theirs and rival.hypothesis.alphabet == best.hypothesis.alphabet:
                alternatives.setdefault(variable, theirs)
    least = np.where(np.ravel(best.puzzle.givens), UNREADABLE, 1 - FOREIGN_PRINT)
    for cell in np.flatnonzero(chances.sum(1) < least).tolist():
        alternatives.setdefault(cell, None)
    for variable, value in best.changes:
        # The rules show that the sign is not what it seemed, but not that it is no print.
        if variable < len(chances) and not value:
            alternatives.setdefault(variable, None)
    for cell in toss_ups(best, chances):
        likeliest = np.argsort(-chances[cell]).tolist()
        alternatives.setdefault(cell, next(v for v in likeliest if v != best.values[cell]))
    # A wall that encloses nothing cannot be written down, so it is at least pointed out.
    alternatives |= dict.fromkeys(loose_walls(best), 1)
    doubts = []
    for variable, alternative in sorted(alternatives.items()):
        subject, cells = _subject(best, variable)
        read = best.values[variable]
        if subject == "wall":
            read = int(len({best.puzzle.blocks[row][col] for row, col in cells}) == 2)
            alternative = 1 - read
        doubts.append(Doubt(subject, cells, read, alternative))
    return doubts


def find_repairs(best: Candidate) -> tuple[Repair, ...]:
    return tuple(
        Repair(*_subject(best, variable), best.hypothesis.values[variable], value)
        for variable, value in sorted(best.changes)
    )


def loose_walls(best: Candidate) -> dict[int, tuple[int, int]]:
    """The variable of each wall within a block, and the two cells beside it."""
    if best.hypothesis.boxes or not best.faults:
        return {}
    ids = np.ravel(best.puzzle.blocks)
    edges = enumerate(inner_edges(*best.hypothesis.shape), len(ids))
    return {edge: (a, b) for edge, (a, b) in edges if best.values[edge] and ids[a] == ids[b]}


def toss_ups(best: Candidate, chances: np.ndarray) -> list[int]:
    """The cells with no clear favourite before the rules, if they are too many to vouch for."""
    cells = np.flatnonzero(chances.max(1) < FAVOURITE).tolist()
    allowed = max(MOST_UNSURE * int(np.count_nonzero(best.puzzle.givens)), 2)
    return cells if len(cells) > allowed else []


def repair_cost(best: Candidate) -> float:
    return sum(
        cost
        for variable, chosen in best.changes
        for cost, value in best.hypothesis.options[variable]
        if value == chosen
    )


def _subject(candidate: Candidate, variable: int) -> tuple[Subject, tuple[Cell, ...]]:
    rows, cols = candidate.hypothesis.shape
    if variable < rows * cols:
        return "given", (divmod(variable, cols),)
    pair = inner_edges(rows, cols)[variable - rows * cols]
    return "wall", tuple(divmod(cell, cols) for cell in pair)
