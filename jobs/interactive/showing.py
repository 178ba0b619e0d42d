"""What the page needs to show any puzzle, so that no script knows a kind by its name."""

from ...drawing.grid import grid_shapes
from ...drawing.places import Places
from ...drawing.svg import elements
from ...engine import Puzzle
from ...engine.clues import LARGEST_TARGET, Cage
from ...engine.errors import InvalidPuzzleError
from ...engine.geometry import box_shapes
from ...engine.kinds import Kind
from ...formats.native import CLUE_KEYS
from ..common.record import Record

NO_TARGET = LARGEST_TARGET  # No cage can make it.


class _SketchedCage(Cage):
    def label(self, puzzle: Puzzle) -> str:
        return super().label(puzzle).replace(str(NO_TARGET), "?")


class _Sketch(Puzzle):
    """One that may still be being drawn: a cage may have any size, and a target of null."""

    def __init__(self, record: object) -> None:
        if not isinstance(record, dict) or not record.keys() >= {"kind", "givens"}:
            raise InvalidPuzzleError("a record is a JSON object with kind and givens")
        clues = {key: record.get(key) for key in CLUE_KEYS}
        if isinstance(cages := clues["cages"], list):
            clues["cages"] = [_with_target(cage) for cage in cages]
        super().__init__(record["kind"], record["givens"], record.get("blocks"), **clues)
        vars(self)["cages"] = tuple(_SketchedCage(*cage) for cage in self.cages)

    def _check_limits(self) -> None:
        """They are on the cost of rules, and a sketch is only drawn."""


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


def empty_scene(record: object) -> Record:
    """The grid and its clues as SVG, and where in a cell the page is to put the digits."""
    places = Places(puzzle := _Sketch(record))
    return {
        "shapes": elements(grid_shapes(puzzle)),
        "digitAt": places.digit_at,
        "digitHeight": places.digit_height,
        "side": places.side,
    }


def _with_target(cage: object) -> object:
    if isinstance(cage, dict) and cage.get("target") is None:
        return cage | {"target": NO_TARGET}
    return cage


def _largest_digit(kind: Kind, side: int) -> int:
    """In any grid of this many rows."""
    if kind.blocks == "drawn":
        return kind.block_sizes(side)[-1]
    return kind.largest_digit(((0,) * side,) * side)
