"""Links to puzz.link: `p?KIND/COLS/ROWS/BODY`.

The body is the numbers of a Sudoku, the walls and then the numbers of a puzzle with blocks, or the
cells of a Kakuro and then the sums of its first row and column, which its size leaves out.
"""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple
from urllib.parse import unquote

from ..engine import Cell, Grid, Puzzle, kind_named
from ..engine.clues import Direction
from ..engine.errors import InvalidPuzzleError
from ..engine.geometry import every_cell, flatten, fold
from ..engine.phrases import listed
from .cells import Sums, joined_blocks, quoted, runs_after, shown_sums, sudoku_digits, unfit_kind
from .registry import Format, UnfitError

SITE = "https://puzz.link/p?"
# The sizes whose boxes the site draws as we do.
SUDOKU_SIZES = (4, 6, 9, 16)

_QUERY = re.compile(
    r"([a-z]+)(?:_edit|_play)?/(?:v:[^/]*/)?(\d{1,4})/(\d{1,4})(?:/([^/]*)/?)?", re.IGNORECASE
)
_BASE_32 = "0123456789abcdefghijklmnopqrstuv"
_EMPTY_RUNS = "ghijklmnopqrstuvwxyz"
_NUMBER = re.compile(r"-[0-9a-f]{2}|.")
_WHITE_RUNS = "klmnopqrstuvwxyz"
_SUMS = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ"


class _Body(NamedTuple):
    read: Callable[[str, str, int, int], Puzzle]
    """From the kind's name, the body, and our rows and columns."""
    write: Callable[[Puzzle], str]
    margin: int = 0
    """The rows, and the columns, that a link's size leaves out."""


def write_link(puzzle: Puzzle) -> str:
    if not (body := KINDS.get(puzzle.kind)):
        raise unfit_kind(puzzle)
    cols, rows = puzzle.cols - body.margin, puzzle.rows - body.margin
    return f"{SITE}{puzzle.kind}/{cols}/{rows}/{body.write(puzzle)}\n"


def read_links(text: str) -> list[Puzzle]:
    return [_read_query(unquote(query)) for query in _LINK.findall(text)]


def _read_query(query: str) -> Puzzle:
    name = re.split(r"[/_]", query)[0].lower()
    if name not in KINDS:
        raise InvalidPuzzleError(
            f"the link is to a {quoted(name)} puzzle, not {listed([*KINDS], 'or')}"
        )
    parts = _QUERY.fullmatch(query)
    if not parts:
        raise InvalidPuzzleError(f"the link should go on as {name}/COLS/ROWS/CELLS")
    body = KINDS[name]
    cols, rows = int(parts[2]) + body.margin, int(parts[3]) + body.margin
    if cause := kind_named(name).size_fault(rows, cols):
        raise InvalidPuzzleError(cause)
    return body.read(name, parts[4] or "", rows, cols)


def _boxed_body(puzzle: Puzzle) -> str:
    return _numbers(sudoku_digits(puzzle, SUDOKU_SIZES))


def _read_boxed(kind: str, body: str, rows: int, cols: int) -> Puzzle:
    return Puzzle(kind, fold(_read_numbers(body.lower(), rows * cols), cols))


def _walled_body(puzzle: Puzzle) -> str:
    owners = flatten(puzzle.blocks)
    walls = "".join(
        _packed([owners[a] != owners[b] for a, b in pairs])
        for pairs in _neighbour_pairs(puzzle.rows, puzzle.cols)
    )
    return walls + _numbers(flatten(puzzle.givens))


def _read_walled(kind: str, body: str, rows: int, cols: int) -> Puzzle:
    blocks, numbers = _read_walls(body.lower(), rows, cols)
    return Puzzle(kind, fold(_read_numbers(numbers, rows * cols), cols), blocks)


def _neighbour_pairs(rows: int, cols: int) -> list[list[tuple[int, int]]]:
    """Those side by side, and those one above the other."""
    return [
        [(cell, cell + 1) for cell in range(rows * cols) if (cell + 1) % cols],
        [(cell, cell + cols) for cell in range((rows - 1) * cols)],
    ]


def _packed(walls: list[bool]) -> str:
    bits = "".join("01"[wall] for wall in walls)
    return "".join(
        _BASE_32[int(bits[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(bits), 5)
    )


def _read_walls(body: str, rows: int, cols: int) -> tuple[Grid, str]:
    """The blocks, and the rest of the link."""
    joined: list[tuple[int, int]] = []
    for pairs in _neighbour_pairs(rows, cols):
        length = -(-len(pairs) // 5)
        signs, body = body[:length], body[length:]
        if len(signs) < length:
            raise InvalidPuzzleError("the link is cut short within its walls")
        if strays := [sign for sign in signs if sign not in _BASE_32]:
            raise InvalidPuzzleError(f"{strays[0]!r} cannot stand among a link's walls")
        bits = "".join(f"{_BASE_32.index(sign):05b}" for sign in signs)
        joined += [pair for pair, bit in zip(pairs, bits, strict=False) if bit == "0"]
    return joined_blocks(joined, rows, cols), body


def _skipped(count: int, signs: str) -> str:
    full, rest = divmod(count, len(signs))
    return signs[-1] * full + (signs[rest - 1] if rest else "")


def _numbers(digits: list[int]) -> str:
    signs = []
    for is_given, run in groupby(digits, bool):
        if is_given:
            signs += [f"{digit:x}" if digit < 16 else f"-{digit:02x}" for digit in run]
        else:
            signs.append(_skipped(len(list(run)), _EMPTY_RUNS))
    return "".join(signs)


def _read_numbers(body: str, count: int) -> list[int]:
    digits: list[int] = []
    for sign in _NUMBER.findall(body):
        if sign == "." and len(digits) == count:
            continue  # The end of a sentence.
        if sign in _EMPTY_RUNS:
            digits += [0] * (_EMPTY_RUNS.index(sign) + 1)
        elif re.fullmatch(r"[1-9a-f]|-..", sign):
            digits.append(int(sign.lstrip("-"), 16))
        else:
            raise InvalidPuzzleError(f"{sign!r} in the link's cell {len(digits) + 1} is no given")
    if len(digits) != count:
        cause = "is cut short" if len(digits) < count else "is too long"
        raise InvalidPuzzleError(f"the link {cause}: it has {len(digits)} cells, not {count}")
    return digits


def _margin(rows: int, cols: int, black: Iterable[Cell]) -> list[tuple[Cell, Direction]]:
    """The cells of the first row, and then of the first column, that a white cell follows."""
    black = set(black)
    return [
        *(((0, col), "down") for col in range(1, cols) if (1, col) not in black),
        *(((row, 0), "across") for row in range(1, rows) if (row, 1) not in black),
    ]


def _kakuro_body(puzzle: Puzzle) -> str:
    black, sums = set(puzzle.black), shown_sums(puzzle)
    cells = list(every_cell(puzzle.rows, puzzle.cols))
    if any(map(any, puzzle.givens)):
        raise UnfitError("a Kakuro with givens")
    if not black.issuperset(cell for cell in cells if 0 in cell):
        raise UnfitError("a Kakuro with a white cell in its first row or column")
    if strays := [target for target in sums.values() if not 0 < target < len(_SUMS)]:
        raise UnfitError(f"the sum {strays[0]}")

    def sign(cell: Cell, direction: Direction) -> str:
        return _SUMS[sums.get((cell, direction), 0)]

    signs = []
    for is_black, run in groupby((cell for cell in cells if 0 not in cell), black.__contains__):
        if is_black:
            signs += [
                (sign(cell, "down") + sign(cell, "across")).replace("00", ".") for cell in run
            ]
        else:
            signs.append(_skipped(len(list(run)), _WHITE_RUNS))
    return "".join(signs + [sign(*each) for each in _margin(puzzle.rows, puzzle.cols, black)])


def _read_kakuro(kind: str, body: str, rows: int, cols: int) -> Puzzle:
    inner = [cell for cell in every_cell(rows, cols) if 0 not in cell]
    black = [cell for cell in every_cell(rows, cols) if 0 in cell]
    sums: Sums = {}
    signs, count = iter(body), 0

    def next_sign() -> str:
        if sign := next(signs, None):
            return sign
        raise InvalidPuzzleError("the link is cut short")

    def note(sign: str, cell: Cell, direction: Direction) -> None:
        if sign not in _SUMS + "-":
            raise InvalidPuzzleError(f"{sign!r} cannot stand for a sum in a link")
        if sign not in "0-":
            sums[cell, direction] = _SUMS.index(sign)

    while count < len(inner):
        if (sign := next_sign()) in _WHITE_RUNS:
            count += _WHITE_RUNS.index(sign)
        else:
            black.append(inner[count])
            if sign != ".":
                note(sign, inner[count], "down")
                note(next_sign(), inner[count], "across")
        count += 1
    for each in _margin(rows, cols, black):
        note(next_sign(), *each)
    # A full stop may end the sentence.
    if count > len(inner) or "".join(signs).strip("."):
        raise InvalidPuzzleError("the link is too long")
    runs = runs_after(sums, black, (rows, cols))
    return Puzzle(kind, [[0] * cols] * rows, black=black, runs=runs)


# The site's names for these kinds are ours.
KINDS = {
    "suguru": _Body(_read_walled, _walled_body),
    "sudoku": _Body(_read_boxed, _boxed_body),
    "ripple": _Body(_read_walled, _walled_body),
    "kakuro": _Body(_read_kakuro, _kakuro_body, margin=1),
}
_START = rf"(?:{'|'.join(KINDS)})/\d+/\d+/"
# Mirrors, such as pzv.jp, use the same query. A link may also be cut down to it.
_LINK = re.compile(rf"(?:/p(?:\.html)?\?|^\s*(?={_START}))([^\s\"'<>)\]#&,;]*)")

PUZZLINK = Format(
    "puzz.link",
    re.compile(rf"{_LINK.pattern}|{_START}").search,
    read_line=read_links,
    pasted=rf"(puzz\.link|pzv\.jp)/|{_START}(?!.*\.(jpe?g|png|pdf|txt|json)$)[\w.-]+$",
    write=write_link,
    is_link=True,
)
