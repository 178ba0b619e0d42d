"""Synthetic photos in which the caller sets one condition and the others are ordinary."""

from dataclasses import replace

import numpy as np

from puzzlelens import Puzzle
from training.synth.camera import Pose
from training.synth.content import content_of
from training.synth.damage import Damage
from training.synth.fonts import Fonts
from training.synth.scene import Setup, render
from training.synth.style import Style

ORDINARY = Damage(shadow=0.5, blur=0.015, noise=3, exposure=0.85, cast=0.4, jpeg=85)


def staged_photo(
    puzzle: Puzzle,
    fonts: Fonts,
    rng: np.random.Generator,
    *,
    cell: float = 45,
    blur: float = ORDINARY.blur,
    tilt: float = 10,
    margins: tuple[float, ...] = (1.5,) * 4,
) -> np.ndarray:
    """Black print on a slightly curled newspaper page."""
    style = Style(fonts.pick(rng), digit_height=rng.uniform(0.45, 0.65))
    pose = Pose(tilt, rng.normal(0, 4), curl=rng.uniform(0, 0.4))
    setup = Setup(style, cell, margins, pose, replace(ORDINARY, blur=blur), clutter=1)
    return render(content_of(puzzle), setup, fonts, rng).pixels
