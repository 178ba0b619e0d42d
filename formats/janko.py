"""The puzzle data of janko.at: `begin`, header lines, named grids, `end`."""

import re
from collections.abc import Iterable, Iterator

from ..engine import Grid, Puzzle, box_blocks, kind_named
from ..engine.geometry import box_shapes, flatten
from ..engine.layout import layout_of
from ..engine.phrases import counted, listed
from .cells import Line, Row, at_line, check_widths, digit_grid, fault, quoted, safe_title
from .registry import Format

GRIDS = ("problem", "areas", "solution")
# By the words of the lines `puzzle` and `options`.
KINDS = {
    "suguru": "suguru",
    "hakyuu": "ripple",
    "sudoku": "sudoku",
    "sudoku diagonals": "sudoku-x",
}
# What a kind is when its data has `areas`, where that makes it another.
WITH_AREAS = {"sudoku": "jigsaw"}
# Grids with the clues of other kinds.
OTHER_GRIDS = ("rlabels", "clabels", "labels", "lines", "celltext", "cellimage", "nodes")


def read_janko(lines: Iterable[Line]) -> Iterator[Puzzle]:
    begun, section = 0, "setup"
    header: dict[str, Line] = {}
    grids: dict[str, tuple[int, list[Row]]] = {}
    for number, text in lines:
        name = section_name(text)
        if name == "begin":
            if begun:
                break
            begun, section, header, grids = number, "setup", {}, {}
        elif not begun:
            if name in (*GRIDS, "end"):
                raise fault(number, f"`{name}` has no `begin` above it")
        elif name == "end":
            yield _puzzle(begun, header, grids)
            begun = 0
        elif name in OTHER_GRIDS:
            raise fault(number, f"`{name}` holds clues of a kind that is not read")
        elif name in (*GRIDS, "setup", "moves") or text.strip().startswith("["):
            section = name
            if name in grids and name in GRIDS:
                raise fault(number, f"the puzzle has a second `{name}`")
            grids[name] = number, []
        elif words := text.split():
            if section == "setup":
                header[words[0].lower()] = number, " ".join(words[1:])
            elif section in GRIDS:
                grids[section][1].append(Row(number, words))
    if begun:
        raise fault(begun, "the puzzle that begins here has no `end`")


def section_name(text: str) -> str:
    return text.strip().strip("[]").strip().lower()


def _puzzle(line: int, header: dict[str, Line], grids: dict[str, tuple[int, list[Row]]]) -> Puzzle:
    kind = _kind(line, header)
    rows, cols = (_side(line, header, key) for key in ("rows", "cols"))

    def grid(name: str) -> list[Row]:
        if name not in grids:
            raise fault(line, f"the puzzle that begins here has no `{name}`")
        start, found = grids[name]
        check_widths(found, cols)
        if len(found) != rows:
            raise fault(start, f"`{name}` has {counted(len(found), 'row')}, not {rows}")
        return found

    givens, symbols = digit_grid(grid("problem"))
    blocks = _boxes(header, rows)
    if kind_named(kind).blocks == "drawn" or "areas" in grids:
        ids: dict[str, int] = {}
        blocks = [[ids.setdefault(area, len(ids)) for area in row.cells] for row in grid("areas")]
        kind = WITH_AREAS.get(kind, kind)
    title = safe_title(header.get("title", (0, ""))[1]) or None
    with at_line(grids["areas"][0] if "areas" in grids else line):
        puzzle = Puzzle(kind, givens, blocks, symbols=symbols, title=title)
    # Some kinds differ from these only in the rules on the page around the data.
    if grids.get("solution", (0, []))[1]:
        digits = flatten(digit_grid(grid("solution"), symbols)[0])
        keeps_givens = all(
            given in (0, digit) for given, digit in zip(flatten(givens), digits, strict=True)
        )
        if not keeps_givens or any(layout_of(puzzle).breaches(digits)):
            raise fault(
                grids["solution"][0],
                f"the solution fits no {puzzle.definition.title}: the puzzle has other rules",
            )
    return puzzle


def _kind(line: int, header: dict[str, Line]) -> str:
    line, name = header.get("puzzle", (line, "suguru"))
    options = header.get("options", (0, ""))[1]
    words = " ".join(dict.fromkeys(re.findall(r"[^\s,;]+", f"{name} {options}".lower())))
    if words not in KINDS:
        raise fault(line, f"the puzzle is {quoted(words)}, and only {listed([*KINDS])} are read")
    return KINDS[words]


def _boxes(header: dict[str, Line], side: int) -> Grid | None:
    """None unless their height and width are stated."""
    if "patternx" not in header or "patterny" not in header:
        return None
    (line, width), (_, height) = header["patternx"], header["patterny"]
    for shape in box_shapes(side):
        if (height, width) == tuple(map(str, shape)):
            return box_blocks(side, *shape)
    raise fault(line, f"no Sudoku of this size has boxes of {quoted(f'{height}×{width}')}")


def _side(line: int, header: dict[str, Line], key: str) -> int:
    if key not in header and "size" not in header:
        raise fault(line, "the puzzle that begins here needs `size`, or `rows` and `cols`")
    line, value = header.get(key) or header["size"]
    if not (value.isdecimal() and len(value) < 5 and int(value)):
        raise fault(line, f"{quoted(value)} is not a number of cells")
    return int(value)


JANKO = Format("janko.at", lambda text: section_name(text) == "begin", read_janko)
