"""What a player can ask for: a hint, the easiest step, or the whole path."""

from dataclasses import dataclass
from time import monotonic
from typing import Literal

from ..errors import (
    MistakeError,
    NoSolutionError,
    SeveralSolutionsError,
    TimeLimitError,
    UsageError,
)
from ..geometry import Cell, Grid, flatten
from ..phrases import listed
from ..puzzle import Puzzle
from ..shown import Shown
from ..solver import solve
from .board import Board
from .ladder import TECHNIQUES, finders_of, walk
from .path import narrated, told
from .position import Position, board_of
from .shortcut import way_to_placement
from .step import Step


@dataclass(frozen=True)
class Hint(Shown):
    status: Literal["steps", "mistakes", "finished"]
    position: Position
    """The position that the hint is for, and from which `steps` replay."""
    text: str
    """The whole hint: the steps' texts, one a line, or what is wrong, or that all is done."""
    nudge: str
    """The gentle hint: the first step's nudge, or how many cells are wrong."""
    steps: tuple[Step, ...] = ()
    """The eliminations that the next placement needs and no others, then that placement."""
    mistakes: tuple[Cell, ...] = ()
    """The cells with a wrong entry or, if there are none, with the right digit struck."""


@dataclass(frozen=True)
class Explanation(Shown):
    start: Position
    steps: tuple[Step, ...]
    complete: bool
    """False if the timeout passed first. The steps found until then still hold."""


def hint(start: Puzzle | Position, timeout: float = 10.0) -> Hint:
    """The way to the next digit. A puzzle stands for its givens with the player's entries."""
    position = start if isinstance(start, Position) else Position.of(start)
    deadline, solution = monotonic() + timeout, _solution(position.puzzle, timeout)
    if wrong := _mistakes(position, solution):
        return wrong
    if position.is_full:
        done = "The puzzle is finished, and every digit is right."
        return Hint("finished", position, done, done)
    board = _board(position, solution, deadline)
    steps = narrated(position.puzzle, board, way_to_placement(board))
    return Hint("steps", position, "\n".join(step.text for step in steps), steps[0].nudge, steps)


def next_step(start: Puzzle | Position, timeout: float = 10.0) -> Step | None:
    """The one easiest step, with all its eliminations; None if the puzzle is finished.

    A puzzle stands for its givens with the player's entries.
    """
    position = start if isinstance(start, Position) else Position.of(start)
    board = checked_board(position, timeout)
    deduction = next(walk(board, by_eye=True), None)
    return told(position.puzzle, board, deduction) if deduction else None


def explain(start: Puzzle | Position, timeout: float = 10.0) -> Explanation:
    """Every step to the solution. A puzzle is explained from its givens alone."""
    position = start if isinstance(start, Position) else Position.of(start, entries=False)
    steps = []
    try:
        board = checked_board(position, timeout)
        for deduction in walk(board, by_eye=True):
            steps.append(told(position.puzzle, board, deduction))
            deduction.apply(board)
    except TimeLimitError:
        return Explanation(position, tuple(steps), complete=False)
    return Explanation(position, tuple(steps), complete=not board.open_cells)


def instances(position: Position, technique: str, timeout: float = 10.0) -> tuple[Step, ...]:
    """Every use of one technique that changes the position, whether or not an easier one exists.

    For `chain` that is the shortest chain for each elimination. The position is taken as it
    stands: nothing checks that it has a solution.
    """
    if technique not in TECHNIQUES:
        raise UsageError(f"the technique must be {listed([*TECHNIQUES], 'or')}")
    board = board_of(position)
    board.deadline = monotonic() + timeout
    found = (deduction for finder in finders_of(board, technique) for deduction in finder(board))
    return tuple(told(position.puzzle, board, deduction) for deduction in found)


def checked_board(position: Position, timeout: float) -> Board:
    """The board of a position that leads to the one solution, with its clock running."""
    deadline, solution = monotonic() + timeout, _solution(position.puzzle, timeout)
    if wrong := _mistakes(position, solution):
        raise MistakeError(wrong.text)
    return _board(position, solution, deadline)


def _board(position: Position, solution: Grid, deadline: float) -> Board:
    board = board_of(position)
    board.deadline = deadline
    board.learn_solution(flatten(solution))
    return board


def _solution(puzzle: Puzzle, timeout: float) -> Grid:
    outcome = solve(puzzle, timeout, minimal_clash=False)
    if outcome.solution:
        return outcome.solution
    if outcome.status == "none":
        raise NoSolutionError("the puzzle has no solution, so no step can be trusted")
    if outcome.status == "multiple":
        raise SeveralSolutionsError(
            "the puzzle has more than one solution, so no reasoning can settle "
            + puzzle.cell_name(outcome.differing[0])
        )
    raise TimeLimitError("the time limit passed before the puzzle was known to have one solution")


def _mistakes(position: Position, solution: Grid) -> Hint | None:
    """Says where the player went wrong, but never what is right there."""
    entered, struck = [], []
    for row, digits in enumerate(position.digits):
        for col, digit in enumerate(digits):
            right = solution[row][col]
            if digit and digit != right:
                entered.append((row, col))
            elif digit != right and right not in position.options((row, col)):
                struck.append((row, col))
    # A wrong entry takes right options from its peers, which is no second mistake.
    cells = entered or struck
    if not cells:
        return None
    names, count = listed([position.puzzle.cell_name(cell) for cell in cells]), len(cells)
    if not entered:
        text = f"The right digit has been struck from {names}."
        nudge = f"The right digit has been struck from {count} cell{'s' * (count > 1)}."
    elif count == 1:
        text, nudge = f"The entry in {names} is wrong.", "One entry is wrong."
    else:
        text, nudge = f"The entries in {names} are wrong.", f"{count} entries are wrong."
    return Hint("mistakes", position, text, nudge, mistakes=tuple(cells))
