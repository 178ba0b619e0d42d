"""Finding every lattice in a picture: one quick look, then closer ones where they are needed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ..picture import Picture
from .lattice import Lattice, fit_lattices
from .mesh import SHARED, overlap
from .survey import Box, Survey, survey

# Of the first look at the whole picture, and of those for grids too fine or coarse to show in it.
OVERVIEW_PIXELS = (50_000, 625_000, 25_000)
# A large picture may be a whole page, so its first look grows to this scale, or twice the pixels.
FIRST_SCALE = 0.15
# A coarser copy is hardly quicker to decode, and would seldom do for reading the cells.
FIRST_COPY_PIXELS = 300_000
LARGEST_LOOK_PIXELS = 1_500_000
MOST_LOOKS = 40
# Where no lattice fills this share of the picture, it is a page, and may hold much finer ones.
CLOSE_UP = 0.12
# Cell sizes in the network's pixels: the best, and the range in which its nodes are precise.
BEST_CELL = 22
PRECISE_CELLS = (14, 64)
# In the picture's own pixels. No person reads a digit in a smaller cell.
SMALLEST_CELL = 7
# A stretch of grid that no lattice explains is worth a look if it could hold this many cells.
WORTH_A_LOOK = 5
# Below this mean support a lattice is doubtful, and gets another look at the best scale.
WELL_SUPPORTED = 0.6


@dataclass(frozen=True)
class Sighting:
    lattice: Lattice
    merit: float
    precise: bool

    def meets(self, other: "Sighting") -> bool:
        return overlap(self.lattice.mesh, other.lattice.mesh) >= SHARED


def find_lattices(
    picture: Picture, watch: Callable[[Survey], None] = lambda _: None
) -> list[Lattice]:
    whole = (0.0, 0.0, float(picture.width), float(picture.height))

    def scale_for(pixels: int) -> float:
        # A long strip must not be squeezed to nothing, nor its look grow without bound.
        return (pixels / max(picture.width * picture.height, max(whole) ** 2 / 160)) ** 0.5

    first, fine, coarse = (min(scale_for(pixels), 2) for pixels in OVERVIEW_PIXELS)
    first = min(max(first, FIRST_SCALE), scale_for(2 * OVERVIEW_PIXELS[0]))
    picture.pixels(scale_for(FIRST_COPY_PIXELS))
    found: list[Sighting] = []
    taken: list[tuple[Box, float]] = []
    for overview in (first, min(fine, max(first, 1)), min(coarse, first / 1.5)):
        pending = [(whole, overview)]
        while pending and len(taken) < MOST_LOOKS:
            box, scale = pending.pop(0)
            if any(_repeats(box, scale, *earlier) for earlier in taken):
                continue
            taken.append((box, scale))
            look = survey(picture, box, scale)
            watch(look)
            lattices = fit_lattices(look)
            found += [
                Sighting(lattice, _merit(lattice, look), _is_precise(lattice, look))
                for lattice in lattices
            ]
            settled = [lattice for lattice in lattices if _is_settled(lattice, look)]
            if box is whole or len(settled) < len(lattices) or not lattices:
                pending += _closer_looks(look, settled, whole)
        best = _best_lattices(found)
        areas = [cv2.contourArea(each.mesh.outline) for each in best if each.support.size >= 12]
        close_up = 0 < len(areas) < 4 and max(areas) > CLOSE_UP * picture.width * picture.height
        if close_up or (areas and overview != first):
            break
    return _best_lattices(found)


def _best_lattices(found: list[Sighting]) -> list[Lattice]:
    precise = _without_overlaps([each for each in found if each.precise])
    # Seen from too far, neighbouring grids run together into one that outweighs each of them.
    apart = [
        each
        for each in found
        if each.precise or each.merit > sum(other.merit for other in precise if each.meets(other))
    ]
    return [each.lattice for each in _without_overlaps(apart)]


def _without_overlaps(found: list[Sighting]) -> list[Sighting]:
    best: list[Sighting] = []
    for sighting in sorted(found, key=lambda each: -each.merit):
        if not any(map(sighting.meets, best)):
            best.append(sighting)
    return best


def _is_precise(lattice: Lattice, look: Survey) -> bool:
    sides = [side * look.scale for side in lattice.mesh.cell_shape]
    return PRECISE_CELLS[0] <= min(sides) and max(sides) <= PRECISE_CELLS[1]


def _is_settled(lattice: Lattice, look: Survey) -> bool:
    return _is_precise(lattice, look) and lattice.support.mean() > WELL_SUPPORTED


def _merit(lattice: Lattice, look: Survey) -> float:
    return lattice.score * (1 if _is_precise(lattice, look) else 0.7)


def _repeats(box: Box, scale: float, earlier: Box, earlier_scale: float) -> bool:
    slack = 2 * BEST_CELL / scale
    within = min(box[0] - earlier[0], box[1] - earlier[1], earlier[2] - box[2], earlier[3] - box[3])
    return within > -slack and 0.8 < scale / earlier_scale < 1.25


def _closer_looks(look: Survey, settled: list[Lattice], whole: Box) -> Iterator[tuple[Box, float]]:
    """Where the network saw grid that no settled lattice covers, and the scale to see it at."""
    loose = (look.area > 0.5).astype(np.uint8)
    for lattice in settled:
        outline = ((lattice.mesh.outline - look.origin) / look.step).astype(np.int32)
        cv2.fillPoly(loose, [outline], 0)
        cv2.polylines(loose, [outline], True, 0, 3)
    loose = cv2.morphologyEx(loose, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(loose)
    for label in sorted(range(1, count), key=lambda label: -stats[label, cv2.CC_STAT_AREA]):
        cell = float(np.median(look.cell_size[labels == label]))
        left, top, width, height, area = stats[label] * look.step
        if cell < SMALLEST_CELL or area * look.step < WORTH_A_LOOK * cell**2:
            continue
        low = look.origin + np.array([left, top]) - 1.5 * cell
        high = low + np.array([width, height]) + 3 * cell
        for lattice in settled:
            # The stretch may be the rest of a lattice of which only part was found.
            first, last = lattice.mesh.outline.min(0), lattice.mesh.outline.max(0)
            alike = 0.75 < lattice.mesh.cell_size / cell < 1.33
            if alike and (first < high).all() and (last > low).all():
                low, high = np.minimum(low, first - cell), np.maximum(high, last + cell)
        low, high = np.maximum(low, 0), np.minimum(high, whole[2:])
        if (high - low).min() > 2 * cell:
            scale = min(BEST_CELL / cell, float(LARGEST_LOOK_PIXELS / (high - low).prod()) ** 0.5)
            yield (float(low[0]), float(low[1]), float(high[0]), float(high[1])), scale
