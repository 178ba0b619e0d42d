"""The puzzle data of janko.at: `begin`, header lines, named grids, `end`."""

from collections.abc import Iterable, Iterator

from ..engine import Puzzle
from ..engine.phrases import counted
from .cells import Line, Row, at_line, check_widths, digit_grid, fault, quoted, safe_title
from .registry import Format

GRIDS = ("problem", "areas", "solution")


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
    kind_line, kind = header.get("puzzle", (line, "suguru"))
    kind = kind.lower()
    if kind not in ("suguru", "sudoku"):
        raise fault(kind_line, f"the puzzle is {quoted(kind)}, and only suguru and sudoku are read")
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
    blocks = None
    if kind == "suguru" or "areas" in grids:
        ids: dict[str, int] = {}
        blocks = [[ids.setdefault(area, len(ids)) for area in row.cells] for row in grid("areas")]
    title = safe_title(header.get("title", (0, ""))[1]) or None
    with at_line(grids["areas"][0] if blocks else line):
        return Puzzle(
            "suguru" if kind == "suguru" else "jigsaw" if blocks else "sudoku",
            givens,
            blocks,
            symbols=symbols,
            title=title,
        )


def _side(line: int, header: dict[str, Line], key: str) -> int:
    if key not in header and "size" not in header:
        raise fault(line, "the puzzle that begins here needs `size`, or `rows` and `cols`")
    line, value = header.get(key) or header["size"]
    if not (value.isdecimal() and len(value) < 5 and int(value)):
        raise fault(line, f"{quoted(value)} is not a number of cells")
    return int(value)


JANKO = Format("janko.at", lambda text: section_name(text) == "begin", read_janko)
