"""Drawing: on the picture that was read, or on a clean grid."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Literal, get_args, overload

from ..engine import Puzzle
from ..engine.errors import UsageError
from ..vision.reading import Reading
from .arguments import ArgumentError, naming, one_of, opened, puzzle_of, reading_of, seconds

if TYPE_CHECKING:
    import numpy as np

    from ..drawing.marks import Mark
    from ..drawing.shapes import Scene
    from ..engine.tutor import Explanation, Hint
    from .arguments import Source

    Subject = Puzzle | Reading | Hint | Explanation

Show = Literal["solution", "mistakes", "why", "doubts", "hint", "bands"]
Target = Literal["svg", "pixels", "png", "pdf", "html", "gif"]


def draw(
    source: Source,
    readings: Reading | Sequence[Reading],
    *,
    show: Show = "solution",
    crop: bool = False,
    timeout: float = 10.0,
) -> np.ndarray:
    """A new RGB array of the picture, with readings of one of its pages drawn on it.

    With `crop` it is one reading's grid alone: straightened, upright and evenly lit.
    """
    from ..jobs.common.drawings import cropped
    from ..jobs.common.selection import ALL_PAGES
    from ..vision.overlay.annotate import annotate

    readings = list(readings) if isinstance(readings, Iterable) else [readings]
    if not all(isinstance(reading, Reading) for reading in readings):
        raise ArgumentError("draw() takes a Reading, or a list of them, as read() gives")
    pages = {reading.page for reading in readings}
    one_of("show", show, get_args(Show))
    if len(pages) != 1 or any(reading.mesh is None for reading in readings):
        raise UsageError("draw() takes readings from one picture or one page; render() takes any")
    if crop and len(readings) > 1:
        raise UsageError("crop draws one grid: give one reading")
    marked = [
        (each, _marks(each, show, timeout) if each.role == "puzzle" or show == "bands" else [])
        for each in readings
    ]
    with naming(source):
        for content in opened(source, ALL_PAGES):
            if not isinstance(content, Puzzle) and content.page in pages:
                if crop:
                    return cropped(content, *marked[0])
                return annotate(content, marked).pixels[:, :]
    raise UsageError("these readings did not come from this source")


@overload
def render(
    subject: Subject,
    to: Literal["svg", "html"] = "svg",
    *,
    show: Show | None = None,
    step: int | None = None,
    timeout: float = 10.0,
) -> str: ...
@overload
def render(
    subject: Subject,
    to: Literal["pixels"],
    *,
    show: Show | None = None,
    step: int | None = None,
    timeout: float = 10.0,
) -> np.ndarray: ...
@overload
def render(
    subject: Subject,
    to: Literal["png", "pdf", "gif"],
    *,
    show: Show | None = None,
    step: int | None = None,
    timeout: float = 10.0,
) -> bytes: ...
def render(
    subject: Subject,
    to: Target = "svg",
    *,
    show: Show | None = None,
    step: int | None = None,
    timeout: float = 10.0,
) -> str | np.ndarray | bytes:
    """A puzzle, a reading, a hint or an explanation on a clean grid.

    `show` adds to a puzzle or reading, as in `draw`. `step` picks one of the others' steps, from 1.
    Without it an explanation gives the whole lesson, as `html`, `pdf` or `gif`.
    """
    from ..engine.tutor import Explanation, Hint
    from ..jobs.common.drawings import clean_scene
    from ..jobs.common.wording import describe

    one_of("to", to, get_args(Target))
    if not isinstance(subject, Hint | Explanation):
        puzzle = puzzle_of(subject)
        if step is not None:
            raise UsageError("step is for a hint or an explanation")
        if show is not None:
            one_of("show", show, get_args(Show))
        marks = _marks(reading_of(subject, timeout), show, timeout) if show else []
        return _encoded(clean_scene(puzzle, marks), to, describe(puzzle))
    if show is not None:
        raise UsageError("show is for a puzzle or a reading")
    if step is not None and step not in range(1, len(subject.steps) + 1):
        raise UsageError(f"there is no step {step!r}: the last is {len(subject.steps)}")
    if isinstance(subject, Hint):
        from ..jobs.hint import hint_marks

        puzzle = subject.position.puzzle
        return _encoded(clean_scene(puzzle, hint_marks(subject, step)), to, describe(puzzle))
    return _lesson(subject, to, step)


def _lesson(explanation: Explanation, to: Target, step: int | None) -> str | np.ndarray | bytes:
    from ..jobs.common.wording import describe
    from ..jobs.explain import Form
    from ..jobs.lesson.frames import Lesson

    lesson = Lesson(describe(explanation.start.puzzle), explanation.start, explanation.steps)
    if step is not None:
        frame = next(islice(lesson.frames(), int(step), None))
        return _encoded(lesson.scene(frame, lesson.view()), to, frame.text, lesson.cell())
    if to not in ("html", "pdf", "gif"):
        raise UsageError(f"a whole lesson is html, pdf or gif: for {to}, say which step")
    file = Form(to).file([lesson])
    return file.decode() if to == "html" else file


def _encoded(
    scene: Scene, to: Target, title: str, cell: int | None = None
) -> str | np.ndarray | bytes:
    from ..drawing.raster import raster
    from ..drawing.svg import svg_file
    from ..jobs.common.drawings import as_picture
    from ..vision.picture.save import encode

    if to == "svg":
        return svg_file(scene, title)
    if to == "pdf":
        from ..drawing.pdf.scenes import draw_scene

        draw_scene(file := io.BytesIO(), scene, title)
        return file.getvalue()
    if to not in ("pixels", "png"):
        raise UsageError(f"{to} is for a whole explanation")
    pixels = raster(scene, cell)
    return pixels if to == "pixels" else encode(pixels, ".png", as_picture(pixels), "PuzzleLens")


def _marks(reading: Reading, show: Show, timeout: float) -> list[Mark]:
    from ..jobs.show import answer_for

    return answer_for(replace(reading, search_time=0.0), show, seconds(timeout)).marks()
