"""The marks that show the tutor's steps."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product

from ..engine.geometry import Cell
from ..engine.layout import layout_of
from ..engine.tutor import Option, Position, Step
from ..engine.tutor.techniques.singles import SINGLES
from .marks import Digit, Highlight, Mark, Sight, SmallDigit, Wash
from .places import Places, ties
from .shapes import Disc, Path, Shape, Text, rectangle

_SQUARE, _LINE, _MIDDLE = (rectangle(0, 0, 0.5, 0.5),), (((0, 0.25), (0.5, 0.25)),), (0.25, 0.25)
_FOUR = partial(Text, _MIDDLE, "4", 0.26, 1, "small")
KEY: dict[str, tuple[Shape, ...]] = {
    "the cells of the pattern": (Path(_SQUARE, "wash", "group"),),
    "its second part, or the cells it rests on": (Path(_SQUARE, "tint", "other"),),
    "a cage, run or sign that it rests on": (Path(_SQUARE, "traced", "rests"),),
    "a line from a digit to where it cannot go again": (Path(_LINE, "sight", "other"),),
    "an option that is struck": (Path(_SQUARE, "frame", "wrong"), _FOUR("wrong")),
    "an option in a chain or a trial": (Disc(_MIDDLE, 0.25, "frame", "chain"), _FOUR("chain")),
    "where a trial breaks a rule": (Path(_SQUARE, "wash", "wrong"),),
    "a strong link: at least one end is true": (Path(_LINE, "strong", "chain"),),
    "a weak link: at most one end is true": (Path(_LINE, "weak", "chain"),),
    "a digit that is placed": (Path(_SQUARE, "wash", "solution"), _FOUR("solution")),
}
"""What each mark means, and a sample of it in half a cell."""


def step_marks(position: Position, steps: Sequence[Step]) -> list[Mark]:
    """One step, or a few eliminations and the placement that they allow, from `position`."""
    clues = [Highlight(clue) for step in steps for clue in step.clues]
    clues += [Highlight(c, "wrong") for step in steps for end in step.steps[-1:] for c in end.clues]
    strikes = [step for step in steps if not step.placements]
    if not strikes:
        return [*_placement(position, steps[0]), *dict.fromkeys(clues)]
    placed = {option for step in steps for option in step.placements}
    marks = [mark for step in strikes for mark in _pattern(position, step)]
    marks += [Wash(((row, col),), "solution") for row, col, _ in placed]
    return [*marks, *dict.fromkeys(clues), *_options(position, strikes, placed)]


def run_marks(position: Position, singles: Sequence[Step]) -> list[Mark]:
    """The digits that a run of singles places."""
    placements = [option for step in singles for option in step.placements]
    return [
        *(Wash(((row, col),), "solution") for row, col, _ in placements),
        *(Digit((row, col), position.puzzle.symbol(digit)) for row, col, digit in placements),
    ]


def _placement(position: Position, step: Step) -> Iterator[Mark]:
    """It seldom needs all pencil marks. A single shows the digits that rule the others out."""
    puzzle, places = position.puzzle, Places(position.puzzle)
    placed = {(row, col): digit for row, col, digit in step.placements}
    rest = [cell for cell in step.cells if cell not in placed and position.options(cell)]
    seen: Iterable[Cell] = step.other_cells
    sights: list[Sight] = []
    if step.technique in SINGLES:
        ((cell, digit),) = placed.items()
        if step.technique == "hidden-single":
            sights = list(_kept_out(position, rest, digit))
        elif not (seen := _rest_of_full_house(position, step, cell)):
            sights = list(_seen_from(position, cell))
        seen = {*seen, *(sight.source for sight in sights)}
    yield Wash(tuple(sorted(seen)), "other")
    yield Wash(step.cells, "group")
    if step.technique == "hidden-single":  # Among a whole house, the new digit must stand out.
        yield Wash(tuple(placed), "solution")
    yield from sights
    yield from (Digit(cell, puzzle.symbol(digit)) for cell, digit in placed.items())
    # No digit in sight explains these: an earlier step struck it from them.
    for cell in sorted({*rest} - {cell for sight in sights for cell in sight.cells}):
        for option in position.options(cell):
            yield SmallDigit(places.of(*cell, option), places.size, puzzle.symbol(option), "option")


def _kept_out(position: Position, cells: Sequence[Cell], digit: int) -> Iterator[Sight]:
    """Few lines that keep the digit from the cells, as far as any do; straight ones first."""
    lines: defaultdict[tuple[Cell, Cell], set[Cell]] = defaultdict(set)
    for cell in cells:
        for holder in _holders(position, cell, digit):
            down, across = cell[0] - holder[0], cell[1] - holder[1]
            length = math.gcd(down, across)
            lines[holder, (down // length, across // length)].add(cell)
    left = set(cells)

    def merit(line: tuple[Cell, Cell]) -> tuple[float, ...]:
        (holder, way), reached = line, lines[line] & left
        reach = max((math.dist(holder, cell) for cell in reached), default=math.inf)
        return len(reached), -math.hypot(*way), -reach

    while lines and (reached := lines[best := max(sorted(lines), key=merit)] & left):
        yield Sight(best[0], tuple(sorted(reached, key=partial(math.dist, best[0]))))
        left -= reached


def _seen_from(position: Position, cell: Cell) -> Iterator[Sight]:
    """For each digit that the cell cannot hold, the nearest that says so; in a line if any is."""
    room = layout_of(position.puzzle).options[cell[0] * position.puzzle.cols + cell[1]]
    for digit in range(1, room.bit_length() + 1):
        if holders := _holders(position, cell, digit):
            slants = {at: at[0] != cell[0] and at[1] != cell[1] for at in holders}
            nearest = min(holders, key=lambda at: (slants[at], math.dist(at, cell), at))
            yield Sight(nearest, (cell,), crosses=False)


def _rest_of_full_house(position: Position, step: Step, cell: Cell) -> list[Cell]:
    """The last empty cell of a house needs no lines."""
    others = [other for other in step.region if other != cell]
    is_house = set(position.puzzle.indices(step.region)) in (
        set(house.cells) for house in layout_of(position.puzzle).houses
    )
    return others if is_house and all(position.digits[r][c] for r, c in others) else []


def _holders(position: Position, cell: Cell, digit: int) -> list[Cell]:
    """The cells whose digit this is, and which keep it from `cell`."""
    (row, col), cols = cell, position.puzzle.cols
    peers = layout_of(position.puzzle).peers_for[digit][row * cols + col]
    return [(r, c) for r, c in (divmod(at, cols) for at in peers) if position.digits[r][c] == digit]


def _pattern(position: Position, step: Step) -> Iterator[Mark]:
    places = Places(position.puzzle)
    yield Wash(step.other_cells, "other")
    yield Wash(step.cells, "group")
    yield from (Wash(contradiction.cells, "wrong") for contradiction in step.steps[-1:])
    nodes = {
        node: [places.of(*cell, node.digit) for cell in node.cells]
        for link in step.links
        for node in (link.start, link.end)
    }
    for points in nodes.values():
        yield from ties(points)
    for link in step.links:
        yield places.link(nodes[link.start], nodes[link.end], link.strong)


def _options(position: Position, steps: Sequence[Step], placed: set[Option]) -> Iterator[Mark]:
    """Every option, since a reason often rests on where a digit cannot go."""
    puzzle, places = position.puzzle, Places(position.puzzle)
    struck = {option for step in steps for option in step.eliminations}
    nodes = [node for step in steps for link in step.links for node in (link.start, link.end)]
    followed = {(*cell, node.digit) for node in nodes for cell in node.cells}
    followed |= {option for step in steps for inner in step.steps for option in inner.placements}
    involved = {cell for step in steps for cell in step.cells + step.other_cells}
    involved |= {cell for step in steps for end in step.steps[-1:] for cell in end.cells}
    involved |= {(row, col) for row, col, _ in struck | followed | placed}
    for row, col in product(range(puzzle.rows), range(puzzle.cols)):
        for digit in position.options((row, col)):
            option = row, col, digit
            where = places.of(*option), places.size, puzzle.symbol(digit)
            if option in struck:
                yield SmallDigit(*where, "wrong", "box")
            elif option in placed:
                yield SmallDigit(*where, "solution", "ring")
            elif option in followed:
                yield SmallDigit(*where, "chain", "ring")
            else:
                yield SmallDigit(*where, "option" if (row, col) in involved else "muted")
