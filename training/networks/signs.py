"""The network that reads the large signs of a grid together: what each is, and who set it."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from puzzlelens.vision.evidence.features import AUTHORSHIPS, PLACE_WAVES, POSES
from puzzlelens.vision.evidence.signs import SIGNS

from .parts import Attention, conv

WIDTH = 128
# The middle of a crop, which is clear of the cell's lines.
INNER = slice(7, -7)
MEASURES = 12


class SignNet(nn.Module):
    """Reads each cell at full contrast, then lets it look at the others.

    Print, pencil and show-through differ less by shape than by comparison with the other signs,
    and one writer's digits resemble each other.
    """

    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            conv(3, 16, 4, 2),
            conv(16, 32),
            conv(32, 48, 3, 2),
            conv(48, 48),
            conv(48, 80, 3, 2),
            conv(80, 80),
            conv(80, 96, pad=False),
            nn.Flatten(),
            nn.Linear(96 * 9, WIDTH),
        )
        self.measures = nn.Sequential(
            nn.Linear(MEASURES + 4 * len(PLACE_WAVES), WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH)
        )
        self.comparisons = nn.ModuleList(Attention(WIDTH, 4) for _ in range(4))
        self.own_norm, self.norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.head_own = nn.Linear(WIDTH, len(SIGNS) + POSES)
        self.head = nn.Linear(WIDTH, len(SIGNS) + 1)
        self.head_authorship = nn.Linear(WIDTH, len(AUTHORSHIPS))

    def forward(self, crops: Tensor, places: Tensor) -> Tensor:
        """One grid's marked cells, and the (row, col) of each."""
        polarity = torch.where(skew(crops).sum() > 0, -1.0, 1.0)
        own, tokens = self.describe(crops, places, polarity)
        reading, authorship = self.compare(tokens[None])
        poses = own[:, len(SIGNS) :]
        return torch.cat([reading[0], poses, authorship + 0 * poses[:, :1]], 1)

    def describe(self, crops: Tensor, places: Tensor, polarity: Tensor) -> tuple[Tensor, Tensor]:
        """Each cell's verdict on its own, and its token. `polarity` is 1 where ink is dark."""
        with torch.autocast(crops.device.type, enabled=False):
            inner = crops[:, :, INNER, INNER]
            level = inner.mean((2, 3), keepdim=True)
            ink = (level - inner).mean(1, keepdim=True) * polarity
            spread = (ink * ink).mean((2, 3), keepdim=True).sqrt() + 0.04
            # Light ink is made dark, and keeps its hue.
            detail = crops - level
            detail = (detail + (polarity - 1) * detail.mean(1, keepdim=True)) / spread
            darkest = (ink / spread).relu()
            darkest = darkest * darkest
            darkest = darkest * darkest + 1e-4
            weights = darkest, (ink < 0).float() + 1e-4
            pen, paper = ((inner * w).sum((2, 3)) / w.sum((2, 3)) for w in weights)
            tints = [3 * (colour - colour.mean(1, keepdim=True)) for colour in (pen, paper)]
            levels = [colour.mean(1, keepdim=True) * 0.5 for colour in (pen, paper)]
            depth = (levels[0] - levels[1]).abs()
            spread = spread.flatten(1)
            shares = [2 * (depth + 0.02).log(), 2 * spread.log(), 4 * spread / (depth + 0.02)]
            angles = torch.cat([places * (math.tau / wave) for wave in PLACE_WAVES], 1)
            waves = [0.3 * angles.sin(), 0.3 * angles.cos()]
            measures = torch.cat(
                [*tints, *levels, *shares, 0 * spread + polarity.reshape(-1, 1), *waves], 1
            )
        shape = self.own_norm(self.look(detail.clamp(-6, 6)))
        return self.head_own(shape), shape + self.measures(measures)

    def compare(self, tokens: Tensor, present: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """By grid: each cell's sign and style, and the authorship. `present` is 0 for padding."""
        bias = None if present is None else (present[:, None, None] - 1) * 1e4
        for comparison in self.comparisons:
            tokens = comparison(tokens, bias=bias)
        tokens = self.norm(tokens)
        if present is None:
            return self.head(tokens), self.head_authorship(tokens.mean(1))
        whole = (tokens * present[..., None]).sum(1) / present.sum(1, keepdim=True).clamp(min=1)
        return self.head(tokens), self.head_authorship(whole)


def skew(crops: Tensor) -> Tensor:
    """Negative for a cell whose ink is darker than its paper."""
    grey = crops[..., INNER, INNER].mean(-3)
    detail = grey - grey.mean((-1, -2), keepdim=True)
    return (detail * detail * detail).mean((-1, -2))


def authorship_errors(
    styles: Tensor, authorship: Tensor, entered: Tensor, counted: Tensor
) -> Tensor:
    """For each grid, the cost of its entries under the mixture of `AUTHORSHIPS`."""
    signed, counted = styles.float() * (2 * entered - 1), counted.float()
    sure = torch.full_like(signed, 9.0) * (2 * entered - 1)
    by_mode = torch.stack(
        [functional.logsigmoid(each) for each in (signed, -signed, -sure, sure)], 1
    )
    likelihoods = (by_mode * counted[:, None]).sum(-1) + authorship.float().log_softmax(-1)
    return -likelihoods.logsumexp(-1)
