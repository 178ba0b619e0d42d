"""The techniques in order, easiest first. After each deduction the search starts from the top."""

from collections.abc import Iterator
from functools import partial

from .board import Board
from .chains import chains
from .connected import connected_groups
from .cornered import hidden_subsets, naked_subsets, option_killers, partial_groups, whole_groups
from .deduction import Deduction, Finder
from .equality import equalities
from .fish import fish
from .flip_flop import flip_flops
from .singles import hidden_singles, naked_singles
from .trial import trials
from .wings import pivot_wings, w_wings

TECHNIQUES = (
    *("naked-single", "hidden-single", "option-killer", "naked-subset", "hidden-subset"),
    *("group", "partial-group", "equality", "flip-flop", "connected-groups"),
    *("fish", "wing", "chain", "trial"),
)

_CHEAP_RUNGS: tuple[tuple[str, Finder], ...] = (
    ("option-killer", option_killers),
    ("naked-subset", partial(naked_subsets, size=2)),
    ("hidden-subset", partial(hidden_subsets, size=2)),
    ("naked-subset", partial(naked_subsets, size=3)),
    ("hidden-subset", partial(hidden_subsets, size=3)),
    ("naked-subset", partial(naked_subsets, size=4)),
    ("hidden-subset", partial(hidden_subsets, size=4)),
    ("group", whole_groups),
    ("partial-group", partial_groups),
)

LADDER: tuple[tuple[str, Finder], ...] = (
    ("naked-single", naked_singles),
    ("hidden-single", hidden_singles),
    *_CHEAP_RUNGS,
    ("equality", equalities),
    ("flip-flop", flip_flops),
    ("connected-groups", connected_groups),
    ("fish", partial(fish, size=2)),
    ("fish", partial(fish, size=3)),
    ("fish", partial(fish, size=4)),
    ("wing", partial(pivot_wings, pivot_options=2)),
    ("wing", partial(pivot_wings, pivot_options=3)),
    ("wing", w_wings),
    ("chain", chains),
    ("trial", partial(trials, rules=[finder for _, finder in _CHEAP_RUNGS])),
)


def finders_of(technique: str) -> list[Finder]:
    return [finder for name, finder in LADDER if name == technique]


def easiest(board: Board) -> Deduction | None:
    for _, finder in LADDER:
        board.check_clock()
        if deduction := next(finder(board), None):
            return deduction
    return None


def walk(start: Board) -> Iterator[Deduction]:
    """The easiest deduction, again and again, until the grid is full or none is left."""
    board = start.copy()
    while board.open_cells and (deduction := easiest(board)):
        yield deduction
        deduction.apply(board)
