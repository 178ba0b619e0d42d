"""KenKen: a Latin square cut into cages, each with a target and an operator."""

from collections.abc import Iterable

from ..arithmetic import Table, apart_if
from ..clues import Cage
from ..errors import LimitError
from ..puzzle import Puzzle
from ..rules import Rule, rows_and_columns
from .kind import Kind

MOST_CAGE_CELLS = 9
# Up to this many cells, no target has more ways than a table may hold.
ALWAYS_FITS = 5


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

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        return *rows_and_columns(puzzle.rows), *(_table(puzzle, cage) for cage in puzzle.cages)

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


KIND = KenKen()
