"""Which id a grid gets. Corrections hang on ids, so a grid that is read again must keep its own.

Pixels change with each decoder, and corners with each reader. So an id is made once, from the
file's bytes, and the store remembers where it was seen. A later grid in the same place on the same
page takes it over.
"""

import hashlib
import json
from collections.abc import Container, Iterator, Sequence
from itertools import count, product

import numpy as np

from ...formats.native import CLUE_KEYS
from ..common.record import Record
from .store import File, Grid, Part, Place, Store

ID_LENGTH = 12
PLACE_STEPS = 25  # Along each side of a page. An id is made from the step of the grid's centre.
DRIFT = 0.1  # Of a grid's side: how far another reader may put its centre.
# Of the area that two outlines cover together. A row more or less is well within this; a frame
# around the grid, or two grids taken for one, is not.
SAME_PLACE = 0.6
SAME_GIVENS = 0.75  # Unrelated puzzles share about a twentieth.


def make_id(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()[:ID_LENGTH]


def place_of(
    file: File, part: Part, grid: Grid, look: str = "", size: Sequence[int] | None = None
) -> Place:
    read = grid.read
    clues = [read[key] for key in CLUE_KEYS if read.get(key)]
    content = make_id(json.dumps([read["givens"], read["blocks"], read.get("title"), *clues]))
    # Two grids in which nothing could be read need not be the same.
    content *= bool(clues or np.any(read["givens"]))
    outline = {"corners": read["source"]["corners"], "size": size}
    return Place(grid.id, part.digest, part.number, look, file.key, content, outline)


def assign_ids(
    store: Store, file: File, part: Part, look: str, size: Sequence[int], corrected: Container[str]
) -> None:
    """Names the grids of a page that was just read. `look` is the hash of its pixels."""
    page = f"{part.digest} {part.number}"
    places = [place_of(file, part, grid, look, size) for grid in part.grids]
    claims = []
    for index, place in enumerate(places):
        box = _box(place.outline, size)
        # The first release made its ids from the pixels.
        nearby = [*_nearby_ids(page, box), *_nearby_ids(look, box)]
        recovered = _recovered_ids(store, file, part.number, part.grids[index].read)
        for seen in store.places_like(place, nearby + recovered):
            if (overlap := _overlap(box, _box(seen.outline, size))) >= SAME_PLACE:
                is_here = (seen.digest, seen.page) == (place.digest, place.page)
                rank = is_here, seen.id in corrected, seen.look == look, overlap
                claims.append((rank, seen.id, index))
        # A correction may be older than the store, or come from another collection.
        for id in nearby:
            if id in corrected and not store.has_place(id):
                claims.append(((False, True, False, 0.0), id, index))
    ids: dict[int, str] = {}
    for _, id, index in sorted(claims, reverse=True):
        if id not in ids.values():
            ids.setdefault(index, id)
    for index, (grid, place) in enumerate(zip(part.grids, places, strict=True)):
        first = next(_nearby_ids(page, _box(place.outline, size)))
        unused = (make_id(f"{first} {n}") if n else first for n in count())
        grid.id = ids.get(index) or next(
            id for id in unused if id not in ids.values() and not store.has_place(id)
        )
        store.put_place(place._replace(id=grid.id))


def _box(outline: Record, size: Sequence[int]) -> np.ndarray:
    """Its top left and bottom right, in shares of the page."""
    corners = np.array(outline["corners"]) / (outline["size"] or size)
    return np.array([corners.min(0), corners.max(0)])


def _overlap(one: np.ndarray, other: np.ndarray) -> float:
    shared = (np.minimum(one[1], other[1]) - np.maximum(one[0], other[0])).clip(0).prod()
    return float(shared / ((one[1] - one[0]).prod() + (other[1] - other[0]).prod() - shared))


def _nearby_ids(page: str, box: np.ndarray) -> Iterator[str]:
    """The id for a grid in this box, and then those that it may have got from another reader."""
    centre, reach = box.mean(0) * PLACE_STEPS, (box[1] - box[0]) * DRIFT * PLACE_STEPS
    steps = (range(int(at - by), int(at + by) + 1) for at, by in zip(centre, reach, strict=True))
    return (make_id(f"{page} {x} {y}") for x, y in (centre.astype(int), *product(*steps)))


def _recovered_ids(store: Store, file: File, number: int, read: Record) -> list[str]:
    """A page that was recovered from its records has no digest: only its digits can tell."""
    before, givens = store.part(file, number), np.array(read["givens"])
    return [
        grid.id
        for grid in (before.grids if before and not before.digest else ())
        if givens.shape == (old := np.array(grid.read["givens"])).shape
        and ((givens == old) & (old > 0)).sum() > SAME_GIVENS * ((givens > 0) | (old > 0)).sum()
    ]
