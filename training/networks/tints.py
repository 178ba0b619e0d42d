"""What can be measured of the cells' tints without learning.

Convolutions are slow to learn that a pale step from one cell to the next can matter as much as a
heavy line: it may be all that shows a cage, a house or a Kakuro's black cell.
"""

import torch
from torch import Tensor
from torch.nn import functional

from puzzlelens.vision.grid.straighten import CELL, MARGIN

# Three for each neighbour, two against the whole grid, two against those near, and the grain.
TINT_TRAITS = 4 * 3 + 2 + 2 + 1
# In the standardised picture, a step of about this much is noise.
TINT_NOISE = 0.04
STRIDE = 4
# The trait that is a cell's lightness against the whole grid's, and the shades that it is cut into.
LIGHTNESS, SHADES, SHADE_STEP = 4 * 3, 21, 0.2


def tint_traits(grid: Tensor, present: Tensor | None) -> Tensor:
    """By grid, trait, row and column."""
    side, start = CELL // STRIDE, MARGIN + STRIDE
    samples = grid[:, :, start : -MARGIN + 1 : STRIDE, start : -MARGIN + 1 : STRIDE]
    samples = samples.reshape(grid.shape[0], 3, -1, side, samples.shape[3] // side, side)
    # The last sample each way lies on a line.
    samples = samples[:, :, :, :-1, :, :-1].transpose(3, 4).flatten(4)
    lighter_half = samples.topk((side - 1) ** 2 // 2 + 1)[0] / TINT_NOISE
    tint = lighter_half[..., -1]
    present = 0 * tint[:, :1] + 1 if present is None else present
    light = tint.mean(1, keepdim=True)
    tones = torch.cat([light, 2 * (tint - light)], 1)
    around, known = (functional.pad(each, (1, 1, 1, 1)) for each in (tones, present))
    before, same, after = slice(-2), slice(1, -1), slice(2, None)
    traits = []
    for rows, cols in ((before, same), (same, after), (after, same), (same, before)):
        step = (tones - around[:, :, rows, cols]) * known[:, :, rows, cols]
        traits += [step[:, :1], _length(step[:, 1:]), _length(step)]
    step = tones - (tones * present).sum((2, 3), keepdim=True) / present.sum((2, 3), keepdim=True)
    traits += [step[:, :1], _length(step[:, 1:])]
    for signed in (light, -light):
        traits.append(
            (functional.max_pool2d(signed - 1e3 * (1 - present), 5, 1, 2) - signed).relu()
        )
    traits.append((lighter_half[..., side + 4] - tint).mean(1, keepdim=True))
    steps = torch.cat(traits, 1)
    return steps.sign() * (1 + steps.abs()).log() / 2


def shades(traits: Tensor) -> Tensor:
    """By grid, shade, row and column: how far each cell is of each."""
    middles = torch.arange(SHADES, device=traits.device)[:, None, None] - SHADES // 2
    off = traits[:, LIGHTNESS, None] / SHADE_STEP - middles
    return (-off * off).softmax(1)


def _length(steps: Tensor) -> Tensor:
    return (steps * steps).sum(1, keepdim=True).sqrt()
