"""What the page needs to show any puzzle, so that no script knows a kind by its name."""

from ...drawing.grid import grid_shapes
from ...drawing.places import Places
from ...drawing.svg import elements
from ...engine import Puzzle
from ...engine.geometry import box_shapes
from ...engine.kinds import Kind
from ..common.record import Record


def abilities(kind: Kind) -> Record:
    return {
        "title": kind.title,
        "rules": kind.rules_in_words,
        "sides": list(kind.sides),
        "usualSide": kind.usual_size[0],
        "isSquare": kind.is_square,
        "blocks": kind.blocks,
        "boxes": {side: box_shapes(side) for side in kind.sides if kind.blocks == "boxes"},
        "largestDigits": {side: _largest_digit(kind, side) for side in kind.sides},
        "clueKeys": kind.clue_keys,
        "operators": kind.operators,
        "columns": [kind.column_label(col) for col in range(kind.sides[-1])],
        "hasLetteredColumns": kind.has_lettered_columns,
        "isReadFromPictures": bool(kind.evidence),
    }


def empty_scene(puzzle: Puzzle) -> Record:
    """The grid and its clues as SVG, and where in a cell the page is to put the digits."""
    places = Places(puzzle)
    return {
        "shapes": elements(grid_shapes(puzzle)),
        "digitAt": places.digit_at,
        "digitHeight": places.digit_height,
        "side": places.side,
    }


def _largest_digit(kind: Kind, side: int) -> int:
    """In any grid of this many rows."""
    if kind.blocks == "drawn":
        return kind.block_sizes(side)[-1]
    return kind.largest_digit(((0,) * side,) * side)
