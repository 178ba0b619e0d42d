"""How many titles and levels are read rightly from real pictures.

python -m benchmarks.titles PHOTO_FOLDER LABELS.json [--set NAME]

The labels are a list of `{"file", "set", "grids"}`. A grid has its mesh's `nodes`, so that the
reader's own faults do not count. A puzzle also has lists of each `title` and `level` that is
right, where null stands for none.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from puzzlelens.vision.grid.mesh import Mesh
from puzzlelens.vision.picture.load import open_pictures
from puzzlelens.vision.titles.captions import read_captions


def plain(text: str | None) -> str | None:
    """Capitals, spaces, punctuation and the way that "No." is abbreviated do not count."""
    return text and re.sub(r"[^\w★☆/]", "", re.sub("n[°º]|№", "no", text.casefold()))


def verdict(read: str | None, labels: list[str | None]) -> str:
    if plain(read) not in map(plain, labels):
        return "wrong" if read else "missed"
    return "found" if read else "rightly none"


def main() -> None:
    parser = argparse.ArgumentParser(description="Read titles and levels, and score them.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--set", help="Only this set, with each of its faults.")
    arguments = parser.parse_args()
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for label in json.loads(arguments.labels.read_text(encoding="utf-8")):
        if arguments.set not in (None, label["set"]):
            continue
        picture = next(open_pictures((arguments.folder / label["file"]).read_bytes()))
        meshes = [Mesh(np.array(grid["nodes"], np.float32)) for grid in label["grids"]]
        for grid, caption in zip(label["grids"], read_captions(picture, meshes), strict=True):
            for key in sorted(grid.keys() & {"title", "level"}):
                result = verdict(read := getattr(caption, key), grid[key])
                for part in (key, "both"):
                    counts[label["set"], part][result] += 1
                if arguments.set and result in ("wrong", "missed"):
                    print(f"{label['file']}: {key} {result}: {read!r} for {grid[key]}", flush=True)
    for (name, key), count in sorted(counts.items()):
        right, total = count["found"] + count["rightly none"], count.total()
        shares = f"{right / total:.1%} right, {count['wrong'] / total:.1%} wrong"
        print(f"{name}, {key}: of {total}, {shares}; {dict(count.most_common())}")


if __name__ == "__main__":
    main()
