"""One fitted chance that a reading is exact. It alone decides whether a sound reading is trusted.

Each *worry* is a number from 0 up. The chance is a logistic function of them, whose weights
`training/calibrate.py` fits on pictures that the networks never saw.
"""

import json
import math
from functools import cache

import numpy as np

from .. import networks
from .framing import Framing
from .search import Ranking
from .variables import cost_of_absence

CALIBRATION = networks.FOLDER / "calibration.json"
TRUSTED = 0.95
# A worry is put into words when it alone takes this much from the logit.
WORTH_SAYING = 2.0

ADVICE = {
    "rivals": "",  # The doubts say where.
    "vagueness": "some of the print is hard to make out",
    "overturned": "the rules had to overturn much of what was seen",
    "blamed": "a sign that looks like print was taken for a player's mistake",
    "authorship": "it is not clear which signs are print and which are a player's",
    "foreign": "there are marks that may be clues of a rule that PuzzleLens does not know",
    "unexplained": "some lines, tints or marks do not fit this kind of puzzle",
    "boxes": "its boxes are hard to see",
    "frame": "the frame is not closed, so the grid may be larger",
    "outside": "part of the grid does not look like a puzzle",
    "hidden": "",
    "unsound": "",
    "faults": "",
    "gaps": "some runs seem to have no sum",
    "unfinished": "there are more possible readings than could be weighed",
}


def worries(ranking: Ranking, framing: Framing) -> dict[str, float]:
    best = ranking.best
    hypothesis, layers = best.hypothesis, best.hypothesis.evidence.layers
    frame = sum(cost_of_absence(-side).sum() for side in layers.around("frame"))
    frame += cost_of_absence(layers.across_edges("frame").mean(0)).sum()
    foreign = cost_of_absence(layers.odds("foreign")).sum() + hypothesis.ignored
    return {
        "rivals": math.log1p(ranking.rival_share / (1.001 - ranking.rival_share) / 0.003),
        "vagueness": math.log1p(hypothesis.vagueness / 0.1),
        "overturned": math.log1p(best.overturned),
        "blamed": 3.0 * bool(best.blamed),
        "authorship": math.log1p(hypothesis.authorship_cost),
        "foreign": math.log1p(foreign / 0.3),
        "unexplained": math.log1p(hypothesis.unexplained / 0.5),
        "boxes": math.log1p(hypothesis.box_cost / 5),
        "frame": math.log1p(frame / 2),
        "outside": math.log1p(cost_of_absence(layers.odds("outside")).sum() / 2),
        "hidden": math.log1p(len(framing.hidden)),
        "unsound": float(best.outcome.status != "unique"),
        "faults": math.log1p(len(best.faults)),
        "gaps": 3 * math.log1p(len(best.draft.gaps)),
        "unfinished": float(not ranking.complete),
    }


def odds(worries: dict[str, float]) -> float:
    """As a logit: the scale on which readings of one place are compared."""
    weights = _weights()
    return weights["calm"] - sum(weights[name] * worry for name, worry in worries.items())


def chance(logit: float) -> float:
    return round(float(networks.sigmoid(np.array(logit))), 4)


def advice(worries: dict[str, float]) -> list[str]:
    """What weighs most against the reading, in words."""
    tolls = {name: _weights()[name] * worry for name, worry in worries.items() if ADVICE[name]}
    heaviest = sorted(tolls, key=tolls.__getitem__, reverse=True)
    return [ADVICE[name] for name in heaviest[:2] if tolls[name] > WORTH_SAYING]


@cache
def _weights() -> dict[str, float]:
    try:
        return json.loads(CALIBRATION.read_bytes())
    except (OSError, ValueError):
        raise networks.damaged(CALIBRATION) from None
