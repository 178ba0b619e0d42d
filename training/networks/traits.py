"""What can be measured of a sign without learning, and how it stands out among others."""

import math

import torch
from torch import Tensor

from puzzlelens.vision.evidence.features import GROUND_TRAITS

# The middle of a crop, which is clear of the cell's lines.
INNER = slice(7, -7)
# Twelve of ink and paper, six of build, four of shade, those of the ground, and `hand`.
TRAITS = 12 + 6 + 4 + GROUND_TRAITS + 1
# A difference in a trait of about this much is noise.
TRAIT_NOISE = 0.12
CONTRASTS = 5 * TRAITS + 5
# An outline is told by this many waves each way.
OUTLINE_WAVES = 6


def skew(crops: Tensor) -> Tensor:
    """Negative for a cell whose ink is darker than its paper."""
    grey = crops[..., INNER, INNER].mean(-3)
    detail = grey - grey.mean((-1, -2), keepdim=True)
    return (detail * detail * detail).mean((-1, -2))


def measured(crops: Tensor, grounds: Tensor, polarity: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Each crop at full contrast, its traits but the last, and its outline.

    `polarity` is 1 where ink is dark.
    """
    inner = crops[:, :, INNER, INNER]
    level = inner.mean((2, 3), keepdim=True)
    ink = (level - inner).mean(1, keepdim=True) * polarity
    spread = (ink * ink).mean((2, 3), keepdim=True).sqrt() + 0.04
    # Light ink is made dark, and keeps its hue.
    detail = crops - level
    detail = (detail + (polarity - 1) * detail.mean(1, keepdim=True)) / spread
    ink, spread = ink / spread, spread.flatten(1)
    darkest = ink.relu() * ink
    weights = darkest * darkest + 1e-4, (ink < 0).float() + 1e-4
    pen, paper = ((inner * w).sum((2, 3)) / w.sum((2, 3)) for w in weights)
    tints = [3 * (colour - colour.mean(1, keepdim=True)) for colour in (pen, paper)]
    levels = [colour.mean(1, keepdim=True) * 0.5 for colour in (pen, paper)]
    depth = (levels[0] - levels[1]).abs() + 0.02
    shares = [2 * depth.log(), 2 * spread.log(), 4 * spread / depth]
    sense = 0 * spread + polarity.reshape(-1, 1)
    build, outline = _form((ink[:, 0] - 0.4).relu())
    # Against the light that falls on it, ink is as dark in a shadow as outside.
    darkness = 2 * ((2 * depth).log() - grounds[:, :1]) + 2
    shade = _shade(crops, paper) / depth
    traits = [*tints, *levels, *shares, sense, build, shade, darkness, grounds[:, 1:]]
    return detail.clamp(-6, 6), torch.cat(traits, 1), outline


def likeness(outlines: Tensor) -> Tensor:
    """By grid, for each pair of its cells: 0 if unlike, and near 1 for two prints of one sign."""
    return (1.003 - outlines @ outlines.transpose(1, 2)).clamp(0.003, 1).log() / -5


def nearness(places: Tensor) -> Tensor:
    """By grid, for each pair of its cells. Those near each other share their light."""
    down, across = (places[..., axis, None] - places[:, None, :, axis] for axis in (0, 1))
    closeness = 1 / (1 + (down * down + across * across) / 6)
    return closeness * closeness


def contrasts(
    traits: Tensor, alike: Tensor, twins: Tensor, near: Tensor, members: Tensor
) -> Tensor:
    """How each cell stands out among a group's other `members`: all, its twins, and those near.

    `twins` has the chance that two cells hold the same sign. Printed twins are all but identical,
    so a neat hand that would pass for print is still told by its twins.
    """
    cells = torch.arange(traits.shape[1], device=traits.device)
    others = members[..., None, :] * (cells[:, None] != cells).float()
    twins = twins * others

    def mean(weights: Tensor, values: Tensor) -> Tensor:
        return weights @ values / (weights.sum(-1, keepdim=True) + 1e-3)

    def apart(weights: Tensor) -> Tensor:
        return (traits - mean(weights, traits)) * weights.sum(-1, keepdim=True).clamp(max=1)

    variance = mean(others, traits * traits) - mean(others, traits) ** 2
    spread, among_all = (variance.relu() + TRAIT_NOISE**2).sqrt(), apart(others)
    among_twins, nearby = apart(twins) / spread, apart(near * others) / spread
    scores = torch.cat([among_all / spread, among_twins, among_all, nearby], -1)
    closest, count = (twins * alike).amax(-1, keepdim=True), twins.sum(-1, keepdim=True)
    usual = mean(others * count.clamp(max=1).transpose(-1, -2), closest), mean(twins, closest)
    kinship = [closest, *usual, (others * alike).amax(-1, keepdim=True), count.clamp(max=3) / 3]
    return torch.cat([scores.clamp(-4, 4), spread.log(), 4 * torch.cat(kinship, -1)], -1)


def _form(solid: Tensor) -> tuple[Tensor, Tensor]:
    """Its build (thickness of stroke, place, height, width and slant), and its outline: the waves
    that it is made of, counted from its own middle so that its place in the cell is no matter.
    """
    total = solid.sum((1, 2)) + 1
    down, across = solid[:, 1:] - solid[:, :-1], solid[:, :, 1:] - solid[:, :, :-1]
    thickness = total / (down.abs().sum((1, 2)) + across.abs().sum((1, 2)) + 1)
    steps = (torch.arange(solid.shape[1], device=solid.device) - 12.5) / 4
    y, x = steps[:, None], steps[None]
    my, mx, yy, xx, xy = ((solid * w).sum((1, 2)) / total for w in (y, x, y * y, x * x, x * y))
    sizes = (yy - my * my + 0.05).log(), (xx - mx * mx + 0.05).log()
    build = torch.stack([4 * thickness.log(), my, mx, *sizes, xy - mx * my], 1)

    pitches = (torch.arange(OUTLINE_WAVES, device=solid.device)[:, None] + 0.5) * (math.tau / 7)

    def waves(middle: Tensor) -> Tensor:
        angles = pitches * (steps - middle[:, None, None])
        return torch.cat([angles.cos() * pitches.sqrt(), angles.sin() * pitches.sqrt()], 1)

    outline = (waves(my) @ solid @ waves(mx).transpose(1, 2)).flatten(1)
    return build, outline / ((outline * outline).sum(1, keepdim=True).sqrt() + 1)


def _shade(crops: Tensor, paper: Tensor) -> Tensor:
    """A tint ends at its cell's lines, and a shadow does not."""
    rims = [crops[:, :, end, INNER] for end in (0, -1)] + [
        crops[..., INNER, end] for end in (0, -1)
    ]
    steps = paper[..., None] - torch.stack(rims, -1).mean(2)
    grey = steps.mean(1)
    hue = 3 * (steps - grey[:, None]).abs().mean((1, 2))
    return torch.stack([grey.mean(1), grey.amin(1), grey.amax(1), hue], 1)
