"""New puzzles of a wanted grade, or for practising one technique.

A draft is solved as the tutor would. If it is too hard, it is tightened at cells that were out of
reach. If it is too easy, its clues are loosened or, where it has as few givens as will do, it is
dropped. The search is bounded by counts, never by the clock, so a seed gives one puzzle anywhere.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from math import inf
from random import Random
from typing import NamedTuple

from ..draft import Draft
from ..errors import UsageError
from ..generator import (
    Progress,
    checked_kind,
    harder,
    loosened_all_over,
    posed,
    settled,
    usual_given_count,
)
from ..geometry import flatten
from ..kinds import Kind
from ..masks import members
from ..phrases import listed
from ..puzzle import Puzzle
from .deduction import Deduction
from .grading import LABEL_SCORES, LABELS, Tally
from .ladder import TECHNIQUES, ladder_of, walk
from .position import Position, board_of
from .techniques.trial import UNTOLD

# Small grids are seldom hard but quick to solve, so they get more drafts.
DRAFTS_ON_100_CELLS = 1000
FEWEST_DRAFTS, MOST_DRAFTS = 200, 3000
# Some grids never come right, however they are changed. One is dropped after a draft for every
# two of its cells, or after this many if that is more.
DRAFTS_PER_GRID = 40
# Of this many cells that were out of reach, one is tightened: few rounds even on a large grid.
OPEN_CELLS_PER_CHANGE = 40
# Places loosened for each point that a draft's score lacks, up to so many points.
CHANGES_PER_POINT, MOST_SHORTFALL = 3, 2
# A draft that scores this much lower still takes the place of the closest one, to get off a peak.
SCORE_SLACK = 0.15
# And so does any draft after this many that came no closer.
MOST_MISSES = 30
# Few drafts of a kind without givens score this much, short of needing a trial.
RARE_SCORE = 4.0
# A large grid with few givens can take minutes to explain. Search is counted in options looked
# at, a trial's more than a chain's, and kept to what fits well within the default timeout.
SEARCH_COSTS = {"chain": 1, "trial": 6}
MOST_SEARCH = 40_000


class Goal(NamedTuple):
    name: str
    allowed: Sequence[str]
    """The techniques that its path may take."""
    least_score: float
    score_limit: float = inf
    needed: str = ""
    """One that its path must take."""


class Walk(NamedTuple):
    """How far the tutor gets with a draft within a goal's limits."""

    draft: Draft
    score: float
    is_hard_enough: bool
    open_cells: list[int]

    def is_closer_than(self, other: "Walk") -> bool:
        """Closest is one that met the goal before it got stuck, and next one that is too easy."""
        if self.is_hard_enough != other.is_hard_enough:
            return self.is_hard_enough
        if self.open_cells or other.open_cells:
            return len(self.open_cells) <= len(other.open_cells)
        return self.score >= other.score - SCORE_SLACK


def generate_graded(
    kind: str | Kind, rows: int, cols: int, seed: int, label: str, progress: Progress = lambda: None
) -> Puzzle:
    """A puzzle whose grade has this label; the same one for the same arguments.

    Raises `UsageError` if a bounded search finds none, as when the grid is too small to be hard.
    """
    kind = checked_kind(kind, rows, cols)
    if label not in LABELS:
        raise UsageError(f"the grade must be {listed(LABELS, 'or')}")
    level = LABELS.index(label)
    least, limit = (0, *LABEL_SCORES, inf)[level : level + 2]
    allowed = [name for name, technique in TECHNIQUES.items() if technique.rating < limit]
    if puzzle := _search(kind, rows, cols, seed, Goal(label, allowed, least, limit), progress):
        return puzzle
    raise UsageError(
        f"found no {label} {rows}×{cols} {kind.name}; "
        f"try {'an easier grade, a larger' if level else 'a harder grade, a smaller'} grid "
        "or another seed"
    )


def generate_needing(
    kind: str | Kind, rows: int, cols: int, seed: int, name: str, progress: Progress = lambda: None
) -> Puzzle:
    """A puzzle whose path takes this technique and none after it in `TECHNIQUES`, but for steps
    as plain as a run's last cell. Otherwise as `generate_graded`.
    """
    kind = checked_kind(kind, rows, cols)
    if name not in (own := techniques_of(kind)):
        raise UsageError(f"the technique for a {kind.name} must be {listed(own, 'or')}")
    allowed = [*takewhile(name.__ne__, TECHNIQUES), name]
    goal = Goal(name, allowed, TECHNIQUES[name].rating, needed=name)
    if puzzle := _search(kind, rows, cols, seed, goal, progress):
        return puzzle
    raise UsageError(
        f"found no {rows}×{cols} {kind.name} that needs {name} and nothing harder; "
        "try another size or seed"
    )


def techniques_of(kind: Kind) -> list[str]:
    """Those that a puzzle can be asked to need, easiest first."""
    names = {name for name, _ in ladder_of(kind)}
    if not kind.is_square:  # Only in the square kinds are rows and columns houses.
        names -= {"fish"} if kind.has_block_houses else {"fish", "hidden-subset"}
    if not any(kind.given_shares(kind.usual_size[0])):  # Singles need a digit to start from.
        names -= {"naked-single", "hidden-single"}
    return [name for name in TECHNIQUES if name in names]


def _search(
    kind: Kind, rows: int, cols: int, seed: int, goal: Goal, progress: Progress
) -> Puzzle | None:
    rng = Random(f"{kind.name} {rows} {cols} {seed} {goal.name}")
    drafts = round(DRAFTS_ON_100_CELLS * (100 / (rows * cols)) ** 2)
    per_grid = max(DRAFTS_PER_GRID, rows * cols // 2)
    # A step from a higher rung would end the walk, and those are the slowest to search.
    rungs = max(n for n, (name, _) in enumerate(ladder_of(kind), 1) if name in goal.allowed)

    def walks() -> Iterator[Walk]:
        while True:
            full = kind.full_grid(rows, cols, rng)
            yield from islice(_walks(full, rungs, goal, rng, progress), per_grid)

    for found in islice(walks(), min(MOST_DRAFTS, max(FEWEST_DRAFTS, drafts))):
        progress()
        if found.is_hard_enough and not found.open_cells:
            return found.draft.puzzle
    return None


def _walks(full: Puzzle, rungs: int, goal: Goal, rng: Random, progress: Progress) -> Iterator[Walk]:
    """Drafts of one grid, each made from the closest so far."""
    kind, closest, misses = full.definition, None, 0
    white = [cell for cell, digit in enumerate(flatten(full.givens)) if digit]
    givens = usual_given_count(kind, full, rng)
    is_easy = goal.least_score < LABEL_SCORES[0]
    if not givens and goal.least_score > RARE_SCORE:
        full = loosened_all_over(full, white, rng)
    draft = posed(full, givens if is_easy else min(1, givens), rng, progress)
    while draft:
        yield (found := _walk(draft, rungs, goal))
        misses += 1
        if not closest or found.is_closer_than(closest) or misses > MOST_MISSES:
            closest, misses = found, 0
        cells = closest.open_cells
        # Tightening clues would mostly undo a rare step too. Any other change may just free it.
        is_rare = closest.is_hard_enough and goal.least_score >= RARE_SCORE
        if cells and (givens or not is_rare):
            cells = rng.sample(cells, 1 + len(cells) // OPEN_CELLS_PER_CHANGE)
            draft = kind.tightened(closest.draft, cells, rng)
            draft = draft if givens else settled(draft, rng, progress)
        elif givens:
            return
        else:
            shortfall = min(MOST_SHORTFALL, max(0, goal.least_score - closest.score))
            changes = 1 + int(CHANGES_PER_POINT * shortfall)
            draft = harder(closest.draft, cells or white, changes, rng)


def _walk(draft: Draft, rungs: int, goal: Goal) -> Walk:
    board, tally, search = board_of(Position.of(draft.puzzle)), Tally(), 0
    board.learn_solution(draft.solution)
    score, has_needed = tally.score, not goal.needed
    for step in walk(board, rungs=rungs):
        tally.add(step)
        search += SEARCH_COSTS.get(step.technique, 0) * board.alive.bit_count()
        is_allowed = (step.technique in goal.allowed or _is_plain(step)) and step.name != UNTOLD
        if not is_allowed or tally.score >= goal.score_limit or search > MOST_SEARCH:
            break
        step.apply(board)
        score, has_needed = tally.score, has_needed or step.technique == goal.needed
    is_hard_enough = has_needed and score >= goal.least_score
    return Walk(draft, score, is_hard_enough, list(members(board.open_cells)))


def _is_plain(step: Deduction) -> bool:
    """No harder than a naked single."""
    alone = Tally()
    alone.add(step)
    return alone.score == Tally().score
