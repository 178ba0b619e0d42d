"""Whether a person could read a setup, judged from its parameters and never by the reader.

Random choices can stack up to yellow digits on a yellow tint, or a blur wider than the digits.
Benchmarks then draw again, and training does so if the setup fails by far.
"""

import numpy as np

from .content import Content
from .paint import Colour, brightness
from .scene import Setup
from .style import Style

# Differences in brightness, as a share of the brighter one.
DIGIT_CONTRAST = 0.35
PENCIL_CONTRAST = 0.2
FOREIGN_CONTRAST = 0.15
# A line's width in cells times its contrast: a photo needs more than a clean screenshot.
THIN_LINE_INK = 0.003
# A wall has at least this many times a thin line's ink.
WALL_TO_THIN = 1.8
DIGIT_PIXELS = 9
SMALL_PRINT_PIXELS = 7.5
# The blur's standard deviation, as a share of a digit's height.
DIGIT_BLUR = 0.11
# The distance between two colours at which regions can be told apart by them.
TINTS_APART = 22
PENS_APART = 60


def is_legible(setup: Setup, content: Content, slack: float = 1) -> bool:
    """`slack` is the factor by which sizes and contrasts may fall short."""
    style, damage, clues = setup.style, setup.damage, setup.style.clues
    by_colour = content.cages is not None and clues.outline in ("tint", "both")
    is_tinted = style.tinting != "none" or by_colour or content.gaps
    grounds = [style.paper, *(style.tints if is_tinted else ())]
    grounds += [clues.house_tint] * (content.windows or content.diagonals)
    size = min(style.aspect, 1) * np.cos(np.radians(setup.pose.tilt))
    room = size * (clues.box if content.gaps else 1)
    # A streak of length l blurs about as much as a Gaussian of l / 3.5.
    blur = np.hypot(damage.blur, damage.shake / 3.5)

    def contrast(ink: Colour, on: list[Colour] = grounds) -> float:
        levels = [(brightness(ink), brightness(ground)) for ground in on]
        return slack * min(abs(one - other) / max(one, other, 60) for one, other in levels)

    def reads(height: float, pixels: float) -> bool:
        return slack * height * setup.cell >= pixels and blur <= DIGIT_BLUR * slack * height

    def shows(width: float, ink: Colour) -> bool:
        return width * contrast(ink) >= THIN_LINE_INK * (1 if damage.noise else 0.4)

    is_played = (content.entries != "").any()
    checks = [
        contrast(style.digit_ink) >= DIGIT_CONTRAST
        and reads(style.digit_height * room, DIGIT_PIXELS),
        not style.second_ink or contrast(style.second_ink) >= DIGIT_CONTRAST,
        not is_played or contrast(style.entry_ink) >= PENCIL_CONTRAST,
        not is_played or reads(style.entry_height * room, DIGIT_PIXELS),
        not (is_played and style.entry_font) or _styles_differ(style, damage.photocopy),
        not (is_played and style.hand_drawn) or _pens_differ(style, damage.photocopy),
    ]
    thin = style.thin * (0.6 if style.dashes else 1)
    if content.gaps and clues.box < 1:
        checks.append(shows(clues.box_line, style.heavy_ink))
    elif style.tiles is not None:
        checks.append(shows(thin, style.heavy_ink))
    else:
        checks.append(shows(thin, style.thin_ink))
        walls = style.heavy * contrast(style.heavy_ink) / (thin * contrast(style.thin_ink) + 1e-9)
        is_mapped = style.tinting == "blocks" or (content.boxed and style.tinting == "alternate")
        is_mapped &= style.heavy == style.thin and _are_apart(style) and not by_colour
        checks.append(walls >= WALL_TO_THIN or is_mapped or not content.blocks.any())
    if content.targets:
        checks += [
            contrast(clues.ink) >= DIGIT_CONTRAST,
            reads(clues.height * size, SMALL_PRINT_PIXELS),
        ]
    if content.sums:
        on = style.paper if clues.white_halves else clues.black
        checks += [
            contrast(clues.sum_ink, [on]) >= DIGIT_CONTRAST,
            reads(clues.sum_height * size, SMALL_PRINT_PIXELS),
        ]
    if content.cages is not None and clues.outline == "tint":
        checks.append(_are_apart(style) and not damage.photocopy)
    elif content.cages is not None or (content.diagonals and clues.diagonal != "tint"):
        checks.append(shows(clues.outline_width * clues.duty, clues.outline_ink))
    if content.windows or (content.diagonals and clues.diagonal == "tint"):
        checks.append(
            np.linalg.norm(np.subtract(clues.house_tint, style.paper)) >= TINTS_APART
            and not damage.photocopy
        )
    if content.foreign:
        # A photocopy bleaches what is pale.
        checks.append(contrast(clues.foreign_ink) >= FOREIGN_CONTRAST * (1 + damage.photocopy))
    if content.less:
        checks += [
            contrast(clues.ink) >= DIGIT_CONTRAST,
            reads(2 * clues.sign_size[0] * size, SMALL_PRINT_PIXELS),
        ]
    return all(checks)


def _are_apart(style: Style) -> bool:
    colours = np.array([style.paper, *style.tints])
    distances = np.linalg.norm(colours[:, None] - colours, axis=2)
    return bool(distances[np.triu_indices(len(colours), 1)].min() >= TINTS_APART)


def _pens_differ(style: Style, is_grey: bool) -> bool:
    """Where one hand wrote both, only the pen tells givens from entries."""
    apart = np.linalg.norm(np.subtract(style.digit_ink, style.entry_ink))
    return bool(apart >= PENS_APART) and not is_grey


def _styles_differ(style: Style, is_grey: bool) -> bool:
    """In black and white nothing is left of entries that differ from the print in colour alone."""
    is_shaded = style.tinting in ("givens", "entries", "discs") and not is_grey
    types = (
        (style.font, style.cut, style.digit_height),
        (style.entry_font, style.entry_cut, style.entry_height),
    )
    return is_shaded or types[0] != types[1] or (style.digit_ink != style.entry_ink and not is_grey)
