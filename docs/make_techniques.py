"""Write techniques.md and its pictures. The examples' words and marks are the tutor's own.

python -m docs.make_techniques
"""

import textwrap
from collections.abc import Iterator
from pathlib import Path

from puzzlelens.drawing.marks import label_marks
from puzzlelens.drawing.scene import scene
from puzzlelens.drawing.steps import step_marks
from puzzlelens.drawing.svg import svg_file
from puzzlelens.engine.tutor import TECHNIQUES, next_step
from puzzlelens.formats.steps import steps_text
from tests.support.technique_examples import EXAMPLES

INTRODUCTION = """\
# Techniques

<!-- Written by `python -m docs.make_techniques`. Edit that script instead. -->

These are the techniques of [the tutor](tutor.md), easiest first. It starts from the top again after
every step, so each example below is the easiest step in its position. In some, earlier steps have
struck options already.

| word | meaning |
|---|---|
| option | a digit still possible in a cell |
| sees | a cell sees the cells that must differ from it |
| house | n cells that hold 1..n: a block, or a row or column of a Sudoku or jigsaw |
| the block at C3 | the block whose first cell, in reading order, is C3 |
| group | n cells in any blocks that see each other and share n options; it holds each of them |

In the pictures the pattern is orange and outlined, and its second colour, or what it rests on, is
pale blue. Struck options are boxed in red, and a placed digit is green. A strong link is solid and
a weak one dashed. The cell or house where a trial breaks a rule is red.
"""

RULES = {
    "naked-single": "A cell has one option.",
    "hidden-single": "A digit has one place in a house.",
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
    "are called by their names.",
    "trial": "The last resort: store the position, try an option, follow the rules to a "
    "contradiction, reload, and strike the option. Trials nest to any depth.",
}


def documents() -> Iterator[tuple[str, str]]:
    """Each file's path under docs/, and its text."""
    parts = [INTRODUCTION]
    for technique in TECHNIQUES:
        position = EXAMPLES[technique]
        puzzle, step = position.puzzle, next_step(position)
        assert step and step.technique == technique
        picture = f"techniques/{technique}.svg"
        marks = [*label_marks(puzzle), *step_marks(position, [step])]
        yield picture, svg_file(scene(puzzle, marks), step.name)
        quoted = "".join(f"> {line}\n" for line in textwrap.wrap(step.text, 98))
        parts += [f"## {technique}\n", textwrap.fill(RULES[technique], 100) + "\n"]
        parts += [f"![{step.name}]({picture})\n", quoted]
        if step.steps:
            refutation = "\n".join(steps_text(puzzle, step.steps, fold=False))
            parts.append(f"```\n{refutation}\n```\n")
    yield "techniques.md", "\n".join(parts)


if __name__ == "__main__":
    for name, text in documents():
        path = Path(__file__).parent / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
