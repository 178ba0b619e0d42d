"""Write docs/techniques.md with its pictures, and the helper page's techniques.html.

python -m tools.techniques

The examples' words and marks are the tutor's own.
"""

import textwrap
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple

from puzzlelens.drawing import svg
from puzzlelens.drawing.marks import label_marks
from puzzlelens.drawing.scene import scene
from puzzlelens.drawing.shapes import Scene
from puzzlelens.drawing.steps import step_marks
from puzzlelens.engine import Puzzle
from puzzlelens.engine.kinds import all_kinds
from puzzlelens.engine.phrases import listed
from puzzlelens.engine.tutor import TECHNIQUES, Step, next_step
from puzzlelens.formats.steps import steps_text
from puzzlelens.jobs.lesson.page import key_list
from tests.support.technique_examples import EXAMPLES

from .guides import gallery_section, kind_section

ROOT = Path(__file__).parent.parent
NOTICE = "<!-- Written by `python -m tools.techniques`. Edit that script instead. -->"

WORDS = {
    "option": "a digit still possible in a cell",
    "sees": "a cell sees the cells that must differ from it",
    "house": "n cells that hold 1 to n, such as a block, or a row or column of a Sudoku",
    "the block at C3": "the block whose first cell, in reading order, is C3",
    "group": "n cells that see each other and share n options, so they hold each of them",
    "cage, run": "cells whose digits must make a printed number, the target",
    "combination": "a set of digits that makes a target",
}

DOCUMENT = """\
# Techniques

{notice}

These are the tutor's techniques, easiest first. It starts from the top again after every step, so
each example below is the easiest step in its position. In some, earlier steps have struck options
already.

| word | meaning |
|---|---|
{words}

In the pictures the pattern is orange and outlined, and its second colour, or the cells it rests on,
pale blue. The cages, runs and signs that it rests on are magenta. Struck options are boxed in red,
and a placed digit is green. A strong link is solid and a weak one dashed. The cell or house where a
trial breaks a rule is red.

{sections}"""

PAGE = """\
<!DOCTYPE html>
{notice}
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Techniques – PuzzleLens</title>
<link rel="icon" href="logo.svg">
{styles}
<script type="module" src="js/techniques.js"></script>
<header class="masthead"><a class="brand" href="./">
<img src="logo.svg" alt="" width="30" height="30">PuzzleLens</a>
<a class="return" href="./#play">← Back to the game</a></header>
<main class="techniques">
<section class="card whole"><h1>How to solve them</h1>
<p>No puzzle needs a guess. Begin with your kind's rules and first steps, and take up a technique
when a hint names it.</p>
<h2>Kinds</h2><p class="contents">{kind_links}</p>
<h2>Techniques, the easiest first</h2><p class="contents">{contents}</p>
<p><a href="#shapes">The shapes of a Suguru group</a></p></section>
{kinds}
<section class="card" id="words"><div><h2>Words and marks</h2>
<p>A hint uses the easiest technique that works, and these words. It calls a cell C4 for column C,
row 4, or r4c3 for row 4, column 3.</p><ul>{words}</ul></div>
<div class="board">{key}</div></section>
{sections}
{gallery}
</main>
</html>
"""
STYLES = ("page/marks", "css/theme", "css/controls", "css/frame", "css/techniques")

RULES = {
    "naked-single": "Every digit but one is ruled out of a cell, so it holds that one.",
    "hidden-single": "A house must hold a digit, and only one of its cells still can.",
    "inequality": "A sign points at the smaller of two cells. So the larger one is above the least "
    "that the smaller can be, and the other way round, and so on along a chain of signs. A cell "
    "that is larger than two cells of one row or column is at least 3.",
    "crossing": "A white cell lies in two runs, one across and one down. Write out the ways to "
    "make each sum: the cell can only hold a digit that is in both lists.",
    "combinations": "Write out the ways to make a target: 4 in two different digits is only 1+3. A "
    "digit that is in none of them is struck. When one cell is left, what is missing is its digit.",
    "distance": "Two 3s in a row or column need three cells between them, two 4s four, and so on. "
    "If a cell is too close to every place that a digit has in a block, it loses that digit.",
    "innies-outies": "A row, column or box holds each digit once, so its total is known: 45 for 1 "
    "to 9. Take away the cages that lie wholly inside it, and you have the total of the cells left "
    "over, the innies. If the cages cover it and stick out, the excess is that of the outies.",
    "cage-overlap": "Try each combination of a cage or run in your head. If it would take all the "
    "digits that a cell or a cage beside it needs, it is out, and so is a digit that only it uses.",
    "parity": "A row, column or box has a known total, so you know whether it is odd or even. "
    "If you know that of all its cages but one, you know it of the last one too.",
    "option-killer": "A cell outside a house sees every place that a digit has in it, so it loses "
    "that digit. Sudoku players call it pointing or claiming.",
    "naked-subset": "A group of 2 to 4 cells within a house takes its options from the rest of "
    "the house.",
    "hidden-subset": "In a house, 2 to 4 digits have as many places between them. Those cells lose "
    "their other options.",
    "group": "A cell that sees every cell of a group, in any blocks, loses the group's options.",
    "partial-group": "A cell that sees part of a group loses each of the group's options that the "
    "unseen part lacks.",
    "equality": "Two groups with the same options share all cells but one each; a house counts as "
    "a group. Those two cells are equal, so each keeps only their common options.",
    "flip-flop": "Overlapping two-cell groups on the same two options alternate, so their cells "
    "fall into two colours. A cell that sees both colours loses both options. Sudoku players call "
    "it a remote pair.",
    "connected-groups": "Cells known to be equal, by equality or a flip-flop, act as one. If "
    "between them they see every place that a digit has in a group, or both colours of a "
    "flip-flop on it, all of them lose it.",
    "fish": "A digit's places in k columns lie within k rows, so the rest of those rows lose it; "
    "likewise with rows and columns swapped. For k = 2, 3 and 4 it is an X-Wing, a Swordfish and "
    "a Jellyfish. Suguru has none, since its rows are not houses.",
    "wing": "One of a few cells must hold a digit, so a cell that sees them all loses it. In an "
    "XY-Wing a cell with options xy sees cells with xz and yz; in an XYZ-Wing the first has z too. "
    "In a W-Wing two cells with xz see, between them, every place of x in a house or group.",
    "chain": "One unbranched line of links, strong (at least one end is true) and weak (at most "
    "one is) in turn. One of its two ends is true, so an option that both rule out is struck. A "
    "node may be several places of a digit. X-Chains, XY-Chains, Skyscrapers and Two-String Kites "
    "are called by their names. In a Clue Chain, a weak link may also join two options that a "
    "cage, a run or a sign does not allow together.",
    "trial": "The last resort: store the position, try an option, follow the rules to a "
    "contradiction, reload, and strike the option. Trials nest. Where they find no digit after "
    "thousands of tries, a step named Solver's Search gives one, and says that it shows no reason.",
}


class Example(NamedTuple):
    technique: str
    rule: str
    puzzle: Puzzle
    step: Step
    scene: Scene

    @property
    def title(self) -> str:
        titles = {"flip-flop": "Flip-flop", "innies-outies": "Innies and outies"}
        return titles.get(self.technique) or self.technique.replace("-", " ").capitalize()


def documents() -> Iterator[tuple[Path, str]]:
    """Each file and its text."""
    examples = [_example(technique) for technique in TECHNIQUES]
    for example in examples:
        picture = svg.svg_file(example.scene, example.step.name)
        yield ROOT / f"docs/techniques/{example.technique}.svg", picture
    document = DOCUMENT.format(
        notice=NOTICE,
        words="\n".join(f"| {word} | {meaning} |" for word, meaning in WORDS.items()),
        sections="\n".join(part for example in examples for part in _markdown(example)),
    )
    yield ROOT / "docs/techniques.md", document
    titles = {example.technique: example.title for example in examples}
    page = PAGE.format(
        notice=NOTICE,
        styles="\n".join(f'<link rel="stylesheet" href="{name}.css">' for name in STYLES),
        words="".join(f"<li><b>{word}</b>: {meaning}" for word, meaning in WORDS.items()),
        contents="".join(f'<a href="#{each.technique}">{each.title}</a>' for each in examples),
        kind_links="".join(f'<a href="#{kind.name}">{kind.title}</a>' for kind in all_kinds()),
        kinds="\n".join(kind_section(kind, titles) for kind in all_kinds()),
        gallery=gallery_section(),
        key=key_list(has_clues=True),
        sections="\n".join(map(_html, examples)),
    )
    yield ROOT / "web/static/techniques.html", page


def _example(technique: str) -> Example:
    position = EXAMPLES[technique]
    puzzle, step = position.puzzle, next_step(position)
    assert step and step.technique == technique
    rule = RULES[technique]
    if kinds := [kind.title for kind in all_kinds() if technique in kind.techniques]:
        rule = f"For {listed(kinds)}. {rule}"
    marks = [*label_marks(puzzle), *step_marks(position, [step])]
    return Example(technique, rule, puzzle, step, scene(puzzle, marks, position.digits))


def _markdown(example: Example) -> Iterator[str]:
    technique, rule, puzzle, step, _ = example
    yield f"## {technique}\n"
    yield textwrap.fill(rule, 100) + "\n"
    yield f"![{step.name}](techniques/{technique}.svg)\n"
    words = f"{puzzle.definition.title}: {step.text}"
    yield "".join(f"> {line}\n" for line in textwrap.wrap(words, 98))
    if refutation := "\n".join(steps_text(puzzle, step.steps, fold=False)):
        yield f"```\n{refutation}\n```\n"


def _html(example: Example) -> str:
    technique, rule, puzzle, step, drawn = example
    refutation = "".join(f"<li>{escape(inner.text)}" for inner in step.steps)
    return (
        f'<section class="card" id="{technique}"><div><h2>{example.title}</h2>'
        f"<p>{escape(rule)}</p>\n<blockquote><b>In this {puzzle.definition.title}:</b> "
        f"{escape(step.text)}{refutation and f'<ol>{refutation}</ol>'}</blockquote></div>\n"
        f'<figure class="board">{svg.figure(drawn, step.name)}</figure></section>'
    )


if __name__ == "__main__":
    for path, text in documents():
        path.write_text(text, encoding="utf-8")
