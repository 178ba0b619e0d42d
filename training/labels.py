"""The right answers for a grid, in the form that the networks give theirs."""

import numpy as np

from puzzlelens.engine import Cell
from puzzlelens.vision.evidence.features import (
    CELL_LAYERS,
    LAYER_COUNT,
    OPERATORS,
    SIDE_LAYERS,
    slot_values,
)
from puzzlelens.vision.evidence.signs import OTHER, SIGN_INDEX

from .synth.content import STEPS, Content, borders
from .synth.style import Style

UNKNOWN = -1
# After the layers: the sign, whether it is an entry, whether it is in the second style, whether a
# hand wrote it, and whether the cell is more than padding.
SIGN, ENTRY, STYLE, WRITTEN, PRESENT = range(LAYER_COUNT, LAYER_COUNT + 5)
CHANNELS = PRESENT + 1


def channel(layer: str) -> int:
    return 4 * len(SIDE_LAYERS) + CELL_LAYERS.index(layer)


def outside_labels(shape: tuple[int, ...]) -> np.ndarray:
    """Of cells that belong to no puzzle nothing else is asked."""
    labels = np.full((CHANNELS, *shape), UNKNOWN, np.int8)
    labels[channel("outside")] = labels[PRESENT] = 1
    return labels


def grid_labels(content: Content, style: Style | None = None, is_decoy: bool = False) -> np.ndarray:
    """By channel, row and column. A real photo has no `style`."""
    labels, shape = outside_labels(content.shape), content.shape
    shown = np.char.add(content.givens, content.entries)
    labels[SIGN].flat = [SIGN_INDEX.get(sign, SIGN_INDEX[OTHER]) for sign in shown.flat]
    if is_decoy:
        return labels

    def cells(some: list[Cell]) -> np.ndarray:
        mask = np.zeros(shape, bool)
        for cell in some:
            mask[cell] = True
        return mask

    frame, smaller = borders(np.zeros(shape, int)), np.zeros((4, *shape), bool)
    for low, high in content.less:
        smaller[STEPS.index((high[0] - low[0], high[1] - low[1])), *low] = True
    cages = np.full(shape, -1) if content.cages is None else content.cages
    layers = {
        "wall": np.where(frame, UNKNOWN, borders(content.blocks)),
        "frame": frame,
        "cage": borders(cages) & (cages >= 0),
        "smaller": smaller,
        "marked": shown != "",
        "numbered": cells([*content.targets, *content.sums]),
        "black": cells([]) if content.black is None else content.black,
        "shaded": content.on_diagonals | content.in_windows,
        "foreign": cells([cell for clue in content.foreign for cell in clue.cells]),
        "outside": cells([]),
    }
    stacked = [layers[name].reshape(-1, *shape) for name in (*SIDE_LAYERS, *CELL_LAYERS)]
    labels[:LAYER_COUNT] = np.concatenate(stacked)
    labels[ENTRY] = content.entries != ""
    labels[STYLE] = _in_second_style(content, style) if style else labels[ENTRY]
    is_typed, is_drawn = bool(style and style.entry_font), bool(style and style.hand_drawn)
    labels[WRITTEN] = is_drawn or labels[ENTRY] * (not is_typed)
    return labels


def _in_second_style(content: Content, style: Style) -> np.ndarray | int:
    given, entered = content.givens != "", content.entries != ""
    if style.second_ink or style.hand_drawn or (style.entry_font and not given.any()):
        return UNKNOWN
    if not entered.any():
        return 0
    return {"entries": entered, "givens": given}.get(style.second_style, UNKNOWN)


def number_labels(content: Content, cell: Cell) -> list[int]:
    """For each slot but the pose."""
    across, down = content.sums.get(cell, (0, 0))
    target, op = content.targets.get(cell, (across or None, ""))
    return [*slot_values(target, 5), OPERATORS.index(op), *slot_values(down or None, 2)]
