"""The parts of techniques.html that the manual lacks: each kind's first steps, and the gallery."""

from collections.abc import Iterator
from html import escape
from itertools import groupby, product
from string import ascii_uppercase

from puzzlelens.drawing import svg
from puzzlelens.drawing.examples import examples
from puzzlelens.drawing.shapes import Box, Disc, Path, Scene, Shape, Text, outlines, rectangle
from puzzlelens.engine.geometry import Cell
from puzzlelens.engine.kinds import Kind
from puzzlelens.engine.phrases import listed

from .group_shapes import LARGEST_BLOCK, GroupShape, group_shapes

# In cells.
MARGIN, LETTER_HEIGHT, DOT_RADIUS, CROSS_REACH = 0.06, 0.42, 0.1, 0.2
# In pixels.
EXAMPLE_CELL, GALLERY_CELL = 34, 24

FIRST_STEPS = {
    "suguru": "Heavy lines cut the grid into blocks. A block of one cell is always 1, and a block "
    "of two holds 1 and 2, so start with the small ones. Each digit that you write keeps that "
    "digit out of the eight cells around it. Then take a block, and ask where its 1 can still go, "
    "then its 2, and so on.",
    "sudoku": "Pick a digit that is printed often. In your mind, cross out the row and the column "
    "of each one, and look for a box with one free cell left: the digit goes there. When that "
    "runs dry, take a row or column that is nearly full, and ask which digits it lacks.",
    "jigsaw": "It is a Sudoku whose boxes are bent. Long, thin blocks are the best start: if a "
    "block lies almost wholly in one row, the digits of its cells outside that row are the very "
    "ones that the rest of the row needs.",
    "sudoku-x": "Play it as a Sudoku, with two more lines to cross out along. The cells on a "
    "diagonal have the fewest choices, so look there first. The middle box meets both diagonals.",
    "windoku": "Play it as a Sudoku with four more boxes. A tinted cell lies in two boxes at once, "
    "so it has fewer choices than the others. When you look for a digit's place, try the windows "
    "as well as the boxes.",
    "killer": "Often no digit is printed, so start with the cages whose sum is very small or very "
    "large: two cells that make 3 are 1 and 2, and two that make 17 are 8 and 9. Then use the "
    "fact that a row, column or box of nine adds up to 45. If its cages cover all but one cell, "
    "that cell is what is missing from 45.",
    "kenken": "A cage of one cell is its number, so fill those in first. Then look for cages that "
    "can be made in only one way: two cells with 3+ are 1 and 2, and two with 15× are 3 and 5. "
    "You may not know their order yet, but the rest of their row or column cannot have them.",
    "futoshiki": "The open end of a sign faces the larger digit, so that cell cannot be 1, and "
    "the cell at its point cannot be the largest. Follow signs that run one after another: the "
    "longer the chain, the fewer digits fit each cell. Then ask where the 1 can go in each row.",
    "kakuro": "A number at the top right of a black cell is the sum of the white cells to its "
    "right, and one at the bottom left is the sum of those below. Start with sums that can be "
    "made in only one way: in two cells, 4 is 1 and 3, and 3 is 1 and 2. Where those two cross, "
    "the cell must be 1.",
    "ripple": "A block of one cell is always 1. Two 1s need one cell between them, two 2s need "
    "two, and so on, along rows and columns only. Large digits reach farthest, so each one that "
    "you write rules out many cells: look for the blocks where it has one place left.",
}

GALLERY = """\
<section class="card whole" id="shapes"><h2>The shapes of a Suguru group</h2>
<p>Two cells of a Suguru see each other if they touch or share a block. When a few cells all see
each other, and have only as many options between them as there are cells, they use up those
options: they are a <a href="#group">group</a>. Here is every shape that one can take where no
block has more than {largest} cells. Each may be turned or mirrored. A shape that would leave
another cell with no digit at all, such as a U of five, cannot occur.</p>
<ul class="key board">{key}</ul>
<p>Any other cell of a lettered block sees the cells with that letter too, and may lose more.</p>
{sizes}</section>"""


def kind_section(kind: Kind, titles: dict[str, str]) -> str:
    """`titles` are those of the techniques."""
    figures = "".join(
        f"<figure>{_figure(shapes, box, caption, EXAMPLE_CELL)}"
        f"<figcaption>{escape(caption)}</figcaption></figure>"
        for shapes, box, caption in examples(kind)
    )
    first = ("naked-single", "hidden-single", *kind.techniques)
    links = listed([f'<a href="#{name}">{titles[name].lower()}</a>' for name in first])
    return (
        f'<section class="card" id="{kind.name}"><div><h2>{kind.title}</h2>'
        f"<p><b>{escape(kind.rules_in_words)}</b></p>\n<p>{escape(FIRST_STEPS[kind.name])}</p>\n"
        f"<p>Techniques to learn: {links}.</p></div>\n"
        f'<div class="board figures">{figures}</div></section>'
    )


def gallery_section() -> str:
    corner = (0, 0)
    key = {
        "a cell of the group": _washed(corner),
        "cells with one letter must be in one block": _letter(corner, "A"),
        "sees them all, so it loses all of their options": _cross(corner),
        "sees all but one, so it loses any of their options which that one lacks": _dot(corner),
    }
    lines = (
        f"<li>{_figure((shape,), (0, 0, 1, 1), 'Mark', GALLERY_CELL)}{words}"
        for words, shape in key.items()
    )
    sizes = []
    for size, same in groupby(group_shapes(), lambda shape: len(shape.cells)):
        figures = [_shape_figure(shape) for shape in same]
        sizes.append(
            f"<h3>{size} cells: {len(figures)} shapes</h3>\n"
            f'<div class="board figures">{"".join(figures)}</div>'
        )
    return GALLERY.format(largest=LARGEST_BLOCK, key="".join(lines), sizes="\n".join(sizes))


def _shape_figure(shape: GroupShape) -> str:
    size = len(shape.cells)
    losing = [cell for cell, seen in shape.seen_by.items() if seen == size]
    # To see one cell of two is no more than to be near.
    partly = [cell for cell, seen in shape.seen_by.items() if seen == size - 1 > 1]
    rows, cols = zip(*shape.cells.union(losing, partly, *shape.shared), strict=True)
    box = min(cols), min(rows), max(cols) + 1, max(rows) + 1
    cells = product(range(box[1], box[3]), range(box[0], box[2]))
    grid = Path(tuple(rectangle(col, row, col + 1, row + 1) for row, col in cells), "thin", "line")
    marks = [*map(_washed, sorted(shape.cells)), *map(_cross, losing), *map(_dot, partly)]
    words = (
        f"A group of {size}, of which {sum(len(each & shape.cells) for each in shape.shared)} "
        f"must share a block with another. {len(losing)} cells lose all its options."
    )
    shapes = grid, *marks, *_letters(shape, {*losing, *partly})
    return f"\n{_figure(shapes, box, words, GALLERY_CELL)}"


def _letters(shape: GroupShape, marked: set[Cell]) -> Iterator[Shape]:
    """Small, in the corner, where the cell has a mark too."""
    for letter, cells in zip(ascii_uppercase, shape.shared, strict=False):
        for row, col in sorted(cells):
            text = _letter((row, col), letter)
            small = text._replace(at=(col + 0.2, row + 0.22), height=0.6 * LETTER_HEIGHT)
            yield small if (row, col) in marked else text


def _figure(shapes: tuple[Shape, ...], box: Box, description: str, cell_pixels: int) -> str:
    left, top, right, bottom = box
    view = left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN
    width = f'<svg width="{(view[2] - view[0]) * cell_pixels:.0f}"'
    return svg.figure(Scene(shapes, view, 0), description).replace("<svg", width, 1)


def _washed(cell: Cell) -> Path:
    return Path(tuple(outlines([cell], MARGIN)), "wash", "group")


def _letter(cell: Cell, letter: str) -> Text:
    return Text((cell[1] + 0.5, cell[0] + 0.5), letter, LETTER_HEIGHT, 1, "digit", "given")


def _cross(cell: Cell) -> Path:
    x, y, reach = cell[1] + 0.5, cell[0] + 0.5, CROSS_REACH
    lines = (((x - reach, y - way * reach), (x + reach, y + way * reach)) for way in (1, -1))
    return Path(tuple(lines), "pen", "wrong")


def _dot(cell: Cell) -> Disc:
    return Disc((cell[1] + 0.5, cell[0] + 0.5), DOT_RADIUS, "tag", "other")
