"""What `print` and a notebook show of a puzzle, a reading, a hint or an explanation."""

from dataclasses import replace

from ..engine import Puzzle
from ..engine.shown import Shown
from ..vision.reading import Reading


def as_text(subject: Shown) -> str:
    from ..drawing.terminal import grid_text

    if isinstance(subject, Puzzle):
        rows = zip(subject.givens, subject.entries or subject.givens, strict=True)
        digits = tuple(tuple(a or b for a, b in zip(*pair, strict=True)) for pair in rows)
        return grid_text(subject, digits)
    if isinstance(subject, Reading):
        from ..jobs.common.wording import caveats, summary

        # Without the mesh, which brings advice about flags of the command line.
        words = caveats(replace(subject, mesh=None))
        return "\n".join([summary(subject), as_text(subject.puzzle), *words])
    from ..engine.tutor import Explanation, Hint
    from ..formats.steps import steps_text

    if isinstance(subject, Explanation):
        return "\n".join(steps_text(subject.start.puzzle, subject.steps, fold=True))
    return subject.text if isinstance(subject, Hint) else repr(subject)


def as_svg(subject: Shown) -> str | None:
    from ..engine.tutor import Hint
    from .pictures import render

    if isinstance(subject, Reading):
        return render(subject, show="doubts", timeout=1)
    return render(subject) if isinstance(subject, Puzzle | Hint) else None
