"""One grid's evidence as a reading: the puzzle, its repairs and doubts, and how far to trust it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from time import monotonic

import numpy as np

from ...engine import Grid, Kind, solve
from ..evidence import Evidence
from ..grid.mesh import Mesh
from ..reading import Doubt, Reading
from . import confidence
from .advice import advise, runs_off
from .doubts import find_doubts, find_repairs
from .entries import read_entries
from .framing import Framing, check_framing
from .hypotheses import hypotheses
from .search import Ranking, rank_readings

# "Not a puzzle" costs this much, and this much more for each cell that looks like a puzzle's.
NO_PUZZLE, NO_PUZZLE_PER_CELL = 10.0, 0.7
# An unsound puzzle shows at least this many givens and clues; with fewer it is an empty grid.
FEWEST_MARKS = 2
# With this share of givens, a grid that the picture cuts is what is left of an answer.
NEARLY_FULL = 0.8
# Fewer cells obey the rules by chance, and are a puzzle only if there is no doubt of it.
FEWEST_TELLING_CELLS = 16
# The share of the usual search that goes to a grid which is cut, open, or in part no puzzle.
GLANCE = 0.15


@dataclass(frozen=True, eq=False)
class Interpretation:
    ranking: Ranking
    framing: Framing
    timeout: float
    search_time: float

    @property
    def evidence(self) -> Evidence:
        return self.ranking.best.hypothesis.evidence

    @property
    def mesh(self) -> Mesh:
        return self.evidence.mesh

    @cached_property
    def worries(self) -> dict[str, float]:
        return confidence.worries(self.ranking, self.framing)

    @cached_property
    def odds(self) -> float:
        """The logit that it is exact."""
        return confidence.odds(self.worries)

    @cached_property
    def entries(self) -> tuple[Grid, list[Doubt]]:
        return read_entries(self.ranking.best)

    @property
    def is_trusted(self) -> bool:
        is_unique = self.ranking.best.outcome.status == "unique"
        return is_unique and confidence.chance(self.odds) >= confidence.TRUSTED

    @cached_property
    def is_puzzle(self) -> bool:
        """Whether it beats the hypothesis that this is no puzzle, or only a piece of one."""
        best = self.ranking.best
        puzzle, looks_like = best.puzzle, (1 - 2 * self.evidence.layers["outside"]).sum()
        if best.cost > NO_PUZZLE + NO_PUZZLE_PER_CELL * looks_like:
            return False
        if min(puzzle.rows, puzzle.cols) < 3 or puzzle.rows * puzzle.cols < FEWEST_TELLING_CELLS:
            return self.is_trusted and not puzzle.is_filled_by(puzzle.givens)
        if self.framing.hidden and np.mean(np.array(puzzle.givens) > 0) > NEARLY_FULL:
            return puzzle.is_filled_by(puzzle.givens) and best.outcome.status == "unique"
        is_full = puzzle.is_filled_by(puzzle.givens)
        # Where any size will do, a piece of a grid may solve by chance.
        is_any_size = not puzzle.definition.is_square
        is_piece, is_unique = is_any_size and self.framing.is_surely_open, best.outcome.solution
        if is_piece and (self.framing.cut or is_full or not is_unique):
            return False
        if is_unique and not (is_any_size and is_full):
            return True
        clues = len(puzzle.clues) - sum(run.target is None for run in puzzle.runs)
        # Without its kind's clues it is a Str8ts, say, or cover art.
        if puzzle.definition.clue_keys and not clues and not is_full:
            return False
        marks = np.count_nonzero(puzzle.givens) + clues
        return bool(marks >= FEWEST_MARKS and not self.framing.cut)

    def among_others(self) -> "Interpretation":
        """Alone, a grid filled rightly in two styles of type is a finished game. Among other
        grids it is a printed answer that picks out its givens.
        """
        best, cells = self.ranking.best, self.evidence.cells
        entries = np.array(self.entries[0])
        is_finished = np.array_equal(entries + best.puzzle.givens, best.outcome.solution or ())
        if not is_finished or np.sum((entries > 0) * (0.5 - cells.written)) <= 0:
            return self
        printed = replace(self.evidence, cells=cells.all_given())
        return interpret([(0, printed)], [best.hypothesis.kind], self.timeout) or self

    def reading(self) -> Reading:
        best, view = self.ranking.best, self.evidence.view
        start, outcome = monotonic(), best.outcome
        if outcome.status == "none":
            outcome = solve(best.puzzle, self.timeout)
        entries, unsure_entries = self.entries
        doubts, advice = [], []
        if not self.is_trusted:
            doubts = find_doubts(self.ranking, self.framing)
        if confidence.chance(self.odds) < confidence.TRUSTED:
            advice = [runs_off(self.framing.cut)] * bool(self.framing.cut)
            advice += [
                *self._rival_advice(),
                *confidence.advice(self.worries),
                *advise(view.flat, view.mesh),
            ]
        return Reading(
            replace(best.puzzle, entries=entries),
            outcome,
            "answer" if best.puzzle.is_filled_by(best.puzzle.givens) else "puzzle",
            not self.is_trusted,
            (*doubts, *unsure_entries),
            find_repairs(best),
            tuple(advice),
            view.picture.page,
            view.mesh,
            self.search_time + monotonic() - start,
            confidence.chance(self.odds),
        )

    def _rival_advice(self) -> list[str]:
        ours, advice = self.ranking.best.hypothesis, []
        for theirs in (rival.hypothesis for rival in self.ranking.rivals):
            if theirs.evidence is not ours.evidence:
                advice.append("the digits do not show which way is up")
            elif theirs.kind is not ours.kind:
                advice.append(f"it could also be read as a {theirs.kind.title}")
        return list(dict.fromkeys(advice))


def interpret(
    poses: Sequence[tuple[float, Evidence]], kinds: Sequence[Kind], timeout: float
) -> Interpretation | None:
    """`poses` has the evidence for each way that the grid may lie, with what that way costs.

    None if none of the kinds can be read there.
    """
    start = monotonic()
    options = [each for cost, evidence in poses for each in hypotheses(evidence, kinds, cost)]
    first = poses[0][1]
    framing = check_framing(first.view, first.layers)
    is_dubious = framing.cut or framing.is_surely_open or first.layers["outside"].mean() > 0.2
    if not (ranking := rank_readings(options, timeout, effort=GLANCE if is_dubious else 1)):
        return None
    if (evidence := ranking.best.hypothesis.evidence) is not first:
        framing = check_framing(evidence.view, evidence.layers)
    return Interpretation(ranking, framing, timeout, monotonic() - start)
