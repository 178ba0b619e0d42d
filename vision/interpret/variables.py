"""What a reading has to decide, and what the evidence says each choice costs.

A *cost* is minus the natural logarithm of a probability. A *variable* is a subject and its place:
a cell in reading order, or one of `inner_edges`.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from ..evidence import Cells, Evidence, Layers
from ..evidence.features import BLANK, DOWN_SLOTS, OPERATOR_SLOT, OPERATORS, TARGET_SLOTS
from ..evidence.signs import SIGN_INDEX
from ..reading import Subject

# Print is clear when every other value costs this much more. Rules never overrule it.
CLEAR = 8.0
LEAST_CHANCE = 1e-7
NUMBER_SUBJECTS = ("target", "across", "down")
NO_NUMBER = -1
MOST_OPTIONS = 8

Variable = tuple[Subject, int]
Option = tuple[float, int]
"""An extra cost, and the value that it buys."""


class Choices(NamedTuple):
    """For the variables of one subject: the likeliest values and their costs, and the options
    short of clear, the cheapest first.
    """

    values: list[int]
    costs: np.ndarray
    options: dict[int, list[Option]]


def cost_of(chances: np.ndarray) -> np.ndarray:
    return -np.log(np.maximum(chances, LEAST_CHANCE))


def cost_of_absence(logits: np.ndarray) -> np.ndarray:
    return np.logaddexp(0, logits)


def givens(cells: Cells, alphabet: tuple[str, ...], entry: np.ndarray) -> Choices:
    """0 for no given. Signs outside the alphabet get no share, so that they raise the cost."""
    entry = entry[..., None]
    signs = cells.signs[..., [SIGN_INDEX[sign] for sign in alphabet]].astype(float)
    none = cells.signs[..., :1] + cells.inked[..., None] * entry
    return _choices(cost_of(np.dstack([none, signs * (1 - entry)]).reshape(-1, len(alphabet) + 1)))


def flags(logits: np.ndarray) -> Choices:
    logits = logits.ravel()
    return _choices(np.stack([cost_of_absence(logits), cost_of_absence(-logits)], axis=1))


def signs(layers: Layers) -> Choices:
    """1 where an edge's first cell is the smaller, and 2 where its second is."""
    first, second = layers.across_edges("smaller")
    logits = np.stack([0 * first, first, second], axis=1)
    return _choices(np.logaddexp.reduce(logits, axis=1, keepdims=True) - logits)


def targets(evidence: Evidence) -> Choices:
    return _numbers(evidence, TARGET_SLOTS, is_alone=True)


def sums(evidence: Evidence) -> tuple[Choices, Choices]:
    """Across, and down."""
    return _numbers(evidence, TARGET_SLOTS, False), _numbers(evidence, DOWN_SLOTS, False)


def operators(evidence: Evidence) -> Choices:
    """By their places in `OPERATORS`."""
    numbers, shape = evidence.numbers, evidence.cells.style.shape
    chances = np.tile(np.eye(len(OPERATORS))[0], (*shape, 1))
    chances[*numbers.cells.T] = numbers.slots[:, OPERATOR_SLOT, : len(OPERATORS)]
    return _choices(cost_of(chances.reshape(-1, len(OPERATORS))))


def _choices(costs: np.ndarray) -> Choices:
    values, least = costs.argmin(1), costs.min(1)
    extra = costs - least[:, None]
    extra[np.arange(len(costs)), values] = np.inf
    options: dict[int, list[Option]] = {}
    for place, value in np.argwhere(extra < CLEAR).tolist():
        options.setdefault(place, []).append((float(extra[place, value]), value))
    return Choices(values.tolist(), least, {place: sorted(some) for place, some in options.items()})


def _numbers(evidence: Evidence, slots: slice, is_alone: bool) -> Choices:
    """Where a number `is_alone` in its cell, the cheap look has a say on whether it is there."""
    numbers, seen = evidence.numbers, evidence.layers.odds("numbered")
    found = Choices([NO_NUMBER] * seen.size, np.zeros(seen.size), {})
    for (row, col), costs in zip(
        numbers.cells.tolist(), cost_of(numbers.slots[:, slots]), strict=True
    ):
        likely = [np.flatnonzero(slot < slot.min() + CLEAR).tolist() for slot in costs]
        likely = [
            sorted(some, key=slot.__getitem__)[:3] for some, slot in zip(likely, costs, strict=True)
        ]
        readings = {NO_NUMBER: float(costs[:, BLANK].sum())}
        for digits in product(*likely):
            text = "".join(" " if digit == BLANK else str(digit) for digit in digits).lstrip()
            if text.isdigit() and text == str(int(text)):
                readings[int(text)] = float(costs[np.arange(len(costs)), digits].sum())
        if is_alone:
            readings[NO_NUMBER] += float(seen[row, col]) / 2
        (least, value), *others = sorted((cost, number) for number, cost in readings.items())
        place = row * seen.shape[1] + col
        found.values[place], found.costs[place] = value, max(least, 0)
        if options := [(cost - least, number) for cost, number in others if cost < least + CLEAR]:
            found.options[place] = options[:MOST_OPTIONS]
    return found
