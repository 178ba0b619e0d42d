"""A person's corrections: each changes one cell or edge of a reading, and nothing else."""

import re
from collections.abc import Iterator
from dataclasses import replace
from time import monotonic

import numpy as np

from ...engine import Cell, Grid, Puzzle, solve
from ...engine.errors import UsageError
from ...engine.geometry import flatten, fold
from ..evidence import Cells, Evidence, Walls, inner_edges
from ..evidence.signs import EMPTY, SIGN_INDEX
from ..reading import Doubt, Reading, flagged, with_typed_cells
from ..settings import Corrections
from .conflicts import enclosed
from .interpretation import Interpretation, interpret
from .kinds import alphabets_of, kinds_sought

Signs = dict[Cell, tuple[str, bool]]
"""What stands in a cell, and whether it is an entry."""
Edges = dict[tuple[Cell, Cell], bool]
"""Whether a wall parts two cells."""


def corrected(
    grid: Interpretation, corrections: Corrections, kind: str | None, timeout: float
) -> Interpretation:
    """`grid` is what the person saw.

    The picture is weighed again with the corrections taken as certain, but only to learn what is
    still in doubt. Which signs are print stays as it was settled.
    """
    seen, start = grid.reading, monotonic()
    signs, edges = dict(_signs(corrections, seen.puzzle)), dict(_edges(corrections, seen.puzzle))
    puzzle = _with_signs(_with_edges(grid, edges, kind), signs)
    cells = _certain_cells(grid.authorship.cells, signs)
    evidence = Evidence(grid.evidence.mesh, cells, _certain_walls(grid.evidence.walls, edges))
    weighed = interpret(evidence, kind, timeout, grid.authorship._replace(cells=cells)) or grid
    likeliest = weighed.reading.puzzle
    if (likeliest.givens, likeliest.blocks) == (puzzle.givens, puzzle.blocks) and (
        edges or likeliest.kind == puzzle.kind
    ):
        reading = replace(weighed.reading, puzzle=replace(puzzle, kind=likeliest.kind))
    else:
        reading = _disputed(seen, puzzle, likeliest, timeout)
    named = {*((cell,) for cell in signs), *edges}
    has_room = any(is_entry or sign == EMPTY for sign, is_entry in signs.values())
    reading = replace(
        reading,
        role="puzzle" if has_room else seen.role,
        doubts=tuple(doubt for doubt in reading.doubts if doubt.cells not in named),
        repairs=tuple(repair for repair in reading.repairs if repair.cells not in named),
        search_time=seen.search_time + monotonic() - start,
    )
    for reason in grid.flags:
        reading = reading if reason in reading.advice else flagged(reading, reason)
    return replace(grid, reading=with_typed_cells(reading, seen.puzzle.givens), evidence=evidence)


def _disputed(seen: Reading, puzzle: Puzzle, likeliest: Puzzle, timeout: float) -> Reading:
    """The corrected `puzzle`, in doubt wherever another now suits the picture better."""
    doubts = {doubt.cells: doubt for doubt in seen.doubts}
    for cell, (ours, theirs) in enumerate(
        zip(flatten(puzzle.givens), flatten(likeliest.givens), strict=True)
    ):
        if ours != theirs:
            cells = (divmod(cell, puzzle.cols),)
            doubts[cells] = Doubt("given", cells, ours, theirs)
    walls, other_walls = _walls(puzzle), _walls(likeliest)
    for cells, is_wall in walls.items():
        if cells in doubts or is_wall != other_walls[cells]:
            doubts[cells] = Doubt("wall", cells, int(is_wall), int(not is_wall))
    outcome = solve(puzzle, timeout)
    return replace(seen, puzzle=puzzle, outcome=outcome, review=True, doubts=(*doubts.values(),))


def _walls(puzzle: Puzzle, loose: frozenset[tuple[int, int]] = frozenset()) -> Edges:
    """In the order of `inner_edges`."""
    ids, cols = flatten(puzzle.blocks), puzzle.cols
    return {
        (divmod(a, cols), divmod(b, cols)): ids[a] != ids[b] or (a, b) in loose
        for a, b in inner_edges(puzzle.rows, cols)
    }


def _with_edges(grid: Interpretation, edges: Edges, kind: str | None) -> Puzzle:
    puzzle = grid.reading.puzzle
    walls = tuple((_walls(puzzle, grid.loose_walls) | edges).values())
    blocks = fold(enclosed(puzzle.definition, puzzle.rows, puzzle.cols, walls).ids, puzzle.cols)
    for (first, second), is_wall in edges.items():
        if is_wall and _at(blocks, first) == _at(blocks, second):
            name = f"{puzzle.cell_name(first)}-{puzzle.cell_name(second)}"
            raise UsageError(f"a wall at {name} parts no block: give the rest of that wall too")
    if puzzle.definition.blocks != "boxes" or blocks == puzzle.blocks:
        return replace(puzzle, blocks=blocks)
    for other in kinds_sought(kind):
        fits = other.blocks == "drawn" and other.with_blocks(puzzle.blocks) is puzzle.definition
        if fits and not other.size_fault(puzzle.rows, puzzle.cols):
            return replace(puzzle, kind=other.name, blocks=blocks)
    raise UsageError(f"the walls of this {puzzle.definition.title}'s boxes cannot be changed")


def _at(grid: Grid, cell: Cell) -> int:
    return grid[cell[0]][cell[1]]


def _with_signs(puzzle: Puzzle, signs: Signs) -> Puzzle:
    givens = np.array(puzzle.givens)
    entries = np.array(puzzle.entries or 0 * givens)
    for cell, (sign, is_entry) in signs.items():
        digit = (EMPTY, *_alphabet(puzzle)).index(sign)
        givens[cell], entries[cell] = (0, digit) if is_entry else (digit, 0)
    return replace(puzzle, givens=givens.tolist(), entries=entries.tolist())


def _certain_cells(cells: Cells, signs: Signs) -> Cells:
    chances, entry = cells.signs.copy(), cells.entry.copy()
    for cell, (sign, is_entry) in signs.items():
        chances[cell], entry[cell] = 0, is_entry
        chances[cell][SIGN_INDEX[sign]] = 1
    return replace(cells, signs=chances, entry=entry)


def _certain_walls(walls: Walls, edges: Edges) -> Walls:
    walls = Walls(walls.along_rows.copy(), walls.along_cols.copy())
    for (first, second), is_wall in edges.items():
        (walls.along_cols if first[0] == second[0] else walls.along_rows)[second] = is_wall
    return walls


def _signs(corrections: Corrections, puzzle: Puzzle) -> Iterator[tuple[Cell, tuple[str, bool]]]:
    for texts, is_entry in ((corrections.givens, False), (corrections.entries, True)):
        for text in texts:
            name, equals, sign = text.partition("=")
            if not equals:
                raise UsageError(f"{text!r} should be a cell and a digit, such as C4=3 or r4c3=3")
            yield _cell(name, puzzle), (_sign(sign, puzzle), is_entry)


def _edges(corrections: Corrections, puzzle: Puzzle) -> Iterator[tuple[tuple[Cell, Cell], bool]]:
    for texts, is_wall in ((corrections.walls, True), (corrections.openings, False)):
        for text in texts:
            names = re.split(r"[-,:/]", text)
            if len(names) != 2:
                raise UsageError(f"{text!r} should be two cells, such as C4-C5 or r4c3-r5c3")
            first, second = sorted(_cell(name, puzzle) for name in names)
            if abs(first[0] - second[0]) + abs(first[1] - second[1]) != 1:
                raise UsageError(f"the cells of {text!r} do not share a side")
            yield (first, second), is_wall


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


def _alphabet(puzzle: Puzzle) -> tuple[str, ...]:
    return tuple(puzzle.symbols or alphabets_of(puzzle.definition, puzzle.rows)[0])


def _sign(text: str, puzzle: Puzzle) -> str:
    sign, alphabet = text.strip().upper(), _alphabet(puzzle)
    if sign in alphabet:
        return sign
    if sign in ("", ".", "0", "-", "_"):
        return EMPTY
    raise UsageError(
        f"{text!r} is not one of this puzzle's digits, {alphabet[0]} to {alphabet[-1]}"
    )
