"""Gather all that training draws from into one file, so that it can run on any machine."""

import argparse
import json
import lzma
import pickle
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

import puzzlelens
from puzzlelens.vision.picture.load import open_pictures

from .synth import fonts
from .synth.content import Content, content_of
from .synth.handwriting import Writers, load_mnist, load_unipen

# The only folders whose licence allows it.
ALLOWED = ("newspaper", "handwriting")
# In pixels: more detail than the networks are shown is not kept.
LARGEST_CELL = 48


@dataclass(frozen=True)
class Photo:
    jpeg: np.ndarray
    nodes: np.ndarray
    content: Content

    @property
    def pixels(self) -> np.ndarray:
        return cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR_RGB)


@dataclass(frozen=True)
class Materials:
    fonts: fonts.Fonts
    atlases: dict[str, dict[str, fonts.Letter]]
    writers: Writers
    photos: list[Photo]


def load(file: Path) -> Materials:
    materials = pickle.loads(lzma.decompress(file.read_bytes()))
    fonts.ATLASES.update(materials.atlases)
    return materials


def gather(photos: Path, strokes: Path, mnist: Path) -> Materials:
    held_out = set((photos / "validation.txt").read_text().split())
    paths = [path for name in ALLOWED for path in sorted((photos / name).glob("*.jpg"))]
    faces = fonts.training_fonts()
    return Materials(
        faces,
        {path: fonts.atlas(path) for path in faces.files()},
        Writers(load_unipen(strokes, held_out=False), load_mnist(mnist)),
        [photo for path in paths if path.name not in held_out and (photo := _photo(path))],
    )


def _photo(path: Path) -> Photo | None:
    """The installed reader finds the grid and which way is up; the label gives the digits."""
    record = json.loads(path.with_suffix(".json").read_text())["puzzles"][0]
    label = puzzlelens.Puzzle(record["kind"], record["givens"], entries=record.get("entries"))
    meshes = (each.mesh for each in puzzlelens.read(path) if each.puzzle.givens == label.givens)
    if not (mesh := next(meshes, None)):
        return None
    low = np.maximum(mesh.outline.min(0) - 2.6 * mesh.cell_size, 0).astype(int)
    high = (mesh.outline.max(0) + 2.6 * mesh.cell_size).astype(int)
    pixels = next(open_pictures(path)).pixels()[low[1] : high[1], low[0] : high[0], ::-1]
    scale = min(LARGEST_CELL / mesh.cell_size, 1)
    pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 93])[1]
    return Photo(jpeg, ((mesh.nodes - low) * scale).astype(np.float32), content_of(label))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--photos", type=Path, required=True, help="holds validation.txt")
    parser.add_argument("--strokes", type=Path, required=True, help="unipen_digits.jsonl.gz")
    parser.add_argument("--mnist", type=Path, required=True, help="holds its idx files")
    options = parser.parse_args()
    materials = gather(options.photos, options.strokes, options.mnist)
    options.file.write_bytes(lzma.compress(pickle.dumps(materials), preset=1))
    print(f"{len(materials.atlases)} fonts and {len(materials.photos)} photos")


if __name__ == "__main__":
    # As a module of the package, so that the file names its classes by a path that imports.
    from training.materials import main as packaged_main

    packaged_main()
