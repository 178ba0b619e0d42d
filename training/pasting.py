"""Writing MNIST digits into a grid's empty cells as it is trained on.

Shards hold too few of the 60,000 hands for the network to learn them all.
"""

import cv2
import numpy as np

from puzzlelens.vision.grid.straighten import CELL

from .synth.handwriting import MNIST_HEIGHT, Samples

# What blue, black and red pens and a pencil take from the paper's red, green and blue.
PENS = ((1, 0.9, 0.2), (1, 1, 1), (0.15, 0.95, 0.9), (0.6, 0.6, 0.6))


def write_in(ink: np.ndarray, mnist: Samples, rng: np.random.Generator) -> np.ndarray:
    """Add one player's digit to each of these cells, in place, and return the digits."""
    pen = (np.array(PENS[rng.integers(4)]) + rng.normal(0, 0.07, 3)) * rng.uniform(0.6, 1.9)
    height, blur, weight = rng.uniform(0.36, 0.68), rng.uniform(0.3, 1.0), rng.uniform(0.7, 1.8)
    digits = rng.integers(1, 10, len(ink))
    for cell, digit in zip(ink, digits, strict=True):
        samples = mnist[str(digit)]
        sample = (samples[rng.integers(len(samples))] / np.float32(255)) ** weight
        scale = height * rng.uniform(0.88, 1.12) * CELL / MNIST_HEIGHT
        placing = cv2.getRotationMatrix2D((14, 14), rng.normal(0, 5), scale)
        placing[:, 2] += CELL / 2 - 14.5 + rng.normal(0, 1.7, 2)
        cover = cv2.GaussianBlur(cv2.warpAffine(sample, placing, (CELL, CELL)), (0, 0), blur)
        cell += cover * (pen[:, None, None] - cell)
    return digits
