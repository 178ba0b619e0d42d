"""Read a number puzzle from a picture, solve it, and draw the solution back on the picture.

The names in `__all__` are the public API. Everything else may change between releases.
"""

from __future__ import annotations

import io
import math
from collections.abc import Iterable
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Literal

from .engine import Cage, Inequality, Outcome, Puzzle, Run
from .engine import generate as _generate
from .engine import solve as _solve
from .engine.errors import PuzzleLensError, UsageError
from .vision.reading import Doubt, Reading, Repair

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    import numpy as np

    from .engine.analysis import Analysis
    from .engine.tutor import Explanation, Hint
    from .vision.picture import Picture

    Source = str | PathLike[str] | bytes | np.ndarray

__version__ = "0.1.0"
__all__ = [
    "Cage",
    "Doubt",
    "Inequality",
    "Outcome",
    "Puzzle",
    "PuzzleLensError",
    "Reading",
    "Repair",
    "Run",
    "analyze",
    "draw",
    "explain",
    "generate",
    "hint",
    "read",
    "solve",
]


def read(
    source: Source,
    *,
    kind: str | None = None,
    size: tuple[int, int] | None = None,
    ocr: Literal["builtin", "tesseract", "both"] = "builtin",
    timeout: float = 10.0,
) -> list[Reading]:
    """Every grid in a path, a file's bytes or an RGB array, solved, in reading order.

    Raises `PuzzleLensError` if the source cannot be read or holds no puzzle.
    """
    from .jobs.common.reading import make_settings, read_pages

    settings, readings = make_settings(kind, _size(size), ocr, _seconds(timeout)), []
    try:
        for page in read_pages(_open(source), settings):
            if page.error:
                raise page.error
            readings += page.readings
    except PuzzleLensError as error:
        raise _naming(source, error) from None
    return readings


def solve(puzzle: Puzzle, *, timeout: float = 10.0) -> Outcome:
    """Solve from the givens, and find out whether the solution is the only one."""
    if not isinstance(puzzle, Puzzle):
        raise _ArgumentError("solve() takes a Puzzle; a Reading has its `outcome` already")
    return _solve(puzzle, _seconds(timeout))


def generate(kind: str, rows: int, cols: int, *, seed: int = 0) -> Puzzle:
    """A puzzle with exactly one solution. The same seed gives the same puzzle."""
    if not isinstance(rows, Integral) or not isinstance(cols, Integral):
        raise _ArgumentError(f"rows and cols must be whole numbers, not {rows!r} and {cols!r}")
    return _generate(kind, rows, cols, seed)


def hint(puzzle: Puzzle | Reading, *, timeout: float = 10.0) -> Hint:
    """The steps to the next digit from the player's entries, or which of those are wrong.

    Raises `PuzzleLensError` without exactly one solution, at the timeout, and for a `Reading`
    that needs review.
    """
    from .engine import tutor

    if isinstance(puzzle, Reading):
        from .jobs.hint import hint_for

        return hint_for(puzzle, _seconds(timeout))
    return tutor.hint(_checked(puzzle), _seconds(timeout))


def explain(puzzle: Puzzle, *, timeout: float = 10.0) -> Explanation:
    """Every step from the givens to the solution, or as many as the time allows.

    Raises `PuzzleLensError` without exactly one solution.
    """
    from .engine import tutor

    return tutor.explain(_checked(puzzle), _seconds(timeout))


def analyze(puzzle: Puzzle, *, timeout: float = 10.0) -> Analysis:
    """The grade, the bands and stacks of a 9×9 Sudoku, and the canonical form."""
    from .engine import analysis

    deadline = monotonic() + _seconds(timeout)
    outcome = _solve(_checked(puzzle), timeout)
    return analysis.analyze(puzzle, outcome, max(0, deadline - monotonic()))


def draw(
    source: Source,
    readings: Reading | Sequence[Reading],
    *,
    show: Literal["solution", "mistakes", "doubts"] = "solution",
) -> np.ndarray:
    """A new RGB array of the picture, with readings of one of its pages drawn on it."""
    from .vision.overlay.annotate import annotate, marks_for

    readings = list(readings) if isinstance(readings, Iterable) else [readings]
    if not all(isinstance(reading, Reading) for reading in readings):
        raise _ArgumentError("draw() takes a Reading, or a list of them, as read() gives")
    pages = {reading.page for reading in readings}
    if show not in ("solution", "mistakes", "doubts"):
        raise UsageError("show must be solution, mistakes or doubts")
    if len(pages) != 1 or any(reading.mesh is None for reading in readings):
        raise UsageError("draw() takes readings from one picture or one page")
    try:
        for content in _open(source):
            if not isinstance(content, Puzzle) and content.page in pages:
                marked = [(r, marks_for(r, show)) for r in readings if r.role == "puzzle"]
                return annotate(content, marked).pixels[:, :]
    except PuzzleLensError as error:
        raise _naming(source, error) from None
    raise UsageError("these readings did not come from this source")


class _ArgumentError(UsageError, TypeError):
    """An argument of the wrong type."""


def _size(size: object) -> tuple[int, int] | None:
    if size is None:
        return None
    sides = list(size) if isinstance(size, Iterable) else []
    if len(sides) != 2 or not all(isinstance(side, Real) and side % 1 == 0 for side in sides):
        raise _ArgumentError(f"size must be (rows, cols), such as (9, 9), not {size!r}")
    return int(sides[0]), int(sides[1])


def _seconds(timeout: object) -> float:
    if not isinstance(timeout, Real) or math.isnan(timeout):
        raise _ArgumentError(f"timeout must be a number of seconds, not {timeout!r}")
    return float(timeout)


def _checked(puzzle: Puzzle) -> Puzzle:
    if not isinstance(puzzle, Puzzle):
        raise _ArgumentError(
            f"expected a Puzzle, such as a Reading's `puzzle`, not {type(puzzle).__name__}"
        )
    return puzzle


def _open(source: Source) -> Iterator[Picture] | Iterator[Puzzle]:
    import numpy as np

    from .jobs.common.inputs import open_file, open_stream
    from .vision.picture.load import open_pictures

    if isinstance(source, np.ndarray):
        return open_pictures(source)
    if isinstance(source, bytes | bytearray | memoryview):
        return open_stream(io.BytesIO(source))
    if not isinstance(source, str | PathLike):
        raise _ArgumentError(
            f"the source must be a path, a file's bytes or an array, not {type(source).__name__}"
        )
    return open_file(Path(source))


def _naming(source: Source, error: PuzzleLensError) -> PuzzleLensError:
    return type(error)(f"{source}: {error}") if isinstance(source, str | PathLike) else error
