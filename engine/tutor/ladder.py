"""The techniques in order, easiest first. After each deduction the search starts from the top."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from ..kinds import Kind
from .board import Board, Patience
from .deduction import Deduction, Finder
from .techniques.chains import chains
from .techniques.combinations import cage_option_killers, combinations, crossings, last_cells
from .techniques.connected import connected_groups
from .techniques.cornered import (
    distances,
    hidden_subsets,
    naked_subsets,
    option_killers,
    partial_groups,
    whole_groups,
)
from .techniques.equality import equalities
from .techniques.fish import fish
from .techniques.flip_flop import flip_flops
from .techniques.inequality import fans, inequalities
from .techniques.overlap import overlaps, starved_cells
from .techniques.singles import hidden_singles, last_empty_cells, naked_singles
from .techniques.totals import innies_outies, parities
from .techniques.trial import trials
from .techniques.wings import pivot_wings, w_wings


class Technique(NamedTuple):
    """How hard it is: the rating of its smallest case, and what each doubling of size adds."""

    rating: float
    smallest: int = 1
    per_doubling: float = 0.0
    work: float = 1.0
    """How much of a step counts as work. Little does where it is the kind's routine."""
    is_shared: bool = True
    """If not, only the kinds that name it have it."""


TECHNIQUES = {
    "naked-single": Technique(1.0),
    "hidden-single": Technique(1.2),
    "inequality": Technique(1.3, 1, 1.2, work=0.3, is_shared=False),
    "crossing": Technique(1.1, 1, 0.2, work=0.1, is_shared=False),
    "combinations": Technique(1.0, 1, 0.3, work=0.1, is_shared=False),
    "option-killer": Technique(2.0),
    "distance": Technique(2.0, is_shared=False),
    "innies-outies": Technique(2.0, 1, 0.7, is_shared=False),
    "naked-subset": Technique(2.5, 2, 0.6),
    "hidden-subset": Technique(2.8, 2, 0.6),
    "cage-overlap": Technique(2.0, 1, 0.6, work=0.5, is_shared=False),
    "group": Technique(3.5, 2, 0.2),
    "partial-group": Technique(3.8, 2, 0.2),
    "parity": Technique(3.3, is_shared=False),
    "equality": Technique(4.0),
    "flip-flop": Technique(4.0),
    "connected-groups": Technique(4.3),
    "fish": Technique(3.6, 2, 0.6),
    "wing": Technique(4.3, 2, 0.6),
    "chain": Technique(4.5, 2, 1.5),
    "trial": Technique(9.0, 4, 0.5),
}

# What trials may try on the way to one digit: about a third of a second's work on a 9×9 grid.
TRIES_PER_DIGIT = 3000

Rung = tuple[str, Finder]

# Singles lead to the same position in any order. This one is the quickest, and a grade counts it.
_SINGLES: tuple[Rung, ...] = (("naked-single", naked_singles), ("hidden-single", hidden_singles))
# The order in which a player without pencil marks sees them. Blocks are searched before lines.
_SINGLES_BY_EYE: tuple[Rung, ...] = (
    ("naked-single", last_empty_cells),
    ("combinations", last_cells),
    ("hidden-single", hidden_singles),
    ("naked-single", naked_singles),
)
# These are cheap enough to be followed within a trial.
_LOW_RUNGS: tuple[Rung, ...] = (
    ("combinations", last_cells),
    ("crossing", partial(crossings, left=1)),
    ("inequality", inequalities),
    ("combinations", partial(combinations, least=1, most=1)),
    ("crossing", partial(crossings, left=2)),
    ("combinations", partial(combinations, least=2, most=2)),
    ("option-killer", option_killers),
    ("distance", distances),
    ("innies-outies", partial(innies_outies, least=1, most=1)),
    ("cage-overlap", starved_cells),
    ("combinations", partial(combinations, least=3, most=math.inf)),
    ("option-killer", cage_option_killers),
    ("inequality", fans),
    ("naked-subset", partial(naked_subsets, size=2)),
    ("hidden-subset", partial(hidden_subsets, size=2)),
    ("innies-outies", partial(innies_outies, least=2, most=2)),
    ("naked-subset", partial(naked_subsets, size=3)),
    ("hidden-subset", partial(hidden_subsets, size=3)),
    ("naked-subset", partial(naked_subsets, size=4)),
    ("hidden-subset", partial(hidden_subsets, size=4)),
    ("group", whole_groups),
    ("partial-group", partial_groups),
)
_HIGH_RUNGS: tuple[Rung, ...] = (
    ("parity", parities),
    ("cage-overlap", overlaps),
    ("innies-outies", partial(innies_outies, least=3, most=4)),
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
)


@cache
def ladder_of(kind: Kind, by_eye: bool = False) -> tuple[Rung, ...]:
    def own(rungs: tuple[Rung, ...]) -> list[Rung]:
        return [
            rung for rung in rungs if TECHNIQUES[rung[0]].is_shared or rung[0] in kind.techniques
        ]

    low = own(_LOW_RUNGS)
    trial = partial(trials, rules=[finder for _, finder in low])
    return *own(_SINGLES_BY_EYE if by_eye else _SINGLES), *low, *own(_HIGH_RUNGS), ("trial", trial)


def finders_of(board: Board, technique: str) -> list[Finder]:
    return [finder for name, finder in ladder_of(board.graph.kind) if name == technique]


def walk(start: Board, by_eye: bool = False, rungs: int | None = None) -> Iterator[Deduction]:
    """The easiest deduction, again and again, until the grid is full or none is left.

    It may be kept to the lowest so many `rungs`.
    """
    board, ladder = start.copy(), ladder_of(start.graph.kind, by_eye)[:rungs]
    board.patience = Patience(TRIES_PER_DIGIT)
    while board.open_cells and (deduction := _easiest(board, ladder)):
        yield deduction
        deduction.apply(board)
        if deduction.placement:
            board.patience = Patience(TRIES_PER_DIGIT)


def _easiest(board: Board, ladder: Sequence[Rung]) -> Deduction | None:
    for _, finder in ladder:
        board.check_clock()
        if deduction := next(finder(board), None):
            return deduction
    return None
