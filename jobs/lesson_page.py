"""Whole paths as one illustrated HTML page, with no script and nothing fetched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from ..drawing import svg
from ..drawing.marks import Mark, label_marks
from ..drawing.places import Places
from ..drawing.scene import scene
from ..drawing.steps import KEY, run_marks, step_marks
from ..engine import Puzzle
from ..engine.tutor import Explanation, Position, Step
from ..formats.steps import Passage, is_all_singles, passages, tally

# These keep the page quick to open. The first is about 500 pictures of a 9×9.
MOST_CELLS_DRAWN = 40_000
MOST_NESTED_PASSAGES = 4_000
OPTION_WIDTH, MARGINS = 0.7, 10  # In rems: enough to read the options.

STYLE = """
body{margin:0;background:#f4f3ef;color:#1d1f25;font:1.0625rem/1.5 system-ui,sans-serif}
body>svg{position:absolute}
article{max-width:calc(var(--figure) + 32rem);margin:auto}
main{padding:0 clamp(.5rem,2vw,2rem) 4rem}
h1{font-size:1.6rem;line-height:1.25;margin:2rem 0 1.2rem;overflow-wrap:anywhere}
h2{font-size:1.2rem;margin:0 0 .5rem}
h2 span{background:#1d1f25;color:#fff;border-radius:1rem;padding:.15rem .6rem;margin-right:.3rem;
font-size:.9rem;vertical-align:.1rem;white-space:nowrap}
section{display:flex;flex-wrap:wrap;gap:.5rem 2rem;align-items:flex-start;background:#fff;
border:1px solid #dddbd3;border-radius:.6rem;padding:clamp(.4rem,2vw,1.2rem);margin-bottom:1rem;
content-visibility:auto;contain-intrinsic-size:auto 36rem;break-inside:avoid}
section>div{flex:1 1 18rem;min-width:0;padding:.4rem}
figure{margin:0;flex:0 1 var(--figure)}
figure svg{display:block;width:100%}
figcaption,details,.key{font-size:.93rem;color:#454a55}
p{margin:0 0 .7rem}
summary{cursor:pointer;color:#104ede}
ol,ul{margin:.4rem 0}
ul{padding-left:1.1rem}
li{margin:.2rem 0}
td:first-child{text-align:right;padding-right:.6rem;font-variant-numeric:tabular-nums}
.warning{border-left:.25rem solid #d67000;background:#fff5e6;padding:.4rem .8rem}
.key{list-style:none;padding:1rem 0 0;margin-top:1rem;border-top:1px solid #dddbd3}
.key svg{width:1.6rem;vertical-align:middle;margin-right:.6rem}
@media print{body{background:none}section{content-visibility:visible}figure{max-width:11cm}}
"""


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


def key_list(has_clues: bool) -> str:
    """What the marks of a step mean."""
    items = (
        f'<li><svg viewBox="-5 -5 60 60" aria-hidden="true">{svg.elements(shapes)}</svg>{meaning}'
        for meaning, shapes in KEY.items()
        if has_clues or shapes[0].tone != "rests"
    )
    return f'<ul class="key">{"".join(items)}</ul>'


class _Writer:
    def __init__(self) -> None:
        self.figures = svg.Figures()
        self.cells_left = MOST_CELLS_DRAWN
        self.nested_left = MOST_NESTED_PASSAGES

    def lesson(self, lesson: Lesson) -> Iterator[str]:
        puzzle, explanation = lesson.puzzle, lesson.explanation
        steps = explanation.steps if explanation else ()
        width = puzzle.cols * OPTION_WIDTH / Places(puzzle).size + MARGINS
        yield f'<article style="--figure:{width:.0f}rem">'
        yield f"<h1>{escape(lesson.heading)}</h1><section><div>"
        yield from (f'<p class="warning">{escape(warning)}</p>' for warning in lesson.warnings)
        if steps:
            yield f"<h2>{len(steps)} step{'s' * (len(steps) > 1)}</h2><table>"
            yield from (f"<tr><td>{count}<td>{escape(name)}" for name, count in tally(steps))
            yield f"</table>{key_list(bool(puzzle.clues))}"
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
