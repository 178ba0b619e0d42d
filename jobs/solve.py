"""`solve`: the solution, or why there is not exactly one."""

from collections.abc import Iterator

from ..drawing.marks import Mark
from ..vision.overlay.annotate import marks_for
from .common.answer import Answer
from .common.record import Record, reading_record
from .common.wording import verdict_on_entries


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
