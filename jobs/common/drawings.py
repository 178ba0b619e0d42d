"""The picture files that show a sheet's answers: on the photo, cropped, or on a clean grid."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...drawing.marks import Mark, label_marks
from ...drawing.raster import cell_pixels, raster
from ...drawing.scene import scene, surroundings
from ...drawing.shapes import Scene
from ...engine import Puzzle
from ...vision.overlay.annotate import annotate
from ...vision.picture import Picture, Pixels, memory_limit
from ...vision.picture.load import ArrayPicture
from ...vision.reading import Reading
from .answer import Answer
from .outputs import SVG, Outputs
from .reading import InputPage
from .wording import describe

CRAMPED = "The photo has no room for all the words beside its grid; --crop gives them a band."


class Drawn(NamedTuple):
    page: int | None
    suffix: str
    file: bytes
    is_cramped: bool = False


def drawings(
    name: str, page: InputPage, answers: Sequence[Answer], outputs: Outputs
) -> Iterator[Drawn]:
    """One for a photo, or else one for each puzzle."""
    picture, puzzles = page.picture, [answer for answer in answers if answer.is_drawn]
    if picture and outputs.view == "photo":
        if puzzles or (answers and picture.page is None):
            marked = [(each.reading, each.marks() if each.is_drawn else []) for each in answers]
            with memory_limit():
                pixels, is_cramped = annotate(picture, marked, page.meshes)
            file = outputs.encode(name, picture, pixels, on_photo=True)
            yield Drawn(picture.page, *file, is_cramped)
    elif picture and outputs.view == "crop":
        for answer in puzzles or answers[: len(answers) * (picture.page is None)]:
            pixels = cropped(picture, answer.reading, answer.marks())
            yield Drawn(None, *outputs.encode(name, as_picture(pixels, picture), pixels))
    elif outputs.draws_typed:
        for answer in puzzles or answers:
            for each in answer.clean_pictures():
                yield Drawn(None, *_clean(name, each, outputs))


def cropped(picture: Picture, reading: Reading, marks: Sequence[Mark]) -> Pixels:
    from ...vision.overlay.cut_out import CutOut  # Late, so that `solve` does not wait for it.

    around, cell = surroundings(reading.puzzle, marks), cell_pixels(scene(reading.puzzle, marks))
    with memory_limit():
        return CutOut(picture, reading, -around.view[0], cell).drawn(marks, around)


def clean_scene(puzzle: Puzzle, marks: Sequence[Mark] = ()) -> Scene:
    return scene(puzzle, [*marks, *(label for label in label_marks(puzzle) if label not in marks)])


def as_picture(pixels: Pixels, source: Picture | None = None) -> Picture:
    """To be encoded, with the colour profile of the photo that the pixels come from."""
    picture = ArrayPicture(pixels)
    if source:
        picture.profile, picture.lossy, picture.format = source.profile, source.lossy, source.format
    return picture


def _clean(name: str, answer: Answer, outputs: Outputs) -> tuple[str, bytes]:
    from ...drawing.svg import svg_file  # Late, so that `solve` does not wait for it.

    puzzle = answer.reading.puzzle
    drawn = clean_scene(puzzle, answer.marks())
    if outputs.suffix == SVG:
        return SVG, outputs.signed(name, svg_file(drawn, describe(puzzle)))
    pixels = raster(drawn)
    return outputs.encode(name, as_picture(pixels), pixels)
