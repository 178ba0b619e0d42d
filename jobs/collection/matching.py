"""Which printed answer grid belongs to which puzzle."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ...engine import kind_named
from ..common.record import Record

# Two unrelated solutions share a ninth to a third of their digits, unless they are tiny.
CLOSE = 0.8
FEWEST_CELLS, FEWEST_GIVENS = 25, 12
# With the same number in their titles, or the same irregular blocks or clues, less will do.
CLOSE_FOR_KIN = 0.6
PUZZLES_OWN = ("entries", "solution", "grade", "canonical")


@dataclass(frozen=True, slots=True)
class Digits:
    """What matching needs of a grid, small enough to hold for a whole library."""

    file: str
    label: str
    """The numbers in its title."""
    shape: tuple[int, int]
    white_cells: int
    regular: bool
    """Whether its blocks are those of every puzzle of its kind."""
    blocks: bytes
    """Empty where they are no houses: an answer need not show the cages of a KenKen."""
    clues: bytes
    """Their hash. Empty without any, as in an answer that is printed bare."""
    givens: bytes
    solution: bytes
    """All zeros if there is no single one."""

    @classmethod
    def of(cls, file: str, record: Record) -> Self:
        kind, givens = kind_named(record["kind"]), np.array(record["givens"], np.uint8)
        solution = np.array(record.get("solution", 0 * givens), np.uint8)
        white = np.ones(givens.shape, bool)
        for row, col in record["black"] if "black" in kind.clue_keys else ():
            white[row, col] = False
        # An answer may leave out the lines that hold only sums.
        played = np.ix_(white.any(1), white.any(0))
        clues = [record[key] for key in kind.clue_keys if key != "black"]
        if "runs" in kind.clue_keys and not any(run["target"] for run in record["runs"]):
            clues = []
        return cls(
            file,
            " ".join(re.findall(r"\d+", record.get("title", ""))),
            givens[played].shape,
            int(white.sum()),
            kind.blocks != "drawn",
            np.array(record["blocks"], np.uint16).tobytes() if kind.has_block_houses else b"",
            hashlib.sha256(json.dumps(clues).encode()).digest() if any(clues) else b"",
            givens[played].tobytes(),
            solution[played].tobytes(),
        )

    def has_other_blocks(self, other: Self) -> bool:
        return bool(self.blocks and other.blocks) and self.blocks != other.blocks

    def has_other_clues(self, other: Self) -> bool:
        return bool(self.clues and other.clues) and self.clues != other.clues


def as_answer(record: Record) -> Record | None:
    """A puzzle whose entries fill it with its solution, as a grid that is printed full."""
    if "entries" not in record or "solution" not in record:
        return None
    if not np.array_equal(np.maximum(record["givens"], record["entries"]), record["solution"]):
        return None
    kept = {key: value for key, value in record.items() if key not in PUZZLES_OWN}
    doubts = [each for each in record["doubts"] if each["what"] != "entry"]
    return kept | {"role": "answer", "givens": record["solution"], "doubts": doubts}


def match(puzzles: Sequence[Digits], answers: Sequence[Digits]) -> dict[int, int]:
    """The index of each answer's puzzle, where it has one. Exact pairs are made first."""
    solved_by: defaultdict[tuple[bytes, tuple[int, int]], list[int]] = defaultdict(list)
    for index, puzzle in enumerate(puzzles):
        solved_by[puzzle.solution, puzzle.shape].append(index)
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for number, answer in enumerate(answers):
        # Small puzzles with other blocks or clues share a solution by chance.
        if alike := [
            (index in taken, -_kinship(puzzle, answer), puzzle.blocks != answer.blocks, index)
            for index in solved_by.get((answer.givens, answer.shape), ())
            if not (puzzle := puzzles[index]).has_other_blocks(answer)
            and not puzzle.has_other_clues(answer)
        ]:
            pairs[number] = min(alike)[-1]
            taken.add(pairs[number])
    free = [index for index in range(len(puzzles)) if index not in taken]
    left = [number for number in range(len(answers)) if number not in pairs]
    for _, number, index in sorted(_near_pairs(puzzles, free, answers, left)):
        if number not in pairs and index not in taken:
            pairs[number] = index
            taken.add(index)
    return pairs


def _kinship(puzzle: Digits, answer: Digits) -> int:
    """1 for sharing a file, and 2 for a title's number as well."""
    return (puzzle.file == answer.file) * (1 + (puzzle.label == answer.label != ""))


def _near_pairs(
    puzzles: Sequence[Digits], free: list[int], answers: Sequence[Digits], left: list[int]
) -> Iterator[tuple[float, int, int]]:
    """The distance, answer and puzzle of each pair that a misprint or misreading may have parted.

    One wrong given can change the whole solution, so the givens are compared too.
    """
    for shape in {answers[number].shape for number in left}:
        indexes = [index for index in free if puzzles[index].shape == shape]
        if not indexes:
            continue
        givens = np.array([list(puzzles[index].givens) for index in indexes], np.uint8)
        solutions = np.array([list(puzzles[index].solution) for index in indexes], np.uint8)
        counts = np.count_nonzero(givens, axis=1)
        for number in (number for number in left if answers[number].shape == shape):
            answer = answers[number]
            digits = np.frombuffer(answer.givens, np.uint8)
            by_solution = ((solutions == digits) & (solutions > 0)).sum(1) / answer.white_cells
            by_givens = ((givens == digits) & (givens > 0)).sum(1) / counts.clip(1)
            shares = np.maximum(by_solution, by_givens)
            close = (by_solution >= CLOSE) & (answer.white_cells >= FEWEST_CELLS)
            close |= (by_givens >= CLOSE) & (counts >= FEWEST_GIVENS)
            for place in np.flatnonzero(shares >= CLOSE_FOR_KIN):
                puzzle = puzzles[indexes[place]]
                same_layout = puzzle.blocks == answer.blocks and not puzzle.regular
                same_layout |= puzzle.clues == answer.clues != b""
                kin = same_layout + (_kinship(puzzle, answer) == 2)
                if close[place] or kin:
                    yield -float(shares[place] + by_solution[place] + kin), number, indexes[place]
