"""A puzzle as publishers print it, but for its digits: lines, tint and clues. In cells."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from ..engine.clues import Cage, Clue, Inequality, Run
from ..engine.geometry import Cell, every_cell
from ..engine.puzzle import Puzzle
from .shapes import Box, Disc, Line, Path, Point, Shape, Text, outlines, rectangle, rounded, square
from .theme import SIGN_WIDTH, Tone

BOX_SIDE = 0.7  # Of a cell that is printed as a separate box.
CAGE_INSET = 0.1  # Clears a wall, and the outline of a wash.
TARGET_CORNER, TARGET_HEIGHT = 0.075, 0.22
TARGET_PADDING = 0.035
PRINT_SLACK = 0.15  # A publisher's target may be this much longer than ours.
MAX_SQUEEZE = 1.2  # A long target is narrowed this much before it is made smaller.
SUM_HEIGHT, SUM_WIDTH = 0.3, 0.44  # The most that half of a black cell holds.
SIGN_LENGTH, SIGN_SPREAD = 0.13, 0.2


@lru_cache(maxsize=4)  # A lesson draws one grid hundreds of times.
def grid_shapes(puzzle: Puzzle) -> tuple[Shape, ...]:
    kind = puzzle.definition
    shaded = tuple(kind.shaded(puzzle.rows, puzzle.cols))
    areas: dict[Tone, tuple[Cell, ...]] = {"shade": shaded, "black": puzzle.black}
    return (
        *(Path(tuple(outlines(cells, 0)), "area", tone) for tone, cells in areas.items() if cells),
        *_lines(puzzle),
        *dict.fromkeys(shape for clue in puzzle.clues for shape in clue_shapes(puzzle, clue)),
    )


def highlighted(puzzle: Puzzle, clue: Clue, tone: Tone) -> Iterator[Shape]:
    """To lie over the print: the clue's cells traced, and the clue itself on a tag."""
    match clue:
        case Cage():
            target = _target(puzzle, clue)
            yield Path(tuple(outlines(clue.cells, CAGE_INSET)), "traced", tone)
            yield Path((rounded(_around(target), TARGET_PADDING),), "tag", tone)
            yield target._replace(role="tagged", tone="paper")
        case Inequality():
            yield Disc(_between(clue), (1 - BOX_SIDE) / 2 + 0.01, "tag", tone)
            yield Path((_chevron(clue),), "traced", "paper")
        case Run():
            yield Path(tuple(outlines(clue.cells, CAGE_INSET)), "traced", tone)
            if clue.target is not None:
                (y, x), across = clue.head, clue.dir == "across"
                half = (x, y), (x + across, y + 1 - across), (x + 1, y + 1), (x, y)
                yield Path((half,), "tag", tone)
                yield _sum(clue)._replace(role="tagged", tone="paper")


def pointed_out(puzzle: Puzzle, clue: Clue, tone: Tone) -> Iterator[Shape]:
    """As `highlighted`, for a photo: nothing is laid over the clue that is printed there."""
    match clue:
        case Cage():
            yield Path(_opened_outline(clue, _target(puzzle, clue), PRINT_SLACK), "traced", tone)
        case Inequality():
            yield Disc(_between(clue), SIGN_SPREAD, "traced", tone)
        case Run():
            yield Path(tuple(outlines(clue.cells, CAGE_INSET)), "traced", tone)


def _opened_outline(cage: Cage, target: Text, slack: float = 0) -> tuple[Line, ...]:
    (corner, *around, _), *holes = outlines(cage.cells, CAGE_INSET)
    *_, right, bottom = _around(target)
    right = min(right + slack, around[0][0]) if slack else right
    return ((right, corner[1]), *around, (corner[0], bottom)), *holes


def _lines(puzzle: Puzzle) -> Iterator[Path]:
    rows, cols = puzzle.rows, puzzle.cols
    if puzzle.definition.has_gaps:
        boxes = (square((col + 0.5, row + 0.5), BOX_SIDE) for row, col in every_cell(rows, cols))
        yield Path(tuple(rectangle(*box) for box in boxes), "box", "given")
        return
    across = [((0, row), (cols, row)) for row in range(rows + 1)]
    down = [((col, 0), (col, rows)) for col in range(cols + 1)]
    yield Path((*across[1:-1], *down[1:-1]), "thin", "line")
    yield Path((across[0], across[-1], down[0], down[-1], *_walls(puzzle)), "wall", "given")


def _walls(puzzle: Puzzle) -> Iterator[Line]:
    """Each straight stretch between blocks."""
    for blocks, way in ((puzzle.blocks, 1), (tuple(zip(*puzzle.blocks, strict=True)), -1)):
        for line in range(1, len(blocks)):
            start = 0
            for is_wall, sides in groupby(map(int.__ne__, blocks[line - 1], blocks[line])):
                end = start + len([*sides])
                if is_wall:
                    yield tuple((at, line) if way > 0 else (line, at) for at in (start, end))
                start = end


def clue_shapes(puzzle: Puzzle, clue: Clue) -> Iterator[Shape]:
    match clue:
        case Cage():
            yield (target := _target(puzzle, clue))
            if puzzle.definition.blocks != "cages":
                yield Path(_opened_outline(clue, target), "cage", "given")
        case Inequality():
            yield Path((_chevron(clue),), "sign", "given")
        case Run() if clue.target is not None:
            row, col = clue.head
            yield Path((((col + 0.03, row + 0.03), (col + 0.97, row + 0.97)),), "split", "white")
            yield _sum(clue)


def _target(puzzle: Puzzle, cage: Cage) -> Text:
    """A long one runs on into the next cell, if that is the cage's too."""
    (row, col), label = cage.cells[0], cage.label(puzzle)
    room = 1 + ((row, col + 1) in cage.cells) - 2 * TARGET_CORNER
    height = min(TARGET_HEIGHT, MAX_SQUEEZE * room / (len(label) * SIGN_WIDTH))
    at = col + TARGET_CORNER, row + TARGET_CORNER + height / 2
    return Text(at, label, height, room, "clue", "given", is_centred=False)


def _around(target: Text) -> Box:
    (x, y), reach = target.at, target.height / 2 + TARGET_PADDING
    width = min(target.room, len(target.text) * SIGN_WIDTH * target.height)
    return x - TARGET_PADDING, y - reach, x + width + TARGET_PADDING, y + reach


def _sum(run: Run) -> Text:
    row, col = run.head
    x, y = (0.72, 0.26) if run.dir == "across" else (0.28, 0.74)
    return Text((col + x, row + y), str(run.target), SUM_HEIGHT, SUM_WIDTH, "clue", "white")


def _between(sign: Inequality) -> Point:
    (row, col), (other_row, other_col) = sign.cells
    return (col + other_col + 1) / 2, (row + other_row + 1) / 2


def _chevron(sign: Inequality) -> Line:
    """It points at the smaller cell."""
    (x, y), ((row, col), (to_row, to_col)) = _between(sign), sign.cells
    dx, dy, back, out = to_col - col, to_row - row, SIGN_LENGTH / 2, SIGN_SPREAD / 2
    steps = (back, -out), (-back, 0), (back, out)
    return tuple((x + along * dx + side * dy, y + along * dy + side * dx) for along, side in steps)
