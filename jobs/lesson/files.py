"""Lessons as an animation, and as a PDF to print."""

import io
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from .frames import Lesson

if TYPE_CHECKING:
    from ...drawing.pdf.scenes import Figure

# How long a frame stays, in milliseconds: time to find the marks, and then to read.
GLANCE, PER_LETTER, LONGEST_STAY, LAST_STAY = 1000, 35, 12_000, 4000


def lesson_gif(lesson: Lesson, comment: str = "") -> bytes:
    from ...drawing.raster.animation import animation

    def stay(text: str, is_solved: bool) -> int:
        return LAST_STAY if is_solved else min(GLANCE + PER_LETTER * len(text), LONGEST_STAY)

    timed = ((pixels, stay(at.text, at.position.is_full)) for at, pixels in lesson.pictures())
    return b"".join(animation(timed, comment))


def lessons_pdf(lessons: Sequence[Lesson], paper: str = "a4") -> bytes:
    from ...drawing.pdf.scenes import draw_series

    file = io.BytesIO()
    draw_series(file, paper, [(lesson.heading, _figures(lesson)) for lesson in lessons])
    return file.getvalue()


def _figures(lesson: Lesson) -> Iterator["Figure"]:
    for frame in lesson.frames():
        yield lesson.scene(frame), lesson.pixels(frame) if lesson.photo else None
