"""Cut the cells of openly licensed real photos into a shard, leaving out the validation photos.

The networks of an earlier run find each grid and which way is up; the labels give the digits.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from puzzlelens.vision.evidence import GridView
from puzzlelens.vision.evidence.network_reader import read_cells
from puzzlelens.vision.grid.find import find_lattices
from puzzlelens.vision.picture.load import open_pictures

from . import shards
from .synth.content import Content

ALLOWED = ("newspaper", "handwriting")
VERSIONS = 6
# A mesh is trusted when this share of its cells already read as labelled.
AGREEMENT = 0.85


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    held_out = set((options.photos / "validation.txt").read_text().split())
    paths = [path for name in ALLOWED for path in sorted((options.photos / name).glob("*.jpg"))]
    shard, rng = shards.Shard([], [], []), np.random.default_rng(0)
    for path in (path for path in paths if path.name not in held_out):
        label = json.loads(path.with_suffix(".json").read_text())["puzzles"][0]
        givens = np.array(label["givens"])
        entries = np.array(label.get("entries", np.zeros_like(givens)))
        signs = (np.where(digits, digits.astype(str), "") for digits in (givens, entries))
        content = Content(np.array(label["blocks"]), *signs)
        picture = next(open_pictures(path))
        views = [
            GridView(picture.pixels(), 1, lattice.mesh.turned(turn))
            for lattice in find_lattices(picture)
            if (lattice.mesh.rows, lattice.mesh.cols) == givens.shape
            for turn in range(4)
        ]
        # The first signs are the empty one and 1 to 9, so a sign's index is its digit.
        shares = [(read_cells(view).signs.argmax(-1) == givens + entries).mean() for view in views]
        if max(shares, default=0) < AGREEMENT:
            print(f"skipped {path}")
            continue
        view = views[int(np.argmax(shares))]
        for _ in range(VERSIONS):
            mesh = shards.shaken(view.mesh.nodes, rng)
            shard.cells.append(shards.cell_example(view.pixels, mesh, content, rng))
    shards.save(options.folder, "real-photos", shard)
    print(f"{len(shard.cells) // VERSIONS} photos")


if __name__ == "__main__":
    main()
