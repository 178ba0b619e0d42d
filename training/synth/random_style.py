"""Inventing a house style at random, for a publisher or an app."""

import colorsys
from dataclasses import replace

import numpy as np

from .content import Content
from .fonts import Cut, Fonts
from .paint import Colour, brightness, hue, log_uniform, mix
from .style import ClueStyle, Style

Rng = np.random.Generator

# The ways in which either the givens or the typed entries may stand out.
REVERSIBLE = ("colour", "grey", "weight", "shade", "size")


def random_style(
    rng: Rng, fonts: Fonts, content: Content | None, on_screen: bool | None = None
) -> Style:
    on_screen = rng.random() < 0.33 if on_screen is None else on_screen
    dark = on_screen and rng.random() < 0.22
    paper = hue(rng, (0, 0.5), rng.uniform(0.03, 0.4)) if dark else _light_paper(rng, on_screen)
    ink = hue(rng, (0, 0.15), rng.uniform(0.8, 1) if dark else rng.uniform(0, 0.27))
    style = Style(
        fonts.pick(rng, script=not on_screen and rng.random() < 0.04),
        _cut(rng),
        paper,
        digit_ink=ink,
        aspect=1 if rng.random() < 0.85 else log_uniform(rng, 0.75, 1.4),
        digit_height=rng.uniform(0.3, 0.77),
        digit_stretch=rng.uniform(0.85, 1.15),
        digit_shift=(rng.normal(0, 0.025), rng.normal(0, 0.04)),
        digit_drift=rng.uniform(0, 0.09) if rng.random() < 0.12 else 0,
        lower_case=rng.random() < 0.45,
        tints=_tints(rng, paper, ink, dark),
        highlights=on_screen and rng.random() < 0.45,
        notes=min(rng.uniform(0.1, 1.3) ** 2, 1) * (rng.random() < (0.3 if on_screen else 0.22)),
        smudges=rng.uniform(0, 0.3) if not on_screen and rng.random() < 0.25 else 0,
        scribbles=rng.uniform(0.02, 0.25) if rng.random() < 0.1 else 0,
        on_screen=on_screen,
    )
    style = _with_lines(style, content, rng)
    typed = rng.random() < (0.93 if on_screen else 0.06)
    style = _with_typed_entries(style, fonts, rng) if typed else _with_pen(style, rng)
    if content is None:
        return style
    style = replace(style, clues=_clue_style(style, ink, fonts, rng))
    if content.targets:
        style = _with_room_for_targets(style, rng)
    is_plain = not (content.has_small_print or content.gaps or content.foreign)
    is_plain &= not (content.diagonals or content.windows or content.less)
    if is_plain and not on_screen and not typed and rng.random() < 0.025:
        ink = pen(rng, paper, dark)
        return replace(style, hand_drawn=True, tinting="none", heavy_ink=ink, digit_ink=ink)
    return style


def _with_room_for_targets(style: Style, rng: Rng) -> Style:
    """A target may touch a wall or a typed digit, but no publisher hides it under one."""
    wall = max(style.heavy, style.frame) / 2
    left, top = (max(each, wall) for each in style.clues.margin)
    clear, (x, y) = top + 0.75 * style.clues.height, style.digit_shift
    scale = min(rng.uniform(0.75, 1), (0.92 - clear) / style.digit_height)
    height = max(style.digit_height * scale, 0.3)
    return replace(
        style,
        clues=replace(style.clues, margin=(left, top)),
        digit_height=height,
        entry_height=max(style.entry_height * scale, 0.3),
        digit_shift=(x, max(y + rng.uniform(0, 0.1), clear + height / 2 - 0.5)),
    )


def _cut(rng: Rng) -> Cut:
    return Cut(
        weight=int(rng.integers(1, 4)) if rng.random() < 0.15 else 0,
        pixels=int(rng.integers(7, 14)) if rng.random() < 0.03 else 0,
        zero=str(rng.choice(["", "slash", "dot"], p=[0.65, 0.25, 0.1])),
    )


def _coloured(rng: Rng, dark: bool) -> Colour:
    return hue(rng, (0.35, 0.6), 0.95) if dark else hue(rng, (0.6, 1), rng.uniform(0.35, 0.85))


def _with_lines(style: Style, content: Content | None, rng: Rng) -> Style:
    paper, ink, dark = style.paper, style.digit_ink, style.is_dark
    heavy_ink = _coloured(rng, dark) if rng.random() < 0.15 else ink
    if style.on_screen and rng.random() < 0.35:
        heavy_ink = mix(paper, heavy_ink, rng.uniform(0.35, 1))
    elif dark and max(paper) > 55 and rng.random() < 0.5:
        heavy_ink = mix(paper, (0, 0, 0), 0.85)
    tinting = str(rng.choice(["none", "blocks", "alternate", "cells"], p=[0.62, 0.15, 0.11, 0.12]))
    has_own_tints = content and (content.diagonals or content.windows or content.cages is not None)
    if content and (content.gaps or content.black is not None or has_own_tints):
        tinting = "alternate" if content.boxed and rng.random() < 0.08 else "none"
    thin = log_uniform(rng, 0.006, 0.04)
    heavy = float(np.clip(thin * rng.uniform(1.8, 5), 0.024, 0.14))
    fade = rng.choice([0, rng.uniform(0, 0.8)], p=[0.45, 0.55])
    dashes = int(rng.integers(3, 12)) if rng.random() < 0.08 else 0
    has_walls, contrast = bool(content and content.blocks.any()), rng.random()
    if not has_walls:
        fade *= 0.7
    elif contrast < 0.14:
        # Walls differ only in darkness or colour.
        heavy, fade = max(thin, 0.012), rng.uniform(0.55, 0.88)
    elif contrast < 0.45 and (tinting == "blocks" or (tinting == "alternate" and content.boxed)):
        heavy, fade, dashes, heavy_ink = thin, 0, 0, mix(heavy_ink, paper, fade * 0.7)
    elif contrast > 0.92:
        fade = rng.uniform(0.8, 0.95)
    if content and content.targets and content.cages is None and rng.random() < 0.15:
        # A KenKen may show its cages and no cells.
        heavy, fade, tinting = log_uniform(rng, 0.008, 0.05), rng.uniform(0.9, 1.0), "none"
    frame = heavy if rng.random() < 0.6 else min(heavy * rng.uniform(1, 3), 0.22)
    may_tile = content is None or not (content.has_small_print or content.gaps)
    tiled = style.on_screen and may_tile and rng.random() < 0.18
    if tiled:
        thin = rng.uniform(0.02, 0.1)
        heavy = frame = thin + rng.uniform(0.04, 0.12)
        if rng.random() < 0.6:
            heavy_ink = mix(paper, ink, rng.uniform(0.1, 0.4))
    return replace(
        style,
        heavy_ink=heavy_ink,
        thin_ink=mix(heavy_ink if rng.random() < 0.8 or fade < 0.4 else ink, paper, fade),
        heavy=heavy,
        thin=thin,
        frame=0 if style.on_screen and not tiled and rng.random() < 0.1 else frame,
        second_frame=rng.uniform(0.1, 0.4) if rng.random() < 0.08 else 0,
        dashes=dashes,
        tiles=rng.uniform(0, 0.25) if tiled else None,
        tinting=tinting,
    )


def _with_typed_entries(style: Style, fonts: Fonts, rng: Rng) -> Style:
    """Givens and entries differ in one or two ways, and either may be the stronger."""
    ways = [*REVERSIBLE, "slant", "face"]
    chances = [0.33, 0.2, 0.21, 0.16, 0.03, 0.03, 0.04]
    ink, paper, dark = style.digit_ink, style.paper, style.is_dark
    style = replace(
        style,
        entry_font=style.font,
        entry_cut=style.cut,
        entry_ink=ink,
        entry_height=style.digit_height,
        error_ink=((250, 140, 140) if dark else (220, 40, 40)) if rng.random() < 0.25 else None,
    )
    ways = rng.choice(ways, 1 + (rng.random() < 0.4), replace=False, p=chances).tolist()
    usual = ways[0] not in REVERSIBLE or rng.random() < (0.62 if "grey" in ways else 0.9)
    style = replace(style, second_style="entries" if usual else "givens")
    for way in ways:
        if way != ways[0] and (rng.random() < 0.1 or not (usual or way in REVERSIBLE)):
            usual, style = not usual, replace(style, second_style="")
        if way == "colour":
            style = replace(style, **{"entry_ink" if usual else "digit_ink": _distinct(rng, dark)})
        elif way == "grey":
            name = "entry_ink" if usual else "digit_ink"
            style = replace(
                style, **{name: mix(getattr(style, name), paper, rng.uniform(0.27, 0.55))}
            )
        elif way == "weight":
            bolder = style.cut._replace(weight=style.cut.weight + int(rng.integers(2, 5)))
            style = replace(style, **{"cut" if usual else "entry_cut": bolder})
        elif way == "shade":
            shaded = "discs" if rng.random() < 0.2 else "givens"
            if style.tinting in ("blocks", "alternate") and style.heavy == style.thin:
                style = replace(style, heavy=style.thin * 2.5)
            style = replace(style, tinting=shaded if usual else "entries")
        elif way == "slant":
            style = replace(style, entry_cut=style.entry_cut._replace(slant=rng.uniform(0.16, 0.3)))
        elif way == "size":
            style = replace(style, entry_height=style.digit_height * (0.8 if usual else 1.2))
        else:
            style = replace(style, entry_font=fonts.pick(rng, script=rng.random() < 0.7))
    return style


def _with_pen(style: Style, rng: Rng) -> Style:
    dark, ink = style.is_dark, style.digit_ink
    if rng.random() < 0.18:
        ink = _coloured(rng, dark)
    if rng.random() < 0.1:
        ink = mix(ink, style.paper, rng.uniform(0.2, 0.5))
    # A neat player writes at the size of the print, in the middle of the cell.
    neat = rng.random() < 0.25
    return replace(
        style,
        digit_ink=ink,
        second_ink=_coloured(rng, dark) if rng.random() < 0.06 else None,
        tinting="givens" if style.tinting == "none" and rng.random() < 0.05 else style.tinting,
        entry_ink=pen(rng, style.paper, dark),
        untidiness=rng.uniform(0.012, 0.04 if neat else 0.085),
        entry_height=style.digit_height * rng.uniform(0.9, 1.1)
        if neat
        else rng.uniform(0.32, 0.92),
    )


def _clue_style(style: Style, ink: Colour, fonts: Fonts, rng: Rng) -> ClueStyle:
    paper, dark = style.paper, style.is_dark
    ink = (
        _coloured(rng, dark) if rng.random() < 0.15 else mix(ink, paper, max(rng.normal(0, 0.2), 0))
    )
    ground = rng.choice(["black", "grey", "colour", "pale", "none"], p=[0.27, 0.2, 0.15, 0.28, 0.1])
    black = {
        "black": mix((0, 0, 0), paper, rng.uniform(0, 0.2) if not dark else 0),
        "grey": mix(style.digit_ink, paper, rng.uniform(0.2, 0.5)),
        "colour": hue(rng, (0.4, 1), rng.uniform(0.3, 0.75)),
        "pale": style.tints[0] if rng.random() < 0.5 else mix(paper, ink, rng.uniform(0.07, 0.35)),
        "none": paper,
    }[str(ground)]
    on_black = (250, 250, 250) if brightness(black) < rng.uniform(110, 150) else (20, 20, 20)
    blanks = (
        ["split", "hatched", "absent"] if ground == "none" else ["filled"] * 4 + ["split", "absent"]
    )
    box = 1 if rng.random() < 0.1 else rng.uniform(0.44, 0.86)
    white_halves = ground in ("black", "grey", "colour") and not dark and rng.random() < 0.25
    along = rng.uniform(0.63, 0.9)
    return ClueStyle(
        font=style.font if rng.random() < 0.5 else fonts.pick(rng),
        cut=_cut(rng)._replace(zero=""),
        ink=ink,
        height=log_uniform(rng, 0.105, 0.31),
        stretch=rng.uniform(0.8, 1.15),
        margin=(rng.uniform(0, 0.18), rng.uniform(0, 0.18)),
        operators={
            "-": str(rng.choice(list("-−–—"))),
            "*": str(rng.choice(list("××××xxX*"))),
            "/": str(rng.choice(list("÷÷÷÷÷//:"))),
        },
        spaced=rng.random() < 0.2,
        wraps=rng.random() < 0.08,
        outline=str(
            rng.choice(["inset", "tint", "both", "on the line"], p=[0.76, 0.14, 0.07, 0.03])
        ),
        outline_ink=mix(
            ink if rng.random() < 0.8 else _coloured(rng, dark), paper, rng.uniform(0, 0.5)
        ),
        inset=log_uniform(rng, 0.05, 0.18),
        outline_width=log_uniform(rng, 0.01, 0.04),
        dash=log_uniform(rng, 0.05, 0.3),
        duty=1 if rng.random() < 0.14 else rng.uniform(0.4, 0.72),
        breaks_outline=rng.random() < 0.8,
        box=box,
        box_radius=rng.uniform(0.03, 0.14) if rng.random() < 0.25 else 0,
        box_line=log_uniform(rng, 0.008, 0.045),
        box_fill=(style.tints[1] if rng.random() < 0.4 else paper) if rng.random() < 0.3 else None,
        sign_size=(
            float(np.clip((1 - box) * rng.uniform(0.3, 0.8), 0.1, 0.36)),
            rng.uniform(0.12, 0.4),
        ),
        sign_line=None if rng.random() < 0.06 else log_uniform(rng, 0.014, 0.06),
        black=black,
        blank=str(rng.choice(blanks)),
        white_halves=white_halves,
        black_outline=rng.uniform(0.025, 0.07) * (rng.random() < 0.25),
        slash_ink=on_black if rng.random() < 0.6 or ground == "black" else style.heavy_ink,
        slash_reach=1 if rng.random() < 0.85 else rng.uniform(0.5, 0.9),
        sum_ink=(20, 20, 20) if white_halves else on_black,
        sum_height=rng.uniform(0.15, 0.36),
        sum_place=(along, rng.uniform(0.17, min(along - 0.26, 0.56))),
        house_tint=style.tints[3]
        if rng.random() < 0.5
        else mix(paper, ink, rng.uniform(0.07, 0.35)),
        diagonal=str(rng.choice(["tint", "line", "dashes", "dots"], p=[0.42, 0.42, 0.09, 0.07])),
        foreign_ink=mix(
            paper,
            style.digit_ink if rng.random() < 0.6 else hue(rng, (0.5, 1), 0.8),
            rng.uniform(0.17, 0.55),
        ),
    )


def _light_paper(rng: Rng, on_screen: bool) -> Colour:
    if on_screen and rng.random() < 0.65:
        return (255, 255, 255)
    return hue(rng, (0, 0.25 if rng.random() < 0.25 else 0.06), rng.uniform(0.76, 1))


def _tints(rng: Rng, paper: Colour, ink: Colour, dark: bool) -> tuple[Colour, ...]:
    """Six that differ from each other, as those of regions that touch must."""
    if rng.random() < 0.3:
        step = rng.uniform(0.06, 0.085)
        return tuple(mix(paper, ink, step * level) for level in rng.permutation(6) + 1)
    saturation = (
        rng.uniform(0.25, 0.8)
        if dark
        else rng.choice([0.18, 0.3, 0.45, 0.75], p=[0.3, 0.35, 0.28, 0.07])
    )
    hues = (rng.random() + rng.permutation(6) / 6) % 1
    values = rng.uniform(0.25, 0.55, 6) if dark else rng.uniform(0.8, 1, 6)
    return tuple(
        tuple(
            255 * part
            for part in colorsys.hsv_to_rgb(each, saturation * rng.uniform(0.7, 1.2), value)
        )
        for each, value in zip(hues, values, strict=True)
    )


def _distinct(rng: Rng, dark: bool) -> Colour:
    """The colour of typed entries beside plain givens: mostly blue."""
    if rng.random() < 0.4:
        return hue(rng, (0.35, 0.7), 0.95) if dark else hue(rng, (0.5, 1), rng.uniform(0.38, 0.9))
    blue = (rng.uniform(0, 90), rng.uniform(40, 140), rng.uniform(160, 255))
    return mix(blue, (120, 190, 255), 0.6) if dark else blue


def pen(rng: Rng, paper: Colour, dark: bool) -> Colour:
    if dark:
        return hue(rng, (0, 0.6), 0.9)
    pens = [(30, 45, 150), (25, 25, 35), (200, 35, 45), (25, 110, 70), (75, 75, 80)]
    ink = np.array(pens[rng.choice(5, p=[0.28, 0.22, 0.09, 0.03, 0.38])]) + rng.normal(0, 9, 3)
    pencil = np.ptp(ink) < 40 and ink.mean() > 55
    return mix(tuple(ink.clip(0, 255)), paper, rng.uniform(0, 0.7 if pencil else 0.3))
