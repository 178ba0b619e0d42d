"""The kinds of puzzle that a grid may be, each with its likeliest reading and the alternatives.

A *variable* is a cell's given or an inner edge's wall. Cells are numbered first, in reading
order, then edges. A *cost* is minus the natural logarithm of a probability.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...engine import Grid, box_blocks, box_shapes, kind_named
from ..evidence import Cells, Evidence, inner_edges
from ..evidence.signs import SIGN_INDEX, alphabets

# Print is clear when every other value costs this much more. Rules never overrule it.
CLEAR = 8.0
LEAST_CHANCE = 1e-7
# Any one irregular layout is much less expected than the regular boxes.
IRREGULAR = 2.0
# Boxes that cost less than this to see are what is printed: no irregular layout is tried.
PLAINLY_BOXED = 10.0

Option = tuple[float, int]
"""An extra cost, and the value that it buys."""


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """`boxes` are fixed for Sudoku, at `box_cost`. Otherwise the edges are variables."""

    kind: str
    alphabet: tuple[str, ...]
    shape: tuple[int, int]
    values: list[int]
    options: dict[int, list[Option]]
    cost: float
    boxes: Grid | None = None
    box_cost: float = 0.0


def hypotheses(evidence: Evidence, kind: str | None) -> Iterator[Hypothesis]:
    shape = rows, cols = evidence.mesh.rows, evidence.mesh.cols
    walls = evidence.walls.inner.astype(float)
    edge_costs = _costs(np.stack([1 - walls, walls], axis=1))
    floor = edge_costs.min(1).sum()
    first, second = np.array(inner_edges(rows, cols)).T
    irregular = kind != "sudoku"
    if rows == cols and kind != "suguru":
        for box in box_shapes(rows):
            boxes = box_blocks(rows, *box)
            ids = np.ravel(boxes)
            box_cost = edge_costs[np.arange(len(walls)), (ids[first] != ids[second]) * 1].sum()
            box_cost = float(box_cost - floor)
            irregular &= box_cost > PLAINLY_BOXED
            if kind == "jigsaw" and box_cost > PLAINLY_BOXED:
                continue
            for alphabet in alphabets(rows):
                costs = _costs(given_chances(evidence.cells, alphabet))
                values, options, cost = _variables(costs, 0)
                yield Hypothesis("sudoku", alphabet, shape, values, options, cost, boxes, box_cost)
    if not irregular:
        return
    kinds: list[tuple[str, int]] = [("suguru", kind_named("suguru").block_sizes(0)[-1])]
    if rows == cols and rows in kind_named("jigsaw").sides:
        kinds.append(("jigsaw", rows))
    edge_values, edge_options, _ = _variables(edge_costs, rows * cols)
    for name, largest in kinds:
        for alphabet in alphabets(largest) if kind in (None, name) else ():
            values, options, cost = _variables(_costs(given_chances(evidence.cells, alphabet)), 0)
            yield Hypothesis(
                name,
                alphabet,
                shape,
                values + edge_values,
                options | edge_options,
                cost + IRREGULAR,
            )


def given_chances(cells: Cells, alphabet: tuple[str, ...]) -> np.ndarray:
    """For each cell, the chance of no given, then of each digit. Other signs get no share."""
    signs = cells.signs[..., [SIGN_INDEX[sign] for sign in alphabet]].astype(float)
    none = cells.signs[..., :1] + (cells.inked * cells.entry)[..., None]
    return np.dstack([none, signs * (1 - cells.entry[..., None])]).reshape(-1, len(alphabet) + 1)


def _costs(chances: np.ndarray) -> np.ndarray:
    return -np.log(np.maximum(chances, LEAST_CHANCE))


def _variables(costs: np.ndarray, first: int) -> tuple[list[int], dict[int, list[Option]], float]:
    """The cheapest values, the options short of clear, and the cost of the former."""
    values, least = costs.argmin(1), costs.min(1)
    extra = costs - least[:, None]
    extra[np.arange(len(costs)), values] = np.inf
    options: dict[int, list[Option]] = {}
    for variable, value in np.argwhere(extra < CLEAR).tolist():
        options.setdefault(first + variable, []).append((float(extra[variable, value]), value))
    return values.tolist(), {key: sorted(some) for key, some in options.items()}, float(least.sum())
