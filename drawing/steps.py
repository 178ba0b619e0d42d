"""The marks that show the tutor's steps."""

from collections.abc import Iterator, Sequence
from itertools import product

from ..engine.geometry import Cell
from ..engine.layout import layout_of
from ..engine.tutor import Option, Position, Step
from .marks import Digit, Mark, SmallDigit, Wash
from .option_places import OptionPlaces, ties


def step_marks(position: Position, steps: Sequence[Step]) -> list[Mark]:
    """One step, or a few eliminations and the placement that they allow, from `position`."""
    strikes = [step for step in steps if not step.placements]
    if not strikes:
        return list(_single(position, steps[0]))
    placed = {option for step in steps for option in step.placements}
    marks = [mark for step in strikes for mark in _pattern(position, step)]
    marks += [Wash(((row, col),), "solution") for row, col, _ in placed]
    return marks + list(_options(position, strikes, placed))


def run_marks(position: Position, singles: Sequence[Step]) -> list[Mark]:
    """The digits that a run of singles places."""
    placements = [option for step in singles for option in step.placements]
    return [
        *(Wash(((row, col),), "solution") for row, col, _ in placements),
        *(Digit((row, col), position.puzzle.symbol(digit)) for row, col, digit in placements),
    ]


def _single(position: Position, step: Step) -> Iterator[Mark]:
    """A single seldom needs pencil marks, so it shows the digits that rule the others out."""
    ((row, col, digit),) = step.placements
    puzzle, places = position.puzzle, OptionPlaces(position.puzzle)
    rest = [cell for cell in step.cells if cell != (row, col) and position.options(cell)]
    if step.technique == "hidden-single":
        seen = [_holders(position, cell).get(digit) for cell in rest]
    else:
        room = layout_of(puzzle).options[row * puzzle.cols + col].bit_length()
        seen = [cell for held, cell in _holders(position, (row, col)).items() if held <= room]
    yield Wash(tuple(sorted({cell for cell in seen if cell})), "other")
    yield Wash(step.cells, "group")
    yield Digit((row, col), puzzle.symbol(digit))
    for cell in rest:
        for option in position.options(cell):
            yield SmallDigit(places.of(*cell, option), places.size, puzzle.symbol(option), "option")


def _holders(position: Position, cell: Cell) -> dict[int, Cell]:
    """For each digit that the cell sees, the nearest peer that holds it."""
    puzzle = position.puzzle
    indices = layout_of(puzzle).peers[cell[0] * puzzle.cols + cell[1]]
    peers = sorted(
        (divmod(index, puzzle.cols) for index in indices),
        key=lambda peer: (-abs(peer[0] - cell[0]) - abs(peer[1] - cell[1]), peer),
    )
    return {position.digits[r][c]: (r, c) for r, c in peers if position.digits[r][c]}


def _pattern(position: Position, step: Step) -> Iterator[Mark]:
    places = OptionPlaces(position.puzzle)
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
    puzzle, places = position.puzzle, OptionPlaces(position.puzzle)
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
