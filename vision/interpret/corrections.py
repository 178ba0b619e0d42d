"""A person's corrections: each changes one cell, edge or clue of a reading, and nothing else."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from time import monotonic

import numpy as np

from ...engine import Cell, Kind, Puzzle
from ...engine.clues import OPERATOR_SPELLINGS
from ...engine.errors import UsageError
from ...engine.geometry import flatten, fold
from ..evidence import inner_edges
from ..evidence.features import OPERATORS
from ..reading import Reading
from ..settings import Corrections
from .doubts import find_repairs
from .hypotheses import Hypothesis
from .interpretation import Interpretation
from .regions import enclosed
from .search import Candidate, rank_readings
from .variables import NO_NUMBER, Choices, Variable

Certain = dict[Variable, int]

CLUE_FORMS = {
    "cages": "a cage's first cell and its target, such as r1c1=12+, or r1c1=. for none",
    "less": "two cells with < or > between them, such as 'r1c1<r1c2', or r1c1-r1c2 for no sign",
    "runs": "a cell and its sums down and across, such as r1c2=16/23, r1c2=16/, r1c2=/ or r1c2=.",
}


def corrected(grid: Interpretation, corrections: Corrections, kinds: Sequence[Kind]) -> Reading:
    """`grid` is what the person saw. It is weighed again, but only to learn what is still in doubt."""
    best, seen, start = grid.ranking.best, grid.reading(), monotonic()
    puzzle, alphabet = best.puzzle, best.hypothesis.alphabet
    givens, entries = (
        dict(_digits(texts, puzzle, alphabet))
        for texts in (corrections.givens, corrections.entries)
    )
    certain: Certain = {("given", cell): digit for cell, digit in givens.items()}
    certain |= {("given", cell): 0 for cell in entries}
    certain |= _walls(corrections, puzzle)
    for text in corrections.clues:
        certain |= _clue(text, puzzle)
    ranking = rank_readings(list(_hypotheses(best, certain, kinds)), grid.timeout, unchanged=True)
    if not ranking:
        raise UsageError(
            "with these corrections the grid is no puzzle: a cage is too large, or no run is left"
        )
    named = {place for subject, place in certain if subject == "given"}
    # A cell out of sight stays in doubt until a person has said what is in it.
    hidden = tuple(cell for cell in grid.framing.hidden if puzzle.indices([cell])[0] not in named)
    framing, spent = replace(grid.framing, hidden=hidden), seen.search_time + monotonic() - start
    reading = Interpretation(ranking, framing, grid.timeout, spent).reading()
    written = flatten(seen.puzzle.entries or fold([0] * len(best.values["given"]), puzzle.cols))
    for cell in (*named, *reading.puzzle.indices(reading.puzzle.black)):
        written[cell] = entries.get(cell, 0)
    if any(entries.get(cell) or givens.get(cell) for cell in puzzle.indices(reading.puzzle.black)):
        raise UsageError("a black cell holds no digit: make it white with --clue CELL=.")
    settled = {("given", (divmod(cell, puzzle.cols),)) for cell in named}
    settled |= {("entry", cells) for _, cells in settled}
    kept = frozenset(change for change in best.changes if change[0] not in certain)
    return replace(
        reading,
        puzzle=replace(reading.puzzle, entries=fold(written, puzzle.cols)),
        doubts=tuple(each for each in reading.doubts if (each.subject, each.cells) not in settled),
        repairs=find_repairs(replace(best, changes=kept)),
    )


def _hypotheses(best: Candidate, certain: Certain, kinds: Sequence[Kind]) -> Iterator[Hypothesis]:
    """The best reading's, with its repairs and the corrections taken as read.

    Other walls may make it another kind with drawn blocks, as a Sudoku becomes a jigsaw.
    """
    hypothesis, puzzle = best.hypothesis, best.puzzle
    choices, edges = dict(hypothesis.choices), inner_edges(puzzle.rows, puzzle.cols)
    has_walls = any(subject == "wall" for subject, _ in certain)
    if has_walls and "wall" not in choices:
        ids = flatten(puzzle.blocks)
        choices["wall"] = Choices(
            [int(ids[a] != ids[b]) for a, b in edges], np.zeros(len(edges)), {}
        )
    for (subject, place), value in (dict(best.changes) | certain).items():
        values, costs, options = choices[subject]
        choices[subject] = own = Choices(values[:], costs.copy(), dict(options))
        own.values[place], own.costs[place] = value, 0
        own.options.pop(place, None)
    if has_walls:
        loose = enclosed(puzzle.rows, puzzle.cols, tuple(choices["wall"].values)).loose_walls
        for edge in (edge for edge in loose if ("wall", edge) in certain):
            name = "-".join(puzzle.cell_name(divmod(cell, puzzle.cols)) for cell in edges[edge])
            raise UsageError(f"a wall at {name} parts no block: give the rest of that wall too")
    if not has_walls or puzzle.clues or puzzle.definition.blocks == "none":
        if has_walls and "wall" not in hypothesis.choices:
            raise UsageError(f"a {puzzle.definition.title} has no walls")
        yield replace(hypothesis, choices=choices)
        return
    if (
        hypothesis.boxes
        and fold(enclosed(puzzle.rows, puzzle.cols, tuple(choices["wall"].values)).ids, puzzle.cols)
        == puzzle.blocks
    ):
        yield replace(hypothesis, choices={"given": choices["given"]})
        return
    others = [
        kind
        for kind in kinds
        if kind.blocks == "drawn" and not kind.size_fault(puzzle.rows, puzzle.cols)
    ]
    if hypothesis.boxes:
        others = [kind for kind in others if kind.with_blocks(puzzle.blocks) is puzzle.definition]
    if not others:
        raise UsageError(f"the walls of this {puzzle.definition.title}'s boxes cannot be changed")
    for kind in others:
        prior = hypothesis.prior - hypothesis.kind.rarity + kind.rarity
        yield replace(hypothesis, kind=kind, choices=choices, prior=prior, boxes=None, box_cost=0)


def _digits(
    texts: Sequence[str], puzzle: Puzzle, alphabet: tuple[str, ...]
) -> Iterator[tuple[int, int]]:
    for text in texts:
        name, equals, sign = text.partition("=")
        if not equals:
            raise UsageError(f"{text!r} should be a cell and a digit, such as C4=3 or r4c3=3")
        sign = sign.strip().upper()
        if sign not in (*alphabet, "", ".", "0", "-", "_"):
            raise UsageError(
                f"{sign!r} is not one of this puzzle's digits, {alphabet[0]} to {alphabet[-1]}"
            )
        yield _index(name, puzzle), alphabet.index(sign) + 1 if sign in alphabet else 0


def _walls(corrections: Corrections, puzzle: Puzzle) -> Certain:
    return {
        ("wall", _edge(text, re.split(r"[-,:/]", text), puzzle)[0]): is_wall
        for texts, is_wall in ((corrections.walls, 1), (corrections.openings, 0))
        for text in texts
    }


def _edge(text: str, names: list[str], puzzle: Puzzle) -> tuple[int, bool]:
    """Its place, and whether its cells were named in reading order."""
    if len(names) != 2:
        raise UsageError(f"{text!r} should be two cells, such as C4-C5 or r4c3-r5c3")
    first, second = (_index(name, puzzle) for name in names)
    edges, pair = inner_edges(puzzle.rows, puzzle.cols), (min(first, second), max(first, second))
    if pair not in edges:
        raise UsageError(f"the cells of {text!r} do not share a side")
    return edges.index(pair), first < second


def _clue(text: str, puzzle: Puzzle) -> Certain:
    kind, (name, _, value) = puzzle.definition, "".join(text.split()).partition("=")
    if "less" in kind.clue_keys and (sign := re.search("[-<>]", text)):
        edge, in_order = _edge(text, text.split(sign[0]), puzzle)
        return {("sign", edge): 0 if sign[0] == "-" else 1 if (sign[0] == "<") == in_order else 2}
    if "cages" in kind.clue_keys and (match := re.fullmatch(r"\.|(\d{1,6})(\D?)", value)):
        cell, op = _index(name, puzzle), OPERATOR_SPELLINGS.get(match[2] or "?", "none").strip("=?")
        found: Certain = {("target", cell): int(match[1]) if match[1] else NO_NUMBER}
        if len(kind.operators) > 1 and op in OPERATORS:
            return found | {("operator", cell): OPERATORS.index(op)}
        if op in ("", kind.operators):
            return found
    if "runs" in kind.clue_keys and (match := re.fullmatch(r"\.|(\d{0,2})[/\\](\d{0,2})", value)):
        cell, (down, across) = (
            _index(name, puzzle),
            (int(n) if n else NO_NUMBER for n in match.groups()),
        )
        return {("black", cell): int(value != "."), ("down", cell): down, ("across", cell): across}
    forms = [form for key, form in CLUE_FORMS.items() if key in kind.clue_keys]
    if not forms:
        raise UsageError(
            f"--clue is for puzzles with clues, and this reads as a {kind.title}: add --kind"
        )
    raise UsageError(f"{text!r} should be {forms[0]}")


def _index(name: str, puzzle: Puzzle) -> int:
    return puzzle.indices([_cell(name, puzzle)])[0]


def _cell(name: str, puzzle: Puzzle) -> Cell:
    text = name.strip().upper()
    if match := re.fullmatch(r"R(\d{1,3})C(\d{1,3})", text):
        row, col = int(match[1]), int(match[2])
    elif match := re.fullmatch(r"([A-Z]?)([A-Z])(\d{1,3})", text):
        tens, units = (ord(letter or "@") - ord("@") for letter in (match[1], match[2]))
        row, col = int(match[3]), tens * 26 + units
    else:
        raise UsageError(f"{name!r} is not a cell: write it like C4 or r4c3")
    if not (1 <= row <= puzzle.rows and 1 <= col <= puzzle.cols):
        raise UsageError(f"{name} is outside the {puzzle.rows}×{puzzle.cols} grid")
    return row - 1, col - 1
