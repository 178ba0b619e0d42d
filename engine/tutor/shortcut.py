"""The way to the next placement, with every elimination that it can do without taken out."""

from collections.abc import Sequence

from ..masks import members
from .board import Board
from .deduction import Deduction
from .ladder import finders_of, walk
from .path import needed
from .techniques.contradiction import contradictions
from .techniques.singles import SINGLES, singles
from .techniques.trial import trial_of


def way_to_placement(start: Board) -> list[Deduction]:
    """Take the easiest steps until a digit can be placed, then keep what that needs."""
    board, path = start.copy(), []
    for deduction in walk(start, by_eye=True):
        path.append(deduction)
        if deduction.placement:
            break
        deduction.apply(board)
    *before, last = path
    if not before:
        return path
    way = min((needed(start.alive, [*before, end]) for end in (last, *singles(board))), key=len)
    while leaner := _leaner(start, way):
        way = needed(start.alive, leaner)
    return way


def _leaner(start: Board, way: Sequence[Deduction]) -> list[Deduction] | None:
    """The way less one elimination, if there is one that later steps use but do not need.

    A step that says "4 must be in B2 or B3" uses the loss of 4 from B4. It does not need it if
    its target sees B4 too.
    """
    board = start.copy()
    for index, deduction in enumerate(way[:-1]):
        for option in members(deduction.strikes):
            less = deduction._replace(strikes=deduction.strikes ^ 1 << option)
            if rest := _redone(board.copy(), [less, *way[index + 1 :]]):
                return [*way[:index], *rest]
        deduction.apply(board)
    return None


def _redone(board: Board, way: Sequence[Deduction]) -> list[Deduction] | None:
    """The same results by the same techniques on a board with more options, if they still hold."""
    board.check_clock()
    redone = []
    for old in way:
        if not old.needs & board.alive:
            deduction = old
        elif old is way[-1] and old.technique in (*SINGLES, "trial"):
            # Any digit will do to end a hint, and any contradiction a trial.
            deduction = next((singles if old.placement else contradictions)(board), None)
        else:
            deduction = _same_result(board, old)
        if not deduction:
            return None
        redone.append(deduction)
        deduction.apply(board)
    return redone


def _same_result(board: Board, old: Deduction) -> Deduction | None:
    if old.technique in SINGLES:
        return next((new for new in singles(board) if new.placement == old.placement), None)
    if old.refutation:  # A fresh trial would always succeed, so this one must.
        refutation = _redone(board.copy(), old.refutation)
        return trial_of(board, refutation) if refutation else None
    for finder in finders_of(board, old.technique):
        for new in finder(board):
            if new.technique == "chain" and new.size > old.size:
                return None
            if new.placement == old.placement and not old.strikes & ~new.strikes:
                return new._replace(strikes=old.strikes)
    return None
