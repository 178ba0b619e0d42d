"""One grid's place on a page, and what all who draw it share."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from puzzlelens.engine import Cell

from .content import Content
from .fonts import Cut
from .handwriting import Hand
from .paint import Colour, brightness, paint_centred, text_cover
from .style import Style

# Where a highlight leaves less contrast than this, an app turns the digit black or white.
LEAST_CONTRAST = 45


@dataclass(frozen=True)
class Canvas:
    """`xs` and `ys` are the lines of the lattice, in pixels of `page`."""

    page: np.ndarray
    xs: np.ndarray
    ys: np.ndarray
    content: Content
    style: Style
    hand: Hand
    rng: np.random.Generator
    grounds: dict[Cell, Colour] = field(default_factory=dict)
    """The colour that each cell has been filled with."""

    @cached_property
    def size(self) -> float:
        return float(min(self.xs[1] - self.xs[0], self.ys[1] - self.ys[0]))

    @property
    def has_boxes(self) -> bool:
        return self.content.gaps and self.style.clues.box < 1

    @property
    def room(self) -> float:
        """What a digit's height is a share of."""
        return self.size * (self.style.clues.box if self.has_boxes else 1)

    @cached_property
    def unruled(self) -> np.ndarray:
        """The black cells with no sum that reach the grid's edge, where those are left out."""
        black = self.content.black
        if black is None or not self.content.sums or self.style.clues.blank != "absent":
            return np.zeros(self.content.shape, bool)
        blank = black.copy()
        blank[tuple(np.transpose(list(self.content.sums)))] = False
        regions = cv2.connectedComponents(
            np.pad(blank, 1, constant_values=True).astype(np.uint8), connectivity=4
        )[1]
        return regions[1:-1, 1:-1] == regions[0, 0]

    def box(self, cell: Cell, inset: float = 0.0) -> np.ndarray:
        """Left, top, right and bottom."""
        row, col = cell
        box = np.array([self.xs[col], self.ys[row], self.xs[col + 1], self.ys[row + 1]])
        return box + inset * self.size * np.array([1, 1, -1, -1])

    def at(self, cell: Cell, x: float, y: float) -> np.ndarray:
        left, top, right, bottom = self.box(cell)
        return np.array([left + x * (right - left), top + y * (bottom - top)])

    def centre(self, cell: Cell) -> np.ndarray:
        return self.at(cell, 0.5, 0.5)

    def ink_on(self, cell: Cell, ink: Colour) -> Colour:
        ground = self.grounds[cell]
        if (
            abs(brightness(ink) - brightness(ground)) >= LEAST_CONTRAST
            or ground == self.style.paper
        ):
            return ink
        return (255, 255, 255) if brightness(ground) < 140 else (0, 0, 0)

    def set(self, cell: Cell, sign: str, font: str, cut: Cut, height: float, ink: Colour) -> None:
        style, room, ink = self.style, self.room, self.ink_on(cell, ink)
        sign = sign.lower() if style.lower_case else sign
        cover = text_cover(font, sign, height * room, style.digit_stretch, room, cut)
        shift = self.rng.normal(style.digit_shift, (style.digit_drift, style.digit_drift / 3))
        paint_centred(self.page, cover, *(self.centre(cell) + shift * room), ink)

    def write(self, cell: Cell, sign: str, ink: Colour, strength: float = 1.0) -> None:
        style, rng = self.style, self.rng
        cover = self.hand.write(sign, style.entry_height * self.room * rng.uniform(0.87, 1.13), rng)
        place = self.centre(cell) + rng.normal(0, style.untidiness, 2) * self.room
        paint_centred(self.page, (cover * strength).clip(0, 1), *place, ink)
