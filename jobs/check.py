"""`check`: which of the player's entries are wrong and, with `--why`, the rules that they break."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ..drawing.marks import Highlight, KeyLine, Mark, Note, Wash, label_marks
from ..vision.overlay.annotate import marks_for
from ..vision.reading import Reading
from .common.answer import Answer
from .common.batch import Event
from .common.record import Record, reading_record
from .common.request import Drawing, Request
from .common.wording import verdict_on_entries

if TYPE_CHECKING:
    from ..engine.tutor.mistakes import Mistake

MOST_REASONS_DRAWN = 6


def run(request: Request, drawing: Drawing, why: bool) -> Iterator[Event]:
    pictures = request.pictures(drawing, "checked", "why" * why)
    return request.events(WhyAnswer if why else CheckAnswer, pictures)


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


class WhyAnswer(CheckAnswer):
    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.mistakes = mistakes_of(reading)

    def record(self, file: str) -> Record:
        why = [
            {"cell": [*each.cell], "text": each.text}
            | {"cells": [[*cell] for cell in each.others + each.stuck]}
            for each in self.mistakes
        ]
        return super().record(file) | {"why": why}

    def lines(self) -> Iterator[str]:
        yield from super().lines()
        yield from (mistake.text for mistake in self.mistakes)

    def marks(self) -> list[Mark]:
        marks, shown = super().marks(), self.mistakes[:MOST_REASONS_DRAWN]
        if not shown:
            return marks
        verdict, wrong = marks.pop(), self.reading.mistakes
        assert isinstance(verdict, Note)
        others = sorted({cell for each in shown for cell in each.others + each.stuck} - {*wrong})
        more = len(self.mistakes) - len(shown)
        reasons = *(each.text for each in shown), *[f"And {more} more."] * (more > 0)
        key = (
            *verdict.key,
            *[KeyLine("wash", "chain", "what it clashes with or blocks")] * bool(others),
        )
        return [
            *marks,
            *label_marks(self.reading.puzzle),
            *(Wash((cell,), "chain") for cell in others),
            *dict.fromkeys(Highlight(each.clue) for each in shown if each.clue),
            replace(verdict, paragraphs=reasons, key=key),
        ]


def mistakes_of(reading: Reading) -> "tuple[Mistake, ...]":
    from ..engine.tutor.mistakes import mistakes  # Late, since it brings the tutor along.

    unclear = [doubt.cells[0] for doubt in reading.doubts if doubt.subject in ("given", "entry")]
    return tuple(mistakes(reading.puzzle, reading.mistakes, unclear)) if reading.mistakes else ()
