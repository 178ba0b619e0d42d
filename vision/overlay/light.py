"""Even out the light on a straightened grid, and keep the tints that are printed on it."""

import cv2
import numpy as np

from ..picture import Pixels
from .print_layout import CELL, LUMA, WIDEST_STROKE

SPOTS = 4  # Along a cell, at which the paper is sampled.
LEAST_TINT = 0.045  # As a log ratio. A smaller step between two cells is grain.
WHITE, BLACK = 252, 24  # What the lightest paper and the darkest print become.
MOST_CONTRAST = 1.8  # A blurred photo has no black, and its grain must not become it.


def evened(flat: Pixels, white: np.ndarray, margin: int) -> Pixels:
    """`flat` has square cells and `margin` pixels around them. `white` says which are not black."""
    inside = flat[margin : len(flat) - margin, margin : flat.shape[1] - margin]
    paper = np.log(_paper(inside, *white.shape) + 1)
    light = paper - _spread(_tints(paper, white))
    light = np.exp(_smoothed(light, _spread(white).astype(np.float32)))
    light = cv2.resize(light, inside.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    shades = flat / cv2.copyMakeBorder(light, margin, margin, margin, margin, cv2.BORDER_REPLICATE)
    darkest = float(np.quantile(shades[::3, ::3] @ LUMA, 0.01))
    gain = np.clip((WHITE - BLACK) / max(1 - darkest, 0.01), WHITE, MOST_CONTRAST * WHITE)
    return (WHITE + (shades - 1) * np.float32(gain)).clip(0, 255).round().astype(np.uint8)


def _paper(inside: Pixels, rows: int, cols: int) -> np.ndarray:
    """Its colour at each spot, with the print closed over."""
    small = cv2.resize(inside, (cols * CELL, rows * CELL), interpolation=cv2.INTER_AREA)
    kernel, step = np.ones((round(1.3 * WIDEST_STROKE * CELL) | 1,) * 2), CELL // SPOTS
    closed = cv2.morphologyEx(cv2.blur(small, (3, 3)), cv2.MORPH_CLOSE, kernel)
    return closed[step // 2 :: step, step // 2 :: step].astype(np.float32)


def _tints(paper: np.ndarray, white: np.ndarray) -> np.ndarray:
    """Each cell's, against the lightest. Light changes smoothly, but a tint ends at a line."""
    cells = np.arange(white.size).reshape(white.shape)
    # The least squares of: tint after - tint before = step, and weakly, tint = 0.
    matrix, sums = 1e-3 * np.eye(white.size), np.zeros((white.size, 3))
    for spots, numbers in ((paper, cells), (paper.swapaxes(0, 1), cells.T)):
        far, near, next_, beyond = (spots[:, at::SPOTS] for at in (-2 % SPOTS, SPOTS - 1, 0, 1))
        far, near, next_, beyond = far[:, :-1], near[:, :-1], next_[:, 1:], beyond[:, 1:]
        steps = next_ - near - (near - far + beyond - next_) / 2
        along = steps.reshape(len(numbers), SPOTS, -1, 3)
        steps = np.median(along, axis=1).reshape(-1, 3)
        # The edge of a shadow seldom follows the whole side of a cell.
        spread = np.ptp(along, axis=1).reshape(-1, 3).max(axis=1, keepdims=True)
        steps *= np.abs(steps).max(axis=1, keepdims=True) > np.maximum(LEAST_TINT, 1.5 * spread)
        for a, b, step in zip(numbers[:, :-1].flat, numbers[:, 1:].flat, steps, strict=True):
            if white.flat[a] and white.flat[b]:
                matrix[np.ix_((a, b), (a, b))] += (1, -1), (-1, 1)
                sums[[a, b]] += -step, step
    tints = np.linalg.solve(matrix, sums)
    tints -= np.quantile(tints[white.ravel()], 0.9, axis=0)
    # What is left of a shadow's edge that ran along a line.
    tints *= np.abs(tints).max(axis=1, keepdims=True) > LEAST_TINT
    return tints.reshape(*white.shape, 3).astype(np.float32)


def _smoothed(light: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Where it is not `known`, it is that of the nearest spots that are."""
    total, weight = np.zeros_like(light), np.zeros_like(known)
    for sigma, share in ((0.6, 1), (SPOTS, 1e-3), (8 * SPOTS, 1e-6)):
        total += share * cv2.GaussianBlur(light * known[..., None], (0, 0), sigma)
        weight += share * cv2.GaussianBlur(known, (0, 0), sigma)
    return total / np.maximum(weight, 1e-20)[..., None]


def _spread(by_cell: np.ndarray) -> np.ndarray:
    return by_cell.repeat(SPOTS, axis=0).repeat(SPOTS, axis=1)
