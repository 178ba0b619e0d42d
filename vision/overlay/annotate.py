"""Which marks show a reading: its solution, its player's mistakes, its faults and doubts."""

from collections.abc import Iterator, Sequence
from typing import Literal

from ...drawing.marks import (
    Caption,
    Digit,
    EdgeMark,
    Highlight,
    Mark,
    Ring,
    Strike,
    Wash,
    Words,
)
from ...engine import Cell, Grid
from ..picture import Picture, Pixels
from ..reading import EDGE_SUBJECTS, Reading
from .paint import paint
from .print_style import measure_style

Show = Literal["solution", "mistakes", "doubts"]


def annotate(picture: Picture, marked: Sequence[tuple[Reading, Sequence[Mark]]]) -> Pixels:
    """The picture with each of its puzzles' marks."""
    pixels = picture.canvas()
    meshes = [reading.mesh for reading, _ in marked if reading.mesh]
    notes = []
    for reading, marks in marked:
        if reading.mesh and reading.role == "puzzle":
            puzzle, mesh = reading.puzzle, reading.mesh
            givens = {cell: puzzle.symbol(digit) for cell, digit in _cells(puzzle.givens) if digit}
            entries = [cell for cell, digit in _cells(puzzle.entries or ()) if digit]
            style = measure_style(pixels, mesh, givens, entries)
            paint(pixels, mesh, puzzle, marks, style)
            if any(isinstance(mark, Words) for mark in marks):
                notes.append((mesh, marks, style))
    # Last, so that no grid's marks are drawn over the note of another.
    for mesh, marks, style in notes:
        from .card_places import paint_cards  # Late, as most solutions need no words.

        paint_cards(pixels, mesh, marks, style, [other for other in meshes if other is not mesh])
    return pixels


def marks_for(reading: Reading, show: Show) -> list[Mark]:
    marks = [*_trouble(reading), *dict.fromkeys(_doubts(reading, show))]
    if show == "solution":
        marks += _solution(reading)
    elif show == "mistakes":
        marks += [Ring(cell, "wrong") for cell in reading.mistakes]
        if suspects := reading.suspects:
            marks.append(Wash(suspects, "doubt"))
            if not any(isinstance(mark, Caption) for mark in marks):
                marks.append(Caption("Look where shaded: wrong as read", "doubt"))
    return marks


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
        elif not entry and not puzzle.givens[row][col]:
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
        yield Caption("Not solved in the time allowed", "doubt")
    elif reading.review:
        yield Caption("Unsure: compare with the print", "doubt")


def _doubts(reading: Reading, show: Show) -> Iterator[Mark]:
    for doubt in reading.doubts:
        if doubt.subject in EDGE_SUBJECTS:
            yield EdgeMark(doubt.cells[0], doubt.cells[1], "doubt")
        elif doubt.subject != "entry" or show != "solution":
            yield Ring(doubt.cells[0], "doubt")


def _cells(grid: Grid) -> Iterator[tuple[Cell, int]]:
    return (((row, col), value) for row, line in enumerate(grid) for col, value in enumerate(line))
