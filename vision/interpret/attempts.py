"""Reading one lattice: as one grid or several, whichever way up, and again if it reads badly."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from time import monotonic

import numpy as np

from ...engine import MAX_SIDE
from ..debug import Observer
from ..evidence import CellReader, Cells, Evidence, GridView
from ..evidence.walls import weigh_edges
from ..grid.mesh import Mesh
from ..grid.refit import REFIT_CELL, seen_from_afar, seen_head_on
from ..grid.straighten import CELL, straighten
from ..picture import Picture
from ..settings import Settings
from .framing import check_framing, open_sides
from .interpretation import Interpretation, interpret
from .parts import puzzles_within
from .plausibility import may_be_puzzle
from .search import RIVALRY

# Most pictures come the right way up; this is what the others cost.
TURNED = 3.0
# Another way up is tried when its digits' shapes cost less than this more.
WORTH_A_TURN = 10.0
# A frame is looked for this many cells past the mesh.
MOST_ADDED_LINES = 4


def view_of(picture: Picture, mesh: Mesh) -> GridView:
    pixels = picture.pixels(CELL / mesh.cell_size)
    return GridView(pixels, pixels.shape[1] / picture.width, mesh)


def read_lattice(
    picture: Picture, mesh: Mesh, settings: Settings, observer: Observer
) -> list[Interpretation]:
    """Each carries its share of the time that all the attempts spent searching."""
    printed = picture.as_printed()
    reader = _comparing(settings.reader, printed) if printed else settings.reader
    search_time = 0.0

    def understand(evidence: Evidence) -> Interpretation | None:
        nonlocal search_time
        too_large = max(evidence.mesh.rows, evidence.mesh.cols) > MAX_SIDE
        if too_large or not (may_be_puzzle(evidence) or settings.size):
            return None
        start = monotonic()
        grid = interpret(evidence, settings.kind, settings.timeout)
        search_time += monotonic() - start
        return grid

    def read_mesh(mesh: Mesh) -> list[Interpretation]:
        return _best_way_up(_ways_up(view_of(picture, mesh), reader, observer), understand)

    attempts = [read_mesh(mesh)]

    def is_settled() -> bool:
        grids = attempts[-1]
        trusted = (grid.reading.role == "answer" or not grid.reading.review for grid in grids)
        return bool(grids) and all(grid.sound for grid in grids) and all(trusted)

    if not any(grid.sound for grid in attempts[0]) and (coarser := seen_from_afar(picture, mesh)):
        afar = read_mesh(coarser)
        if afar and _any_plausible(afar) >= _any_plausible(attempts[0]):
            mesh, attempts = coarser, [afar]
    if not is_settled() and not _is_offcut(attempts[0], picture):
        if refitted := seen_head_on(picture, mesh):
            mesh = refitted
            attempts.append(read_mesh(mesh))
        unsound = (grid for grid in attempts[-1] if not grid.sound)
        if (grid := next(unsound, None)) and (grown := _out_to_frame(picture, grid.evidence)):
            attempts.append(read_mesh(grown))
    best = max(attempts, key=_merit)
    others = [grid for attempt in attempts if attempt is not best for grid in attempt]
    best = [
        replace(grid, reading=replace(grid.reading, search_time=search_time / len(best)))
        for grid in best
    ]
    return [
        grid.flagged("two looks at the grid disagree")
        if any(_contradicts(grid, other) for other in others)
        else grid
        for grid in best
    ]


def _comparing(reader: CellReader, printed: Picture) -> CellReader:
    def read(view: GridView) -> Cells:
        return reader(view).with_additions_as_entries(reader(view_of(printed, view.mesh)))

    return read


def _any_plausible(grids: list[Interpretation]) -> bool:
    return any(grid.plausible for grid in grids)


def _merit(grids: list[Interpretation]) -> tuple[object, ...]:
    return sum(grid.sound for grid in grids), max((grid.merit for grid in grids), default=())


def _contradicts(grid: Interpretation, other: Interpretation) -> bool:
    one, two = grid.reading.puzzle, other.reading.puzzle
    same_place = np.abs(grid.evidence.mesh.corners - other.evidence.mesh.corners).max()
    differs = (one.givens, one.blocks) != (two.givens, two.blocks)
    return bool(other.sound and differs and same_place < grid.evidence.mesh.cell_size)


def _is_offcut(grids: list[Interpretation], picture: Picture) -> bool:
    """No second look can show what the picture's edge has cut off."""
    return bool(grids) and all(
        not grid.plausible and check_framing(grid.evidence, picture.width, picture.height).cut
        for grid in grids
    )


def _best_way_up(
    ways_up: Iterable[tuple[float, Evidence]],
    understand: Callable[[Evidence], Interpretation | None],
) -> list[Interpretation]:
    """The whole grid or, if that is no sound puzzle, any that lie within it."""
    trials: list[tuple[float, Interpretation]] = []
    parts: list[Interpretation] = []
    for turn_cost, evidence in ways_up:
        if whole := understand(evidence):
            trials.append((turn_cost + whole.cost, whole))
        if not (whole and whole.sound) and (parts := puzzles_within(evidence, understand)):
            break
    trials.sort(key=lambda trial: trial[0])
    if not trials or (parts and not trials[0][1].sound):
        return parts
    (cost, best), *others = trials
    if any(other.sound and other_cost < cost + RIVALRY for other_cost, other in others):
        best = best.flagged("the digits do not show which way is up")
    return [best]


def _ways_up(
    view: GridView, reader: CellReader, observer: Observer
) -> Iterator[tuple[float, Evidence]]:
    """The evidence for each way up that the digits' shapes allow, the likeliest first."""
    as_it_lies = reader(view)
    costs = TURNED * (np.arange(4) > 0) - as_it_lies.turns
    costs -= costs.min()
    for turn in np.argsort(costs)[: 2 if as_it_lies.inked.sum() > 0.5 else 1].tolist():
        if costs[turn] < WORTH_A_TURN:
            turned = view.turned(turn)
            cells = reader(turned) if turn else as_it_lies
            evidence = Evidence(turned.mesh, cells, weigh_edges(turned.flat))
            observer.weighed(turned.flat, evidence)
            yield float(costs[turn]), evidence


def _out_to_frame(picture: Picture, evidence: Evidence) -> Mesh | None:
    """The mesh carried on, line by line, to a wall on each side. None if there is none."""
    mesh = start = evidence.mesh
    pixels = picture.pixels(REFIT_CELL / mesh.cell_size)
    for _ in range(MOST_ADDED_LINES + 1):
        sides = open_sides(evidence, picture.width, picture.height)
        if not sides:
            return None if mesh is start else mesh
        top, bottom, left, right = (side in sides for side in range(4))
        down, across = range(-top, mesh.rows + bottom + 1), range(-left, mesh.cols + right + 1)
        mesh = Mesh(mesh.locate(down, across))
        walls = weigh_edges(straighten(pixels, mesh, pixels.shape[1] / picture.width))
        evidence = Evidence(mesh, evidence.cells, walls)
    return None
