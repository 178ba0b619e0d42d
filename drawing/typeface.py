"""The typeface that is installed with the package."""

import io
import struct
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

from ..engine.errors import MissingProgramError

FONT = Path(__file__).parent / "fonts" / "roboto.ttf"
MEASURING_SIZE = 96  # Pixels. Hinting makes smaller print wider.


def font_file() -> io.BytesIO:
    """FreeType may open a font that is cut short, and then draw nothing for its signs."""
    try:
        data = FONT.read_bytes()
        (count,) = struct.unpack_from(">H", data, 4)
        ends = [sum(struct.unpack_from(">II", data, 20 + 16 * table)) for table in range(count)]
    except (OSError, struct.error):
        data, ends = b"", []
    if not ends or max(ends) > len(data):
        raise MissingProgramError(f"{FONT} is missing or damaged: install PuzzleLens again")
    return io.BytesIO(data)


@lru_cache(maxsize=8)
def font_of(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.FreeTypeFont(font_file(), size, layout_engine=ImageFont.Layout.BASIC)


def text_width(text: str) -> float:
    """In ems."""
    return font_of(MEASURING_SIZE).getlength(text) / MEASURING_SIZE
