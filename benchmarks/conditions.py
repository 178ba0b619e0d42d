"""Chart the share of exact readings against blur, the camera's angle and the size of a cell."""

import argparse
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from matplotlib.figure import Figure

import puzzlelens
from puzzlelens import PuzzleLensError, generate
from puzzlelens.engine import all_kinds
from training.synth.fonts import Fonts, held_out_fonts

from .scoring import Score, score
from .staged import staged_photo

PUZZLES = (("suguru", 8, 8), ("sudoku", 9, 9), ("jigsaw", 9, 9))
# Each condition's values, the label of its axis, and the factor from the one to the other.
CONDITIONS = {
    "blur": ((0.02, 0.04, 0.06, 0.08, 0.1, 0.12, 0.14), "blur (σ, in % of a cell)", 100),  # noqa: RUF001
    "tilt": ((0, 20, 40, 50, 60, 65, 70), "camera angle (degrees from straight above)", 1),
    "cell": ((8, 10, 12, 14, 17, 20, 30), "cell size (pixels)", 1),
}
CELLS_BY_KIND = (12, 16, 20, 25, 30, 36, 44)

Shape = tuple[str, int, int]
"""A kind, its rows and its columns."""

_generated = cache(generate)


def trial(condition: str, value: float, shape: Shape, seed: int, fonts: Fonts) -> Score:
    puzzle = _generated(*shape, seed=seed)
    pixels = staged_photo(puzzle, fonts, np.random.default_rng(seed), **{condition: value})
    try:
        return score(puzzlelens.read(pixels), [puzzle])
    except PuzzleLensError:
        return score([], [puzzle])


def tally(
    condition: str, value: float, shapes: Sequence[Shape], count: int, fonts: Fonts
) -> list[int]:
    """The photos read exactly, those of them not flagged, and the silent misreads."""
    scores = [trial(condition, value, shapes[n % len(shapes)], n, fonts) for n in range(count)]
    total = sum(scores, Score())
    sure = sum(each["exact"] and not each["flagged"] for each in scores)
    counts, kinds = [total["exact"], sure, total["silent"]], (shape[0] for shape in shapes)
    print(*kinds, condition, value, "exact, unflagged, silent:", *counts, flush=True)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chart", type=Path)
    parser.add_argument("--count", type=int, default=30, help="photos for each point")
    parser.add_argument("--kinds", action="store_true", help="also each kind by its cells' size")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    fonts, figure = held_out_fonts(), Figure((10, 3.1), layout="constrained")
    panels = figure.subplots(1, len(CONDITIONS), sharey=True)
    for panel, (condition, (values, label, factor)) in zip(panels, CONDITIONS.items(), strict=True):
        counts = [tally(condition, value, PUZZLES, options.count, fonts) for value in values]
        exact, sure, silent = 100 * np.transpose(counts) / options.count
        places = np.multiply(values, factor)
        panel.plot(places, exact, "o-", color="#1b6ca8", label="exact")
        panel.plot(places, sure, "s--", color="#e08a00", markersize=4, label="exact, not flagged")
        panel.plot(places, silent, "x:", color="#b3261e", label="silently wrong")
        panel.set_xlabel(label)
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("% of photos")
    panels[0].legend(loc="center left")
    figure.savefig(options.chart, dpi=90)
    for kind in all_kinds() if options.kinds else ():
        for cell in CELLS_BY_KIND:
            tally("cell", cell, [(kind.name, *kind.usual_size)], options.count, fonts)


if __name__ == "__main__":
    main()
