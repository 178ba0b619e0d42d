"""Fit the weights that turn a reading's worries into its confidence.

The pictures are new to the networks. Every reading that the reader makes of
them counts, kept or not, since the same scale chooses between readings of one place.
"""

import argparse
import json
import multiprocessing
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from puzzlelens import Puzzle
from puzzlelens.engine import KINDS
from puzzlelens.vision.debug import Observer
from puzzlelens.vision.interpret import Interpretation, confidence
from puzzlelens.vision.picture.load import open_pictures
from puzzlelens.vision.read import read_grids
from puzzlelens.vision.settings import Settings

from . import materials
from .photos import Labelled, Rng, Studio, is_same

# Far from the seeds of training and of the benchmarks.
SEED_BASE = 500_000
# A few pictures say little about a worry that is rare. Each weight is drawn towards this one, so
# that an unseen sort of trouble lowers the confidence.
PRIOR_WEIGHT, PRIOR_STRENGTH = 1.5, 20.0

Sample = tuple[list[float], bool]

_studio: Studio


def makers(studio: Studio) -> list[Callable[[Rng], Labelled]]:
    kinds = [partial(studio.of_kind, kind) for kind in KINDS]
    usual = [*[studio.hard] * 5, *kinds, studio.entries, studio.no_puzzle, *[studio.spoiled] * 2]
    # Variants are rare, and the few whose clues go unseen cap the confidence of every reading.
    return [*usual * 4, studio.unknown, studio.unknown, studio.mixed]


def samples(seed: int, index: int) -> list[Sample]:
    choices = makers(_studio)
    pixels, puzzles = choices[index % len(choices)](
        np.random.default_rng([SEED_BASE + seed, index])
    )
    picture = next(open_pictures(np.ascontiguousarray(pixels)))
    return [
        _sample(grid, puzzles)
        for grid in read_grids(picture, Settings(), Observer()).grids
        if grid.is_puzzle
    ]


def _sample(grid: Interpretation, puzzles: list[Puzzle]) -> Sample:
    is_right = any(is_same(grid.ranking.best.puzzle, puzzle) for puzzle in puzzles)
    return [grid.worries[name] for name in confidence.ADVICE], is_right


def fitted(found: list[Sample]) -> dict[str, float]:
    """A logistic regression by Newton's method, one weight at a time. None goes below 0."""
    worries, is_right = (np.array(side, float) for side in zip(*found, strict=True))
    inputs = np.column_stack([np.ones(len(found)), -worries])
    weights, pull = np.full(inputs.shape[1], PRIOR_WEIGHT), np.full(inputs.shape[1], PRIOR_STRENGTH)
    pull[0] = 0
    for _ in range(3000):
        for index, column in enumerate(inputs.T):
            chances = 1 / (1 + np.exp(-(inputs @ weights).clip(-30, 30)))
            slope = (chances - is_right) @ column + pull[index] * (weights[index] - PRIOR_WEIGHT)
            curvature = chances * (1 - chances) @ column**2 + pull[index] + 1e-6
            weights[index] = max(weights[index] - np.clip(slope / curvature, -0.5, 0.5), 0)
    return dict(zip(("calm", *confidence.ADVICE), weights.round(3).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("materials", type=Path, help="as made by training.materials")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=2100)
    options = parser.parse_args()
    global _studio
    loaded = materials.load(options.materials)
    _studio = Studio(loaded.fonts, loaded.writers)
    cv2.setNumThreads(1)
    with multiprocessing.get_context("fork").Pool() as pool:
        found = pool.map(partial(samples, options.seed), range(options.count), chunksize=21)
    weights = fitted([sample for some in found for sample in some])
    confidence.CALIBRATION.write_text(json.dumps(weights, indent=1) + "\n")
    print(weights)


if __name__ == "__main__":
    main()
