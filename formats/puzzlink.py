"""Links to puzz.link: `p?suguru/COLS/ROWS/<walls><numbers>` and `p?sudoku/9/9/<numbers>`."""

import re
from itertools import groupby
from urllib.parse import unquote

from ..engine import Grid, Puzzle, kind_named
from ..engine.errors import InvalidPuzzleError
from ..engine.geometry import flatten, fold
from .cells import joined_blocks, quoted, sudoku_digits

SITE = "https://puzz.link/p?"
# The sizes whose boxes the site draws as we do.
SUDOKU_SIZES = (4, 6, 9, 16)
# Mirrors, such as pzv.jp, use the same query. A link may also be cut down to it.
LINK = re.compile(r"(?:/p(?:\.html)?\?|^\s*(?=(?:suguru|sudoku)/\d+/\d+/))([^\s\"'<>)\]#&,;]*)")
_QUERY = re.compile(r"([a-z]+)(?:_edit|_play)?/(?:v:[^/]*/)?(\d{1,4})/(\d{1,4})(?:/([^/]*)/?)?")
_BASE_32 = "0123456789abcdefghijklmnopqrstuv"
_RUNS = "ghijklmnopqrstuvwxyz"
_NUMBER = re.compile(r"-[0-9a-f]{2}|.")


def write_link(puzzle: Puzzle) -> str:
    if puzzle.kind == "suguru":
        owners = flatten(puzzle.blocks)
        walls = "".join(
            _packed([owners[a] != owners[b] for a, b in pairs])
            for pairs in _neighbour_pairs(puzzle.rows, puzzle.cols)
        )
        body = walls + _numbers(flatten(puzzle.givens))
    else:
        body = _numbers(sudoku_digits(puzzle, SUDOKU_SIZES))
    return f"{SITE}{puzzle.kind}/{puzzle.cols}/{puzzle.rows}/{body}\n"


def read_query(query: str) -> Puzzle:
    """`query` is what `LINK` finds."""
    query = unquote(query).lower()
    kind = re.split(r"[/_]", query)[0]
    if kind not in ("suguru", "sudoku"):
        raise InvalidPuzzleError(f"the link is to a {quoted(kind)} puzzle, not suguru or sudoku")
    parts = _QUERY.fullmatch(query)
    if not parts:
        raise InvalidPuzzleError(f"the link should go on as {kind}/COLS/ROWS/CELLS")
    cols, rows, body = int(parts[2]), int(parts[3]), parts[4] or ""
    if cause := kind_named(kind).size_fault(rows, cols):
        raise InvalidPuzzleError(cause)
    blocks, numbers = _read_walls(body, rows, cols) if kind == "suguru" else (None, body)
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
    joins: list[list[int]] = [[] for _ in range(rows * cols)]
    for pairs in _neighbour_pairs(rows, cols):
        length = -(-len(pairs) // 5)
        signs, body = body[:length], body[length:]
        if len(signs) < length:
            raise InvalidPuzzleError("the link is cut short within its walls")
        if strays := [sign for sign in signs if sign not in _BASE_32]:
            raise InvalidPuzzleError(f"{strays[0]!r} cannot stand among a link's walls")
        bits = "".join(f"{_BASE_32.index(sign):05b}" for sign in signs)
        for (a, b), bit in zip(pairs, bits, strict=False):
            if bit == "0":
                joins[a].append(b)
                joins[b].append(a)
    return joined_blocks(tuple(map(tuple, joins)), cols), body


def _numbers(digits: list[int]) -> str:
    signs = []
    for is_given, run in groupby(digits, bool):
        if is_given:
            signs += [f"{digit:x}" if digit < 16 else f"-{digit:02x}" for digit in run]
        else:
            full, rest = divmod(len(list(run)), len(_RUNS))
            signs += [_RUNS[-1] * full, _RUNS[rest - 1] if rest else ""]
    return "".join(signs)


def _read_numbers(body: str, count: int) -> list[int]:
    digits: list[int] = []
    for sign in _NUMBER.findall(body):
        if sign == "." and len(digits) == count:
            continue  # The end of a sentence.
        if sign in _RUNS:
            digits += [0] * (_RUNS.index(sign) + 1)
        elif re.fullmatch(r"[1-9a-f]|-..", sign):
            digits.append(int(sign.lstrip("-"), 16))
        else:
            raise InvalidPuzzleError(f"{sign!r} in the link's cell {len(digits) + 1} is no given")
    if len(digits) != count:
        cause = "is cut short" if len(digits) < count else "is too long"
        raise InvalidPuzzleError(f"the link {cause}: it has {len(digits)} cells, not {count}")
    return digits
