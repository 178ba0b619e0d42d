"""The picture files that show a sheet's answers."""

from collections.abc import Iterator, Sequence

from ...drawing.marks import label_marks
from ...drawing.raster import raster
from ...drawing.scene import scene
from ...vision.overlay.annotate import annotate
from ...vision.picture import Picture, memory_limit
from ...vision.picture.load import open_pictures
from .answer import Answer
from .outputs import SVG, Outputs
from .wording import describe


def drawings(
    name: str, picture: Picture | None, answers: Sequence[Answer], outputs: Outputs
) -> Iterator[tuple[int | None, str, bytes]]:
    """The page, suffix and content of each: one for a picture, or a clean grid for each puzzle."""
    puzzles = [answer for answer in answers if not answer.is_aside]
    if picture and outputs.clean != "always":
        if puzzles or (answers and picture.page is None):
            with memory_limit():
                pixels = annotate(picture, [(each.reading, each.marks()) for each in answers])
            yield picture.page, *outputs.encode(name, picture, pixels, on_photo=True)
    elif outputs.clean != "never":
        for answer in puzzles or answers:
            yield None, *_clean(name, answer, outputs)


def _clean(name: str, answer: Answer, outputs: Outputs) -> tuple[str, bytes]:
    from ...drawing.svg import svg_file  # Late, so that `solve` does not wait for it.

    puzzle, marks = answer.reading.puzzle, answer.marks()
    marks += [label for label in label_marks(puzzle) if label not in marks]
    if outputs.suffix == SVG:
        return SVG, outputs.signed(name, svg_file(scene(puzzle, marks), describe(puzzle)))
    pixels = raster(scene(puzzle, marks))
    return outputs.encode(name, next(open_pictures(pixels)), pixels, on_photo=False)
