"""Write the helper page's illustrated techniques, from the rules and examples of techniques.md.

python -m docs.make_page_techniques
"""

from html import escape
from pathlib import Path

from docs.make_techniques import RULES
from puzzlelens.drawing.marks import label_marks
from puzzlelens.drawing.scene import scene
from puzzlelens.drawing.steps import step_marks
from puzzlelens.drawing.svg import figure as svg_figure
from puzzlelens.engine.tutor import TECHNIQUES, next_step
from puzzlelens.jobs.lesson_style import KEY
from tests.support.technique_examples import EXAMPLES

TARGET = Path(__file__).parent.parent / "web" / "static" / "techniques.html"
PAGE = """\
<!DOCTYPE html>
<!-- Written by `python -m docs.make_page_techniques`. Edit that script instead. -->
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Techniques – PuzzleLens</title>
<link rel="icon" href="logo.svg">
{styles}
<header class="masthead"><a class="brand" href="./#play">
<img src="logo.svg" alt="" width="30" height="30">PuzzleLens</a></header>
<main class="techniques">
<section class="card"><div><h1>Solving techniques</h1>
<p>The easiest come first, and a hint uses the easiest that works.</p>
<p>An <b>option</b> is a digit still possible in a cell. A cell <b>sees</b> the cells that must
differ from it. A <b>house</b> is n cells that hold 1 to n: a block, or a row or column of a Sudoku
or jigsaw. A <b>group</b> is n cells that see each other and share n options, so it holds each of
them.</p>
<p class="contents">{contents}</p></div>
<div class="board">{key}</div></section>
{sections}
</main>
</html>
"""
STYLES = ("page/marks", "css/theme", "css/controls", "css/frame", "css/techniques")


def page() -> str:
    return PAGE.format(
        styles="\n".join(f'<link rel="stylesheet" href="{name}.css">' for name in STYLES),
        contents="".join(f'<a href="#{name}">{_title(name)}</a>' for name in TECHNIQUES),
        key=KEY,
        sections="\n".join(map(_section, TECHNIQUES)),
    )


def _title(technique: str) -> str:
    return (technique if technique == "flip-flop" else technique.replace("-", " ")).capitalize()


def _section(technique: str) -> str:
    position = EXAMPLES[technique]
    puzzle, step = position.puzzle, next_step(position)
    assert step
    marks = label_marks(puzzle) + step_marks(position, [step])
    figure = svg_figure(scene(puzzle, marks, position.digits), step.name)
    refutation = "".join(f"<li>{escape(inner.text)}" for inner in step.steps)
    return (
        f'<section class="card" id="{technique}"><div><h2>{_title(technique)}</h2>'
        f"<p>{escape(RULES[technique])}</p>\n<blockquote><b>In the picture:</b> {escape(step.text)}"
        f"{refutation and f'<ol>{refutation}</ol>'}</blockquote></div>\n"
        f'<figure class="board">{figure}</figure></section>'
    )


if __name__ == "__main__":
    TARGET.write_text(page(), encoding="utf-8")
