"""Open a file, its bytes or an array as pictures. The content tells the format, never the name."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from ...engine.errors import UnreadableInputError
from . import Picture, Pixels, memory_limit
from .channels import opaque, to_eight_bits
from .wrong_files import PICTURES, refusal

HEAD_BYTES = 1024

# Each is strict enough that no puzzle text matches it.
SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "WEBP": rb"RIFF....WEBP",
    "TIFF": rb"II[*+]\x00|MM\x00[*+]",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{13}\x00\x00\x00",
    "AVIF": rb"\x00...ftyp(....){0,8}?avi[fs]",
    "HEIF": rb"\x00...ftyp(hei[cxms]|hev[cxms]|mif1|msf1)",
    "PDF": rb"(?!\s*[{\[]).*%PDF-\d",  # Other matter may come first, but not an open JSON value.
}


def format_of(data: bytes) -> str | None:
    """The key in `SIGNATURES` of a file that starts with these bytes."""
    head = data[:HEAD_BYTES]
    return next((name for name, start in SIGNATURES.items() if re.match(start, head, re.S)), None)


def is_picture(head: bytes) -> bool:
    """Whether a file that starts with these 1,024 bytes is a picture or a PDF."""
    return format_of(head) is not None


def open_pictures(
    source: Path | bytes | np.ndarray,
    pages: Callable[[int], Iterable[int]] = lambda count: range(1, count + 1),
) -> Iterator[Picture]:
    """One picture for each page. Only headers are read here: damage may show in `pixels`.

    `pages` is told how many a document has, and says which to open, counting from 1.
    """
    if isinstance(source, np.ndarray):
        yield ArrayPicture(source)
        return
    data = _read(source) if isinstance(source, Path) else source
    format = _require_format(data)
    # The decoders are imported late, since start-up is most of a command's time.
    if format == "PDF":
        from .pdf import open_pdf

        yield from open_pdf(data, pages)
    else:
        from .decode import open_raster

        yield from open_raster(data, format, pages)


class ArrayPicture(Picture):
    """The caller's array is copied when first needed, and never changed."""

    def __init__(self, array: np.ndarray) -> None:
        channels = array.shape[2] if array.ndim == 3 else 1
        if array.ndim not in (2, 3) or channels not in (1, 3, 4) or array.size == 0:
            raise UnreadableInputError(
                f"an array of shape {array.shape} is not a grey, RGB or RGBA picture"
            )
        if array.dtype.kind not in "bf" and array.dtype.name not in ("uint8", "uint16"):
            raise UnreadableInputError(
                f"an array of {array.dtype} is not a picture: use uint8, uint16, float or bool"
            )
        super().__init__(array.shape[1], array.shape[0], None, None)
        self._array = np.atleast_3d(np.asarray(array))

    def rgba(self) -> Pixels | None:
        return to_eight_bits(self._array) if self._array.shape[2] == 4 else None

    def _decode(self, scale: float) -> Pixels:
        if (rgba := self.rgba()) is not None:
            return opaque(rgba)
        pixels = to_eight_bits(self._array)
        return pixels if pixels.shape[2] == 3 else pixels.repeat(3, axis=2)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file, memory_limit():
            head = file.read(HEAD_BYTES)
            _require_format(head, path.name)  # Before reading what may be a film.
            return head + file.read()
    except FileNotFoundError:
        raise UnreadableInputError("no such file") from None
    except IsADirectoryError:
        raise UnreadableInputError("this is a directory, not a file") from None
    except OSError as error:
        raise UnreadableInputError(f"the file cannot be read: {error.strerror}") from error


def _require_format(data: bytes, name: str = "") -> str:
    if not data:
        raise UnreadableInputError("the file is empty")
    format = format_of(data)
    if format is None:
        raise refusal(data[:HEAD_BYTES], name, PICTURES)
    return format
