"""`analyze`: the grade, the bands and the canonical form."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from ..drawing.bands import band_marks
from ..drawing.marks import Mark, Note
from ..engine.analysis import analyze
from ..engine.analysis.bands import MATCHED_ROWS, Band
from ..vision.overlay.annotate import marks_for
from ..vision.reading import Reading
from .common.answer import Answer
from .common.batch import Event
from .common.outputs import View
from .common.record import Record
from .common.request import Drawing, Request


def run(request: Request, drawing: Drawing) -> Iterator[Event]:
    pictures = request.pictures(drawing, "analyzed", is_usual=False)
    return request.events(lambda reading: AnalyzeAnswer(reading, request.timeout), pictures)


class AnalyzeAnswer(Answer):
    lists_answer_grids = False

    def __init__(self, reading: Reading, timeout: float) -> None:
        super().__init__(reading)
        self.analysis = analyze(reading.puzzle, reading.outcome, reading.time_left(timeout))

    @property
    def is_drawn(self) -> bool:
        """A printed answer has bands too."""
        return super().is_drawn or bool(self.analysis.bands)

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

    def marks(self) -> list[Mark]:
        grade, solution = self.analysis.grade, self.reading.outcome.solution
        if self.analysis.bands and solution:
            bands = band_marks(solution, self.analysis.bands)
            return [*marks_for(self.reading, "solution"), *bands]
        marks = super().marks()
        if grade:
            techniques = f"Techniques: {', '.join(grade.techniques) or 'none'}."
            marks.append(Note(f"Grade: {grade.label}", (techniques,), "muted"))
        return marks

    def drawing_advice(self, view: View) -> Iterator[str]:
        if self.is_drawn and not self.analysis.bands:
            yield "The picture shows no bands: only a 9×9 Sudoku with one solution has them."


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
