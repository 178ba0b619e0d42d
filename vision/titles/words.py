"""The words on a page and where they lie: from a PDF's own text, or read by Tesseract."""

import math
import shutil
from collections.abc import Sequence

import cv2
import numpy as np

from ..grid.mesh import Floats, Mesh
from ..grid.straighten import shrink
from ..picture import Picture, Word

# In pixels, for Tesseract. Captions on a grid this wide are 25 to 60 high.
GRID_WIDTH, LONGEST_SIDE = 640, 3200
FRAME = 0.15  # In cells: how far a grid's ink reaches past its mesh.
PAPER_BLUR = 41  # In pixels: wider than any stroke.
FAINTEST_INK, FEWEST_INKED = 170, 30  # A grey level, and how many pixels a word has at least.
LARGEST_SIGN = 90  # In pixels.
WORD_FILL = 0.3  # Of its box: letters that run together ink more than this, and frames less.
LEAST_CONFIDENCE = 50  # Of 100.
PATIENCE = 60  # Seconds.


def recognise(picture: Picture, meshes: Sequence[Mesh], zones: Sequence[Floats]) -> list[Word]:
    """The words in these outlines and outside the grids; none without Tesseract."""
    if not shutil.which("tesseract"):
        return []
    sheet, placing = _sheet(picture, meshes, zones)
    if np.count_nonzero(sheet < FAINTEST_INK) < FEWEST_INKED:
        return []
    import pytesseract  # Slow to import.
    from PIL import Image

    image = Image.fromarray(sheet)
    image.format = "PPM"  # Or it would be compressed for its way to the program.
    try:
        config = "--psm 11 --dpi 200 -c tessedit_do_invert=0"
        table = pytesseract.image_to_data(image, config=config, timeout=PATIENCE)
    except RuntimeError:  # A title is not worth the page's puzzles.
        return []
    back, words = cv2.invertAffineTransform(placing), []
    for row in str(table).splitlines()[1:]:
        *_, left, top, width, height, confidence, text = row.split("\t")
        if text.strip() and float(confidence) >= LEAST_CONFIDENCE:
            x, y, right, bottom = (
                int(left),
                int(top),
                int(left) + int(width),
                int(top) + int(height),
            )
            box = np.array([[x, y], [right, y], [right, bottom], [x, bottom]])
            words.append(Word(text.strip(), _moved(box, back), float(confidence)))
    return words


def _sheet(
    picture: Picture, meshes: Sequence[Mesh], zones: Sequence[Floats]
) -> tuple[np.ndarray, np.ndarray]:
    """The zones upright, evenly lit and without their grids; and the map from the picture."""
    across = np.array([mesh.corners[1] - mesh.corners[0] for mesh in meshes])
    widths = np.linalg.norm(across, axis=1)
    x, y = across[np.argmax(widths)]
    placing = cv2.getRotationMatrix2D((0, 0), math.degrees(math.atan2(y, x)), 1)
    points = _moved(np.concatenate(zones), placing)
    scale = min(GRID_WIDTH / np.median(widths), LONGEST_SIDE / np.ptp(points, axis=0).max())
    placing[:, 2] = -points.min(0)
    placing *= scale
    width, height = np.ceil(np.ptp(points, axis=0) * scale).astype(int)
    grey, shrunk = shrink(cv2.cvtColor(picture.pixels(), cv2.COLOR_RGB2GRAY), float(scale))
    sheet = cv2.warpAffine(
        grey,
        placing / [shrunk, shrunk, 1],
        (width, height),
        flags=cv2.INTER_CUBIC,
        borderMode=cv2.BORDER_REPLICATE,
    )
    wanted = np.zeros_like(sheet)
    for outline, value in [*((zone, 1) for zone in zones), *((_inked(x), 0) for x in meshes)]:
        cv2.fillPoly(wanted, [_moved(outline, placing).round().astype(np.int32)], (value,))
    if np.median(sheet[::8, ::8]) < 80:  # Light on dark, as on a screen.
        sheet = 255 - sheet
    sheet = cv2.GaussianBlur(sheet, (3, 3), 0)
    paper = cv2.morphologyEx(sheet, cv2.MORPH_CLOSE, np.ones((PAPER_BLUR, PAPER_BLUR), np.uint8))
    # A little brighter than the paper, so that its grain turns white.
    sheet = cv2.divide(sheet, paper, scale=290)
    seen = np.zeros_like(sheet)
    edges = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (picture.width, picture.height)
    cv2.fillPoly(seen, [_moved(edges, placing).round().astype(np.int32)], (1,))
    sheet[(wanted == 0) | (seen == 0)] = 255
    sheet[_not_text(sheet)] = 255
    return sheet, placing


def _not_text(sheet: np.ndarray) -> np.ndarray:
    """Rules, frames and the ring around a number, any of which hides words from Tesseract."""
    _, labels, figures, _ = cv2.connectedComponentsWithStats((sheet < FAINTEST_INK).view(np.uint8))
    width, height, area = figures[:, 2:].T
    is_blurred_word = (height > LARGEST_SIGN / 8) & (area > WORD_FILL * width * height)
    unwanted = (height > LARGEST_SIGN) | ((width > LARGEST_SIGN) & ~is_blurred_word)
    unwanted[0] = False
    return cv2.dilate(unwanted[labels].view(np.uint8), np.ones((5, 5), np.uint8)) > 0


def _inked(mesh: Mesh) -> Floats:
    rows, cols = ([-FRAME, *range(1, count), count + FRAME] for count in (mesh.rows, mesh.cols))
    return Mesh(mesh.locate(rows, cols)).outline


def _moved(points: np.ndarray, affine: np.ndarray) -> np.ndarray:
    return points @ affine[:, :2].T + affine[:, 2]
