"""Where a person should look: what the likeliest reading leaves open, and what it changed."""

import numpy as np

from ...engine import Cell
from ..evidence import inner_edges
from ..evidence.features import OPERATORS
from ..reading import EDGE_SUBJECTS, Doubt, Repair, Subject, Value
from .framing import Framing
from .hypotheses import CLUE_LAYERS
from .search import Candidate, Ranking
from .variables import NO_NUMBER, NUMBER_SUBJECTS, Variable

# A value is in doubt for its own sake when it had less than this chance, whatever the rules say.
UNSURE = 0.7
# In a conflict that nothing mends, the least sure variables are pointed at.
SUSPECTS_PER_FAULT = 2
SIGNS = ("", "<", ">")


def find_doubts(ranking: Ranking, framing: Framing) -> list[Doubt]:
    best = ranking.best
    hypothesis, alternatives = best.hypothesis, dict[Variable, int | None]()
    for rival in ranking.rivals:
        if (rival.hypothesis.evidence, rival.hypothesis.alphabet) == (
            hypothesis.evidence,
            hypothesis.alphabet,
        ):
            for subject in best.values.keys() & rival.values.keys():
                for place, (ours, theirs) in enumerate(
                    zip(best.values[subject], rival.values[subject], strict=True)
                ):
                    if ours != theirs:
                        alternatives.setdefault((subject, place), theirs)
    unsure: list[Variable] = [
        (subject, place)
        for subject, choices in hypothesis.choices.items()
        for place in np.flatnonzero(choices.costs > -np.log(UNSURE)).tolist()
    ]
    for fault in best.faults:
        numbers = [each for each in fault if each[0] in NUMBER_SUBJECTS]
        unsure += sorted(
            numbers, key=lambda each: (-hypothesis.choices[each[0]].costs[each[1]], each)
        )[:SUSPECTS_PER_FAULT]
    unsure.extend(("given", cell) for cell in best.puzzle.indices(framing.hidden))
    for subject, place in unsure + best.draft.gaps:
        choices = hypothesis.choices[subject]
        likeliest = [choices.values[place], *(value for _, value in choices.options.get(place, ()))]
        others = (value for value in likeliest if value != best.values[subject][place])
        alternatives.setdefault((subject, place), next(others, None))
    doubts = {each: _doubt(best, each, other) for each, other in sorted(alternatives.items())}
    # A wall that encloses nothing cannot be written down, so it is at least pointed out.
    for edge in best.draft.regions.loose_walls if best.draft.regions else ():
        doubts["wall", edge] = Doubt("wall", _cells(best, ("wall", edge)), 0, 1)
    return [*doubts.values(), *_unexplained_ink(best)]


def find_repairs(best: Candidate) -> tuple[Repair, ...]:
    return tuple(
        Repair(
            subject,
            _cells(best, (subject, place)),
            _shown(subject, best.hypothesis.choices[subject].values[place]),
            _shown(subject, value),
        )
        for (subject, place), value in sorted(best.changes)
    )


def _unexplained_ink(best: Candidate) -> list[Doubt]:
    layers, kind = best.hypothesis.evidence.layers, best.hypothesis.kind
    strange = layers.odds("foreign") > 0
    for name in set(CLUE_LAYERS).difference(kind.evidence):
        strange |= layers.odds(name).reshape(-1, *strange.shape).max(0) > 0
    shaded = layers.odds("shaded") > 0
    for cell in kind.shaded(*strange.shape):
        shaded[cell] = False
    return [Doubt("ink", ((row, col),), 1) for row, col in np.argwhere(strange | shaded).tolist()]


def _doubt(best: Candidate, variable: Variable, other: int | None) -> Doubt:
    subject, place = variable
    read = _shown(subject, best.values[subject][place])
    return Doubt(
        subject, _cells(best, variable), read, None if other is None else _shown(subject, other)
    )


def _shown(subject: Subject, value: int) -> Value:
    if subject in ("operator", "sign"):
        return (OPERATORS if subject == "operator" else SIGNS)[value]
    return 0 if value == NO_NUMBER else value


def _cells(candidate: Candidate, variable: Variable) -> tuple[Cell, ...]:
    (rows, cols), (subject, place) = candidate.hypothesis.shape, variable
    cells = inner_edges(rows, cols)[place] if subject in EDGE_SUBJECTS else (place,)
    return tuple(divmod(cell, cols) for cell in cells)
