"""OpenSudoku's XML: a `<game data="81 digits"/>` for each puzzle.

The data of a game that was played is `version: N`, a line end, and then each cell's fields, each
ended by a bar. The first is the cell's digit, and the last is 1 if the player may change it.
"""

import re
from collections.abc import Iterable, Iterator
from xml.parsers import expat

from ..engine import Puzzle
from ..engine.errors import InvalidPuzzleError, UnreadableInputError
from ..engine.geometry import fold
from .cells import Line, at_line, fault, quoted, sudoku_digits
from .line import parse_line
from .registry import Format

HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n<opensudoku>\n  <name>PuzzleLens</name>\n'
TAIL = "</opensudoku>\n"
# Fields to a cell, by version. Those in the middle are notes and a colour.
_FIELDS = {"1": 3, "2": 3, "3": 3, "4": 4, "5": 5}
_START = re.compile(r"\s*<(\?xml|!|opensudoku|svg|html)", re.IGNORECASE)
_PLAYED = re.compile(r"\s*version:\s*(\d+)\s(.*)", re.DOTALL)


def read_opensudoku(lines: Iterable[Line]) -> Iterator[Puzzle]:
    parser = expat.ParserCreate()
    games: list[Line] = []
    above, root = None, None

    def line() -> int:
        return (above or 0) + parser.CurrentLineNumber

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal root
        root = root or name.lower()
        if root != "opensudoku":
            raise UnreadableInputError(f"line {line()}: the XML is {quoted(name)}, not OpenSudoku")
        if name.lower() == "game":
            games.append((line(), attributes.get("data", "")))
        elif "data" in attributes:
            raise fault(line(), f"a puzzle's element is `game`, not {quoted(name)}")

    def refuse_loose_game(text: str) -> None:
        if re.search(r"data\s*=\s*.\d{81}", text):
            raise fault(line(), "a game's data stands outside its element")

    def refuse_entity(*_: object) -> None:
        raise UnreadableInputError(f"line {line()}: an OpenSudoku file declares no entities")

    parser.StartElementHandler, parser.EntityDeclHandler = start, refuse_entity
    parser.CharacterDataHandler = refuse_loose_game
    try:
        for number, text in lines:
            if above is None:
                # Nothing may stand before the XML declaration, not even a space.
                above, text = number - 1, text.lstrip()
            parser.Parse(text + "\n")
            yield from _taken(games)
        parser.Parse("", True)
    except expat.ExpatError as error:
        is_cut = error.code == expat.errors.codes[expat.errors.XML_ERROR_NO_ELEMENTS]
        cause = "the file is cut short" if is_cut else expat.ErrorString(error.code)
        raise UnreadableInputError(f"line {line() - is_cut}: bad XML: {cause}") from None
    yield from _taken(games)


def write_game(puzzle: Puzzle) -> str:
    return f'  <game data="{"".join(map(str, sudoku_digits(puzzle, [9])))}"/>\n'


def _taken(games: list[Line]) -> Iterator[Puzzle]:
    for line, data in games:
        with at_line(line):
            played = _PLAYED.match(data)
            puzzle = _played(played[1], played[2]) if played else _unplayed("".join(data.split()))
        yield puzzle
    games.clear()


def _unplayed(cells: str) -> Puzzle:
    if len(cells) != 81:
        raise InvalidPuzzleError(f"a game's data has 81 digits, and this one has {len(cells)}")
    return parse_line(cells)


def _played(version: str, data: str) -> Puzzle:
    if version not in _FIELDS:
        raise InvalidPuzzleError(
            f"games of version 1 to {max(_FIELDS)} can be read, and this is {quoted(version)}"
        )
    # Version 2 may double a bar.
    fields, step = re.findall(r"[^|\s]+", data), _FIELDS[version]
    if len(fields) != 81 * step:
        raise InvalidPuzzleError(
            f"a played game's data has {81 * step} fields, and this one has {len(fields)}"
        )
    givens, entries = [], []
    for digit, editable in zip(fields[::step], fields[step - 1 :: step], strict=True):
        if not re.fullmatch("[0-9]", digit) or editable not in ("0", "1"):
            raise InvalidPuzzleError(f"cell {len(givens) + 1} of the played game is damaged")
        givens.append(int(digit) if editable == "0" else 0)
        entries.append(int(digit) if editable == "1" else 0)
    return Puzzle("sudoku", fold(givens, 9), entries=fold(entries, 9))


OPENSUDOKU = Format(
    "OpenSudoku",
    _START.match,
    read_opensudoku,
    write=write_game,
    suffix=".opensudoku",
    head=HEAD,
    tail=TAIL,
)
