"""Asking the networks. The costly ones see only the cells in which the cheap one saw something."""

import numpy as np

from .. import networks
from .features import (
    AUTHORSHIP_LOGITS,
    AUTHORSHIPS,
    BLANK,
    CORNER_CELL,
    NUMBER_CELL,
    POSE_LOGITS,
    POSE_SLOT,
    POSES,
    SIGN_LOGITS,
    SLOTS,
    STYLE_LOGIT,
    number_crops,
    sign_crops,
)
from .layers import Cells, GridView, Layers, Numbers
from .signs import EMPTY, SIGN_INDEX, SIGNS

# A cell is looked at closely if the cheap look gives it this logit, one chance in 150.
WORTH_A_LOOK = -5.0
# Small print is read only if this many cells seem to have some: a lone speck is no cage.
FEWEST_NUMBERS = 2
# Small print that is less sure than this is also read from closer.
SURE_NUMBER = 0.995
# One odd cell must not outvote the others on the way up.
STRONGEST_VOTE = 6.0


def read_layers(view: GridView) -> Layers:
    return Layers(networks.run("layers", view.planes[None])[0])


def read_cells(view: GridView, layers: Layers) -> Cells:
    marked = layers.odds("marked") > WORTH_A_LOOK
    signs = np.zeros((*marked.shape, len(SIGNS)), np.float32)
    signs[..., SIGN_INDEX[EMPTY]] = 1
    style = np.zeros(marked.shape, np.float32)
    if not marked.any():
        return Cells(signs, style, np.eye(len(AUTHORSHIPS))[0], np.zeros(POSES))
    places = np.argwhere(marked)
    output = networks.run("signs", sign_crops(view.planes, places), places)
    signs[marked] = networks.softmax(output[:, SIGN_LOGITS])
    style[marked] = networks.sigmoid(output[:, STYLE_LOGIT])
    # Only the cheap look knows ink in any pose: a sign on its side may read as no sign.
    poses = _votes(output[:, POSE_LOGITS], layers["marked"][marked])
    return Cells(signs, style, networks.softmax(output[0, AUTHORSHIP_LOGITS]), poses)


def read_numbers(view: GridView, layers: Layers) -> Numbers:
    numbered = layers.odds("numbered")
    if (numbered > 0).sum() < FEWEST_NUMBERS:
        return Numbers(np.zeros((0, 2), int), np.zeros((0, SLOTS, BLANK + 1)), np.zeros(POSES))
    places = np.argwhere(numbered > WORTH_A_LOOK)
    output = _number_logits(view, places, NUMBER_CELL)
    poses = _votes(output[:, POSE_SLOT, :POSES], networks.sigmoid(numbered[*places.T]))
    unsure = networks.softmax(output[:, :POSE_SLOT]).max(-1).min(-1) < SURE_NUMBER
    # A black cell's sums lie outside its corner.
    unsure &= layers.odds("black")[*places.T] < 0
    if unsure.any():
        output[unsure] = (output[unsure] + _number_logits(view, places[unsure], CORNER_CELL)) / 2
    return Numbers(places, networks.softmax(output), poses)


def _number_logits(view: GridView, places: np.ndarray, cell_side: int) -> np.ndarray:
    pixels, scale = view.pixels(cell_side)
    return networks.run("numbers", number_crops(pixels, view.mesh, scale, places, cell_side))


def _votes(logits: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return weights @ np.maximum(logits - logits.max(1, keepdims=True), -STRONGEST_VOTE)
