"""Whether a person could read a setup, judged from its parameters and never by the reader.

Training uses every setup. Benchmarks draw again when one fails here, since random choices can
stack up to yellow digits on a yellow tint, or a blur wider than the digits.
"""

import numpy as np

from .paint import Colour
from .scene import Setup

# Differences in brightness, as a share of the brighter one.
DIGIT_CONTRAST = 0.35
# A line's width in cells times its contrast: a photo needs more than a clean screenshot.
THIN_LINE_INK = 0.003
# A wall has at least this many times a thin line's ink.
WALL_TO_THIN = 1.8
DIGIT_PIXELS = 9
# The blur's standard deviation, as a share of a digit's height.
DIGIT_BLUR = 0.11


def is_legible(setup: Setup, boxed: bool) -> bool:
    style, damage = setup.style, setup.damage
    grounds = (style.paper, *(style.tints if style.tinting != "none" else ()))

    def contrast(ink: Colour) -> float:
        levels = [(_brightness(ink), _brightness(ground)) for ground in grounds]
        return min(abs(one - other) / max(one, other, 1) for one, other in levels)

    height = style.digit_height * min(style.aspect, 1) * np.cos(np.radians(setup.pose.tilt))
    # A streak of length l blurs about as much as a Gaussian of l / 3.5.
    blur = np.hypot(damage.blur, damage.shake / 3.5)
    thin = style.thin * contrast(style.thin_ink) * (0.6 if style.dashes else 1)
    heavy = style.heavy * contrast(style.heavy_ink)
    # In black and white nothing is left of entries that differ from the print in colour alone.
    styles_merge = damage.photocopy and style.entry_font == style.font
    return bool(
        not styles_merge
        and contrast(style.digit_ink) >= DIGIT_CONTRAST
        and height * setup.cell >= DIGIT_PIXELS
        and blur <= DIGIT_BLUR * height
        and thin >= THIN_LINE_INK * (1 if damage.noise else 0.4)
        and (heavy >= WALL_TO_THIN * thin or (boxed and style.tinting == "alternate"))
    )


def _brightness(colour: Colour) -> float:
    return float(np.dot(colour, (0.299, 0.587, 0.114)))
