"""New puzzles of a wanted grade: take away every given that can go, then give some back.

The search is bounded by attempts, never by the clock, so a seed gives the same puzzle anywhere.
"""

from dataclasses import replace
from random import Random

from ..errors import UsageError
from ..generator import checked_kind, thinned, usual_given_count
from ..geometry import flatten, fold
from ..kinds import Kind
from ..masks import members
from ..phrases import listed
from ..puzzle import Puzzle
from .grading import LABELS, Tally
from .ladder import walk
from .position import Position, board_of

# Small grids are seldom hard but quick to make, so they get more attempts.
ATTEMPTS_ON_100_CELLS = 400
FEWEST_ATTEMPTS, MOST_ATTEMPTS = 20, 3000
# Filling a Suguru costs more than thinning it, so one full grid serves several attempts.
ATTEMPTS_PER_FILL = 4
# Of this many cells that were out of reach, one is given back: few rounds even on a large grid.
OPEN_CELLS_PER_GIFT = 40
# A large grid with few givens can take minutes to explain. Search is counted in options looked
# at, a trial's more than a chain's, and kept to what fits well within the default timeout.
SEARCH_COSTS = {"chain": 1, "trial": 6}
MOST_SEARCH = 40_000


def generate_graded(kind: str | Kind, rows: int, cols: int, seed: int, label: str) -> Puzzle:
    """A puzzle whose grade has this label; the same one for the same arguments.

    Raises `UsageError` if a bounded search finds none, as when the grid is too small to be hard.
    """
    kind = checked_kind(kind, rows, cols)
    if label not in LABELS:
        raise UsageError(f"the grade must be {listed(LABELS, 'or')}")
    rng, wanted = Random(f"{kind.name} {rows} {cols} {seed} {label}"), LABELS.index(label)
    attempts = round(ATTEMPTS_ON_100_CELLS * (100 / (rows * cols)) ** 2)
    attempts = min(MOST_ATTEMPTS, max(FEWEST_ATTEMPTS, attempts))
    for _ in range(attempts // ATTEMPTS_PER_FILL):
        full = kind.full_grid(rows, cols, rng)
        for _ in range(ATTEMPTS_PER_FILL):
            count = usual_given_count(kind, full, rng) if wanted == 0 else 1
            if puzzle := _eased(thinned(full, count, rng), full, wanted, rng):
                return puzzle
    raise UsageError(
        f"found no {label} {rows}×{cols} {kind.name}; "
        "try an easier grade, a larger grid or another seed"
    )


def _eased(puzzle: Puzzle, full: Puzzle, wanted: int, rng: Random) -> Puzzle | None:
    """The puzzle, with givens added until it is no harder than wanted; None if it is easier."""
    givens, solution = flatten(puzzle.givens), flatten(full.givens)
    while True:
        level, open_cells = _climb(puzzle, solution, wanted)
        if level <= wanted:
            return puzzle if level == wanted else None
        for cell in rng.sample(open_cells, 1 + len(open_cells) // OPEN_CELLS_PER_GIFT):
            givens[cell] = solution[cell]
        puzzle = replace(full, givens=fold(givens, full.cols))


def _climb(puzzle: Puzzle, solution: list[int], wanted: int) -> tuple[int, list[int]]:
    """The path's level or, if it is too hard, the one above `wanted` and the cells still open."""
    board, tally, search = board_of(Position.of(puzzle)), Tally(), 0
    board.learn_solution(solution)
    for deduction in walk(board):
        tally.add(deduction)
        search += SEARCH_COSTS.get(deduction.technique, 0) * board.alive.bit_count()
        if tally.level > wanted or search > MOST_SEARCH:
            return wanted + 1, list(members(board.open_cells))
        deduction.apply(board)
    return tally.level, []
