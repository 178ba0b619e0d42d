"""The whole way from a picture to its readings: propose meshes, read each, and keep the best."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from ..engine import MAX_SIDE
from ..engine.errors import LimitError, NoGridError, UsageError
from .debug import Observer
from .evidence import Evidence, GridView, read_cells, read_layers, read_numbers
from .evidence.features import POSES
from .grid.find import find_lattices
from .grid.mesh import SHARED, Floats, Mesh, overlap, reading_order
from .grid.outline import divided, meshes_within
from .interpret import Interpretation, corrected, interpret
from .interpret.advice import advise, runs_off
from .picture import Picture
from .proposals import FEWEST_CELLS, Proposal, places, propose, rounds
from .reading import Reading, flagged
from .settings import Corrections, Settings

# Most pictures come the right way up; this is what each other pose costs. A mirror is rarer.
POSE_COSTS = np.array(
    [0 if not pose else 8 if pose.bit_count() % 2 else 4 for pose in range(POSES)]
)
# Another pose is read too when it costs less than this more than the likeliest.
WORTH_A_TURN = 7.0
# A mesh is read if at least this share of its cells look like a puzzle's.
WORTH_READING = 0.4
# A lattice of this many cells that cannot be read is worth a word to the user.
WORTH_A_WORD = 16


def read_picture(
    picture: Picture, settings: Settings, observer: Observer | None = None
) -> list[Reading]:
    """Every puzzle and answer grid, in reading order. Raises `NoGridError` if there is none."""
    reader = read_grids(picture, settings, observer or Observer())
    grids = reader.kept()
    if not grids and (settings.corrections or settings.size):
        # The person says that there is a puzzle, so the likeliest grid is taken for it.
        grids = reader.kept(doubtful=True)[:1]
    if not grids:
        raise _refusal(reader)
    grids = [grids[index] for index in reading_order([grid.mesh for grid in grids])]
    grids = [grid.among_others() for grid in grids] if grids[1:] else grids
    readings = [grid.reading() for grid in grids]
    if settings.corrections:
        index = _corrected_index(readings, settings.corrections)
        readings[index] = corrected(grids[index], settings.corrections, settings.kinds)
    unread = tuple(_why_unread(each, picture) for each in reader.unread(grids))
    return [replace(readings[0], unread=unread), *readings[1:]]


def read_grids(picture: Picture, settings: Settings, observer: Observer) -> "_Reader":
    meshes = [lattice.mesh for lattice in find_lattices(picture, observer.surveyed)]
    observer.meshed(meshes)
    reader = _Reader(settings, observer)
    for mesh in meshes:
        is_large = mesh.rows * mesh.cols >= FEWEST_CELLS or settings.size
        if is_large and not reader.has_settled(mesh):
            for near in places(picture, mesh):
                reader.read(rounds(near, reader.trusted))
    if settings.size and meshes and not reader.kept():
        # The cells may have been miscounted.
        reader.read([[propose(picture, divided(meshes[0], settings.size))]], insist=True)
    return reader


def read_outlined(picture: Picture, corners: Floats, settings: Settings) -> Reading:
    """The grid within four corners that a person has marked."""
    meshes = list(meshes_within(picture, corners, settings.size))
    reader = _Reader(settings, Observer())
    reader.read([[propose(picture, mesh) for mesh in meshes]], insist=True)
    if not (grids := reader.kept(doubtful=True)):
        raise NoGridError(
            f"the marked grid does not read as a {settings.wanted}"
            if meshes
            else "the cells within the corners could not be counted: give the rows and columns"
        )
    # The finder missed this grid, so the picture is poorer than the reader can vouch for.
    return flagged(grids[0].reading(), "the corners were marked by hand")


class _Reader:
    """All that has been proposed and read in one picture."""

    def __init__(self, settings: Settings, observer: Observer) -> None:
        self.settings, self.observer = settings, observer
        self.proposed: list[Proposal] = []
        self.grids: list[Interpretation] = []

    def trusted(self) -> list[Mesh]:
        return [grid.mesh for grid in self.grids if grid.is_trusted]

    def has_settled(self, mesh: Mesh) -> bool:
        """Whether trusted readings cover most of it."""
        shares = (overlap(mesh, each) * min(each.area / mesh.area, 1) for each in self.trusted())
        return sum(shares) > 0.7

    def read(self, rounds: Iterable[list[Proposal]], insist: bool = False) -> None:
        """Until a round is settled. To `insist` reads even what does not look like a puzzle."""
        for some in rounds:
            self.proposed += some
            for proposal in some:
                mesh = proposal.mesh
                is_taken = any(_rules_out(grid, mesh) for grid in self.grids)
                has_promise = (
                    proposal is some[0] or proposal.promise > 0
                ) and not proposal.is_piece
                is_worth_it = insist or (has_promise and proposal.inside.mean() > WORTH_READING)
                if is_worth_it and not is_taken and max(mesh.rows, mesh.cols) <= MAX_SIDE:
                    poses = list(self._poses(proposal))
                    grid = interpret(poses, self.settings.kinds, self.settings.timeout)
                    self.grids += [grid] if grid else []
            if some and self.has_settled(some[0].mesh):
                return

    def kept(self, doubtful: bool = False) -> list[Interpretation]:
        """The likeliest reading of each place, of the kind and size asked for; the best first."""
        kept: list[Interpretation] = []
        for grid in sorted(self.grids, key=lambda grid: (not grid.is_puzzle, -grid.odds)):
            if (doubtful or grid.is_puzzle) and all(
                overlap(grid.mesh, k.mesh) < SHARED for k in kept
            ):
                kept.append(grid)
        return [grid for grid in kept if self.settings.allows(grid.ranking.best.puzzle)]

    def unread(self, grids: list[Interpretation]) -> list[Proposal]:
        """Other places that look like a puzzle: no news where a kind or a size was asked for."""
        taken, unread = [grid.mesh for grid in grids], []
        unlike = [each.mesh for each in self.proposed if each.inside.mean() <= 0.5]
        for each in sorted(self.proposed, key=lambda each: -each.promise):
            is_like = each.inside.mean() > 0.5 and each.inside.size >= WORTH_A_WORD
            if grids and each.framing.is_surely_open:
                # A piece of a calendar looks more like a puzzle than all of it does.
                is_like &= all(overlap(each.mesh, mesh) < SHARED for mesh in unlike)
            if is_like and all(overlap(each.mesh, mesh) < SHARED for mesh in taken):
                taken.append(each.mesh)
                unread.append(each)
        return [] if grids and (self.settings.kind or self.settings.size) else unread

    def _poses(self, proposal: Proposal) -> Iterator[tuple[float, Evidence]]:
        """The evidence for each way to lie that the digits' shapes allow, the likeliest first."""
        as_it_lies = _evidence(proposal)
        costs = POSE_COSTS - as_it_lies.cells.poses - as_it_lies.numbers.poses
        costs -= costs.min()
        has_digits = proposal.layers["marked"].sum() + len(as_it_lies.numbers.cells) > 0.5
        for pose in np.argsort(costs)[: 1 + has_digits].tolist():
            if costs[pose] < WORTH_A_TURN:
                picture, mesh = proposal.view.picture, proposal.mesh.set_upright(pose)
                evidence = _evidence(propose(picture, mesh)) if pose else as_it_lies
                evidence = self.settings.rereader(evidence) if self.settings.rereader else evidence
                self.observer.weighed(evidence)
                yield float(costs[pose]), evidence


def _rules_out(grid: Interpretation, mesh: Mesh) -> bool:
    """A trusted reading keeps its place, and one that solves is not bettered by a piece of it."""
    is_smaller = mesh.rows * mesh.cols < grid.mesh.rows * grid.mesh.cols
    is_sound = grid.ranking.best.outcome.status == "unique" and grid.is_puzzle
    return (grid.is_trusted or (is_sound and is_smaller)) and overlap(mesh, grid.mesh) > SHARED


def _evidence(proposal: Proposal) -> Evidence:
    view, layers = proposal.view, proposal.layers
    cells = read_cells(view, layers)
    if printed := view.picture.as_printed():
        bare = GridView(printed, view.mesh)
        bare_layers = read_layers(bare)
        bare_cells = read_cells(bare, bare_layers)
        # On a blank grid, the puzzle itself was added.
        if (
            bare_cells.inked.max() > 0.5
            or max(bare_layers.odds(n).max() for n in ("numbered", "smaller")) > 0
        ):
            cells = cells.over(bare_cells)
    return Evidence(view, layers, cells, read_numbers(view, layers))


def _corrected_index(readings: list[Reading], corrections: Corrections) -> int:
    puzzles = [index for index, reading in enumerate(readings) if reading.role == "puzzle"]
    if corrections.grid is None and len(puzzles) <= 1:
        return puzzles[0] if puzzles else 0
    if corrections.grid is None or not 1 <= corrections.grid <= len(readings):
        raise UsageError(f"say which grid to correct with --grid, from 1 to {len(readings)}")
    return corrections.grid - 1


def _causes(proposal: Proposal) -> str:
    mesh = proposal.mesh
    if proposal.framing.cut:
        return runs_off(proposal.framing.cut)
    if max(mesh.rows, mesh.cols) > MAX_SIDE:
        return f"a grid of {mesh.rows}×{mesh.cols} cells is past the limit of {MAX_SIDE}×{MAX_SIDE}"
    cause = f"a {mesh.rows}×{mesh.cols} grid does not read as a puzzle of a known kind"
    return "; ".join([cause, *advise(proposal.view.flat, mesh)])


def _why_unread(proposal: Proposal, picture: Picture) -> str:
    x, y = (
        (proposal.mesh.corners.mean(0) * 3 // (picture.width, picture.height))
        .clip(0, 2)
        .astype(int)
    )
    place = f"{('top', '', 'bottom')[y]} {('left', '', 'right')[x]}".strip() or "centre"
    return f"another grid, at the {place} of the picture, was not read: {_causes(proposal)}"


def _refusal(reader: _Reader) -> NoGridError | LimitError:
    settings = reader.settings
    if settings.kind and not any(grid.is_puzzle for grid in reader.grids):
        any_kind = _Reader(Settings(timeout=settings.timeout), Observer())
        any_kind.read([reader.proposed])
        reader.grids = any_kind.kept()
    if others := [grid.ranking.best.puzzle for grid in reader.grids if grid.is_puzzle]:
        other = f"{others[0].rows}×{others[0].cols} {others[0].kind}"
        return NoGridError(
            f"no {settings.wanted} found: the grid reads as {other}", has_lattice=True
        )
    large = [each for each in reader.proposed if each.inside.size >= WORTH_A_WORD]
    if not large:
        return NoGridError("no puzzle grid found")
    if not (unread := reader.unread([])):
        mesh = max(large, key=lambda each: each.inside.size).mesh
        cause = f"a {mesh.rows}×{mesh.cols} grid does not look like a number puzzle"
        return NoGridError(f"no puzzle grid found: {cause}", has_lattice=True)
    proposal = unread[0]
    if max(proposal.mesh.rows, proposal.mesh.cols) > MAX_SIDE and not proposal.framing.cut:
        return LimitError(_causes(proposal))
    found = (
        "whole puzzle"
        if proposal.framing.cut
        else settings.wanted
        if settings.kind or settings.size
        else "puzzle grid"
    )
    return NoGridError(f"no {found} found: {_causes(proposal)}", has_lattice=True)
