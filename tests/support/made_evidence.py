"""Evidence made by hand, to test what the rules make of it without any network."""

import numpy as np

from puzzlelens.vision.evidence import Cells, Evidence, Walls
from puzzlelens.vision.evidence.signs import SIGNS
from puzzlelens.vision.grid.mesh import Mesh
from training.synth.content import content_of

CLEAR = 1e-6


def evidence_of(puzzle):
    entries = np.array(puzzle.entries or np.zeros_like(puzzle.givens))
    signs = np.eye(len(SIGNS))[np.array(puzzle.givens) + entries] * (1 - CLEAR) + CLEAR / len(SIGNS)
    cells = Cells(signs, np.where(entries, 1 - CLEAR, CLEAR), np.zeros(4))
    walls = (np.where(side, 1 - CLEAR, CLEAR) for side in content_of(puzzle).walls)
    mesh = Mesh(Mesh(np.zeros((puzzle.rows + 1, puzzle.cols + 1, 2))).places * 40)
    return Evidence(mesh, cells, Walls(*walls))


def waver(evidence, cell, chances):
    evidence.cells.signs[cell] = CLEAR / len(SIGNS)
    for digit, chance in chances.items():
        evidence.cells.signs[cell][digit] = chance
