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
# Those, and six of a sign's build, are its traits. A difference of about this much is noise.
TRAITS, TRAIT_NOISE = MEASURES + 6, 0.12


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
        self.contrasts = nn.Sequential(
            nn.Linear(4 * TRAITS, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH)
        )
        self.comparisons = nn.ModuleList(Attention(WIDTH, 4) for _ in range(4))
        self.own_norm, self.norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.head_own = nn.Linear(WIDTH, len(SIGNS) + POSES)
        self.head = nn.Linear(WIDTH, len(SIGNS) + 1)
        self.head_authorship = nn.Linear(WIDTH, len(AUTHORSHIPS))

    def forward(self, crops: Tensor, places: Tensor) -> Tensor:
        """One grid's marked cells, and the (row, col) of each."""
        polarity = torch.where(skew(crops).sum() > 0, -1.0, 1.0)
        own, tokens, traits = self.describe(crops, places, polarity)
        reading, authorship = self.compare(own[None], tokens[None], traits[None])
        poses = own[:, len(SIGNS) :]
        return torch.cat([reading[0], poses, authorship + 0 * poses[:, :1]], 1)

    def describe(self, crops: Tensor, places: Tensor, polarity: Tensor) -> tuple[Tensor, ...]:
        """Each cell's verdict on its own, token and traits. `polarity` is 1 where ink is dark."""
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
            traits = torch.cat([measures[:, :MEASURES], _build(ink[:, 0] / spread[..., None])], 1)
        shape = self.own_norm(self.look(detail.clamp(-6, 6)))
        return self.head_own(shape), shape + self.measures(measures), traits

    def compare(
        self, own: Tensor, tokens: Tensor, traits: Tensor, present: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """By grid: each cell's sign and style, and the authorship. `present` is 0 for padding."""
        with torch.autocast(tokens.device.type, enabled=False):
            chances = own[..., : len(SIGNS)].detach().float().softmax(-1)[..., 1:]
            contrasts = _contrasts(
                traits, chances if present is None else chances * present[..., None]
            )
        tokens = tokens + self.contrasts(contrasts)
        bias = None if present is None else (present[:, None, None] - 1) * 1e4
        for comparison in self.comparisons:
            tokens = comparison(tokens, bias=bias)
        tokens = self.norm(tokens)
        if present is None:
            return self.head(tokens), self.head_authorship(tokens.mean(1))
        whole = (tokens * present[..., None]).sum(1) / present.sum(1, keepdim=True).clamp(min=1)
        return self.head(tokens), self.head_authorship(whole)


def _build(ink: Tensor) -> Tensor:
    """The thickness of a sign's strokes, its place, its height and width, and its slant."""
    solid = (ink - 0.4).relu()
    total = solid.sum((1, 2)) + 1
    down, across = solid[:, 1:] - solid[:, :-1], solid[:, :, 1:] - solid[:, :, :-1]
    thickness = total / (down.abs().sum((1, 2)) + across.abs().sum((1, 2)) + 1)
    steps = (torch.arange(ink.shape[1], device=ink.device) - 12.5) / 4
    y, x = steps[:, None], steps[None]
    my, mx, yy, xx, xy = ((solid * w).sum((1, 2)) / total for w in (y, x, y * y, x * x, x * y))
    sizes = (yy - my * my + 0.05).log(), (xx - mx * mx + 0.05).log()
    return torch.stack([4 * thickness.log(), my, mx, *sizes, xy - mx * my], 1)


def _contrasts(traits: Tensor, chances: Tensor) -> Tensor:
    """How each cell's traits stand out among all signs of its grid, and among the same signs."""
    weights = chances.sum(-1, keepdim=True)
    weights = weights / (weights.sum(1, keepdim=True) + 1e-3)
    apart = traits - (traits * weights).sum(1, keepdim=True)
    spread = ((apart * apart * weights).sum(1, keepdim=True) + TRAIT_NOISE**2).sqrt()
    usual = chances.transpose(1, 2) @ apart / (chances.sum(1)[..., None] + 1e-3)
    among_twins = (apart - chances @ usual) / spread
    scores = (apart / spread).clamp(-4, 4)
    parts = scores, among_twins.clamp(-4, 4), apart.clamp(-4, 4), spread.log() + 0 * apart
    return torch.cat(parts, -1)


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
