"""Train the network that reads cells: the sign, given or entry, and the way up."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from puzzlelens.vision.evidence.features import ENTRY_LOGIT, SIGN_LOGITS, TURN_LOGITS
from puzzlelens.vision.evidence.signs import SIGNS
from puzzlelens.vision.grid.straighten import CELL

from . import shards
from .fit import Losses, conv, fit, parse_options
from .pasting import write_in
from .synth.handwriting import Samples, load_mnist

CELLS_PER_BATCH = 160
WIDTH = 128
HEADS = 2
KEY = 16
TURNED_SHARE = 0.12
REAL_SHARE = 0.1
PASTED_SHARE = 0.4
# Empty cells are easy, so most steps are spent on signs.
EMPTY_KEPT = 0.4


class CellNet(nn.Module):
    """Reads each cell, then lets it look at the others of its grid.

    Print, pencil and show-through differ less by shape than by comparison with their neighbours.
    """

    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            conv(3, 24, 4, 2),
            conv(24, 32),
            conv(32, 48, 3, 2),
            conv(48, 48),
            conv(48, 80, 3, 2),
            conv(80, 64),
            nn.Flatten(),
            nn.Linear(64 * 16, WIDTH, bias=False),
            nn.BatchNorm1d(WIDTH),
            nn.ReLU(),
        )
        self.queries, self.keys, self.values = (
            nn.ModuleList(nn.Linear(WIDTH, width) for _ in range(HEADS)) for width in (KEY, KEY, 32)
        )
        self.compare = nn.Sequential(nn.Linear(WIDTH + 32 * HEADS, WIDTH), nn.ReLU())
        self.head = nn.Linear(WIDTH, len(SIGNS) + 1)
        self.head_turn = nn.Linear(WIDTH, 4)

    def forward(self, ink: Tensor, apart: Tensor | None = None) -> Tensor:
        """`apart` is very negative between cells of different grids, in a training batch."""
        own = self.look(ink)
        seen = [own]
        for query, key, value in zip(self.queries, self.keys, self.values, strict=True):
            affinity = query(own) @ key(own).T / KEY
            seen.append((affinity if apart is None else affinity + apart).softmax(1) @ value(own))
        reading = self.head(own + self.compare(torch.cat(seen, 1)))
        return torch.cat([reading, self.head_turn(own), own], 1)


def vary(ink: Tensor, strength: float, rng: np.random.Generator) -> Tensor:
    """One grid's cells in other colours, at another size, and each a little displaced."""
    colours = np.eye(3) + rng.normal(0, 0.06, (3, 3))
    if rng.random() < 0.08:
        colours = np.full((3, 3), 1 / 3)
    colours *= rng.uniform(0.8, 1.2) * (-1 if rng.random() < 0.015 else 1)
    ink = torch.einsum("dc,nchw->ndhw", torch.tensor(colours, dtype=torch.float32), ink)
    if rng.random() > strength:
        return ink
    moves = np.eye(2, 3) + rng.normal(0, [[0.05, 0.03, 0.03], [0.02, 0.05, 0.03]])
    moves = moves + rng.normal(0, [0.01, 0.01, 0.025], (len(ink), 2, 3))
    grid = functional.affine_grid(torch.tensor(moves, dtype=torch.float32), ink.shape, False)
    return functional.grid_sample(ink, grid, padding_mode="border", align_corners=False)


def some_cells(
    example: tuple, count: int, mnist: Samples, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Ink, signs and entry flags for up to `count` of a grid's cells."""
    ink, signs, entered, *_ = example
    pasting = not entered.any() and rng.random() < PASTED_SHARE
    chosen = np.flatnonzero((signs > 0) | (rng.random(len(signs)) < (1 if pasting else EMPTY_KEPT)))
    chosen = rng.permutation(chosen)[:count]
    ink, signs, entered = ink[chosen] / np.float32(shards.QUANTUM), signs[chosen], entered[chosen]
    if pasting:
        entered = signs == 0
        written = ink[entered]
        signs[entered] = write_in(written, mnist, rng)
        ink[entered] = written
    return ink, signs, entered


def main() -> None:
    options = parse_options(__doc__, steps=58_000, needs_mnist=True)
    synthetic = shards.load(options.shards, "cells", "synthetic-*")
    real = shards.load(options.shards, "cells", "real-*")
    mnist = load_mnist(options.mnist)
    net = CellNet().to(memory_format=torch.channels_last)

    def losses(rng: np.random.Generator) -> Losses:
        parts, labels, room = [], [], CELLS_PER_BATCH
        while room:
            source = real if real and rng.random() < REAL_SHARE else synthetic
            example = source[rng.integers(len(source))]
            cells, signs, entered = some_cells(example, min(rng.integers(6, 20), room), mnist, rng)
            if not len(cells):
                continue
            turn = int(rng.integers(1, 4)) if rng.random() < TURNED_SHARE else 0
            parts.append(vary(torch.from_numpy(cells), 0.6, rng).rot90(-turn, (2, 3)))
            labels += [(*label, turn, len(parts)) for label in zip(signs, entered, strict=True)]
            room -= len(cells)
        sign, entry, turn, grid = torch.tensor(np.array(labels, int)).T
        ink = torch.cat(parts).contiguous(memory_format=torch.channels_last)
        output = net(ink, (grid[:, None] != grid) * -1e4)
        upright, inked = turn == 0, sign > 0
        sign_errors = functional.cross_entropy(output[:, SIGN_LOGITS], sign, reduction="none")
        entry_errors = functional.binary_cross_entropy_with_logits(
            output[:, ENTRY_LOGIT], entry.float(), reduction="none"
        )
        # With the prior added here, the network's own output is free of it.
        prior = torch.tensor([1 - TURNED_SHARE, *[TURNED_SHARE / 3] * 3]).log()
        turns = output[:, TURN_LOGITS]
        turn_errors = functional.cross_entropy(turns + prior, turn, reduction="none")
        return {
            "sign": (sign_errors * upright).mean(),
            "entry": (entry_errors * inked).mean(),
            "turn": 0.4 * (turn_errors * inked).mean(),
        }

    fit(net, losses, torch.zeros(5, 3, CELL, CELL), [0], options)


if __name__ == "__main__":
    main()
