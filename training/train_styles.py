"""Train the network that compares a grid's cells to tell its givens from a player's entries.

It corrects the cell network's output. Train it on shards that the cell network has not seen, so
that it also learns how far to trust that network.
"""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from puzzlelens.vision import networks
from puzzlelens.vision.features import INK_MEASURES
from puzzlelens.vision.signs import SIGNS

from . import shards
from .fit import Losses, fit, parse_options
from .train_cells import WIDTH as LOOKS

VERDICT = len(SIGNS) + 1
INPUTS = VERDICT + 4 + LOOKS + INK_MEASURES
WIDTH = 64
HEADS = 3
KEY = 16
GRIDS_PER_BATCH = 24
REAL_SHARE = 0.04


class Comparison(nn.Module):
    """Each cell sees how it differs from the cells that it attends to."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.queries, self.keys, self.values = (
            nn.ModuleList(nn.Linear(WIDTH, KEY) for _ in range(HEADS)) for _ in range(3)
        )
        self.judge = nn.Sequential(
            nn.Linear(WIDTH + HEADS * KEY, 96), nn.ReLU(), nn.Linear(96, WIDTH)
        )

    def forward(self, state: Tensor, absent: Tensor | None) -> Tensor:
        own = self.norm(state)
        seen = [own]
        for query, key, value in zip(self.queries, self.keys, self.values, strict=True):
            affinity, traits = query(own) @ key(own).transpose(-1, -2) / KEY**0.5, value(own)
            shares = (affinity if absent is None else affinity + absent).softmax(-1)
            seen.append(shares @ traits - traits)
        return state + self.judge(torch.cat(seen, -1))


class StyleNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.looks = nn.Sequential(nn.Dropout(0.1), nn.Linear(INPUTS - INK_MEASURES, WIDTH))
        self.measures = nn.Sequential(
            nn.Linear(INK_MEASURES, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH)
        )
        self.rounds = nn.ModuleList(Comparison() for _ in range(3))
        self.norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, VERDICT)
        self.trust = nn.Parameter(torch.ones(VERDICT))

    def forward(self, cells: Tensor, absent: Tensor | None = None) -> Tensor:
        """`absent` is very negative for the padding of a training batch."""
        looks, measures = cells.split([INPUTS - INK_MEASURES, INK_MEASURES], -1)
        state = self.looks(looks * 0.15) + self.measures(measures)
        for comparison in self.rounds:
            state = comparison(state, absent)
        first_verdict, _ = looks.split([VERDICT, 4 + LOOKS], -1)
        return first_verdict * self.trust + self.head(self.norm(state))


def _seen_by_cell_network(examples: list) -> list[tuple[np.ndarray, np.ndarray]]:
    return [
        (
            np.hstack([networks.run("cells", ink / np.float32(shards.QUANTUM)), measures]),
            np.stack([signs, entered], 1),
        )
        for ink, signs, entered, measures in examples
        if len(ink)
    ]


def main() -> None:
    options = parse_options(__doc__, steps=10_000)
    synthetic = _seen_by_cell_network(shards.load(options.shards, "cells", "synthetic-*"))
    real = _seen_by_cell_network(shards.load(options.shards, "cells", "real-*"))
    net = StyleNet()

    def losses(rng: np.random.Generator) -> Losses:
        longest = int(rng.integers(20, shards.CELLS_PER_GRID + 1))
        cells = np.zeros((GRIDS_PER_BATCH, longest, INPUTS), np.float32)
        labels = np.full((GRIDS_PER_BATCH, longest, 2), -1)
        for slot in range(GRIDS_PER_BATCH):
            source = real if real and rng.random() < REAL_SHARE else synthetic
            inputs, truth = source[rng.integers(len(source))]
            # Fewer entries make another, equally real, stage of the same game.
            played = rng.random() ** 2 if rng.random() < 0.4 else 1
            kept = np.flatnonzero((truth[:, 1] == 0) | (rng.random(len(truth)) < played))
            kept = rng.permutation(kept)[:longest]
            cells[slot, : len(kept)], labels[slot, : len(kept)] = inputs[kept], truth[kept]
        # A shift that all of a grid's cells share says nothing about any one of them.
        cells[..., -INK_MEASURES:] += rng.normal(0, 0.08, (GRIDS_PER_BATCH, 1, INK_MEASURES))
        sign, entry = torch.from_numpy(labels).unbind(-1)
        output = net(torch.from_numpy(cells), (sign < 0)[:, None] * -1e4)
        return {
            "sign": functional.cross_entropy(output[sign >= 0][:, :-1], sign[sign >= 0]),
            "entry": functional.binary_cross_entropy_with_logits(
                output[sign > 0][:, -1], entry[sign > 0].float()
            ),
        }

    fit(net, losses, torch.zeros(5, INPUTS), [0], options)


if __name__ == "__main__":
    main()
