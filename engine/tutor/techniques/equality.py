"""Cells that must hold the same digit."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...masks import digits_in, first, mask_of, members
from ..board import Board
from ..deduction import Deduction
from ..wording import Account, Wording
from .groups import groups_and_houses


class Equality(NamedTuple):
    """Either twin makes a group with the shared cells, so each holds the digit those leave."""

    twins: int
    shared: int
    digits: int

    def needs(self, board: Board) -> int:
        return board.graph.options(self.twins | self.shared, ~self.digits)

    def reason(self, words: Wording) -> str:
        twins, shared = words.cells(self.twins), words.cells(self.shared)
        if self.shared.bit_count() == 1:
            return (
                f"{twins} both see {shared}, and all three can only be "
                f"{words.digits(self.digits, 'or')}, so {twins} are equal."
            )
        return (
            f"{shared} see each other, {twins} each see all of them, and all these cells hold "
            f"only {words.digits(self.digits)}. So {twins} are equal: both take the digit left."
        )


Proof = tuple[Equality, ...]


class EqualCells:
    """The classes of cells that equalities join."""

    def __init__(self, board: Board) -> None:
        self._graph = board.graph
        self._by_cell: dict[int, list[Equality]] = defaultdict(list)
        for equality in equalities_of(board):
            for cell in members(equality.twins):
                self._by_cell[cell].append(equality)

    def classes(self) -> Iterator[int]:
        left = mask_of(self._by_cell)
        while left:
            cells = mask_of(cell for cell, _ in self._reached(left & -left))
            left &= ~cells
            yield cells

    def watching(self, cells: int, watched: int) -> Proof:
        """Few equalities that join cells of this class which between them see all `watched`.

        None are needed if one cell sees them all; an easier rule deals with that.
        """
        sees = self._graph.sees
        starts = [cell for cell in members(cells) if sees[cell] & watched]
        return min((self._grown(start, watched & ~sees[start]) for start in starts), key=len)

    def _grown(self, start: int, unseen: int) -> Proof:
        sees, joined = self._graph.sees, 1 << start
        proof: Proof = ()
        while unseen:
            proof += next(way for cell, way in self._reached(joined) if sees[cell] & unseen)
            joined = joined_by(proof)
            unseen &= ~self._graph.seen_by_any(joined)
        return proof

    def _reached(self, cells: int) -> Iterator[tuple[int, Proof]]:
        """Each cell equal to these, the nearest first, with the equalities that lead to it."""
        queue: list[tuple[int, Proof]] = [(cell, ()) for cell in members(cells)]
        for cell, way in queue:
            yield cell, way
            for equality in self._by_cell[cell]:
                if twin := equality.twins & ~cells:
                    cells |= twin
                    queue.append((first(twin), (*way, equality)))


def joined_by(proof: Proof) -> int:
    return mask_of(cell for equality in proof for cell in members(equality.twins))


def equalities_of(board: Board) -> list[Equality]:
    """One for each pair of twins, with as few shared cells as can be."""
    graph, found = board.graph, {}
    for whole, digits in groups_and_houses(board).items():
        cells = whole & board.open_cells
        fitting = board.open_cells & ~cells
        for digit in digits_in(graph.all_digits & ~digits):
            fitting &= ~board.places[digit]
        if not fitting or not 2 <= cells.bit_count() == digits.bit_count():
            continue
        for cell in members(cells):
            shared = cells ^ 1 << cell
            for twin in members(graph.seen_by_all[shared] & fitting & ~graph.sees[cell]):
                twins = 1 << cell | 1 << twin
                found.setdefault(twins, Equality(twins, shared, digits))
    return list(found.values())


def equalities(board: Board) -> Iterator[Deduction]:
    """Equal cells hold one digit, so each keeps only the options that the other has too."""
    for equality in equalities_of(board):
        for cell in members(equality.twins):
            model = first(equality.twins ^ 1 << cell)
            if surplus := board.options[cell] & ~board.options[model]:
                yield _equality(board, equality, cell, model, surplus)


def _equality(board: Board, equality: Equality, cell: int, model: int, surplus: int) -> Deduction:
    def tell(words: Wording) -> Account:
        lost = mask_of(digit - 1 for _, digit in words.board.graph.each_option(words.struck))
        area = words.area_of(equality.shared | equality.twins)
        return Account(
            f"{equality.reason(words)} {words.cell(model)} cannot be {words.digits(lost, 'or')}, "
            f"so {words.losses()} either.",
            f"Look in and around {words.house(area)} for two cells that must hold the same digit.",
            area,
            equality.shared,
            equality.twins,
        )

    needs = equality.needs(board) | board.graph.options(1 << model, surplus)
    strikes, size = board.graph.options(1 << cell, surplus), equality.digits.bit_count()
    return Deduction("equality", "Equality", needs, strikes, tell, size=size)
