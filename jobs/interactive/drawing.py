"""Pictures and lessons for the page, from readings that a person has seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from ...drawing.raster import raster
from ...engine import Puzzle
from ...engine.errors import InvalidPuzzleError, UsageError
from ...engine.geometry import every_cell
from ...formats.saved_game import Game
from ...vision.grid.mesh import Mesh
from ...vision.overlay.annotate import annotate
from ...vision.picture import Picture, memory_limit
from ...vision.picture.save import encode
from ...vision.reading import Doubt, Reading
from ..check import WhyAnswer
from ..common.answer import Answer
from ..common.drawings import as_picture, clean_scene, cropped
from ..common.outputs import View
from ..common.reading import read_typed
from ..common.record import Record
from ..common.wording import caveats, summary, verdict_on_entries
from ..explain import ExplainAnswer, Form
from ..hint import HintAnswer
from ..show import answer_for
from .photos import open_page

Show = Literal["solution", "mistakes", "why", "hint", "bands"]
Seen = tuple[Game, Record]

SMALLEST_CELL = 3  # Pixels.
MOST_GRIDS = 200  # On one page.


@dataclass(frozen=True)
class Wish:
    show: Show = "solution"
    view: View = "photo"
    step: int | None = None

    def __post_init__(self) -> None:
        if self.step and self.show != "hint":
            raise UsageError("step goes with show=hint")


@dataclass(frozen=True)
class DrawnFile:
    suffix: str
    file: bytes
    text: str
    """What the marks say, for a small screen or a screen reader."""
    solved: int
    """How many of its grids have exactly one solution."""
    is_cramped: bool = False


def drawn(data: bytes, seen: Sequence[Seen], wish: Wish, timeout: float) -> DrawnFile:
    """The page with all of these puzzles drawn on it; or one of them, cropped or clean."""
    if wish.view != "photo" and len(seen) > 1:
        raise UsageError(f"{wish.view} draws one puzzle: send one record")
    picture = None if wish.view == "clean" else _picture(data, seen)
    answers = [
        answer_for(
            _reading(game, record, picture, timeout), wish.show, timeout, wish.step, game.struck
        )
        for game, record in seen
    ]
    first, is_cramped, lines = answers[0], False, _sentences(answers[0], wish)
    if len(answers) > 1:
        lines = [
            " ".join([f"Grid {number}: {summary(answer.reading)}.", *_sentences(answer, wish)])
            for number, answer in enumerate(answers, 1)
        ]
    if not picture:
        pixels = raster(clean_scene(first.reading.puzzle, first.marks()))
        picture = as_picture(pixels)
    elif wish.view == "crop":
        pixels = cropped(picture, first.reading, first.marks())
        picture = as_picture(pixels, picture)
    else:
        with memory_limit():
            pixels, is_cramped = annotate(picture, [(a.reading, a.marks()) for a in answers])
    suffix = ".jpg" if picture.lossy else ".png"
    solved = sum(bool(answer.reading.outcome.solution) for answer in answers)
    return DrawnFile(suffix, encode(pixels, suffix, picture), "\n".join(lines), solved, is_cramped)


def lesson(data: bytes, seen: Seen, form: Form, from_entries: bool, timeout: float) -> DrawnFile:
    """On a clean grid, unless the file that the record was read from comes with it."""
    is_on_photo = form.is_on_photo and (data or form.view == "crop")
    picture = _picture(data, [seen]) if is_on_photo else None
    reading = replace(_reading(*seen, picture, timeout), review=seen[0].needs_review)
    answer = ExplainAnswer(reading, timeout, from_entries=from_entries)
    file = form.file([answer.lesson("", form, picture)])
    solved = int(bool(reading.outcome.solution))
    return DrawnFile(f".{form.name}", file, "\n".join(answer.warnings()), solved)


def _picture(data: bytes, seen: Sequence[Seen]) -> Picture:
    sources = (record.get("source") for _, record in seen)
    pages = [source.get("page", 1) if isinstance(source, dict) else 1 for source in sources]
    if any(type(page) is not int or page < 1 for page in pages):
        raise InvalidPuzzleError("source.page must be a whole number from 1")
    if len(set(pages)) > 1:
        raise InvalidPuzzleError("the records must be of one page")
    return open_page(data, pages[0])


def _reading(game: Game, record: Record, picture: Picture | None, timeout: float) -> Reading:
    puzzle = game.puzzle
    mesh, doubts = picture and _mesh(record, puzzle, picture), _unclear_entries(record, puzzle)
    named = listed if isinstance(listed := record.get("typed"), list) else ()
    typed = tuple(cell for cell in every_cell(puzzle.rows, puzzle.cols) if [*cell] in named)
    reading = read_typed(puzzle, timeout)
    return replace(reading, role="puzzle", mesh=mesh, doubts=doubts, typed=typed)


def _sentences(answer: Answer, wish: Wish) -> list[str]:
    if isinstance(answer, HintAnswer):
        return [answer.text]
    reading = answer.reading
    # Without `review`, whose advice is about flags of the command line.
    sentences = list(caveats(replace(reading, review=False)))
    if wish.show in ("mistakes", "why") or reading.mistakes or reading.suspects:
        sentences += verdict_on_entries(reading)
    if isinstance(answer, WhyAnswer):
        sentences += (mistake.text for mistake in answer.mistakes)
    return sentences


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
