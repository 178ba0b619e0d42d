"""Checking what a program passes, and opening its sources."""

from __future__ import annotations

import io
import math
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from numbers import Integral, Real
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from ..engine import Puzzle
from ..engine.errors import PuzzleLensError, UnreadableInputError, UsageError
from ..engine.phrases import listed
from ..vision.reading import Reading

if TYPE_CHECKING:
    import numpy as np
    from PIL import Image

    from ..jobs.common.inputs import Contents
    from ..jobs.common.selection import Pages

    Source = str | os.PathLike[str] | bytes | IO[Any] | np.ndarray | Image.Image

PageNumbers = str | int | Iterable[int] | None


class ArgumentError(UsageError, TypeError):
    """An argument of the wrong type."""


def checked_size(size: object) -> tuple[int, int] | None:
    if size is None:
        return None
    sides = list(size) if isinstance(size, Iterable) else []
    if len(sides) != 2 or not all(isinstance(side, Real) and side % 1 == 0 for side in sides):
        raise ArgumentError(f"size must be (rows, cols), such as (9, 9), not {size!r}")
    return int(sides[0]), int(sides[1])


def seconds(timeout: object) -> float:
    if not isinstance(timeout, Real) or math.isnan(timeout):
        raise ArgumentError(f"timeout must be a number of seconds, not {timeout!r}")
    return float(timeout)


def pages_text(pages: object) -> str | None:
    """As the command line takes them."""
    if pages is None or isinstance(pages, str):
        return pages
    numbers = list(pages) if isinstance(pages, Iterable) else [pages]
    if not numbers or not all(isinstance(each, Integral) and int(each) > 0 for each in numbers):
        raise ArgumentError(f'pages must be numbers from 1, or text like "1,4-6", not {pages!r}')
    return ",".join(map(str, numbers))


def puzzle_of(subject: object) -> Puzzle:
    if not isinstance(subject, Puzzle | Reading):
        raise ArgumentError(f"expected a Puzzle or a Reading, not {type(subject).__name__}")
    return subject if isinstance(subject, Puzzle) else subject.puzzle


def reading_of(subject: object, timeout: object) -> Reading:
    """Solved, with any doubts that it has. A reading's own search counts no more."""
    from ..jobs.common.reading import read_typed

    limit = seconds(timeout)
    if not isinstance(subject, Reading):
        return read_typed(puzzle_of(subject), limit)
    if subject.outcome.status != "unknown":
        return replace(subject, search_time=0.0)
    solved = read_typed(subject.puzzle, limit)
    return replace(subject, outcome=solved.outcome, search_time=solved.search_time)


def one_of(name: str, value: object, allowed: Sequence[str]) -> None:
    if value not in allowed:
        raise UsageError(f"{name} must be {listed(allowed, 'or')}, not {value!r}")


def opened(source: Source, pages: Pages) -> Contents:
    import numpy as np
    from PIL import Image

    from ..jobs.common.inputs import is_pasted, open_file, open_input, open_stream, reading_errors
    from ..vision.picture.load import open_pictures

    if isinstance(source, np.ndarray):
        return open_pictures(source)
    if isinstance(source, Image.Image):
        return open_pictures(_array(source))
    if isinstance(source, bytes | bytearray | memoryview):
        return open_stream(io.BytesIO(source), pages)
    if isinstance(source, str) and _is_text(source):
        return open_input(source) if is_pasted(source) else opened(source.encode(), pages)
    if isinstance(source, str | os.PathLike):
        return open_file(Path(source), pages)
    if not callable(getattr(source, "read", None)):
        raise ArgumentError(
            "the source must be a path, a puzzle's text, a file, its bytes, a PIL image or an "
            f"array, not {type(source).__name__}"
        )
    with reading_errors():
        data = _whole(source)
    return opened(data.encode() if isinstance(data, str) else data, pages)


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Errors name a file as the commands do, and an argument in place of their flag."""
    try:
        yield
    except PuzzleLensError as error:
        name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
        is_file = isinstance(name, os.PathLike) or (isinstance(name, str) and not _is_text(name))
        text = str(error).replace(": --grid N picks a typed puzzle", "")
        text = re.sub(r"--(pages|kind|size)\b", r"\1", text)
        raise type(error)(f"{name}: {text}" if is_file else text) from None


def _is_text(source: str) -> bool:
    """A line, a link or a typed puzzle, rather than a file's name."""
    from ..jobs.common.inputs import is_pasted

    is_typed = "\n" in source or source.startswith("{")
    return is_pasted(source) or (is_typed and not os.path.lexists(source))


def _whole(file: IO[Any]) -> str | bytes:
    """A file that can seek is left where it was, so that `draw` can read it again."""
    try:
        start = file.tell() if getattr(file, "seekable", bool)() else None
        data = file.read()
    except UnicodeDecodeError:
        raise UnreadableInputError('this is no text: open the file with mode "rb"') from None
    except ValueError as error:
        raise UnreadableInputError(f"the file cannot be read: {error}") from None
    if start is not None:
        file.seek(start)
    return data


def _array(image: Image.Image) -> np.ndarray:
    """As it is displayed, so that its readings are those of its file."""
    import numpy as np
    from PIL import ImageOps

    try:
        image = ImageOps.exif_transpose(image) or image
        if not image.mode.startswith(("I", "F")):
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except (OSError, ValueError) as error:
        raise UnreadableInputError(f"the image cannot be read: {error}") from None
    array = np.asarray(image)
    return array.astype(np.uint16) if image.mode.startswith("I") else array
