"""Why the tutor has nothing to teach."""

from ..errors import PuzzleLensError


class NoSolutionError(PuzzleLensError):
    """The givens allow no solution."""

    code = "no-solution"
    exit_code = 1


class SeveralSolutionsError(PuzzleLensError):
    """The givens allow more than one solution."""

    code = "several-solutions"
    exit_code = 1


class MistakeError(PuzzleLensError):
    """The player's entries or struck options rule out the solution."""

    code = "mistake"
    exit_code = 1


class TimeLimitError(PuzzleLensError):
    """The timeout passed."""

    code = "timeout"
    exit_code = 1
