"""Whole paths as one illustrated HTML page, with no script and nothing fetched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from ..drawing import svg
from ..drawing.marks import Mark, label_marks
from ..drawing.places import Places
from ..drawing.scene import scene
from ..drawing.steps import run_marks, step_marks
from ..engine import Puzzle
from ..engine.tutor import Explanation, Position, Step
from ..formats.steps import Passage, is_all_singles, passages, tally
from .lesson_style import KEY, STYLE

# These keep the page quick to open. The first is about 500 pictures of a 9×9.
MOST_CELLS_DRAWN = 40_000
MOST_NESTED_PASSAGES = 4_000
OPTION_WIDTH, MARGINS = 0.85, 10  # In rems: enough to read the options.


@dataclass(frozen=True)
class Lesson:
    heading: str
    puzzle: Puzzle
    explanation: Explanation | None
    warnings: Sequence[str] = ()
    marks: Sequence[Mark] = ()
    """For the opening picture: a clash, or doubts."""


def lesson_page(title: str, lessons: Sequence[Lesson]) -> str:
    writer = _Writer()
    body = "\n".join(line for lesson in lessons for line in writer.lesson(lesson))
    return f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(title)}</title>
<style>{STYLE}{svg.style()}</style>
{writer.figures.definitions()}
<main>
{body}
</main>
</html>
"""


class _Writer:
    def __init__(self) -> None:
        self.figures = svg.Figures()
        self.cells_left = MOST_CELLS_DRAWN
        self.nested_left = MOST_NESTED_PASSAGES

    def lesson(self, lesson: Lesson) -> Iterator[str]:
        puzzle, explanation = lesson.puzzle, lesson.explanation
        steps = explanation.steps if explanation else ()
        width = puzzle.cols * Places(puzzle).across * OPTION_WIDTH + MARGINS
        yield f'<article style="--figure:{width:.0f}rem">'
        yield f"<h1>{escape(lesson.heading)}</h1><section><div>"
        yield from (f'<p class="warning">{escape(warning)}</p>' for warning in lesson.warnings)
        if steps:
            yield f"<h2>{len(steps)} step{'s' * (len(steps) > 1)}</h2><table>"
            yield from (f"<tr><td>{count}<td>{escape(name)}" for name, count in tally(steps))
            yield f"</table>{KEY}"
        figure = self._figure(Position.of(puzzle, entries=False), lesson.marks, "The puzzle")
        yield f"</div>{figure}</section>"
        if explanation:
            position = explanation.start
            for passage in passages(steps):
                yield self._section(position, passage)
                for step in passage.steps:
                    position = position.apply(step)
        yield "</article>"

    def _section(self, position: Position, passage: Passage) -> str:
        puzzle, steps = position.puzzle, passage.steps
        marks = run_marks if passage.is_run else step_marks
        figure = self._figure(position, marks(position, steps), passage.name)
        inner = ""
        if passage.is_run:
            reasons = "".join(f"<li>{escape(step.text)}" for step in steps)
            inner = _folded("The reason for each", f'<ol start="{passage.first}">{reasons}</ol>')
        elif steps[0].steps:
            inner = _folded("How the assumption fails", self._refutation(puzzle, steps[0].steps))
        return (
            f"<section><div><h2><span>{passage.numbers}</span> {escape(passage.name)}</h2>"
            f"<p>{escape(passage.text(puzzle))}</p>{inner}</div>{figure}</section>"
        )

    def _figure(self, position: Position, marks: Sequence[Mark], description: str) -> str:
        puzzle = position.puzzle
        if self.cells_left <= 0:
            return ""
        self.cells_left -= puzzle.rows * puzzle.cols
        shown = scene(puzzle, [*label_marks(puzzle), *marks], position.digits)
        last = "<figcaption>The page is long, so this is its last picture.</figcaption>"
        drawing = self.figures.figure(shown, description)
        return f"<figure>{drawing}{last * (self.cells_left <= 0)}</figure>"

    def _refutation(self, puzzle: Puzzle, steps: Sequence[Step]) -> str:
        if self.nested_left <= 0:
            return "<p>Left out for length. The text and the JSON have every step.</p>"
        items = []
        for passage in passages(steps, fold=not is_all_singles(steps)):
            self.nested_left -= 1
            nested = passage.steps[0].steps
            inner = _folded("How that fails", self._refutation(puzzle, nested)) if nested else ""
            items.append(
                f"<li><b>{escape(passage.name)}:</b> {escape(passage.text(puzzle))}{inner}"
            )
        return f"<ul>{''.join(items)}</ul>"


def _folded(summary: str, content: str) -> str:
    return f"<details><summary>{summary}</summary>{content}</details>"
