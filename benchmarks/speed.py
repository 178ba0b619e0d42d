"""Time and memory of reading, each beside a baseline from the same run.

Times are CPU time with one thread, children included, which a busy machine disturbs least.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import pytesseract
from PIL import Image

import puzzlelens
from puzzlelens import generate
from puzzlelens.vision.grid.straighten import resample
from training.photos import is_same
from training.synth.fonts import bundled_fonts

from .accuracy import cpu_seconds
from .scoring import labelled_pictures
from .staged import staged_photo

REPEATS = 7
TESSERACT_CELL = 64
# Linux counts the parent's memory into a child's ru_maxrss, but not into this.
WARM = """
import statistics, sys, time, puzzlelens
def spent(path):
    start = time.process_time()
    puzzlelens.read(path)
    return 1000 * (time.process_time() - start)
spent(sys.argv[1])
print(statistics.median(map(spent, sys.argv[1:])))
"""
PEAK_MEMORY = """
import re, sys, puzzlelens
puzzlelens.read(sys.argv[1])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def milliseconds(*jobs: Callable[[], object], repeats: int = REPEATS) -> list[float]:
    """Each job's median. They take turns, so that all meet the same load."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats):
        for job, spent in zip(jobs, times, strict=True):
            start = cpu_seconds()
            job()
            spent.append(1000 * (cpu_seconds() - start))
    return [median(spent) for spent in times]


def row(measure: str, ours: float, baseline: str, theirs: float, more: str = "") -> None:
    ratio = f"{ours / theirs:.2f}×" if ours > theirs / 10 else f"1/{theirs / ours:.0f}"
    print(f"| {measure} | {ours:.0f} | {baseline} | {theirs:.0f} | {ratio} | {more} |", flush=True)


def against_tesseract(folder: Path, sample: int) -> None:
    paths = [path for path, _ in labelled_pictures(folder)]
    every = [milliseconds(partial(puzzlelens.read, path), repeats=1)[0] for path in paths]
    pairs = [
        milliseconds(partial(puzzlelens.read, path), _cell_by_cell(path), repeats=1)
        for path in Random(0).sample(paths, min(sample, len(paths)))
    ]
    ours, theirs = map(median, zip(*pairs, strict=True))
    overall = f"median of all {len(paths)}: {median(every):.0f} ms"
    row(f"{len(pairs)} of {folder.name}", ours, "a Tesseract call per filled cell", theirs, overall)


def _cell_by_cell(path: Path) -> Callable[[], object]:
    """The baseline is handed its cells, found and straightened, free of charge."""
    reading = puzzlelens.read(path)[0]
    flat = resample(
        puzzlelens.draw(path, reading, show="doubts"), reading.mesh, 1, TESSERACT_CELL, 0
    )
    cells = [
        flat[top + 6 : top + TESSERACT_CELL - 6, left + 6 : left + TESSERACT_CELL - 6]
        for top, left in np.argwhere(reading.puzzle.givens) * TESSERACT_CELL
    ]
    config = "--psm 10 -c tessedit_char_whitelist=123456789"
    return lambda: [pytesseract.image_to_string(cell, config=config) for cell in cells]


def against_imread(name: str, path: Path) -> None:
    ours, theirs = milliseconds(partial(puzzlelens.read, path), partial(cv2.imread, str(path)))
    peak = int(_python("-c", PEAK_MEMORY, str(path))) / 1024
    row(name, ours, "`cv2.imread`", theirs, f"peak {peak:.0f} MB")


def against_import(path: Path) -> None:
    output = str(path.with_name("solved.jpg"))
    ours, theirs = milliseconds(
        partial(_python, "-m", "puzzlelens", "solve", str(path), "-o", output),
        partial(_python, "-c", "import cv2"),
    )
    row("whole command, 1 MP", ours, "`import cv2`", theirs)


def against_release(folder: Path, release: Path, sample: int) -> None:
    """Each reads in a process of its own, and they take turns."""
    paths = [str(path) for path, _ in labelled_pictures(folder)]
    paths = Random(0).sample(paths, min(sample, len(paths)))
    trees = (Path(puzzlelens.__file__).parents[1], release.resolve().parent)
    rounds = [[float(_python("-c", WARM, *paths, tree=each)) for each in trees] for _ in range(3)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    row(f"{len(paths)} of {folder.name}, warm", ours, "the release", theirs)
    with TemporaryDirectory() as name:
        command = ("-m", "puzzlelens", "solve", paths[0], "-o", f"{name}/solved.jpg")
        ours, theirs = milliseconds(*(partial(_python, *command, tree=each) for each in trees))
    row("whole command", ours, "the release", theirs)


def against_cells(folder: Path) -> None:
    sides = (5, 10, 20, 30)
    paths = [_saved(folder, "suguru", side, 40 * (side + 3)) for side in sides]
    times = milliseconds(*(partial(puzzlelens.read, path) for path in paths))
    for side, ours in zip(sides[1:], times[1:], strict=True):
        more = f"{(side / sides[0]) ** 2:.0f}× the cells"
        row(f"{side}×{side} Suguru", ours, f"{sides[0]}×{sides[0]}", times[0], more)


def against_sudoku(folder: Path) -> None:
    kinds = ("sudoku", "killer", "kakuro")
    paths = [_saved(folder, kind, 9, 866) for kind in kinds]
    plain, *times = milliseconds(*(partial(puzzlelens.read, path) for path in paths))
    for kind, ours in zip(kinds[1:], times, strict=True):
        row(f"9×9 {kind}, 1 MP", ours, "a Sudoku", plain)


def _saved(folder: Path, kind: str, side: int, height: int) -> Path:
    """A 4:3 JPEG with a camera's grain in every pixel, which is what makes decoding slow."""
    rng, puzzle = np.random.default_rng(0), generate(kind, side, side, seed=0)
    across = 1.5 + (side + 3) / 6
    cell, size = min(height / (side + 3), 150), (height * 4 // 3, height)
    pixels = staged_photo(puzzle, bundled_fonts(), rng, cell=cell, margins=(across, 1.5) * 2)
    pixels = cv2.resize(pixels, size, interpolation=cv2.INTER_CUBIC)
    pixels = cv2.add(pixels, rng.integers(0, 7, pixels.shape, np.uint8))
    path = folder / f"{kind}-{side}-{height}.jpg"
    Image.fromarray(pixels).save(path, quality=92)
    if not is_same(puzzlelens.read(path)[0].puzzle, puzzle):
        sys.exit(f"{path.name} was misread, so its time would mean nothing")
    return path


def _python(*arguments: str, tree: Path | None = None) -> bytes:
    """With `tree`, the folder named puzzlelens in it is the one that runs."""
    command = [sys.executable, *arguments]
    done = subprocess.run(command, check=False, capture_output=True, cwd=tree)
    # A reading that asks for review has done all its work too.
    if (done.returncode, b"Wrote " in done.stderr) != (1, True):
        done.check_returncode()
    return done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--newspaper", type=Path, help="labelled photos to race Tesseract on")
    parser.add_argument("--sample", type=int, default=15, help="photos given to Tesseract")
    parser.add_argument("--release", type=Path, help="an earlier checkout, named puzzlelens")
    parser.add_argument("--large", type=Path, nargs="*", default=[], help="real 12 MP JPEGs")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    os.environ.update(OMP_THREAD_LIMIT="1", OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")
    print("| measure | ms | baseline | ms | ratio | |", "|---|--:|---|--:|--:|---|", sep="\n")
    if options.newspaper and options.release:
        against_release(options.newspaper.resolve(), options.release, 2 * options.sample)
    elif options.newspaper:
        against_tesseract(options.newspaper, options.sample)
    for path in options.large:
        against_imread(path.name, path)
    with TemporaryDirectory() as name:
        folder = Path(name)
        for megapixels in (3, 12, 48):
            path = _saved(folder, "sudoku", 9, round((megapixels * 750_000) ** 0.5))
            against_imread(f"synthetic {megapixels} MP", path)
        against_import(_saved(folder, "sudoku", 9, 866))
        against_cells(folder)
        against_sudoku(folder)


if __name__ == "__main__":
    main()
