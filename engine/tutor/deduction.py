"""What a technique finds. Most are never shown, so the words are made only on request."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from .board import Board
from .wording import Account, Wording


class Deduction(NamedTuple):
    technique: str
    name: str
    needs: int
    """The options whose absence the argument rests on."""
    strikes: int
    """Every option that the argument rules out, whether or not it is still there."""
    tell: Callable[[Wording], Account]
    """Words for any part of `strikes`, in any position that lacks `needs` and has `filled`."""
    placement: tuple[int, int] | None = None
    """Cell and digit."""
    size: int = 1
    """How large a case of its technique this is: cells of a group, strong links of a chain."""
    refutation: tuple["Deduction", ...] = ()
    """Of a trial: the assumption, what follows from it, and the contradiction."""
    filled: int = 0
    """The cells that its words take to be filled. One option left would not do for those."""

    def apply(self, board: Board) -> None:
        if self.placement:
            board.place(*self.placement)
        else:
            board.strike(self.strikes)


Finder = Callable[[Board], Iterator[Deduction]]
"""Yields each instance of a technique that changes the board, the simplest first."""
