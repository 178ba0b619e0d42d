"""KenKen: a Latin square cut into cages, each with a target and an operator."""

from collections.abc import Iterable, Sequence
from math import prod
from random import Random

from ..arithmetic import Table, apart_if
from ..caging import LARGE_CAGES, SMALL_CAGES, Caging
from ..clues import Cage
from ..draft import Draft
from ..errors import LimitError
from ..filling import latin_square
from ..geometry import fold
from ..puzzle import Puzzle
from ..rules import Rule, rows_and_columns
from .kind import Kind

MOST_CAGE_CELLS = 9
# Up to this many cells, no target has more ways than a table may hold.
ALWAYS_FITS = 5
# Among those that suit a cage. Few pairs divide, so most that do are made to.
OPERATOR_WEIGHTS = {"+": 2, "*": 2, "-": 3, "/": 6}


class KenKen(Kind):
    name, title, other_names = "kenken", "KenKen", ("calcudoku", "mathdoku")
    rules_in_words = (
        "Each row and column holds every digit once. A cage's digits, which may repeat, give its "
        "number by its sign; for − and ÷, start from the largest. "
        "With no sign, any of the four may be meant."
    )
    sides, usual_size = range(3, 10), (6, 6)
    blocks = "cages"
    clue_keys, operators = ("cages",), "?+-*/="
    techniques = ("combinations", "innies-outies", "cage-overlap", "parity")
    evidence = ("wall", "numbered")

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        return *rows_and_columns(puzzle.rows), *(_table(puzzle, cage) for cage in puzzle.cages)

    def full_grid(self, rows: int, cols: int, rng: Random) -> Puzzle:
        while True:
            puzzle = CAGING.caged(self.name, fold(latin_square(rows, rng), cols), rng)
            if _has_every_operator(puzzle):
                return puzzle

    def given_shares(self, side: int) -> tuple[float, float]:
        return 0, 0

    def tightened(self, draft: Draft, cells: Sequence[int], rng: Random) -> Draft:
        recut = CAGING.recut(draft, cells, SMALL_CAGES, rng)
        return recut if _has_every_operator(recut.puzzle) else draft

    def loosened(self, draft: Draft, cells: Sequence[int], rng: Random) -> Draft:
        recut = CAGING.recut(draft, cells, LARGE_CAGES, rng)
        return recut if _has_every_operator(recut.puzzle) else draft

    def check_limits(self, puzzle: Puzzle) -> None:
        for cage in puzzle.cages:
            if len(cage.cells) > MOST_CAGE_CELLS:
                raise LimitError(
                    f"{cage.name(puzzle)} has {len(cage.cells)} cells, "
                    f"past the limit of {MOST_CAGE_CELLS}"
                )
            if len(cage.cells) > ALWAYS_FITS:
                try:
                    _table(puzzle, cage)
                except LimitError as error:
                    raise LimitError(f"{cage.name(puzzle)} {error}") from None


def _table(puzzle: Puzzle, cage: Cage) -> Table:
    side, cells = puzzle.rows, puzzle.indices(cage.cells)
    apart = apart_if(cells, lambda a, b: a // side == b // side or a % side == b % side)
    return Table(cells, cage.target, cage.op, side, cage, apart)


def _label(digits: list[int], rng: Random) -> tuple[int, str]:
    """As in newspapers, only a pair is subtracted or divided."""
    low, high = min(digits), max(digits)
    if len(digits) == 1:
        return low, "="
    targets = {"+": sum(digits), "*": prod(digits)}
    if len(digits) == 2:
        targets["-"] = high - low
        if not high % low:
            targets["/"] = high // low
    [op] = rng.choices(list(targets), [OPERATOR_WEIGHTS[op] for op in targets])
    return targets[op], op


def _has_every_operator(puzzle: Puzzle) -> bool:
    return {cage.op for cage in puzzle.cages}.issuperset(OPERATOR_WEIGHTS)


CAGING = Caging((8, 58, 27, 7), may_repeat=True, label=_label)
KIND = KenKen()
