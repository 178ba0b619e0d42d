"""A kind's rules by example: for each sort of rule, its cells cut out of a solved grid.

No example is a whole grid, so none is taken for a puzzle when its page is read.
"""

from collections.abc import Collection, Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from ..engine.clues import OPERATOR_SIGNS, Cage, Clue, Inequality, Run
from ..engine.geometry import Cell
from ..engine.kinds import Kind
from ..engine.puzzle import Puzzle
from ..engine.rules import Differ, House
from .grid import BOX_SIDE, clue_shapes
from .marks import Digit, Strike
from .scene import mark_shapes
from .shapes import Box, Path, Shape, outlines, rectangle, square

LEAST_SIDE = 5  # Of the grid that they are cut from: room for a cage of each operator.
SHOWN_DIGIT = 2  # Of the rules that each hold for one digit, only its rule is shown.
USUAL_CLUE = 3  # Cells.


class Example(NamedTuple):
    shapes: tuple[Shape, ...]
    box: Box
    """Around its cells."""
    caption: str


def examples(kind: Kind) -> list[Example]:
    side = next(side for side in kind.sides if side >= LEAST_SIDE)
    solved = kind.full_grid(side, side, Random(kind.name))
    # Of the rules of one sort, the last in each of these orders is shown.
    rules = list(solved.rules())
    houses = [rule for rule in rules if isinstance(rule, House) and rule.shape != "column"]
    clues = sorted(solved.clues, key=lambda clue: -abs(len(clue.cells) - USUAL_CLUE))
    by_shape = {house.shape: house for house in sorted(houses, key=lambda each: len(each.cells))}
    by_sort = {_sort(clue): clue for clue in clues if len(clue.cells) > 1}
    apart = [rule for rule in rules if isinstance(rule, Differ) and rule.digit in (0, SHOWN_DIGIT)]
    return [
        *(_house(solved, house) for house in by_shape.values()),
        *(_clue(solved, by_sort[sort]) for sort in sorted(by_sort)),
        *(example for rule in apart for example in _apart(solved, rule)),
    ]


def _sort(clue: Clue) -> str:
    return clue.op if isinstance(clue, Cage) else clue.dir if isinstance(clue, Run) else ""


def _house(solved: Puzzle, house: House) -> Example:
    cells = [divmod(cell, solved.cols) for cell in house.cells]
    shapes = [*_cells(solved, cells, house.is_block), *_digits(solved, cells)]
    if set(cells) <= set(solved.definition.shaded(solved.rows, solved.cols)):
        shapes.append(Path(tuple(outlines(cells, 0)), "area", "shade"))
    return Example(tuple(shapes), _around(cells), f"a {house.shape}: 1 to {len(cells)}")


def _clue(solved: Puzzle, clue: Clue) -> Example:
    cells, digits = list(clue.cells), [solved.givens[row][col] for row, col in clue.cells]
    is_walled = solved.definition.blocks == "cages"
    shapes = [*_cells(solved, cells, is_walled), *_digits(solved, cells)]
    shapes += clue_shapes(solved, clue)
    match clue:
        case Inequality():
            caption = "{} is less than {}".format(*digits)
        case Cage():
            terms = map(str, sorted(digits, reverse=True))
            caption = f"{f' {OPERATOR_SIGNS[clue.op]} '.join(terms)} = {clue.target}"
        case Run():
            caption = f"{' + '.join(map(str, digits))} = {clue.target}"
            shapes.append(Path(tuple(outlines([clue.head], 0)), "area", "black"))
            cells.append(clue.head)
    return Example(tuple(shapes), _around(cells), caption)


def _apart(solved: Puzzle, rule: Differ) -> Iterator[Example]:
    """Two equal digits as far apart as is still too close, and then a step farther."""
    near = (divmod(cell, solved.cols) for cell in rule.neighbours[0])
    row, col = max(near, key=lambda cell: (sum(cell), cell[1]))
    for other, is_allowed in (((row, col), False), ((row, col + 1), True)):
        cells = list(product(range(other[0] + 1), range(other[1] + 1)))
        marks = [Digit(cell, str(SHOWN_DIGIT), "given") for cell in ((0, 0), other)]
        strikes = [] if is_allowed else [Strike(other, "wrong")]
        shapes = *_cells(solved, cells, False), *mark_shapes(solved, [*marks, *strikes])
        yield Example(shapes, _around(cells), "far enough" if is_allowed else "too close")


def _cells(solved: Puzzle, cells: Collection[Cell], is_walled: bool) -> Iterator[Shape]:
    has_gaps = solved.definition.has_gaps
    boxes = (square((col + 0.5, row + 0.5), BOX_SIDE if has_gaps else 1) for row, col in cells)
    yield Path(tuple(rectangle(*box) for box in boxes), "box" if has_gaps else "thin", "given")
    if is_walled:
        yield Path(tuple(outlines(cells, 0)), "wall", "given")


def _digits(solved: Puzzle, cells: Collection[Cell]) -> Iterator[Shape]:
    marks = (Digit((row, col), str(solved.givens[row][col]), "given") for row, col in cells)
    return mark_shapes(solved, marks)


def _around(cells: Collection[Cell]) -> Box:
    rows, cols = zip(*cells, strict=True)
    return min(cols), min(rows), max(cols) + 1, max(rows) + 1
