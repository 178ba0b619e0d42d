"""The crops and solved pictures. One is replaced or deleted only if it is as we wrote it."""

import hashlib
import os
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from ...engine.errors import PuzzleLensError
from ...vision.grid.mesh import Mesh
from ...vision.picture.document import open_document
from ...vision.reading import Reading, with_typed_cells
from ..common.atomic import DRAFTS, write_atomically
from ..common.record import stored_reading
from .folder import CROPS, SOLVED, Folder
from .grids import solved_picture, unpacked
from .sources import digest_of, holds, is_our_drawing
from .store import File, Grid, Part, Store


class Pictures:
    def __init__(self, folder: Folder, store: Store) -> None:
        self._folder, self._store = folder, store

    def save(self, file: File, part: Part, crops: list[bytes], solved: bytes | None) -> None:
        """`crops` are those of the part's first grids. The caller then stores the part."""
        paths = (self._folder.crop(grid.id) for grid in part.grids)
        files = {p: data for p, data in zip(paths, crops, strict=False) if self._is_free(p)}
        part.solved = None
        if solved:
            names = (file.solved_name(part.number, choice) for choice in count(1))
            part.solved = next(name for name in names if self._is_free(self._folder.solved(name)))
            files[self._folder.solved(part.solved)] = solved
        # They are noted first, so that a run that is killed leaves none that we would not know.
        for path, data in files.items():
            self._store.put_picture(_name(path), hashlib.sha256(data).hexdigest())
        self._store.commit()
        for path, data in files.items():
            write_atomically(path, data)

    def are_whole(self, part: Part) -> bool:
        paths = [self._folder.crop(g.id) for g in part.grids if g.nodes and not g.missed]
        return all(map(Path.exists, paths)) and not self._lacks_solved(part)

    def refresh(self, file: File, part: Part) -> bool:
        """Draws the solved picture again if need be. Without its source, the old one stays.

        Returns whether the part has changed.
        """
        if not part.digest or not (part.outdated or self._lacks_solved(part)):
            return False
        if not holds(file, part.digest):
            return False
        shown = [_placed(grid) for grid in part.grids if grid.nodes and not grid.dismissed]
        try:
            with closing(open_document(Path(file.key))) as document:
                data = solved_picture(document.picture(part.number), shown)
        except (OSError, PuzzleLensError):
            return False
        self.save(file, part, [], data)
        part.outdated = False
        return True

    def adopt(self, part: Part) -> None:
        """Takes for ours the pictures of a part that was stored without a note of them."""
        for path in self._paths(part):
            if path.is_file() and not is_our_drawing(path):
                self._store.put_picture(_name(path), digest_of(path))

    def tidy(self) -> None:
        """Removes our pictures of what has left the collection, and a killed run's drafts."""
        top = self._folder.path
        stale = self._store.picture_names()
        for _, part in self._store.all_parts():
            stale.difference_update(map(_name, self._paths(part)))
        for name in stale:
            if self._is_free(top / name):
                (top / name).unlink(missing_ok=True)
            self._store.drop_picture(name)
        self._store.commit()
        for each in (top, top / CROPS, top / SOLVED):
            for draft in each.glob(DRAFTS):
                draft.unlink()

    def _paths(self, part: Part) -> list[Path]:
        crops = [self._folder.crop(grid.id) for grid in part.grids if grid.nodes]
        return [*crops, self._folder.solved(part.solved)] if part.solved else crops

    def _lacks_solved(self, part: Part) -> bool:
        return part.solved is not None and not self._folder.solved(part.solved).is_file()

    def _is_free(self, path: Path) -> bool:
        with suppress(OSError):
            if not path.is_symlink() and path.is_file():
                return self._store.has_picture(_name(path), digest_of(path))
        return not os.path.lexists(path)


def _name(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"


def _placed(grid: Grid) -> Reading:
    """A correction of another size is spread over the same outline.

    It may have been made when the grid was read another way up, so it is turned to fit the print.
    """
    reading, mesh = stored_reading(grid.record), unpacked(grid.nodes or "", grid.read["rows"])
    corrected, printed = np.array(reading.puzzle.givens), np.array(grid.read["givens"])

    def fit(turns: int) -> int:
        turned = np.rot90(printed, turns)
        return (
            ((turned == corrected) & (turned > 0)).sum() if turned.shape == corrected.shape else 0
        )

    best = max(range(4), key=fit)
    if 2 * fit(best) > np.count_nonzero(corrected):
        mesh = Mesh(np.ascontiguousarray(np.rot90(mesh.nodes, best)))
        reading = with_typed_cells(reading, np.rot90(printed, best).tolist())
    rows = np.linspace(0, mesh.rows, reading.puzzle.rows + 1)
    cols = np.linspace(0, mesh.cols, reading.puzzle.cols + 1)
    return replace(reading, mesh=Mesh(mesh.locate(rows, cols)))
