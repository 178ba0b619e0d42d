"""A puzzle in the text format."""

from collections.abc import Callable, Mapping, Sequence
from string import ascii_lowercase

from ...engine import Grid, Puzzle
from ...engine.geometry import block_cells, flatten, fold, touching_neighbours
from ..cells import has_usual_boxes, is_typed_in, safe_title
from .clues import BLACK, CAGE_LETTERS, cage_rows, show_sums, signed_rows


def write_text(puzzle: Puzzle, printed: Mapping[str, object] | None = None) -> str:
    """`printed` holds its `level` and `running_head`, where those are wanted."""
    title = safe_title(puzzle.title or "").strip()
    lines = [f"{puzzle.kind}: {title}" if title else puzzle.kind]
    for key, value in (printed or {}).items():
        words = safe_title("" if value is None else str(value))
        lines.append(" ".join(f"{key.replace('_', ' ')}: {words}".split()))
    if puzzle.symbols:
        lines.append(f"symbols: {puzzle.symbols}")
    sign, parts = _sign_of(puzzle), []
    if not puzzle.cages or puzzle.less or any(map(any, puzzle.givens)):
        cells = _cells(puzzle, puzzle.givens, sign)
        show_sums(puzzle, cells)
        parts.append(_aligned(signed_rows(puzzle, cells) if puzzle.less else cells))
    if puzzle.cages:
        owners = {cell: cage for cage, each in enumerate(puzzle.cages) for cell in each.cells}
        cages = fold([owners[cell] for cell in sorted(owners)], puzzle.cols)
        parts.append(_aligned(cage_rows(puzzle, _letters(cages, CAGE_LETTERS)), str.ljust))
    walls = puzzle.definition.blocks
    if walls == "drawn" or (walls == "boxes" and not has_usual_boxes(puzzle)):
        label = ["blocks"] if puzzle.clues else []
        parts.append(label + _aligned(_letters(puzzle.blocks, ascii_lowercase)))
    if puzzle.entries:
        parts.append(["entries", *_aligned(_cells(puzzle, puzzle.entries, sign))])
    return "\n".join(lines) + "\n" + "\n\n".join(map("\n".join, parts)) + "\n"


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


def _cells(puzzle: Puzzle, grid: Grid, sign: Callable[[int], str]) -> list[list[str]]:
    cells = [[sign(digit) if digit else "." for digit in row] for row in grid]
    for row, col in puzzle.black:
        cells[row][col] = BLACK
    return cells


def _aligned(
    rows: Sequence[Sequence[str]], pad: Callable[[str, int], str] = str.rjust
) -> list[str]:
    width = max(len(cell) for row in rows for cell in row)
    return [" ".join(pad(cell, width) for cell in row).rstrip() for row in rows]


def _letters(blocks: Grid, alphabet: str) -> list[list[str]]:
    """The alphabet over and over, passing a letter that a touching block has."""
    owners, touching = flatten(blocks), touching_neighbours(len(blocks), len(blocks[0]))
    letters: list[str] = []
    for block, cells in enumerate(block_cells(blocks)):
        near = {owners[other] for cell in cells for other in touching[cell]}
        taken = {letters[other] for other in near if other < block}
        turn = block % len(alphabet)
        order = alphabet[turn:] + alphabet[:turn] + alphabet.upper()
        letters.append(next(letter for letter in order if letter not in taken))
    return [[letters[block] for block in row] for row in blocks]
