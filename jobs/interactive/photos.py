"""Pictures for the page: a straightened grid, a small copy, and a photo that is drawn on."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from ...engine import Puzzle
from ...engine.errors import InvalidPuzzleError, UnreadableInputError, UsageError
from ...formats.saved_game import Game
from ...vision.grid.mesh import Mesh
from ...vision.grid.straighten import resample, shrink
from ...vision.overlay.annotate import annotate
from ...vision.picture import Picture, memory_limit
from ...vision.picture.load import open_pictures
from ...vision.picture.save import encode
from ...vision.reading import Doubt, Reading
from ..check import CheckAnswer
from ..common.reading import read_typed
from ..common.record import Record
from ..common.wording import caveats, summary, verdict_on_entries
from ..hint import HintAnswer, HintOptions
from ..solve import SolveAnswer

Show = Literal["solution", "mistakes", "hint"]

CROP_CELL = 64  # Pixels.
CROP_MARGIN = CROP_CELL // 4
# What the reader has decoded already, or little more: a finer copy means decoding again.
CROP_DETAIL = 32
PREVIEW_SIDE = 1600
SMALLEST_CELL = 3  # Pixels.


@dataclass(frozen=True)
class DrawnPhoto:
    suffix: str
    file: bytes
    text: str
    """What the marks say, for a small screen or a screen reader."""
    solved: int
    """How many of its grids have exactly one solution."""


def photo_fields(picture: Picture, mesh: Mesh) -> Record:
    """What a record needs for its grid to be shown, and later drawn on."""
    pixels = picture.pixels(CROP_DETAIL / mesh.cell_size)
    crop = resample(pixels, mesh, pixels.shape[1] / picture.width, CROP_CELL, CROP_MARGIN)
    return {"mesh": mesh.nodes.astype(float).round(1).tolist(), "crop": _data_url(crop)}


def preview(data: bytes, page: int) -> Record:
    """A page as any browser can show it, with the full size in which corners are measured."""
    picture = open_page(data, page)
    scale = PREVIEW_SIDE / max(picture.width, picture.height)
    pixels = picture.pixels(scale)
    pixels, _ = shrink(pixels, scale * picture.width / pixels.shape[1])
    return {"width": picture.width, "height": picture.height, "image": _data_url(pixels)}


def drawn(
    data: bytes, grids: Sequence[tuple[Game, Record]], show: Show, timeout: float
) -> DrawnPhoto:
    """The picture, drawn on from readings of one page that a person has seen."""
    page, *others = {_page(record) for _, record in grids}
    if others:
        raise InvalidPuzzleError("the records must be of one page")
    picture, marked, lines = open_page(data, page), [], []
    for number, (game, record) in enumerate(grids, 1):
        puzzle = game.puzzle
        mesh, doubts = _mesh(record, puzzle, picture), _unclear_entries(record, puzzle)
        reading = replace(read_typed(puzzle, timeout), role="puzzle", mesh=mesh, doubts=doubts)
        answer, sentences = _answer(reading, game, show, timeout)
        marked.append((reading, answer.marks()))
        if grids[1:]:
            sentences = [" ".join([f"Grid {number}: {summary(reading)}.", *sentences])]
        lines += sentences
    with memory_limit():
        pixels = annotate(picture, marked).pixels
    suffix = ".jpg" if picture.lossy else ".png"
    solved = sum(bool(reading.outcome.solution) for reading, _ in marked)
    return DrawnPhoto(suffix, encode(pixels, suffix, picture), "\n".join(lines), solved)


def _page(record: Record) -> int:
    source = record.get("source")
    page = source.get("page", 1) if isinstance(source, dict) else 1
    if type(page) is not int or page < 1:
        raise InvalidPuzzleError("source.page must be a whole number from 1")
    return page


def _answer(
    reading: Reading, game: Game, show: Show, timeout: float
) -> tuple[HintAnswer | SolveAnswer | CheckAnswer, list[str]]:
    if show == "hint":
        hint = HintAnswer(reading, HintOptions(timeout), game.struck)
        return hint, [hint.text]
    # Without `review`, whose advice is about flags of the command line.
    sentences = list(caveats(replace(reading, review=False)))
    if show == "mistakes" or reading.mistakes or reading.suspects:
        sentences += verdict_on_entries(reading)
    return SolveAnswer(reading) if show == "solution" else CheckAnswer(reading), sentences


def open_page(data: bytes, page: int) -> Picture:
    picture = next(open_pictures(data, lambda count: pages_from(page, count)[:1]), None)
    if picture is None:
        raise UnreadableInputError("the file has no pages")
    return picture


def pages_from(first: int, count: int) -> list[int]:
    if 0 < count < first:
        raise UsageError(f"there is no page {first}: the last is page {count}")
    return list(range(first, count + 1))


def _mesh(record: Record, puzzle: Puzzle, picture: Picture) -> Mesh:
    fault = InvalidPuzzleError("mesh must be the one that was read from this picture and grid")
    try:
        nodes = np.array(record.get("mesh"), float)
    except (TypeError, ValueError, OverflowError):
        raise fault from None
    size = np.array([picture.width, picture.height])
    if nodes.shape != (puzzle.rows + 1, puzzle.cols + 1, 2) or not (abs(nodes) < 2 * size).all():
        raise fault
    mesh = Mesh(nodes.astype(np.float32))
    corners = nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]
    cells = np.stack(corners, axis=2).reshape(-1, 4, 2).astype(np.float32)
    areas = [cv2.contourArea(cell, oriented=True) for cell in cells]
    if (min(areas) <= 0 and max(areas) >= 0) or min(mesh.cell_shape) < SMALLEST_CELL:
        raise fault
    return mesh


def _unclear_entries(record: Record, puzzle: Puzzle) -> tuple[Doubt, ...]:
    """An entry still in doubt, or that may be a given, is at most a place to look."""
    doubts = record.get("doubts", [])
    if not isinstance(doubts, list) or not all(isinstance(doubt, dict) for doubt in doubts):
        raise InvalidPuzzleError("doubts must be a list of objects")
    written = puzzle.entries or [[0] * puzzle.cols] * puzzle.rows
    doubted = {f"{doubt.get('what')} {doubt.get('cell')}" for doubt in doubts}
    return tuple(
        Doubt("entry", ((row, col),), digit)
        for row, line in enumerate(written)
        for col, digit in enumerate(line)
        if f"entry {[row, col]}" in doubted or (digit and f"given {[row, col]}" in doubted)
    )


def _data_url(pixels: np.ndarray) -> str:
    _, file = cv2.imencode(".jpg", pixels[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, 82))
    return f"data:image/jpeg;base64,{base64.b64encode(file.tobytes()).decode()}"
