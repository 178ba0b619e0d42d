"""`solve`: the solution, or why there is not exactly one. With `--all`, a list of solutions."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ..drawing.marks import Mark
from ..engine import Cell, Grid, Outcome, solutions
from ..engine.errors import TimeLimitError
from ..engine.geometry import every_cell
from ..engine.phrases import counted
from ..vision.overlay.annotate import marks_for
from ..vision.reading import Reading
from .common.answer import Answer
from .common.batch import Event
from .common.outputs import View
from .common.record import Record, reading_record, solutions_fields
from .common.request import Drawing, Request
from .common.wording import verdict_on_entries


def run(request: Request, drawing: Drawing, most: int | None) -> Iterator[Event]:
    pictures = request.pictures(drawing, "solved")
    if most is None:
        return request.events(SolveAnswer, pictures)
    return request.events(lambda reading: SolveAllAnswer(reading, most, request.timeout), pictures)


class SolveAnswer(Answer):
    lists_answer_grids = False

    def record(self, file: str) -> Record:
        return reading_record(self.reading, file, solution=True)

    def lines(self) -> Iterator[str]:
        yield from self.grid(self.reading.outcome.solution)
        if self.reading.mistakes or self.reading.suspects:
            yield from verdict_on_entries(self.reading)

    def marks(self) -> list[Mark]:
        return marks_for(self.reading, "solution")


class SolveAllAnswer(SolveAnswer):
    """Up to `most` solutions. `has_more` is None if the time ran out before that was known."""

    def __init__(self, reading: Reading, most: int, timeout: float) -> None:
        super().__init__(reading)
        outcome = reading.outcome
        self.is_ambiguous = outcome.status == "multiple"
        found = [outcome.solution] if outcome.solution else []
        self.has_more = None if outcome.status == "unknown" else False
        if self.is_ambiguous:
            try:
                for solution in islice(
                    solutions(reading.puzzle, reading.time_left(timeout)), most + 1
                ):
                    found.append(solution)
                self.has_more = len(found) > most
            except TimeLimitError:
                self.has_more = None
        self.solutions: list[Grid] = found[:most]

    def record(self, file: str) -> Record:
        return super().record(file) | solutions_fields(self.solutions, self.has_more)

    def lines(self) -> Iterator[str]:
        yield from super().lines()
        if not self.is_ambiguous:
            return
        differing = self._differing()
        for number, solution in enumerate(self.solutions, 1):
            yield f"\nSolution {number}:\n{self.grid_text(solution, lit=differing)}"
        listed = counted(len(self.solutions), "solution")
        if self.has_more is None:
            yield f"The time ran out after {listed}. For more, raise --timeout."
        elif self.has_more:
            yield f"There are more than {listed}."
        else:
            yield f"There are exactly {listed}."

    def clean_pictures(self) -> list[Answer]:
        if not self.is_ambiguous or not self.solutions:
            return [self]
        # An entry that fits one solution is no mistake for not fitting another.
        plain = replace(self.reading, puzzle=replace(self.reading.puzzle, entries=None))
        readings = (replace(plain, outcome=Outcome("unique", each)) for each in self.solutions)
        return [SolveAnswer(reading) for reading in readings]

    def drawing_advice(self, view: View) -> Iterator[str]:
        if view != "clean" and self.is_ambiguous:
            yield "The photo shows where solutions differ; --clean draws each one."

    def _differing(self) -> set[Cell]:
        puzzle = self.reading.puzzle
        return {
            (row, col)
            for row, col in every_cell(puzzle.rows, puzzle.cols)
            if len({solution[row][col] for solution in self.solutions}) > 1
        }
