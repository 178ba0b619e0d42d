"""What light, lenses, sensors and compression do to a picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from .paint import smooth_noise


@dataclass(frozen=True)
class Damage:
    """Blur and shake are in cells, noise in grey levels, the rest from 0 to 1."""

    shadow: float = 0.0
    glare: float = 0.0
    moire: float = 0.0
    blur: float = 0.0
    shake: float = 0.0
    noise: float = 0.0
    sharpen: float = 0.0
    exposure: float = 1.0
    cast: float = 0.0
    haze: float = 0.0
    photocopy: bool = False
    jpeg: int | None = None


def spoil(
    pixels: np.ndarray, shading: np.ndarray, cell: float, damage: Damage, rng: np.random.Generator
) -> np.ndarray:
    size = pixels.shape[1::-1]
    pixels = _light(pixels, shading, damage, rng)
    if damage.moire:
        pixels = cv2.multiply(pixels, _moire(size, damage.moire, rng), scale=1 / 255)
    if damage.blur * cell > 0.3:
        # Focus is seldom even across a page.
        soft, crisp = (cv2.GaussianBlur(pixels, (0, 0), damage.blur * cell * k) for k in (1, 0.7))
        focus = (0.8 + 0.4 * smooth_noise(rng, shading.shape, max(shading.shape))).clip(0, 1)
        focus = cv2.resize(focus, size)
        pixels = cv2.blendLinear(soft, crisp, focus, 1 - focus)
    if damage.shake * cell > 1.5:
        pixels = cv2.filter2D(pixels, -1, _streak(damage.shake * cell, rng))
    if damage.photocopy:
        grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        grey = cv2.divide(grey, cv2.blur(grey, (int(3 * cell),) * 2), scale=255)
        black = rng.uniform(30, 130)
        curve = ((np.arange(256) - black) * 255 / (250 - black)).clip(0, 255).astype(np.uint8)
        pixels = cv2.cvtColor(cv2.LUT(grey, curve), cv2.COLOR_GRAY2RGB)
    if damage.noise:
        tile = rng.standard_normal((97, 101, 1)) + 0.5 * rng.standard_normal((97, 101, 3))
        tile = cv2.GaussianBlur(tile, (0, 0), rng.uniform(0.3, 0.9))
        tile = (tile * damage.noise / tile.std()).round().astype(np.int16)
        grain = np.tile(tile, (size[1] // 97 + 1, size[0] // 101 + 1, 1))[: size[1], : size[0]]
        pixels = cv2.add(pixels, grain, dtype=cv2.CV_8U)
    if damage.sharpen:
        soft = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.8, 2))
        pixels = cv2.addWeighted(pixels, 1 + damage.sharpen, soft, -damage.sharpen, 0)
    if damage.jpeg:
        encoded = cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, damage.jpeg])
        pixels = cv2.cvtColor(cv2.imdecode(encoded[1], cv2.IMREAD_COLOR), cv2.COLOR_BGR2RGB)
    return pixels


def _light(
    pixels: np.ndarray, shading: np.ndarray, damage: Damage, rng: np.random.Generator
) -> np.ndarray:
    span, size = max(shading.shape), pixels.shape[1::-1]
    light = shading * damage.exposure
    if damage.shadow:
        light = light * (1 - 0.15 * damage.shadow * np.abs(smooth_noise(rng, light.shape, span)))
        edge = smooth_noise(rng, light.shape, span / rng.uniform(1, 3)) - rng.uniform(0, 0.8)
        light = light * (1 - 0.55 * damage.shadow * (edge * rng.uniform(1, 15)).clip(0, 1))
    tones = [
        light
        * (1 + damage.cast * (rng.normal(0, 0.09) + 0.03 * smooth_noise(rng, light.shape, span)))
        for _ in range(3)
    ]
    gain = (np.dstack(tones) * 200).clip(0, 255).astype(np.uint8)
    veil = np.full(light.shape, damage.haze, np.float32)
    if damage.glare:
        veil += damage.glare * 0.55 * (smooth_noise(rng, light.shape, span / 3) - 0.4).clip(0, 1)
    if veil.any():
        veil = cv2.resize(veil.clip(0, 0.75), size)
        pixels = cv2.blendLinear(np.full_like(pixels, 245), pixels, veil, 1 - veil)
    return cv2.multiply(pixels, cv2.resize(gain, size), scale=1 / 200)


def _moire(size: tuple[int, ...], strength: float, rng: np.random.Generator) -> np.ndarray:
    ys, xs = np.indices(size[::-1], np.float32)
    pitch = rng.uniform(-1, 1, 2).astype(np.float32) * np.float32(rng.uniform(0.2, 1.6))
    phase = xs * pitch[0] + ys * pitch[1] + 8 * smooth_noise(rng, xs.shape, max(size) / 2)
    split = float(rng.uniform(0, 2))
    bands = np.dstack([np.sin(phase + channel * split) for channel in range(3)])
    return (255 - (bands + 1) * 22 * strength).astype(np.uint8)


def _streak(length: float, rng: np.random.Generator) -> np.ndarray:
    reach, angle = int(length / 2) + 1, rng.uniform(0, np.pi)
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    for along in np.linspace(-length / 2, length / 2, 31):
        kernel[reach + round(along * np.sin(angle)), reach + round(along * np.cos(angle))] += 1
    return kernel / kernel.sum()
