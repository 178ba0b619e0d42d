"""OpenSudoku's XML: a `<game data="81 digits"/>` for each puzzle."""

import re
from collections.abc import Iterable, Iterator
from xml.parsers import expat

from ..engine import Puzzle
from ..engine.errors import UnreadableInputError
from .cells import Line, at_line, fault, quoted, sudoku_digits
from .line import parse_line

HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n<opensudoku>\n  <name>PuzzleLens</name>\n'
TAIL = "</opensudoku>\n"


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
            games.append((line(), "".join(attributes.get("data", "").split())))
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
    for line, cells in games:
        if len(cells) != 81:
            raise fault(line, f"a game's data has 81 digits, and this one has {len(cells)}")
        with at_line(line):
            puzzle = parse_line(cells)
        yield puzzle
    games.clear()
