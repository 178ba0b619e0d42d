"""The meshes worth reading where a lattice was found: as it is, trimmed, split, grown,
flattened, and as found again head on. The cheap look at each proposes the others.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..engine import MAX_SIDE
from .evidence import GridView, Layers, read_layers
from .evidence.layers import BOTTOM, LEFT, RIGHT, TOP
from .grid.lattice import LONGEST, best_rectangle
from .grid.mesh import SHARED, Mesh, overlap
from .grid.refit import seen_head_on
from .grid.smoothing import BOARD, smoothed
from .interpret.framing import Framing, check_framing
from .networks import sigmoid
from .picture import Picture

# Almost any arrangement of fewer cells obeys the rules by chance.
FEWEST_CELLS = 9
MOST_LOOKS = 10
# A lattice with less than this share of cells that look like a puzzle's is not looked for again.
FAINT_HOPE = 0.05
# The logit past which an inner line may be a frame. Plain lines have about -12.
MAYBE_FRAME = -9.0
SURELY_FRAME = 6.0
# In cells: meshes whose corners are closer than this are one proposal.
SAME_PLACE = 0.3


@dataclass(frozen=True, eq=False)
class Proposal:
    view: GridView
    layers: Layers

    @property
    def mesh(self) -> Mesh:
        return self.view.mesh

    @cached_property
    def inside(self) -> np.ndarray:
        return 1 - self.layers["outside"]

    @cached_property
    def framing(self) -> Framing:
        return check_framing(self.view, self.layers)

    @property
    def is_offcut(self) -> bool:
        """No reading can show what the picture's edge has cut off."""
        return bool(self.framing.cut) and len(self.framing.hidden) > 2 * min(self.inside.shape)

    @property
    def is_piece(self) -> bool:
        """Of a larger grid. Where the frame is open, only a square could still be whole."""
        return self.mesh.rows != self.mesh.cols and self.framing.is_surely_open

    @property
    def promise(self) -> float:
        """A puzzle's cells count for it; other cells, and a frame that is open, against."""
        open_frame = sum(sigmoid(-side).sum() for side in self.layers.around("frame"))
        inner_frame = sigmoid(self.layers.across_edges("frame").mean(0)).sum()
        return float((4 * self.inside - 3).sum() - 2 * open_frame - 10 * inner_frame)


def places(picture: Picture, found: Mesh) -> list[list[Proposal]]:
    """By the place where they lie, the most promising first: a lattice may join several grids."""
    groups: list[list[Proposal]] = []
    for proposal in _around(picture, found):
        same = (some for some in groups if overlap(some[0].mesh, proposal.mesh) > SHARED)
        if some := next(same, None):
            some.append(proposal)
        elif proposal.promise > 0 or not groups:
            groups.append([proposal])
    return groups


def rounds(near: list[Proposal], taken: Callable[[], list[Mesh]]) -> Iterator[list[Proposal]]:
    """For one place, each with its most promising first. A round is made only when asked for."""
    picture = near[0].view.picture
    yield [_framed(propose(picture, half)) for half in _halves(near[0])]
    yield near
    has_hope = max(each.inside.mean() for each in near) > FAINT_HOPE and not near[0].is_offcut
    if has_hope and near[0].layers.odds("smaller").max() > 0:
        # Between separate boxes no lines cross, so the nodes there are guesses.
        yield [propose(picture, smoothed(near[0].mesh, BOARD))]
    if has_hope and (refitted := seen_head_on(picture, near[0].mesh, taken())):
        yield _around(picture, refitted)
    if has_hope and (trimmed := _without_annex(near[0])):
        yield [propose(picture, trimmed)]


def propose(picture: Picture, mesh: Mesh) -> Proposal:
    view = GridView(picture, mesh)
    return Proposal(view, read_layers(view))


def _around(picture: Picture, start: Mesh) -> list[Proposal]:
    made, meshes = list[Proposal](), [start]
    for mesh in meshes:
        if len(made) < MOST_LOOKS and not any(_coincide(mesh, each.mesh) for each in made):
            made.append(propose(picture, mesh))
            meshes += list(_parts(made[-1])) or _grown(made[-1])
    return sorted(made, key=lambda each: -each.promise)


def _coincide(one: Mesh, other: Mesh) -> bool:
    is_near = np.abs(one.corners - other.corners).max() < SAME_PLACE * one.cell_size
    return one.nodes.shape == other.nodes.shape and bool(is_near)


def _parts(proposal: Proposal) -> Iterator[Mesh]:
    """The rectangles of a puzzle's cells that a frame encloses, if the mesh is not one such."""
    mesh, layers = proposal.mesh, proposal.layers
    frames, gain = layers["frame"], proposal.inside - 0.5
    # A black line with no sums adds nothing to a puzzle.
    idle = (layers.odds("black") > 0) & (layers.odds("numbered") < 0)
    gain[idle.all(1)] = gain[:, idle.all(0)] = -0.5
    while gain.max() > 0:
        top, bottom, left, right = best_rectangle(gain)
        if (bottom - top) * (right - left) < FEWEST_CELLS:
            return
        area = np.s_[top:bottom, left:right]
        gain[area] = -gain.size
        downs = _cuts(frames[BOTTOM][area].mean(1), frames[TOP][area].mean(1), top)
        for first, last in downs:
            for start, end in _cuts(frames[RIGHT][area].mean(0), frames[LEFT][area].mean(0), left):
                shape = last - first, end - start
                if min(shape) > 1 and shape[0] * shape[1] >= FEWEST_CELLS and shape != gain.shape:
                    yield mesh.part(first, start, *shape)


def _cuts(ends: np.ndarray, starts: np.ndarray, first: int) -> list[tuple[int, int]]:
    """The stretches between the lines where one puzzle ends or another starts."""
    lines = [0, *(np.flatnonzero(np.maximum(ends[:-1], starts[1:]) > 0.5) + 1).tolist(), len(ends)]
    return [(first + a, first + b) for a, b in pairwise(lines)]


def _without_annex(proposal: Proposal) -> Mesh | None:
    """Cut at the lines that look most like a frame: a keypad may pass for more cells."""
    frames, spans = proposal.layers.odds("frame"), []
    for ends, starts in ((frames[BOTTOM], frames[TOP]), (frames[RIGHT].T, frames[LEFT].T)):
        lines = np.maximum(ends[:-1].mean(1), starts[1:].mean(1))
        cut = int(lines.argmax()) + 1 if lines.max(initial=MAYBE_FRAME) > MAYBE_FRAME else 0
        spans.append((0, cut) if 2 * cut > len(ends) else (cut, len(ends) - cut))
    (top, rows), (left, cols) = spans
    is_worth_it = FEWEST_CELLS <= rows * cols < proposal.inside.size
    return proposal.mesh.part(top, left, rows, cols) if is_worth_it else None


def _grown(proposal: Proposal) -> list[Mesh]:
    """With one more line on each side where the grid goes on."""
    mesh, (top, right, bottom, left) = proposal.mesh, map(int, proposal.framing.open_sides)
    if (
        not (top or right or bottom or left)
        or proposal.inside.mean() < 0.5
        or max(mesh.rows, mesh.cols) >= LONGEST
    ):
        return []
    return [
        Mesh(mesh.locate(range(-top, mesh.rows + bottom + 1), range(-left, mesh.cols + right + 1)))
    ]


def _halves(proposal: Proposal) -> Iterator[Mesh]:
    """Square puzzles in a row that share their frames, or that have none."""
    mesh, walls = proposal.mesh, proposal.layers["wall"]
    side = min(mesh.rows, mesh.cols)
    count, rest = divmod(max(mesh.rows, mesh.cols), side)
    is_wide = mesh.cols > side
    shared = walls[LEFT][:, side::side] if is_wide else walls[TOP][side::side]
    has_no_frames = proposal.layers["smaller"].sum() > side
    is_row = count > 1 and not rest and 3 < side <= MAX_SIDE and not proposal.is_piece
    if is_row and (has_no_frames or shared.mean() > 0.9):
        starts = range(0, count * side, side)
        halves = [mesh.part(*((0, at) if is_wide else (at, 0)), side, side) for at in starts]
        for half in halves:
            if has_no_frames:
                # The gap between two of them has pulled their meshes out of shape.
                others = [each for each in halves if each is not half]
                own = seen_head_on(proposal.view.picture, half, others) or half
                half = smoothed(own if own.nodes.shape == half.nodes.shape else half, BOARD)
            yield half


def _framed(half: Proposal) -> Proposal:
    """The grid goes on past a shared frame, so the cheap look takes that for an open one."""
    for side in half.layers.around("frame"):
        np.maximum(side, SURELY_FRAME, out=side)
    return half
