"""The lines of a typed puzzle as they are gathered, and the puzzle that they come to."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ...engine import MAX_SIDE, Grid, Puzzle
from ...engine.errors import LimitError
from ...engine.geometry import flatten
from ...engine.kinds import Kind
from ...engine.phrases import counted
from ..cells import (
    SUDOKU,
    Heading,
    Line,
    Row,
    at_line,
    check_widths,
    digit_grid,
    fault,
    heading_of,
    is_typed_in,
    lettered_blocks,
    safe_title,
)
from ..line import plain
from .clues import TypedClues
from .rows import MOST_LINES, TypedRow, digit_row, grid_rows, is_rule, split_cells, usual_width

UNHEADED_KINDS = ("sudoku", "suguru", "jigsaw")
# Past this size, n blocks of n cells in a square are a jigsaw: no Suguru is made that way.
LARGEST_USUAL_BLOCK = 6

_SYMBOLS = re.compile(r"\s*symbols\s*:\s*(\S+)\s*", re.IGNORECASE)
_PRINTED = re.compile(r"\s*(level|running head)\s*:(.*)", re.IGNORECASE)
_LABEL = re.compile(r"\[?\s*(\w+)\s*[\]:]?")
# `[Puzzle]` and `[State]` are the sections of a game saved as `.sdk`.
_PARTS = {
    "givens": "givens",
    "puzzle": "givens",
    "blocks": "blocks",
    "cages": "cages",
    "entries": "entries",
    "state": "entries",
}


def read_text(lines: Iterable[Line]) -> Iterator[Puzzle]:
    draft, part, gap = Draft(), "givens", False
    for number, raw in lines:
        text = plain(raw.partition("#")[0])
        label = _LABEL.fullmatch(text)
        named = _PARTS.get(label[1].lower()) if label else None
        if named == "cages" and "cages" not in draft.clues.keys:
            named = None  # It may be a title.
        if (heading := heading_of(raw)) and not _is_only_title(draft, heading, raw):
            yield from draft.puzzles()
            draft, part = Draft(number, *heading), "givens"
        elif symbols := _SYMBOLS.fullmatch(raw):
            draft.symbols = symbols[1]
        elif draft.is_only_heading and (printed := _PRINTED.fullmatch(raw)):
            draft.printed[printed[1].lower().replace(" ", "_")] = safe_title(printed[2]).strip()
        elif named:
            if named == "givens" and draft.givens:
                yield from draft.puzzles()
                draft = draft.following(number)
            elif named in ("blocks", "entries"):
                draft.end_givens()
            part = named
        elif label and text.startswith("[") and draft.entries:
            part = "other"  # Such as the pencil marks of a saved game.
        elif text.startswith("┌"):
            raise fault(number, "this grid is drawn for the terminal: save it with --json instead")
        elif part != "other" and not is_rule(text := draft.clues.take(number, raw, text, part)):
            row = digit_row(number, text, gap)
            if row and _is_next_puzzle(draft, part, row):
                yield from draft.puzzles()
                draft, part = draft.following(number), "givens"
            if not row or part == "blocks" or _is_letter_row(draft, part, row):
                if draft.givens and part != "entries":
                    draft.letters.append(TypedRow(Row(number, split_cells(text)), True, gap))
            else:
                (draft.entries if part == "entries" else draft.givens).append(row)
            yield from draft.early_puzzles()
            gap = False
            continue
        gap = True
    yield from draft.puzzles()


@dataclass
class Draft:
    """One puzzle or, if it needs nothing but givens, any number of them."""

    line: int = 0
    kind: Kind | None = None
    title: str | None = None
    symbols: str | None = None
    printed: dict[str, str] = field(default_factory=dict)
    """Its level and running head."""
    givens: list[TypedRow] = field(default_factory=list)
    letters: list[TypedRow] = field(default_factory=list)
    """Lines of letters under the givens: blocks, or else the title of what follows."""
    entries: list[TypedRow] = field(default_factory=list)
    clues: TypedClues = field(init=False)

    def __post_init__(self) -> None:
        self.clues = TypedClues(self.kind)

    @property
    def needs_only_givens(self) -> bool:
        return not self.kind or (self.kind.blocks == "boxes" and not self.kind.clue_keys)

    @property
    def is_only_heading(self) -> bool:
        return bool(self.kind) and not self.givens and not self.clues.cage_rows

    def following(self, line: int) -> "Draft":
        """The next grid, with no heading of its own. It keeps a kind that it could not show."""
        kind = self.kind
        is_kept = kind and kind.name not in UNHEADED_KINDS and not kind.clue_keys
        return Draft(line, kind) if is_kept else Draft()

    def end_givens(self) -> None:
        """Cages need none above them."""
        if self.clues.cage_rows and not any(each.sure for each in self.givens):
            self.givens = self.clues.empty_givens()

    def early_puzzles(self) -> Iterator[Puzzle]:
        """Gives up the first Sudoku of a long run, so that a large file is never held whole."""
        del self.letters[MOST_LINES:], self.entries[MOST_LINES:]
        if len(self.givens) <= MOST_LINES:
            return
        rows = grid_rows(self.givens, None)
        size = usual_width(rows)
        if not self.needs_only_givens or size not in SUDOKU.sides:
            raise LimitError(f"line {rows[0].row.line}: the grid is past {MAX_SIDE} rows")
        if len(rows) > size:
            yield self._puzzle(_first_square(rows, size), [])
            rows = rows[size:]
        self.givens, self.title = rows, None

    def puzzles(self) -> Iterator[Puzzle]:
        self.end_givens()
        width = usual_width(self.givens)
        has_blocks = sum(len(each.row.cells) == width for each in self.letters) > 1
        rows = grid_rows(self.givens, len(self.letters) if has_blocks else None)
        if len(rows) < 2 and not any(each.sure for each in rows):
            return
        if has_blocks:
            yield self._puzzle([each.row for each in rows], self._block_rows(len(rows), width))
        elif self.kind and self.kind.blocks == "drawn":
            raise fault(
                rows[-1].row.line, f"a {self.kind.name} needs block letters under its givens"
            )
        elif not self.needs_only_givens:
            self.clues.check_is_one(rows)
            yield self._puzzle([each.row for each in rows], [])
        else:
            size = usual_width(rows)
            squares = [_first_square(rows[top:], size) for top in range(0, len(rows), size)]
            yield from (self._puzzle(square, []) for square in squares)

    def _block_rows(self, height: int, width: int) -> list[Row]:
        letters = self.letters
        # Words that stand apart, above or below, are not blocks.
        while len(letters) > height and len(letters[0].row.cells) != width:
            letters = letters[1:]
        if len(letters) > height and letters[height].after_gap:
            letters = letters[:height]
        rows = [each.row for each in letters]
        if len(rows) != height:
            raise fault(
                rows[0].line,
                f"there are {counted(len(rows), 'row')} of blocks and {height} of givens",
            )
        return rows

    def _puzzle(self, rows: Sequence[Row], letters: Sequence[Row]) -> Puzzle:
        marked = [each.row for each in grid_rows(self.entries, len(rows))]
        check_widths([*rows, *letters, *marked], usual_width(self.givens))
        cells = (cell for row in rows for cell in row.cells)
        as_printed = is_typed_in(self.symbols, len(rows), cells)
        givens, symbols = digit_grid(rows, self.symbols if as_printed else None)
        entries = None
        if marked:
            if len(marked) != len(rows):
                raise fault(
                    marked[0].line,
                    f"there are {counted(len(marked), 'row')} of entries and {len(rows)} of givens",
                )
            # A saved game repeats the givens among its entries.
            entries = [
                [0 if entry == given else entry for given, entry in zip(*pair, strict=True)]
                for pair in zip(givens, digit_grid(marked, symbols)[0], strict=True)
            ]
        blocks = lettered_blocks([row.cells for row in letters]) if letters else None
        kind = self.kind.name if self.kind else _kind_of(blocks, rows[0].line)
        clues, symbols = self.clues.among(rows), self.symbols or symbols
        with at_line(self.line or rows[0].line):
            return Puzzle(
                kind, givens, blocks, entries, symbols, self.title, record=self.printed, **clues
            )


def _is_only_title(draft: "Draft", heading: Heading, raw: str) -> bool:
    """As "Tectonic" is under `suguru: Monday`, or "Sudoku #12" above a jigsaw: it adds no rule."""
    is_begun = draft.givens or draft.clues.cage_rows
    is_own_name = raw.partition(":")[0].strip().lower() == heading.kind.name
    return not is_begun and not is_own_name and heading.kind in (draft.kind, SUDOKU)


def _is_letter_row(draft: "Draft", part: str, row: TypedRow) -> bool:
    """A row of crosses is a block's letter once the blocks have begun."""
    return part == "givens" and len(draft.letters) > 0 and all(map(str.isalpha, row.row.cells))


def _is_next_puzzle(draft: "Draft", part: str, row: TypedRow) -> bool:
    if part == "givens":
        return bool(draft.letters) and not _is_letter_row(draft, part, row)
    height = len(draft.givens)
    return row.after_gap and len(draft.letters if part == "blocks" else draft.entries) >= height


def _first_square(typed: Sequence[TypedRow], size: int) -> list[Row]:
    rows = [each.row for each in typed[:size]]
    check_widths(rows, size)
    if size not in SUDOKU.sides:
        raise fault(
            rows[0].line,
            f"no Sudoku has rows of {counted(size, 'cell')}, and no block letters follow",
        )
    height = len(rows)
    if len(typed) > size and not typed[size].after_gap:
        # Where gaps part the grids, a lost row must not be made up from the next one.
        gaps = [place for place, each in enumerate(typed) if place and each.after_gap]
        if gaps or len(typed) < 2 * size:
            ends = [*gaps, len(typed)]
            height = min(ends, key=lambda end: abs(end - size))
            height = size if height % size == 0 else height
    if height != size:
        raise fault(
            rows[0].line, f"the Sudoku that starts here has {counted(height, 'row')}, not {size}"
        )
    return rows


def _kind_of(blocks: Grid | None, line: int) -> str:
    if blocks is None:
        return "sudoku"
    size = len(blocks)
    if size < 4 or len(blocks[0]) != size or set(Counter(flatten(blocks)).values()) != {size}:
        return "suguru"
    if size <= LARGEST_USUAL_BLOCK:
        raise fault(line, "the blocks fit two kinds: put a line `suguru` or `jigsaw` above")
    return "jigsaw"
