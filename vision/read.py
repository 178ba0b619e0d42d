"""The whole way from a picture to its readings."""

from dataclasses import replace

import numpy as np

from ..engine import MAX_SIDE
from ..engine.errors import LimitError, NoGridError, UsageError
from ..engine.phrases import listed
from .debug import Observer
from .evidence import Evidence
from .evidence.network_reader import read_cells
from .evidence.walls import weigh_edges
from .grid.find import find_lattices
from .grid.mesh import Floats, Mesh, overlap, reading_order
from .grid.outline import fills, meshes_within
from .interpret import Interpretation, corrected, read_lattice
from .interpret.advice import advise, runs_off
from .interpret.attempts import view_of
from .interpret.framing import check_framing, open_sides
from .interpret.kinds import check_readable, has_unread_marks, recognised_kinds
from .interpret.plausibility import FEWEST_CELLS, may_be_puzzle
from .picture import Picture
from .reading import Doubt, Reading, flagged
from .settings import Corrections, Settings

# A lattice of this many cells that cannot be read is worth a word to the user.
WORTH_A_WORD = 16


def read_picture(
    picture: Picture, settings: Settings, observer: Observer | None = None
) -> list[Reading]:
    """Every puzzle and answer grid, in reading order. Raises `NoGridError` if there is none."""
    check_readable(settings.kind)
    observer = observer or Observer()
    meshes = [lattice.mesh for lattice in find_lattices(picture, observer.surveyed)]
    observer.meshed(meshes)
    meshes = [mesh for mesh in meshes if mesh.rows * mesh.cols >= FEWEST_CELLS or settings.size]
    grids: list[Interpretation] = []
    for mesh in meshes:
        # A second look at one piece of a broken lattice may have found all of it.
        if not any(grid.sound and overlap(mesh, grid.evidence.mesh) > 0.5 for grid in grids):
            found = read_lattice(picture, mesh, settings, observer)
            grids = _without_overlaps([*grids, *found])
    grids = _as_asked(grids, meshes, picture, settings, observer)
    kept = [grid for grid in grids if _is_whole_puzzle(grid, picture)]
    if settings.corrections or settings.size:
        # The person says that there is a puzzle, so the likeliest grid is taken for it.
        kept = kept or grids[:1]
    if not kept:
        raise _refusal(picture, meshes, grids, settings)
    kept = [kept[index] for index in reading_order([grid.evidence.mesh for grid in kept])]
    if settings.corrections:
        index = _corrected_index(kept, settings.corrections)
        kept[index] = corrected(kept[index], settings.corrections, settings.kind, settings.timeout)
    return [_with_advice(grid, picture) for grid in kept]


def read_outlined(picture: Picture, corners: Floats, settings: Settings) -> Reading:
    """The grid within four corners that a person has marked."""
    check_readable(settings.kind)
    meshes = list(meshes_within(picture, corners, settings.size))
    grids = []
    for mesh in meshes:
        sized = replace(settings, size=(mesh.rows, mesh.cols))
        found = read_lattice(picture, mesh, sized, Observer())
        found = [grid for grid in found if settings.allows(grid.reading.puzzle)]
        grids += [grid for grid in found if fills(grid.evidence.mesh, corners)] or found
    if not grids:
        raise NoGridError(
            f"the marked grid does not read as a {settings.wanted}"
            if meshes
            else "the cells within the corners could not be counted: give the rows and columns"
        )
    best = max(grids, key=lambda grid: grid.merit)
    # The finder missed this grid, so the picture is poorer than the reader can vouch for.
    return flagged(replace(best.reading, page=picture.page), "the corners were marked by hand")


def _without_overlaps(grids: list[Interpretation]) -> list[Interpretation]:
    kept: list[Interpretation] = []
    for grid in sorted(grids, key=lambda grid: grid.merit, reverse=True):
        if all(overlap(grid.evidence.mesh, other.evidence.mesh) < 0.3 for other in kept):
            kept.append(grid)
    return kept


def _as_asked(
    grids: list[Interpretation],
    meshes: list[Mesh],
    picture: Picture,
    settings: Settings,
    observer: Observer,
) -> list[Interpretation]:
    """Those of the kind and size asked for. Where there are only others, the refusal names one."""
    if settings.size and meshes and not any(settings.allows(g.reading.puzzle) for g in grids):
        # The cells may have been miscounted, which a grid that solves as it is speaks against.
        recounted = read_lattice(picture, _divided(meshes[0], settings.size), settings, observer)
        any_sound = any(grid.sound for grid in grids)
        grids = [*grids, *(grid for grid in recounted if grid.plausible or not any_sound)]
    fitting = [grid for grid in grids if settings.allows(grid.reading.puzzle)]
    if not fitting and (others := [grid.reading.puzzle for grid in grids if grid.plausible]):
        other = f"{others[0].rows}×{others[0].cols} {others[0].kind}"
        raise NoGridError(
            f"no {settings.wanted} found: the grid reads as {other}", has_lattice=True
        )
    return fitting


def _divided(mesh: Mesh, size: tuple[int, int]) -> Mesh:
    """The same outline, with the larger count of cells along its longer side."""
    height, width = mesh.cell_shape
    rows, cols = sorted(size, reverse=height * mesh.rows > width * mesh.cols)
    return Mesh(
        mesh.locate(np.linspace(0, mesh.rows, rows + 1), np.linspace(0, mesh.cols, cols + 1))
    )


def _is_whole_puzzle(grid: Interpretation, picture: Picture) -> bool:
    framing = check_framing(grid.evidence, picture.width, picture.height)
    if not grid.reading.puzzle.definition.is_square:
        # A piece of a puzzle that comes in any shape looks like a smaller one.
        return grid.plausible and not framing.cut and (grid.sound or not framing.touches)
    return grid.plausible and (grid.sound or not framing.cut)


def _with_advice(grid: Interpretation, picture: Picture) -> Reading:
    reading, mesh = replace(grid.reading, page=picture.page), grid.evidence.mesh
    framing = check_framing(grid.evidence, picture.width, picture.height)
    # A cell out of sight stays in doubt unless a person has said what is in it.
    hidden = [cell for cell in framing.hidden if grid.evidence.cells.signs[cell].max() < 1]
    doubted = {doubt.cells for doubt in reading.doubts if doubt.subject == "given"}
    doubts = [
        Doubt("given", ((row, col),), reading.puzzle.givens[row][col])
        for row, col in hidden
        if ((row, col),) not in doubted
    ]
    has_any_shape = not reading.puzzle.definition.is_square
    if has_any_shape and open_sides(grid.evidence, picture.width, picture.height):
        reading = flagged(reading, "the frame is not closed, so the grid may be larger")
    if has_unread_marks(reading.puzzle):
        title = reading.puzzle.definition.title
        reading = flagged(reading, f"the lines or tints of a {title} may hide a given")
    if not (reading.review or hidden):
        return reading
    advice = [runs_off(framing.touches)] if hidden or framing.cut else []
    advice += advise(view_of(picture, mesh).flat, mesh)
    return replace(
        reading, review=True, doubts=(*doubts, *reading.doubts), advice=(*reading.advice, *advice)
    )


def _corrected_index(grids: list[Interpretation], corrections: Corrections) -> int:
    puzzles = [index for index, grid in enumerate(grids) if grid.reading.role == "puzzle"]
    if corrections.grid is None and len(puzzles) <= 1:
        return puzzles[0] if puzzles else 0
    if corrections.grid is None or not 1 <= corrections.grid <= len(grids):
        raise UsageError(f"say which grid to correct with --grid, from 1 to {len(grids)}")
    return corrections.grid - 1


def _refusal(
    picture: Picture, meshes: list[Mesh], grids: list[Interpretation], settings: Settings
) -> NoGridError | LimitError:
    mesh = max(meshes, key=lambda mesh: mesh.rows * mesh.cols, default=None)
    if mesh is None or mesh.rows * mesh.cols < WORTH_A_WORD:
        return NoGridError("no puzzle grid found")
    lattice = f"{mesh.rows}×{mesh.cols}"
    view = view_of(picture, mesh)
    evidence = Evidence(mesh, read_cells(view), weigh_edges(view.flat))
    if max(mesh.rows, mesh.cols) > MAX_SIDE and may_be_puzzle(evidence):
        return LimitError(f"a grid of {lattice} cells is past the limit of {MAX_SIDE}×{MAX_SIDE}")
    framing = check_framing(evidence, picture.width, picture.height)
    if framing.touches and grids:
        return NoGridError(f"no whole puzzle found: {runs_off(framing.touches)}", has_lattice=True)
    any_kind = listed([kind.name.capitalize() for kind in recognised_kinds()], "or")
    wanted = settings.wanted if settings.kind or settings.size else any_kind
    causes = [f"a {lattice} grid does not read as a {wanted}", *advise(view.flat, mesh)]
    return NoGridError(f"no puzzle grid found: {'; '.join(causes)}", has_lattice=True)
