"""What a puzzle prints besides givens and blocks: cages, inequalities, black cells and runs.

Each `*_from` takes a record's value, or clues already made, and gives them in reading order.
Data that no grid could print is refused by its place. A target that cannot be made is no such
fault: it is a puzzle with no solution.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby, pairwise
from operator import index
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from .errors import InvalidPuzzleError, LimitError
from .geometry import Cell, every_cell, is_connected, is_sequence, side_neighbours

if TYPE_CHECKING:
    from .puzzle import Puzzle

Shape = tuple[int, int]
Direction = Literal["across", "down"]

LARGEST_TARGET = 9**9
OPERATOR_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "=": "", "?": ""}
"""How each operator is printed. `=` is that of one cell, and `?` stands for any of the four."""
OPERATOR_SPELLINGS = {
    sign: op
    for op, signs in {"+": "+", "-": "-−–—", "*": "*×xX·", "/": "/÷:", "=": "=", "?": "?"}.items()
    for sign in signs
}


class Cage(NamedTuple):
    cells: tuple[Cell, ...]
    target: int
    op: str = "+"
    """One of `OPERATOR_SIGNS`."""

    def label(self, puzzle: Puzzle) -> str:
        """As printed in its first cell."""
        return f"{self.target}{OPERATOR_SIGNS[self.op] * (puzzle.definition.operators != '+')}"

    def name(self, puzzle: Puzzle) -> str:
        return f"the {self.label(puzzle)} cage at {puzzle.cell_name(self.cells[0])}"


class Inequality(NamedTuple):
    smaller: Cell
    larger: Cell

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.smaller, self.larger

    def name(self, puzzle: Puzzle) -> str:
        return f"the sign {puzzle.cell_name(self.smaller)} < {puzzle.cell_name(self.larger)}"


class Run(NamedTuple):
    dir: Direction
    cells: tuple[Cell, ...]
    target: int | None
    """None where no sum is printed."""

    @property
    def head(self) -> Cell:
        """The black cell that shows its sum."""
        row, col = self.cells[0]
        return (row, col - 1) if self.dir == "across" else (row - 1, col)

    def name(self, puzzle: Puzzle) -> str:
        sum_ = "run" if self.target is None else self.target
        return f"the {sum_} {self.dir} at {puzzle.cell_name(self.cells[0])}"


Clue = Cage | Inequality | Run


def cages_from(data: object, shape: Shape, operators: str) -> tuple[Cage, ...]:
    """They must cover the grid. `operators` are the kind's, the first for a cage without one."""
    cages, owners = [], dict[Cell, Cell]()
    for number, item in enumerate(_list("cages", data), 1):
        fields = _fields(f"cage {number}", item, "cells and target")
        cells = _cells(f"cage {number}", fields.get("cells"), shape)
        place = f"the cage at {_place(cells[0])}"
        for cell in cells:
            if cell in owners:
                other = (
                    "another" if owners[cell] == cells[0] else f"the cage at {_place(owners[cell])}"
                )
                raise InvalidPuzzleError(f"{place} overlaps {other}: both hold {_place(cell)}")
            owners[cell] = cells[0]
        if not is_connected([row * shape[1] + col for row, col in cells], side_neighbours(*shape)):
            raise InvalidPuzzleError(f"{place} is not in one piece")
        target = _target(place, fields.get("target"))
        cages.append(Cage(cells, target, _operator(place, fields.get("op"), cells, operators)))
    for cell in every_cell(*shape):
        if cell not in owners:
            raise InvalidPuzzleError(f"{_place(cell)} is in no cage")
    return tuple(sorted(cages))


def inequalities_from(data: object, shape: Shape) -> tuple[Inequality, ...]:
    found: set[Inequality] = set()
    for number, item in enumerate(_list("less", data), 1):
        if not is_sequence(item) or len(pair := tuple(item)) != 2:
            raise InvalidPuzzleError(f"sign {number} of less must be a pair of cells")
        a, b = (_cell(f"sign {number} of less", cell, shape) for cell in pair)
        between = f"between {_place(a)} and {_place(b)}"
        if abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1:
            raise InvalidPuzzleError(f"there is a sign {between}, which are not neighbours")
        if (b, a) in found:
            raise InvalidPuzzleError(f"there are two opposite signs {between}")
        found.add(Inequality(a, b))
    return tuple(sorted(found))


def runs_from(
    data: object, black: object, shape: Shape
) -> tuple[tuple[Cell, ...], tuple[Run, ...]]:
    """The black cells, by default those in no run, and the runs. One cell with no sum is no run."""
    runs = [_run(number, item, shape) for number, item in enumerate(_list("runs", data), 1)]
    if not runs:
        raise InvalidPuzzleError("runs holds no run")
    blacks = {_cell("black", cell, shape) for cell in _list("black", black)} or (
        set(every_cell(*shape)) - {cell for run in runs for cell in run.cells}
    )
    unclaimed = set(white_lines(blacks, shape))
    for number, run in enumerate(runs):
        place = f"the run {run.dir} from {_place(run.cells[0])}"
        if crossed := blacks.intersection(run.cells):
            raise InvalidPuzzleError(f"{place} goes through the black cell {_place(min(crossed))}")
        if run[:2] not in unclaimed:
            if any(run[:2] == other[:2] for other in runs[:number]):
                raise InvalidPuzzleError(f"{place} is given twice")
            raise InvalidPuzzleError(
                f"{place} is not a straight line from one black cell to the next"
            )
        if run.target is not None and run.head not in blacks:
            raise InvalidPuzzleError(f"{place} has no black cell before it to hold its sum")
        unclaimed.remove(run[:2])
    for direction, cells in sorted(unclaimed):
        if len(cells) > 1:
            raise InvalidPuzzleError(
                f"no run goes {direction} from {_place(cells[0])}; if no sum is printed, "
                "its target is null"
            )
    kept = (run for run in runs if run.target is not None or len(run.cells) > 1)
    return tuple(sorted(blacks)), tuple(sorted(kept, key=lambda run: (run.cells[0], run.dir)))


def white_lines(black: set[Cell], shape: Shape) -> Iterator[tuple[Direction, tuple[Cell, ...]]]:
    """Each stretch of a row or column between black cells, single cells too."""
    rows, cols = map(range, shape)
    lines: dict[Direction, list[list[Cell]]] = {
        "across": [[(row, col) for col in cols] for row in rows],
        "down": [[(row, col) for row in rows] for col in cols],
    }
    for direction in lines:
        for line in lines[direction]:
            for is_black, cells in groupby(line, black.__contains__):
                if not is_black:
                    yield direction, tuple(cells)


def _run(number: int, item: object, shape: Shape) -> Run:
    fields = _fields(f"run {number}", item, "dir, cells and target")
    cells, direction = _cells(f"run {number}", fields.get("cells"), shape), fields.get("dir")
    place = f"the run at {_place(cells[0])}"
    direction = direction.strip().lower() if isinstance(direction, str) else None
    if direction not in ("across", "down"):
        raise InvalidPuzzleError(f"{place} needs a dir, across or down")
    if "target" not in fields:
        raise InvalidPuzzleError(f"{place} has no target; if none is printed, it is null")
    target = None if fields["target"] is None else _target(place, fields["target"])
    return Run(direction, cells, target)


def _operator(place: str, sign: object, cells: tuple[Cell, ...], operators: str) -> str:
    op = OPERATOR_SPELLINGS.get(str(sign).strip()) if sign else operators[0]
    if op and len(cells) == 1:
        return "=" if "=" in operators else operators[0]
    if not op or op == "=" or op not in operators:
        allowed = " ".join(operators.replace("=", ""))
        raise InvalidPuzzleError(f"{place} has the op {str(sign)[:9]!r}, but may have {allowed}")
    return op


def _target(place: str, value: object) -> int:
    target = _whole_number(value)
    if target is None or target < 0:
        raise InvalidPuzzleError(f"{place} needs a target that is a whole number")
    if target > LARGEST_TARGET:
        raise LimitError(f"{place} has a target past the limit of {LARGEST_TARGET:,}")
    return target


def _list(name: str, data: Any) -> tuple[Any, ...]:  # noqa: ANN401
    if data is not None and not is_sequence(data) and not isinstance(data, set | frozenset):
        raise InvalidPuzzleError(f"{name} must be a list")
    return () if data is None else tuple(data)


def _fields(name: str, item: object, keys: str) -> Mapping[str, Any]:
    if isinstance(item, Cage | Run):
        return item._asdict()
    if not isinstance(item, Mapping):
        raise InvalidPuzzleError(f"{name} must be an object with {keys}")
    return item


def _cells(name: str, data: object, shape: Shape) -> tuple[Cell, ...]:
    cells = sorted(_cell(name, cell, shape) for cell in _list(f"the cells of {name}", data))
    if not cells:
        raise InvalidPuzzleError(f"{name} has no cells")
    if twice := [cell for cell, after in pairwise(cells) if cell == after]:
        raise InvalidPuzzleError(f"{name} holds {_place(twice[0])} twice")
    return tuple(cells)


def _cell(name: str, data: Any, shape: Shape) -> Cell:  # noqa: ANN401
    numbers = [_whole_number(each) for each in data] if is_sequence(data) else ()
    match numbers:
        case int(row), int(col):
            if 0 <= row < shape[0] and 0 <= col < shape[1]:
                return row, col
            raise InvalidPuzzleError(
                f"{name} has the cell {str(numbers)[:20]}, outside the {shape[0]}×{shape[1]} grid "
                "(rows and columns count from 0)"
            )
    raise InvalidPuzzleError(f"{name} has a cell that is not [row, col]")


def _whole_number(value: Any) -> int | None:  # noqa: ANN401
    with suppress(TypeError):
        return None if isinstance(value, bool) else index(value)
    return None


def _place(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"
