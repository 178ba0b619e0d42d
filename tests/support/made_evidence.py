"""Evidence made by hand, to test what the rules make of it without any network."""

from functools import cache

import numpy as np
from pictures import scan

from puzzlelens.engine import all_kinds, kind_named
from puzzlelens.vision.evidence import Cells, Evidence, GridView, Layers, Numbers
from puzzlelens.vision.evidence.features import (
    AUTHORSHIPS,
    BLANK,
    DOWN_SLOTS,
    LAYER_COUNT,
    OPERATOR_SLOT,
    OPERATORS,
    POSES,
    SLOTS,
    TARGET_SLOTS,
    slot_values,
)
from puzzlelens.vision.evidence.layers import BOTTOM, LEFT, RIGHT, TOP
from puzzlelens.vision.evidence.signs import SIGNS
from puzzlelens.vision.grid.mesh import Mesh
from puzzlelens.vision.interpret import interpret
from puzzlelens.vision.picture.load import ArrayPicture
from training.labels import ENTRY, SIGN, grid_labels, number_labels
from training.synth.content import content_of

CLEAR = 1e-6
NUMBER_SLOTS = {"target": TARGET_SLOTS, "across": TARGET_SLOTS, "down": DOWN_SLOTS}


def logit(chance):
    return np.log(chance / (1 - chance))


def certain(labels, count):
    return np.eye(count)[labels] * (1 - CLEAR) + CLEAR / count


@cache
def view_of(puzzle, cell=36):
    places = Mesh(np.zeros((puzzle.rows + 1, puzzle.cols + 1, 2))).places
    return GridView(ArrayPicture(scan(puzzle, cell=cell)), Mesh((places + 1) * cell))


def evidence_of(puzzle, view=None):
    """What flawless networks would say of it. Entries are in the second style."""
    content = content_of(puzzle)
    labels, numbered = grid_labels(content), sorted({*content.targets, *content.sums})
    sure = np.where(labels > 0, 1 - CLEAR, CLEAR)
    authorship = certain(0 if puzzle.entries else AUTHORSHIPS.index("all given"), len(AUTHORSHIPS))
    slots = np.array([[*number_labels(content, cell), 0] for cell in numbered], int)
    return Evidence(
        view or view_of(puzzle),
        Layers(logit(sure[:LAYER_COUNT])),
        Cells(certain(labels[SIGN], len(SIGNS)), sure[ENTRY], authorship, np.zeros(POSES)),
        Numbers(
            np.array(numbered, int).reshape(-1, 2),
            certain(slots.reshape(-1, SLOTS), BLANK + 1),
            np.zeros(POSES),
        ),
    )


def kinds_for(kind):
    return (kind_named(kind),) if kind else all_kinds()


def interpreted(evidence, kind=None):
    return interpret([(0, evidence)], kinds_for(kind), 10)


def waver(evidence, cell, chances):
    """`chances` are by the places of `SIGNS`, which for 1 to 16 are the digits."""
    evidence.cells.signs[cell] = CLEAR / len(SIGNS)
    for digit, chance in chances.items():
        evidence.cells.signs[cell][digit] = chance


def waver_number(evidence, cell, subject, chances):
    """`chances` are by number, or by operator."""
    slots = evidence.numbers.slots[evidence.numbers.cells.tolist().index(list(cell))]
    own = slots[OPERATOR_SLOT:][:1] if subject == "operator" else slots[NUMBER_SLOTS[subject]]
    own[:] = 0
    for value, chance in chances.items():
        labels = [OPERATORS.index(value)] if subject == "operator" else slot_values(value, len(own))
        own += chance * certain(labels, BLANK + 1)


def see(evidence, layer, cell, chance):
    evidence.layers.odds(layer)[cell] = logit(chance)


def see_side(evidence, layer, cell, neighbour, chance):
    steps = {(-1, 0): TOP, (0, 1): RIGHT, (1, 0): BOTTOM, (0, -1): LEFT}
    see(evidence, layer, (steps[neighbour[0] - cell[0], neighbour[1] - cell[1]], *cell), chance)


def see_edge(evidence, layer, edge, chance):
    see_side(evidence, layer, *edge, chance)
    see_side(evidence, layer, *edge[::-1], chance)


def edges_between(regions):
    """The pairs of neighbouring cells that lie in different regions."""
    regions = np.array(regions)
    beside = np.argwhere(regions[:, 1:] != regions[:, :-1]).tolist()
    below = np.argwhere(regions[1:] != regions[:-1]).tolist()
    return [((r, c), (r, c + 1)) for r, c in beside] + [((r, c), (r + 1, c)) for r, c in below]


def cage_ids(puzzle):
    ids = np.zeros((puzzle.rows, puzzle.cols), int)
    for number, cage in enumerate(puzzle.cages):
        ids[tuple(np.transpose(cage.cells))] = number
    return ids
