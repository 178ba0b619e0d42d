"""Laying out a flat page around one grid."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from .clutter import draw_clutter, draw_text, show_through, texture
from .content import Content
from .decoys import DECOYS, decoy_content, draw_decoy
from .fonts import Fonts
from .grid import draw_grid
from .handwriting import Hand
from .invent import random_content
from .paint import flat, log_uniform
from .screen import draw_coordinates, draw_keypad
from .style import Style


@dataclass(frozen=True)
class Drawn:
    content: Content
    nodes: np.ndarray
    decoy: str | None = None


@dataclass(frozen=True)
class Page:
    """The first grid is the subject."""

    pixels: np.ndarray
    grids: list[Drawn]


def lay_out(
    content: Content | None,
    style: Style,
    hand: Hand,
    fonts: Fonts,
    cell: float,
    margin: float,
    rng: np.random.Generator,
    *,
    decoy: str | None = None,
    neighbours: str = "none",
    clutter: float = 0.65,
) -> Page:
    """`margin` is in cells. `neighbours` is "none", "decoys" or "any"; `clutter` is a chance."""
    rows, cols = content.blocks.shape if content else (8, 8)
    size = np.array([cols * cell * style.aspect, rows * cell])
    width, height = (size + 2 * margin * cell).astype(int)
    page = flat(height, width, style.paper)
    origin = margin * cell + rng.random(2)
    if rng.random() < (clutter if content else 0.5):
        draw_clutter(page, cell, style, fonts, rng)
    elif not content or rng.random() < (0.2 if style.on_screen else 0.6):
        page[:] = texture(height, width, cell, rng)
    grids: list[Drawn] = []
    if not content:
        return Page(page, grids)

    gutter = cell * (style.second_frame + log_uniform(rng, 0.12, 1.8))
    _blank(page, origin - gutter, origin + size + gutter, style)
    if rng.random() < 0.5:
        _caption(page, origin, size, cell, style, fonts, rng)
    if style.on_screen and clutter and neighbours == "none" and rng.random() < 0.5:
        draw_keypad(page, origin, size, cell, style, rng)
    if neighbours != "none":
        for side in rng.permutation(4)[: rng.choice([1, 1, 2])]:
            beside = _neighbour(page, origin, size, cell, side, style, hand, neighbours, grids, rng)
            grids += [beside] if beside else []
    place = (origin[0], origin[1])
    if decoy:
        nodes = draw_decoy(page, place, cell, decoy, content, style, hand, rng)
    else:
        nodes = draw_grid(page, place, cell, content, style, hand, rng)
    if clutter and rng.random() < 0.07:
        draw_coordinates(page, nodes, cell, style, rng)
    if not style.on_screen:
        if rng.random() < 0.06:
            _punch(page, nodes, cell, rng)
        if rng.random() < 0.35:
            show_through(page, cell, style, rng)
    return Page(page, [Drawn(content, nodes, decoy), *grids])


def _blank(page: np.ndarray, first: np.ndarray, last: np.ndarray, style: Style) -> None:
    paper = [float(part) for part in style.paper]
    cv2.rectangle(page, first.astype(int).tolist(), last.astype(int).tolist(), paper, -1)


def _caption(
    page: np.ndarray,
    origin: np.ndarray,
    size: np.ndarray,
    cell: float,
    style: Style,
    fonts: Fonts,
    rng: np.random.Generator,
) -> None:
    """A title or small print against the frame, sometimes in a bar as deep as a row."""
    depth, gap = cell * rng.uniform(0.35, 1.1), cell * rng.choice([0, rng.uniform(0.05, 0.4)])
    top = origin[1] - gap - depth if rng.random() < 0.7 else origin[1] + size[1] + gap
    area = page[max(int(top), 0) : max(int(top + depth), 0), int(origin[0]) :][:, : int(size[0])]
    if not area.size:
        return
    reversed_out = rng.random() < 0.35
    ground, ink = (style.heavy_ink, style.paper) if reversed_out else (style.paper, style.heavy_ink)
    area[:] = ground
    words = area[:, : int(area.shape[1] * rng.uniform(0.3, 1)) + 1]
    draw_text(words, depth * 0.6, ink, fonts, rng)
    if rng.random() < 0.3:
        cv2.rectangle(area, (0, 0), (area.shape[1], area.shape[0]), style.heavy_ink, 2)


def _neighbour(
    page: np.ndarray,
    origin: np.ndarray,
    size: np.ndarray,
    cell: float,
    side: int,
    style: Style,
    hand: Hand,
    allowed: str,
    taken: list[Drawn],
    rng: np.random.Generator,
) -> Drawn | None:
    decoy = str(rng.choice(DECOYS)) if allowed == "decoys" or rng.random() < 0.3 else None
    content = decoy_content(decoy, rng) if decoy else random_content(rng, played=0.1)
    twin = not decoy and rng.random() < 0.5
    its_cell = cell if twin else max(cell * log_uniform(rng, 0.25, 0.9), 7)
    if content.blocks.size > 170:
        content = content.corner(9)
    its_size = np.array(content.blocks.shape[::-1]) * its_cell * np.array([style.aspect, 1])
    gap = cell * (2 * style.second_frame + log_uniform(rng, 0.25, 1.6))
    axis, before = side % 2, side < 2
    place = origin + (0 if twin else rng.uniform(-0.2, 0.6) * size)
    place[axis] = origin[axis] + (-gap - its_size[axis] if before else size[axis] + gap)
    for other in taken:
        if (place < other.nodes[-1, -1] + cell).all() and (
            place + its_size > other.nodes[0, 0] - cell
        ).all():
            return None
    _blank(page, place - gap / 2, place + its_size + gap / 2, style)
    corner = (place[0], place[1])
    if decoy:
        nodes = draw_decoy(page, corner, its_cell, decoy, content, style, hand, rng)
    else:
        nodes = draw_grid(
            page, corner, its_cell, content, replace(style, notes=0, tiles=None), hand, rng
        )
    return Drawn(content, nodes, decoy)


def _punch(page: np.ndarray, nodes: np.ndarray, cell: float, rng: np.random.Generator) -> None:
    """Binder holes through the frame."""
    shade = float(rng.integers(20, 255))
    for y in rng.uniform(nodes[0, 0, 1], nodes[-1, 0, 1], 2):
        centre = int(nodes[0, 0, 0] - cell * rng.uniform(0.1, 0.3)), int(y)
        cv2.circle(page, centre, int(cell * 0.33), (shade,) * 3, -1, cv2.LINE_AA)
