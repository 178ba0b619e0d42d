"""Telling the rows of a typed grid from the titles and rules around them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...engine import MAX_SIDE
from ..cells import Row, is_cell
from ..line import NUMBER_OR_DATE

# The tallest grid, with a rule under every row.
MOST_LINES = 2 * MAX_SIDE + 2

_BARS = re.compile(r"[|!]")
_RULE_SIGNS = frozenset("+*=~:'")
# Letters in a run, of which one is neither a digit past 9 nor a crossed-out cell.
_WORD = re.compile(r"[^\W\d_][^\W\d_a-gx]|[^\W\d_a-gx][^\W\d_]", re.IGNORECASE)
_DASHES = ({"-"}, {"_"}, {"–"})


class TypedRow(NamedTuple):
    """A line that may be a row. It is `sure` if it cannot be a number, a date or a rule."""

    row: Row
    sure: bool
    after_gap: bool


def split_cells(text: str) -> list[str]:
    """A cell is a word where spaces set the cells apart, and otherwise a single sign."""
    words = _BARS.sub(" ", text).split()
    are_cells = all(len(word) == 1 or (len(word) == 2 and word.isdecimal()) for word in words)
    return words if are_cells and any(len(word) == 1 for word in words) else list("".join(words))


def is_rule(text: str) -> bool:
    """Whether the line is blank or drawn, and cannot be a row of empty cells."""
    signs = set(text) - set("|! \t")
    return not signs or (bool(signs & _RULE_SIGNS) and signs <= _RULE_SIGNS | set("-_."))


def digit_row(line: int, text: str, after_gap: bool = False) -> TypedRow | None:
    """The line as a row of digits, unless it is words."""
    cells = split_cells(text)
    is_letters = all(map(str.isalpha, cells)) and set(text.upper()) - set("X|! \t")
    if is_letters or _WORD.search(text):
        return None
    sure = all(map(is_cell, cells)) and set(cells) not in _DASHES
    return TypedRow(Row(line, cells), sure and not NUMBER_OR_DATE.fullmatch(text), after_gap)


def usual_width(typed: Sequence[TypedRow]) -> int:
    # A rule is no guide, but four digits are a row of a 4×4 as often as a year.
    rows = [each for each in typed if set(each.row.cells) not in _DASHES] or typed
    widths = Counter(len(each.row.cells) for each in rows)
    sure = {len(each.row.cells) for each in rows if each.sure}
    return max(widths, key=lambda width: (widths[width], width in sure), default=0)


def grid_rows(typed: Sequence[TypedRow], height: int | None) -> list[TypedRow]:
    """Those that belong to the grid, or to square grids if `height` is None."""
    if not typed:
        return []
    width = usual_width(typed)
    rows = _without(typed, [not each.sure and len(each.row.cells) != width for each in typed])
    dashed = [set(each.row.cells) in _DASHES for each in rows]
    others = _without(rows, dashed)
    signs = {cell for each in others for cell in each.row.cells}
    # Dashes as wide as the grid are an empty row only where a dash marks an empty cell.
    if signs & set("._0-–"):
        ruled = [
            is_dashed and each.row.cells[0] not in signs
            for each, is_dashed in zip(rows, dashed, strict=True)
        ]
        rows = _without(rows, ruled)
    fits = len(rows) == height if height else len(rows) % width == 0
    return others if not fits and len(others) == (height or width) else rows


def _without(typed: Sequence[TypedRow], dropped: Sequence[bool]) -> list[TypedRow]:
    """A dropped line leaves a gap."""
    kept, gap = [], False
    for each, is_dropped in zip(typed, dropped, strict=True):
        if not is_dropped:
            kept.append(each._replace(after_gap=True) if gap else each)
        gap = is_dropped
    return kept
