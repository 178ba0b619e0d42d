"""Measure how the givens are printed, so that our digits can sit beside them."""

import colorsys
import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from ...drawing.marks import digit_marks
from ...drawing.places import Places
from ...drawing.raster.painter import Canvas, project, window
from ...drawing.raster.stencils import glyphs
from ...drawing.theme import BLUE, DARK, GREEN, LIGHT, MAGENTA, Colour, Theme
from ...engine import Cell
from ..grid.mesh import Floats, Mesh
from ..picture import Pixels
from .print_layout import LUMA, PrintLayout, white_cells

# Lengths are in cells.
HEIGHT_RANGE = (0.3, 0.76)  # Smaller is hard to read, and larger touches the lines.
MIN_GLYPH_HEIGHT = 0.2  # Anything lower is a speck or a pencil mark.
LINE_MARGIN = 0.05  # Left out of a sample, so that most of the grid line is too.
MAX_SOFTNESS = 0.018  # A quarter of our stroke: we follow a blurred photo only while legible.

MAX_SAMPLES = 9  # Givens measured: the median of more hardly differs.
SAMPLE_SIDE = 64  # Pixels, which measures a height to about 3%.
MIN_CONTRAST = 12  # Grey levels; less is the paper's grain.
SHARP_EDGE = 0.95  # Pixels: the blur that a perfectly sharp, anti-aliased edge measures as.
STEEPEST_SHARE = 0.05  # Of a digit's pixels: those in the middle of its edges.

# Grey levels of the paper.
LIGHT_CELL = 150  # On a dark theme, a lighter cell needs dark ink after all.
DARK_CELL = 55  # On a light page, a darker cell needs light ink, unless the whole photo is dim.

MIN_HUE_GAP = 50 / 360
# Chroma below these is a camera's colour cast, or a tint too pale to compete with ink.
MIN_PRINT_CHROMA = 40
MIN_PAPER_CHROMA = 70
MIN_PEN_CHROMA = 20  # A thin stroke is blurred into the paper, and keeps little of its colour.

PEN_SHARE = 0.04  # Of the middle of a written cell: the core of its strokes.

OPAQUE_WHITE = (253, 253, 253)  # Pure white would stay clear on a transparent picture.
UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


@dataclass(frozen=True, eq=False)
class PrintStyle:
    height: float  # Of a digit, in cell heights.
    centre: tuple[float, float]  # Its (x, y) within the cell.
    aspect: float  # A cell's width over its height, as on the flat page.
    softness: float  # The blur's sigma, in pixels.
    layout: PrintLayout
    dark_cells: np.ndarray  # Which cells need light ink.
    themes: tuple[Theme, Theme]  # For light paper and for dark.

    def paper(self, cell: Cell) -> Colour:
        red, green, blue = self.layout.papers[cell].round().astype(int).tolist()
        return red, green, blue

    @property
    def is_dark(self) -> bool:
        return bool(self.dark_cells[white_cells(self.layout.puzzle)].mean() > 0.5)


@dataclass(frozen=True, eq=False)
class _Sample:
    """One given, measured."""

    height: float
    centre: tuple[float, float]
    aspect: float | None  # The cell's, if the print's letters are as wide as ours.
    softness: float
    ink: Floats
    paper: Floats


def measure_style(pixels: Canvas, mesh: Mesh, layout: PrintLayout) -> PrintStyle:
    """Our digits take their size, place and softness from the givens. Their colour is unlike that
    of the givens and of the player's entries.
    """
    puzzle, papers, white = layout.puzzle, layout.papers, white_cells(layout.puzzle)
    givens = {mark.cell: mark.text for mark in digit_marks(puzzle, None) if layout.inked[mark.cell]}
    entries = [mark.cell for mark in digit_marks(puzzle, puzzle.entries) if mark.tone == "entry"]
    margin = layout.box + LINE_MARGIN / 2 if layout.box else LINE_MARGIN
    measured = (_measure_given(pixels, mesh, at, givens[at], margin) for at in _spread(givens))
    samples, paper = [sample for sample in measured if sample], _median(papers[white])
    cell_height, cell_width = mesh.cell_shape
    seen_aspect = cell_width / cell_height

    places = Places(puzzle)
    height = places.digit_height * layout.scale * min(1.0, seen_aspect)
    (x, y), aspects = (0.5, 0.5), [seen_aspect]
    # Among targets, the place of a digit is the one that they leave.
    if samples and not puzzle.cages:
        height = float(np.clip(_median([s.height for s in samples]), *HEIGHT_RANGE))
        x, y = _median([s.centre for s in samples]).tolist()
        aspects = [s.aspect for s in samples if s.aspect] or aspects
    if samples:
        softness = float(_median([s.softness for s in samples]))
        ink = _median([s.ink for s in samples])
        ground = _median([s.paper for s in samples])
        dark_page = ink @ LUMA > ground @ LUMA
        # Dividing by the paper takes the colour of the light out of the print.
        print_colour = ink if dark_page else 255 * ink / np.maximum(ground, 1)
    else:
        softness, print_colour = 0.0, np.zeros(3)
        dark_page = layout.has_light_ink and paper @ LUMA < LIGHT_CELL

    # Cells that look oblong are either printed so or seen at a slant, and only the print's
    # width tells which. Beyond those two, it would just be the width of another typeface.
    aspect = float(_median([1.0, float(_median(aspects)), seen_aspect]))
    darkest_for_dark_ink = LIGHT_CELL if dark_page else min(DARK_CELL, paper @ LUMA / 2)
    rivals = [(print_colour, MIN_PRINT_CHROMA), (paper, MIN_PAPER_CHROMA)]
    if entries:
        # Most pens are blue, and one that measures as grey may still look it.
        rivals.append((np.array(BLUE[0]), 0))
        rivals += [(pen, MIN_PEN_CHROMA) for pen in _pens(pixels, mesh, entries, papers)]
    on_light, on_dark = _distinct_colour(rivals)
    return PrintStyle(
        height=height,
        centre=(x, y),
        aspect=aspect,
        softness=min(softness, MAX_SOFTNESS * min(cell_height, cell_width)),
        layout=layout,
        dark_cells=papers @ LUMA < darkest_for_dark_ink,
        themes=(
            {**LIGHT, "solution": on_light, "paper": OPAQUE_WHITE},
            {**DARK, "solution": on_dark},
        ),
    )


def cell_frame(mesh: Mesh, cell: Cell) -> np.ndarray:
    return quad_frame(mesh.part(*cell, 1, 1).corners)


def quad_frame(quad: Floats) -> np.ndarray:
    """The homography from the unit square to these corners, clockwise from the top left."""
    return cv2.getPerspectiveTransform(UNIT_SQUARE, quad.astype(np.float32))


def _spread(cells: Collection[Cell]) -> list[Cell]:
    return sorted(cells)[:: max(1, math.ceil(len(cells) / MAX_SAMPLES))]


def _pens(
    pixels: Canvas, mesh: Mesh, entries: Collection[Cell], papers: Floats
) -> Iterator[Floats]:
    """The colour of a few entries, without that of the light. They may be in several pens."""
    for cell in _spread(entries):
        middle = _crop(pixels, cell_frame(mesh, cell), (0.2, 0.2, 0.8, 0.8))[0].reshape(-1, 3)
        if len(middle):
            paper, count = papers[cell], math.ceil(PEN_SHARE * len(middle))
            ink = middle[np.argsort(np.abs((middle - paper) @ LUMA))[-count:]].mean(axis=0)
            yield ink if ink @ LUMA > paper @ LUMA else 255 * ink / np.maximum(paper, 1)


def _median(values: ArrayLike) -> Floats:
    """Along the first axis. NumPy's own imports its masked arrays, which outlasts the drawing."""
    ordered = np.sort(np.asarray(values, np.float32), axis=0)
    return ordered[len(ordered) // 2]


def _measure_given(
    pixels: Canvas, mesh: Mesh, cell: Cell, text: str, margin: float
) -> _Sample | None:
    """None where no digit stands clear of the lines."""
    frame = cell_frame(mesh, cell)
    step = (1 - 2 * margin) / SAMPLE_SIDE
    first = margin + step / 2
    to_cell = np.array([[step, 0, first], [0, step, first], [0, 0, 1]])
    to_index = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]])
    crop, (left, top) = _crop(pixels, frame, (0, 0, 1, 1))
    if crop.size == 0:
        return None
    to_index[:2, 2] -= left, top
    patch = cv2.warpPerspective(
        crop,
        to_index @ frame @ to_cell,
        (SAMPLE_SIDE, SAMPLE_SIDE),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    ).astype(np.float32)

    paper = _median(patch[::4, ::4].reshape(-1, 3))
    difference = np.abs(patch @ LUMA - paper @ LUMA)
    inset = SAMPLE_SIDE // 6
    contrast = float(difference[inset:-inset, inset:-inset].max())
    if contrast < MIN_CONTRAST:
        return None
    glyph = _glyph_mask(difference > contrast / 2, MIN_GLYPH_HEIGHT / step)
    if not glyph.any():
        return None

    x, y, width, height = (side * step for side in cv2.boundingRect(glyph.view(np.uint8)))
    x, y = x + margin, y + margin
    digit, _ = _crop(pixels, frame, (x, y, x + width, y + height))
    if digit.size == 0:
        return None
    ours = glyphs(text, SAMPLE_SIDE).width
    return _Sample(
        height=height,
        centre=(x + width / 2, y + height / 2),
        # The width of a 1 depends on its foot, and pairs are often squeezed.
        aspect=ours * height / width if len(text) == 1 and text != "1" else None,
        softness=_softness(digit, contrast),
        ink=patch[glyph & (difference >= _median(difference[glyph]))].mean(axis=0),
        paper=paper,
    )


def _crop(
    pixels: Canvas, frame: np.ndarray, box: tuple[float, float, float, float]
) -> tuple[Pixels, tuple[int, int]]:
    rows, cols = window(project(frame, box), pixels, margin=1)
    return pixels[rows, cols], (cols.start, rows.start)


def _glyph_mask(inked: np.ndarray, min_height: float) -> np.ndarray:
    """The tall blobs that do not reach the sample's border, as what is left of a line does."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(inked.view(np.uint8))
    starts, sizes = stats[:, :2], stats[:, 2:4]
    keep = ((starts > 0) & (starts + sizes < SAMPLE_SIDE)).all(axis=1) & (sizes[:, 1] >= min_height)
    keep[0] = False
    return keep.take(np.asarray(labels, np.int32))


def _softness(digit: Pixels, contrast: float) -> float:
    """A step blurred by a Gaussian is at its steepest contrast / (sigma × √(2π))."""
    grey = cv2.cvtColor(digit, cv2.COLOR_RGB2GRAY)
    across, down = (cv2.Sobel(grey, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    slopes = cv2.magnitude(across, down).ravel()
    rank = int(len(slopes) * (1 - STEEPEST_SHARE))
    steepest = max(float(np.partition(slopes, rank)[rank:].mean()), 1.0)
    sigma = contrast / (steepest * math.sqrt(2 * math.pi))
    return math.sqrt(max(0.0, sigma**2 - SHARP_EDGE**2))


def _distinct_colour(rivals: list[tuple[np.ndarray, int]]) -> tuple[Colour, Colour]:
    """The first colour unlike every rival that has at least its stated chroma."""
    taken = [_hue(colour) for colour, min_chroma in rivals if np.ptp(colour) >= min_chroma]

    def distinctness(candidate: tuple[Colour, Colour]) -> float:
        gaps = (abs((_hue(candidate[0]) - hue + 0.5) % 1 - 0.5) for hue in taken)
        return min([MIN_HUE_GAP, *gaps])

    return max((BLUE, GREEN, MAGENTA), key=distinctness)


def _hue(colour: Colour | np.ndarray) -> float:
    return colorsys.rgb_to_hsv(*map(float, colour))[0]
