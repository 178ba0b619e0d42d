"""Write a seeded set of synthetic pictures with their labels, for `benchmarks.accuracy`.

All are set in typefaces that were kept out of training.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from puzzlelens import Puzzle, generate, solve
from puzzlelens.formats.native import puzzle_fields
from training.synth.camera import Pose
from training.synth.content import HEX, LETTERS, content_of
from training.synth.damage import Damage
from training.synth.decoys import DECOYS, decoy_content
from training.synth.fonts import Fonts, held_out_fonts
from training.synth.legibility import is_legible
from training.synth.scene import random_setup, render

Labelled = tuple[np.ndarray, list[Puzzle]]
# Far from the seeds of the training shards.
SEED_BASE = 1_000_000


def suguru_photo(rng: np.random.Generator, fonts: Fonts) -> Labelled:
    """4×4 to 15×15 on paper, always with perspective, curl, shadow, blur and clutter."""
    rows, cols = (int(side) for side in rng.integers(4, 16, 2))
    puzzle = generate("suguru", rows, cols, seed=int(rng.integers(2**31)))
    content = content_of(puzzle)
    while True:
        setup = replace(
            random_setup(rng, fonts, content, cells=(28, 80)),
            pose=Pose(tilt=rng.uniform(5, 30), roll=rng.normal(0, 8), curl=rng.uniform(0.2, 1)),
            damage=Damage(
                shadow=rng.uniform(0.3, 1),
                blur=rng.uniform(0.012, 0.045),
                noise=rng.uniform(1, 5),
                exposure=rng.uniform(0.65, 1),
                cast=rng.random(),
                jpeg=int(rng.integers(65, 95)),
            ),
            margins=tuple(rng.uniform(0.8, 3, 4)),
            neighbours="none",
            clutter=1,
        )
        if is_legible(setup, content.boxed) and not setup.style.on_screen:
            return render(content, setup, fonts, rng).pixels, [puzzle]


def hard_photo(rng: np.random.Generator, fonts: Fonts) -> Labelled:
    """Any kind, house style, pose and damage; a third half solved, a quarter turned."""
    kind = rng.choice(["suguru", "sudoku", "jigsaw"], p=[0.45, 0.35, 0.2]).item()
    rows = cols = {
        "suguru": int(rng.integers(4, 21 if rng.random() < 0.2 else 13)),
        "sudoku": int(rng.choice([4, 6, 8, 9, 9, 9, 9, 9, 12, 16])),
        "jigsaw": int(rng.choice([5, 6, 7, 8, 9, 9, 9, 10, 12])),
    }[kind]
    if kind == "suguru" and rng.random() < 0.6:
        cols = int(rng.integers(4, 16))
    puzzle = generate(kind, rows, cols, seed=int(rng.integers(2**31)))
    if kind == "sudoku" and rows > 9:
        symbols = [None, "".join(LETTERS[:rows]), "".join(HEX[:rows])][rng.integers(3)]
        puzzle = replace(puzzle, symbols=symbols)
    if rng.random() < 1 / 3:
        puzzle = _half_solved(puzzle, rng)
    content = content_of(puzzle)
    while not is_legible(setup := random_setup(rng, fonts, content, cells=(24, 90)), content.boxed):
        pass
    setup = replace(setup, neighbours="decoys" if setup.neighbours == "any" else "none")
    pixels = render(content, setup, fonts, rng).pixels
    return np.rot90(pixels, rng.integers(1, 4) if rng.random() < 0.25 else 0), [puzzle]


def no_puzzle(rng: np.random.Generator, fonts: Fonts) -> Labelled:
    """Mostly lattices that are not puzzles; else a page of articles."""
    decoy = str(rng.choice(DECOYS)) if rng.random() < 0.8 else None
    content = decoy_content(decoy, rng) if decoy else None
    setup = random_setup(rng, fonts, content, cells=(24, 70), worst_blur=0.06)
    setup = replace(setup, neighbours="decoys" if setup.neighbours == "any" else "none")
    return render(content, setup, fonts, rng, decoy=decoy).pixels, []


def _half_solved(puzzle: Puzzle, rng: np.random.Generator) -> Puzzle:
    """One entry in ten is made wrong, so that they cannot be read off the solution."""
    solution = np.array(solve(puzzle).solution)
    sizes = np.bincount(np.ravel(puzzle.blocks))[np.array(puzzle.blocks)]
    digits = np.where(rng.random(solution.shape) < 0.1, solution % sizes + 1, solution)
    written = (np.array(puzzle.givens) == 0) & (rng.random(solution.shape) < rng.uniform(0.1, 1.1))
    return replace(puzzle, entries=digits * written)


SETS = {"suguru": (suguru_photo, 200), "hard": (hard_photo, 1000), "no-puzzle": (no_puzzle, 200)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=SETS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    make, count = SETS[options.set]
    fonts = held_out_fonts()
    options.folder.mkdir(parents=True, exist_ok=True)
    for index in range(options.count or count):
        pixels, puzzles = make(np.random.default_rng([SEED_BASE + options.seed, index]), fonts)
        path = options.folder / f"{options.set}-{index:04}.png"
        cv2.imwrite(str(path), np.ascontiguousarray(pixels[..., ::-1]))
        labels = {"puzzles": [puzzle_fields(puzzle) for puzzle in puzzles]}
        path.with_suffix(".json").write_text(json.dumps(labels))


if __name__ == "__main__":
    main()
