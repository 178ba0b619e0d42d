"""From patches of cells to whole rectangular meshes."""

from dataclasses import dataclass

import cv2
import numpy as np

from ...engine import MAX_SIDE
from .mesh import SHARED, Floats, Mesh, overlap
from .quads import Place, find_quads, patches
from .smoothing import SMOOTH, Paper, smoothed
from .survey import Survey

# Three cells in a row, or in a corner: fewer nodes than this are chance.
SMALLEST_PATCH = 8
# A row or column belongs to the grid when its cells are, on average, this likely.
BELONGS = 0.36
# A predicted node moves to a seen one within this many cells.
SNAP = 0.22
# Two of the largest grids, joined, are the most that is worth following.
LONGEST = 2 * MAX_SIDE + 2


@dataclass(frozen=True, eq=False)
class Lattice:
    """`support` is how likely each cell is to be one, in no particular order."""

    mesh: Mesh
    support: Floats

    @property
    def score(self) -> float:
        return float((self.support - BELONGS).sum())


def fit_lattices(survey: Survey, paper: Paper = SMOOTH) -> list[Lattice]:
    nodes, centres = survey.peaks(survey.node), survey.peaks(survey.centre)
    if not len(centres):
        return []
    quads = find_quads(nodes, centres, survey.at(survey.cell_size, centres))
    lattices: list[Lattice] = []
    for patch in patches(quads, nodes):
        # What one rectangle leaves of a patch may be a neighbour joined to it.
        for _ in range(4):
            loose = _outside(patch, nodes, lattices)
            if len(loose) < SMALLEST_PATCH:
                break
            lattice = _grow(loose, nodes, survey, paper)
            if lattice is None or any(overlap(lattice.mesh, old.mesh) > SHARED for old in lattices):
                break
            lattices.append(lattice)
    return lattices


def _outside(patch: dict[Place, int], nodes: Floats, taken: list[Lattice]) -> dict[Place, int]:
    for lattice in taken:
        outline, slack = lattice.mesh.outline, SNAP * lattice.mesh.cell_size
        patch = {
            place: node
            for place, node in patch.items()
            if cv2.pointPolygonTest(outline, nodes[node].tolist(), True) < -slack
        }
    return patch


def _grow(patch: dict[Place, int], nodes: Floats, survey: Survey, paper: Paper) -> Lattice | None:
    """Try a ring of cells around the patch and keep the best rectangle, until it stays put."""
    places = np.array(list(patch))
    places -= places.min(0)
    if not places.max(0).all() or places.max() > LONGEST:
        return None
    seen = np.full((*(places.max(0) + 1), 2), np.nan, np.float32)
    seen[places[:, 0], places[:, 1]] = nodes[list(patch.values())]
    lattice = None
    for _ in range(MAX_SIDE):
        ringed = np.pad(seen, ((1, 1), (1, 1), (0, 0)), constant_values=np.nan)
        mesh = _complete(ringed, nodes)
        if mesh is None:
            break
        middles = mesh.locate(np.arange(mesh.rows) + 0.5, np.arange(mesh.cols) + 0.5)
        # Where thin lines vanish, so do centres, but the area still looks like grid.
        support = 0.7 * survey.at(survey.centre, middles) + 0.3 * survey.at(survey.area, middles)
        # A cell beyond the picture's edge counts a little against its row, not fully.
        support[~survey.sees(middles)] = BELONGS - 0.1
        top, bottom, left, right = best_rectangle(support - BELONGS)
        if min(bottom - top, right - left) < 2:
            return None
        part = mesh.part(top, left, bottom - top, right - left)
        lattice = Lattice(part, support[top:bottom, left:right].ravel())
        grew = 0 in (top, left) or bottom == mesh.rows or right == mesh.cols
        if not grew or max(part.rows, part.cols) >= LONGEST:
            break
        seen = ringed[top : bottom + 1, left : right + 1]
    return lattice and Lattice(smoothed(lattice.mesh, paper).nearest_upright(), lattice.support)


def _complete(seen: Floats, nodes: Floats) -> Mesh | None:
    """Fill the gaps of `seen` in place where a node is found; predict the others."""
    for snapping in (True, False):
        gaps = np.isnan(seen[..., 0])
        if not gaps.any():
            return Mesh(seen.copy())
        guesses = _predict(seen, gaps)
        if guesses is None:
            return None
        whole = seen.copy()
        whole[gaps] = guesses
        if not snapping:
            return Mesh(whole)
        distances, nearest = cv2.batchDistance(guesses, nodes, cv2.CV_32F, K=1)
        close = np.asarray(distances) < SNAP * min(Mesh(whole).cell_shape)
        seen[gaps] = np.where(close, nodes[np.asarray(nearest, int)[:, 0]], np.nan)
        if not close.any():
            return Mesh(whole)
    return None


def _predict(seen: Floats, gaps: np.ndarray) -> Floats | None:
    """One perspective for the whole grid, bent as the nearest seen nodes are."""
    known, wanted = (np.argwhere(where).astype(np.float32) for where in (~gaps, gaps))
    points = seen[~gaps]
    view = cv2.findHomography(known, points)[0] if len(known) >= SMALLEST_PATCH else None
    if view is None:
        return None
    bends = points - cv2.perspectiveTransform(known[None], view)[0]
    apart = (wanted[:, :1] - known[:, 0]) ** 2 + (wanted[:, 1:] - known[:, 1]) ** 2
    weights = 1 / (apart * apart * apart)
    guesses = cv2.perspectiveTransform(wanted[None], view)[0]
    return (guesses + weights @ bends / weights.sum(1, keepdims=True)).astype(np.float32)


def best_rectangle(gain: np.ndarray) -> tuple[int, int, int, int]:
    """Top, bottom, left and right of the rectangle with the greatest sum."""
    sums = np.pad(gain.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    tops, bottoms = np.triu_indices(len(sums), 1)
    bands = sums[bottoms] - sums[tops]
    rises = bands - np.minimum.accumulate(bands, axis=1)
    band, right = np.unravel_index(rises.argmax(), rises.shape)
    return int(tops[band]), int(bottoms[band]), int(bands[band, : right + 1].argmin()), int(right)
