"""A saved game: a record with the player's struck options, notes and stored positions."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..engine import Puzzle
from ..engine.errors import InvalidPuzzleError, LimitError
from ..engine.puzzle import MAX_NUMBER
from ..engine.tutor import Option
from .native import puzzle_fields, record_puzzle

# Far past any game. Three bytes make a position, so a small file could otherwise cost hours.
MOST_STORED = 10_000
POSITION_KEYS = ("entries", "struck", "notes")


@dataclass(frozen=True)
class Game:
    puzzle: Puzzle
    """With the player's entries."""
    struck: tuple[Option, ...] = ()
    stored: tuple["Game", ...] = ()
    """Positions of the same puzzle, oldest first."""
    notes: tuple[Option, ...] = ()
    """The player's own pencil marks, which no hint minds."""

    @property
    def needs_review(self) -> bool:
        return self.puzzle.record.get("review") is True


def record_game(record: Any) -> Game | None:  # noqa: ANN401
    """None for the record of an error."""
    puzzle = record_puzzle(record)
    if puzzle is None:
        return None
    positions = record.get("stored", [])
    if not isinstance(positions, list) or not all(isinstance(each, dict) for each in positions):
        raise InvalidPuzzleError("stored must be a list of positions, each with entries and struck")
    if len(positions) > MOST_STORED:
        raise LimitError(f"this is past the limit of {MOST_STORED:,} stored positions")
    stored = []
    for number, position in enumerate(positions, 1):
        try:
            earlier = replace(puzzle, entries=position.get("entries"))
            stored.append(_position(position, earlier))
        except (InvalidPuzzleError, LimitError) as error:
            raise type(error)(f"stored position {number}: {error}") from None
    return replace(_position(record, puzzle), stored=tuple(stored))


def game_fields(game: Game) -> dict[str, Any]:
    fields = puzzle_fields(game.puzzle)
    if game.needs_review:
        fields["review"] = True
    for key, options in (("struck", game.struck), ("notes", game.notes)):
        if options:
            fields[key] = [list(option) for option in options]
    if game.stored:
        fields["stored"] = [
            {key: value for key, value in game_fields(each).items() if key in POSITION_KEYS}
            for each in game.stored
        ]
    return fields


def struck_options(position: Mapping[str, Any], puzzle: Puzzle) -> tuple[Option, ...]:
    return _options(position, "struck", puzzle)


def _position(position: Mapping[str, Any], puzzle: Puzzle) -> Game:
    # Under the same key, other programs keep remarks in words.
    notes = position.get("notes")
    are_marks = isinstance(notes, list) and any(isinstance(each, list) for each in notes)
    marks = _options(position, "notes", puzzle) if are_marks else ()
    return Game(puzzle, struck_options(position, puzzle), notes=marks)


def _options(position: Mapping[str, Any], key: str, puzzle: Puzzle) -> tuple[Option, ...]:
    ranges = range(puzzle.rows), range(puzzle.cols), range(1, MAX_NUMBER + 1)

    def is_option(option: object) -> bool:
        return (
            isinstance(option, list)
            and len(option) == len(ranges)
            and all(type(n) is int and n in among for n, among in zip(option, ranges, strict=True))
        )

    options = position.get(key, [])
    if not isinstance(options, list) or not all(map(is_option, options)):
        raise InvalidPuzzleError(f"{key} must be a list of [row, col, digit] within the grid")
    return tuple(sorted({(row, col, digit) for row, col, digit in options}))
