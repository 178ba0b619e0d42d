"""`check`: which of the player's entries are wrong."""

from collections.abc import Iterator

from ..drawing.marks import Mark
from ..vision.overlay.annotate import marks_for
from .common.answer import Answer
from .common.batch import Event
from .common.record import Record, reading_record
from .common.request import Request
from .common.wording import verdict_on_entries


def run(request: Request, output: str | None, no_picture: bool) -> Iterator[Event]:
    return request.events(CheckAnswer, request.pictures(output, no_picture, "checked"))


class CheckAnswer(Answer):
    lists_answer_grids = False

    def needs_attention(self) -> bool:
        return super().needs_attention() or bool(self.reading.mistakes or self.reading.suspects)

    def record(self, file: str) -> Record:
        return reading_record(self.reading, file, mistakes=True)

    def lines(self) -> Iterator[str]:
        yield from self.grid(self.reading.puzzle.entries, self.reading.mistakes)
        yield from verdict_on_entries(self.reading)

    def marks(self) -> list[Mark]:
        return marks_for(self.reading, "mistakes")
