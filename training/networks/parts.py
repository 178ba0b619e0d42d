"""What the networks are built from, and how a batch is varied. Nothing waits for the device."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from puzzlelens.vision.evidence.features import POSES

Losses = dict[str, Tensor]

# A batch holds few house styles, so its statistics are averaged over many batches.
SLOWLY = 0.01


def conv(
    inputs: int, outputs: int, size: int = 3, stride: int = 1, spread: int = 1, pad: bool = True
) -> nn.Module:
    padding = (size - 1) // 2 * spread * pad
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, spread, bias=False),
        nn.BatchNorm2d(outputs, momentum=SLOWLY),
        nn.ReLU(inplace=True),
    )


class Attention(nn.Module):
    """Each token looks at some `sources`, by default the other tokens, and then thinks."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads, self.depth = heads, width // heads
        self.before, self.after = nn.LayerNorm(width), nn.LayerNorm(width)
        self.query, self.key, self.value, self.out = (nn.Linear(width, width) for _ in range(4))
        self.think = nn.Sequential(
            nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(
        self, tokens: Tensor, sources: Tensor | None = None, bias: Tensor | None = None
    ) -> Tensor:
        own = self.before(tokens)
        sources = own if sources is None else torch.cat([own, sources], 1)

        def split(vectors: Tensor) -> Tensor:
            return vectors.reshape(vectors.shape[0], -1, self.heads, self.depth).transpose(1, 2)

        affinity = (
            split(self.query(own)) @ split(self.key(sources)).transpose(2, 3) * self.depth**-0.5
        )
        weights = (affinity if bias is None else affinity + bias).softmax(-1)
        tokens = tokens + self.out(
            (weights @ split(self.value(sources))).transpose(1, 2).flatten(2)
        )
        return tokens + self.think(self.after(tokens))


def random_poses(like: Tensor, share: float) -> Tensor:
    """One for each example: upright, but for this share."""
    poses = torch.randint(1, POSES, like.shape[:1], device=like.device)
    return poses * (torch.rand(len(like), device=like.device) < share)


def posed(maps: Tensor, poses: Tensor, has_sides: bool = False) -> Tensor:
    """The last two axes as seen in each pose. With `has_sides`, the third last is the sides."""
    for bit, moved, sides in (
        (4, lambda each: each.transpose(-1, -2), (3, 2, 1, 0)),
        (2, lambda each: each.flip(-2), (2, 1, 0, 3)),
        (1, lambda each: each.flip(-1), (0, 3, 2, 1)),
    ):
        other = moved(maps)
        if has_sides:
            other = torch.stack([other[..., side, :, :] for side in sides], -3)
        maps = torch.where((poses & bit > 0).reshape(-1, *[1] * (maps.ndim - 1)), other, maps)
    return maps


def class_errors(logits: Tensor, classes: Tensor) -> Tensor:
    """The classes lie along the last axis of `logits`."""
    return (
        -logits.float().log_softmax(-1).gather(-1, classes.long().clamp(min=0)[..., None])[..., 0]
    )


def pose_errors(logits: Tensor, poses: Tensor, share: float) -> Tensor:
    """With the prior added here, the network's own output is free of it."""
    is_upright = torch.arange(POSES, device=logits.device) == 0
    prior = torch.where(is_upright, 1 - share, share / (POSES - 1)).log()
    return class_errors(logits[..., :POSES] + prior, poses)


def flag_errors(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        logits.float(), truth.float(), reduction="none"
    )


def mean_where(errors: Tensor, counted: Tensor) -> Tensor:
    return (errors * counted).sum() / counted.sum().clamp(min=1)
