"""Chart the share of exact readings against blur, the camera's angle and the size of a cell."""

import argparse
from pathlib import Path

import cv2
import numpy as np
from matplotlib.figure import Figure

import puzzlelens
from puzzlelens import PuzzleLensError, generate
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


def trial(condition: str, value: float, index: int, fonts: Fonts) -> Score:
    puzzle = generate(*PUZZLES[index % len(PUZZLES)], seed=index)
    pixels = staged_photo(puzzle, fonts, np.random.default_rng(index), **{condition: value})
    try:
        return score(puzzlelens.read(pixels), [puzzle])
    except PuzzleLensError:
        return score([], [puzzle])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chart", type=Path)
    parser.add_argument("--count", type=int, default=30, help="photos for each point")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    fonts, figure = held_out_fonts(), Figure((10, 3.1), layout="constrained")
    panels = figure.subplots(1, len(CONDITIONS), sharey=True)
    for panel, (condition, (values, label, factor)) in zip(panels, CONDITIONS.items(), strict=True):
        counts = []
        for value in values:
            scores = [trial(condition, value, index, fonts) for index in range(options.count)]
            counts.append(
                np.sum([(s.exact, s.exact and not s.flagged, s.silent) for s in scores], 0)
            )
            print(condition, value, "exact, unflagged, silent:", *counts[-1], flush=True)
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


if __name__ == "__main__":
    main()
