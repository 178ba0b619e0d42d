"""House styles: how a publisher or an app draws a grid. Lengths are in cells."""

from dataclasses import dataclass, field

from .fonts import PLAIN, Cut
from .paint import Colour, brightness


@dataclass(frozen=True)
class ClueStyle:
    """Cages, their numbers, signs, black cells and tinted houses."""

    font: str | None = None
    """By default, that of the givens."""
    cut: Cut = PLAIN
    ink: Colour = (25, 25, 25)
    height: float = 0.2
    stretch: float = 1.0
    margin: tuple[float, float] = (0.08, 0.08)
    operators: dict[str, str] = field(default_factory=lambda: {"-": "−", "*": "×", "/": "÷"})
    spaced: bool = False
    wraps: bool = False

    outline: str = "inset"
    """Of a cage: "inset", "tint", "both", or "on the line"."""
    outline_ink: Colour = (60, 60, 60)
    inset: float = 0.09
    outline_width: float = 0.018
    dash: float = 0.14
    duty: float = 0.6
    breaks_outline: bool = True

    box: float = 0.66
    """The side of a separate box; at 1 the grid is continuous."""
    box_radius: float = 0.0
    box_line: float = 0.022
    box_fill: Colour | None = None
    sign_size: tuple[float, float] = (0.16, 0.2)
    sign_line: float | None = 0.028
    """None for a filled triangle."""

    black: Colour = (70, 70, 74)
    blank: str = "filled"
    """A black cell with no sum: "filled", "split", "hatched", or "absent" outside the puzzle."""
    white_halves: bool = False
    black_outline: float = 0.0
    slash_ink: Colour = (245, 245, 245)
    slash_reach: float = 1.0
    sum_ink: Colour = (250, 250, 250)
    sum_height: float = 0.27
    sum_place: tuple[float, float] = (0.72, 0.3)

    house_tint: Colour = (205, 208, 214)
    diagonal: str = "tint"
    """Or "line", "dashes" or "dots"."""
    foreign_ink: Colour = (185, 185, 185)
    """Of thermometers and the like."""


@dataclass(frozen=True)
class Style:
    font: str
    cut: Cut = PLAIN
    paper: Colour = (250, 248, 243)
    heavy_ink: Colour = (25, 25, 25)
    thin_ink: Colour = (90, 90, 90)
    digit_ink: Colour = (20, 20, 20)
    second_ink: Colour | None = None
    """Some publishers print part of the givens in another colour."""
    heavy: float = 0.06
    thin: float = 0.016
    frame: float = 0.07
    second_frame: float = 0.0
    dashes: int = 0
    tiles: float | None = None
    """The radius of the corners, where cells are tiles on a ground of `heavy_ink`."""
    hand_drawn: bool = False
    aspect: float = 1.0
    digit_height: float = 0.52
    digit_stretch: float = 1.0
    digit_shift: tuple[float, float] = (0.0, 0.0)
    digit_drift: float = 0.0
    """How far each sign strays from there."""
    lower_case: bool = False
    tinting: str = "none"
    """What is tinted: "blocks", "alternate" ones, "givens", "discs" behind them, "entries", or
    random "cells"."""
    tints: tuple[Colour, ...] = ((235, 235, 232),) * 6
    highlights: bool = False
    entry_ink: Colour = (35, 55, 160)
    error_ink: Colour | None = None
    """Apps show wrong entries in a second colour."""
    entry_height: float = 0.6
    untidiness: float = 0.05
    entry_font: str | None = None
    """Entries are typed in this font; without one they are written by hand."""
    entry_cut: Cut = PLAIN
    second_style: str = "entries"
    """Which signs are the written, coloured or weaker ones: "entries", "givens", or "" if mixed."""
    notes: float = 0.0
    smudges: float = 0.0
    scribbles: float = 0.0
    on_screen: bool = False
    clues: ClueStyle = ClueStyle()

    @property
    def is_dark(self) -> bool:
        return brightness(self.paper) < 120
