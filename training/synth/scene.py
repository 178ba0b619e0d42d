"""A whole synthetic picture: a page, photographed or captured, with its labels."""

from dataclasses import dataclass, replace

import numpy as np

from .camera import Pose, shoot
from .content import Content
from .damage import Damage, spoil
from .fonts import Fonts
from .handwriting import Hand, Writers
from .page import Drawn, lay_out
from .paint import hue, log_uniform
from .random_style import random_style
from .style import Style


@dataclass(frozen=True)
class Setup:
    """`cell` is the cell size in the picture; `margins` (left, top, right, bottom) are in cells."""

    style: Style
    cell: float = 40.0
    margins: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    pose: Pose = Pose()  # noqa: RUF009 (frozen)
    damage: Damage = Damage()  # noqa: RUF009 (frozen)
    neighbours: str = "none"
    clutter: float = 0.0


@dataclass(frozen=True)
class Scene:
    """RGB pixels, and the grids with their nodes in them. The first grid is the subject."""

    pixels: np.ndarray
    grids: list[Drawn]
    style: Style | None = None


def render(
    content: Content | None,
    setup: Setup,
    fonts: Fonts,
    rng: np.random.Generator,
    *,
    writers: Writers | None = None,
    decoy: str | None = None,
) -> Scene:
    style = setup.style
    page_cell = max(setup.cell * rng.uniform(1, 1.25), 26)
    longest = max(content.blocks.shape) if content else 8
    margin = max(setup.margins) + 0.8 + (0.12 * longest if setup.pose.roll else 0)
    page = lay_out(
        content,
        style,
        Hand.random(rng, fonts, writers),
        fonts,
        page_cell,
        margin,
        rng,
        decoy=decoy,
        neighbours=setup.neighbours,
        clutter=setup.clutter,
    )
    square = np.array([[0, 0], [8, 0], [0, 8], [8, 8]])
    shot = shoot(
        page.pixels,
        [grid.nodes for grid in page.grids],
        page.grids[0].nodes if page.grids else (square + margin) * page_cell,
        setup.cell / page_cell,
        setup.cell,
        np.array(setup.margins) * setup.cell,
        setup.pose,
        style.paper if style.on_screen else hue(rng, (0, 0.6), rng.uniform(0.1, 0.9)),
        rng,
    )
    pixels = spoil(shot.pixels, shot.shading, setup.cell, setup.damage, rng)
    pairs = zip(page.grids, shot.nodes, strict=True)
    return Scene(pixels, [replace(grid, nodes=nodes) for grid, nodes in pairs], style)


def random_setup(
    rng: np.random.Generator,
    fonts: Fonts,
    content: Content | None,
    *,
    cells: tuple[float, float] = (14, 56),
    worst_blur: float = 0.085,
    on_screen: bool | None = None,
) -> Setup:
    """Any house style, as a screenshot, a scan or a photo."""
    style = random_style(rng, fonts, content, on_screen)
    longest = max(content.shape) if content else 8
    if content and (content.has_small_print or content.gaps):
        # Small print needs more pixels, and stands less blur.
        cells, worst_blur = (cells[0] * 1.7, cells[1] * 1.3), worst_blur * 0.45
    cell = log_uniform(rng, cells[0], max(cells[1] * min(1, (9 / longest) ** 0.7), cells[0] * 1.3))

    def sometimes(chance: float, low: float = 0.2, high: float = 1.0) -> float:
        return rng.uniform(low, high) if rng.random() < chance else 0.0

    flat = rng.random() < (0.8 if style.on_screen else 0.18)
    if flat:
        pose = Pose(roll=0 if style.on_screen else rng.normal(0, 1))
        damage = Damage(
            blur=sometimes(0.3, 0.005, 0.4 * worst_blur),
            noise=0 if style.on_screen else sometimes(0.7, 1, 8),
            sharpen=sometimes(0.15),
            photocopy=not style.on_screen and style.tinting == "none" and rng.random() < 0.3,
            jpeg=int(rng.integers(45, 96)) if rng.random() < 0.5 else None,
        )
    else:
        paper = not style.on_screen
        pose = Pose(
            tilt=rng.uniform(0, 48 if rng.random() < 0.3 else 20),
            roll=rng.uniform(-45, 45) if rng.random() < 0.25 else rng.normal(0, 4),
            curl=sometimes(0.5 * paper),
            fold=sometimes(0.2 * paper),
            crumple=sometimes(0.2 * paper),
        )
        damage = Damage(
            shadow=sometimes(0.6),
            glare=sometimes(0.15),
            moire=sometimes(0.6 * style.on_screen),
            blur=rng.uniform(0.005, worst_blur * (1 if rng.random() < 0.35 else 0.35)),
            shake=sometimes(0.15, 0.02, worst_blur * 2.2),
            noise=log_uniform(rng, 0.8, 7),
            sharpen=sometimes(0.3),
            exposure=rng.uniform(0.45, 1.08),
            cast=rng.random(),
            haze=sometimes(0.4, 0.05, 0.35),
            jpeg=int(rng.integers(40, 96)),
        )
    tight = rng.random() < (0.4 if flat else 0.12)
    margins = rng.uniform(-0.08, 0.3, 4) if tight else rng.uniform(0.3, 2 + longest / 6, 4)
    return Setup(
        style,
        cell,
        tuple(margins),
        pose,
        damage,
        neighbours="any" if not tight and rng.random() < 0.3 else "none",
        clutter=0.25 if style.on_screen else 0.6,
    )
