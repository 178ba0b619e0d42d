"""Game ids of Simon Tatham's puzzle collection: `PARAMETERS:DESCRIPTION`.

Keen is KenKen and Unequal is Futoshiki. Solo is Sudoku, with `x` for diagonals, `k` for Killer
cages and `j` for a jigsaw. An id does not name its game, but each game's has its own shape.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from string import ascii_lowercase
from urllib.parse import unquote

from ..engine import Cage, Cell, Grid, Puzzle, box_blocks, kind_named
from ..engine.errors import InvalidPuzzleError
from ..engine.geometry import every_cell, flatten, fold
from ..engine.phrases import counted
from .cells import block_members, joined_blocks, place, quoted, unfit_kind
from .registry import Format, UnfitError

# By the letters in Solo's parameters.
SOLO_KINDS = {"": "sudoku", "x": "sudoku-x", "k": "killer", "j": "jigsaw"}
_SOLO_NOUNS = {"x": "diagonals", "k": "cages", "j": "jigsaw blocks"}
_KEEN_OPERATORS = {"a": "+", "m": "*", "s": "-", "d": "/"}
# Where the smaller neighbour lies.
_ARROWS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}

_COUNTS = "_" + ascii_lowercase
# The count of open sides after which no wall follows. The two games differ in it.
_KEEN_LONGEST, _SOLO_LONGEST = 25, 26

_PARAMETERS = r"\d{1,2}(?:[a-z][a-z\d]{0,11})?"
# How each game's id begins. A title may read "9x9:easy" or "12:30,Monday".
_STARTS = {
    "solo": r"\d+(x\d|[a-z]*j)\w*:(?=\d*[a-z_])((z|[a-y](?![a-z])|[\d_])+\b|(?=\w*\d)\w{16})",
    "unequal": r"\w+:(\d\d?[urdl]*,){4}",
    "keen": r"\w+:(?!\d)(\w+,[amsd]\d|([^\W_]*_){3})",
}
_BARE = re.compile(rf"\s*\"?({_PARAMETERS}:[\w,]+)(?![\w,/])", re.IGNORECASE | re.ASCII)
_LINK = re.compile(r"puzzles/(?:js|java)/(\w+)\.html#([\w,:%#]*)", re.IGNORECASE)


def write_id(puzzle: Puzzle) -> str:
    if (largest := max(flatten(puzzle.givens))) > puzzle.rows and puzzle.definition.is_square:
        raise UnfitError(f"the number {largest} in a grid of {puzzle.rows}×{puzzle.rows}")
    write = {"kenken": _keen_id, "futoshiki": _unequal_id}.get(puzzle.kind, _solo_id)
    return write(puzzle) + "\n"


def read_ids(text: str) -> list[Puzzle]:
    return [_read(game, game_id) for game, game_id in _ids(text)]


def _ids(text: str) -> list[tuple[str, str]]:
    """Each with its game."""
    if found := _BARE.match(text):
        game_id = found[1].lower()
        return [(game, game_id) for game, start in _STARTS.items() if re.match(start, game_id)][:1]
    return [(game.lower(), unquote(game_id)) for game, game_id in _LINK.findall(text)]


def _read(game: str, game_id: str) -> Puzzle:
    readers = {"keen": _read_keen, "unequal": _read_unequal, "solo": _read_solo}
    if game not in readers:
        raise InvalidPuzzleError(f"the link is to {quoted(game)}, not Keen, Unequal or Solo")
    parameters, colon, description = game_id.lower().partition(":")
    if not colon or not re.fullmatch(_PARAMETERS, parameters):
        raise InvalidPuzzleError("the link holds no game id; a random seed cannot be read")
    return readers[game](parameters, description)


def _checked_side(kind: str, side: int) -> int:
    if cause := kind_named(kind).size_fault(side, side):
        raise InvalidPuzzleError(cause)
    return side


def _leading_number(parameters: str) -> int:
    return int(re.split(r"\D", parameters)[0])


def _keen_id(puzzle: Puzzle) -> str:
    if any(map(any, puzzle.givens)):
        raise UnfitError("a KenKen with givens")
    letters = {op: letter for letter, op in _KEEN_OPERATORS.items()} | {"=": "a"}
    for cage in puzzle.cages:
        if cage.op not in letters:
            raise UnfitError("a KenKen cage without an operator")
        if cage.op in "-/" and len(cage.cells) != 2:
            raise UnfitError("a KenKen cage that subtracts or divides more than two cells")
    walls = re.sub(
        r"(.)\1{2,}", lambda run: f"{run[1]}{len(run[0])}", _walls(puzzle.blocks, _KEEN_LONGEST)
    )
    targets = "".join(f"{letters[cage.op]}{cage.target}" for cage in puzzle.cages)
    return f"{puzzle.rows}:{walls},{targets}"


def _read_keen(parameters: str, description: str) -> Puzzle:
    side = _checked_side("kenken", _leading_number(parameters))
    walls, _, targets = description.partition(",")
    walls = re.sub(r"(\D)(\d{1,3})", lambda run: run[1] * int(run[2]), walls[: 4 * side * side])
    members = block_members(_read_walls(walls, side, _KEEN_LONGEST))
    if stray := re.sub(r"[amsd]\d{1,12}", "", targets):
        raise InvalidPuzzleError(f"{quoted(stray)} cannot stand among a Keen id's targets")
    found = re.findall(r"(\D)(\d+)", targets)
    if len(found) != len(members):
        raise InvalidPuzzleError(f"the Keen id has {len(found)} targets for {len(members)} cages")
    cages = [
        Cage(cells, int(target), _KEEN_OPERATORS[letter])
        for cells, (letter, target) in zip(members, found, strict=True)
    ]
    return Puzzle("kenken", [[0] * side] * side, cages=cages)


def _unequal_id(puzzle: Puzzle) -> str:
    def arrows(row: int, col: int) -> str:
        return "".join(
            letter
            for letter, (down, right) in _ARROWS.items()
            if ((row + down, col + right), (row, col)) in puzzle.less
        )

    cells = every_cell(puzzle.rows, puzzle.cols)
    return f"{puzzle.rows}:" + "".join(f"{puzzle.givens[r][c]}{arrows(r, c)}," for r, c in cells)


def _read_unequal(parameters: str, description: str) -> Puzzle:
    if "a" in parameters:
        raise InvalidPuzzleError("the id is of Unequal's Adjacent mode, which has other rules")
    side = _checked_side("futoshiki", _leading_number(parameters))
    fields = description.upper().removesuffix(",").split(",")
    if len(fields) != side * side:
        raise InvalidPuzzleError(f"the Unequal id has {len(fields)} cells, not {side * side}")
    givens, less = [], []
    for (row, col), text in zip(every_cell(side, side), fields, strict=True):
        if not (found := re.fullmatch(r"(\d\d?)([URDL]{0,4})", text)):
            raise InvalidPuzzleError(f"{quoted(text)} at {place((row, col))} is no Unequal cell")
        givens.append(int(found[1]))
        for down, right in map(_ARROWS.__getitem__, found[2]):
            if not (0 <= row + down < side and 0 <= col + right < side):
                raise InvalidPuzzleError(f"a sign at {place((row, col))} points out of the grid")
            less.append(((row + down, col + right), (row, col)))
    return Puzzle("futoshiki", fold(givens, side), less=less)


def _solo_id(puzzle: Puzzle) -> str:
    letter = next((letter for letter, kind in SOLO_KINDS.items() if kind == puzzle.kind), None)
    if letter is None:
        raise unfit_kind(puzzle)
    side, parts = puzzle.rows, [_numbers(flatten(puzzle.givens))]
    if letter == "j":
        if puzzle.misfit_blocks:
            raise UnfitError("a jigsaw with a block of the wrong size")
        return f"{side}j:{parts[0]},{_walls(puzzle.blocks, _SOLO_LONGEST)}"
    if puzzle.cages:
        owners, sums = [0] * side**2, [0] * side**2
        for number, cage in enumerate(puzzle.cages):
            if not 2 <= len(cage.cells) <= side:
                raise UnfitError(f"a Killer cage of {counted(len(cage.cells), 'cell')}")
            if not 0 < cage.target <= side**3:
                raise UnfitError(f"the sum {cage.target}")
            cells = puzzle.indices(cage.cells)
            sums[cells[0]] = cage.target
            for cell in cells:
                owners[cell] = number
        parts += [_walls(fold(owners, side), _SOLO_LONGEST), _numbers(sums)]
    width = puzzle.blocks[0].count(0)
    return f"{side // width}x{width}{letter}:{','.join(parts)}"


def _read_solo(parameters: str, description: str) -> Puzzle:
    first, second, flags = re.findall(r"(\d+)(?:x(\d+))?(.*)", parameters)[0]
    # A difficulty is d and a letter.
    letters = [letter for letter in _SOLO_NOUNS if letter in re.sub("d.", "", flags)]
    if len(letters) > 1:
        nouns = " and ".join(map(_SOLO_NOUNS.__getitem__, letters))
        raise InvalidPuzzleError(f"the Solo id has {nouns} at once, which is no kind that we know")
    letter = "".join(letters)
    height, width = int(first), int(second or (1 if letter == "j" else first))
    kind = SOLO_KINDS[letter]
    side = _checked_side(kind, height * width)
    givens, *parts = description.split(",")
    if len(parts) != (needed := {"j": 1, "k": 2}.get(letter, 0)):
        raise InvalidPuzzleError(f"the Solo id has {len(parts) + 1} parts, not {needed + 1}")
    walls = _read_walls(parts[0], side, _SOLO_LONGEST) if parts else None
    cages = _summed_cages(walls, _read_numbers(parts[1], side)) if walls and parts[1:] else None
    blocks = walls if letter == "j" else box_blocks(side, height, width)
    return Puzzle(kind, _read_numbers(givens, side), blocks, cages=cages)


def _summed_cages(outlines: Grid, sums: Grid) -> list[Cage]:
    def cage(cells: tuple[Cell, ...]) -> Cage:
        targets = [sums[row][col] for row, col in cells if sums[row][col]]
        if len(targets) != 1:
            raise InvalidPuzzleError(f"the cage at {place(cells[0])} has {len(targets)} sums")
        return Cage(cells, targets[0])

    return list(map(cage, block_members(outlines)))


def _inner_sides(side: int) -> list[tuple[int, int]]:
    """As pairs of cells: along each row, then down each column."""
    steps = [(line, step) for line in range(side) for step in range(side - 1)]
    return [
        *((row * side + col, row * side + col + 1) for row, col in steps),
        *((row * side + col, (row + 1) * side + col) for col, row in steps),
    ]


def _walls(blocks: Grid, longest: int) -> str:
    """The number of open sides before each wall, and before one that ends the list."""
    owners = flatten(blocks)
    sides = "".join(" |"[owners[a] != owners[b]] for a, b in _inner_sides(len(blocks)))
    counts = (divmod(len(run), longest) for run in sides.split("|"))
    return "".join(_COUNTS[longest] * full + _COUNTS[rest] for full, rest in counts)


def _read_walls(text: str, side: int, longest: int) -> Grid:
    pairs = _inner_sides(side)
    if strays := [sign for sign in text if sign not in _COUNTS]:
        raise InvalidPuzzleError(f"{strays[0]!r} cannot stand among an id's walls")
    counts = map(_COUNTS.index, text[: len(pairs) + 2])
    sides = "".join(" " * count + "|" * (count != longest) for count in counts)
    if len(sides) != len(pairs) + 1:
        cause = "are cut short" if len(sides) <= len(pairs) else "are too many"
        raise InvalidPuzzleError(f"the id's walls {cause} for a grid of {side}×{side}")
    joined = [pair for pair, sign in zip(pairs, sides, strict=False) if sign == " "]
    return joined_blocks(joined, side, side)


def _numbers(numbers: Sequence[int]) -> str:
    signs = []
    for is_shown, run in groupby(numbers, bool):
        if is_shown:
            signs.append("_".join(map(str, run)))
        else:
            full, rest = divmod(len(list(run)), len(ascii_lowercase))
            signs.append("z" * full + _COUNTS[rest].strip("_"))
    return "".join(signs)


def _read_numbers(text: str, side: int) -> Grid:
    if stray := re.search(r"[^a-z0-9_]|\d{5}", text):
        raise InvalidPuzzleError(f"{stray[0]!r} cannot stand among a Solo id's numbers")
    numbers: list[int] = []
    for sign in re.findall(r"\d+|[a-z]", text)[: side * side + 1]:
        numbers += [int(sign)] if sign.isdigit() else [0] * _COUNTS.index(sign)
    if len(numbers) != side * side:
        cause = "is cut short" if len(numbers) < side * side else "is too long"
        raise InvalidPuzzleError(f"the Solo id {cause} for a grid of {side}×{side}")
    return fold(numbers, side)


TATHAM = Format(
    "Tatham's puzzles",
    _ids,
    read_line=read_ids,
    pasted=rf"{_PARAMETERS}:[\w,]+$|[\w.]+/\S*{_LINK.pattern}",
    write=write_id,
)
