"""The typefaces installed on this machine, for text that our own cannot show."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import uharfbuzz

harfbuzz: Any = uharfbuzz  # Its classes come from a compiled module without type hints.
Font = Any

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
# Plain sans-serif families of Linux, macOS and Windows, by the names of their files.
_PLAIN = re.compile(r"noto ?sans|dejavusans\b|arial|segoeui|nirmala|malgun|msyh|gothic|freesans")
_STYLED = re.compile(r"bold|ital|obli|thin|light|black|mono|cond|narrow")
# One holds only bitmaps, and the other a placeholder for every character.
_NO_OUTLINES = re.compile(r"color ?emoji|lastresort")


def open_font(path: Path, index: int = 0) -> Font:
    return harfbuzz.Font(harfbuzz.Face(harfbuzz.Blob.from_file_path(path), index))


def has_signs(font: Font, signs: str) -> bool:
    return all(font.get_nominal_glyph(ord(sign)) for sign in signs)


@cache
def font_with(signs: str) -> Font | None:
    """The plainest installed font that has all of these."""
    return next((font for font in _installed() if has_signs(font, signs)), None)


@cache
def _installed() -> list[Font]:
    """A font is mapped, not read, so opening hundreds costs little."""
    files = [
        path
        for folder in font_folders()
        for path in folder.rglob("*")
        if path.suffix.lower() in SUFFIXES and not _NO_OUTLINES.search(path.name.lower())
    ]
    files.sort(key=_plainness)
    return [open_font(path) for path in files if path.is_file() and os.access(path, os.R_OK)]


def _plainness(path: Path) -> tuple[bool, bool, str]:
    name = path.name.lower()
    return bool(_STYLED.search(name)), not _PLAIN.search(name), name


def font_folders() -> Iterator[Path]:
    shares = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    yield from (Path(share, "fonts") for share in shares if share)
    for folder in ("~/.local/share/fonts", "~/.fonts", "~/Library/Fonts"):
        yield Path(os.path.expanduser(folder))  # noqa: PTH111 (Path's own raises without a home.)
    yield from (Path("/Library/Fonts"), Path("/System/Library/Fonts"))
    for variable, folder in (("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts")):
        if root := os.environ.get(variable):
            yield Path(root, folder)
