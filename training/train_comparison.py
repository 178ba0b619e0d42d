"""Train the network that compares a grid's cells to tell its givens from a player's entries.

It corrects the cell network's output. Train it on shards that the cell network has not seen, so
that it also learns how far to trust that network.
"""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from puzzlelens.vision import networks
from puzzlelens.vision.evidence.features import INK_MEASURES, SHAPE_SAMPLES, ink_shapes
from puzzlelens.vision.evidence.signs import SIGNS

from . import shards
from .fit import Losses, fit, parse_options
from .train_cells import WIDTH as LOOKS

VERDICT = len(SIGNS) + 1
SHAPE = SHAPE_SAMPLES[0] * SHAPE_SAMPLES[1]
SEEN = VERDICT + 4 + LOOKS
INPUTS = SHAPE + SEEN + INK_MEASURES
# How closely two signs must match to count as twins, from not at all to almost exactly.
STRICTNESS = (0, 3, 12, 50)
WIDTH = 64
STYLE = 12
TRAITS = 24
ROUNDS = 3
# A grid with more signs than this counts as this many, since training shows none much larger.
MOST_SIGNS = 45
GRIDS_PER_BATCH = 24
REAL_SHARE = 0.04

Twins = tuple[list[Tensor], Tensor]
"""How far each pair of cells match, at each strictness; and how far each matches itself."""


class Round(nn.Module):
    """Each cell weighs which signs are by the same hand, then sees its group and the other."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.head_belief = nn.Linear(WIDTH, 1)
        self.twins = nn.Linear(2 * len(STRICTNESS), WIDTH)
        self.style = nn.Linear(WIDTH, STYLE)
        self.traits = nn.Linear(WIDTH, TRAITS)
        self.judge = nn.Sequential(
            nn.Linear(WIDTH + 3 * TRAITS + 2, 96), nn.ReLU(), nn.Linear(96, WIDTH)
        )

    def forward(self, state: Tensor, inked: Tensor, twins: Twins) -> tuple[Tensor, Tensor]:
        """The new state, and for each pair of cells the logit that they are of one group."""
        belief = self.head_belief(self.norm(state)).sigmoid()
        sides = torch.cat([belief, 1 - belief], -1) * inked
        pairs, itself = twins
        counts = torch.cat([pair @ sides - itself * sides for pair in pairs], -1)
        state = state + self.twins((counts.relu() + 0.03).log())
        own = self.norm(state)
        style, traits = self.style(own) * 0.5, self.traits(own)
        norms = (style * style).sum(-1, keepdim=True)
        kinship = 5 + 2 * style @ style.transpose(-1, -2) - norms - norms.transpose(-1, -2)
        share, seen = kinship.sigmoid(), [own, traits]
        for group in (share, 1 - share):
            size = group @ inked + 0.3
            seen += [group @ (traits * inked) / size, size.log() * 0.5]
        return state + self.judge(torch.cat(seen, -1)), kinship


def _twins(shapes: Tensor, chances: Tensor) -> Twins:
    """Cells that show one sign in one shape. Type repeats itself exactly, and no hand does."""
    same_sign = chances @ chances.transpose(-1, -2)
    unlike = shapes @ shapes.transpose(-1, -2) - 1
    pairs = [same_sign * (strictness * unlike).exp() for strictness in STRICTNESS]
    return pairs, (chances * chances).sum(-1, keepdim=True)


class ComparisonNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.looks = nn.Sequential(nn.Dropout(0.1), nn.Linear(SEEN, WIDTH))
        self.measures = nn.Sequential(
            nn.Linear(INK_MEASURES, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH)
        )
        self.rounds = nn.ModuleList(Round() for _ in range(ROUNDS))
        self.norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, VERDICT)
        self.trust = nn.Parameter(torch.ones(VERDICT))

    def forward(self, cells: Tensor) -> Tensor:
        return self.judge(cells, 1)[0]

    def judge(self, cells: Tensor, present: Tensor | int) -> tuple[Tensor, list[Tensor]]:
        """`present` is 0 for the padding of a training batch."""
        shapes, looks, measures = cells.split([SHAPE, SEEN, INK_MEASURES], -1)
        first_verdict, _ = looks.split([VERDICT, 4 + LOOKS], -1)
        signs, _ = first_verdict.split([len(SIGNS), 1], -1)
        empty, chances = signs.softmax(-1).split([1, len(SIGNS) - 1], -1)
        inked = (1 - empty) * present
        inked = inked / (inked.sum(-2, keepdim=True) / MOST_SIGNS).clamp(min=1)
        twins = _twins(shapes, chances)
        state, kinships = self.looks(looks * 0.15) + self.measures(measures), []
        for comparison in self.rounds:
            state, kinship = comparison(state, inked, twins)
            kinships.append(kinship)
        return first_verdict * self.trust + self.head(self.norm(state)), kinships


def _seen_by_cell_network(examples: list) -> list[tuple[np.ndarray, np.ndarray]]:
    seen = []
    for quantised, signs, entered, measures in examples:
        if len(quantised):
            ink = quantised / np.float32(shards.QUANTUM)
            inputs = np.hstack([ink_shapes(ink), networks.run("cells", ink), measures])
            seen.append((inputs, np.stack([signs, entered], 1)))
    return seen


def main() -> None:
    options = parse_options(__doc__, steps=14_000)
    synthetic = _seen_by_cell_network(shards.load(options.shards, "cells", "synthetic-*"))
    real = _seen_by_cell_network(shards.load(options.shards, "cells", "real-*"))
    net = ComparisonNet()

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
        output, kinships = net.judge(torch.from_numpy(cells), (sign >= 0)[..., None])
        pairs = ((sign > 0)[:, None] & (sign > 0)[..., None]).float()
        akin = (entry[:, None] == entry[..., None]).float()
        errors = (
            functional.binary_cross_entropy_with_logits(kinship, akin, pairs, reduction="sum")
            for kinship in kinships
        )
        return {
            "sign": functional.cross_entropy(output[sign >= 0][:, :-1], sign[sign >= 0]),
            "entry": functional.binary_cross_entropy_with_logits(
                output[sign > 0][:, -1], entry[sign > 0].float()
            ),
            "pairs": 0.25 * sum(errors) / pairs.sum(),
        }

    fit(net, losses, torch.zeros(5, INPUTS), [0], options)


if __name__ == "__main__":
    main()
