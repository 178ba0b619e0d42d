"""The picture files that show a sheet's answers."""

from collections.abc import Iterator, Sequence

from ..vision.annotate import annotate
from ..vision.load import open_pictures
from ..vision.picture import Picture, memory_limit
from .answers import Answer
from .outputs import SVG, Outputs
from .remarks import describe


def drawings(
    name: str, picture: Picture | None, answers: Sequence[Answer], outputs: Outputs
) -> Iterator[tuple[int | None, str, bytes]]:
    """The page, suffix and content of each: one for a picture, or a clean grid for each puzzle."""
    puzzles = [answer for answer in answers if not answer.is_aside]
    if picture and outputs.clean != "always":
        if puzzles or (answers and picture.page is None):
            with memory_limit():
                pixels = annotate(picture, [(each.reading, each.marks()) for each in answers])
            yield picture.page, *outputs.encode(name, picture, pixels)
    elif outputs.clean != "never":
        for answer in puzzles or answers:
            yield None, *_clean(name, answer, outputs)


def _clean(name: str, answer: Answer, outputs: Outputs) -> tuple[str, bytes]:
    # Imported here, so that `solve` does not wait for them.
    from ..formats.svg import svg_file
    from ..vision.clean_grid import draw_clean

    puzzle = answer.drawn_puzzle()
    if outputs.suffix == SVG:
        return SVG, outputs.signed(name, svg_file(puzzle, answer.marks(), describe(puzzle)))
    pixels = draw_clean(puzzle, answer.marks())
    return outputs.encode(name, next(open_pictures(pixels)), pixels)
