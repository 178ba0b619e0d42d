"""A lesson, and its pictures: the puzzle, one for each step, and the end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Self

from ...drawing.marks import Digit, Mark, Note, label_marks
from ...drawing.raster import cell_pixels, raster
from ...drawing.scene import MARGIN, scene, surroundings
from ...drawing.shapes import Box, Scene
from ...drawing.steps import step_marks
from ...engine import Cell, Puzzle
from ...engine.errors import LimitError
from ...engine.geometry import every_cell
from ...engine.phrases import counted
from ...engine.tutor import Position, Step
from ...vision.picture import Picture, Pixels, memory_limit
from ...vision.reading import Reading

if TYPE_CHECKING:
    from ...vision.overlay.cut_out import CutOut

MOST_STEPS = 2_000  # Of one lesson. The largest grids take fewer.


class Frame(NamedTuple):
    position: Position
    marks: Sequence[Mark]

    @property
    def text(self) -> str:
        notes = (mark for mark in self.marks if isinstance(mark, Note))
        return " ".join(line for note in notes for line in (note.title, *note.paragraphs))


@dataclass(frozen=True)
class Lesson:
    heading: str
    start: Position
    steps: Sequence[Step]
    warnings: Sequence[str] = ()
    marks: Sequence[Mark] = ()
    """For the opening picture: a clash, or doubts."""
    photo: "CutOut | None" = None
    """What it is drawn on, if not a clean grid."""

    @property
    def puzzle(self) -> Puzzle:
        return self.start.puzzle

    def on_photo(self, picture: Picture, reading: Reading, straighten: bool) -> Self:
        from ...vision.overlay.cut_out import CutOut

        entries = self.puzzle.entries if self.start.digits != self.puzzle.givens else None
        seen = replace(reading, puzzle=replace(self.puzzle, entries=entries))
        with memory_limit():
            photo = CutOut(picture, seen, MARGIN, self.cell(), straighten)
        photo.clear_for_lesson(self._open_cells())
        return replace(self, photo=photo)

    def frames(self) -> Iterator[Frame]:
        puzzle, position, kind = self.puzzle, self.start, self.puzzle.definition
        steps = self.steps
        if len(steps) > MOST_STEPS:
            raise LimitError(f"{len(steps):,} steps are past the limit of {MOST_STEPS:,} pictures")
        title = f"{kind.title} in {counted(len(steps), 'step')}" if steps else kind.title
        opening = Note(title, (kind.rules_in_words, *self.warnings), "muted")
        yield Frame(position, [*self.marks, opening])
        for number, step in enumerate(steps, 1):
            note = Note(f"Step {number} of {len(steps)}: {step.name}", (step.text,), "group")
            yield Frame(position, [*step_marks(position, [step]), note])
            position = position.apply(step)
        if steps and puzzle.is_filled_by(position.digits):
            yield Frame(position, [Note("Solved", (), "solution")])
        elif steps:
            yield Frame(position, [Note("The time ran out here", (), "doubt")])

    def cell(self) -> int:
        """In pixels: large enough for options, if any step strikes some."""
        striking = [step for step in self.steps if step.eliminations][:1]
        return cell_pixels(scene(self.puzzle, step_marks(self.start, striking) if striking else ()))

    def view(self) -> Box:
        """The framing that holds every frame's words."""
        views = [self._around(frame).view for frame in self.frames()]
        return *views[0][:2], max(view[2] for view in views), max(view[3] for view in views)

    def scene(self, frame: Frame, view: Box | None = None) -> Scene:
        """On a clean grid."""
        drawn = scene(self.puzzle, [*label_marks(self.puzzle), *frame.marks], frame.position.digits)
        return drawn._replace(view=view or drawn.view)

    def pixels(self, frame: Frame, view: Box | None = None, cell: int | None = None) -> Pixels:
        if not self.photo:
            return raster(self.scene(frame, view), cell)
        marks = [*label_marks(self.puzzle), *self._placed(frame.position), *frame.marks]
        around = self._around(frame)
        return self.photo.drawn(marks, around._replace(view=view or around.view))

    def pictures(self) -> Iterator[tuple[Frame, Pixels]]:
        """All of one size, with the grid in one place."""
        view, cell = self.view(), self.cell()
        return ((frame, self.pixels(frame, view, cell)) for frame in self.frames())

    def _around(self, frame: Frame) -> Scene:
        return surroundings(self.puzzle, [*label_marks(self.puzzle), *frame.marks])

    def _open_cells(self) -> list[Cell]:
        cells, digits = every_cell(self.puzzle.rows, self.puzzle.cols), self.start.digits
        return [(r, c) for r, c in cells if not digits[r][c] and (r, c) not in self.puzzle.black]

    def _placed(self, position: Position) -> Iterator[Digit]:
        for row, col in self._open_cells():
            if digit := position.digits[row][col]:
                yield Digit((row, col), self.puzzle.symbol(digit), "entry")
