"""Train all the reader's networks from nothing, on scenes that are rendered meanwhile.

A seed fixes the scenes and the order in which they are learnt from.
"""

import argparse
import multiprocessing
import os
import time
from collections import deque
from collections.abc import Iterator
from multiprocessing.pool import Pool
from pathlib import Path

import cv2
import numpy as np
import torch

from . import examples, materials
from .fit import Learner, Stock
from .networks.export import Networks, export
from .networks.parts import Losses

# For each sort of example: the size of a batch, and how many are kept. Together those take 14 GB.
BATCHES = {"grids": 12, "lattices": 16, "numbers": 128}
CAPACITIES = {"grids": 30_000, "lattices": 60_000, "numbers": 400_000}
# Learning starts once this many shards are in stock.
HEAD_START = 30
RATE = 0.0035
# In steps.
WARM_UP = 150
REPORTS = 20

_materials: materials.Materials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("materials", type=Path, help="as made by training.materials")
    parser.add_argument("folder", type=Path, help="gets the networks, and a checkpoint to resume")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--shards", type=int, default=2500)
    parser.add_argument("--steps", type=int, default=10, help="for each shard")
    parser.add_argument("--share", type=float, default=1.0, help="of the batches and the stock")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    global _materials
    _materials = materials.load(options.materials)
    cv2.setNumThreads(1)
    # The workers are forked before the GPU is touched.
    with multiprocessing.get_context("fork").Pool(max((os.cpu_count() or 1) - 1, 1)) as pool:
        _train(pool, options)


def _train(pool: Pool, options: argparse.Namespace) -> None:
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.set_num_threads(1)
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(options.seed)
    networks, checkpoint, done = Networks(), options.folder / "checkpoint.pt", 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu")
        networks.load_state_dict(state["weights"])
        done = state["done"]
    networks.to(device, memory_format=torch.channels_last)
    stocks = {name: Stock(int(most * options.share), device) for name, most in CAPACITIES.items()}

    def losses() -> Losses:
        batch = {
            name: stocks[name].batch(max(int(size * options.share), 2))
            for name, size in BATCHES.items()
        }
        return (
            networks.grids.losses(*batch["grids"])
            | networks.lattice.losses(*batch["lattices"])
            | networks.numbers.losses(*batch["numbers"])
        )

    learner, start = Learner(networks, losses, device), time.monotonic()
    head_start = max(int(HEAD_START * options.share), 1)
    numbers = range(done, options.shards + head_start)
    for number, shard in zip(numbers, _shards(pool, options.seed, numbers), strict=True):
        for name, arrays in shard.items():
            stocks[name].add(arrays)
        if number < numbers.start + head_start:
            continue
        done += 1
        left = 1 - (done - 1) / options.shards
        for _ in range(options.steps):
            learner.step(
                RATE * min((done - numbers.start) * options.steps / WARM_UP, 1, left / 0.75)
            )
        if done % max(options.shards // REPORTS, 1) == 0 or done == options.shards:
            means = (f"{name} {mean:.4f}" for name, mean in learner.means.items())
            print(f"shard {done}, {time.monotonic() - start:.0f} s:", *means, flush=True)
            torch.save(
                {"weights": networks.state_dict(), "done": done}, options.folder / "draft.pt"
            )
            (options.folder / "draft.pt").replace(checkpoint)
    export(networks, options.folder)


def _shards(pool: Pool, seed: int, numbers: range) -> Iterator[dict[str, list[np.ndarray]]]:
    """In order, with a bounded number rendered ahead."""
    waiting = deque()
    for number in numbers:
        waiting.append(pool.apply_async(_shard, (seed, number)))
        if len(waiting) > 4 * (os.cpu_count() or 1):
            yield waiting.popleft().get()
    yield from (each.get() for each in waiting)


def _shard(seed: int, number: int) -> dict[str, list[np.ndarray]]:
    return examples.shard(_materials, seed, number)


if __name__ == "__main__":
    main()
