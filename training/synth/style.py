"""House styles: how a publisher or an app draws a grid. Lengths are in cells."""

import colorsys
from dataclasses import dataclass

import numpy as np

from .fonts import Fonts
from .paint import Colour, log_uniform, mix


@dataclass(frozen=True)
class Style:
    font: str
    paper: Colour = (250, 248, 243)
    heavy_ink: Colour = (25, 25, 25)
    thin_ink: Colour = (90, 90, 90)
    digit_ink: Colour = (20, 20, 20)
    heavy: float = 0.06
    thin: float = 0.016
    frame: float = 0.07
    second_frame: float = 0.0
    dashes: int = 0
    aspect: float = 1.0
    digit_height: float = 0.52
    digit_stretch: float = 1.0
    digit_shift: tuple[float, float] = (0.0, 0.0)
    tinting: str = "none"
    tints: tuple[Colour, ...] = ()
    entry_ink: Colour = (35, 55, 160)
    # Apps show wrong entries in a second colour.
    error_ink: Colour | None = None
    entry_height: float = 0.6
    untidiness: float = 0.05
    # Entries are typed in this font; without one they are written by hand.
    entry_font: str | None = None
    notes: float = 0.0
    smudges: float = 0.0
    on_screen: bool = False


def hue(rng: np.random.Generator, saturation: tuple[float, float], value: float) -> Colour:
    rgb = colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), value)
    return tuple(255 * part for part in rgb)


def random_style(rng: np.random.Generator, fonts: Fonts, boxed: bool) -> Style:
    """`boxed` is for Sudoku, whose boxes may be told by shading alone."""
    on_screen = rng.random() < 0.27
    dark = on_screen and rng.random() < 0.35
    paper = hue(rng, (0, 0.5), rng.uniform(0.05, 0.4)) if dark else _light_paper(rng, on_screen)
    plain_ink = hue(rng, (0, 0.1), rng.uniform(0.85, 1) if dark else rng.uniform(0, 0.25))

    def coloured_ink() -> Colour:
        return hue(rng, (0.35, 0.6), 0.95) if dark else hue(rng, (0.6, 1), rng.uniform(0.35, 0.85))

    heavy_ink = coloured_ink() if rng.random() < 0.15 else plain_ink
    if dark and rng.random() < 0.4:
        heavy_ink = mix(paper, heavy_ink, rng.uniform(0.4, 1))
    elif dark and max(paper) > 55 and rng.random() < 0.5:
        heavy_ink = mix(paper, (0, 0, 0), 0.85)
    digit_ink = coloured_ink() if rng.random() < 0.2 else plain_ink
    if rng.random() < 0.1:
        digit_ink = mix(digit_ink, paper, rng.uniform(0.2, 0.5))

    tinting = str(
        rng.choice(
            ["none", "blocks", "alternate", "givens", "cells"], p=[0.52, 0.17, 0.1, 0.08, 0.13]
        )
    )
    thin = log_uniform(rng, 0.008, 0.04)
    heavy = float(np.clip(thin * rng.uniform(1.8, 5), 0.028, 0.14))
    fade = rng.choice([0, rng.uniform(0, 0.8)], p=[0.45, 0.55])
    dashes = int(rng.integers(3, 10)) if rng.random() < 0.1 else 0
    contrast = rng.random()
    if contrast < 0.14:
        # Walls differ only in darkness or colour.
        heavy, fade = max(thin, 0.014), rng.uniform(0.55, 0.85)
    elif contrast < 0.5 and boxed and tinting == "alternate":
        heavy, fade, dashes = thin, 0, 0
    elif contrast > 0.93:
        fade = rng.uniform(0.8, 0.93)
    thin_ink = mix(heavy_ink if rng.random() < 0.8 or fade < 0.4 else plain_ink, paper, fade)

    script_print = not on_screen and rng.random() < 0.06
    font = fonts.pick(rng, script_print)
    typed = rng.random() < (0.9 if on_screen else 0.08)
    if typed:
        greyed = rng.random() < 0.12 and tinting in ("none", "givens")
        entry_ink = (
            mix(plain_ink, paper, rng.uniform(0.4, 0.55)) if greyed else _distinct(rng, dark)
        )
        digit_ink = plain_ink
    else:
        entry_ink = _pen(rng, paper, dark)
    digit_height = rng.uniform(0.33, 0.72)
    # A neat player writes at the size of the print, in the middle of the cell.
    like_print = typed or rng.random() < 0.2
    return Style(
        font=font,
        paper=paper,
        heavy_ink=heavy_ink,
        thin_ink=thin_ink,
        digit_ink=digit_ink,
        heavy=heavy,
        thin=thin,
        frame=heavy if rng.random() < 0.6 else min(heavy * rng.uniform(1, 3), 0.22),
        second_frame=rng.uniform(0.1, 0.4) if rng.random() < 0.1 else 0,
        dashes=dashes,
        aspect=1 if rng.random() < 0.8 else log_uniform(rng, 0.75, 1.4),
        digit_height=digit_height,
        digit_stretch=rng.uniform(0.85, 1.15),
        digit_shift=(rng.normal(0, 0.02), rng.normal(0, 0.035)),
        tinting=tinting,
        tints=_tints(rng, paper, plain_ink, dark),
        entry_ink=entry_ink,
        error_ink=((250, 140, 140) if dark else (220, 40, 40)) if rng.random() < 0.3 else None,
        untidiness=rng.uniform(0.015, 0.04 if like_print else 0.07),
        entry_height=digit_height * rng.uniform(0.9, 1.1)
        if like_print
        else rng.uniform(0.38, 0.78),
        entry_font=_typed_font(rng, fonts, font) if typed else None,
        notes=min(rng.uniform(0, 1.4), 1) if rng.random() < (0.35 if on_screen else 0.2) else 0,
        smudges=rng.uniform(0, 0.25) if not on_screen and rng.random() < 0.25 else 0,
        on_screen=on_screen,
    )


def _light_paper(rng: np.random.Generator, on_screen: bool) -> Colour:
    if on_screen and rng.random() < 0.7:
        return (255, 255, 255)
    return hue(rng, (0, 0.25 if rng.random() < 0.25 else 0.06), rng.uniform(0.82, 1))


def _tints(rng: np.random.Generator, paper: Colour, ink: Colour, dark: bool) -> tuple[Colour, ...]:
    if rng.random() < 0.35:
        return tuple(mix(paper, ink, rng.uniform(0.07, 0.38)) for _ in range(6))
    strongest = rng.choice([0.3, 0.5, 0.9], p=[0.45, 0.45, 0.1])
    values = rng.uniform(0.25, 0.65, 6) if dark else rng.uniform(0.75, 1, 6)
    return tuple(hue(rng, (0.12, 0.9 if dark else strongest), value) for value in values)


def _distinct(rng: np.random.Generator, dark: bool) -> Colour:
    """The colour of typed entries beside plain givens: mostly blue."""
    if rng.random() < 0.35:
        return hue(rng, (0.45, 0.7), 0.95) if dark else hue(rng, (0.7, 1), rng.uniform(0.55, 0.9))
    blue = (rng.uniform(10, 90), rng.uniform(60, 140), rng.uniform(170, 255))
    return mix(blue, (120, 190, 255), 0.6) if dark else blue


def _pen(rng: np.random.Generator, paper: Colour, dark: bool) -> Colour:
    if dark:
        return hue(rng, (0, 0.6), 0.9)
    pens = [(30, 45, 150), (25, 25, 35), (200, 35, 45), (25, 110, 70), (75, 75, 80)]
    pen = np.array(pens[rng.choice(5, p=[0.33, 0.2, 0.12, 0.03, 0.32])]) + rng.normal(0, 10, 3)
    pencil = np.ptp(pen) < 40 and pen.mean() > 55
    return mix(tuple(pen.clip(0, 255)), paper, rng.uniform(0, 0.62 if pencil else 0.3))


def _typed_font(rng: np.random.Generator, fonts: Fonts, given_font: str) -> str:
    choice = rng.random()
    return given_font if choice < 0.5 else fonts.pick(rng, script=choice > 0.8)
