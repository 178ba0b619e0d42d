"""`analyze`: the grade, the bands and the canonical form."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from ..engine.analysis import analyze
from ..engine.analysis.bands import MATCHED_ROWS, Band
from ..vision.reading import Reading
from .common.answer import Answer
from .common.batch import Event
from .common.record import Record
from .common.request import Request


def run(request: Request) -> Iterator[Event]:
    return request.events(lambda reading: AnalyzeAnswer(reading, request.timeout))


class AnalyzeAnswer(Answer):
    lists_answer_grids = False

    def __init__(self, reading: Reading, timeout: float) -> None:
        super().__init__(reading)
        self.analysis = analyze(reading.puzzle, reading.outcome, reading.time_left(timeout))

    def needs_attention(self) -> bool:
        return super().needs_attention() or not self.analysis.grade

    def record(self, file: str) -> Record:
        fields = asdict(self.analysis)
        return super().record(file) | {key: value for key, value in fields.items() if value}

    def lines(self) -> Iterator[str]:
        analysis, grade = self.analysis, self.analysis.grade
        yield from self.grid()
        if grade:
            yield f"Grade: {grade.label} ({grade.score:g})"
            yield f"Techniques: {', '.join(grade.techniques) or 'none'}"
        elif self.reading.outcome.status in ("none", "multiple"):
            yield "There is no grade without exactly one solution."
        else:
            yield "No grade in the time allowed. For one, raise --timeout."
        for name, bands in (("Band", analysis.bands), ("Stack", analysis.stacks)):
            for number, band in enumerate(bands, 1):
                yield from _band_lines(f"{name} {number}", band)
        yield f"Canonical form: {analysis.canonical}"


def _band_lines(name: str, band: Band) -> Iterator[str]:
    digits = f"; pairs {_words(band.pairs)}; singles {' '.join(map(str, band.singles))}"
    yield f"{name}: {band.type}-matched, {band.orientation}{digits * bool(band.pairs)}"
    matrices = (
        f"{row + 1}:{other + 1} {_words(matrix)}"
        for (row, other), matrix in zip(MATCHED_ROWS, band.matrices, strict=True)
    )
    yield f"  matrices  {'   '.join(matrices)}"
    yield f"  minlex    {_words(band.minlex[start : start + 9] for start in (0, 9, 18))}"


def _words(rows: Iterable[Iterable[object]]) -> str:
    return " ".join("".join(map(str, row)) for row in rows)
