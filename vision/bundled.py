"""The files that are installed with the package, which a broken installation may have spoiled."""

import io
import struct
from pathlib import Path

from ..engine.errors import MissingProgramError

FOLDER = Path(__file__).parent


def bundled_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        raise damaged(path) from None


def whole_font(path: Path) -> io.BytesIO:
    """FreeType may open a font that is cut short, and then draw nothing for its signs."""
    data = bundled_file(path)
    try:
        (count,) = struct.unpack_from(">H", data, 4)
        tables = [struct.unpack_from(">II", data, 20 + 16 * index) for index in range(count)]
    except struct.error:
        raise damaged(path) from None
    if not tables or any(start + length > len(data) for start, length in tables):
        raise damaged(path)
    return io.BytesIO(data)


def damaged(path: Path) -> MissingProgramError:
    return MissingProgramError(f"{path} is missing or damaged: install PuzzleLens again")
