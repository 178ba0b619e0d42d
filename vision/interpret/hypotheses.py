"""What a grid may be: a kind, with an alphabet and an authorship. Each pays for all the layers:
for those that it is read from by its variables, and for the others by what it leaves unexplained.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ...engine import Grid, Kind, box_blocks, box_shapes
from ..evidence import Cells, Evidence, inner_edges
from ..evidence.features import AUTHORSHIPS
from ..evidence.signs import alphabets
from ..reading import Subject
from . import variables
from .variables import LEAST_CHANCE, Choices, cost_of, cost_of_absence

CLUE_LAYERS = ("cage", "smaller", "numbered", "black")
# The most that each of `AUTHORSHIPS` may cost, so that the rules can still ask for it.
AUTHORSHIP_LIMITS = (9.0, 9.0, 7.0, 9.0)
# A kind that we do not know explains any clues at this cost, and any tints at the second.
UNKNOWN_CLUES, UNKNOWN_TINTS = 14.0, 9.0
# A pattern of tints is seen or missed as a whole, so its cells count as only this many.
WITNESSES = 3
# Publishers seldom give more than this share of the cells. Each further tenth costs 4, up to 7.
USUAL_GIVENS, COST_OF_SURPLUS, MOST_SURPLUS = 0.6, 40.0, 7.0
# Type of one style has nothing to be compared with. But a tenth of entries are wrong, so each sign
# speaks this much for their being givens, up to less than one wrong sign speaks against.
LUCKY_ENTRY, MOST_LUCK = 0.1, 4.0
# A puzzle of runs and sums is very seldom printed with givens: none of 500 published ones is.
GIVENS_IN_RUNS = 6.0
# Givens that happen to make a sound Sudoku show that it is one, however faint its boxes.
UNSEEN_BOXES = 5.0
# Boxes that cost less than this to see are what is printed: no irregular layout is tried.
PLAINLY_BOXED = 10.0
# An answer may be printed as a bare square of digits, and then at this cost with its outlines.
IDLE_OUTLINES = 6.0
# An edge with a cage's outline on one side only: a given may stand in no cage.
LONE_OUTLINE = 4.0
# A hypothesis that starts this far behind the best cannot catch up by solving.
HOPELESS = 40.0


@dataclass(frozen=True, eq=False)
class Hypothesis:
    evidence: Evidence
    kind: Kind
    alphabet: tuple[str, ...]
    authorship: int
    choices: dict[Subject, Choices]
    prior: float
    """The cost of its kind, pose and count of givens."""
    authorship_cost: float
    unexplained: float
    """That of the marks which it has no use for, and of those that it needs and lacks."""
    boxes: Grid | None = None
    box_cost: float = 0.0

    @property
    def shape(self) -> tuple[int, int]:
        return self.evidence.mesh.rows, self.evidence.mesh.cols

    @cached_property
    def vagueness(self) -> float:
        """The cost of its likeliest values."""
        return float(sum(each.costs.sum() for each in self.choices.values()))

    @cached_property
    def entered(self) -> list[int]:
        is_free = np.equal(self.choices["given"].values, 0)
        return np.flatnonzero(is_free & (self.evidence.cells.inked.ravel() > 0.5)).tolist()

    @property
    def is_played(self) -> bool:
        """A lone entry shows no player if it is likelier to be print."""
        return len(self.entered) > (self.authorship_cost > math.log(2))

    @cached_property
    def ignored(self) -> float:
        """The cost of the clues of other kinds that seem to be there."""
        layers = (name for name in CLUE_LAYERS if name not in self.kind.evidence)
        return float(sum(cost_of_absence(self.evidence.layers.odds(name)).sum() for name in layers))

    @property
    def excused(self) -> float:
        """What it is let off for faint boxes and for clues that it ignores, if it solves."""
        return max(self.box_cost - UNSEEN_BOXES, 0) + max(self.ignored - UNKNOWN_CLUES, 0)

    @property
    def cost(self) -> float:
        seen = self.authorship_cost + self.unexplained + self.vagueness
        return self.prior + seen + min(self.box_cost, UNSEEN_BOXES)


def hypotheses(evidence: Evidence, kinds: Sequence[Kind], pose_cost: float = 0) -> list[Hypothesis]:
    rows, cols = evidence.mesh.rows, evidence.mesh.cols
    layers = _Costs(evidence)
    layouts = [
        (kind, boxes, box_cost, layers.unexplained(kind))
        for kind in kinds
        if not kind.size_fault(rows, cols)
        for boxes, box_cost in layers.layouts(kind)
    ]
    found: list[Hypothesis] = []
    cheapest = min((unexplained for *_, unexplained in layouts), default=0)
    for kind, boxes, box_cost, unexplained in layouts:
        only_an_answer = len(kinds) > 1 and layers.lacks_clues(kind)
        if only_an_answer and kind.blocks == "none" and kind.is_square:
            unexplained -= max(layers.absence["wall"] - IDLE_OUTLINES, 0)
        elif only_an_answer or unexplained > cheapest + HOPELESS:
            continue
        clues = layers.choices(kind)
        for alphabet in alphabets_of(kind, rows):
            for authorship, givens, cost in layers.givens(alphabet, "runs" in kind.clue_keys):
                if only_an_answer and not all(givens.values):
                    continue
                choices: dict[Subject, Choices] = {"given": givens, **clues}
                costs = pose_cost + kind.rarity + layers.count_cost(givens), cost, unexplained
                found.append(
                    Hypothesis(
                        evidence, kind, alphabet, authorship, choices, *costs, boxes, box_cost
                    )
                )
    return found


def alphabets_of(kind: Kind, side: int) -> list[tuple[str, ...]]:
    """The ways that its digits may be printed. Letters go with a fixed count of digits."""
    if kind.is_square:
        return alphabets(side)
    return alphabets(kind.block_sizes(side)[-1] if kind.has_block_houses else 9)[:1]


def _authorships(cells: Cells) -> dict[int, tuple[float, np.ndarray]]:
    """The cost of each, and its chance that each sign is an entry.

    Those that take the same signs for entries are pooled under the likeliest.
    """
    entries = np.stack([cells.entry(authorship) for authorship in range(len(AUTHORSHIPS))])
    alike: dict[bytes, list[int]] = {}
    for authorship in np.argsort(-cells.authorship, kind="stable").tolist():
        entered = (entries[authorship] > 0.5) & (cells.inked > 0.5)
        alike.setdefault(entered.tobytes(), []).append(authorship)
    pooled = {}
    for some in alike.values():
        chances = cells.authorship[some] + LEAST_CHANCE
        cost = min(float(cost_of(chances.sum())), *(AUTHORSHIP_LIMITS[each] for each in some))
        pooled[some[0]] = (
            max(cost, 0),
            np.einsum("a,arc->rc", chances / chances.sum(), entries[some]),
        )
    return pooled


class _Costs:
    """The work on one grid's layers that its hypotheses share."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.layers = evidence, evidence.layers
        self.shape = evidence.mesh.rows, evidence.mesh.cols
        self.wall_odds = self.layers.across_edges("wall").mean(0)
        self.playable = max(int((self.layers.odds("black") < 0).sum()), 1)
        self.givens, self.choices = cache(self._givens), cache(self._choices)
        present = {name: self.layers.odds(name) for name in (*CLUE_LAYERS, "foreign")}
        present["wall"] = self.wall_odds
        self.absence = {name: float(cost_of_absence(odds).sum()) for name, odds in present.items()}

    @cached_property
    def walls(self) -> Choices:
        return variables.flags(self.wall_odds)

    @cached_property
    def box_costs(self) -> list[tuple[Grid, float]]:
        """Each way to cut the grid into regular boxes, and its cost."""
        rows, cols = self.shape
        first, second = np.array(inner_edges(rows, cols)).T
        found = []
        for box in box_shapes(rows) if rows == cols else ():
            ids = np.ravel(boxes := box_blocks(rows, *box))
            against = np.where(ids[first] != ids[second], -self.wall_odds, self.wall_odds)
            found.append((boxes, float(cost_of_absence(against).sum())))
        return found

    def layouts(self, kind: Kind) -> Iterator[tuple[Grid | None, float]]:
        if kind.blocks == "boxes":
            yield from self.box_costs
        elif kind.blocks != "drawn" or all(cost > PLAINLY_BOXED for _, cost in self.box_costs):
            yield None, 0.0

    def lacks_clues(self, kind: Kind) -> bool:
        """Whether the cheap look saw nothing at all in any layer that only such kinds have."""
        own = [name for name in kind.evidence if name != "wall"]
        return bool(own) and all(self.layers.odds(name).max() < -2 for name in own)

    def given_share(self, givens: Choices) -> float:
        return (len(givens.values) - givens.values.count(0)) / self.playable

    def count_cost(self, givens: Choices) -> float:
        share, cells = self.given_share(givens), self.evidence.cells
        if not share and (cells.inked > 0.5).sum() < self.playable:
            return min(LUCKY_ENTRY * float((cells.inked * (1 - cells.written)).sum()), MOST_LUCK)
        # A grid that is printed full is an answer.
        return min(COST_OF_SURPLUS * max(share - USUAL_GIVENS, 0), MOST_SURPLUS) * (share < 1)

    def unexplained(self, kind: Kind) -> float:
        unused = {name: cost for name, cost in self.absence.items() if name not in kind.evidence}
        walls, tints = unused.pop("wall", 0.0), self.layers.odds("shaded")
        is_shaded = np.zeros(self.shape, bool)
        for cell in kind.shaded(*self.shape):
            is_shaded[cell] = True
        lacking = cost_of_absence(-WITNESSES * tints[is_shaded].mean()) if is_shaded.any() else 0
        extra = cost_of_absence(tints[~is_shaded]).sum()
        # Some publishers name the rule of a Sudoku X and do not shade it.
        shading = min(lacking, UNKNOWN_TINTS) + min(extra, UNKNOWN_TINTS)
        return float(walls + shading + min(sum(unused.values()), UNKNOWN_CLUES))

    def _choices(self, kind: Kind) -> dict[Subject, Choices]:
        evidence, choices = self.evidence, dict[Subject, Choices]()
        if kind.blocks in ("drawn", "cages"):
            choices["wall"] = self.walls
        if "cage" in kind.evidence:
            sides = self.layers.across_edges("cage")
            choices["wall"] = variables.flags(
                np.maximum(sides.mean(0), sides.max(0) - LONE_OUTLINE)
            )
        if "cages" in kind.clue_keys:
            choices["target"] = variables.targets(evidence)
        if len(kind.operators) > 1:
            choices["operator"] = variables.operators(evidence)
        if "less" in kind.clue_keys:
            choices["sign"] = variables.signs(self.layers)
        if "runs" in kind.clue_keys:
            choices["black"] = variables.flags(self.layers.odds("black"))
            choices["across"], choices["down"] = variables.sums(evidence)
        return choices

    def _givens(
        self, alphabet: tuple[str, ...], has_runs: bool
    ) -> list[tuple[int, Choices, float]]:
        """For each authorship: its givens, and its cost."""
        cells, found = self.evidence.cells, []
        for authorship, (cost, entry) in _authorships(cells).items():
            givens = variables.givens(cells, alphabet, entry)
            is_odd = has_runs and 0 < self.given_share(givens) < 1
            found.append((authorship, givens, cost + GIVENS_IN_RUNS * is_odd))
        # What one of them loses, the others gain.
        shift = math.log(sum(math.exp(-cost) for *_, cost in found))
        return [(authorship, givens, max(cost + shift, 0)) for authorship, givens, cost in found]
