"""A person's writing: from pen paths, from MNIST or from a script typeface."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from skimage.morphology import skeletonize

from .fonts import Fonts
from .paint import smooth_noise, text_cover
from .strokes import WAYS, pen_paths

CANVAS = 96
SIGN_HEIGHT = 56
MNIST_HEIGHT = 20

Samples = dict[str, np.ndarray]


def load_mnist(folder: Path) -> Samples:
    images = np.fromfile(folder / "train-images-idx3-ubyte", np.uint8, offset=16)
    labels = np.fromfile(folder / "train-labels-idx1-ubyte", np.uint8, offset=8)
    return {str(digit): images.reshape(-1, 28, 28)[labels == digit] for digit in range(10)}


@dataclass(frozen=True)
class Hand:
    """One writer's habits."""

    samples: Samples | None
    font: str | None
    ways: dict[str, int]
    fine_pen: bool
    pen_width: int
    slant: float
    narrowness: float
    wobble: float
    grain: float

    @classmethod
    def random(cls, rng: np.random.Generator, fonts: Fonts, mnist: Samples | None) -> "Hand":
        source = rng.random()
        return cls(
            samples=mnist if source < 0.5 else None,
            font=fonts.pick(rng, script=True) if source > 0.92 and fonts.script else None,
            ways={sign: int(rng.integers(60)) for sign in WAYS},
            fine_pen=rng.random() < 0.5,
            pen_width=int(rng.integers(2, 7)),
            slant=rng.normal(0.1, 0.13),
            narrowness=rng.uniform(0.48, 0.85),
            wobble=rng.uniform(0.02, 0.05),
            grain=rng.uniform(0, 0.25),
        )

    def write(self, text: str, height: float, rng: np.random.Generator) -> np.ndarray:
        """Ink cover for `text`, about `height` pixels tall."""
        signs = [self._sign(sign, rng) for sign in text]
        if len(signs) > 1:
            signs = [cv2.resize(sign[:, 18:-18], (40, CANVAS)) for sign in signs]
        ink = np.hstack(signs)
        middle = (ink.shape[1] / 2, CANVAS / 2)
        tilt = cv2.getRotationMatrix2D(middle, rng.normal(0, 5), 1)
        slant = (0 if self.samples else self.slant) + rng.normal(0, 0.05)
        tilt[0, 1] -= slant
        tilt[0, 2] += slant * middle[1]
        ink = cv2.warpAffine(ink, tilt, ink.shape[::-1])
        scale = height / SIGN_HEIGHT
        cover = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) / 255
        pressure = 1 - self.grain * np.abs(smooth_noise(rng, cover.shape, height / 4))
        return (cover * pressure.clip(0.3, 1)).astype(np.float32)

    def _sign(self, sign: str, rng: np.random.Generator) -> np.ndarray:
        if self.samples and sign in self.samples:
            return self._from_sample(self.samples[sign][rng.integers(len(self.samples[sign]))])
        canvas = np.zeros((CANVAS, CANVAS), np.uint8)
        if self.font:
            ink = text_cover(self.font, sign, SIGN_HEIGHT, widest=CANVAS)[:CANVAS] * 255
            top, left = (CANVAS - ink.shape[0]) // 2, (CANVAS - ink.shape[1]) // 2
            canvas[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
            return canvas
        way = self.ways[sign] + (rng.random() < 0.15)
        size = SIGN_HEIGHT * np.array([self.narrowness * rng.uniform(0.85, 1.15), 1])
        paths = [
            ((path * size + CANVAS / 2) * 16).astype(np.int32)
            for path in pen_paths(sign, way, self.wobble, rng)
        ]
        return cv2.polylines(canvas, paths, False, 255, self.pen_width, cv2.LINE_AA, 4)

    def _from_sample(self, sample: np.ndarray) -> np.ndarray:
        side = round(28 * SIGN_HEIGHT / MNIST_HEIGHT)
        ink = cv2.resize(sample, (side, side), interpolation=cv2.INTER_CUBIC)
        if self.fine_pen:
            # MNIST's strokes are far fatter than a ballpoint's.
            nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (self.pen_width + 1,) * 2)
            ink = cv2.blur(cv2.dilate(skeletonize(ink > 110).astype(np.uint8) * 255, nib), (2, 2))
        return np.pad(ink, (CANVAS - side) // 2)
