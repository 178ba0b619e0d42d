"""Corrections as a person types them, turned into the variables that they make certain."""

import re
from collections.abc import Iterator, Sequence

from ...engine import Puzzle
from ...engine.clues import OPERATOR_SPELLINGS
from ...engine.errors import UsageError
from ..evidence import inner_edges
from ..evidence.features import OPERATORS
from ..settings import Corrections
from .variables import NO_NUMBER, Variable

Certain = dict[Variable, int]

CLUE_FORMS = {
    "cages": "a cell of a cage and its target, such as r1c1=12+, or r1c1=. for none",
    "less": 'two cells with < or > between them, such as "r1c1<r1c2", or r1c1-r1c2 for no sign',
    "runs": "a cell and its sums down and across, such as r1c2=16/23, r1c2=16/, r1c2=/ or r1c2=.",
}


def digits(texts: Sequence[str], puzzle: Puzzle, alphabet: tuple[str, ...]) -> dict[int, int]:
    """By cell; 0 for none."""
    found = {}
    for text in texts:
        name, equals, sign = text.partition("=")
        if not equals:
            raise UsageError(f"{text!r} should be a cell and a digit, such as C4=3 or r4c3=3")
        sign = sign.strip().upper()
        if sign not in (*alphabet, "", ".", "0", "-", "_"):
            raise UsageError(
                f"{sign!r} is not one of this puzzle's digits, {alphabet[0]} to {alphabet[-1]}"
            )
        found[_cell(name, puzzle)] = alphabet.index(sign) + 1 if sign in alphabet else 0
    return found


def walls(corrections: Corrections, puzzle: Puzzle) -> Certain:
    if (corrections.walls or corrections.openings) and puzzle.definition.blocks == "none":
        raise UsageError(f"this reads as a {puzzle.definition.title}, which has no walls")
    return {
        ("wall", _edge(text, re.split(r"[-,:/]", text), puzzle)[0]): is_wall
        for texts, is_wall in ((corrections.walls, 1), (corrections.openings, 0))
        for text in texts
    }


def clues(texts: Sequence[str], puzzle: Puzzle) -> Certain:
    kind, certain = puzzle.definition, Certain()
    readers = {"cages": _target, "less": _sign, "runs": _sums}
    keys = [key for key in kind.clue_keys if key in CLUE_FORMS]
    for text in texts:
        if not keys:
            raise UsageError(
                f"--clue is for puzzles with clues, and this reads as a {kind.title}: add --kind"
            )
        found = dict(each for key in keys for each in readers[key]("".join(text.split()), puzzle))
        if not found:
            raise UsageError(
                f"{text!r} should be {'; or '.join(map(CLUE_FORMS.__getitem__, keys))}"
            )
        certain |= found
    return certain


def _target(text: str, puzzle: Puzzle) -> Iterator[tuple[Variable, int]]:
    """Without an operator, the one that was read stays."""
    if not (match := re.fullmatch(r"(\w+)=(?:\.|(\d{1,9})(\D?))", text)):
        return
    cell, operators = _cell(match[1], puzzle), puzzle.definition.operators
    if match[3]:
        op = OPERATOR_SPELLINGS.get(match[3])
        if not op or op not in operators:
            allowed = " ".join(operators.replace("=", ""))
            raise UsageError(f"{text!r} has the operator {match[3]}, but may have {allowed}")
        if len(operators) > 1:
            yield ("operator", cell), OPERATORS.index(op.strip("=?"))
    yield ("target", cell), int(match[2]) if match[2] else NO_NUMBER


def _sign(text: str, puzzle: Puzzle) -> Iterator[tuple[Variable, int]]:
    if match := re.fullmatch(r"(\w+)([-<>])(\w+)", text):
        edge, in_order = _edge(text, [match[1], match[3]], puzzle)
        yield ("sign", edge), 0 if match[2] == "-" else 1 if (match[2] == "<") == in_order else 2


def _sums(text: str, puzzle: Puzzle) -> Iterator[tuple[Variable, int]]:
    if match := re.fullmatch(r"(\w+)=(?:(\.)|(\d{0,2})[/\\](\d{0,2}))", text):
        cell = _cell(match[1], puzzle)
        yield ("black", cell), int(not match[2])
        yield ("down", cell), int(match[3] or 0) or NO_NUMBER
        yield ("across", cell), int(match[4] or 0) or NO_NUMBER


def _edge(text: str, names: list[str], puzzle: Puzzle) -> tuple[int, bool]:
    """Its place, and whether its cells were named in reading order."""
    if len(names) != 2:
        raise UsageError(f"{text!r} should be two cells, such as C4-C5 or r4c3-r5c3")
    first, second = (_cell(name, puzzle) for name in names)
    edges, pair = inner_edges(puzzle.rows, puzzle.cols), (min(first, second), max(first, second))
    if pair not in edges:
        raise UsageError(f"the cells of {text!r} do not share a side")
    return edges.index(pair), first < second


def _cell(name: str, puzzle: Puzzle) -> int:
    """Its place in reading order."""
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
    return (row - 1) * puzzle.cols + col - 1
