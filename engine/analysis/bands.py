"""The structure of the bands and stacks of a solved 9×9 Sudoku.

A band is three boxes side by side, and a stack is the same, transposed. A minirow is the three
digits that one row has in one box. A triple is three minirows that share neither row nor box.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, permutations
from typing import Literal

from ..errors import InvalidPuzzleError
from ..geometry import Grid, fold, transpose

DIGITS = list(range(1, 10))
# Each matching matrix sets the first of these rows against the second, counting from 0.
MATCHED_ROWS = ((1, 0), (2, 0), (2, 1))


@dataclass(frozen=True)
class Band:
    type: Literal["full", "half"]
    """Minirows of different rows and boxes share 0 or 3 digits if full, and 1 or 2 if half."""
    orientation: Literal["diagonal", "antidiagonal"]
    """The way that the triples run which share three digits (full) or two (half)."""
    matrices: tuple[Grid, ...]
    """For each of `MATCHED_ROWS`: the digits common to each minirow of one and of the other."""
    pairs: tuple[tuple[int, ...], ...]
    """If half: the two digits that stay together, for each minirow of the first row."""
    singles: tuple[int, ...]
    """If half: the three digits that run the other way."""
    minlex: str
    """The least 27 digits that relabelling and moving rows, columns and boxes can give."""


def bands_of(solution: Grid) -> tuple[Band, ...]:
    return tuple(band_of(solution[top : top + 3]) for top in (0, 3, 6))


def stacks_of(solution: Grid) -> tuple[Band, ...]:
    return bands_of(transpose(solution))


def band_of(rows: Grid) -> Band:
    minirows = [fold(row, 3) for row in rows]
    boxes = (chain(*box) for box in zip(*minirows, strict=True))
    if len(rows) != 3 or any(sorted(house) != DIGITS for house in chain(rows, boxes)):
        raise InvalidPuzzleError("a band is three rows and three boxes that each hold 1 to 9")

    def common(row: int, box: int, other_row: int, other_box: int) -> tuple[int, ...]:
        return tuple(sorted({*minirows[row][box]} & {*minirows[other_row][other_box % 3]}))

    # In the second row a digit moves on by one box or by two; the third row takes the box left.
    onward, backward = ([common(0, box, 1, box + step) for box in range(3)] for step in (1, 2))
    diagonal = len(onward[0]) > len(backward[0])
    together, apart = (onward, backward) if diagonal else (backward, onward)
    half = bool(apart[0])
    return Band(
        type="half" if half else "full",
        orientation="diagonal" if diagonal else "antidiagonal",
        matrices=tuple(
            fold([len(common(row, a, other, b)) for a in range(3) for b in range(3)], 3)
            for row, other in MATCHED_ROWS
        ),
        pairs=tuple(together) if half else (),
        singles=tuple(sorted(chain(*apart))),
        minlex="".join(map(str, min(_forms(rows)))),
    )


def _forms(rows: Grid) -> Iterator[list[int]]:
    """The band's forms that start 123456789 45. Every band has some, so the least is among them.

    Once the first box is laid out, that start fixes the order of the second.
    """
    boxes = fold(range(9), 3)
    for top, middle, bottom in permutations(rows):
        for first in chain(*map(permutations, boxes)):
            fourth, fifth = (top.index(middle[col]) for col in first[:2])
            if fourth // 3 != fifth // 3:
                continue
            second = (fourth, fifth, sum(boxes[fourth // 3]) - fourth - fifth)
            for third in permutations(boxes[3 - first[0] // 3 - fourth // 3]):
                cols = first + second + third
                labels = {top[col]: label for label, col in enumerate(cols, 1)}
                yield [labels[row[col]] for row in (top, middle, bottom) for col in cols]
