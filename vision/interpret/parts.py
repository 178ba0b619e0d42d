"""Puzzles inside a larger lattice: one joined to its neighbour, or to a title bar."""

from collections.abc import Callable
from itertools import combinations, product

import numpy as np

from ..evidence import Evidence
from .interpretation import Interpretation
from .kinds import recognised_kinds

# A line may be a puzzle's frame when this share of it is wall.
FRAME = 0.75
SMALLEST_SIDE = 4
MOST_TRIES = 16
# Rows and columns of a square this large prove themselves; a smaller part may solve by chance.
SELF_EVIDENT = 6


def puzzles_within(
    evidence: Evidence, interpret: Callable[[Evidence], Interpretation | None]
) -> list[Interpretation]:
    """The sound puzzles among the rectangles that walls enclose, the largest first."""
    rows, cols = evidence.mesh.rows, evidence.mesh.cols
    free = np.ones((rows, cols), bool)
    found: list[Interpretation] = []
    tries = 0
    for top, left, height, width in _framed(evidence):
        area = free[top : top + height, left : left + width]
        if area.all() and tries < MOST_TRIES * (len(found) + 1):
            tries += 1
            part = interpret(evidence.part(top, left, height, width))
            if part and part.sound:
                found.append(part)
                area[:] = False
    unexplained = (evidence.cells.printed[free] > 0.5).any()
    doubt = "the grid may go on beyond the part that was read"
    return [
        part.flagged(doubt) if unexplained and not _proves_itself(part) else part for part in found
    ]


def _framed(evidence: Evidence) -> list[tuple[int, int, int, int]]:
    rows, cols = evidence.mesh.rows, evidence.mesh.cols
    along_rows, along_cols = evidence.walls.along_rows.copy(), evidence.walls.along_cols.copy()
    along_rows[[0, -1]] = along_cols[:, [0, -1]] = 1
    spans = []
    for walls in (along_rows, along_cols.T):
        # A frame is at least one long run of wall, if not the whole line.
        run = max(SMALLEST_SIDE, walls.shape[1] // 2)
        sums = np.pad(walls.cumsum(1), ((0, 0), (1, 0)))
        best_runs = (sums[:, run:] - sums[:, :-run]).max(1, initial=0)
        lines = np.flatnonzero(best_runs > FRAME * run).tolist()
        spans.append([(a, b) for a, b in combinations(lines, 2) if b - a >= SMALLEST_SIDE])
    framed = []
    for (top, bottom), (left, right) in product(*spans):
        height, width = bottom - top, right - left
        # A puzzle takes up most of the lattice one way or the other, or a fair share of both.
        if (height, width) == (rows, cols) or height * 3 < rows or width * 4 < cols:
            continue
        sides = along_rows[[top, bottom], left:right], along_cols[top:bottom, [left, right]].T
        if min(side.mean(1).min() for side in sides) > FRAME:
            framed.append((top, left, height, width))
    squares = {side for kind in recognised_kinds() if kind.is_square for side in kind.sides}

    def promise(box: tuple[int, int, int, int]) -> int:
        _, _, height, width = box
        return height * width * (4 if height == width and height in squares else 1)

    return sorted(framed, key=promise, reverse=True)


def _proves_itself(part: Interpretation) -> bool:
    puzzle = part.reading.puzzle
    return puzzle.definition.is_square and puzzle.rows >= SELF_EVIDENT
