"""Bring samples of any depth to 8 bits, and transparent pictures onto a ground."""

import numpy as np
from numpy.typing import NDArray

from . import Pixels

# Ink this light is lost on white; ink this dark is lost on black.
LIGHT_INK = 200
DARK_INK = 64
# Light ink must be more than a stray highlight. Dark ink counts sooner, because a few black
# digits amid many pale lines are still the puzzle.
MIN_LIGHT_SHARE = 0.10
MAX_DARK_SHARE = 0.05
# Line art is mostly ground. With less, the picture has a ground of its own and a clear margin.
MIN_CLEAR_SHARE = 0.4
# Rows looked at to choose the ground: enough to cross every row of digits many times.
SAMPLED_ROWS = 512
# Floats that peak below this are taken as 0..1 with overshoot, not as a very dark 0..255.
MAX_OVERSHOOT = 16
# Work goes band by band, so that a temporary stays in the cache and is never picture-sized.
BAND_PIXELS = 1 << 18


def bands(height: int, width: int) -> list[slice]:
    step = max(1, BAND_PIXELS // width)
    return [slice(top, min(top + step, height)) for top in range(0, height, step)]


def to_eight_bits(samples: NDArray) -> Pixels:
    """A new array, with the samples scaled to 0..255 rather than clipped."""
    if samples.dtype == np.uint8:
        return np.array(samples, order="C")
    gain = np.float32(255 / _white_level(samples))
    result = np.empty(samples.shape, np.uint8)
    for band in bands(*samples.shape[:2]):
        result[band] = np.nan_to_num(samples[band] * gain).clip(0, 255).round()
    return result


def _white_level(samples: NDArray) -> float:
    if samples.dtype.kind == "u" and samples.itemsize == 2:
        return 65535
    # The other types have no agreed white, so the data must tell.
    peak = float(samples.max(initial=1, where=np.isfinite(samples)))
    return 255 if MAX_OVERSHOOT < peak < 255 else peak


def opaque(rgba: Pixels) -> Pixels:
    """The picture laid on white, or on black where white would hide its ink."""
    ground = 0 if _has_light_ink(rgba) else 255
    result = np.empty((*rgba.shape[:2], 3), np.uint8)
    for band in bands(*rgba.shape[:2]):
        alpha = rgba[band, :, 3].astype(np.uint16)
        behind = (255 - alpha) * ground + 127
        for channel in range(3):
            result[band, :, channel] = (rgba[band, :, channel] * alpha + behind) // 255
    return result


def _has_light_ink(rgba: Pixels) -> bool:
    """Judged where ink meets the clear ground, so strokes count and filled cells hardly do."""
    rows = rgba[:: max(1, len(rgba) // SAMPLED_ROWS)]
    solid = rows[..., 3] >= 128
    if 1 - solid.mean() < MIN_CLEAR_SHARE:
        return False
    shades = rows[:, 1:, :3][solid[:, 1:] & ~solid[:, :-1]].mean(axis=1)
    light, dark = np.count_nonzero(shades >= LIGHT_INK), np.count_nonzero(shades <= DARK_INK)
    return bool(light > MIN_LIGHT_SHARE * len(shades) and dark < MAX_DARK_SHARE * len(shades))
