"""A person's writing: from recorded pen paths, MNIST, paths of our own, or a script typeface."""

import gzip
import json
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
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
UNIPEN_HEIGHT = 99
# One writer in this many is kept for the benchmarks.
HELD_OUT_WRITERS = 8

Paths = list[np.ndarray]
Writer = dict[str, list[Paths]]
"""Each digit as one person wrote it, once or often, in a unit square around the origin."""


@dataclass(frozen=True)
class Writers:
    recorded: tuple[Writer, ...] = ()
    mnist: dict[str, np.ndarray] = field(default_factory=dict)


def load_mnist(folder: Path) -> dict[str, np.ndarray]:
    images = np.fromfile(folder / "train-images-idx3-ubyte", np.uint8, offset=16)
    labels = np.fromfile(folder / "train-labels-idx1-ubyte", np.uint8, offset=8)
    return {str(digit): images.reshape(-1, 28, 28)[labels == digit] for digit in range(10)}


def load_unipen(file: Path, held_out: bool) -> tuple[Writer, ...]:
    writers: dict[str, Writer] = defaultdict(dict)
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            if (zlib.crc32(record["hand"].encode()) % HELD_OUT_WRITERS == 0) == held_out:
                paths = [np.array(path, np.float32) for path in record["strokes"] if path]
                points = np.concatenate(paths)
                middle = (points.min(0) + points.max(0)) / 2
                size = max(UNIPEN_HEIGHT, np.ptp(points[:, 0]) / 1.1)
                paths = [(path - middle) / size for path in paths]
                writers[record["hand"]].setdefault(str(record["digit"]), []).append(paths)
    return tuple(writers.values())


@dataclass(frozen=True)
class Hand:
    """One writer's habits."""

    recorded: Writer
    samples: dict[str, np.ndarray]
    font: str | None
    ways: dict[str, int]
    fine_pen: bool
    pen_width: int
    slant: float
    narrowness: float
    wobble: float
    grain: float

    @classmethod
    def random(cls, rng: np.random.Generator, fonts: Fonts, writers: Writers | None) -> "Hand":
        writers, source = writers or Writers(), rng.random()
        by_mnist = bool(writers.mnist) and 0.52 <= source < 0.8
        by_font = bool(fonts.script) and source > 0.95
        is_recorded = bool(writers.recorded) and (source < 0.52 or not writers.mnist)
        return cls(
            recorded=_one_writer(writers.recorded, rng) if is_recorded else {},
            samples=_few_samples(writers.mnist, rng) if by_mnist else {},
            font=fonts.pick(rng, script=True) if by_font else None,
            ways={sign: int(rng.integers(60)) for sign in WAYS},
            fine_pen=rng.random() < 0.5,
            pen_width=int(rng.choice([2, 2, 3, 3, 4, 4, 5, 6, 8])),
            slant=rng.normal(0.1, 0.13),
            narrowness=rng.uniform(0.48, 0.85),
            wobble=rng.uniform(0.02, 0.05),
            grain=rng.uniform(0, 0.35),
        )

    def write(self, text: str, height: float, rng: np.random.Generator) -> np.ndarray:
        """Ink cover for `text`, about `height` pixels tall."""
        signs = [self._sign(sign, rng) for sign in text]
        if len(signs) > 1:
            signs = [cv2.resize(sign[:, 18:-18], (40, CANVAS)) for sign in signs]
        ink = np.hstack(signs)
        middle = (ink.shape[1] / 2, CANVAS / 2)
        tilt = cv2.getRotationMatrix2D(middle, rng.normal(0, 4), 1)
        # Real writing has its slant already.
        slant = self.slant * (0.3 if self.samples or self.recorded else 1) + rng.normal(0, 0.05)
        tilt[0, 1] -= slant
        tilt[0, 2] += slant * middle[1]
        ink = cv2.warpAffine(ink, tilt, ink.shape[::-1])
        scale = height / SIGN_HEIGHT
        cover = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        pressure = 1 - self.grain * np.abs(smooth_noise(rng, cover.shape, height / 4))
        return cover * pressure.clip(0.25, 1) * np.float32(rng.uniform(0.8, 1) / 255)

    def _sign(self, sign: str, rng: np.random.Generator) -> np.ndarray:
        if sign in self.samples:
            return self._from_sample(self.samples[sign][rng.integers(len(self.samples[sign]))], rng)
        canvas = np.zeros((CANVAS, CANVAS), np.uint8)
        if self.font:
            ink = text_cover(self.font, sign, SIGN_HEIGHT, widest=CANVAS)[:CANVAS] * 255
            top, left = (CANVAS - ink.shape[0]) // 2, (CANVAS - ink.shape[1]) // 2
            canvas[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
            return canvas
        if sign in self.recorded:
            paths = self.recorded[sign][rng.integers(len(self.recorded[sign]))]
            paths, width = _swayed(paths, self.wobble, rng), 0.33 + self.narrowness
        else:
            way = self.ways[sign] + (rng.random() < 0.15)
            paths, width = pen_paths(sign, way, self.wobble, rng), self.narrowness
        size = SIGN_HEIGHT * np.array([width * rng.uniform(0.88, 1.12), 1])
        paths = [((path * size + CANVAS / 2) * 16).astype(np.int32) for path in paths]
        return cv2.polylines(canvas, paths, False, 255, self.pen_width, cv2.LINE_AA, 4)

    def _from_sample(self, sample: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        side = round(28 * SIGN_HEIGHT / MNIST_HEIGHT)
        ink = cv2.resize(sample, (side, side), interpolation=cv2.INTER_CUBIC)
        places = np.indices((side, side), np.float32)[::-1]
        x, y = (axis + 1.2 * smooth_noise(rng, ink.shape, 30) for axis in places)
        ink = cv2.remap(ink, x, y, cv2.INTER_LINEAR)
        if self.fine_pen:
            # MNIST's strokes are far fatter than a ballpoint's.
            nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (self.pen_width + 1,) * 2)
            ink = cv2.blur(cv2.dilate(skeletonize(ink > 110).astype(np.uint8) * 255, nib), (2, 2))
        return np.pad(ink, (CANVAS - side) // 2)


def _one_writer(writers: tuple[Writer, ...], rng: np.random.Generator) -> Writer:
    """Digits that they never wrote come from others. Those who wrote more are drawn more often."""
    counts = np.array([sum(map(len, writer.values())) for writer in writers]) ** 0.75
    hand: Writer = {}
    for index in rng.choice(len(writers), 6, p=counts / counts.sum()):
        hand = writers[index] | hand
    return hand


def _few_samples(mnist: dict[str, np.ndarray], rng: np.random.Generator) -> dict[str, np.ndarray]:
    """MNIST does not say who wrote what, so a hand is a few samples of each digit."""
    count = rng.choice([1, 2, 4, 20])
    return {
        sign: samples[rng.integers(len(samples), size=count)] for sign, samples in mnist.items()
    }


def _swayed(paths: Paths, wobble: float, rng: np.random.Generator) -> Paths:
    """No hand repeats itself exactly."""
    waves, phases = rng.normal(0, 4, (2, 2)), rng.uniform(0, 2 * np.pi, 2)
    return [
        path + wobble * np.sin(path @ waves + phases) + rng.normal(0, wobble / 4, 2)
        for path in paths
    ]
