"""The kinds of puzzle that a grid may be, each with its likeliest reading and the alternatives.

A *variable* is a cell's given or an inner edge's wall. Cells are numbered first, in reading
order, then edges. A *cost* is minus the natural logarithm of a probability.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...engine import Grid, Kind, Puzzle, box_blocks, box_shapes
from ...engine.geometry import fold
from ..evidence import Cells, Evidence, inner_edges
from ..evidence.signs import SIGN_INDEX
from .kinds import alphabets_of

# Print is clear when every other value costs this much more. Rules never overrule it.
CLEAR = 8.0
LEAST_CHANCE = 1e-7
# Any one irregular layout is much less expected than the regular boxes.
IRREGULAR = 2.0
# Boxes that cost less than this to see are what is printed: no irregular layout is tried.
PLAINLY_BOXED = 10.0

Option = tuple[float, int]
"""An extra cost, and the value that it buys."""
Variables = tuple[list[int], dict[int, list[Option]], float]
"""The cheapest values, the options short of clear, and the cost of the former."""


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """Regular `boxes` are fixed, at `box_cost`. Without them the edges are variables."""

    kind: Kind
    alphabet: tuple[str, ...]
    shape: tuple[int, int]
    values: list[int]
    options: dict[int, list[Option]]
    cost: float
    boxes: Grid | None = None
    box_cost: float = 0.0

    def puzzle(self, values: list[int], block_ids: Sequence[int]) -> Puzzle:
        cols, alphabet = self.shape[1], self.alphabet
        return Puzzle(
            self.kind.name,
            fold(values[: len(block_ids)], cols),
            fold(block_ids, cols),
            symbols=None if alphabet[-1] == str(len(alphabet)) else "".join(alphabet),
        )


def hypotheses(evidence: Evidence, kinds: Sequence[Kind]) -> Iterator[Hypothesis]:
    """Those with regular boxes first. With plain boxes a jigsaw is offered as the Sudoku it is."""
    shape = rows, cols = evidence.mesh.rows, evidence.mesh.cols
    walls = evidence.walls.inner.astype(float)
    edge_costs = _costs(np.stack([1 - walls, walls], axis=1))

    def cell_variables(alphabet: tuple[str, ...]) -> Variables:
        return _variables(_costs(given_chances(evidence.cells, alphabet)), 0)

    def fitting(among: Iterable[Kind], blocks: str) -> list[Kind]:
        return [kind for kind in among if kind.blocks == blocks and not kind.size_fault(*shape)]

    irregular = True
    for boxes, box_cost in _box_layouts(shape, edge_costs):
        is_plain = box_cost <= PLAINLY_BOXED
        with_boxes = dict.fromkeys(kind.with_blocks(boxes) if is_plain else kind for kind in kinds)
        for kind in fitting(with_boxes, "boxes"):
            irregular &= not is_plain
            for alphabet in alphabets_of(kind, rows):
                yield Hypothesis(kind, alphabet, shape, *cell_variables(alphabet), boxes, box_cost)
    if not irregular:
        return
    edge_values, edge_options, _ = _variables(edge_costs, rows * cols)
    for kind in fitting(kinds, "drawn"):
        for alphabet in alphabets_of(kind, rows):
            values, options, cost = cell_variables(alphabet)
            values, options = values + edge_values, options | edge_options
            yield Hypothesis(kind, alphabet, shape, values, options, cost + IRREGULAR)


def given_chances(cells: Cells, alphabet: tuple[str, ...]) -> np.ndarray:
    """For each cell, the chance of no given, then of each digit. Other signs get no share."""
    signs = cells.signs[..., [SIGN_INDEX[sign] for sign in alphabet]].astype(float)
    none = cells.signs[..., :1] + (cells.inked * cells.entry)[..., None]
    return np.dstack([none, signs * (1 - cells.entry[..., None])]).reshape(-1, len(alphabet) + 1)


def _box_layouts(shape: tuple[int, int], edge_costs: np.ndarray) -> Iterator[tuple[Grid, float]]:
    """Each way to cut the grid into regular boxes, and its cost over the likeliest walls."""
    rows, cols = shape
    first, second = np.array(inner_edges(rows, cols)).T
    for box in box_shapes(rows) if rows == cols else ():
        boxes = box_blocks(rows, *box)
        ids = np.ravel(boxes)
        cost = edge_costs[np.arange(len(edge_costs)), (ids[first] != ids[second]) * 1].sum()
        yield boxes, float(cost - edge_costs.min(1).sum())


def _costs(chances: np.ndarray) -> np.ndarray:
    return -np.log(np.maximum(chances, LEAST_CHANCE))


def _variables(costs: np.ndarray, first: int) -> Variables:
    values, least = costs.argmin(1), costs.min(1)
    extra = costs - least[:, None]
    extra[np.arange(len(costs)), values] = np.inf
    options: dict[int, list[Option]] = {}
    for variable, value in np.argwhere(extra < CLEAR).tolist():
        options.setdefault(first + variable, []).append((float(extra[variable, value]), value))
    return values.tolist(), {key: sorted(some) for key, some in options.items()}, float(least.sum())
