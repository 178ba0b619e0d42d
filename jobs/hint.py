"""`hint`: the way to the next digit, from a reading that unlike a typed puzzle may be in doubt."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from time import monotonic

from ..drawing.marks import Caption, Digit, Mark, Note, Ring, SmallDigit, Wash, label_marks
from ..drawing.steps import step_marks
from ..engine import Cell, Puzzle, tutor
from ..engine.errors import PuzzleLensError, UsageError
from ..engine.phrases import counted
from ..engine.tutor import Hint, Option, Step
from ..formats.saved_game import struck_options
from ..formats.steps import step_record, steps_text
from ..vision.overlay.paint import is_legible
from ..vision.reading import Reading
from .common.answer import Answer
from .common.batch import Event
from .common.outputs import View
from .common.record import Record, suspect_fields
from .common.request import Drawing, Request
from .common.wording import listed, where_to_look

# The groups of more steps would tangle in one picture.
MOST_STEPS_DRAWN = 3
SINGLES = ("hidden-single", "naked-single")


@dataclass(frozen=True)
class HintOptions:
    timeout: float
    gentle: bool = False
    trust: bool = False
    step: int | None = None
    """The one step to draw, from 1."""


def run(
    request: Request, drawing: Drawing, gentle: bool, trust: bool, step: int | None
) -> Iterator[Event]:
    if step and not drawing.output:
        raise UsageError("--step says what to draw, so it needs -o")
    if gentle and step:
        raise UsageError("--gentle and --step cannot be used together")
    options = HintOptions(request.timeout, gentle, trust, step)
    variant = f"step {step}" if step else ""
    pictures = request.pictures(drawing, "hint", variant, is_usual=False)
    return request.events(lambda reading: HintAnswer(reading, options), pictures)


class HintAnswer(Answer):
    lists_answer_grids = False

    def __init__(
        self, reading: Reading, options: HintOptions, struck: Sequence[Option] = ()
    ) -> None:
        super().__init__(reading)
        self.options = options
        self.hint: Hint | None = None
        self.refusal: PuzzleLensError | None = None
        self.steps: tuple[Step, ...] = ()
        if reading.puzzle.record.get("struck"):
            struck = struck_options(reading.puzzle.record, reading.puzzle)
        try:
            self.hint = hint_for(reading, reading.time_left(options.timeout), options.trust, struck)
        except PuzzleLensError as error:
            self.refusal = error
            return
        self.steps = self.hint.steps
        if options.gentle:
            self.steps = tuple(
                Step(step.technique, step.name, step.nudge, step.nudge, cells=step.region)
                for step in self.steps[:1]
            )
        if options.step and 0 < len(self.steps) < options.step:
            raise UsageError(f"--step is at most {len(self.steps)} for this hint")

    @property
    def text(self) -> str:
        if not self.hint:
            return f"No hint: {self.refusal}."
        if self.hint.status == "finished" and unclear_entries(self.reading):
            return "The puzzle is finished, with no mistake in what could be read."
        return self.hint.nudge if self.options.gentle else self.hint.text

    @property
    def mistakes(self) -> tuple[Cell, ...]:
        """Those that may be shown: a gentle hint only counts them."""
        return self.hint.mistakes if self.hint and not self.options.gentle else ()

    @property
    def names_suspects(self) -> bool:
        return bool(self.hint and self.reading.suspects and not self.options.gentle)

    def needs_attention(self) -> bool:
        return super().needs_attention() or not self.hint or self.hint.status == "mistakes"

    def record(self, file: str) -> Record:
        status = self.refusal.code if self.refusal else self.hint and self.hint.status
        record = super().record(file) | {"hint": {"status": status, "text": self.text}}
        if self.mistakes:
            record["mistakes"] = [list(cell) for cell in self.mistakes]
        if self.names_suspects:
            record |= suspect_fields(self.reading)
        return record | {"steps": [step_record(step) for step in self.steps]}

    def lines(self) -> Iterator[str]:
        puzzle = self.reading.puzzle
        lit = {cell for step in self.steps[:1] for cell in step.cells}
        yield from self.grid(puzzle.entries, self.mistakes, lit)
        if self.steps and not self.options.gentle:
            yield from steps_text(puzzle, self.steps, fold=False)
        else:
            yield self.text
        if isinstance(self.refusal, NeedsReviewError):
            yield "If the grid above is the one printed, add --trust."
        if self.names_suspects:
            cell = puzzle.cell_name(self.reading.suspects[0])
            yield from self._how_to_settle(cell)
        elif self.hint and not self.reading.suspects:
            yield from self._unclear_lines(self.hint)

    def _unclear_lines(self, hint: Hint) -> Iterator[str]:
        puzzle, unclear = self.reading.puzzle, unclear_entries(self.reading)
        taken = {puzzle.cell_name((r, c)): hint.position.digits[r][c] for r, c in unclear}
        if empty := [name for name, digit in taken.items() if not digit]:
            yield f"Not clear enough to read, so taken as empty: {listed(empty)}."
        if kept := [f"{name}={puzzle.symbol(digit)}" for name, digit in taken.items() if digit]:
            yield f"Not clear enough to be sure, but taken as written: {listed(kept)}."
        if taken:
            yield from self._how_to_settle(next(iter(taken)))

    def _how_to_settle(self, cell: str) -> Iterator[str]:
        if self.reading.mesh:
            yield f"To say what is written: --entry {cell}=DIGIT."
        else:
            yield f"To say what is written in {cell}, edit the record's entries and doubts."

    def marks(self) -> list[Mark]:
        marks = [*super().marks(), *label_marks(self.reading.puzzle)]
        if not self.hint:
            if not any(isinstance(mark, Caption) for mark in marks):
                marks.append(Caption("No hint: the time ran out", "doubt"))
            return marks
        marks = [mark for mark in marks if not isinstance(mark, Caption)]
        if self.hint.status == "mistakes":
            marks += [Wash(self.reading.suspects, "doubt")] * self.names_suspects
            if not self.hint.mistakes:
                return [*marks, Note("First, a closer look", (self.text,), "doubt")]
        elif self.options.gentle and self.steps:
            return [*marks, Wash(self.steps[0].cells, "group"), Note("Hint", (self.text,), "group")]
        shown = replace(self.hint, text=self.text, mistakes=self.mistakes)
        unclear = unclear_entries(self.reading)
        # A digit goes beside the player's unclear writing, not over it.
        return marks + [
            replace(mark, corner=True) if isinstance(mark, Digit) and mark.cell in unclear else mark
            for mark in hint_marks(shown, self.options.step)
        ]

    def drawing_advice(self, view: View) -> Iterator[str]:
        if _is_tangled(self.steps) and not self.options.step:
            yield f"The picture shows step 1 of {len(self.steps)}; --step N draws another."
        if view == "photo" and self.reading.mesh:
            cell_size = self.reading.mesh.cell_size
            small = (mark for mark in self.marks() if isinstance(mark, SmallDigit))
            if not all(is_legible(option, cell_size) for option in small):
                yield "The photo is too small for legible options; --crop draws a larger grid."


def hint_marks(hint: Hint, number: int | None = None) -> list[Mark]:
    """Its step of this number; by default all, or the first of those that would tangle."""
    if hint.status == "finished":
        return [Note("Finished", (hint.text,), "solution")]
    if hint.status == "mistakes":
        rings = (Ring(cell, "wrong") for cell in hint.mistakes)
        return [*rings, Note("First, a correction", (hint.text,), "wrong")]
    steps, position = hint.steps, hint.position
    title = ", then ".join(dict.fromkeys(step.name for step in steps))
    if number := number or int(_is_tangled(steps)):
        for earlier in steps[: number - 1]:
            position = position.apply(earlier)
        title = f"Step {number} of {len(steps)}: {steps[number - 1].name}"
        steps = steps[number - 1 : number]
    return [*step_marks(position, steps), Note(title, tuple(step.text for step in steps), "group")]


def _is_tangled(steps: Sequence[Step]) -> bool:
    has_chain = any(step.links or step.steps for step in steps)
    return len(steps) > (2 if has_chain else MOST_STEPS_DRAWN)


class NeedsReviewError(PuzzleLensError):
    """The reading may differ from the print."""

    code = "needs-review"
    exit_code = 1


def hint_for(
    reading: Reading, timeout: float, trust: bool = False, struck: Sequence[tutor.Option] = ()
) -> tutor.Hint:
    """An unclear entry that is wrong as read is not blamed, but it must be looked at first.

    Steps that took its cell for empty would give its digit away. Other unclear entries stand.
    """
    if reading.review and reading.outcome.solution and not trust:
        raise NeedsReviewError("the reading needs review, so a hint could mislead")
    if reading.outcome.status == "unknown":
        raise tutor.TimeLimitError("the time limit passed before the puzzle was solved")
    position = tutor.Position.of(_without(reading.puzzle, reading.suspects), struck)
    if not reading.suspects:
        return _hint_for_clear_cell(position, unclear_entries(reading), timeout)
    text = where_to_look(reading)
    nudge = (
        f"The writing in {counted(len(reading.suspects), 'cell')} is not clear, and may be wrong."
    )
    if not reading.mistakes:
        return tutor.Hint("mistakes", position, text, nudge)
    hint = tutor.hint(position, timeout)
    return replace(hint, text=f"{hint.text} {text}", nudge=f"{hint.nudge} {nudge}")


def _hint_for_clear_cell(
    position: tutor.Position, unclear: Collection[Cell], timeout: float
) -> tutor.Hint:
    """The player may have filled an unclear cell already, so another single is of more use."""
    deadline, hint = monotonic() + timeout, tutor.hint(position, timeout)
    if not hint.steps or (cell := hint.steps[-1].placements[0][:2]) not in unclear:
        return hint
    for technique in SINGLES:
        for step in tutor.instances(position, technique, deadline - monotonic()):
            if step.placements[0][:2] not in unclear:
                return replace(hint, text=step.text, nudge=step.nudge, steps=(step,))
    name, last = position.puzzle.cell_name(cell), hint.steps[-1]
    warning = f"You may have filled {name} already: the writing there is not clear."
    steps = *hint.steps[:-1], replace(last, text=f"{last.text} {warning}")
    nudge = f"{hint.nudge} It leads to a cell with unclear writing, which you may have filled."
    return replace(hint, text=f"{hint.text} {warning}", nudge=nudge, steps=steps)


def unclear_entries(reading: Reading) -> dict[Cell, int]:
    """The likeliest digit of each, or 0. An entry that may be a given counts too."""
    entries = reading.puzzle.entries
    cells = (doubt.cells[0] for doubt in reading.doubts if doubt.subject in ("given", "entry"))
    doubted = {doubt.cells[0] for doubt in reading.doubts if doubt.subject == "entry"}
    written = {(row, col): entries[row][col] if entries else 0 for row, col in sorted(cells)}
    return {cell: digit for cell, digit in written.items() if digit or cell in doubted}


def _without(puzzle: Puzzle, cells: Sequence[Cell]) -> Puzzle:
    if not puzzle.entries or not cells:
        return puzzle
    entries = [
        [0 if (row, col) in cells else digit for col, digit in enumerate(line)]
        for row, line in enumerate(puzzle.entries)
    ]
    return replace(puzzle, entries=entries)
