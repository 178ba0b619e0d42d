"""A saved game: a record with the player's struck options and stored positions added."""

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


@dataclass(frozen=True)
class Game:
    puzzle: Puzzle
    """With the player's entries."""
    struck: tuple[Option, ...] = ()
    stored: tuple["Game", ...] = ()
    """Positions of the same puzzle, oldest first."""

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
            stored.append(Game(earlier, struck_options(position, puzzle)))
        except (InvalidPuzzleError, LimitError) as error:
            raise type(error)(f"stored position {number}: {error}") from None
    return Game(puzzle, struck_options(record, puzzle), tuple(stored))


def game_fields(game: Game) -> dict[str, Any]:
    fields = puzzle_fields(game.puzzle)
    if game.needs_review:
        fields["review"] = True
    if game.struck:
        fields["struck"] = [list(option) for option in game.struck]
    if game.stored:
        fields["stored"] = [
            {key: value for key, value in game_fields(each).items() if key in ("entries", "struck")}
            for each in game.stored
        ]
    return fields


def struck_options(position: Mapping[str, Any], puzzle: Puzzle) -> tuple[Option, ...]:
    ranges = range(puzzle.rows), range(puzzle.cols), range(1, MAX_NUMBER + 1)

    def is_option(option: object) -> bool:
        return (
            isinstance(option, list)
            and len(option) == len(ranges)
            and all(type(n) is int and n in among for n, among in zip(option, ranges, strict=True))
        )

    struck = position.get("struck", [])
    if not isinstance(struck, list) or not all(map(is_option, struck)):
        raise InvalidPuzzleError("struck must be a list of [row, col, digit] within the grid")
    return tuple(sorted({(row, col, digit) for row, col, digit in struck}))
