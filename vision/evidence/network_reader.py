"""Asking the networks. The costly ones see only the cells in which the cheap one saw something."""

from dataclasses import replace

import numpy as np

from .. import networks
from .features import (
    ALARM_LOGIT,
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
    WRITTEN_LOGIT,
    grounds,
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
    chances = np.zeros((3, *marked.shape), np.float32)
    style, alarm, written = chances[0], chances[1], chances[2]
    if not marked.any():
        return Cells(signs, style, np.eye(len(AUTHORSHIPS))[0], np.zeros(POSES))
    places, is_empty = np.argwhere(marked), layers.odds("marked") < 0
    if (layers.odds("smaller") > 0).any():
        # Separate boxes hold small digits. With the gaps cut out, they are a grid like any other.
        view = replace(view, share=view.flat.box_share(is_empty))
    crops = sign_crops(view.planes, places)
    output = networks.run("signs", crops, grounds(view.flat, is_empty)[marked], places)
    signs[marked] = networks.softmax(output[:, SIGN_LOGITS])
    chances[:, marked] = networks.sigmoid(output[:, [STYLE_LOGIT, ALARM_LOGIT, WRITTEN_LOGIT]].T)
    # Only the cheap look knows ink in any pose: a sign on its side may read as no sign.
    poses = _votes(output[:, POSE_LOGITS], layers["marked"][marked])
    authorship = networks.softmax(output[0, AUTHORSHIP_LOGITS])
    return Cells(signs, style, authorship, poses, alarm, written)


def read_numbers(view: GridView, layers: Layers) -> Numbers:
    numbered = layers.odds("numbered")
    if (numbered > 0).sum() < FEWEST_NUMBERS:
        return Numbers(np.zeros((0, 2), int), np.zeros((0, SLOTS, BLANK + 1)), np.zeros(POSES))
    is_black = np.pad(layers.odds("black") > 0, (0, 1), constant_values=True)
    # A black cell before a white one should hold a sum, whatever the cheap look saw in it.
    heads_a_run = is_black[:-1, :-1] & ~(is_black[1:, :-1] & is_black[:-1, 1:])
    places = np.argwhere((numbered > WORTH_A_LOOK) | heads_a_run)
    output = _number_logits(view, places, NUMBER_CELL)
    poses = _votes(output[:, POSE_SLOT, :POSES], networks.sigmoid(numbered[*places.T]))
    unsure = networks.softmax(output[:, :POSE_SLOT]).max(-1).min(-1) < SURE_NUMBER
    # A black cell's sums lie outside its corner.
    unsure &= ~is_black[*places.T]
    if unsure.any():
        output[unsure] = (output[unsure] + _number_logits(view, places[unsure], CORNER_CELL)) / 2
    return Numbers(places, networks.softmax(output), poses)


def _number_logits(view: GridView, places: np.ndarray, cell_side: int) -> np.ndarray:
    pixels, scale = view.pixels(cell_side)
    return networks.run("numbers", number_crops(pixels, view.mesh, scale, places, cell_side))


def _votes(logits: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return weights @ np.maximum(logits - logits.max(1, keepdims=True), -STRONGEST_VOTE)
