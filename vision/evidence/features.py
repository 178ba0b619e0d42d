"""What the networks for cells and walls are shown and give back. Training uses the same."""

import cv2
import numpy as np

from ..grid.mesh import Floats
from ..grid.straighten import CELL, MARGIN, FlatGrid
from .signs import SIGNS

# The columns that `cells` gives for each cell. `comparison` gives the first two.
SIGN_LOGITS = slice(len(SIGNS))
ENTRY_LOGIT = len(SIGNS)
TURN_LOGITS = slice(ENTRY_LOGIT + 1, ENTRY_LOGIT + 5)

# Added to the paper's brightness before dividing by it, so that black paper stays quiet.
DARKEST_PAPER = 16
# Ink fainter than this share of the paper's brightness is not amplified further.
FAINTEST_INK = 0.1
# An edge is averaged along its length in this many parts, leaving out the crossings.
EDGE_PARTS = 3
EDGE_FEATURES = EDGE_PARTS * 2 * MARGIN * 3
INK_MEASURES = 18
# A sign's shape is sampled at this many rows and columns, this many pixels apart.
SHAPE_SAMPLES = (12, 10)
SHAPE_PITCH = 1.7
# In a close-up a sign's ink has this standard deviation from top to bottom, in pixels.
CLOSE_UP_SPREAD = 5.0
LARGEST_ZOOM = 1.6


def cell_ink(flat: FlatGrid) -> Floats:
    """Each cell's ink against its own paper, by cell, colour, y and x.

    The strongest print in the grid is about 1, whether dark on light or light on dark.
    """
    cells = np.ascontiguousarray(flat.cells.transpose(0, 1, 4, 2, 3)).reshape(-1, 3, CELL, CELL)
    inner = cells[:, :, 5:-5:2, 5:-5:2].reshape(len(cells), 3, -1).astype(np.float32)
    paper = np.sort(inner, axis=2)[:, :, inner.shape[2] // 2, None]
    detail = paper - inner
    gain = _gain(paper, light_on_dark=bool((detail * detail * detail).sum() < 0))
    peaks = np.sort((detail * gain).mean(1).max(1))
    gain /= max(peaks[-1 - len(peaks) // 20], FAINTEST_INK)
    ink = paper[..., None] - cells
    ink *= gain[..., None]
    return np.clip(ink, -2, 2, out=ink)


def ink_measures(flat: FlatGrid, ink: Floats) -> Floats:
    """For each cell of `cell_ink`: its ink's and paper's colours, and the ink's place and amount.

    These differ between a printer and a player, and can be compared exactly between cells.
    """
    middle = (slice(None), slice(None), slice(4, -4), slice(4, -4))
    colours = flat.cells.transpose(0, 1, 4, 2, 3).reshape(-1, 3, CELL, CELL)[middle] / np.float32(
        128
    )
    cover, strokes = _cover_and_strokes(ink)
    peak = cover.max((1, 2))
    cover /= peak[:, None, None]
    core, bare = cover * cover, (cover < 0.15) + np.float32(1e-3)
    core *= core
    core, bare = (share / share.sum((1, 2), keepdims=True) for share in (core, bare))
    dark, paper = (np.einsum("ncyx,nyx->nc", colours, share) for share in (core, bare))
    places = np.linspace(-4, 4, cover.shape[1], dtype=np.float32)
    shape = []
    for profile in (strokes.sum(1), strokes.sum(2)):
        profile = profile / profile.sum(1, keepdims=True)
        centre = profile @ places
        shape += [centre, np.sqrt((profile @ places**2 - centre**2).clip(0)) - 1.3]
    ratio = np.log((dark + 0.05) / (paper + 0.05))
    tints = [4 * (colour - colour.mean(1, keepdims=True)) for colour in (dark, paper, ratio)]
    levels = [dark.mean(1) - 1, paper.mean(1) - 1, ratio.mean(1), np.log(peak + 0.05) * 2]
    return np.column_stack([*tints, *levels, *shape, cover.mean((1, 2)) * 8 - 1]).astype(np.float32)


def ink_shapes(ink: Floats) -> Floats:
    """Each cell's sign, centred, as a unit vector: two casts of one type have a product near 1."""
    cover, strokes = _cover_and_strokes(ink)
    places = np.arange(cover.shape[1], dtype=np.float32)
    samplers = []
    for profile, count in zip((strokes.sum(2), strokes.sum(1)), SHAPE_SAMPLES, strict=True):
        centres = profile @ places / profile.sum(1)
        points = centres[:, None] + (places[:count] - (count - 1) / 2) * SHAPE_PITCH
        samplers.append((1 - np.abs(points[..., None] - places) / SHAPE_PITCH).clip(0))
    down, across = samplers
    shapes = (down @ cover @ across.transpose(0, 2, 1)).reshape(len(ink), -1)
    shapes -= shapes.mean(1, keepdims=True)
    return shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + np.float32(1e-6))


def close_ups(ink: Floats) -> Floats:
    """Each cell's sign centred and, if it is small, enlarged."""
    places, middle = np.arange(4, CELL - 4), (CELL - 1) / 2
    zoomed = np.empty_like(ink)
    for index, strokes in enumerate(_cover_and_strokes(ink)[1]):
        down, across = strokes.sum(1) / strokes.sum(), strokes.sum(0) / strokes.sum()
        y, x = down @ places, across @ places
        spread = max(np.sqrt(down @ (places - y) ** 2), CLOSE_UP_SPREAD / LARGEST_ZOOM)
        zoom = max(CLOSE_UP_SPREAD / spread, 1)
        zoomed[index] = cv2.warpAffine(
            ink[index].transpose(1, 2, 0),
            np.array([[zoom, 0, middle - zoom * x], [0, zoom, middle - zoom * y]]),
            (CELL, CELL),
            flags=cv2.INTER_CUBIC,
            borderMode=cv2.BORDER_REPLICATE,
        ).transpose(2, 0, 1)
    return zoomed


def edge_profiles(flat: FlatGrid) -> Floats:
    """Cross-sections of the edge to the right of each node, then of the edge below it.

    Indexed by direction, feature, row and column; zero where a node has no such edge.
    """
    rows, cols = flat.shape
    along_rows = _sections(flat.pixels, rows, cols)
    along_cols = _sections(cv2.transpose(flat.pixels), cols, rows)
    sections = np.concatenate([along_rows, along_cols])
    paper = np.sort(sections, axis=2)[:, :, sections.shape[2] // 2, None]
    detail = paper - sections
    ink = detail * _gain(paper, light_on_dark=bool((detail * detail * detail).sum() < 0))
    ink /= max(float(np.quantile(ink.mean(1).max(1), 0.85)), FAINTEST_INK / 2)
    ink = ink.clip(-2, 2).reshape(-1, EDGE_FEATURES)
    profiles = np.zeros((2, EDGE_FEATURES, rows + 1, cols + 1), np.float32)
    profiles[0, :, :, :-1] = ink[: len(along_rows)].T.reshape(-1, rows + 1, cols)
    profiles[1, :, :-1, :] = ink[len(along_rows) :].reshape(cols + 1, rows, -1).T
    return profiles


def _cover_and_strokes(ink: Floats) -> tuple[Floats, Floats]:
    """The grey ink clear of the cell's edges, and its darkest part."""
    cover = ink[:, :, 4:-4, 4:-4].mean(1).clip(1e-3)
    return cover, (cover / cover.max((1, 2), keepdims=True) - 0.35).clip(0)


def _sections(pixels: np.ndarray, rows: int, cols: int) -> Floats:
    """For each horizontal edge and colour, the parts' cross-sections end to end."""
    lines = (np.arange(rows + 1)[:, None] * CELL + np.arange(2 * MARGIN)).ravel()
    eighth = CELL // 8
    bands = pixels[lines, MARGIN - eighth : -MARGIN - eighth].astype(np.float32)
    # Shifted by an eighth of a cell, the first of each four quarters straddles a crossing.
    quarters = cv2.resize(bands, (cols * 4, len(lines)), interpolation=cv2.INTER_AREA)
    parts = quarters.reshape(rows + 1, 2 * MARGIN, cols, 4, 3)[:, :, :, 1:]
    return np.asarray(parts.transpose(0, 2, 4, 3, 1), np.float32).reshape((rows + 1) * cols, 3, -1)


def _gain(paper: Floats, light_on_dark: bool) -> Floats:
    """Turns a drop from the paper's level into a share of the range that ink can use."""
    brightness = paper.mean(1, keepdims=True)
    if light_on_dark:
        return -1 / (255 - brightness + DARKEST_PAPER)
    return 1 / (brightness + DARKEST_PAPER)
