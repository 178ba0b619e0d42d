"""Faults that a user can cause. Each has a code for the record and an exit code."""


class PuzzleLensError(Exception):
    """Base of all of them. The message is one line and gives the cause."""

    code = "error"
    exit_code = 3


class UsageError(PuzzleLensError):
    """Options that make no sense, alone or for this input."""

    code = "usage"
    exit_code = 2


class UnreadableInputError(PuzzleLensError):
    """The input is missing, empty, damaged, locked or of an unknown format."""

    code = "unreadable"


class InvalidPuzzleError(PuzzleLensError):
    """The data does not describe a puzzle."""

    code = "invalid-puzzle"


class NoGridError(PuzzleLensError):
    """The picture holds no whole puzzle."""

    code = "no-grid"

    def __init__(self, message: str, has_lattice: bool = False) -> None:
        """`has_lattice` says that a grid was seen, and turned down."""
        super().__init__(message)
        self.has_lattice = has_lattice


class LimitError(PuzzleLensError):
    """The input is past a stated limit."""

    code = "limit"


class OutputError(PuzzleLensError):
    """An output could not be written."""

    code = "output"


class MissingProgramError(PuzzleLensError):
    """A program that an option needs is not installed, or a bundled network or font is spoiled."""

    code = "missing-program"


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
