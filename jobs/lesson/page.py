"""Lessons as one illustrated HTML page, with no script and nothing fetched.

It shows all steps, or one at a time: each has a hidden radio button, so the arrow keys turn them.
"""

import base64
import io
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from PIL import Image

from ...drawing import svg
from ...drawing.marks import Mark
from ...drawing.places import Places
from ...drawing.steps import KEY, run_marks, step_marks
from ...engine import Puzzle
from ...engine.phrases import counted
from ...engine.tutor import Position, Step
from ...formats.steps import Passage, is_all_singles, passages, tally
from .frames import Frame, Lesson

# These keep the page quick to open. The first is about 500 pictures of a 9×9.
MOST_CELLS_DRAWN = 40_000
MOST_NESTED_PASSAGES = 4_000
OPTION_WIDTH, MARGINS = 0.7, 10  # In rems: enough to read the options.

STYLE = """
body{margin:0;background:#f4f3ef;color:#1d1f25;font:1.0625rem/1.5 system-ui,sans-serif}
body>svg{position:absolute}
article{max-width:calc(var(--figure) + 32rem);margin:auto}
main{padding:0 clamp(.5rem,2vw,2rem) 4rem}
h1{font-size:clamp(1.15rem,4vw,1.6rem);line-height:1.25;margin:2rem 0 1.2rem;overflow-wrap:anywhere}
h2{font-size:1.2rem;margin:0 0 .5rem}
h2 span{background:#1d1f25;color:#fff;border-radius:1rem;padding:.15rem .6rem;margin-right:.3rem;
font-size:.9rem;vertical-align:.1rem;white-space:nowrap}
section{display:flex;flex-wrap:wrap;gap:.5rem 2rem;align-items:flex-start;background:#fff;
border:1px solid #dddbd3;border-radius:.6rem;padding:clamp(.4rem,2vw,1.2rem);margin-bottom:1rem;
content-visibility:auto;contain-intrinsic-size:auto 36rem;break-inside:avoid}
section>div{flex:1 1 18rem;min-width:0;padding:.4rem}
figure{margin:0;flex:0 1 var(--figure)}
figure svg,figure img{display:block;width:100%}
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
input{position:fixed;top:0;opacity:0;pointer-events:none}
nav{display:flex;gap:.5rem;margin:0 0 .8rem}
label{cursor:pointer;user-select:none;padding:.55rem .9rem;border-radius:.4rem;color:#104ede;
border:1px solid #b9c7ee;white-space:nowrap}
label.next{background:#104ede;color:#fff}
nav>span{visibility:hidden;padding:.55rem .9rem;border:1px solid;white-space:nowrap}
section>nav,.single{display:none}
@media screen{
main:has(.step:checked) article:not(:has(:checked)),main:has(.step:checked) section,
main:has(.step:checked) div>nav{display:none}
main:has(.step:checked) .step:checked+section{display:flex;content-visibility:visible}
main .step:checked+section>nav{display:flex;flex:0 0 100%;margin:0}
.step:checked+section>figure{order:1;max-width:max(18rem,calc((100vh - 12rem)*var(--shape)))}
.step:checked+section>div{order:2}
.step:focus-visible+section .next{outline:2px solid #1d1f25;outline-offset:2px}}
@media print{body{background:none}section{content-visibility:visible}figure{max-width:11cm}
nav{display:none}}
"""


class _Slide(NamedTuple):
    """A section that is one stop on the way through. `id` is that of its radio button."""

    id: str
    before: str | None
    after: str | None

    def opening(self, classes: str = "") -> str:
        back = (
            f'<label for="{self.before}">← Back</label>' if self.before else "<span>← Back</span>"
        )
        on = f'<label class="next" for="{self.after}">Next →</label>' * bool(self.after)
        return (
            f'<input type="radio" name="step" class="step" id="{self.id}">'
            f'<section class="{classes}"><nav>{back}{on}<label for="all">All steps</label></nav>'
        )


def lesson_page(title: str, lessons: Sequence[Lesson], unfold: bool = False) -> str:
    """With `unfold`, each single has its own section among all steps too."""
    writer = _Writer(unfold)
    body = "\n".join(line for lesson in lessons for line in writer.lesson(lesson))
    return f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline';
img-src data:">
<title>{escape(title)}</title>
<style>{STYLE}{svg.style()}</style>
{writer.figures.definitions()}
<main>
<input type="radio" name="step" id="all" checked aria-label="All steps">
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
    def __init__(self, unfold: bool) -> None:
        self.figures, self.unfold = svg.Figures(), unfold
        # Singles have their own share, so that they crowd out no other step's picture.
        self.cells_left = {False: MOST_CELLS_DRAWN, True: MOST_CELLS_DRAWN}
        self.nested_left = MOST_NESTED_PASSAGES
        self.count = 0

    def lesson(self, lesson: Lesson) -> Iterator[str]:
        puzzle, steps = lesson.puzzle, lesson.steps
        self.count += 1
        ids = [None, *(f"s{self.count}-{number}" for number in range(len(steps) + 1)), None]
        slides = [_Slide(at, ids[n], ids[n + 2]) for n, at in enumerate(ids[1:-1]) if at]
        width = puzzle.cols * OPTION_WIDTH / Places(puzzle).size + MARGINS
        yield f'<article style="--figure:{width:.0f}rem;--shape:{puzzle.cols / puzzle.rows:.2f}">'
        yield f"<h1>{escape(lesson.heading)}</h1>{slides[0].opening()}<div>"
        yield from (f'<p class="warning">{escape(warning)}</p>' for warning in lesson.warnings)
        if steps:
            yield f"<h2>{counted(len(steps), 'step')}</h2>"
            yield f"<p>{escape(puzzle.definition.rules_in_words)}</p>{_way_in(slides[1])}<table>"
            yield from (f"<tr><td>{count}<td>{escape(name)}" for name, count in tally(steps))
            yield f"</table>{key_list(bool(puzzle.clues))}"
        yield f"</div>{self._figure(lesson, lesson.start, lesson.marks, 'The puzzle')}</section>"
        position = lesson.start
        for passage in passages(steps, fold=not self.unfold):
            if passage.is_run:
                yield self._run(lesson, position, passage, slides[passage.first])
            for number, step in enumerate(passage.steps, passage.first):
                yield slides[number].opening("single" * passage.is_run)
                yield self._step(lesson, position, number, step, passage.is_run)
                position = position.apply(step)
        yield "</article>"

    def _run(self, lesson: Lesson, position: Position, run: Passage, first: _Slide) -> str:
        figure = self._figure(lesson, position, run_marks(position, run.steps), run.name)
        reasons = "".join(f"<li>{escape(step.text)}" for step in run.steps)
        inner = _folded("The reason for each", f'<ol start="{run.first}">{reasons}</ol>')
        return (
            f"<section><div><h2><span>{run.numbers}</span> {escape(run.name)}</h2>"
            f"<p>{escape(run.text(lesson.puzzle))}</p>{_way_in(first)}{inner}</div>{figure}</section>"
        )

    def _step(
        self, lesson: Lesson, position: Position, number: int, step: Step, is_folded: bool
    ) -> str:
        figure = self._figure(lesson, position, step_marks(position, [step]), step.name, is_folded)
        inner = ""
        if step.steps:
            inner = _folded("How the assumption fails", self._refutation(lesson.puzzle, step.steps))
        return (
            f"<div><h2><span>{number} of {len(lesson.steps)}</span> {escape(step.name)}</h2>"
            f"<p>{escape(step.text)}</p>{inner}</div>{figure}</section>"
        )

    def _figure(
        self,
        lesson: Lesson,
        position: Position,
        marks: Sequence[Mark],
        description: str,
        is_folded: bool = False,
    ) -> str:
        if self.cells_left[is_folded] <= 0:
            return ""
        self.cells_left[is_folded] -= lesson.puzzle.rows * lesson.puzzle.cols
        frame = Frame(position, marks)
        if lesson.photo:
            Image.fromarray(lesson.pixels(frame)).save(jpeg := io.BytesIO(), "JPEG", quality=80)
            data = base64.b64encode(jpeg.getvalue()).decode()
            drawing = f'<img alt="{escape(description)}" src="data:image/jpeg;base64,{data}">'
        else:
            drawing = self.figures.figure(lesson.scene(frame), description)
        what = "picture of a single" if is_folded else "picture"
        last = f"<figcaption>The page is long, so this is its last {what}.</figcaption>"
        return f"<figure>{drawing}{last * (self.cells_left[is_folded] <= 0)}</figure>"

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


def _way_in(slide: _Slide) -> str:
    return f'<nav><label class="next" for="{slide.id}">Step through →</label></nav>'


def _folded(summary: str, content: str) -> str:
    return f"<details><summary>{summary}</summary>{content}</details>"
