"""Write a seeded set of synthetic pictures with their labels, for `benchmarks.accuracy`.

All are set in typefaces, and written by hands, that were kept out of training.
"""

import argparse
import json
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from puzzlelens.engine import KINDS
from puzzlelens.formats.native import puzzle_fields
from training.photos import Studio
from training.synth.fonts import held_out_fonts
from training.synth.handwriting import Writers, load_unipen

# Far from the seeds of training and calibration.
SEED_BASE = 1_000_000
COUNTS = {"hard": 2000, "entries": 200, "unknown": 300, "no_puzzle": 200, "page": 100}
COUNTS |= dict.fromkeys(KINDS, 200)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=COUNTS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--strokes", type=Path, required=True, help="unipen_digits.jsonl.gz")
    parser.add_argument("--count", type=int)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    studio = Studio(held_out_fonts(), Writers(load_unipen(options.strokes, held_out=True)))
    name = options.set
    make = partial(studio.of_kind, name) if name in KINDS else getattr(studio, name)
    options.folder.mkdir(parents=True, exist_ok=True)
    for index in range(options.count or COUNTS[name]):
        seed = [SEED_BASE + options.seed, list(COUNTS).index(name), index]
        pixels, puzzles = make(np.random.default_rng(seed))
        path = options.folder / f"{name}-{index:04}.{'jpg' if name == 'page' else 'png'}"
        cv2.imwrite(str(path), np.ascontiguousarray(pixels[..., ::-1]))
        labels = {"puzzles": [puzzle_fields(puzzle) for puzzle in puzzles]}
        path.with_suffix(".json").write_text(json.dumps(labels))


if __name__ == "__main__":
    main()
