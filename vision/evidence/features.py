"""What the networks are shown, and what their outputs mean. Training uses the same."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..grid.mesh import Floats, Mesh
from ..grid.straighten import CELL, MARGIN, FlatGrid, resample
from .signs import SIGNS

# The `layers` network gives each cell these for its top, right, bottom and left side in turn...
SIDE_LAYERS = ("wall", "frame", "cage", "smaller")
# ...and then these.
CELL_LAYERS = ("marked", "numbered", "black", "shaded", "foreign", "outside")
LAYER_COUNT = 4 * len(SIDE_LAYERS) + len(CELL_LAYERS)

# The ways a grid may lie: bit 2 if it is transposed, then bit 1 if upside down, then bit 0 if
# flipped left to right. An odd count of bits is a mirror image.
POSES = 8

# The columns that the `signs` network gives for each cell. A grid's signs fall into two styles,
# and the last columns, alike for every cell, weigh who set them: see `AUTHORSHIPS`.
SIGN_LOGITS = slice(len(SIGNS))
STYLE_LOGIT, ALARM_LOGIT = len(SIGNS), len(SIGNS) + 1
POSE_LOGITS = slice(ALARM_LOGIT + 1, ALARM_LOGIT + 1 + POSES)
WRITTEN_LOGIT = POSE_LOGITS.stop
AUTHORSHIP_LOGITS = slice(WRITTEN_LOGIT + 1, None)
AUTHORSHIPS = ("second style entered", "first style entered", "all given", "all entered")
# Writing strays a little past its cell.
SIGN_CROP = CELL + 8
# See `grounds`. In grey levels, a haze keeps the noise of a black ground from counting as a hue.
GROUND_TRAITS, HAZE = 7, 24.0

# Small print is read at twice the resolution. The `numbers` network gives a slot for each digit of
# a cell's corner number or sum across, one for its operator, two for its sum down, and its pose.
NUMBER_CELL, NUMBER_MARGIN = 2 * CELL, 4
NUMBER_CROP = NUMBER_CELL + 2 * NUMBER_MARGIN
# Tiny targets are read closer still, when the crop holds only the cell's top left corner.
CORNER_CELL = 3 * CELL
TARGET_SLOTS, OPERATOR_SLOT, DOWN_SLOTS, POSE_SLOT = slice(5), 5, slice(6, 8), 8
SLOTS = POSE_SLOT + 1
# A slot holds a digit or this, to the left of a shorter number.
BLANK = 10
OPERATORS = ("", "+", "-", "*", "/")


def standardised(flat: FlatGrid) -> Floats:
    """By colour, y and x."""
    mean, spread = flat.levels
    planes = flat.pixels.transpose(2, 0, 1).astype(np.float32, order="C")
    planes -= mean
    planes *= 1 / spread
    return planes


def sign_crops(planes: Floats, cells: np.ndarray) -> Floats:
    """Of the standardised grid, for these (row, col): by cell, colour, y and x."""
    start = MARGIN - (SIGN_CROP - CELL) // 2
    windows = sliding_window_view(planes, (SIGN_CROP, SIGN_CROP), (1, 2))
    rows, cols = cells.T * CELL + start
    return windows.transpose(1, 2, 0, 3, 4)[rows, cols]


def grounds(flat: FlatGrid, is_empty: np.ndarray) -> Floats:
    """By row and column: how light each cell's ground is, and how it differs from empty cells'.

    A tint that no empty cell has says who set a sign. One that some have is an ornament.
    """
    samples = flat.cells[:, :, 4:-3:4, 4:-3:4].reshape(is_empty.size, -1, 3)
    colours = np.sort(samples, axis=1)[:, samples.shape[1] // 2].astype(np.float32) + HAZE
    traits = np.zeros((is_empty.size, GROUND_TRAITS), np.float32)
    traits[:, 0] = np.log(colours.mean(1) / flat.levels[1])
    if (empty := np.flatnonzero(is_empty)).size:
        # Its lightness, and two axes of hue, which a shadow hardly moves and so count for more.
        tones = np.log(colours) @ np.array([[1, 6, 3], [1, -6, 3], [1, 0, -6]], np.float32) / 3
        places = np.argwhere(np.ones_like(is_empty)).astype(np.float32)
        unlike, far = (_distances(each, each[empty]) for each in (tones, places))
        usual = unlike.mean(1)
        # A cell must not meet itself, or training would learn from this which cells are empty.
        unlike[empty, np.arange(empty.size)], far[empty, np.arange(empty.size)] = 9, 99
        nearness = 1 / (far + 0.5) ** 4
        step = tones - nearness @ tones[empty] / nearness.sum(1, keepdims=True)
        apart = (
            unlike.min(1),
            usual,
            (unlike + 0.1 * (far - far.min(1, keepdims=True)).clip(1)).min(1) - 0.1,
            np.hypot(step[:, 1], step[:, 2]),
        )
        traits[:, 1:5] = np.log1p(np.column_stack(apart) / 0.02) / 2
        traits[:, 5], traits[:, 6] = np.arcsinh(step[:, 0] / 0.04) / 2, np.log1p(empty.size) / 2
    return traits.reshape(*is_empty.shape, GROUND_TRAITS)


def _distances(points: Floats, others: Floats) -> Floats:
    return np.sqrt(sum((a[:, None] - b) ** 2 for a, b in zip(points.T, others.T, strict=True)))


def number_crops(
    pixels: np.ndarray, mesh: Mesh, scale: float, cells: np.ndarray, cell_side: int
) -> np.ndarray:
    """Grey, by cell, y and x. `pixels` is the picture at `scale`."""
    fine = resample(pixels, mesh, scale, cell_side, NUMBER_MARGIN * cell_side // NUMBER_CELL)
    grey = cv2.cvtColor(fine, cv2.COLOR_RGB2GRAY) if fine.ndim == 3 else fine
    return sliding_window_view(grey, (NUMBER_CROP, NUMBER_CROP))[*(cells.T * cell_side)]


def slot_values(number: int | None, slots: int) -> list[int]:
    digits = [] if number is None else [int(digit) for digit in str(number)]
    return [BLANK] * (slots - len(digits)) + digits
