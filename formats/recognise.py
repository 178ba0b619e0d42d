"""Puzzles from text of any format, which is told from the content."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from ..engine import MAX_SIDE, Puzzle
from ..engine.errors import UnreadableInputError
from .cells import Line, at_line, fault, heading_of
from .line import (
    cells_of,
    is_run_of_cells,
    looks_like_line,
    plain,
    read_lines,
    resembles_puzzle,
)
from .registry import formats_for
from .table import SEPARATORS, is_cell_row, read_table, split_fields
from .text import read_text
from .text.clues import shown_clue
from .text.rows import digit_row, split_cells

Reader = Callable[[Iterable[Line]], Iterator[Puzzle]]

_LINK_START = re.compile(r"\s*https?://", re.IGNORECASE)
# A damaged link, or one that cannot be read, must not pass for a title.
_LINK_PART = re.compile(r"://|puzz\.link|/\d+/\d+/")
_LINE_END = re.compile(r"\r\n?|\n")
# The lines that are looked at together: the largest Sudoku with rules and blank lines.
_SAMPLE = 64
# Text with no sign of a puzzle in this many lines is something else.
_LONGEST_PREFACE = 10_000


def parse_puzzles(text: str | Iterable[str]) -> Iterator[Puzzle]:
    """Each puzzle in turn, from a text or from pieces of one that end with their lines.

    A fault is raised when it is reached, and names its line.
    """
    puzzles = _read(enumerate(_lines([text] if isinstance(text, str) else text), 1))
    first = next(puzzles, None)
    if first is None:
        raise UnreadableInputError("the text holds no puzzle")
    yield first
    yield from puzzles


def is_pasted_puzzle(argument: str) -> bool:
    """Whether it is a link, an id or a Sudoku's cells, even damaged, rather than a file's name."""
    return bool(_LINK_START.match(argument)) or looks_like_line(argument) or _is_link(argument)


def _is_link(text: str) -> bool:
    patterns = [each.pasted for each in formats_for(text) if each.pasted]
    return any(re.match(pattern, text.strip(), re.IGNORECASE) for pattern in patterns)


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    for piece in pieces:
        # Files joined end to end have a byte-order mark each.
        *lines, last = _LINE_END.split(piece.replace("\ufeff", ""))
        yield from lines
        if last:
            yield last


def _read(lines: Iterator[Line]) -> Iterator[Puzzle]:
    """Reads on past titles and comments to the first line that shows a format."""
    seen: list[Line] = []
    has_clues = False
    for line in islice(lines, _LONGEST_PREFACE):
        seen.append(line)
        text = line[1]
        if not text.strip() or text.lstrip().startswith("#"):
            continue
        if reader := _marked_format(text):
            return reader(chain([line], lines))
        if _is_whole_sudoku(text):
            return read_lines(chain(seen, lines))
        if heading := heading_of(text):
            has_clues = bool(heading.kind.clue_keys)
        elif has_clues or _holds_cells(line):
            sample = [line, *islice(lines, _SAMPLE)]
            # What looked like cells may yet be a number or a date above something else.
            for place, (_, later) in enumerate(sample):
                if reader := _marked_format(later):
                    return reader(chain(sample[place:], lines))
                if place and _holds_cells(sample[place]):
                    break
            reader = read_text if has_clues else _cells_format(sample)
            return reader(chain(seen[:-1], sample, lines))
    texts = [text.strip() for _, text in seen if text.strip()]
    if not texts:
        raise UnreadableInputError("the input is empty")
    if all(text.startswith("#") for text in texts):
        return iter(())
    if links := [line for line in seen if _LINK_START.match(line[1])]:
        return _read_links(links)
    raise UnreadableInputError("the text is neither a puzzle file nor a link, in any known format")


def _marked_format(text: str) -> Reader | None:
    shown = [each for each in formats_for(text) if each.recognises and each.recognises(text)]
    if reader := next((each.read for each in shown if each.read), None):
        return reader
    if not shown:
        return None
    # A link after cells, or after `#`, is a comment.
    is_comment = text.lstrip().startswith("#") or _leading_cells(text)
    return _read_links if _is_link(text) or not is_comment else None


def _read_links(lines: Iterable[Line]) -> Iterator[Puzzle]:
    """Other lines are titles, unless they look like a link, the rest of one, or a puzzle."""
    for number, text in lines:
        if text.lstrip().startswith("#"):
            continue
        readers = [each.read_line for each in formats_for(text) if each.read_line]
        with at_line(number):
            puzzles = [puzzle for read in readers for puzzle in read(text)]
        if not puzzles and _LINK_PART.search(text):
            raise fault(
                number,
                "the link is not to a puzzle in a known form, nor does it show a Sudoku's 81 "
                "digits, and nothing is downloaded: give a screenshot of the puzzle instead",
            )
        if not puzzles and len(_leading_cells(text)) == 9 * 9:
            raise fault(number, "a Sudoku's cells stand among links: give them a file of their own")
        yield from puzzles


def _leading_cells(text: str) -> str:
    cells = cells_of(plain(text))
    return cells if is_run_of_cells(cells) and "=" not in cells else ""


def _is_whole_sudoku(text: str) -> bool:
    """Whether the line is too long for a row of any grid. A rule could be any length."""
    cells = cells_of(plain(text))
    is_rule = not any(map(str.isdecimal, cells)) and set(cells) != {"."}
    return len(cells) > MAX_SIDE and is_run_of_cells(cells) and not is_rule


def _holds_cells(line: Line) -> bool:
    text = plain(line[1].partition("#")[0])
    if not text or heading_of(text):
        return False
    return bool(
        digit_row(line[0], text) or resembles_puzzle(text) or _separator(line) or shown_clue(text)
    )


def _separator(line: Line) -> str | None:
    number, text = line
    separator = max(SEPARATORS, key=text.count)
    cells = split_fields(number, text, separator)
    return separator if len(cells) >= 4 and any(cells) and is_cell_row(cells) else None


def _cells_format(sample: Sequence[Line]) -> Reader:
    """Sudoku a line, CSV, or grids typed in rows."""
    lines = [line for line in sample if _holds_cells(line)]
    texts = [plain(text.partition("#")[0]) for _, text in lines]
    if any(map(_is_whole_sudoku, texts)):
        return read_lines
    separators = [separator for separator in map(_separator, lines) if separator]
    # Tabs may just as well space out a typed grid, but then no cell is left blank.
    if 2 * len(separators) > len(lines) and (
        separators[0] != "\t" or any("\t\t" in text for _, text in lines)
    ):
        return partial(read_table, separator=separators[0])
    is_lone = len(texts) == 1 and resembles_puzzle(texts[0])
    return read_lines if is_lone or _are_4x4_lines(texts, sample) else read_text


def _are_4x4_lines(texts: Sequence[str], sample: Sequence[Line]) -> bool:
    """Sixteen cells in a line are a whole 4×4, or else a row of something larger."""
    runs = [cells for cells in map(cells_of, texts) if is_run_of_cells(cells) and cells.strip("-_")]
    small = [cells for cells in runs if len(cells) == 16 and set(cells) <= set("01234._-")]
    rows = [split_cells(text) for _, text in sample]
    has_blocks = sum(len(row) == 16 and all(map(str.isalpha, row)) for row in rows) > 1
    # A sparse 16×16 has rows without a large digit, but it has sixteen and not all are so.
    is_large_grid = len(runs) >= 16 and len(runs) - len(small) > 1
    is_large_grid |= any(len(row) == 16 and max(map(len, row)) > 1 for row in rows)
    return 2 * len(small) > len(runs) and not has_blocks and not is_large_grid
