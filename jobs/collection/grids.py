"""What a collection keeps of a reading: its record, its mesh, and its page's solved picture."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

import numpy as np

from ...engine import tutor
from ...engine.analysis.canonical import canonical
from ...vision.grid.mesh import Mesh
from ...vision.overlay.annotate import annotate, marks_for
from ...vision.picture import Picture, memory_limit
from ...vision.picture.save import encode
from ...vision.reading import Reading
from ..common.record import Record, reading_record


def graded_record(reading: Reading, timeout: float) -> Record:
    is_puzzle = reading.role == "puzzle"
    record = reading_record(reading, None, solution=is_puzzle)
    if is_puzzle:
        if reading.outcome.solution:
            with suppress(tutor.TimeLimitError):
                record["grade"] = asdict(tutor.grade(reading.puzzle, reading.time_left(timeout)))
        record["canonical"] = canonical(reading.puzzle)
    return record


def packed(mesh: Mesh) -> str:
    """As lists of numbers, meshes would double the time that reading the store takes."""
    return base64.b64encode(mesh.nodes.astype("<f4").tobytes()).decode()


def unpacked(nodes: str, rows: int) -> Mesh:
    return Mesh(np.frombuffer(base64.b64decode(nodes), "<f4").reshape(rows + 1, -1, 2))


def solved_picture(picture: Picture, readings: Sequence[Reading]) -> bytes | None:
    """A JPEG, or None for a page that holds no puzzle."""
    if all(reading.role != "puzzle" for reading in readings):
        return None
    marked = [(r, marks_for(r, "solution") if r.role == "puzzle" else []) for r in readings]
    with memory_limit():
        pixels = annotate(picture, marked).pixels
    return encode(pixels, ".jpg", picture)
