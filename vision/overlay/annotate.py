"""Which marks show a reading (its solution, mistakes, faults and doubts), and a photo with them."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import cv2

from ...drawing.marks import (
    Caption,
    Digit,
    EdgeMark,
    Highlight,
    KeyLine,
    Mark,
    Note,
    Ring,
    Strike,
    Wash,
    Words,
    digit_marks,
)
from ...drawing.raster.painter import Canvas
from ...engine import Cell, Grid
from ...engine.phrases import counted
from ..grid.mesh import Mesh
from ..picture import Picture
from ..reading import Reading
from .paint import paint
from .print_layout import PrintLayout, measure_layout
from .print_style import measure_style

Show = Literal["solution", "mistakes", "doubts"]


class Annotated(NamedTuple):
    pixels: Canvas
    is_cramped: bool
    """Whether words were shortened or left out, for want of room beside the grids."""


def annotate(
    picture: Picture,
    marked: Sequence[tuple[Reading, Sequence[Mark]]],
    neighbours: Sequence[Mesh] = (),
) -> Annotated:
    """The picture with each grid's marks. Words keep clear of the `neighbours` too."""
    grids = [
        (reading, reading.mesh, marks, measure_layout(picture, reading.mesh, reading.puzzle))
        for reading, marks in marked
        if reading.mesh and (marks or reading.role == "puzzle")
    ]
    pixels, notes, is_cramped = picture.canvas(), [], False
    for reading, mesh, marks, layout in grids:
        style = measure_style(pixels, mesh, layout)
        paint(pixels, mesh, [*unseen_digits(reading, layout), *marks], style)
        if any(isinstance(mark, Words) for mark in marks):
            notes.append((mesh, marks, style))
    meshes = [*neighbours, *(reading.mesh for reading, _ in marked if reading.mesh)]
    taken: list = [cv2.convexHull(mesh.outline) for mesh in meshes]
    for mesh, marks, style in notes:
        from .card_places import paint_cards  # Late, as most solutions need no words.

        is_cramped |= not paint_cards(pixels, mesh, marks, style, taken)
    return Annotated(pixels, is_cramped)


def unseen_digits(reading: Reading, layout: PrintLayout) -> Iterator[Digit]:
    """The givens and entries that the picture does not show, since a person typed them in."""
    doubted = {doubt.cells[0] for doubt in reading.doubts if doubt.subject in ("given", "entry")}
    for digit in digit_marks(reading.puzzle, reading.puzzle.entries):
        if digit.cell in reading.typed or not (layout.inked[digit.cell] or digit.cell in doubted):
            yield digit


def marks_for(reading: Reading, show: Show) -> list[Mark]:
    marks = [*_trouble(reading), *dict.fromkeys(_doubts(reading, show))]
    if show == "solution":
        marks += _solution(reading)
    elif show == "mistakes" and reading.outcome.solution:
        marks += [Ring(cell, "wrong") for cell in reading.mistakes]
        if reading.suspects:
            marks.append(Wash(reading.suspects, "doubt"))
        marks.append(_verdict(reading))
    return marks


def _verdict(reading: Reading) -> Note:
    """On the player's entries, with a key to the marks."""
    puzzle, mistakes, suspects = reading.puzzle, reading.mistakes, reading.suspects
    written = sum(digit > 0 for _, digit in _cells(puzzle.entries or ()))
    left = sum(digit == 0 for _, digit in _cells(puzzle.givens)) - len(puzzle.black) - written
    is_unclear = any(doubt.subject == "entry" for doubt in reading.doubts)
    is_doubted = any(len(doubt.cells) == 1 for doubt in reading.doubts)
    key = (
        *[KeyLine("ring", "wrong", "wrong")] * bool(mistakes),
        *[KeyLine("dashed ring", "doubt", "not clear enough to check")] * is_doubted,
        *[KeyLine("wash", "doubt", "look again: wrong as read")] * bool(suspects),
    )
    if mistakes:
        entries = f"{written} {'entries' if written > 1 else 'entry'}"
        title, tone = f"{counted(len(mistakes), 'mistake')} in {entries}", "wrong"
    elif suspects:
        title, tone = f"Look again at {counted(len(suspects), 'cell')}", "doubt"
    elif is_unclear or reading.review:
        title, tone = "No mistakes in what could be read", "doubt"
    elif not written:
        title, tone = "Nothing to check yet", "muted"
    else:
        title, tone = f"All correct so far: {left} to go" if left else "All correct", "solution"
    return Note(title, (), tone, key)


def _solution(reading: Reading) -> Iterator[Mark]:
    puzzle, mistakes = reading.puzzle, reading.mistakes
    unsure = {doubt.cells[0] for doubt in reading.doubts if doubt.subject == "entry"}
    for (row, col), digit in _cells(reading.outcome.solution or ()):
        cell, text = (row, col), puzzle.symbol(digit)
        entry = puzzle.entries[row][col] if puzzle.entries else 0
        if cell in mistakes:
            yield from (Strike(cell, "wrong"), Digit(cell, text, corner=True))
        elif entry and (cell in unsure or entry != digit):
            yield Digit(cell, text, corner=True)
        elif digit and not entry and not puzzle.givens[row][col]:
            yield Digit(cell, text)


def _trouble(reading: Reading) -> Iterator[Mark]:
    outcome = reading.outcome
    if outcome.clash:
        blocks = _cells(reading.puzzle.blocks)
        if cells := tuple(cell for cell, block in blocks if block in outcome.clash.blocks):
            yield Wash(cells, "wrong")
        yield from (Ring(cell, "wrong") for cell in outcome.clash.givens)
        yield from (Highlight(clue, "wrong") for clue in outcome.clash.clues)
        marked = "clues" if outcome.clash.clues else "cells"
        yield Caption(f"No solution: the marked {marked} clash", "wrong")
    elif outcome.status == "multiple":
        yield Wash(outcome.differing, "doubt")
        yield Caption("Several solutions: two differ here", "doubt")
    elif outcome.status == "unknown":
        yield Caption("Not solved: the time ran out", "doubt")
    elif reading.review:
        yield Caption("Unsure: compare with the print", "doubt")


def _doubts(reading: Reading, show: Show) -> Iterator[Mark]:
    for doubt in reading.doubts:
        if len(doubt.cells) == 2:
            yield EdgeMark(doubt.cells[0], doubt.cells[1], "doubt")
        elif doubt.subject != "entry" or show != "solution":
            yield Ring(doubt.cells[0], "doubt")


def _cells(grid: Grid) -> Iterator[tuple[Cell, int]]:
    return (((row, col), value) for row, line in enumerate(grid) for col, value in enumerate(line))
