"""From evidence to a reading: the puzzle, its repairs and doubts, and whether to trust it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...engine import Cell, Puzzle, solve
from ...engine.geometry import block_cells
from ..evidence import Cells, Evidence, inner_edges
from ..reading import Doubt, Reading, Repair, Role, Subject, flagged
from .entries import read_entries
from .hypotheses import given_chances, hypotheses
from .plausibility import is_puzzle
from .search import Candidate, Ranking, rank_readings
from .symmetry import styled_by_symmetry

# A cell is unreadable when all that the puzzle allows there has less than this chance.
UNREADABLE = 0.15
# A cell is not passed as free of a given if print that the puzzle cannot hold has this chance.
FOREIGN_PRINT = 0.2
# When the rules had to overturn this much evidence, it is too poor to vouch for the rest.
MOST_REPAIR_COST = 6.0
# Likewise when the reading of this share of the signs is a toss-up before the rules.
MOST_UNSURE = 0.12
FAVOURITE = 0.75
# In an answer grid no cell is surely empty, and no more than this share looks written.
WRITTEN_IN_ANSWER = 0.15
# With less print than this among the signs, the whole puzzle was copied out by hand.
PRINT_IN_COPY = 0.06
# Signs are of one style when their odds of being entries differ by less than this factor.
ALIKE = 4.0


class Styles(NamedTuple):
    """The cells once the grid as a whole has shown which signs are print."""

    cells: Cells
    role: Role
    by_hand: bool


@dataclass(frozen=True, eq=False)
class Interpretation:
    """Not `plausible` when the grid is no puzzle, or too spoiled to be told from one."""

    reading: Reading
    evidence: Evidence
    cost: float
    plausible: bool
    styles: Styles
    loose_walls: frozenset[tuple[int, int]]
    """Those that were seen but enclose nothing, so that the puzzle cannot show them."""
    flags: tuple[str, ...] = ()
    """The reasons for review that lie outside this evidence."""

    @property
    def sound(self) -> bool:
        return self.plausible and self.reading.outcome.status == "unique"

    @property
    def merit(self) -> tuple[bool, bool, int, bool, float]:
        """Orders readings of one place in a picture. A part of a grid loses to the whole."""
        cells = self.evidence.cells.entry.size
        return self.sound, self.plausible, cells, not self.reading.review, -self.cost

    def flagged(self, reason: str) -> "Interpretation":
        return replace(self, reading=flagged(self.reading, reason), flags=(*self.flags, reason))


def interpret(
    evidence: Evidence, kind: str | None, timeout: float, styles: Styles | None = None
) -> Interpretation | None:
    """None if `kind` does not come in this size."""
    cells, role, by_hand = styles = styles or _settle_styles(evidence.cells)
    options = list(hypotheses(replace(evidence, cells=cells), kind))
    if not options:
        return None
    ranking = rank_readings(options, timeout)
    best = ranking.best
    plausible = is_puzzle(best)
    found, alphabet = best.puzzle, best.hypothesis.alphabet
    outcome = best.outcome
    if plausible and outcome.status == "none":
        outcome = solve(found, timeout)
    largest = max(map(len, block_cells(found.blocks)))
    entries, unsure_entries = read_entries(cells, found.givens, alphabet[:largest])
    chances = given_chances(cells, alphabet)
    doubts = _doubts(ranking, chances)
    worries = {
        "nothing looks printed, so the handwriting was taken for the givens": by_hand,
        "many digits are hard to make out": bool(_toss_ups(best, chances)),
        "the rules had to overturn much of what was seen": _repair_cost(best) > MOST_REPAIR_COST,
        "there are more possible readings than could be weighed": not ranking.complete,
        "it could also be read as another kind of puzzle": bool(ranking.rivals and not doubts),
    }
    advice = tuple(worry for worry, holds in worries.items() if holds)
    review = bool(doubts or advice or best.faults) or outcome.status != "unique"
    reading = Reading(
        Puzzle(found.kind, found.givens, found.blocks, entries, found.symbols),
        outcome,
        role,
        review,
        (*doubts, *unsure_entries),
        tuple(
            Repair(*_subject(best, variable), best.hypothesis.values[variable], value)
            for variable, value in sorted(best.changes)
        ),
        advice,
        mesh=evidence.mesh,
    )
    return Interpretation(
        reading, evidence, best.cost, plausible, styles, frozenset(_loose_walls(best).values())
    )


def _settle_styles(cells: Cells) -> Styles:
    """Grids whose signs are all of one style have no entries, whatever that style looks like."""
    all_givens = replace(cells, entry=np.zeros_like(cells.entry))
    full = cells.inked.min() > 0.05 and cells.inked.mean() > 0.9
    if full and (cells.entry > 0.8).mean() < WRITTEN_IN_ANSWER:
        return Styles(all_givens, "answer", False)
    if not full and _all_look_alike(cells.entry[cells.inked > 0.5]):
        return Styles(all_givens, "puzzle", False)
    if (cells.printed > 0.5).sum() < PRINT_IN_COPY * (cells.inked > 0.5).sum():
        return Styles(all_givens, "answer" if full else "puzzle", True)
    return Styles(styled_by_symmetry(cells), "puzzle", False)


def _all_look_alike(entry: np.ndarray) -> bool:
    """As when every given is blue: each might be typed in, but none more than another."""
    if not entry.size or entry.max() > 0.9:
        return False
    odds = entry / (1 - entry)
    return bool(odds.max() < ALIKE * odds.min())


def _doubts(ranking: Ranking, chances: np.ndarray) -> list[Doubt]:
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
    for cell in _toss_ups(best, chances):
        likeliest = np.argsort(-chances[cell]).tolist()
        alternatives.setdefault(cell, next(v for v in likeliest if v != best.values[cell]))
    # A wall that encloses nothing cannot be written down, so it is at least pointed out.
    alternatives |= dict.fromkeys(_loose_walls(best), 1)
    doubts = []
    for variable, alternative in sorted(alternatives.items()):
        subject, cells = _subject(best, variable)
        read = best.values[variable]
        if subject == "wall":
            read = int(len({best.puzzle.blocks[row][col] for row, col in cells}) == 2)
            alternative = 1 - read
        doubts.append(Doubt(subject, cells, read, alternative))
    return doubts


def _loose_walls(best: Candidate) -> dict[int, tuple[int, int]]:
    """The variable of each wall within a block, and the two cells beside it."""
    if best.hypothesis.boxes or not best.faults:
        return {}
    ids = np.ravel(best.puzzle.blocks)
    edges = enumerate(inner_edges(*best.hypothesis.shape), len(ids))
    return {edge: (a, b) for edge, (a, b) in edges if best.values[edge] and ids[a] == ids[b]}


def _toss_ups(best: Candidate, chances: np.ndarray) -> list[int]:
    """The cells with no clear favourite before the rules, if they are too many to vouch for."""
    cells = np.flatnonzero(chances.max(1) < FAVOURITE).tolist()
    allowed = max(MOST_UNSURE * int(np.count_nonzero(best.puzzle.givens)), 2)
    return cells if len(cells) > allowed else []


def _repair_cost(best: Candidate) -> float:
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
