"""What a kind of puzzle has to say about itself. Nothing outside `kinds/` tests a kind's name."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from ..errors import InvalidPuzzleError, LimitError
from ..geometry import MAX_SIDE, Cell, Grid, are_boxes, box_blocks, box_shapes, column_letters
from ..phrases import listed

if TYPE_CHECKING:
    from random import Random

    from ..clues import Cage
    from ..draft import Draft
    from ..puzzle import Puzzle
    from ..rules import Rule


class Kind:
    """The defaults are those of a square grid that holds 1..n and has nothing drawn on it."""

    name: str
    title: str
    other_names: tuple[str, ...] = ()
    rules_in_words: str

    sides: Sequence[int]
    is_square = True
    usual_size = (9, 9)

    blocks: Literal["boxes", "drawn", "cages", "none"] = "none"
    """What its walls outline: regular boxes, blocks of any shape, its cages, or nothing."""
    clue_keys: tuple[str, ...] = ()
    """The fields of `Puzzle`, and keys of the record, that hold its clues."""
    operators = ""
    """Those that its cages may have. The first stands where a cage names none."""

    has_lettered_columns = False
    """Whether players say C4, not r4c3."""
    has_gaps = False
    """Whether its cells are printed as separate boxes."""

    techniques: tuple[str, ...] = ()
    """Those that it has besides the ones that all kinds share."""
    evidence: tuple[str, ...] = ()
    """The layers of a picture that it is read from, besides the signs in its cells."""
    has_total = False
    """Whether its targets must add up, so that one wrong target always shows in `imbalance`."""
    rarity = 2.0
    """How much rarer it is in print than Sudoku, as a natural logarithm."""

    def rules(self, puzzle: Puzzle) -> Iterable[Rule]:
        """From its size, blocks and clues alone. Blocks come first."""
        raise NotImplementedError

    def shaded(self, rows: int, cols: int) -> Iterable[Cell]:
        """The cells that are tinted to show a rule."""
        return ()

    def full_grid(self, rows: int, cols: int, rng: Random) -> Puzzle:
        """A random puzzle with every cell given, for the generator to thin."""
        raise NotImplementedError

    def given_shares(self, side: int) -> tuple[float, float]:
        """The least and the most of the cells that are given, after published puzzles.

        If none are, the generator comes to one solution by `tightened` alone.
        """
        return (0.30, 0.42) if side < 12 else (0.40, 0.50)

    def tightened(self, draft: Draft, cells: Sequence[int], rng: Random) -> Draft:
        """The draft, changed so that these cells are likely to be easier to find."""
        return draft.giving(cells)

    def loosened(self, draft: Draft, cells: Sequence[int], rng: Random) -> Draft:
        """The opposite, for a kind without givens. It may let in a second solution."""
        raise NotImplementedError

    def largest_digit(self, blocks: Grid) -> int:
        return len(blocks)

    def block_sizes(self, side: int) -> range:
        """Those that a drawn block may have."""
        return range(side, side + 1)

    @property
    def has_block_houses(self) -> bool:
        return self.blocks in ("boxes", "drawn")

    def column_label(self, col: int) -> str:
        return column_letters(col) if self.has_lettered_columns else str(col + 1)

    def cell_name(self, cell: Cell) -> str:
        row, col = cell
        if self.has_lettered_columns:
            return f"{column_letters(col)}{row + 1}"
        return f"r{row + 1}c{col + 1}"

    def with_blocks(self, blocks: Grid | None) -> Kind:
        """The kind that a puzzle called this one really is, given its blocks."""
        return self

    def size_fault(self, rows: int, cols: int) -> str | None:
        """Why it does not come in this size, if it does not. Past the limit, raises."""
        if max(rows, cols) > MAX_SIDE:
            raise LimitError(f"{rows}×{cols} cells is past the limit of {MAX_SIDE}×{MAX_SIDE}")
        if self.is_square and (rows != cols or rows not in self.sides):
            sides = listed([str(side) for side in self.sides], "or")
            return f"a {self.name} is square with a side of {sides}, not {rows}×{cols}"
        if min(rows, cols) < (least := self.sides[0]):
            return f"a {self.name} is at least {least}×{least}, not {rows}×{cols}"
        return None

    def checked_blocks(
        self, blocks: Grid | None, shape: tuple[int, int], cages: Sequence[Cage]
    ) -> Grid:
        """A puzzle's blocks, which it needs to state only where nothing else gives them."""
        rows, cols = shape
        if self.blocks == "drawn":
            if blocks is None:
                raise InvalidPuzzleError(f"a {self.name} needs blocks")
            return blocks
        if self.blocks == "boxes":
            if blocks is not None and not are_boxes(blocks):
                raise InvalidPuzzleError(
                    f"a {self.name} has regular boxes; a Sudoku with other blocks is a jigsaw"
                )
            return blocks or box_blocks(rows, *box_shapes(rows)[0])
        owners = {cell: number for number, cage in enumerate(cages) for cell in cage.cells}
        own = tuple(tuple(owners.get((row, col), 0) for col in range(cols)) for row in range(rows))
        if blocks not in (None, own):
            outlined = "outline its cages" if cages else "all be 0"
            raise InvalidPuzzleError(f"the blocks of a {self.name} must {outlined}, or be left out")
        return own

    def imbalance(self, puzzle: Puzzle) -> str:
        """Why its clues cannot all hold, where adding them up shows what a search finds slowly."""
        return ""

    def check_limits(self, puzzle: Puzzle) -> None:
        """Raise `LimitError` for a puzzle whose rules would be too costly to build."""
