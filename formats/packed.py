"""What links to SudokuPad and f-puzzles share: packed JSON, and a Sudoku with further rules."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any
from urllib.parse import unquote

from ..engine import Cage, Cell, Grid, Puzzle, solve
from ..engine.errors import InvalidPuzzleError, LimitError
from ..engine.kinds import all_kinds
from ..engine.rules import House
from .cells import place, quoted, safe_title

# Several times the largest Kakuro. A short link can unpack to gigabytes.
MOST_UNPACKED = 1_000_000
PACKED = r"([\w%+/=\\-]{20,})"
SITES = r"(?:sudokupad\.app|crackingthecryptic\.com)/(?:sudoku/)?(?:\?puzzleid=)?"

_BASE_64 = {
    sign: f"{value:06b}"
    for value, sign in enumerate(f"{ascii_uppercase}{ascii_lowercase}{digits}+/")
}
# Rules that nothing on the grid shows.
_UNSEEN_RULE = re.compile(r"(?i)knight|anti-?king|king['’]?s move|consecutive|disjoint")  # noqa: RUF001
_USUAL_RULES = re.compile(r"(?i)\W*((normal|standard|classic) sudoku rules( apply)?)?\W*")


def unpacked(packed: str) -> dict[str, Any]:
    text = "".join(_phrases(unquote(packed).rstrip("=\\")))
    return json.loads(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _phrases(packed: str) -> Iterator[str]:
    """The library's own unpacking cannot be stopped at a limit.

    A code is 0 or 1 before a new sign of 8 or 16 bits, 2 at the end, or else an earlier phrase.
    """
    bits, at = "".join(map(_BASE_64.__getitem__, packed[:MOST_UNPACKED])), 0

    def number(width: int) -> int:
        nonlocal at
        if (at := at + width) > len(bits):
            raise InvalidPuzzleError("the link is cut short")
        return int(bits[at - width : at][::-1], 2)

    phrases, last, length = ["", "", ""], "", 0
    while (code := number(len(phrases).bit_length())) != 2:
        if code < 2:
            phrases.append(chr(number(16 if code else 8)))
            code = len(phrases) - 1
        phrase = last + last[0] if code == len(phrases) else phrases[code]
        if (length := length + len(phrase)) > MOST_UNPACKED:
            raise LimitError(f"the link unpacks past the limit of {MOST_UNPACKED:,} characters")
        if last:
            phrases.append(last + phrase[0])
        last = phrase
        yield phrase


@contextmanager
def sound_link() -> Iterator[None]:
    """Its JSON may have any shape."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise InvalidPuzzleError(
            "the link is damaged, or packed in a way that is not read"
        ) from None


def unknown(rule: str) -> InvalidPuzzleError:
    return InvalidPuzzleError(f"the link has {rule}, which belongs to no kind that we know")


def refuse_other_keys(content: Mapping[str, Any], known: Collection[str]) -> None:
    for key, value in content.items():
        if value and key not in known:
            raise unknown(quoted(key))


def extra_houses(puzzle: Puzzle) -> dict[tuple[Cell, ...], str]:
    """Those that are no row, column or block, with their shapes."""
    return {
        tuple(divmod(cell, puzzle.cols) for cell in sorted(rule.cells)): rule.shape
        for rule in puzzle.rules()
        if isinstance(rule, House) and not rule.is_block and rule.shape not in ("row", "column")
    }


def sudoku_with(
    givens: Iterable[Iterable[int]],
    blocks: Grid,
    groups: Iterable[tuple[Iterable[Cell], object]],
    title: object,
    rules: object,
) -> Puzzle:
    """The kind of Sudoku that has just these groups: cages with their sums, and houses."""
    cages, houses = [], set()
    for group, target in groups:
        cells = tuple(sorted(group))
        if str(target).strip().isdecimal():
            cages.append(Cage(cells, int(str(target))))
        elif target or len(cells) != len(blocks):
            raise unknown(f"a cage without a sum at {place(cells[0])}")
        else:
            houses.add(cells)
    title = safe_title(str(title or "")).strip() or None
    # As a jigsaw, since that becomes a Sudoku if its blocks are boxes.
    plain = Puzzle("jigsaw", givens, blocks, title=title)
    if not cages and not houses:
        return _checked(plain, str(rules or ""))
    if cages and len({cell for cage in cages for cell in cage.cells}) < plain.rows**2:
        raise unknown("cages that leave cells out")
    for kind in all_kinds():
        is_alike = kind.blocks == plain.definition.blocks and plain.rows in kind.sides
        if is_alike and kind.clue_keys == (("cages",) if cages else ()):
            puzzle = Puzzle(kind.name, plain.givens, blocks, title=title, cages=cages)
            if extra_houses(puzzle).keys() == houses:
                return _checked(puzzle, str(rules or ""))
    parts = ["cages"] * bool(cages) + ["diagonals or extra regions"] * bool(houses)
    raise unknown(
        f"a {plain.rows}×{plain.rows} {plain.definition.title} with these {' and '.join(parts)}"
    )


def _checked(puzzle: Puzzle, rules: str) -> Puzzle:
    """Prose may add any rule. One that the puzzle needs leaves it without a single solution."""
    if found := _UNSEEN_RULE.search(rules):
        raise unknown(f"a rule that says {quoted(found[0])}")
    if not _USUAL_RULES.fullmatch(rules[:100]) and solve(puzzle).status != "unique":
        raise InvalidPuzzleError(
            f"the puzzle cannot be solved without the link's own rules, {quoted(rules)}"
        )
    return puzzle
