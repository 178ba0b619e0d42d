"""One grid's evidence as a reading: the puzzle, its repairs and doubts, and whether to trust it."""

from dataclasses import dataclass, replace

from ...engine import solve
from ..evidence import Evidence
from ..reading import Reading, flagged
from .doubts import find_doubts, find_repairs, loose_walls, repair_cost, toss_ups
from .entries import Authorship, read_entries, settle_authorship
from .hypotheses import given_chances, hypotheses
from .kinds import kinds_sought
from .plausibility import is_puzzle
from .search import rank_readings

# When the rules had to overturn this much evidence, it is too poor to vouch for the rest.
MOST_REPAIR_COST = 6.0


@dataclass(frozen=True, eq=False)
class Interpretation:
    """Not `plausible` when the grid is no puzzle, or too spoiled to be told from one."""

    reading: Reading
    evidence: Evidence
    cost: float
    plausible: bool
    authorship: Authorship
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
    evidence: Evidence, kind: str | None, timeout: float, authorship: Authorship | None = None
) -> Interpretation | None:
    """None if `kind` does not come in this size."""
    cells, role, by_hand = authorship = authorship or settle_authorship(evidence.cells)
    options = list(hypotheses(replace(evidence, cells=cells), kinds_sought(kind)))
    if not options:
        return None
    ranking = rank_readings(options, timeout)
    best = ranking.best
    plausible = is_puzzle(best)
    found, alphabet = best.puzzle, best.hypothesis.alphabet
    outcome = best.outcome
    if plausible and outcome.status == "none":
        outcome = solve(found, timeout)
    entries, unsure_entries = read_entries(cells, found.givens, alphabet[: found.largest_digit])
    chances = given_chances(cells, alphabet)
    doubts = find_doubts(ranking, chances)
    worries = {
        "nothing looks printed, so the handwriting was taken for the givens": by_hand,
        "many digits are hard to make out": bool(toss_ups(best, chances)),
        "the rules had to overturn much of what was seen": repair_cost(best) > MOST_REPAIR_COST,
        "there are more possible readings than could be weighed": not ranking.complete,
        "it could also be read as another kind of puzzle": bool(ranking.rivals and not doubts),
    }
    advice = tuple(worry for worry, holds in worries.items() if holds)
    review = bool(doubts or advice or best.faults) or outcome.status != "unique"
    reading = Reading(
        replace(found, entries=entries),
        outcome,
        role,
        review,
        (*doubts, *unsure_entries),
        find_repairs(best),
        advice,
        mesh=evidence.mesh,
    )
    return Interpretation(
        reading, evidence, best.cost, plausible, authorship, frozenset(loose_walls(best).values())
    )
