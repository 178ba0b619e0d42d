"""Whether a lattice is a number puzzle at all, and not a table, a crossword or a keypad."""

from collections import Counter

import numpy as np

from ...engine.geometry import flatten
from ..evidence import Evidence
from ..evidence.signs import OTHER, SIGN_INDEX
from .search import Candidate

# In a puzzle nearly every sign is one of its own; this leaves room for blots and stickers.
MOST_FOREIGN = 0.3
# Missing boxes may cost this much for each edge of a Sudoku that does not solve.
BOX_COST_PER_EDGE = 0.3
# A publisher's slip or a misreading leaves a few faults; a table of numbers leaves many.
FAULTS_PER_GIVEN = 0.2
# The share of cells that must lie in blocks of a size that the kind allows.
IN_SOUND_BLOCKS = 0.6
# Almost any arrangement of a handful of cells obeys the rules by chance.
FEWEST_CELLS = 9
# With evidence this vague, the search finds a passable reading in nearly anything.
CHANCE_COST_PER_CELL = 1.0


def may_be_puzzle(evidence: Evidence) -> bool:
    """The quick test, before any search."""
    cells = evidence.cells
    foreign = (cells.signs[..., SIGN_INDEX[OTHER]] * (1 - cells.entry)).sum()
    signs = (cells.inked > 0.5).sum()
    return cells.inked.size >= FEWEST_CELLS and signs > 0 and foreign < MOST_FOREIGN * signs


def is_puzzle(candidate: Candidate) -> bool:
    puzzle, hypothesis = candidate.puzzle, candidate.hypothesis
    givens = np.count_nonzero(puzzle.givens)
    sizes = Counter(flatten(puzzle.blocks))
    cells = puzzle.rows * puzzle.cols
    if not puzzle.definition.is_square and _is_tiled(np.array(puzzle.blocks)):
        return False
    if candidate.cost > CHANCE_COST_PER_CELL * cells:
        return False
    if candidate.outcome.status == "unique":
        return True
    if givens < 2 or candidate.faults > max(2, FAULTS_PER_GIVEN * min(givens, cells / 3)):
        return False
    if hypothesis.boxes:
        return hypothesis.box_cost < BOX_COST_PER_EDGE * 2 * cells
    allowed = puzzle.definition.block_sizes(puzzle.rows)
    # Single cells prove nothing: every table has them.
    sound = sum(size for size in sizes.values() if size > 1 and size in allowed)
    return sound > IN_SOUND_BLOCKS * cells


def _is_tiled(blocks: np.ndarray) -> bool:
    """Whether every wall runs from side to side, as in a table or a piece of a Sudoku."""
    between_rows, between_cols = blocks[1:] != blocks[:-1], blocks[:, 1:] != blocks[:, :-1]
    return bool(
        (between_rows == between_rows[:, :1]).all() and (between_cols == between_cols[0]).all()
    )
