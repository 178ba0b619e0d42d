"""The network that reads the large signs of a grid together: what each is, and who set it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from puzzlelens.vision.evidence.features import AUTHORSHIPS, POSES, STYLE_LOGIT
from puzzlelens.vision.evidence.signs import SIGNS

from .parts import Attention, conv
from .traits import CONTRASTS, TRAITS, contrasts, likeness, measured, nearness, skew

WIDTH, HEADS = 128, 4
# Rounds of comparison before the signs are first sorted into styles, and after.
ROUNDS_BEFORE, ROUNDS_AFTER = 3, 2


class SignNet(nn.Module):
    """Reads each cell at full contrast, then lets it look at the others.

    Print, pencil and show-through differ less by shape than by comparison with the other signs,
    and one writer's digits resemble each other. So it sorts the signs into two styles, measures
    each against both, and sorts them again.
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
        self.measures = _perceptron(TRAITS)
        self.among_all, self.among_styles = _perceptron(CONTRASTS), _perceptron(2 * CONTRASTS)
        self.head_kinship = nn.Linear(3, HEADS, bias=False)
        self.comparisons = nn.ModuleList(
            Attention(WIDTH, HEADS) for _ in range(ROUNDS_BEFORE + ROUNDS_AFTER)
        )
        self.own_norm, self.norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.head_own = nn.Linear(WIDTH, len(SIGNS) + POSES + 1)
        self.head = nn.Linear(WIDTH, len(SIGNS) + 2)
        self.head_authorship = nn.Linear(WIDTH, len(AUTHORSHIPS))

    def forward(self, crops: Tensor, grounds: Tensor, places: Tensor) -> Tensor:
        """One grid's marked cells, with their `features.grounds` and the (row, col) of each."""
        polarity = torch.where(skew(crops).sum() > 0, -1.0, 1.0)
        own, *described = (each[None] for each in self.describe(crops, grounds, polarity))
        _, reading, authorship = self.compare(own, *described, places[None])
        alone = own[0, :, len(SIGNS) :]
        return torch.cat([reading[0], alone, authorship + 0 * alone[:, :1]], 1)

    def describe(self, crops: Tensor, grounds: Tensor, polarity: Tensor) -> tuple[Tensor, ...]:
        """Each cell's own verdict (sign, pose, and if a hand wrote it), shape, traits, outline."""
        with torch.autocast(crops.device.type, enabled=False):
            detail, traits, outlines = measured(crops, grounds, polarity)
        shape = self.own_norm(self.look(detail))
        own = self.head_own(shape)
        hand = own[:, -1:].detach().float().clamp(-12, 12) / 4
        return own, shape, torch.cat([traits, hand], 1), outlines

    def compare(
        self,
        own: Tensor,
        shapes: Tensor,
        traits: Tensor,
        outlines: Tensor,
        places: Tensor,
        present: Tensor | None = None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """By grid: each cell's sign, style and alarm, at first and at last, and the authorship.

        `present` is 0 for padding.
        """
        present = 0 * places[..., 0] + 1 if present is None else present
        with torch.autocast(shapes.device.type, enabled=False):
            chances = own[..., : len(SIGNS)].detach().float().softmax(-1)[..., 1:]
            inked = chances.sum(-1) * present
            pairs = likeness(outlines), chances @ chances.transpose(1, 2), nearness(places)
            among_all = contrasts(traits, *pairs, inked)
        bias = 8 * self.head_kinship(torch.stack(pairs, -1)).permute(0, 3, 1, 2)
        bias = bias + (present[:, None, None] - 1) * 1e4
        tokens = shapes + self.measures(traits) + self.among_all(among_all)
        for comparison in self.comparisons[:ROUNDS_BEFORE]:
            tokens = comparison(tokens, bias=bias)
        first = self.head(self.norm(tokens))
        with torch.autocast(tokens.device.type, enabled=False):
            second = first[..., STYLE_LOGIT].detach().float().sigmoid()
            among = contrasts(traits, *pairs, inked * torch.stack([1 - second, second]))
        tokens = tokens + self.among_styles(torch.cat([among[0], among[1]], -1))
        for comparison in self.comparisons[ROUNDS_BEFORE:]:
            tokens = comparison(tokens, bias=bias)
        tokens = self.norm(tokens)
        whole = (tokens * present[..., None]).sum(1) / present.sum(1, keepdim=True).clamp(min=1)
        return first, self.head(tokens), self.head_authorship(whole)


def _perceptron(inputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH))


def entry_errors(reading: Tensor, entered: Tensor) -> Tensor:
    """By grid, each of `AUTHORSHIPS` and cell: the cost of its being an entry, or of its not."""
    style, alarm = reading[..., STYLE_LOGIT:].float().unbind(-1)
    sure = torch.full_like(style, 9.0)
    logits = torch.stack([style.maximum(alarm), (-style).maximum(alarm), -sure, sure], 1)
    return -functional.logsigmoid(logits * (2 * entered[:, None] - 1))


def authorship_errors(errors: Tensor, authorship: Tensor) -> Tensor:
    """For each grid, the cost of all its `entry_errors` under the mixture of `AUTHORSHIPS`."""
    return -(authorship.float().log_softmax(-1) - errors.sum(-1)).logsumexp(-1)
