"""What `convert` and `print` share: their output is a file, so faults need saying aside."""

from collections.abc import Iterator

from ...engine.errors import PuzzleLensError
from .batch import Event, Failed, Found
from .record_reading import Recalled
from .wording import summary


class UnsoundPuzzleError(PuzzleLensError):
    """The puzzle was passed on, but it is not unique or needs review."""

    code = "unsound"
    exit_code = 1


def is_printed_answer(found: Found) -> bool:
    """Whether this is an answer grid from a page or a book, not a picture taken for its sake."""
    reading = found.answer.reading
    is_in_company = found.number or reading.page or isinstance(reading, Recalled)
    return found.answer.is_aside and bool(is_in_company)


def notices(found: Found, number: int, as_json: bool) -> Iterator[Event]:
    """The record if records are printed, or else a line on a puzzle that needs a look."""
    answer = found.answer
    if as_json:
        yield found
    elif answer.needs_attention() and not answer.is_aside:
        warning = UnsoundPuzzleError(f"puzzle {number}: {summary(answer.reading)}")
        yield Failed(found.file, warning, answer.reading.page)
