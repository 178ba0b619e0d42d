"""Train the network that tells walls from thin lines."""

from collections import defaultdict

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from puzzlelens.vision.evidence.features import EDGE_FEATURES

from . import shards
from .fit import Losses, fit, parse_options

GRIDS_PER_BATCH = 16
WIDTH = 48


class WallNet(nn.Module):
    """Describes each edge, then compares it with those nearby and with the whole grid."""

    def __init__(self) -> None:
        super().__init__()
        self.describe = nn.Sequential(
            nn.Conv2d(EDGE_FEATURES, 96, 1), nn.ReLU(), nn.Conv2d(96, 48, 1), nn.ReLU()
        )
        self.along_rows, self.along_cols = nn.Conv2d(48, WIDTH, 1), nn.Conv2d(48, WIDTH, 1)
        self.whole = nn.ModuleList(nn.Conv2d(WIDTH, WIDTH, 1) for _ in range(3))
        self.nearby = nn.ModuleList(nn.Conv2d(WIDTH, WIDTH, 3, padding=1) for _ in range(3))
        self.head = nn.Conv2d(WIDTH, 2, 1)

    def forward(self, profiles: Tensor) -> Tensor:
        """`profiles` has both directions' features side by side."""
        state = self.along_rows(self.describe(profiles[:, :EDGE_FEATURES]))
        state = state + self.along_cols(self.describe(profiles[:, EDGE_FEATURES:]))
        for whole, nearby in zip(self.whole, self.nearby, strict=True):
            summary = functional.adaptive_avg_pool2d(state.relu(), 1)
            state = state + nearby((state + 3 * whole(summary).tanh()).relu())
        return self.head(state.relu())


def main() -> None:
    options = parse_options(__doc__, steps=28_000)
    examples = shards.load(options.shards, "edges")
    by_shape = defaultdict(list)
    for example in examples:
        by_shape[example[1].shape].append(example)
    net = WallNet()

    def errors(rng: np.random.Generator) -> Tensor:
        alike = by_shape[examples[rng.integers(len(examples))][1].shape]
        batch = [alike[i] for i in rng.integers(len(alike), size=GRIDS_PER_BATCH // 4)]
        profiles, labels = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
        colours = profiles.unflatten(2, (3, -1))[:, :, torch.from_numpy(rng.permutation(3))]
        logits = net(colours.flatten(1, 3) * (rng.uniform(0.85, 1.15) / shards.QUANTUM))
        seen = labels >= 0
        return functional.binary_cross_entropy_with_logits(
            logits[seen], labels[seen].float(), reduction="none"
        )

    def losses(rng: np.random.Generator) -> Losses:
        return {"walls": torch.cat([errors(rng) for _ in range(4)]).mean()}

    fit(net, losses, torch.zeros(1, 2 * EDGE_FEATURES, 10, 10), [2, 3], options)


if __name__ == "__main__":
    main()
