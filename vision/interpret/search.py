"""The likeliest reading once the rules are weighed in, and those nearly as likely.

A best-first search over sets of changes to each hypothesis. A reading that breaks the rules is
not thrown out: it pays what a misprint costs, so clear print always wins over a repair.
"""

import heapq
from dataclasses import dataclass
from itertools import count
from time import monotonic

from ...engine import Outcome, Puzzle, solve
from ...engine.geometry import block_cells
from .conflicts import Conflict, blocks_of, find_conflicts
from .hypotheses import CLEAR, Hypothesis

MISPRINT = CLEAR
SEVERAL_SOLUTIONS = 7.0
# Readings this close to the best are its rivals: at least one-fiftieth as likely.
RIVALRY = 3.9
# Givens that happen to make a sound Sudoku show that it is one, however faint its boxes.
UNSEEN_BOXES = 5.0
# Counts rather than seconds, so that a reading does not depend on the machine.
MOST_STEPS = 400
MOST_SOLVES = 60
# Over all steps. A table of numbers has dozens at each, and no search will mend it.
MOST_FAULTS = 600

Changes = frozenset[tuple[int, int]]
"""Variables and their new values."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """`faults` counts the separate conflicts that it leaves standing."""

    hypothesis: Hypothesis
    changes: Changes
    values: list[int]
    puzzle: Puzzle
    outcome: Outcome
    faults: int
    cost: float


@dataclass(frozen=True)
class Ranking:
    """Not `complete` if the search gave up while a rival could still turn up."""

    best: Candidate
    rivals: list[Candidate]
    complete: bool


def rank_readings(hypotheses: list[Hypothesis], timeout: float) -> Ranking:
    search = _Search(monotonic() + timeout)
    for hypothesis in hypotheses:
        search.push(hypothesis, frozenset(), hypothesis.cost)
    complete = search.run()
    best, *others = sorted(search.candidates, key=lambda candidate: candidate.cost)
    rivals = [
        other
        for other in others
        if other.cost < best.cost + RIVALRY and other.puzzle != best.puzzle
    ]
    return Ranking(best, rivals, complete)


class _Search:
    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self.queue: list[tuple[float, int, Hypothesis, Changes, float]] = []
        self.order = count()
        self.seen: set[tuple[Hypothesis, Changes]] = set()
        self.outcomes: dict[Puzzle, Outcome] = {}
        self.candidates: list[Candidate] = []
        self.faults = 0
        self.limit = float("inf")

    def push(self, hypothesis: Hypothesis, changes: Changes, cost: float, bound: float = 0) -> None:
        """`bound` is the least that any reading reached from this one can cost."""
        bound = max(bound, cost + min(hypothesis.box_cost, UNSEEN_BOXES))
        if bound < self.limit and (hypothesis, changes) not in self.seen:
            self.seen.add((hypothesis, changes))
            heapq.heappush(self.queue, (bound, -next(self.order), hypothesis, changes, cost))

    def run(self) -> bool:
        for _ in range(MOST_STEPS):
            if not self.queue or self.queue[0][0] >= self.limit:
                return True
            spent = len(self.outcomes) >= MOST_SOLVES or monotonic() > self.deadline
            if (spent or self.faults > MOST_FAULTS) and self.candidates:
                return False
            self._step(*heapq.heappop(self.queue)[2:])
        return False

    def _step(self, hypothesis: Hypothesis, changes: Changes, cost: float) -> None:
        values = list(hypothesis.values)
        for variable, value in changes:
            values[variable] = value
        changed = {variable for variable, _ in changes}
        open_options = {key: some for key, some in hypothesis.options.items() if key not in changed}
        blocks = blocks_of(hypothesis, values)
        puzzle = hypothesis.puzzle(values, blocks.ids)
        conflicts = find_conflicts(puzzle, blocks, values)

        def cheapest(conflict: Conflict) -> float:
            return min(
                (open_options[v][0][0] for v in conflict & open_options.keys()), default=CLEAR
            )

        separate = _separate(sorted(conflicts, key=cheapest, reverse=True))
        candidate = self._candidate(hypothesis, changes, values, puzzle, len(separate), cost)
        self.candidates.append(candidate)
        self.faults += candidate.faults
        self.limit = min(self.limit, candidate.cost + RIVALRY)

        mendable = [conflict for conflict in separate if cheapest(conflict) < CLEAR]
        least = cost + min(hypothesis.box_cost, UNSEEN_BOXES) + sum(map(cheapest, separate))
        suspects = set(open_options)
        if mendable:
            suspects &= min(mendable, key=lambda conflict: len(conflict & suspects))
        elif not conflicts and (clash := candidate.outcome.clash):
            cols = hypothesis.shape[1]
            named = {row * cols + col for row, col in clash.givens}
            suspects = {v for v in suspects if v in named or v >= len(blocks.ids)}
        for variable in sorted(suspects):
            # A change can mend only the one separate conflict that it is part of.
            mended = sum(cheapest(conflict) for conflict in separate if variable in conflict)
            for extra, value in open_options[variable]:
                more = changes | {(variable, value)}
                self.push(hypothesis, more, cost + extra, least - mended + extra)

    def _candidate(
        self,
        hypothesis: Hypothesis,
        changes: Changes,
        values: list[int],
        puzzle: Puzzle,
        faults: int,
        cost: float,
    ) -> Candidate:
        if not faults and puzzle not in self.outcomes:
            left = max(self.deadline - monotonic(), 0)
            self.outcomes[puzzle] = solve(puzzle, left, minimal_clash=False)
        outcome = Outcome("none") if faults else self.outcomes[puzzle]
        if outcome.status == "unique":
            cost += min(hypothesis.box_cost, UNSEEN_BOXES)
        else:
            cost += hypothesis.box_cost
            cost += MISPRINT * max(faults, 1) if outcome.status == "none" else SEVERAL_SOLUTIONS
            if not hypothesis.kind.is_square and _has_blocks_of_a_square(puzzle):
                # Blocks that would suit a jigsaw are one, unless they solve as something else.
                cost += 2 * MISPRINT
        return Candidate(hypothesis, changes, values, puzzle, outcome, faults, cost)


def _has_blocks_of_a_square(puzzle: Puzzle) -> bool:
    return {puzzle.rows, *map(len, block_cells(puzzle.blocks))} == {puzzle.cols}


def _separate(conflicts: list[Conflict]) -> list[Conflict]:
    """Some that share no variable, so that each needs a change of its own."""
    chosen, used = [], set()
    for conflict in conflicts:
        if used.isdisjoint(conflict):
            chosen.append(conflict)
            used |= conflict
    return chosen
