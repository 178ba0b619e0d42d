"""Our own text format: a heading, the givens, then a letter for each cell's block.

Only the givens are required of a Sudoku, so this also reads `.sdk` and `.ss` files.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from string import ascii_lowercase

from ..engine import KINDS, Grid, Puzzle, box_blocks, box_shapes
from ..engine.geometry import block_cells, flatten, touching_neighbours
from .cells import Line, Row, fault, is_typed_in, safe_title
from .line import plain
from .text_draft import Draft
from .typed_rows import TypedRow, digit_row, is_rule, split_cells

HEADING = re.compile(rf"\s*({'|'.join(KINDS)})\s*(?::(.*))?", re.IGNORECASE | re.ASCII)
_SYMBOLS = re.compile(r"\s*symbols\s*:\s*(\S+)\s*", re.IGNORECASE)
_LABEL = re.compile(r"\[?\s*(\w+)\s*[\]:]?")
# `[Puzzle]` and `[State]` are the sections of a game saved as `.sdk`.
_PARTS = {
    "givens": "givens",
    "puzzle": "givens",
    "blocks": "blocks",
    "entries": "entries",
    "state": "entries",
}


def read_text(lines: Iterable[Line]) -> Iterator[Puzzle]:
    draft, part, gap = Draft(), "givens", False
    for number, raw in lines:
        text = plain(raw.partition("#")[0])
        label = _LABEL.fullmatch(text)
        named = _PARTS.get(label[1].lower()) if label else None
        if heading := HEADING.fullmatch(raw):
            yield from draft.puzzles()
            title = safe_title(heading[2] or "").strip() or None
            draft, part = Draft(number, _kind(heading[1]), title), "givens"
        elif symbols := _SYMBOLS.fullmatch(raw):
            draft.symbols = symbols[1]
        elif named:
            if named == "givens" and draft.givens:
                yield from draft.puzzles()
                draft = Draft()
            part = named
        elif label and text.startswith("[") and draft.entries:
            part = "other"  # Such as the pencil marks of a saved game.
        elif text.startswith("┌"):
            raise fault(number, "this grid is drawn for the terminal: save it with --json instead")
        elif part != "other" and not is_rule(text):
            row = digit_row(number, text, gap)
            if row and _is_next_puzzle(draft, part, row):
                yield from draft.puzzles()
                draft, part = Draft(), "givens"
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


def write_text(puzzle: Puzzle) -> str:
    title = safe_title(puzzle.title or "").strip()
    lines = [f"{puzzle.kind}: {title}" if title else puzzle.kind]
    if puzzle.symbols:
        lines.append(f"symbols: {puzzle.symbols}")
    sign = _sign_of(puzzle)
    lines += _digit_lines(puzzle.givens, sign)
    size = puzzle.rows
    if puzzle.kind != "sudoku" or puzzle.blocks != box_blocks(size, *box_shapes(size)[0]):
        letters = _block_letters(puzzle)
        lines += ["", *_aligned([[letters[block] for block in row] for row in puzzle.blocks])]
    if puzzle.entries:
        lines += ["", "entries", *_digit_lines(puzzle.entries, sign)]
    return "\n".join(lines) + "\n"


def _kind(word: str) -> str:
    return next(kind for kind in KINDS if kind == word.lower())


def _is_letter_row(draft: Draft, part: str, row: TypedRow) -> bool:
    """A row of crosses is a block's letter once the blocks have begun."""
    return part == "givens" and len(draft.letters) > 0 and all(map(str.isalpha, row.row.cells))


def _is_next_puzzle(draft: Draft, part: str, row: TypedRow) -> bool:
    if part == "givens":
        return bool(draft.letters) and not _is_letter_row(draft, part, row)
    height = len(draft.givens)
    return row.after_gap and len(draft.letters if part == "blocks" else draft.entries) >= height


def _sign_of(puzzle: Puzzle) -> Callable[[int], str]:
    """The printed signs where they can be read back, so that a person types what the page shows."""
    givens = [digit for digit in flatten(puzzle.givens) if digit]
    largest = max(flatten(puzzle.givens) + flatten(puzzle.entries or ()))
    # A row without an empty cell or a numeral would pass for block letters.
    has_word = any(
        all(puzzle.symbol(digit).isalpha() for digit in row)
        for row in (*puzzle.givens, *(puzzle.entries or ()))
    )
    fits = largest <= len(puzzle.symbols or "") and not has_word
    as_printed = fits and is_typed_in(puzzle.symbols, puzzle.rows, map(puzzle.symbol, givens))
    return puzzle.symbol if as_printed else str


def _digit_lines(grid: Grid, sign: Callable[[int], str]) -> list[str]:
    return _aligned([[sign(digit) if digit else "." for digit in row] for row in grid])


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    width = max(len(cell) for row in rows for cell in row)
    return [" ".join(cell.rjust(width) for cell in row) for row in rows]


def _block_letters(puzzle: Puzzle) -> list[str]:
    """The alphabet over and over, passing a letter that a touching block has."""
    owners, touching = flatten(puzzle.blocks), touching_neighbours(puzzle.rows, puzzle.cols)
    letters: list[str] = []
    for block, cells in enumerate(block_cells(puzzle.blocks)):
        near = {owners[other] for cell in cells for other in touching[cell]}
        taken = {letters[other] for other in near if other < block}
        turn = block % len(ascii_lowercase)
        order = ascii_lowercase[turn:] + ascii_lowercase[:turn] + ascii_lowercase.upper()
        letters.append(next(letter for letter in order if letter not in taken))
    return letters
