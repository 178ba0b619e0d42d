"""The tutor's steps as records and as text."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ..engine import Puzzle
from ..engine.tutor import Node, Step
from ..engine.tutor.techniques.singles import SINGLES
from .native import clue_value

TEXT_WIDTH = 80
NARROWEST_TEXT = 40  # However deeply trials nest.


class Passage(NamedTuple):
    """One step, or a run of singles. `first` counts the steps of a path from 1."""

    first: int
    steps: tuple[Step, ...]

    @property
    def is_run(self) -> bool:
        return len(self.steps) > 1

    @property
    def numbers(self) -> str:
        return (
            f"{self.first}–{self.first + len(self.steps) - 1}" if self.is_run else f"{self.first}"
        )

    @property
    def name(self) -> str:
        return f"{len(self.steps)} singles" if self.is_run else self.steps[0].name

    def text(self, puzzle: Puzzle) -> str:
        if not self.is_run:
            return self.steps[0].text
        placed = (option for step in self.steps for option in step.placements)
        return ", ".join(f"{puzzle.cell_name((r, c))}={puzzle.symbol(d)}" for r, c, d in placed)


def passages(steps: Iterable[Step], fold: bool = True) -> Iterator[Passage]:
    """A digit that a sum places is no single: its step stays whole, with the sum written out."""
    first = 1
    for folded, alike in groupby(steps, lambda step: fold and step.technique in SINGLES):
        for part in [tuple(alike)] if folded else [(step,) for step in alike]:
            yield Passage(first, part)
            first += len(part)


def steps_text(puzzle: Puzzle, steps: Sequence[Step], fold: bool, indent: str = "") -> list[str]:
    """Numbered and wrapped, with a trial's refutation set in beneath it."""
    lines = []
    for passage in passages(steps, fold):
        lead = f"{indent}{passage.numbers}. " if len(steps) > 1 else indent
        lines += textwrap.wrap(
            f"{passage.name}: {passage.text(puzzle)}",
            max(TEXT_WIDTH, len(lead) + NARROWEST_TEXT),
            initial_indent=lead,
            subsequent_indent=" " * len(lead),
            break_on_hyphens=False,
        )
        refutation = passage.steps[0].steps
        if not (fold and is_all_singles(refutation)):
            lines += steps_text(puzzle, refutation, fold, indent + "    ")
    return lines


def is_all_singles(refutation: Sequence[Step]) -> bool:
    """If so, the trial's own sentence lists them, and folding them would only say that again."""
    return all(step.technique in SINGLES for step in refutation[1:-1])


def tally(steps: Iterable[Step]) -> list[tuple[str, int]]:
    """How often each named case is used, the commonest first."""
    return Counter(step.name for step in steps).most_common()


def step_record(step: Step) -> dict[str, Any]:
    record: dict[str, Any] = {"technique": step.technique, "name": step.name, "text": step.text}
    record["cells"] = _lists(step.cells)
    record["placements"] = _lists(step.placements)
    record["eliminations"] = _lists(step.eliminations)
    extras = {
        "other_cells": _lists(step.other_cells),
        "clues": [clue_value(clue) for clue in step.clues],
        "links": [
            {"from": _node(link.start), "to": _node(link.end), "strong": link.strong}
            for link in step.links
        ],
        "steps": [step_record(inner) for inner in step.steps],
    }
    return record | {key: value for key, value in extras.items() if value}


def _node(node: Node) -> dict[str, Any]:
    return {"cells": _lists(node.cells), "digit": node.digit}


def _lists(rows: Iterable[Sequence[int]]) -> list[list[int]]:
    return [list(row) for row in rows]
