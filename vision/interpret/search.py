"""The likeliest reading once the rules are weighed in, and those nearly as likely.

A best-first search over sets of changes to each hypothesis. A reading that breaks the rules is
not thrown out: it pays what a misprint costs, so clear print always wins over a repair.
"""

import heapq
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from time import monotonic

import numpy as np

from ...engine import Outcome, Puzzle, solve
from ...engine.geometry import block_cells
from ..evidence.signs import SIGNS
from .drafts import Conflict, Draft, Values, drafted
from .hypotheses import Hypothesis
from .variables import CLEAR, NUMBER_SUBJECTS, Option, Variable

MISPRINT = CLEAR
SEVERAL_SOLUTIONS = 7.0
UNPRINTED_SUM = 5.0
# A grid with hardly a given and no clues would break no rule, and so must not be the easy way out.
# It pays in full for none, and nothing once a quarter of its signs, or this many, are givens.
BLANK_GRID, AMPLE_GIVENS = 30.0, 8
# A tenth of entries are wrong. In which way is left out, as it is for a misprint.
WRONG_ENTRY, SURELY_INKED = 2.3, 0.99
# On a grid that shows no other entry, there must first be a player to blame.
UNSEEN_PLAYER = 3.0
# Where the givens are all but symmetric, as many publishers set them, the exception is suspect.
BROKEN_SYMMETRY, FEWEST_SYMMETRIC, MOST_EXCEPTIONS = 3.0, 12, 4
# Readings this close to the best are its rivals: at least one two-hundredth as likely.
RIVALRY = 5.3
# Counts rather than seconds, so that a reading does not depend on the machine.
# Both are in cells, summed over the grids that were drafted or solved.
MOST_DRAFTED, MOST_SOLVED = 16_000, 3_000
# However small the grid.
MOST_STEPS = 300
# Over all steps. A table of numbers has dozens at each, and no search will mend it.
MOST_FAULTS = 400
# In seconds, many times what any published puzzle takes. A wrong sum can make a Kakuro very hard.
LONGEST_REPAIR = 0.5

Changes = frozenset[tuple[Variable, int]]
"""Variables and their new values."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """`faults` are the separate conflicts that it leaves standing."""

    hypothesis: Hypothesis
    changes: Changes
    values: Values
    draft: Draft
    puzzle: Puzzle
    outcome: Outcome
    faults: list[Conflict]
    overturned: float
    """What its changes cost."""
    blamed: int
    """How many signs that looked like print it passes off as a player's mistakes."""
    cost: float


@dataclass(frozen=True)
class Ranking:
    """Not `complete` if the search gave up while a rival could still turn up."""

    best: Candidate
    rivals: list[Candidate]
    complete: bool

    @property
    def rival_share(self) -> float:
        odds = sum(math.exp(min(self.best.cost - rival.cost, 30)) for rival in self.rivals)
        return odds / (1 + odds)


def rank_readings(
    hypotheses: Sequence[Hypothesis], timeout: float, unchanged: bool = False, effort: float = 1
) -> Ranking | None:
    """None if no reading describes a puzzle. With `unchanged`, repairs can only be rivals.

    `effort` is the share of the usual work that it may take.
    """
    search = _Search(monotonic() + timeout)
    for hypothesis in hypotheses:
        kind, is_blank = hypothesis.kind, not any(hypothesis.choices["given"].values)
        is_open = is_blank and kind.is_square and not kind.clue_keys
        search.push(hypothesis, frozenset(), 0, ahead=BLANK_GRID * is_open)
    complete = search.run(effort)
    candidates = sorted(search.candidates, key=lambda candidate: candidate.cost)
    best = next((each for each in candidates if not (unchanged and each.changes)), None)
    if best is None:
        return None
    rivals: dict[Puzzle, Candidate] = {}
    for other in candidates:
        if other.cost < best.cost + RIVALRY and other.puzzle != best.puzzle:
            rivals.setdefault(other.puzzle, other)
    return Ranking(best, list(rivals.values()), complete)


class _Search:
    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self.queue: list[tuple[float, int, Hypothesis, Changes, float]] = []
        self.order = count()
        self.seen: set[tuple[Hypothesis, Changes]] = set()
        self.outcomes: dict[Puzzle, Outcome] = {}
        self.candidates: list[Candidate] = []
        self.faults = 0
        self.limit = math.inf

    def push(
        self, hypothesis: Hypothesis, changes: Changes, extra: float, ahead: float = 0
    ) -> None:
        """`extra` is the cost of the changes, and `ahead` the least that its conflicts will add."""
        bound = hypothesis.cost + extra + ahead
        if bound < self.limit and (hypothesis, changes) not in self.seen:
            self.seen.add((hypothesis, changes))
            heapq.heappush(self.queue, (bound, -next(self.order), hypothesis, changes, extra))

    def run(self, effort: float) -> bool:
        for step in range(MOST_STEPS):
            if not self.queue or self.queue[0][0] >= self.limit:
                return True
            cells = math.prod(self.queue[0][2].shape)
            work = step * cells / MOST_DRAFTED, len(self.outcomes) * cells / MOST_SOLVED
            spent = max(*work, self.faults / MOST_FAULTS) > effort or monotonic() > self.deadline
            if spent and self.candidates:
                return False
            self._step(*heapq.heappop(self.queue)[2:])
        return False

    def _step(self, hypothesis: Hypothesis, changes: Changes, extra: float) -> None:
        values: Values = {subject: each.values[:] for subject, each in hypothesis.choices.items()}
        options: dict[Variable, list[Option]] = {
            (subject, place): some
            for subject, choices in hypothesis.choices.items()
            for place, some in choices.options.items()
        }
        for (subject, place), value in changes:
            values[subject][place] = value
            del options[subject, place]
        draft = drafted(hypothesis, values)

        def cheapest(conflict: Conflict) -> float:
            return min((options[each][0][0] for each in conflict & options.keys()), default=CLEAR)

        faults = _separate(sorted(draft.conflicts, key=cheapest, reverse=True))
        self.faults += len(faults)
        suspects = set(options)
        if draft.puzzle:
            outcome = Outcome("none") if faults else self._solved(draft.puzzle, bool(changes))
            cost = hypothesis.cost + extra + _penalty(hypothesis, draft, outcome, len(faults))
            blamed = _blamed(hypothesis, changes, outcome)
            cost += WRONG_ENTRY * blamed + UNSEEN_PLAYER * (blamed > 0 and not hypothesis.is_played)
            read = hypothesis, changes, values, draft, draft.puzzle
            self.candidates.append(Candidate(*read, outcome, faults, extra, blamed, cost))
            self.limit = min(self.limit, cost + RIVALRY)
            if outcome.clash:
                suspects -= draft.cleared_by(outcome.clash, suspects)
        if mendable := [conflict for conflict in faults if cheapest(conflict) < CLEAR]:
            suspects = options.keys() & min(mendable, key=lambda each: len(each & options.keys()))
        costs = [cheapest(conflict) for conflict in faults]
        # Where the targets add up, another value for one of them needs another for a second.
        adds_up = hypothesis.kind.has_total and not faults and not draft.gaps
        balanced = frozenset(each for each in options if adds_up and each[0] in NUMBER_SUBJECTS)
        for variable in sorted(suspects):
            # A change can mend only the one separate conflict that it is part of.
            ahead = sum(
                cost for cost, each in zip(costs, faults, strict=True) if variable not in each
            )
            if variable in balanced:
                ahead = cheapest(balanced - {variable})
            for more, value in options[variable]:
                self.push(hypothesis, changes | {(variable, value)}, extra + more, ahead)

    def _solved(self, puzzle: Puzzle, is_repaired: bool) -> Outcome:
        if puzzle not in self.outcomes:
            left = max(self.deadline - monotonic(), 0)
            left = min(left, LONGEST_REPAIR) if is_repaired else left
            self.outcomes[puzzle] = solve(puzzle, left, minimal_clash=False)
            if self.outcomes[puzzle].status == "unknown":
                self.deadline = monotonic()  # Its other repairs will be as hard.
        return self.outcomes[puzzle]


def _penalty(hypothesis: Hypothesis, draft: Draft, outcome: Outcome, faults: int) -> float:
    """How unlike a published puzzle it is."""
    assert draft.puzzle
    puzzle = draft.puzzle
    cost = UNPRINTED_SUM * len(draft.gaps) + BROKEN_SYMMETRY * _is_all_but_symmetric(puzzle)
    if outcome.status == "unique":
        return cost
    cost += hypothesis.excused + BLANK_GRID * _blankness(hypothesis, puzzle)
    cost += MISPRINT * max(faults, 1) if outcome.status == "none" else SEVERAL_SOLUTIONS
    sizes = {puzzle.rows, *map(len, block_cells(puzzle.blocks))}
    # Blocks that would suit a jigsaw are one, unless they solve as something else.
    return cost + 2 * MISPRINT * (not hypothesis.kind.is_square and sizes == {puzzle.cols})


def _blankness(hypothesis: Hypothesis, puzzle: Puzzle) -> float:
    ample = float(np.clip(hypothesis.evidence.cells.inked.sum() / 4, 1, AMPLE_GIVENS))
    return 0 if puzzle.clues else max(1 - int(np.count_nonzero(puzzle.givens)) / ample, 0)


def _blamed(hypothesis: Hypothesis, changes: Changes, outcome: Outcome) -> int:
    if not outcome.solution:
        return 0
    dropped = [cell for (subject, cell), value in changes if subject == "given" and not value]
    dropped += [] if hypothesis.is_played else hypothesis.entered
    cells, solution = hypothesis.evidence.cells, np.ravel(outcome.solution)
    signs = cells.signs.reshape(len(solution), -1)
    return sum(
        bool(cells.inked.flat[cell] > SURELY_INKED)
        and SIGNS[signs[cell].argmax()] != hypothesis.alphabet[solution[cell] - 1]
        for cell in dropped
    )


def _is_all_but_symmetric(puzzle: Puzzle) -> bool:
    given = np.array(puzzle.givens) > 0
    fewer = min(given.sum(), (~given).sum())
    exceptions = min((given != np.flip(given, axes)).sum() for axes in ((0, 1), 0, 1))
    return bool(
        0 < exceptions <= MOST_EXCEPTIONS and fewer >= max(6 * exceptions, FEWEST_SYMMETRIC)
    )


def _separate(conflicts: Iterable[Conflict]) -> list[Conflict]:
    """Some that share no variable, so that each needs a change of its own."""
    chosen, used = [], set()
    for conflict in conflicts:
        if used.isdisjoint(conflict):
            chosen.append(conflict)
            used |= conflict
    return chosen
