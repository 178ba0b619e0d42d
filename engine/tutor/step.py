"""One step of reasoning, as a player reads it and a drawing shows it."""

from dataclasses import dataclass

from ..clues import Clue
from ..geometry import Cell

Option = tuple[int, int, int]
"""Row, column and digit."""


@dataclass(frozen=True)
class Node:
    """The claim that one of these cells holds this digit."""

    cells: tuple[Cell, ...]
    digit: int


@dataclass(frozen=True)
class Link:
    """Of a strong link's ends at least one is true; of a weak link's, at most one."""

    start: Node
    end: Node
    strong: bool


@dataclass(frozen=True)
class Step:
    technique: str
    """One of `TECHNIQUES`."""
    name: str
    """What players call this case: "Pointing", "X-Wing", "Skyscraper"."""
    text: str
    """The reason and the result, in sentences that a player can check."""
    nudge: str
    """The gentle hint: where to look, without the result."""
    region: tuple[Cell, ...] = ()
    """The cells that the nudge points to: all that a gentle hint may highlight."""
    cells: tuple[Cell, ...] = ()
    """The group or pattern."""
    other_cells: tuple[Cell, ...] = ()
    """The pattern's second colour, if it has one. Never overlaps `cells`."""
    placements: tuple[Option, ...] = ()
    eliminations: tuple[Option, ...] = ()
    """A placement also takes its digit from its peers; those are not listed."""
    links: tuple[Link, ...] = ()
    """A chain's links, in order."""
    steps: tuple["Step", ...] = ()
    """A trial's refutation, to be replayed from the position before the trial. The first is named
    "Assumption" and places the option tried; the last is named "Contradiction" and changes
    nothing. Both have the technique `trial`, as does a trial nested between them. A `trial` without
    them, named "Solver's Search", places a digit on the solver's proof alone."""
    clues: tuple[Clue, ...] = ()
    """The cages, runs and signs that it rests on."""
