"""A path is deductions in order. Here it is cut down to what matters, and put into words."""

from collections.abc import Iterable, Sequence

from ..puzzle import Puzzle
from .board import Board
from .deduction import Deduction
from .step import Step
from .wording import Wording


def needed(alive: int, path: Sequence[Deduction]) -> list[Deduction]:
    """The last deduction and those it rests on, each striking only what a later one needs.

    `alive` is the options before the path.
    """
    first_to_strike, left = [], alive
    for deduction in path[:-1]:
        first_to_strike.append(deduction.strikes & left)
        left &= ~deduction.strikes
    kept, wanted, filled = [path[-1]], path[-1].needs & alive, path[-1].filled
    for deduction, fresh in zip(path[-2::-1], reversed(first_to_strike), strict=True):
        placed = deduction.placement
        if fresh & wanted or (filled and placed and filled >> placed[0] & 1):
            # It takes over all that it can, which may make an earlier deduction needless.
            share = deduction.strikes & wanted & ~deduction.needs
            kept.append(deduction if placed else deduction._replace(strikes=share))
            wanted = wanted & ~deduction.strikes | deduction.needs & alive
            filled |= deduction.filled
    return kept[::-1]


def told(puzzle: Puzzle, board: Board, deduction: Deduction) -> Step:
    struck = 0 if deduction.placement else deduction.strikes & board.alive
    words = Wording(puzzle, board, struck)
    account = deduction.tell(words)
    changes = (
        [deduction.placement] if deduction.placement else sorted(board.graph.each_option(struck))
    )
    options = tuple([(*divmod(cell, puzzle.cols), digit) for cell, digit in changes])
    return Step(
        technique=deduction.technique,
        name=account.name or deduction.name,
        text=account.text,
        nudge=account.nudge,
        region=words.at(account.region),
        cells=words.at(account.cells),
        other_cells=words.at(account.other_cells & ~account.cells),
        placements=options if deduction.placement else (),
        eliminations=() if deduction.placement else options,
        links=account.links,
        steps=account.steps,
        clues=account.clues,
    )


def narrated(puzzle: Puzzle, start: Board, path: Iterable[Deduction]) -> tuple[Step, ...]:
    board, steps = start.copy(), []
    for deduction in path:
        steps.append(told(puzzle, board, deduction))
        deduction.apply(board)
    return tuple(steps)
