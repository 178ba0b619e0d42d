"""Which kinds of puzzle a picture can be read as. The engine says what each is read from."""

from functools import cache

from ...engine import Kind, Puzzle, all_kinds, kind_named
from ...engine.errors import UsageError
from ..evidence import LAYERS
from ..evidence.signs import alphabets


@cache
def recognised_kinds() -> tuple[Kind, ...]:
    """Those that the layers of evidence tell apart, with no word from the user."""
    return tuple(kind for kind in all_kinds() if _has_layers_for(kind))


def is_readable(kind: Kind) -> bool:
    """Whether it can be read once the user has named it, which stands in for seeing its rules."""
    return _has_layers_for(kind) or (kind.has_block_houses and not kind.clue_keys)


def check_readable(name: str | None) -> None:
    if name is not None and not is_readable(kind := kind_named(name)):
        raise UsageError(
            f"the clues of a {kind.title} cannot be read from a picture: "
            "give the puzzle as text, JSON or a link"
        )


def kinds_sought(name: str | None) -> tuple[Kind, ...]:
    """The one that the user named, or else all that are recognised."""
    return recognised_kinds() if name is None else (kind_named(name),)


def has_unread_marks(puzzle: Puzzle) -> bool:
    """Whether it shows a rule by marks that no layer reads. A line through a digit can hide it."""
    kind = puzzle.definition
    return not _has_layers_for(kind) and any(kind.shaded(puzzle.rows, puzzle.cols))


def alphabets_of(kind: Kind, side: int) -> list[tuple[str, ...]]:
    """The ways that its digits may be printed. Letters go with a fixed count of digits."""
    sizes = kind.block_sizes(side)
    ways = alphabets(sizes[-1])
    return ways if len(sizes) == 1 else ways[:1]


def _has_layers_for(kind: Kind) -> bool:
    return bool(kind.evidence) and LAYERS.issuperset(kind.evidence)
