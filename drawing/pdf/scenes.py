"""Whole scenes as PDF: one on a page of its own size, or series of them on paper. In points."""

import io
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import BinaryIO

import numpy as np
from PIL import Image
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader

from ..shapes import Scene
from ..theme import LIGHT, PRINT, Theme
from .pages import Area, Pages
from .painter import Painter

Figure = tuple[Scene, np.ndarray | None]
"""A scene, and any pixels that stand in its place."""

THEME: Theme = {**PRINT, "entry": LIGHT["entry"]}
USUAL_SIDE, LARGEST_CELL = 150 * mm, 16 * mm
SMALLEST_CELL = 7 * mm  # For options. If two figures side by side have smaller, one has the width.
HEADING, GAP = 14, 4 * mm


def draw_scene(file: BinaryIO, scene: Scene, title: str) -> None:
    pages, cell = Pages(file, "a4", title), min(USUAL_SIDE / scene.side, LARGEST_CELL)
    width, height = _size(scene, cell)
    pages.canvas.setPageSize((width, height))
    _draw(pages, (scene, None), Area(0, height, width, height))
    pages.canvas.save()


def draw_series(file: BinaryIO, paper: str, series: Sequence[tuple[str, Iterable[Figure]]]) -> None:
    """Each has a heading and starts a page. Its figures follow in rows, at one scale."""
    pages = Pages(file, paper, series[0][0])
    for heading, figures in series:
        body, figures = pages.body, iter(figures)
        pages.write(body.left, body.top - HEADING, *pages.fitted(heading, HEADING, body.width))
        first, room = next(figures), body.below(1.8 * HEADING)
        span = _size(first[0], 1)[0]
        across = 2 if body.width / 2 / span >= SMALLEST_CELL else 1
        slot, figures = body.width / across, chain([first], figures)
        while row := list(islice(figures, across)):
            cell = min(slot / span, LARGEST_CELL)
            tallest = max(_size(scene, 1)[1] for scene, _ in row)
            if cell * tallest > room.height and room.height < body.height - 2 * HEADING:
                pages.turn()
                room = body
            cell = min(cell, room.height / tallest)
            for place, figure in enumerate(row):
                width, height = _size(figure[0], cell)
                left = body.left + place * slot + (slot - width) / 2
                _draw(pages, figure, Area(left, room.top, width, height))
            room = room.below(cell * tallest + GAP)
        pages.turn()
    pages.canvas.save()


def _size(scene: Scene, cell: float) -> tuple[float, float]:
    left, top, right, bottom = scene.view
    return (right - left) * cell, (bottom - top) * cell


def _draw(pages: Pages, figure: Figure, area: Area) -> None:
    scene, pixels = figure
    if pixels is not None:
        Image.fromarray(pixels).save(jpeg := io.BytesIO(), "JPEG", quality=85, subsampling=0)
        pages.canvas.drawImage(ImageReader(jpeg), area.left, area.bottom, area.width, area.height)
        return
    cell = area.width / _size(scene, 1)[0]
    origin = area.left - scene.view[0] * cell, area.top + scene.view[1] * cell
    Painter(pages.canvas, pages.typesetter, origin, cell, THEME).paint(scene.shapes)
